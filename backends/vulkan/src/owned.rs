//! An object of the device that destroys itself.

use std::sync::Arc;

use ash::vk;

use crate::context::Context;

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

/// A handle, destroyed on drop. It keeps the device alive until then.
pub(crate) struct Owned<T: Copy> {
    pub(crate) raw: T,
    pub(crate) context: Arc<Context>,
    destroy: Destroy<T>,
}

impl<T: Copy> Owned<T> {
    /// # Safety
    ///
    /// `raw` must be of this device and have no other owner. A batch whose commands use it must hold the result until
    /// they are over.
    pub(crate) unsafe fn new(context: &Arc<Context>, raw: T, destroy: Destroy<T>) -> Self {
        Self { raw, context: context.clone(), destroy }
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: whoever called `new` has promised that nothing uses it any more.
        unsafe { (self.destroy)(&self.context.device, self.raw, None) }
    }
}
