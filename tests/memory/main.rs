//! Types in buffers, arguments and workgroup memory, on each kind of device.

use spirula::prelude::*;

/// What a device is narrowed to so that it can address nothing narrower than a word.
const WORDS_ONLY: Target = Target::VULKAN_1_0.with(Capability::Int64Atomics).with(Capability::Float64);

/// Makes tests of each function: on the CPU executor, checked, on Vulkan with all it has and with little, and on OpenCL.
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
                run(&Device::cpu())?;
                run(&Device::cpu_checked())
            }

            #[test]
            #[cfg(feature = "wgpu")]
            #[ignore = "needs a Vulkan driver"]
            fn wgpu() -> Result<(), spirula::Error> {
                let outcome = run(&spirula_tests::webgpu::richest());
                if !$crate::ORDERING_MEMORY.contains(&stringify!($name)) {
                    return outcome;
                }
                assert!(outcome.unwrap_err().to_string().contains("use `Ordering::Relaxed`"));
                Ok(())
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn vulkan() -> Result<(), spirula::Error> {
                let device = Device::vulkan()?;
                run(&device)?;
                run(&device.restricted_to(&crate::WORDS_ONLY)?)
            }

            #[test]
            #[cfg(feature = "opencl")]
            #[ignore = "needs an OpenCL driver"]
            fn opencl() -> Result<(), spirula::Error> {
                run(&Device::opencl()?)
            }
        }
    )*};
}

mod atomics;
mod bounds;
mod builtins;
mod hints;
mod layouts;
mod locals;
mod matrices;
mod passes;
mod seq_cst;
mod shares;
mod workgroups;

/// The tests whose atomics or fences order other memory, which WGSL can't express.
#[cfg(feature = "wgpu")]
const ORDERING_MEMORY: [&str; 6] = [
    "one_of_two_sees_the_others_store",
    "sequential_operations_keep_their_values",
    "a_wrong_ordering_panics_as_in_rust",
    "integers_agree_with_the_host",
    "floats_lose_no_update",
    "fences_publish_plain_writes",
];
