//! Modules as WGSL, MSL, HLSL and GLSL, by way of naga.
//!
//! naga reads some instructions as others that look like them, so a module is first put in a form that it reads
//! rightly (`prepare/`). Coordinates are never adjusted: a position is passed on as the shader computed it.

#![forbid(unsafe_code)]

mod blame;
mod depth;
mod language;
mod prepare;
mod read;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use spirula_runtime::{Error, Misuse};

pub use language::Language;
pub use read::{from_glsl, from_wgsl};
pub use write::{Source, entry_point_to_source, to_source};

fn validate(module: &naga::Module) -> Result<ModuleInfo, Box<naga::WithSpan<ValidationError>>> {
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module)
}

/// Runs `work`. naga panics on some input that it doesn't support, and that must be an error like any other.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Err(Misuse::Malformed.error(format!("naga failed on this input: {}", text.unwrap_or("it panicked"))))
    })
}
