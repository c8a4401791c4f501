//! What a back end that has images implements.

use spirula_compiler::check_limit;
use spirula_compiler::handle::{Dimension, Format};
use spirula_runtime::{Error, Misuse};

use crate::memory::{Address, Handle};
use crate::sampler::SamplerState;
use crate::texture_size::TextureSize;

/// The part of a back end that has images. Its work is in order with the rest of the queue.
///
/// Callers have checked each request against the limits and the features of its format. A level of an image travels whole, with its
/// rows and then its layers side by side.
pub trait Images {
    /// How large a request may be.
    fn limits(&self) -> &ImageLimits;

    /// What it can do with `format`.
    fn format_features(&self, format: Format) -> FormatFeatures;

    /// Makes an image of zeros.
    fn image(&self, format: Format, size: TextureSize) -> Result<Handle, Error>;

    /// Makes a sampler, or finds one that it has made.
    fn sampler(&self, state: SamplerState) -> Result<Handle, Error>;

    /// Queues a copy from a buffer to one level.
    fn copy_in(&self, from: Address<'_>, image: &Handle, level: usize) -> Result<(), Error>;

    /// Queues a copy from one level to a buffer.
    fn copy_out(&self, image: &Handle, level: usize, to: Address<'_>) -> Result<(), Error>;

    /// Queues the making of `level` from the one before, by linear filtering if the format has it.
    fn downsample(&self, image: &Handle, level: usize) -> Result<(), Error>;
}

/// The most that a device takes of each thing.
#[derive(Clone, Copy)]
pub struct ImageLimits {
    /// Texels along an edge of a 2-D texture.
    pub edge_2d: u32,
    /// The same for a 3-D one.
    pub edge_3d: u32,
    /// The same for a cube.
    pub edge_cube: u32,
    /// Layers in an array.
    pub layers: u32,
    /// Sampled textures in one kernel or shader.
    pub textures: u32,
    /// Storage textures in one kernel or shader.
    pub storage_textures: u32,
    /// Samplers in one kernel or shader.
    pub samplers: u32,
}

impl ImageLimits {
    /// Fails unless a texture can have this size.
    pub fn check(&self, size: TextureSize) -> Result<(), Error> {
        let TextureSize { dimension, extent, levels } = size;
        if extent.contains(&0) || levels == 0 {
            return Err(Misuse::OutOfRange
                .error(format!("a texture can't be empty, and this is {extent:?} in {levels} levels")));
        }
        let [width, height, last] = extent.map(|edge| edge as u64);
        let (longest, limit, layers) = match dimension {
            Dimension::D2 | Dimension::D2Array => (width.max(height), self.edge_2d, last),
            Dimension::D3 => (width.max(height).max(last), self.edge_3d, 1),
            Dimension::Cube | Dimension::CubeArray => (width, self.edge_cube, last),
        };
        check_limit(longest, limit, || "texels along an edge of a texture".into())?;
        check_limit(layers, self.layers, || "layers in a texture".into())?;
        check_limit(levels as u64, size.mipmapped().levels as u64, || "mip levels for a texture of this size".into())
    }
}

/// What a device can do with a format, beyond copying and loading it.
#[derive(Clone, Copy, Default)]
pub struct FormatFeatures {
    /// Sample it with a linear filter.
    pub filters: bool,
    /// Have a kernel write it.
    pub stores: bool,
    /// Make its mip levels.
    pub downsamples: bool,
    /// Draw to it.
    pub draws: bool,
    /// Blend into it.
    pub blends: bool,
}
