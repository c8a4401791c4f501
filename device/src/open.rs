//! The ways to open a device. This is the one place that chooses among the back ends.

use spirula_cpu::{Cpu, CpuOptions};
use spirula_hal::{AdapterInfo, DeviceKind};
use spirula_runtime::Error;

use crate::adapter::{self, Adapter, Source};
use crate::device::Device;

#[cfg(feature = "vulkan")]
static VULKAN: Source = Source {
    api: "Vulkan",
    list: spirula_vulkan::Vulkan::adapters,
    open: |index| spirula_vulkan::Vulkan::open(index).map(Device::with_backend),
};

#[cfg(feature = "opencl")]
static OPENCL: Source = Source {
    api: "OpenCL",
    list: spirula_opencl::OpenCl::adapters,
    open: |index| spirula_opencl::OpenCl::open(index).map(Device::with_backend),
};

static CPU: Source = Source {
    api: "CPU",
    list: || {
        let driver = concat!("Spirula ", env!("CARGO_PKG_VERSION")).into();
        Ok(vec![AdapterInfo { name: "CPU executor".into(), kind: DeviceKind::Cpu, driver }])
    },
    open: |_| Ok(Device::cpu()),
};

static SOURCES: &[&Source] = &[
    #[cfg(feature = "vulkan")]
    &VULKAN,
    #[cfg(feature = "opencl")]
    &OPENCL,
    &CPU,
];

impl Device {
    /// Opens the device that `SPIRULA_DEVICE` names, or else the best Vulkan device, or else the CPU executor.
    ///
    /// # Errors
    ///
    /// The variable names no device, or there are Vulkan devices and none of them opens.
    pub fn new() -> Result<Self, Error> {
        if let Some(adapter) = adapter::requested(SOURCES)? {
            return adapter.open();
        }
        match Self::vulkan() {
            Err(Error::NoDevice(reason)) => {
                log::warn!("falling back to the CPU executor: {reason}");
                Ok(Self::cpu())
            }
            outcome => outcome,
        }
    }

    /// Opens the best Vulkan device: a discrete GPU, else an integrated one, else any that can compute.
    /// If `SPIRULA_DEVICE` names a Vulkan device, it opens that.
    ///
    /// # Errors
    ///
    /// [`Error::NoDevice`] if there is no driver or no such device.
    pub fn vulkan() -> Result<Self, Error> {
        #[cfg(feature = "vulkan")]
        return Self::of_api(&VULKAN);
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
        Self::of_api(&OPENCL)
    }

    /// Runs kernels on a wgpu device that you have, with the features and limits that you opened it with.
    ///
    /// Every launch and transfer is submitted to `queue` before its call returns, in order with your own work.
    #[cfg(feature = "wgpu")]
    pub fn from_wgpu(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with_backend(spirula_wgpu::Wgpu::new(device, queue))
    }

    /// Lists the devices here without opening them: those of Vulkan, the best first, then any of OpenCL, and last the
    /// CPU executor.
    pub fn adapters() -> Vec<Adapter> {
        adapter::list(SOURCES).collect()
    }

    /// Opens each of the [`adapters`](Self::adapters). One that fails to open is an error in its place.
    pub fn all() -> Vec<Result<Self, Error>> {
        Self::adapters().iter().map(Adapter::open).collect()
    }

    #[cfg(any(feature = "vulkan", feature = "opencl"))]
    fn of_api(source: &'static Source) -> Result<Self, Error> {
        match adapter::requested(SOURCES)? {
            Some(adapter) if adapter.api() == source.api => adapter.open(),
            _ => source.open_best(),
        }
    }
}
