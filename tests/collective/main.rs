//! Invocations that work together: barriers, subgroups, panics among them, and the passes that must respect them.

use spirula::prelude::*;
use spirula::{CpuOptions, Error};

/// Makes two tests of each function: one on the CPU executor with its checks, and one on Vulkan.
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
        }
    )*};
}

mod any_op;
mod convergence;
mod hoisting;
mod panics;
mod subgroups;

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
