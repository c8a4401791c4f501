//! Spirula's compiler from typed Rust syntax to SPIR-V.
//!
//! [`syntax`] is what the macros leave, `lower/` turns it into IR that knows no target, [`passes`] improve it,
//! and `legalize/` makes it valid SPIR-V for one target, with the [`interface`] through which a host feeds it.

#![forbid(unsafe_code)]

// Generated code names its support through `::spirula`.
extern crate spirula_runtime as spirula;

mod compile;
mod confine;
pub mod dialect;
pub mod handle;
pub mod interface;
mod kernel;
pub mod layout;
mod legalize;
mod limits;
mod lower;
mod message;
mod nesting;
mod own_ops;
pub mod passes;
mod register;
mod signature;
pub mod stage;
pub mod syntax;

use spirula_runtime::{Capability, Target};

pub use compile::{Compiled, LaunchOptions};
pub use kernel::{Kernel, KernelId, Support};
pub use limits::check_limit;
pub use message::Message;
pub use own_ops::{Steps, expand_body};
pub use signature::{KernelParameter, ParameterType, Pin, Share, Signature};

/// Whether `target` takes the Kernel flavour of SPIR-V.
fn is_opencl(target: &Target) -> bool {
    target.has(Capability::Kernel) && !target.has(Capability::Shader)
}
