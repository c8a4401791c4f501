//! The SPIR-V dialect of Spirula, declared by annotation.
//!
//! Ops have the names and syntax that they have in MLIR: `spirv.IAdd` is [`IAdd`], and `spirv.GL.Sqrt` is
//! [`gl::Sqrt`]. An extension's op keeps its suffix in Rust: `spirv.KHR.TraceRay` is [`TraceRayKHR`].
//! Types are in [`types`].

#![forbid(unsafe_code)]
// Each section has a `DIALECT`, and the one of the whole hides them.
#![allow(ambiguous_glob_reexports)]

// Generated code names its support through `::spirula`.
extern crate spirula_runtime as spirula;

mod arithmetic;
mod atomic;
mod barrier;
mod bit;
pub mod cl;
mod composite;
mod control_flow;
mod conversion;
mod cooperative_matrix;
mod derivative;
mod enqueue;
mod enums;
pub mod gl;
mod group;
mod hit_object;
mod image;
mod logical;
mod memory;
mod misc;
mod non_uniform;
mod pipe;
mod primitive;
mod ray_query;
mod ray_tracing;
mod registry;
mod vendor;
mod vocabulary;

pub use self::{
    arithmetic::*, atomic::*, barrier::*, bit::*, composite::*, control_flow::*, conversion::*, cooperative_matrix::*,
    derivative::*, enqueue::*, enums::*, group::*, hit_object::*, image::*, logical::*, memory::*, misc::*,
    non_uniform::*, pipe::*, primitive::*, ray_query::*, ray_tracing::*, vendor::*,
};
#[doc(hidden)]
pub use registry::{Registry, standard_catalog};
pub use spirula_runtime::builtin::*;
pub use spirv::DIALECT;

#[spirula_macros::dialect(include(
    spirula_runtime::builtin,
    crate::arithmetic,
    crate::atomic,
    crate::barrier,
    crate::bit,
    crate::composite,
    crate::control_flow,
    crate::conversion,
    crate::cooperative_matrix,
    crate::derivative,
    crate::enqueue,
    crate::group,
    crate::hit_object,
    crate::image,
    crate::logical,
    crate::memory,
    crate::misc,
    crate::non_uniform,
    crate::pipe,
    crate::primitive,
    crate::ray_query,
    crate::ray_tracing,
    crate::vendor,
    crate::gl,
    crate::cl,
))]
mod spirv {}
