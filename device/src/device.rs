//! Opening a device, and making buffers on it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use spirula_runtime::{Error, Target};

use crate::backend::{Backend, Extent};
use crate::cpu::{Cpu, CpuOptions};
use crate::limits::check;
use crate::pipelines::{Options, Pipelines};
use crate::record::Reports;
use crate::{Buffer, Element};

/// A GPU or the CPU, which holds buffers and runs launches in the order that they were made.
///
/// Threads may share one. A clone is another handle to the same device.
///
/// ```
/// # use spirula_device::Device;
/// let device = Device::new()?;
/// let buffer = device.upload(&[1.0f32, 2.0])?;
/// assert_eq!(buffer.to_vec()?, [1.0, 2.0]);
/// # Ok::<(), spirula_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Device {
    pub(crate) shared: Arc<Shared>,
    pub(crate) pipelines: Arc<Pipelines>,
}

/// What a device's handles and buffers keep alive.
pub(crate) struct Shared {
    pub(crate) backend: Box<dyn Backend>,
    pub(crate) reports: Arc<Reports>,
}

impl Device {
    /// Opens the best Vulkan device, or the CPU executor if there is none.
    ///
    /// # Errors
    ///
    /// A Vulkan device is there, but fails to open.
    pub fn new() -> Result<Self, Error> {
        match Self::vulkan() {
            Err(Error::NoDevice(_)) => Ok(Self::cpu()),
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
        return crate::vulkan::Vulkan::open().map(Self::with_backend);
        #[cfg(not(feature = "vulkan"))]
        Err(Error::NoDevice("Spirula was built without its feature `vulkan`".into()))
    }

    /// Opens the CPU executor, which runs a kernel's compiled form on all cores and needs no driver.
    pub fn cpu() -> Self {
        Self::with_backend(Cpu::new(CpuOptions::default()))
    }

    pub(crate) fn with_backend(backend: impl Backend + 'static) -> Self {
        let pipelines = Arc::new(Pipelines::new(Options::new(backend.limits().stated_in(backend.target()))));
        Self { shared: Arc::new(Shared { backend: Box::new(backend), reports: Arc::default() }), pipelines }
    }

    /// Another handle to this device and its buffers, which compiles kernels in another way.
    pub(crate) fn with_options(&self, options: Options) -> Self {
        Self { shared: self.shared.clone(), pipelines: Arc::new(Pipelines::new(options)) }
    }

    /// What the device calls itself.
    pub fn name(&self) -> &str {
        self.shared.backend.name()
    }

    /// What kernels may use on this device.
    pub fn target(&self) -> &Target {
        &self.pipelines.options.target
    }

    /// Makes a buffer that holds a copy of `values`.
    ///
    /// # Errors
    ///
    /// The buffer is larger than the device allows, there is no memory, or the device is lost.
    pub fn upload<T: Element>(&self, values: &[T]) -> Result<Buffer<T>, Error> {
        let extent = self.extent(values.len(), T::LAYOUT.size)?;
        if extent.bytes() == 0 {
            return self.zeroed(values.len());
        }
        let memory = self.shared.backend.upload(extent, &mut |elements, bytes| T::encode(&values[elements], bytes))?;
        Ok(Buffer::new(&self.shared, memory, extent))
    }

    /// Makes a buffer of `len` zeros.
    ///
    /// # Errors
    ///
    /// As for [`upload`](Self::upload).
    pub fn zeroed<T: Element>(&self, len: usize) -> Result<Buffer<T>, Error> {
        let extent = self.extent(len, T::LAYOUT.size)?;
        Ok(Buffer::new(&self.shared, self.shared.backend.zeroed(extent)?, extent))
    }

    /// Waits for every launch so far.
    ///
    /// # Errors
    ///
    /// The first [`Error::Panic`] since the last wait that no read of a buffer has returned, or a lost device.
    pub fn wait(&self) -> Result<(), Error> {
        self.shared.check_not_recording("`wait`")?;
        self.shared.backend.wait()?;
        self.shared.report_any()
    }

    fn extent(&self, len: usize, element_size: usize) -> Result<Extent, Error> {
        let bytes = (len as u64).saturating_mul(element_size as u64);
        let limit = self.shared.backend.limits().buffer_bytes.min(isize::MAX as u64) & !3;
        check(bytes, limit, || "bytes in a buffer".into())?;
        Ok(Extent { len, element_size })
    }
}

impl Shared {
    /// Prints what the launches that are over printed, and fails with the first of their panics.
    pub(crate) fn report_any(&self) -> Result<(), Error> {
        self.reports.print();
        self.reports.panics.take_any()
    }
}

/// With the last handle, buffer or sequence goes the last chance to hear of a panic or a print.
impl Drop for Shared {
    fn drop(&mut self) {
        // The user's formatting code may panic, as may a closed stream, and this thread may be unwinding already.
        let attempt = |step: &dyn Fn()| drop(catch_unwind(AssertUnwindSafe(step)));
        attempt(&|| {
            if self.reports.panics.is_expecting()
                && let Err(error) = self.backend.wait()
            {
                eprintln!("spirula: the panics and prints of the last launches are lost: {error}");
            }
        });
        attempt(&|| self.reports.print());
        attempt(&|| self.reports.print_panics());
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("name", &self.name()).finish_non_exhaustive()
    }
}
