//! The ways to open a device. This is the one place that chooses among the back ends.

use spirula_cpu::{Cpu, CpuOptions};
use spirula_runtime::Error;

use crate::device::Device;

impl Device {
    /// Opens the best Vulkan device, or the CPU executor if there is none.
    ///
    /// # Errors
    ///
    /// A Vulkan device is there, but fails to open.
    pub fn new() -> Result<Self, Error> {
        match Self::vulkan() {
            Err(Error::NoDevice(reason)) => {
                log::warn!("falling back to the CPU executor: {reason}");
                Ok(Self::cpu())
            }
            outcome => outcome,
        }
    }

    /// Opens the best Vulkan device: a discrete GPU, else an integrated one, else any that can compute.
    ///
    /// # Errors
    ///
    /// [`Error::NoDevice`] if there is no driver or no such device.
    pub fn vulkan() -> Result<Self, Error> {
        #[cfg(feature = "vulkan")]
        return spirula_vulkan::Vulkan::open().map(Self::with_backend);
        #[cfg(not(feature = "vulkan"))]
        Err(Error::NoDevice("Spirula was built without its feature `vulkan`".into()))
    }

    /// Opens the CPU executor, which runs a kernel's compiled form on all cores and needs no driver.
    pub fn cpu() -> Self {
        Self::cpu_with(CpuOptions::default()).expect("the default options are valid")
    }

    /// Opens the CPU executor, and has it watch each launch for data races, reads of uninitialised workgroup memory,
    /// unchecked accesses out of bounds, false assumptions and barriers that only some invocations reach.
    ///
    /// The first that a launch has is an [`Error::Defect`], which comes as a panic would: from the next read of a buffer
    /// that the launch could write, or from [`wait`](Self::wait). It runs on one thread, and much more slowly.
    pub fn cpu_checked() -> Self {
        Self::cpu_with(CpuOptions::default().checked()).expect("the default options are valid")
    }

    /// Opens the CPU executor with other `options` than the default.
    ///
    /// # Errors
    ///
    /// [`Error::Argument`] if no GPU could have the subgroup size.
    pub fn cpu_with(options: CpuOptions) -> Result<Self, Error> {
        Cpu::new(options).map(Self::with_backend)
    }

    /// Opens the best OpenCL device that takes SPIR-V: a GPU if there is one. It needs the feature `opencl`.
    ///
    /// # Errors
    ///
    /// [`Error::NoDevice`] if there is no driver or no such device.
    #[cfg(feature = "opencl")]
    pub fn opencl() -> Result<Self, Error> {
        spirula_opencl::OpenCl::open().map(Self::with_backend)
    }

    /// Runs kernels on a wgpu device that you have, with the features and limits that you opened it with.
    ///
    /// Every launch and transfer is submitted to `queue` before its call returns, in order with your own work.
    #[cfg(feature = "wgpu")]
    pub fn from_wgpu(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with_backend(spirula_wgpu::Wgpu::new(device, queue))
    }

    /// Opens every device here: those of Vulkan, the best first, then any of OpenCL, and last the CPU executor.
    ///
    /// One that fails to open is an error in its place.
    pub fn all() -> Vec<Result<Self, Error>> {
        let all = std::iter::empty();
        #[cfg(feature = "vulkan")]
        let all = all.chain(spirula_vulkan::Vulkan::open_all().into_iter().map(|it| it.map(Self::with_backend)));
        #[cfg(feature = "opencl")]
        let all = all.chain(spirula_opencl::OpenCl::open_all().into_iter().map(|it| it.map(Self::with_backend)));
        all.chain([Ok(Self::cpu())]).collect()
    }
}
