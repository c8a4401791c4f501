//! Invocations that work together: barriers, subgroups, panics among them, and the passes that must respect them.

use spirula::prelude::*;
use spirula::{CpuOptions, Error};

/// Makes a test of each function for each kind of device. The CPU executor has several subgroup sizes, and its checks.
macro_rules! on_each_device {
    ($(fn $name:ident($device:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn run($device: &Device) -> Result<(), spirula::Error> {
                $body
                Ok(())
            }

            #[test]
            fn cpu() -> Result<(), spirula::Error> {
                crate::executors()?.iter().try_for_each(run)
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn vulkan() -> Result<(), spirula::Error> {
                run(&Device::vulkan()?)
            }

            #[test]
            #[cfg(feature = "wgpu")]
            #[ignore = "needs a Vulkan driver"]
            fn wgpu() -> Result<(), spirula::Error> {
                let outcome = run(&spirula_tests::webgpu::richest());
                if !stringify!($name).ends_with("_scanned") {
                    return outcome;
                }
                let error = outcome.unwrap_err().to_string();
                assert!(error.contains("subgroups.rs:") && error.contains("scans only sums and products"), "{error}");
                Ok(())
            }

            #[test]
            #[cfg(feature = "opencl")]
            #[ignore = "needs an OpenCL driver"]
            fn opencl() -> Result<(), spirula::Error> {
                match run(&Device::opencl()?) {
                    Err(spirula::Error::Unsupported(_)) if $crate::BEYOND_POCL.contains(&stringify!($name)) => Ok(()),
                    outcome => outcome,
                }
            }
        }
    )*};
}

mod any_op;
mod convergence;
mod hoisting;
mod panics;
mod races;
mod subgroups;

/// The tests that need subgroups or one of Vulkan's targets, and which an OpenCL device may refuse.
#[cfg(feature = "opencl")]
const BEYOND_POCL: [&str; 6] = [
    "a_kernel_may_fill_workgroup_memory",
    "a_lane_that_returned_is_not_read",
    "a_shuffle_from_a_missing_lane_gives_the_own_value",
    "floats_and_vectors_are_reduced_and_scanned",
    "integers_are_reduced_and_scanned",
    "only_active_lanes_vote",
];

fn executors() -> Result<Vec<Device>, Error> {
    let sized = [1, 4, 128].map(|size| Device::cpu_with(CpuOptions::default().subgroup_size(size)));
    sized.into_iter().chain([Ok(Device::cpu_checked())]).collect()
}

/// The message of the panic that `outcome` must be.
#[track_caller]
fn panic_of<T: std::fmt::Debug>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::Panic { message, .. }) => message,
        other => panic!("expected a panic, found {other:?}"),
    }
}

#[test]
#[ignore = "needs a Vulkan driver and the validation layers"]
fn the_validation_layers_have_nothing_to_say() {
    spirula_tests::drivers::validate_vulkan_tests();
}
