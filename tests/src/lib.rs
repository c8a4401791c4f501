//! What Spirula's tests share: the outside judges, and device code in a crate of its own.

pub mod drivers;
pub mod elsewhere;
mod features;
pub mod judges;
pub mod kernels;
#[cfg(feature = "wgpu")]
pub mod webgpu;
