//! One allocation, seen as another type of element.

use crate::buffer::BufferSlice;
use crate::element::{Element, Home};
use crate::view::{BufferView, BufferViewMut};

impl<T: Element> BufferSlice<T> {
    /// The same bytes as elements of `U`, with no copy. The view shares this buffer's panics, as any other does.
    ///
    /// It is a build error if `U` holds a `bool`, a `char` or an enum, since not all bytes are one of those. Unless the
    /// bytes here, and those before them in the buffer, are whole numbers of `U`, each use is an `Error::Argument`.
    ///
    /// ```
    /// # use spirula_device::Device;
    /// let floats = Device::new()?.upload(&[1.0f32, -2.0])?;
    /// assert_eq!(floats.cast::<u32>().to_vec()?, [0x3f80_0000, 0xc000_0000]);
    /// # Ok::<(), spirula_runtime::Error>(())
    /// ```
    pub fn cast<U: Element>(&self) -> BufferView<'_, U> {
        const { Home::Cast.admit(U::LAYOUT) };
        BufferView::of(self.raw.cast(U::LAYOUT.size))
    }

    /// As [`cast`](Self::cast), for writing. What is written becomes a `T`, so that can't hold such a type either.
    pub fn cast_mut<U: Element>(&mut self) -> BufferViewMut<'_, U> {
        const { Home::Cast.admit(T::LAYOUT) };
        const { Home::Cast.admit(U::LAYOUT) };
        BufferViewMut::of(self.raw.cast(U::LAYOUT.size))
    }
}
