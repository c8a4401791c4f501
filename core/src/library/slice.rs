//! Slices.

use super::cursor::{Cursor, parts};
use super::intrinsics::{copy, element, len, same, window};
use super::iter::range::Inclusive;
use super::ops::twin_trait;
use core::ops::{Bound, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use core::slice::{ArrayWindows, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterMut, SliceIndex, Windows};
use core::slice::{RChunks, RChunksExact, RChunksExactMut, RChunksMut};
use spirula_macros::library;

#[library(methods = SliceMethods)]
impl<T> [T] {
    fn len(&self) -> usize {
        len(self)
    }

    fn is_empty(&self) -> bool {
        len(self) == 0
    }

    fn get<I: DeviceSliceIndex + SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if index.fits(len(self)) { Some(index.pick(len(self), self)) } else { None }
    }

    fn get_mut<I: DeviceSliceIndex + SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.fits(len(self)) { Some(index.pick(len(self), self)) } else { None }
    }

    fn get_unchecked<I: DeviceSliceIndex + SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        index.pick(len(self), self)
    }

    fn get_unchecked_mut<I: DeviceSliceIndex + SliceIndex<[T]>>(&mut self, index: I) -> &mut I::Output {
        index.pick(len(self), self)
    }

    fn first(&self) -> Option<&T> {
        self.get(0)
    }

    fn first_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    fn last(&self) -> Option<&T> {
        self.get(len(self) - 1)
    }

    fn last_mut(&mut self) -> Option<&mut T> {
        self.get_mut(len(self) - 1)
    }

    fn split_first(&self) -> Option<(&T, &[T])> {
        self.first().map(|first| (first, window(self, 1, len(self) - 1)))
    }

    fn split_last(&self) -> Option<(&T, &[T])> {
        self.last().map(|last| (last, window(self, 0, len(self) - 1)))
    }

    fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [first, rest @ ..] = self { Some((first, rest)) } else { None }
    }

    fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        if let [rest @ .., last] = self { Some((last, rest)) } else { None }
    }

    fn split_at_checked(&self, middle: usize) -> Option<(&[T], &[T])> {
        (middle <= len(self)).then(|| self.split_at(middle))
    }

    fn first_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        (N <= len(self)).then(|| window(self, 0, N))
    }

    fn last_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        (N <= len(self)).then(|| window(self, len(self) - N, N))
    }

    fn split_first_chunk<const N: usize>(&self) -> Option<(&[T; N], &[T])> {
        self.first_chunk().map(|first| (first, window(self, N, len(self) - N)))
    }

    fn first_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if N <= len(self) { Some(window(self, 0, N)) } else { None }
    }

    fn last_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if N <= len(self) { Some(window(&mut *self, len(self) - N, N)) } else { None }
    }

    fn split_at_mut_checked(&mut self, middle: usize) -> Option<(&mut [T], &mut [T])> {
        if middle <= len(self) { Some(self.split_at_mut(middle)) } else { None }
    }

    fn split_last_chunk<const N: usize>(&self) -> Option<(&[T], &[T; N])> {
        self.last_chunk().map(|last| (window(self, 0, len(self) - N), last))
    }

    fn split_first_chunk_mut<const N: usize>(&mut self) -> Option<(&mut [T; N], &mut [T])> {
        if N <= len(self) { Some(same(self.split_at_mut_unchecked(N))) } else { None }
    }

    fn split_last_chunk_mut<const N: usize>(&mut self) -> Option<(&mut [T], &mut [T; N])> {
        let rest = len(self).checked_sub(N)?;
        Some((window(&mut *self, 0, rest), window(self, rest, N)))
    }

    fn rchunks(&self, _: usize) -> RChunks<'_, T> {
        same_as!(<[T] as SliceMethods<T>>::chunks)
    }

    fn rchunks_mut(&mut self, _: usize) -> RChunksMut<'_, T> {
        same_as!(<[T] as SliceMethods<T>>::chunks_mut)
    }

    fn rchunks_exact(&self, _: usize) -> RChunksExact<'_, T> {
        same_as!(<[T] as SliceMethods<T>>::chunks_exact)
    }

    fn rchunks_exact_mut(&mut self, _: usize) -> RChunksExactMut<'_, T> {
        same_as!(<[T] as SliceMethods<T>>::chunks_exact_mut)
    }

    fn chunks(&self, size: usize) -> Chunks<'_, T> {
        let size = chunk_size(size);
        parts(self, (len(self) as u32).div_ceil(size), size, size)
    }

    fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        let size = chunk_size(size);
        parts(self, (len(self) as u32).div_ceil(size), size, size)
    }

    fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        let stride = chunk_size(size);
        parts(self, (len(self) / size) as u32, stride, stride)
    }

    fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
        let stride = chunk_size(size);
        parts(self, (len(self) / size) as u32, stride, stride)
    }

    fn windows(&self, size: usize) -> Windows<'_, T> {
        assert!(size != 0, "window size must be non-zero");
        parts(self, len(self).saturating_sub(size - 1) as u32, 1, size as u32)
    }

    fn array_windows<const N: usize>(&self) -> ArrayWindows<'_, T, N> {
        same(self.windows(N))
    }

    fn iter(&self) -> Iter<'_, T> {
        same(Cursor { items: self, indices: 0..len(self) })
    }

    fn iter_mut(&mut self) -> IterMut<'_, T> {
        same(Cursor { indices: 0..len(self), items: self })
    }

    fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        assert!(middle <= len(self), "mid > len");
        self.split_at_unchecked(middle)
    }

    fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        assert!(middle <= len(self), "mid > len");
        self.split_at_mut_unchecked(middle)
    }

    fn split_at_unchecked(&self, middle: usize) -> (&[T], &[T]) {
        (window(self, 0, middle), window(self, middle, len(self) - middle))
    }

    fn split_at_mut_unchecked(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        let total = len(self);
        (window(&mut *self, 0, middle), window(self, middle, total - middle))
    }

    fn swap(&mut self, a: usize, b: usize) {
        let first = copy(&self[a]);
        let second = copy(&self[b]);
        (self[a], self[b]) = (second, first);
    }

    fn reverse(&mut self) {
        for index in 0..len(self) / 2 {
            core::mem::swap::<T>(element(&mut *self, index), element(&mut *self, len(self) - 1 - index));
        }
    }

    fn rotate_left(&mut self, by: usize) {
        assert!(by <= len(self), "assertion failed: mid <= self.len()");
        self[..by].reverse();
        self[by..].reverse();
        self.reverse();
    }

    fn rotate_right(&mut self, by: usize) {
        assert!(by <= len(self), "assertion failed: k <= self.len()");
        self.rotate_left(len(self) - by);
    }

    fn fill(&mut self, value: T)
    where
        T: Copy,
    {
        for item in self {
            *item = value;
        }
    }

    fn copy_from_slice(&mut self, source: &[T])
    where
        T: Copy,
    {
        assert!(len(self) == len(source), "source slice length does not match destination slice length");
        for index in 0..len(self) {
            self[index] = source[index];
        }
    }

    fn clone_from_slice(&mut self, source: &[T])
    where
        T: Clone,
    {
        assert!(len(self) == len(source), "destination and source slices have different lengths");
        for index in 0..len(self) {
            T::clone_from(&mut self[index], &source[index]);
        }
    }

    fn fill_with<F: FnMut() -> T>(&mut self, mut function: F) {
        for item in self {
            *item = function();
        }
    }

    fn swap_with_slice(&mut self, other: &mut [T]) {
        assert!(len(self) == len(other), "destination and source slices have different lengths");
        for index in 0..len(self) {
            core::mem::swap(&mut self[index], &mut other[index]);
        }
    }

    fn copy_within<R: RangeBounds<usize>>(&mut self, source: R, destination: usize)
    where
        T: Copy,
    {
        let (start, count) = (source.start_bound().cloned(), source.end_bound().cloned()).bounds(len(self));
        assert!(destination <= len(self) - count, "dest is out of bounds");
        for step in 0..count {
            let offset = if destination < start { step } else { count - 1 - step };
            self[destination + offset] = self[start + offset];
        }
    }

    fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|item| *item == *wanted)
    }

    fn starts_with(&self, start: &[T]) -> bool
    where
        T: PartialEq,
    {
        self.get(..len(start)).is_some_and(|part| part == start)
    }

    fn ends_with(&self, end: &[T]) -> bool
    where
        T: PartialEq,
    {
        len(end) <= len(self) && self[len(self) - len(end)..] == *end
    }

    fn strip_prefix<P: AsRef<[T]> + ?Sized>(&self, prefix: &P) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let prefix = P::as_ref(prefix);
        self.starts_with(prefix).then(|| window(self, len(prefix), len(self) - len(prefix)))
    }

    fn strip_suffix<P: AsRef<[T]> + ?Sized>(&self, suffix: &P) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let suffix = P::as_ref(suffix);
        self.ends_with(suffix).then(|| window(self, 0, len(self) - len(suffix)))
    }
}

