//! GPU kernels written inline in Rust, on a SPIR-V IR whose ops are declared by annotation.
//!
//! [`kernel`] and [`device`] mark code for the GPU, and a [`Device`] runs it. [`op`] declares an op of the [`ir`], as
//! all of [`spirv`] is declared. The README has an example of each, and `docs/` is the manual.

#![deny(unsafe_code)]

// Generated code names its support through `::spirula`.
extern crate self as spirula;

pub mod graphics;
mod indirect;
pub mod ir;
#[allow(missing_docs, reason = "only generated code can reach it")]
mod library;
#[cfg(feature = "naga")]
pub mod naga;
pub mod prelude;
#[cfg(feature = "rspirv")]
mod rspirv;
#[allow(missing_docs, reason = "only generated code can reach it")]
mod shadow;

pub use glam;
pub use half;
pub use indirect::IndirectGrid;
pub use library::cooperative::{Accumulator, CooperativeMatrix, MatrixA, MatrixB};
pub use library::scalar::Scalar;
pub use spirula_device::{AccelerationStructure, AtomicF32, AtomicF64, DeviceType, Sampler, is_intangible};
pub use spirula_device::{Buffer, BufferSlice, BufferView, BufferViewMut, Element};
pub use spirula_device::{CpuOptions, Device, Dimensions, Grid, LaunchSize, Sequence, Timing, Tuner};
pub use spirula_macros::{capabilities, capability_set, requires, target_switch};
pub use spirula_macros::{device, dialect, ir_enum, ir_type, kernel, op, op_family};
pub use spirula_macros::{fragment, vertex};
pub use spirula_ops as spirv;
pub use spirula_runtime::reflect;
pub use spirula_runtime::{Capability, Defect, Error, Fault, SourceLocation, Target, Witness};
pub use spirula_runtime::{CapabilitySet, Limits, MatrixElement, MatrixShape};

#[doc(hidden)]
pub mod __private {
    pub use spirula_device::BufferSlice;
    pub use spirula_macros::{device, fragment, kernel, op, requires, vertex};
    pub use spirula_runtime::__private::*;

    pub mod kernel {
        pub use crate::shadow::*;
    }
}
