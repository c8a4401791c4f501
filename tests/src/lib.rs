//! The harness of Spirula's tests: the back ends that they run on, the judges, and device code in a crate of its own.

pub mod agreement;
pub mod backends;
#[cfg(feature = "wgpu")]
pub mod compilers;
pub mod devices;
pub mod elsewhere;
pub mod errors;
pub mod judges;
pub mod kernels;
pub mod observation;
pub mod process;
pub mod samples;
#[cfg(feature = "wgpu")]
pub mod translation;
#[cfg(feature = "wgpu")]
pub mod webgpu;
