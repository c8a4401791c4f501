//! What only OpenCL has: the device, the exported kernel and address spaces.
//!
//! This package also turns on the feature `opencl` of `spirula-tests`, whose tests then run on OpenCL too. A test
//! that needs the driver has `opencl` in its name, so that it can be run apart from those on Vulkan.

mod address_spaces;
mod collective;
mod export;

use spirula::prelude::*;
use spirula::{Error, ir::Version};
use spirula_tests::process::in_own_process;

#[test]
#[ignore = "needs an OpenCL driver"]
fn an_opencl_device_has_a_target_and_limits_of_its_own() -> Result<(), Error> {
    #[kernel(workgroup_size = 1)]
    fn greedy(out: &mut [u64], #[workgroup(uninit)] all: &mut [u64; 1 << 18]) {
        all[out.len()] = 1;
        out[0] = all[out[0] as usize];
    }

    let device = Device::opencl()?;
    let target = device.target();
    assert!(target.has(Capability::OpenCL) && target.has(Capability::Kernel) && !target.has(Capability::Shader));
    assert!(Device::all().into_iter().flatten().any(|other| other.target() == target));
    let refusal = greedy::launch(&device, 1, &mut device.zeroed(1)?);
    assert!(matches!(refusal, Err(Error::Limit { limit, .. }) if limit == target.limits().workgroup_bytes as u64));
    assert_eq!(device.restricted_to(&Target::OPENCL_1_2)?.target().version(), Version::V1_0);
    assert!(device.restricted_to(&Target::VULKAN_1_0).is_err());
    Ok(())
}

#[test]
fn with_no_driver_there_is_no_device() {
    in_own_process(&[("OCL_ICD_VENDORS", "no-such-driver"), ("OCL_ICD_FILENAMES", "")], || {
        assert!(matches!(Device::opencl(), Err(Error::NoDevice(_))));
        Ok(())
    });
}
