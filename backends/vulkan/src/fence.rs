//! The signal that a batch is over.

use std::sync::Arc;

use ash::vk;
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;

/// A fence that a thread can wait on without holding the queue's lock.
pub(crate) struct Fence {
    pub(crate) raw: vk::Fence,
    context: Arc<Context>,
}

impl Fence {
    pub(crate) fn new(context: &Arc<Context>) -> Result<Arc<Self>, Error> {
        // SAFETY: the device is alive.
        let raw = unsafe { context.device.create_fence(&vk::FenceCreateInfo::default(), None) };
        Ok(Arc::new(Self { raw: raw.map_err(failure("creating a fence"))?, context: context.clone() }))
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

impl Drop for Fence {
    fn drop(&mut self) {
        // SAFETY: the batch that signals a fence holds it until then.
        unsafe { self.context.device.destroy_fence(self.raw, None) }
    }
}
