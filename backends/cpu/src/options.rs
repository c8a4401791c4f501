//! The ways in which the CPU executor can be opened.

use spirula_runtime::{Error, Misuse};

/// The most lanes that a ballot has room for.
const MAX_SUBGROUP_SIZE: u32 = 128;

/// How `Device::cpu_with` runs kernels. The default is as `Device::cpu` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuOptions {
    pub(crate) subgroup_size: u32,
    pub(crate) is_checked: bool,
    pub(crate) is_strict: bool,
}

impl Default for CpuOptions {
    fn default() -> Self {
        Self { subgroup_size: 32, is_checked: false, is_strict: false }
    }
}

impl CpuOptions {
    /// Sets the invocations in a subgroup: a power of two from 1 to 128. The default is 32.
    #[must_use]
    pub fn subgroup_size(self, subgroup_size: u32) -> Self {
        Self { subgroup_size, ..self }
    }

    /// Turns on the checks of `Device::cpu_checked`.
    #[must_use]
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    /// Has the executor take every liberty that Vulkan leaves a driver: the worst error in each float instruction,
    /// garbage for each undefined result, and no reconvergence that a module has not asked for. It is for tests.
    #[must_use]
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let size = self.subgroup_size;
        if size.is_power_of_two() && size <= MAX_SUBGROUP_SIZE {
            return Ok(());
        }
        let message = format!("a subgroup can't have {size} invocations; use a power of two up to {MAX_SUBGROUP_SIZE}");
        Err(Misuse::OutOfRange.error(message))
    }
}
