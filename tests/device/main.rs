//! Buffers and launches as a user sees them, on each kind of device.

/// Makes a test of each function for each kind of device.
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
                run(&Device::cpu())
            }

            #[test]
            #[cfg(feature = "wgpu")]
            #[ignore = "needs a Vulkan driver"]
            fn wgpu() -> Result<(), spirula::Error> {
                run(&spirula_tests::webgpu::richest())
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn vulkan() -> Result<(), spirula::Error> {
                run(&Device::vulkan()?)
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

mod arguments;
mod buffers;
mod drivers;
mod grids;
mod indirect;
mod lanes;
mod limits;
mod panics;
mod profiles;
mod queue;
mod sequences;
mod spreading;
mod tables;
mod threads;
mod tuning;
mod views;
mod waiting;

/// A handle to `device` whose kernels may have only the four buffers that Vulkan promises.
fn with_four_buffers(device: &spirula::Device) -> Result<spirula::Device, spirula::Error> {
    let mut limits = *device.target().limits();
    limits.buffers = 4;
    device.restricted_to(&device.target().clone().with_limits(limits))
}
