//! Capability sets, inference, and kernels on the targets that they fit or don't. `ui/kernels/target_*.rs` has the
//! errors of the build.

#[macro_use]
extern crate spirula_tests;

mod algebra;
mod devices;
mod drivers;
mod inference;
mod launches;
mod switches;
