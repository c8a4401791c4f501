//! The user's wgpu buffers as ours, and ours as theirs.

use spirula_runtime::{Error, Misuse};
use spirula_wgpu::Wgpu;

use crate::buffer::Buffer;
use crate::device::Device;
use crate::element::Element;

impl Device {
    /// Your own `buffer` as one of ours, with no copy. It has as many elements as fit in it.
    ///
    /// # Errors
    ///
    /// This device is not from [`from_wgpu`](Self::from_wgpu), the buffer lacks one of the usages `STORAGE`,
    /// `COPY_SRC` and `COPY_DST`, or its size is not a whole number of words that holds at least one element.
    pub fn import_wgpu<T: Element>(&self, buffer: &wgpu::Buffer) -> Result<Buffer<T>, Error> {
        let refusal = |why: String| Misuse::Mismatch.error(format!("can't import this wgpu buffer: {why}"));
        if !(&*self.shared.backend as &dyn std::any::Any).is::<Wgpu>() {
            return Err(refusal(format!("`{}` is not a device from `Device::from_wgpu`", self.name())));
        }
        let (memory, extent) = Wgpu::import(buffer, T::LAYOUT.size).map_err(refusal)?;
        Ok(Buffer::new(self, memory, extent))
    }
}

impl<T> Buffer<T> {
    /// The wgpu buffer that this is, if its device is from [`Device::from_wgpu`]. One that a `Device` made can be
    /// bound for storage or uniforms, and can hold vertices, indices and the counts of an indirect draw.
    pub fn as_wgpu(&self) -> Option<&wgpu::Buffer> {
        self.raw.storage.memory.try_get().map(|buffer| &**buffer)
    }
}
