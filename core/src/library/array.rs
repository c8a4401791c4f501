//! Arrays, and `core::array`.

use super::intrinsics::{copy, same, take, write_through};
use super::option::payload;
use core::cmp::Ordering;
use core::default::Default as RealDefault;
use core::ops::Range;
use spirula_macros::library;

/// A longer array is made by a loop. A shorter one is written out, so that each element stays a value of its own.
const MOST_UNROLLED: usize = 64;

/// Calls `step` with each of `indices`, which must be constant, and leaves no loop.
#[library]
pub fn unrolled<F: FnMut(usize)>(indices: Range<usize>, step: &mut F) {
    let Range { start, end } = copy(&indices);
    let middle = (indices.start + indices.end) / 2;
    if start < middle {
        unrolled(start..middle, step);
        unrolled(middle..end, step);
    } else if start < end {
        step(start);
    }
}

#[library(twin_of = core::array::from_fn::<T, N, F>)]
fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut item_at: F) -> [T; N] {
    if N == 0 {
        return same([(); 0]);
    }
    // The copies of the first item are written over, and not dropped.
    let mut items = [item_at(0); N];
    if N <= MOST_UNROLLED {
        unrolled(1..N, &mut |index| write_through(&mut items[index], item_at(index)));
    } else {
        for index in 1..N {
            write_through(&mut items[index], item_at(index));
        }
    }
    items
}

#[library(twin_of = core::array::repeat::<T, N>)]
fn array_repeat<T: Clone, const N: usize>(item: T) -> [T; N] {
    let mut items = core::iter::repeat_n(item, N);
    core::array::from_fn(|_| payload(items.next()))
}

#[library(methods = ArrayMethods)]
impl<T, const N: usize> [T; N] {
    fn map<F: FnMut(T) -> U, U>(mut self, mut function: F) -> [U; N] {
        core::array::from_fn(|index| function(take(&mut self[index])))
    }

    fn each_ref(&self) -> [&T; N] {
        core::array::from_fn(|index| &self[index])
    }

    fn each_mut(&mut self) -> [&mut T; N] {
        core::array::from_fn(|index| &mut self[index])
    }

    fn as_slice(&self) -> &[T] {
        self
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }
}

#[library(twin)]
impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self {
        core::array::from_fn(|index| T::clone(&self[index]))
    }

    fn clone_from(&mut self, source: &Self) {
        self.clone_from_slice(source);
    }
}

#[library(twin)]
impl<T: Default, const N: usize> Default for [T; N]
where
    Self: RealDefault,
{
    fn default() -> Self {
        core::array::from_fn(|_| T::default())
    }
}

#[library(twin)]
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for [T; N] {
    fn eq(&self, other: &[U; N]) -> bool {
        if N > MOST_UNROLLED {
            return self[..] == other[..];
        }
        let mut is_equal = true;
        unrolled(0..N, &mut |index| is_equal = is_equal && !(self[index] != other[index]));
        is_equal
    }
}

#[library(twin)]
impl<T: PartialOrd, const N: usize> PartialOrd for [T; N] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self[..], &other[..])
    }
}

#[library(twin)]
impl<T: Ord, const N: usize> Ord for [T; N] {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self[..], &other[..])
    }
}
