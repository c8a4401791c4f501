//! The SPIR-V dialect of Spirula, declared by annotation.
//!
//! Ops have the names and syntax that they have in MLIR: `spirv.IAdd` is [`IAdd`], and `spirv.GL.Sqrt` is
//! [`gl::Sqrt`]. Types are in [`types`].

#![forbid(unsafe_code)]
// Each section has a `DIALECT`, and the one of the whole hides them.
#![allow(ambiguous_glob_reexports)]

// Generated code names its support through `::spirula`.
extern crate spirula_runtime as spirula;

mod arithmetic;
mod atomic;
mod bit;
pub mod cl;
mod composite;
mod control_flow;
mod conversion;
mod enums;
mod families;
pub mod gl;
mod logical;
mod memory;
mod misc;
mod registry;
mod unchecked;
mod vocabulary;

pub use self::{
    arithmetic::*, atomic::*, bit::*, composite::*, control_flow::*, conversion::*, enums::*, logical::*, memory::*,
    misc::*, unchecked::*,
};
#[doc(hidden)]
pub use registry::Registry;
pub use spirula_runtime::builtin::*;
pub use spirv::DIALECT;

#[spirula_macros::dialect(include(
    spirula_runtime::builtin,
    crate::misc,
    crate::memory,
    crate::conversion,
    crate::composite,
    crate::arithmetic,
    crate::bit,
    crate::logical,
    crate::control_flow,
    crate::atomic,
    crate::gl,
    crate::cl,
    crate::unchecked,
))]
mod spirv {}
