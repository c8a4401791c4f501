//! Choosing among targets: listing the devices, and making one pose as a lesser one.

use spirula_runtime::{Error, Target};

use crate::Device;

impl Device {
    /// Opens every device here: those of Vulkan, the best first, then any of OpenCL, and last the CPU executor.
    ///
    /// One that fails to open is an error in its place.
    pub fn all() -> Vec<Result<Self, Error>> {
        #[cfg(not(feature = "vulkan"))]
        let vulkan = std::iter::empty();
        #[cfg(feature = "vulkan")]
        let vulkan = crate::vulkan::Vulkan::open_all().into_iter().map(|backend| backend.map(Self::with_backend));
        #[cfg(feature = "opencl")]
        let vulkan = vulkan.chain(Self::all_opencl());
        vulkan.chain([Ok(Self::cpu())]).collect()
    }

    /// Another handle to this device and its buffers, which compiles kernels as if it had only what `target` has.
    ///
    /// So one machine can test each arm of a `target_switch!`, and the code that a lesser device would get. No driver
    /// reports an atom of yours, so it is taken on trust, and what it implies is checked.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] lists what `target` has and the device lacks.
    pub fn restricted_to(&self, target: &Target) -> Result<Self, Error> {
        let mut options = self.pipelines.options.clone();
        options.target = self.target().restricted_to(target)?;
        Ok(self.with_options(options))
    }
}
