//! Spirula's compiler from typed Rust syntax to SPIR-V.
//!
//! [`syntax`] is what the macros leave. `lower/` turns it into the kernel IR, which is SPIR-V and the ops of [`dialect`].
//! [`passes`] improve that with the help of `analysis/`, and `targets/` makes it valid for one API, with the
//! [`interface`] through which a host feeds it.

#![forbid(unsafe_code)]

// Generated code names its support through `::spirula`.
extern crate spirula_runtime as spirula;

mod adopt;
mod analysis;
mod compile;
pub mod compound;
mod confine;
pub mod dialect;
mod edit;
pub mod handle;
pub mod interface;
mod kernel;
pub mod layout;
mod limits;
mod lower;
mod message;
mod nesting;
mod op_bodies;
pub mod passes;
pub mod precondition;
mod register;
pub mod registry;
mod signature;
pub mod stage;
pub mod syntax;
mod targets;
mod trace;
pub mod transform;
mod user_ops;

pub use compile::{Compiled, LaunchOptions};
pub use kernel::{Kernel, KernelId, Support};
pub use limits::check_limit;
pub use message::Message;
pub use op_bodies::{call_instances, expand_body};
pub use signature::{FloatMode, KernelParameter, ParameterType, Pin, Share, Signature};
pub use targets::{Api, Reports};
pub use trace::Dump;
