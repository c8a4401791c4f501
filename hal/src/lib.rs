//! The trait that a back end of Spirula implements, and all that it speaks of.
//!
//! A [`Backend`] has untyped memory, pipelines and one queue. It knows nothing of `Device` or `Buffer`, which check,
//! lay out and split each request before it gets here.

#![forbid(unsafe_code)]

mod adapter;
mod backend;
mod dispatch;
mod draw;
mod image;
mod limits;
mod lock;
mod memory;
mod promise;
mod ray_tracing;
mod sampler;
mod shader_entry;
mod statistics;
mod texture_size;

pub use adapter::{AdapterInfo, DeviceKind};
pub use backend::{Backend, DeviceInfo, fill_by_copying};
pub use dispatch::{Binding, BoundHandle, Dispatch, PanicReader, Pipeline, Timer};
pub use draw::{Blend, DrawCall, DrawSettings, Face, Indices, Rasterizer, Topology};
pub use image::{FormatFeatures, ImageLimits, Images};
pub use limits::{DeviceLimits, check_binding};
pub use lock::lock;
pub use memory::{Address, Decode, Encode, Extent, Handle, Memory, Run};
pub use promise::{Promise, Resolver};
pub use ray_tracing::{RayTracing, RayTracingLimits, SceneInstance};
pub use sampler::{Compare, Filter, SamplerState, Wrap};
pub use shader_entry::{AttributeType, FragmentEntry, VertexAttribute, VertexBuffer, VertexEntry};
pub use statistics::{Listing, Statistic, Statistics};
pub use texture_size::TextureSize;