/// No slice is longer than the largest word.
#[library]
fn chunk_size(size: usize) -> u32 {
    assert!(size != 0, "chunk size must be non-zero");
    if size < u32::MAX as usize { size as u32 } else { u32::MAX }
}

twin_trait! {
    /// What a slice can be indexed with.
    pub trait DeviceSliceIndex: Sized {
        /// The start and the end of the part that is meant, in a slice of length `len`.
        fn ends(&self, len: usize) -> (usize, usize);

        /// Whether that part ends within the slice.
        fn ends_within(&self, len: usize) -> bool {
            self.ends(len).1 <= len
        }

        fn fits(&self, len: usize) -> bool {
            let (start, end) = self.ends(len);
            (start <= end) & self.ends_within(len)
        }

        /// A reference to that part, with no check.
        fn pick<Slice, Part>(&self, len: usize, slice: Slice) -> Part {
            let (start, end) = self.ends(len);
            window(slice, start, end - start)
        }

        /// The start and the length of that part. It panics if the part doesn't fit.
        fn bounds(self, len: usize) -> (usize, usize) {
            let (start, end) = self.ends(len);
            assert!(self.ends_within(len), "range end index out of range for slice");
            assert!(start <= end, "slice index starts after its end");
            (start, end - start)
        }
    }
}

