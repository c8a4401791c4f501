//! Typed memory on a device.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use spirula_runtime::Error;

use crate::Element;
use crate::backend::{Extent, Memory};
use crate::device::Shared;
use crate::panics::BufferId;

/// A run of `T` on a device, made by [`Device::upload`](crate::Device::upload) or
/// [`Device::zeroed`](crate::Device::zeroed).
///
/// It is borrowed like the slice that it stands for: a kernel's `&[T]` takes `&buffer`, and its `&mut [T]` takes
/// `&mut buffer`. It may be dropped while launches that use it are still queued, and it may outlive its `Device`.
pub struct Buffer<T> {
    pub(crate) storage: Storage,
    element: PhantomData<T>,
}

/// A buffer without its type.
pub(crate) struct Storage {
    pub(crate) memory: Memory,
    pub(crate) extent: Extent,
    pub(crate) id: BufferId,
    pub(crate) device: Arc<Shared>,
}

impl<T> Buffer<T> {
    pub(crate) fn new(device: &Arc<Shared>, memory: Memory, extent: Extent) -> Self {
        Self { storage: Storage { memory, extent, id: BufferId::new(), device: device.clone() }, element: PhantomData }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.storage.extent.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T: Element> Buffer<T> {
    /// Waits for the launches that write this buffer, and copies it to the host.
    ///
    /// # Errors
    ///
    /// If a launch that could write this buffer panicked, the first such [`Error::Panic`], once; a second call gives
    /// what the launch left behind. Otherwise a lost device, or no memory.
    pub fn to_vec(&self) -> Result<Vec<T>, Error> {
        let Storage { memory, extent, id, device } = &self.storage;
        let mut values = Vec::new();
        values.try_reserve_exact(extent.len).map_err(|_| Error::OutOfMemory)?;
        let outcome = device.backend.download(memory, *extent, &mut |bytes| T::decode(bytes, &mut values));
        device.reports.print();
        // A panic comes first, since it may be why the bytes are invalid.
        device.reports.panics.take_for(id).and(outcome).map(|()| values)
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").field("len", &self.len()).field("device", &self.storage.device.backend.name()).finish()
    }
}
