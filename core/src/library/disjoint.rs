//! Several parts of a slice, borrowed mutably at once.

use super::array::unrolled;
use super::intrinsics::{len, variant_of};
use super::slice::DeviceSliceIndex;
use core::ops::Range;
use core::slice::{GetDisjointMutError, SliceIndex};
use spirula_macros::library;

#[library(foreign)]
enum GetDisjointMutError {
    IndexOutOfBounds,
    OverlappingIndices,
}

#[library(twin)]
impl PartialEq for GetDisjointMutError {
    fn eq(&self, other: &Self) -> bool {
        variant_of(self) == variant_of(other)
    }
}

pub trait DisjointIndex: DeviceSliceIndex {}

impl DisjointIndex for usize {}
impl DisjointIndex for Range<usize> {}

#[library(methods = DisjointMethods)]
impl<T> [T] {
    fn get_disjoint_mut<I: DisjointIndex + SliceIndex<[T]>, const N: usize>(
        &mut self,
        indices: [I; N],
    ) -> Result<[&mut I::Output; N], GetDisjointMutError> {
        let total = len(self);
        let mut failure = None;
        unrolled(0..N, &mut |later| {
            let (start, end) = indices[later].ends(total);
            failure = failure.take().or((!indices[later].fits(total)).then_some(GetDisjointMutError::IndexOutOfBounds));
            unrolled(0..later, &mut |earlier| {
                let other = indices[earlier].ends(total);
                let overlaps = (start < other.1) & (other.0 < end);
                failure = failure.take().or(overlaps.then_some(GetDisjointMutError::OverlappingIndices));
            });
        });
        if let Some(error) = failure { Err(error) } else { Ok(self.get_disjoint_unchecked_mut(indices)) }
    }

    fn get_disjoint_unchecked_mut<I: DisjointIndex + SliceIndex<[T]>, const N: usize>(
        &mut self,
        indices: [I; N],
    ) -> [&mut I::Output; N] {
        indices.map(|index| index.pick(len(self), &mut *self))
    }
}
