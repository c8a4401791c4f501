//! Spirula's buffers and launches, on Vulkan and on the CPU.
//!
//! A launch is checked, laid out and split here in the same way for every device. What differs is behind one trait,
//! in `backend.rs`, with a folder for each implementation.

#![deny(unsafe_code)]

mod atomic;
mod backend;
mod bind;
mod buffer;
mod cpu;
mod device;
mod draw;
mod element;
mod grid;
mod handles;
mod image;
mod indirect;
mod launch;
mod limits;
#[cfg(feature = "opencl")]
#[expect(unsafe_code, reason = "calls the driver")]
mod opencl;
mod panics;
mod parameter;
mod pipelines;
mod profile;
mod promise;
mod record;
mod scope;
mod sequence;
mod shares;
mod target;
mod tuning;
mod view;
#[cfg(feature = "vulkan")]
#[expect(unsafe_code, reason = "calls the driver")]
mod vulkan;
mod waiting;
#[cfg(feature = "wgpu")]
mod wgpu;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use atomic::{AtomicF32, AtomicF64};
pub use buffer::{Buffer, BufferSlice};
pub use cpu::CpuOptions;
pub use device::Device;
pub use draw::{AttributeType, FragmentEntry, VertexAttribute, VertexBuffer, VertexEntry, to_bytes, to_uniform_bytes};
pub use draw::{Blend, Draw, Face, FragmentShader, Targets, Topology, VertexIndex, VertexShader};
pub use element::{DeviceType, Element, is_intangible};
pub use grid::{Dimensions, Grid};
pub use handles::AccelerationStructure;
pub use image::{AnyTexture, Compare, ComparisonSampler, Filter, Sampler, Texel, Texture, TextureSize, Wrap};
pub use indirect::LaunchSize;
pub use profile::Timing;
pub use sequence::Sequence;
pub use tuning::Tuner;
pub use view::{BufferView, BufferViewMut};
#[cfg(feature = "wgpu")]
pub use wgpu::WgpuShaders;

/// What the code that `#[kernel]` generates needs.
#[doc(hidden)]
pub mod __private {
    pub use crate::element::{Home, TooWide, field, read_variant, write_variant};
    pub use crate::grid::Unit;
    pub use crate::image::Resource;
    pub use crate::launch::launch;
    pub use crate::parameter::{Argument, Parameter};
    pub use crate::shares::grid_of_shares;
}

/// Locks without regard to poison: no code of the user's runs under these locks, and a `Drop` may need them.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
