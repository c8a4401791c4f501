//! Buffers and launches as a user sees them, on the CPU executor and on Vulkan.

/// Makes two tests of each function: one on the CPU executor, and one on Vulkan.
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
            #[ignore = "needs a Vulkan driver"]
            fn vulkan() -> Result<(), spirula::Error> {
                run(&Device::vulkan()?)
            }
        }
    )*};
}

mod arguments;
mod buffers;
mod drivers;
mod grids;
mod lanes;
mod limits;
mod panics;
mod profiles;
mod queue;
mod sequences;
mod views;
