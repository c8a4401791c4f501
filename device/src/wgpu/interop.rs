//! The user's wgpu device and buffers as ours, and ours as theirs.

use spirula_runtime::Error;

use super::{WORKING, Wgpu};
use crate::backend::{Extent, Handle};
use crate::{Buffer, Device, Element};

impl Device {
    /// Runs kernels on a wgpu device that you have, with the features and limits that you opened it with.
    ///
    /// Every launch and transfer is submitted to `queue` before its call returns, in order with your own work.
    pub fn from_wgpu(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::with_backend(Wgpu::new(device, queue))
    }

    /// Your own `buffer` as one of ours, with no copy. It has as many elements as fit in it.
    ///
    /// # Errors
    ///
    /// This device is not from [`from_wgpu`](Self::from_wgpu), the buffer lacks one of the usages `STORAGE`,
    /// `COPY_SRC` and `COPY_DST`, or its size is not a whole number of words that holds at least one element.
    pub fn import_wgpu<T: Element>(&self, buffer: &wgpu::Buffer) -> Result<Buffer<T>, Error> {
        let refuse = |why: String| Err(Error::Argument(format!("can't import this wgpu buffer: {why}")));
        let size = usize::try_from(buffer.size()).unwrap_or(usize::MAX);
        let element_size = T::LAYOUT.size;
        if !(&*self.shared.backend as &dyn std::any::Any).is::<Wgpu>() {
            return refuse(format!("`{}` is not a device from `Device::from_wgpu`", self.name()));
        }
        if !buffer.usage().contains(WORKING) {
            return refuse("it needs the usages `STORAGE`, `COPY_SRC` and `COPY_DST`".into());
        }
        let extent = Extent { len: size.checked_div(element_size).unwrap_or(0), element_size };
        if !size.is_multiple_of(4) || extent.len == 0 {
            return refuse(format!("it has {size} bytes, and needs a multiple of 4 that is at least {element_size}"));
        }
        Ok(Buffer::new(&self.shared, Handle::new(buffer.clone()), extent))
    }
}

impl<T> Buffer<T> {
    /// The wgpu buffer that this is, if its device is from [`Device::from_wgpu`]. One that a `Device` made can be
    /// bound for storage or uniforms, and can hold vertices, indices and the counts of an indirect draw.
    pub fn as_wgpu(&self) -> Option<&wgpu::Buffer> {
        self.region.storage.memory.try_get().map(|buffer| &**buffer)
    }
}
