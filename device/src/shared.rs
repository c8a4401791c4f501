//! The part of a device that outlives its handles, for as long as a buffer, a texture or a sequence is left.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use spirula_compiler::check_limit;
use spirula_hal::{Backend, Extent, Images, Memory, Rasterizer, RayTracing};
use spirula_runtime::__private::Widths;
use spirula_runtime::{Capability, Error, Misuse, ir::Atom};

use crate::panics::Reports;
use crate::scratch::ScratchPool;

/// What a device's handles and buffers keep alive.
pub(crate) struct Shared {
    pub(crate) scratch: ScratchPool,
    pub(crate) backend: Box<dyn Backend>,
    pub(crate) reports: Arc<Reports>,
    /// The floats whose multiply-add the driver was seen to fuse.
    pub(crate) fuses: OnceLock<Result<Widths, Error>>,
}

impl Shared {
    pub(crate) fn new(backend: Box<dyn Backend>) -> Self {
        Self { backend, reports: Arc::default(), fuses: OnceLock::new(), scratch: ScratchPool::default() }
    }

    /// Tries again if idle scratch memory may be what stood in the way.
    pub(crate) fn allocate(
        &self,
        mut attempt: impl FnMut(&dyn Backend) -> Result<Memory, Error>,
    ) -> Result<Memory, Error> {
        match attempt(&*self.backend) {
            Err(Error::OutOfMemory) if self.scratch.release() > 0 => attempt(&*self.backend),
            outcome => outcome,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.backend.info().name
    }

    /// Fails unless this is the `owner` of `what`. The error advises to `remedy` it, as in "upload it to".
    pub(crate) fn check_owns(&self, owner: &Self, remedy: &str, what: impl FnOnce() -> String) -> Result<(), Error> {
        if std::ptr::eq(self, owner) {
            return Ok(());
        }
        let message =
            format!("{} is from another device ({}); {remedy} this one ({})", what(), owner.name(), self.name());
        Err(Misuse::WrongDevice.error(message))
    }

    /// The size of the largest buffer.
    pub(crate) fn most_bytes(&self) -> usize {
        self.backend.info().limits.buffer_bytes.min(isize::MAX as u64) as usize & !3
    }

    /// The shape of a buffer, if the device can hold one so large.
    pub(crate) fn extent(&self, len: usize, element_size: usize) -> Result<Extent, Error> {
        let bytes = (len as u64).saturating_mul(element_size as u64);
        check_limit(bytes, self.most_bytes() as u64, || "bytes in a buffer".into())?;
        Ok(Extent { len, element_size })
    }

    pub(crate) fn images(&self) -> Result<&dyn Images, Error> {
        let name = self.name();
        let refusal =
            || Misuse::Unavailable.error(format!("{name} has no textures; use `Device::vulkan` or `Device::cpu`"));
        self.backend.images().ok_or_else(refusal)
    }

    pub(crate) fn rasterizer(&self) -> Result<&dyn Rasterizer, Error> {
        let refusal = || Misuse::Unavailable.error(format!("{} can't draw; use `Device::vulkan`", self.name()));
        self.backend.rasterizer().ok_or_else(refusal)
    }

    pub(crate) fn ray_tracing(&self) -> Result<&dyn RayTracing, Error> {
        self.backend.ray_tracing().ok_or_else(|| {
            let name = self.name();
            let message = format!(
                "{name} has no acceleration structures; they need the feature `ray-tracing`, and a Vulkan device \
                 that has `RayQueryKHR`"
            );
            Error::lack(message, Some(Atom::Capability(Capability::RayQueryKHR).into()), None)
        })
    }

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
