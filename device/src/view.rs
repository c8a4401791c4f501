//! Borrowed parts of a buffer. Taking one never fails: a part that is out of range is an error where it is used.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, RangeBounds};

use crate::buffer::{BufferSlice, Held, stands_for_slice};
use crate::raw_slice::RawSlice;

/// A part of a buffer that can be read, made by [`BufferSlice::slice`]. A kernel's `&[T]` takes `&view`.
pub struct BufferView<'a, T>(Held<T>, PhantomData<&'a ()>);

/// A part of a buffer that can be written, made by [`BufferSlice::slice_mut`] or [`BufferSlice::split_at_mut`]. A
/// kernel's `&mut [T]` takes `&mut view`.
pub struct BufferViewMut<'a, T>(Held<T>, PhantomData<&'a mut ()>);

impl<T> BufferView<'_, T> {
    pub(crate) fn of(raw: RawSlice) -> Self {
        Self(Held::of(raw), PhantomData)
    }
}

impl<T> BufferViewMut<'_, T> {
    pub(crate) fn of(raw: RawSlice) -> Self {
        Self(Held::of(raw), PhantomData)
    }
}

impl<T> BufferSlice<T> {
    /// The elements in `range`, which may start anywhere. If it is out of range, each use is an `Error::Limit`.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> BufferView<'_, T> {
        BufferView::of(self.raw.part(range))
    }

    /// As [`slice`](Self::slice), for writing.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> BufferViewMut<'_, T> {
        BufferViewMut::of(self.raw.part(range))
    }

    /// The elements before `middle` and the rest, which one launch can take together. If `middle` is beyond the end,
    /// each use of either is an `Error::Limit`.
    pub fn split_at_mut(&mut self, middle: usize) -> (BufferViewMut<'_, T>, BufferViewMut<'_, T>) {
        (BufferViewMut::of(self.raw.part(..middle)), BufferViewMut::of(self.raw.part(middle..)))
    }
}

/// No type has this. It is there for its error, since indexing is the first thing that one tries on a buffer.
#[diagnostic::on_unimplemented(
    message = "the host can't index a buffer, since its elements are on a device",
    label = "use `slice(range)` or `slice_mut(range)` for a part, `to_vec()` to read, and `write(&values)` to change it"
)]
pub trait BufferIndex {}

#[doc(hidden)]
impl<T, I: BufferIndex> Index<I> for BufferSlice<T> {
    type Output = Self;

    fn index(&self, _: I) -> &Self {
        self
    }
}

#[doc(hidden)]
impl<T, I: BufferIndex> IndexMut<I> for BufferSlice<T> {
    fn index_mut(&mut self, _: I) -> &mut Self {
        self
    }
}

impl<T> Clone for BufferView<'_, T> {
    fn clone(&self) -> Self {
        Self::of(self.raw.clone())
    }
}

stands_for_slice!(BufferView '_);
stands_for_slice!(mut BufferViewMut '_);