/// Lowering checks a single index in brackets itself, so that the panic can show the values.
#[library(twin)]
impl DeviceSliceIndex for usize {
    fn ends(&self, _: usize) -> (usize, usize) {
        (*self, *self + 1)
    }

    fn fits(&self, len: usize) -> bool {
        *self < len
    }

    fn pick<Slice, Part>(&self, _: usize, slice: Slice) -> Part {
        element(slice, *self)
    }
}

#[library(twin)]
impl DeviceSliceIndex for Range<usize> {
    fn ends(&self, _: usize) -> (usize, usize) {
        (self.start, self.end)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeInclusive<usize> {
    fn ends(&self, _: usize) -> (usize, usize) {
        let this: &Inclusive<usize> = same(self);
        (if this.exhausted { this.end + 1 } else { this.start }, this.end + 1)
    }

    fn ends_within(&self, len: usize) -> bool {
        *self.end() < len
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeFrom<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        (self.start, len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeTo<usize> {
    fn ends(&self, _: usize) -> (usize, usize) {
        (0, self.end)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeToInclusive<usize> {
    fn ends(&self, _: usize) -> (usize, usize) {
        (0, self.end + 1)
    }

    fn ends_within(&self, len: usize) -> bool {
        self.end < len
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeFull {
    fn ends(&self, len: usize) -> (usize, usize) {
        (0, len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for (Bound<usize>, Bound<usize>) {
    // No slice reaches the highest index, so a sum may stop there.
    fn ends(&self, len: usize) -> (usize, usize) {
        let start = match self.0 {
            Bound::Included(start) => start,
            Bound::Excluded(before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match self.1 {
            Bound::Included(last) => (start, last.saturating_add(1)),
            Bound::Excluded(end) => (start, end),
            Bound::Unbounded => (start, len),
        }
    }
}

#[library(twin)]
impl<T> Default for &[T] {
    fn default() -> Self {
        &[]
    }
}

#[library(twin)]
impl<T> Default for &mut [T] {
    fn default() -> Self {
        same::<&[T], _>(&[])
    }
}
