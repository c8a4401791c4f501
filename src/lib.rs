//! GPU kernels written inline in Rust, on a SPIR-V IR whose ops are declared by annotation.
//!
//! [`kernel`] and [`device`] mark code for the GPU, and a [`Device`] runs it. [`op`] declares an op of the [`ir`], as
//! all of [`spirv`] is declared. The package's `docs/` folder is the manual.
//!
//! ```
//! use spirula::prelude::*;
//!
//! #[kernel]
//! fn saxpy(a: f32, #[each] x: f32, #[each] y: &mut f32) {
//!     *y += a * x;
//! }
//!
//! let device = Device::new()?;
//! let mut y = device.upload(&[10.0, 20.0])?;
//! saxpy::launch(&device, 2.0, &device.upload(&[1.0, 2.0])?, &mut y)?;
//! assert_eq!(y.to_vec()?, [12.0, 24.0]);
//! # Ok::<(), spirula::Error>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `vulkan` (default) | `Device::vulkan`. Turn it off to build for wasm32. |
//! | `opencl` | `Device::opencl` |
//! | `wgpu` | `Device::from_wgpu`, and shaders for your own pipelines |
//! | `stages` | Tessellation, geometry, task and mesh shaders, and resources for your own renderer |
//! | `ray-tracing` | Ray queries, acceleration structures and ray-tracing pipelines |
//! | `naga` | WGSL, MSL, HLSL and GLSL |
//! | `rspirv` | Conversions to and from `rspirv::dr::Module` |
//!
//! What this documentation shows is kept in later releases. Hidden items are not, nor is anything in the crates that
//! this one is made of, other than what it exports from them.

#![deny(unsafe_code)]

// Generated code names its support through `::spirula`.
extern crate self as spirula;

#[doc(hidden)]
#[allow(missing_docs, reason = "only generated code can reach it")]
#[path = "private/mod.rs"]
pub mod __private;
mod argument;
pub mod graphics;
mod indirect;
pub mod ir;
#[allow(missing_docs, reason = "only generated code can reach it")]
mod library;
mod macros;
#[cfg(feature = "naga")]
pub mod naga;
pub mod prelude;
#[cfg(feature = "ray-tracing")]
pub mod ray_tracing;
#[cfg(feature = "rspirv")]
mod rspirv;
#[allow(missing_docs, reason = "only generated code can reach it")]
mod shadow;
#[cfg(feature = "stages")]
pub mod stages;

pub use argument::Argument;
pub use glam;
pub use half;
pub use indirect::IndirectGrid;
pub use library::any_float::Float;
pub use library::cooperative::{Accumulator, CooperativeMatrix, MatrixA, MatrixB, MatrixFloat};
pub use library::fast;
pub use library::op_types::OpValue;
pub use library::scalar::Scalar;
pub use library::strided::Strided;
pub use macros::*;
pub use spirula_device::{AccelerationStructure, AtomicF32, AtomicF64, DeviceType, Sampler, is_intangible};
pub use spirula_device::{
    Adapter, CpuOptions, Device, DeviceFn, DeviceKind, Dimensions, Grid, LaunchSize, Listing, Sequence, Statistic,
    Statistics, Timing, Tuner,
};
pub use spirula_device::{AnyBuffer, Buffer, BufferSlice, BufferView, BufferViewMut, Element};
pub use spirula_ops as spirv;
pub use spirula_runtime::reflect;
pub use spirula_runtime::{ArgumentError, Capability, Defect, Error, Fault, Misuse, SourceLocation, Target, Witness};
pub use spirula_runtime::{BlockLayout, CapabilitySet, Limits, MatrixElement, MatrixShape};
