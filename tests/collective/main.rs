//! Invocations that work together: barriers, subgroups, and panics and races among them.

#[macro_use]
extern crate spirula_tests;

mod convergence;
mod panics;
mod races;
mod subgroups;

validate_vulkan_tests!();

test_strictly!();
