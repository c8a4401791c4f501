//! The host's interface: devices, buffers, launches, and how their panics and results come back.

#[macro_use]
extern crate spirula_tests;

mod arguments;
mod buffers;
mod casts;
mod compound_parameters;
mod divergence;
mod endurance;
mod functions;
mod grids;
mod indirect;
mod limits;
mod loader;
mod modules;
mod panic_propagation;
mod panics;
mod profiles;
mod queue;
mod scratch;
mod sequences;
mod strided;
mod tables;
mod threads;
mod tuning;
mod views;
mod waiting;

validate_vulkan_tests!();

/// A handle to `device` whose kernels may have only the four buffers that Vulkan promises.
fn with_four_buffers(device: &spirula::Device) -> Result<spirula::Device, spirula::Error> {
    let mut limits = *device.target().limits();
    limits.buffers = 4;
    device.restricted_to(&device.target().clone().with_limits(limits))
}
