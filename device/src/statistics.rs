//! Asks the driver what it makes of a kernel or a module.

use spirula_compiler::{Compiled, Kernel};
use spirula_hal::Statistics;
use spirula_runtime::{Error, ir::Module};

use crate::device::Device;
use crate::pipelines::Work;

/// Those of `kernel` as it is launched, on whole workgroups and whole buffers. It has the checks that a launch may test
/// on the host.
pub fn statistics(device: &Device, kernel: &Kernel) -> Result<Statistics, Error> {
    let kernel = if device.pipelines.options.passes.is_empty() { &kernel.without_offsets() } else { kernel };
    device.ask(&device.pipelines.compile(&device.shared, kernel, Work::ANY)?)
}

impl Device {
    /// What the driver makes of a compute shader in `module`, such as its registers, spills and ISA. Nothing runs.
    ///
    /// A kernel's own `statistics` gives the same for the code that its launches run, with every check that they may need.
    ///
    /// # Errors
    ///
    /// The module can't be [launched](Self::launch_module), or the driver lacks `VK_KHR_pipeline_executable_properties`.
    pub fn statistics(&self, module: &Module, entry_point: &str) -> Result<Statistics, Error> {
        let info = self.shared.backend.info();
        let compiled = Compiled::adopt(module, entry_point, self.target(), info.api)?;
        info.limits.check_interface(&compiled.interface)?;
        self.ask(&compiled)
    }

    fn ask(&self, compiled: &Compiled) -> Result<Statistics, Error> {
        self.shared.backend.statistics(compiled).unwrap_or_else(|| {
            let message = format!(
                "{} doesn't say what it makes of a kernel; that needs a Vulkan driver with \
                 `VK_KHR_pipeline_executable_properties`",
                self.name()
            );
            Err(Error::unsupported(message, None))
        })
    }
}
