//! Borrowed parts of a buffer. Taking one never fails: a part that is out of range is an error where it is used.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Deref, DerefMut, Range, RangeBounds};
use std::sync::Arc;

use spirula_runtime::Error;

use crate::BufferSlice;
use crate::backend::{Address, Extent};
use crate::buffer::{Held, Storage};
use crate::device::Shared;
use crate::panics::{Footprint, Usage};

/// A part of a buffer that can be read, made by [`BufferSlice::slice`]. A kernel's `&[T]` takes `&view`.
pub struct BufferView<'a, T>(Held<T>, PhantomData<&'a ()>);

/// A part of a buffer that can be written, made by [`BufferSlice::slice_mut`] or [`BufferSlice::split_at_mut`]. A
/// kernel's `&mut [T]` takes `&mut view`.
pub struct BufferViewMut<'a, T>(Held<T>, PhantomData<&'a mut ()>);

impl<T> BufferSlice<T> {
    /// The elements in `range`, which may start anywhere. If it is out of range, each use is an [`Error::Limit`].
    pub fn slice(&self, range: impl RangeBounds<usize>) -> BufferView<'_, T> {
        BufferView(Held::of(self.region.part(range)), PhantomData)
    }

    /// As [`slice`](Self::slice), for writing.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> BufferViewMut<'_, T> {
        BufferViewMut(Held::of(self.region.part(range)), PhantomData)
    }

    /// The elements before `middle` and the rest, which one launch can take together. If `middle` is beyond the end,
    /// each use of either is an [`Error::Limit`].
    pub fn split_at_mut(&mut self, middle: usize) -> (BufferViewMut<'_, T>, BufferViewMut<'_, T>) {
        let view = |region| BufferViewMut(Held::of(region), PhantomData);
        (view(self.region.part(..middle)), view(self.region.part(middle..)))
    }
}

/// A view without its type.
#[derive(Clone)]
pub(crate) struct Region {
    pub(crate) storage: Arc<Storage>,
    elements: Result<Range<usize>, OutOfRange>,
}

/// One end of a view lies beyond `limit`.
#[derive(Clone, Copy)]
struct OutOfRange {
    end: &'static str,
    index: usize,
    limit: usize,
}

impl Region {
    pub(crate) fn whole(storage: Storage) -> Self {
        Self { elements: Ok(0..storage.extent.len), storage: Arc::new(storage) }
    }

    fn part(&self, range: impl RangeBounds<usize>) -> Self {
        let elements = self.elements.clone().and_then(|outer| {
            let start = match range.start_bound() {
                Bound::Included(&start) => start,
                Bound::Excluded(&before) => before.saturating_add(1),
                Bound::Unbounded => 0,
            };
            let end = match range.end_bound() {
                Bound::Included(&last) => last.saturating_add(1),
                Bound::Excluded(&end) => end,
                Bound::Unbounded => outer.len(),
            };
            if end > outer.len() {
                Err(OutOfRange { end: "end", index: end, limit: outer.len() })
            } else if start > end {
                Err(OutOfRange { end: "start", index: start, limit: end })
            } else {
                Ok(outer.start + start..outer.start + end)
            }
        });
        Self { storage: self.storage.clone(), elements }
    }

    pub(crate) fn len(&self) -> usize {
        self.elements.as_ref().map_or(0, Range::len)
    }

    /// Its place in the buffer. An error says that it is `what`.
    pub(crate) fn elements(&self, what: impl FnOnce() -> String) -> Result<Range<usize>, Error> {
        self.elements.clone().map_err(|OutOfRange { end, index, limit }| {
            Error::limit(format!("elements before the {end} of {}", what()), index as u64, limit as u64)
        })
    }

    /// Its first byte and its shape.
    pub(crate) fn locate(&self) -> Result<(Address<'_>, Extent), Error> {
        let elements = self.elements(|| "a view".into())?;
        let element_size = self.storage.extent.element_size;
        let start = Address { memory: &self.storage.memory, offset: elements.start * element_size };
        Ok((start, Extent { len: elements.len(), element_size }))
    }

    /// `footprint`, for a command that also reads this.
    pub(crate) fn read_in(&self, footprint: Footprint) -> Footprint {
        footprint.with(&self.storage.marks, Usage::Read)
    }

    /// `footprint`, for a transfer that also writes every element of this.
    pub(crate) fn written_in(&self, footprint: Footprint) -> Footprint {
        let is_whole = self.len() == self.storage.extent.len;
        footprint.with(&self.storage.marks, if is_whole { Usage::Overwrite } else { Usage::Change })
    }

    pub(crate) fn check_device(&self, device: &Arc<Shared>, what: impl FnOnce() -> String) -> Result<(), Error> {
        if Arc::ptr_eq(device, &self.storage.device) {
            return Ok(());
        }
        let other = self.storage.device.backend.name();
        let this = device.backend.name();
        Err(Error::Argument(format!("{} is from another device ({other}); upload it to this one ({this})", what())))
    }

    pub(crate) fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("len", &self.len()).field("device", &self.storage.device.backend.name()).finish()
    }
}

impl<T> Clone for BufferView<'_, T> {
    fn clone(&self) -> Self {
        Self(Held::of(self.region.clone()), PhantomData)
    }
}

impl<T> Deref for BufferView<'_, T> {
    type Target = BufferSlice<T>;

    fn deref(&self) -> &BufferSlice<T> {
        &self.0
    }
}

impl<T> Deref for BufferViewMut<'_, T> {
    type Target = BufferSlice<T>;

    fn deref(&self) -> &BufferSlice<T> {
        &self.0
    }
}

impl<T> DerefMut for BufferViewMut<'_, T> {
    fn deref_mut(&mut self) -> &mut BufferSlice<T> {
        &mut self.0
    }
}

impl<T> fmt::Debug for BufferView<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.region.describe("BufferView", f)
    }
}

impl<T> fmt::Debug for BufferViewMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.region.describe("BufferViewMut", f)
    }
}
