//! The signal that a batch is over.

use std::sync::Arc;

use ash::vk;
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;
use crate::owned::Owned;

/// A fence that a thread can wait on without holding the queue's lock.
pub(crate) type Fence = Owned<vk::Fence>;

impl Fence {
    pub(crate) fn unsignalled(context: &Arc<Context>) -> Result<Arc<Self>, Error> {
        // SAFETY: the device is alive, and the batch that signals a fence holds it until then.
        unsafe {
            let raw = context.device.create_fence(&Default::default(), None).map_err(failure("creating a fence"))?;
            Ok(Arc::new(Self::new(context, raw, ash::Device::destroy_fence)))
        }
    }

    pub(crate) fn is_signalled(&self) -> Result<bool, Error> {
        // SAFETY: a fence is reset only by its sole owner.
        unsafe { self.context.device.get_fence_status(self.raw) }.map_err(failure("polling the device"))
    }

    pub(crate) fn wait(&self) -> Result<(), Error> {
        // SAFETY: as in `is_signalled`.
        unsafe { self.context.device.wait_for_fences(&[self.raw], true, u64::MAX) }
            .map_err(failure("waiting for the device"))
    }
}
