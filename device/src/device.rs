//! A handle to a device. `open.rs` has the ways to get one.

use std::fmt;
use std::sync::Arc;

use spirula_compiler::Kernel;
use spirula_hal::{Backend, DeviceInfo, DeviceKind};
use spirula_runtime::ir::Pass;
use spirula_runtime::{Error, Target};

use crate::buffer::Buffer;
use crate::element::Element;
use crate::pipelines::{Compile, Options, Pipelines};
use crate::shared::Shared;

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

impl Device {
    pub(crate) fn with_backend(backend: impl Backend + 'static) -> Self {
        let DeviceInfo { name, kind, target, limits, .. } = backend.info();
        log::info!("opened `{name}`");
        for workaround in target.workarounds() {
            log::info!("`{name}` gets the workaround {workaround:?}, for a driver's fault: {}", workaround.fault());
        }
        let options = Options {
            kind: *kind,
            target: limits.stated_in(target),
            passes: Vec::new(),
            compile: Kernel::compile_with,
        };
        let pipelines = Arc::new(Pipelines::new(options));
        Self { shared: Arc::new(Shared::new(Box::new(backend))), pipelines }
    }

    /// Another handle to this device and its buffers, which compiles kernels in another way.
    fn with_options(&self, options: Options) -> Self {
        Self { shared: self.shared.clone(), pipelines: Arc::new(Pipelines::new(options)) }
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

    /// Another handle to this device and its buffers, whose [`kind`](Self::kind) is `kind`.
    ///
    /// So a machine with no GPU can test the kernels that a program chooses for one.
    #[must_use = "this handle stays as it is"]
    pub fn posing_as(&self, kind: DeviceKind) -> Self {
        self.with_options(Options { kind, ..self.pipelines.options.clone() })
    }

    /// Another handle to this device and its buffers, which runs `pass` on each kernel, after this one's passes.
    ///
    /// The pass sees valid SPIR-V with the user's own ops still in it. If it fails or leaves invalid IR, the launch
    /// returns an error that names it. Each index is clamped afterwards, so a faulty pass corrupts no other memory.
    #[must_use = "this handle stays as it is"]
    pub fn with_pass(&self, pass: Pass) -> Self {
        let mut options = self.pipelines.options.clone();
        options.passes.push(pass);
        self.with_options(options)
    }

    /// Another handle, which gets its modules from `compile`. Tests show each kernel to other compilers that way.
    #[doc(hidden)]
    #[must_use = "this handle stays as it is"]
    pub fn __with_compiler(&self, compile: Compile) -> Self {
        self.with_options(Options { compile, ..self.pipelines.options.clone() })
    }

    /// What the device calls itself.
    pub fn name(&self) -> &str {
        self.shared.name()
    }

    /// What the device is. A driver that runs on the host's processor, as lavapipe does, is a [`DeviceKind::Cpu`].
    pub fn kind(&self) -> DeviceKind {
        self.pipelines.options.kind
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
        Buffer::upload(self, values)
    }

    /// Makes a buffer of `len` zeros.
    ///
    /// # Errors
    ///
    /// As for [`upload`](Self::upload).
    pub fn zeroed<T: Element>(&self, len: usize) -> Result<Buffer<T>, Error> {
        Buffer::zeroed(self, len)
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
}

/// Two handles are equal if they share their buffers, however each compiles kernels.
impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }
}

impl Eq for Device {}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("name", &self.name()).finish_non_exhaustive()
    }
}
