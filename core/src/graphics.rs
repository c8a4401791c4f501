//! Textures, vertex and fragment shaders, and drawing. `docs/graphics.md` is the guide.

pub use crate::library::image::combined::Combined;
pub use crate::library::image::formats::{Depth32, R8, Rg8, Rgba8, Rgba8Srgb, Rgba8Uint, Rgba16Float};
pub use crate::library::image::handles::{DepthTexture2d, SampledTexture, StorageTexture};
pub use crate::library::image::handles::{StorageTexture2d, StorageTexture2dArray, StorageTexture3d};
pub use crate::library::image::handles::{Texture2d, Texture2dArray, Texture3d, TextureCube, TextureCubeArray};
pub use crate::library::image::kinds::{Channels, Cube, CubeArray, D2, D2Array, D3, Dimension, Filtered, Gridded};
pub use crate::library::image::kinds::{Layered, Planar};
pub use crate::library::stages::{discard, dpdx, dpdy, frag_coord, front_facing, fwidth, instance_index, vertex_index};
#[cfg(feature = "wgpu")]
pub use spirula_device::WgpuShaders;
pub use spirula_device::{AnyTexture, Compare, ComparisonSampler, Filter, Sampler, Texel, Texture, TextureSize, Wrap};
pub use spirula_device::{
    AttributeType, FragmentEntry, VertexAttribute, VertexBuffer, VertexEntry, to_bytes, to_uniform_bytes,
};
pub use spirula_device::{Blend, Draw, Face, FragmentShader, Targets, Topology, VertexIndex, VertexShader};
pub use spirula_runtime::ir::link;
