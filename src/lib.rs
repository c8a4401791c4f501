//! GPU kernels written inline in Rust, on a SPIR-V IR whose ops are declared by annotation.

pub mod ir;

pub use spirula_device::{Buffer, Device, Element, Grid};
pub use spirula_macros::{dialect, ir_enum, ir_type, op, op_family};
pub use spirula_ops as spirv;
pub use spirula_runtime::{Capability, Error, Fault, SourceLocation, Target};

#[doc(hidden)]
pub mod __private {
    pub use spirula_runtime::__private::*;
}
