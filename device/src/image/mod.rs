//! Textures and samplers, and what a back end that has them implements.

mod bind;
mod sampler;
mod size;
mod texture;

pub use bind::Resource;
pub(crate) use bind::{BoundHandle, bind_handles, check_handles};
pub(crate) use sampler::SamplerState;
pub use sampler::{Compare, ComparisonSampler, Filter, Sampler, Wrap};
pub use size::TextureSize;
pub(crate) use texture::Image;
pub use texture::{AnyTexture, Texel, Texture};

use spirula_compiler::handle::Format;
use spirula_runtime::Error;

use crate::backend::{Address, Backend, Handle};

/// The part of a back end that has images. Its work is in order with the rest of the queue.
///
/// Callers have checked each request against the limits and abilities. A level of an image travels whole, with its
/// rows and then its layers side by side.
pub(crate) trait Images {
    fn limits(&self) -> &ImageLimits;

    fn abilities(&self, format: Format) -> Abilities;

    /// Makes an image of zeros.
    fn image(&self, format: Format, size: TextureSize) -> Result<Handle, Error>;

    fn sampler(&self, state: SamplerState) -> Result<Handle, Error>;

    /// Queues a copy from a buffer to one level.
    fn copy_in(&self, from: Address<'_>, image: &Handle, level: usize) -> Result<(), Error>;

    /// Queues a copy from one level to a buffer.
    fn copy_out(&self, image: &Handle, level: usize, to: Address<'_>) -> Result<(), Error>;

    /// Queues the making of `level` from the one before, by linear filtering if the format has it.
    fn reduce(&self, image: &Handle, level: usize) -> Result<(), Error>;
}

/// The most that a device takes of each thing.
#[derive(Clone, Copy)]
pub(crate) struct ImageLimits {
    pub(crate) edge_2d: u32,
    pub(crate) edge_3d: u32,
    pub(crate) edge_cube: u32,
    pub(crate) layers: u32,
    /// In one kernel or shader, as are the next two.
    pub(crate) textures: u32,
    pub(crate) storage_textures: u32,
    pub(crate) samplers: u32,
}

/// What a device can do with a format, beyond copying and loading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Abilities {
    pub(crate) filters: bool,
    pub(crate) stores: bool,
    pub(crate) reduces: bool,
    pub(crate) draws: bool,
    pub(crate) blends: bool,
}

fn images_of(backend: &dyn Backend) -> Result<&dyn Images, Error> {
    backend.images().ok_or_else(|| {
        Error::Argument(format!("{} has no textures; use `Device::vulkan` or `Device::cpu`", backend.name()))
    })
}
