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
mod queue;

use spirula::{Device, Error, Target};
use spirula_tests::judges;

/// The `spirv` function of a kernel.
type Export = fn(&Target) -> Result<Vec<u32>, Error>;

/// Has the judges look at kernels as they are exported. The validation layers see them as they are launched.
fn judge(kernels: &[Export]) {
    for export in kernels {
        let words = export(Device::cpu().target()).unwrap();
        judges::spirv_val(&words, "vulkan1.3");
        judges::rspirv(&words);
    }
}

/// Does the same for kernels that need nothing optional, which `naga` can read too.
fn judge_portable(kernels: &[Export]) {
    judge(kernels);
    kernels.iter().for_each(|export| judges::naga(&export(&Target::VULKAN_1_1).unwrap()));
}
