//! Which devices of a back end a test runs on. [`on_backends!`](crate::on_backends) names one of these functions.

use crate::backends::Backend;
use spirula::{Capability, CpuOptions, Device, Error, Target};

/// A target that can address nothing narrower than a word.
pub const WORDS_ONLY: Target = Target::VULKAN_1_0.with(Capability::Int64Atomics).with(Capability::Float64);

/// Has every CPU executor of a test take each liberty that Vulkan allows.
pub(crate) const STRICT: &str = "SPIRULA_TEST_STRICT";

/// A CPU executor, which is strict in the second run of a suite that has [`test_strictly!`](crate::test_strictly).
pub fn cpu(options: CpuOptions) -> Result<Device, Error> {
    Device::cpu_with(if std::env::var_os(STRICT).is_some() { options.strict() } else { options })
}

/// One device that no other test uses. This is the default.
pub fn own(backend: Backend) -> Result<Vec<Device>, Error> {
    Ok(vec![backend.open()?])
}

/// One device, shared where a driver is slow to open. It is for the many small tests that leave no panic behind.
pub fn shared(backend: Backend) -> Result<Vec<Device>, Error> {
    if backend == Backend::Cpu { own(backend) } else { Ok(vec![backend.open_once()?]) }
}

/// The CPU executor runs a second time, with its checks.
pub fn also_checked(backend: Backend) -> Result<Vec<Device>, Error> {
    if backend == Backend::Cpu { Ok(vec![backend.open()?, Device::cpu_checked()]) } else { own(backend) }
}

/// As [`also_checked`], and Vulkan runs a second time, restricted to [`WORDS_ONLY`].
pub fn also_checked_and_words_only(backend: Backend) -> Result<Vec<Device>, Error> {
    let mut devices = also_checked(backend)?;
    if backend == Backend::Vulkan {
        devices.push(devices[0].restricted_to(&WORDS_ONLY)?);
    }
    Ok(devices)
}

/// The CPU executor runs with several sizes of subgroup, and with its checks.
pub fn each_subgroup_size(backend: Backend) -> Result<Vec<Device>, Error> {
    if backend != Backend::Cpu {
        return own(backend);
    }
    let sized = [1, 4, 128].map(|size| cpu(CpuOptions::default().subgroup_size(size)));
    sized.into_iter().chain([Ok(Device::cpu_checked())]).collect()
}
