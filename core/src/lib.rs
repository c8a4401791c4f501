//! All of the crate `spirula` but its algorithms, which are built on this. Depend on `spirula`, which exports both.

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
pub use library::address_space::is_private;
pub use library::any_float::Float;
pub use library::cooperative::{Accumulator, CooperativeMatrix, MatrixA, MatrixB, MatrixFloat};
pub use library::fast;
pub use library::op_types::OpValue;
pub use library::scalar::Scalar;
pub use library::strided::Strided;
pub use macros::*;
pub use spirula_device::{
    AccelerationStructure, AtomicF32, AtomicF64, DeviceType, Sampler, is_intangible, size_on_device,
};
pub use spirula_device::{
    Adapter, CpuOptions, Device, DeviceFn, DeviceKind, Dimensions, Grid, IntoDeviceFn, LaunchSize, Listing, Sequence,
    Statistic, Statistics, Timing, Tuner,
};
pub use spirula_device::{AnyBuffer, Buffer, BufferSlice, BufferView, BufferViewMut, Element};
pub use spirula_ops as spirv;
pub use spirula_runtime::reflect;
pub use spirula_runtime::{ArgumentError, Capability, Defect, Error, Fault, Misuse, SourceLocation, Target, Witness};
pub use spirula_runtime::{BlockLayout, CapabilitySet, Limits, MatrixElement, MatrixShape};
