//! Modules as WGSL, MSL, HLSL and GLSL, by way of naga.
//!
//! A module is translated to naga's IR here (`translate/`), since naga's own reader of SPIR-V takes some instructions,
//! layouts and branches for others. Coordinates are never adjusted: a position is passed on as the shader computed it.

#![forbid(unsafe_code)]

mod language;
mod read;
mod statements;
mod translate;
mod wgsl;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use spirula_runtime::{Error, Misuse};

pub use language::Language;
pub use read::{from_glsl, from_wgsl};
pub use wgsl::ENABLE_SUBGROUPS;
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

/// An error and all its causes, on one line.
fn sentence(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
