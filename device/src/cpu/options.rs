//! The ways in which the CPU executor can be opened.

use spirula_runtime::Error;

use super::Cpu;
use crate::Device;

/// The most lanes that a ballot has room for.
const MAX_SUBGROUP_SIZE: u32 = 128;

/// How [`Device::cpu_with`] runs kernels. The default is as [`Device::cpu`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuOptions {
    pub(super) subgroup_size: u32,
    pub(super) is_checked: bool,
}

impl Default for CpuOptions {
    fn default() -> Self {
        Self { subgroup_size: 32, is_checked: false }
    }
}

impl CpuOptions {
    /// Sets the invocations in a subgroup: a power of two from 1 to 128. The default is 32.
    #[must_use]
    pub fn subgroup_size(self, subgroup_size: u32) -> Self {
        Self { subgroup_size, ..self }
    }

    /// Turns on the checks of [`Device::cpu_checked`].
    #[must_use]
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }
}

impl Device {
    /// Opens the CPU executor, and has it watch each launch for data races, reads of uninitialised workgroup memory,
    /// unchecked accesses out of bounds, false assumptions and barriers that only some invocations reach.
    ///
    /// The first that a launch has is an [`Error::Defect`], which comes as a panic would: from the next read of a buffer
    /// that the launch could write, or from [`wait`](Self::wait). It runs on one thread, and much more slowly.
    pub fn cpu_checked() -> Self {
        Self::with_backend(Cpu::new(CpuOptions::default().checked()))
    }

    /// Opens the CPU executor with other `options` than the default.
    ///
    /// # Errors
    ///
    /// [`Error::Argument`] if no GPU could have the subgroup size.
    pub fn cpu_with(options: CpuOptions) -> Result<Self, Error> {
        let size = options.subgroup_size;
        if !size.is_power_of_two() || size > MAX_SUBGROUP_SIZE {
            let message =
                format!("a subgroup can't have {size} invocations; use a power of two up to {MAX_SUBGROUP_SIZE}");
            return Err(Error::Argument(message));
        }
        Ok(Self::with_backend(Cpu::new(options)))
    }
}
