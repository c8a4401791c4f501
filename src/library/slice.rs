//! Slices.

use super::intrinsics::{copy, element, len, same, window};
use super::ops::twin_trait;
use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use core::slice::{Iter, IterMut};
use spirula_macros::library;

#[library(methods = SliceMethods)]
impl<T> [T] {
    fn len(&self) -> usize {
        len(self)
    }

    fn is_empty(&self) -> bool {
        len(self) == 0
    }

    fn get(&self, index: usize) -> Option<&T> {
        if index < len(self) { Some(element(self, index)) } else { None }
    }

    fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < len(self) { Some(element(self, index)) } else { None }
    }

    fn get_unchecked(&self, index: usize) -> &T {
        element(self, index)
    }

    fn get_unchecked_mut(&mut self, index: usize) -> &mut T {
        element(self, index)
    }

    fn iter(&self) -> Iter<'_, T> {
        same(Cursor { items: self, indices: 0..len(self) })
    }

    fn iter_mut(&mut self) -> IterMut<'_, T> {
        same(Cursor { indices: 0..len(self), items: self })
    }

    fn split_at(&self, middle: usize) -> (&[T], &[T]) {
        assert!(middle <= len(self), "mid > len");
        (window(self, 0, middle), window(self, middle, len(self) - middle))
    }

    fn split_at_mut(&mut self, middle: usize) -> (&mut [T], &mut [T]) {
        let total = len(self);
        assert!(middle <= total, "mid > len");
        (window(&mut *self, 0, middle), window(self, middle, total - middle))
    }

    fn swap(&mut self, a: usize, b: usize) {
        let (first, second) = (copy(&self[a]), copy(&self[b]));
        (self[a], self[b]) = (second, first);
    }

    fn fill(&mut self, value: T)
    where
        T: Copy,
    {
        for item in self {
            *item = value;
        }
    }
}

/// Stands for the iterators over slices and arrays.
#[library]
pub struct Cursor<Items> {
    pub items: Items,
    pub indices: Range<usize>,
}

macro_rules! iterators {
    ($($iterator:ident $($mutable:ident)?, $make:ident;)*) => {$(
        #[library(twin)]
        impl<'a, T> Iterator for $iterator<'a, T> {
            fn next(&mut self) -> Option<&'a $($mutable)? T> {
                let this: &mut Cursor<&[T]> = same(self);
                this.indices.next().map(|index| element(this.items, index))
            }
        }

        #[library(twin)]
        impl<'a, T> DoubleEndedIterator for $iterator<'a, T> {
            fn next_back(&mut self) -> Option<&'a $($mutable)? T> {
                let this: &mut Cursor<&[T]> = same(self);
                this.indices.next_back().map(|index| element(this.items, index))
            }
        }

        #[library(twin)]
        impl<'a, T> IntoIterator for &'a $($mutable)? [T] {
            fn into_iter(self) -> $iterator<'a, T> {
                self.$make()
            }
        }

        #[library(twin)]
        impl<'a, T, const N: usize> IntoIterator for &'a $($mutable)? [T; N] {
            fn into_iter(self) -> $iterator<'a, T> {
                self.$make()
            }
        }
    )*};
}

iterators! {
    Iter, iter;
    IterMut mut, iter_mut;
}

twin_trait! {
    /// What a slice can be indexed with.
    pub trait DeviceSliceIndex: Sized {
        /// The start and the length of the part that is meant. It panics if that is not within `len`.
        fn bounds(self, len: usize) -> (usize, usize);
    }
}

/// Lowering checks a single index itself, so that the panic can show the values.
#[library(twin)]
impl DeviceSliceIndex for usize {
    fn bounds(self, len: usize) -> (usize, usize) {
        (self..=self).bounds(len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for Range<usize> {
    fn bounds(self, len: usize) -> (usize, usize) {
        assert!(self.start <= self.end, "slice index starts after its end");
        assert!(self.end <= len, "range end index out of range for slice");
        (self.start, self.end - self.start)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeInclusive<usize> {
    fn bounds(self, len: usize) -> (usize, usize) {
        let this: super::iter::range::Inclusive<usize> = same(self);
        assert!(this.end < len, "range end index out of range for slice");
        (if this.exhausted { this.end + 1 } else { this.start }..this.end + 1).bounds(len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeFrom<usize> {
    fn bounds(self, len: usize) -> (usize, usize) {
        (self.start..len).bounds(len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeTo<usize> {
    fn bounds(self, len: usize) -> (usize, usize) {
        (0..self.end).bounds(len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeToInclusive<usize> {
    fn bounds(self, len: usize) -> (usize, usize) {
        (0..=self.end).bounds(len)
    }
}

#[library(twin)]
impl DeviceSliceIndex for RangeFull {
    fn bounds(self, len: usize) -> (usize, usize) {
        (0, len)
    }
}
