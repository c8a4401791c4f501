//! Takes pieces off the ends of a slice: once by position, or again and again where a function says so.

use super::alias::alike;
use super::intrinsics::{element, len, same, window};
use super::iter::SizeHint;
use super::slice::DeviceSliceIndex;
use core::ops::{RangeFrom, RangeTo, RangeToInclusive};
use core::slice::{ChunkBy, ChunkByMut, RSplit, RSplitMut, RSplitN, RSplitNMut};
use core::slice::{Split, SplitInclusive, SplitInclusiveMut, SplitMut, SplitN, SplitNMut};
use spirula_macros::library;

/// Takes `count` items, which must exist, off one end.
#[library(twin)]
fn taken<'a, T>(items: &mut &'a [T], count: usize, is_back: bool) -> &'a [T] {
    let all = *items;
    let left = len(all) - count;
    *items = window(all, if is_back { 0 } else { count }, left);
    window(all, if is_back { left } else { 0 }, count)
}

/// A range that reaches one end of any slice.
pub trait OneSided: DeviceSliceIndex {
    const IS_BACK: bool = false;
}

impl OneSided for RangeTo<usize> {}
impl OneSided for RangeToInclusive<usize> {}

impl OneSided for RangeFrom<usize> {
    const IS_BACK: bool = true;
}

#[library(methods = SplitOffMethods)]
impl<'a, T> &'a [T] {
    fn split_off<R: OneSided>(&mut self, range: R) -> Option<&'a [T]> {
        let (start, end) = range.ends(len(*self));
        if range.fits(len(*self)) { Some(taken(self, end - start, R::IS_BACK)) } else { None }
    }

    fn split_off_first(&mut self) -> Option<&'a T> {
        if len(*self) > 0 { Some(element(taken(self, 1, false), 0)) } else { None }
    }

    fn split_off_last(&mut self) -> Option<&'a T> {
        if len(*self) > 0 { Some(element(taken(self, 1, true), 0)) } else { None }
    }
}

#[library(methods = SplitOffMutMethods)]
impl<'a, T> &'a mut [T] {
    fn split_off_mut<R: OneSided>(&mut self, _: R) -> Option<&'a mut [T]> {
        same_as!(<&'a [T] as SplitOffMethods<'a, T>>::split_off::<R>)
    }

    fn split_off_first_mut(&mut self) -> Option<&'a mut T> {
        same_as!(<&'a [T] as SplitOffMethods<'a, T>>::split_off_first)
    }

    fn split_off_last_mut(&mut self) -> Option<&'a mut T> {
        same_as!(<&'a [T] as SplitOffMethods<'a, T>>::split_off_last)
    }
}

/// Stands for each iterator here.
#[library]
pub struct Splitting<Items, F> {
    items: Items,
    function: F,
    has_ended: bool,
    /// How many more pieces there may be, for those that have a limit.
    count: usize,
}

#[library(twin)]
fn splitting<T, F, Made>(items: &[T], function: F, has_ended: bool, count: usize) -> Made {
    same(Splitting { items, function, has_ended, count })
}

macro_rules! methods {
    ($([$($mutable:ident)?] $split:ident $pieces:ident, $reverse:ident $reversed:ident, $include:ident $inclusive:ident,
        $limit:ident $limited:ident, $both:ident $few_reversed:ident, $group:ident $groups:ident;)*) => {
        #[library(methods = SplittingMethods)]
        impl<T> [T] {$(
            fn $split<F: FnMut(&T) -> bool>(&$($mutable)? self, function: F) -> $pieces<'_, T, F> {
                splitting(self, function, false, 0)
            }

            fn $reverse<F: FnMut(&T) -> bool>(&$($mutable)? self, _: F) -> $reversed<'_, T, F> {
                same_as!(<[T] as SplittingMethods<T>>::$split::<F>)
            }

            fn $include<F: FnMut(&T) -> bool>(&$($mutable)? self, function: F) -> $inclusive<'_, T, F> {
                splitting(self, function, len(self) == 0, 0)
            }

            fn $limit<F: FnMut(&T) -> bool>(&$($mutable)? self, count: usize, function: F) -> $limited<'_, T, F> {
                splitting(self, function, false, count)
            }

            fn $both<F: FnMut(&T) -> bool>(&$($mutable)? self, _: usize, _: F) -> $few_reversed<'_, T, F> {
                same_as!(<[T] as SplittingMethods<T>>::$limit::<F>)
            }

            fn $group<F: FnMut(&T, &T) -> bool>(&$($mutable)? self, function: F) -> $groups<'_, T, F> {
                splitting(self, function, len(self) == 0, 0)
            }
        )*}
    };
}

methods! {
    [] split Split, rsplit RSplit, split_inclusive SplitInclusive, splitn SplitN, rsplitn RSplitN, chunk_by ChunkBy;
    [mut] split_mut SplitMut, rsplit_mut RSplitMut, split_inclusive_mut SplitInclusiveMut,
        splitn_mut SplitNMut, rsplitn_mut RSplitNMut, chunk_by_mut ChunkByMut;
}

/// How many of `items` at one end come before the first that passes `test`.
#[library(twin)]
fn before_first<T>(items: &[T], is_back: bool, test: impl FnMut(&T) -> bool) -> Option<usize> {
    if is_back { items.iter().rev().position(test) } else { items.iter().position(test) }
}

#[library(twin)]
fn between<'a, T, F: FnMut(&T) -> bool>(this: &mut Splitting<&'a [T], F>, is_back: bool) -> Option<&'a [T]> {
    if this.has_ended {
        return None;
    }
    let found = before_first(this.items, is_back, &mut this.function);
    this.has_ended = found.is_none();
    let count = found.unwrap_or(len(this.items));
    let piece = taken(&mut this.items, count, is_back);
    taken(&mut this.items, found.is_some() as usize, is_back);
    Some(piece)
}

#[library(twin)]
fn limited<'a, T, F: FnMut(&T) -> bool>(this: &mut Splitting<&'a [T], F>, is_back: bool) -> Option<&'a [T]> {
    this.count = this.count.checked_sub(1)?;
    if this.count > 0 {
        return between(this, is_back);
    }
    (!core::mem::replace(&mut this.has_ended, true)).then_some(this.items)
}

#[library(twin)]
fn inclusive<'a, T, F: FnMut(&T) -> bool>(this: &mut Splitting<&'a [T], F>, is_back: bool) -> Option<&'a [T]> {
    if this.has_ended {
        return None;
    }
    // The last item belongs to the last piece, whatever it is.
    let searched: &[T] = window(this.items, 0, len(this.items) - is_back as usize);
    let count = before_first(searched, is_back, &mut this.function).map_or(len(this.items), |before| before + 1);
    this.has_ended = count == len(this.items);
    Some(taken(&mut this.items, count, is_back))
}

#[library(twin)]
fn grouped<'a, T, F: FnMut(&T, &T) -> bool>(this: &mut Splitting<&'a [T], F>, is_back: bool) -> Option<&'a [T]> {
    if this.has_ended {
        return None;
    }
    let items = this.items;
    let border = (1..len(items)).find(|&count| {
        let later = if is_back { len(items) - count } else { count };
        !(this.function)(element(items, later - 1), element(items, later))
    });
    this.has_ended = border.is_none();
    Some(taken(&mut this.items, border.unwrap_or(len(items)), is_back))
}

/// There are at most `extra` more pieces than items, and no more than `limit`.
#[library(twin)]
fn hint<T, F>(this: &Splitting<&[T], F>, extra: usize, limit: usize) -> SizeHint {
    let most = if this.has_ended { 0 } else { limit.min(len(this.items) + extra) };
    (most.min(1), Some(most))
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> Iterator for Split<'a, T, F> {
    fn next(&mut self) -> Option<&'a [T]> {
        between::<T, F>(same(self), false)
    }

    fn size_hint(&self) -> SizeHint {
        hint::<T, F>(same(self), 1, usize::MAX)
    }
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> DoubleEndedIterator for Split<'a, T, F> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        between::<T, F>(same(self), true)
    }
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> Iterator for SplitN<'a, T, F> {
    fn next(&mut self) -> Option<&'a [T]> {
        limited::<T, F>(same(self), false)
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Splitting<&[T], F> = same(self);
        hint(this, 1, this.count)
    }
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> Iterator for RSplitN<'a, T, F> {
    fn next(&mut self) -> Option<&'a [T]> {
        limited::<T, F>(same(self), true)
    }

    fn size_hint(&self) -> SizeHint {
        same_as!(<SplitN<'a, T, F> as super::twin_traits::DeviceIterator>::size_hint)
    }
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> Iterator for SplitInclusive<'a, T, F> {
    fn next(&mut self) -> Option<&'a [T]> {
        inclusive::<T, F>(same(self), false)
    }

    fn size_hint(&self) -> SizeHint {
        hint::<T, F>(same(self), 0, usize::MAX)
    }
}

#[library(twin)]
impl<'a, T, F: FnMut(&T) -> bool> DoubleEndedIterator for SplitInclusive<'a, T, F> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        inclusive::<T, F>(same(self), true)
    }
}

macro_rules! groups {
    ($($iterator:ident)*) => {$(
        #[library(twin)]
        impl<'a, T, F: FnMut(&T, &T) -> bool> Iterator for $iterator<'a, T, F> {
            fn next(&mut self) -> Option<Self::Item> {
                same(grouped::<T, F>(same(self), false))
            }

            fn size_hint(&self) -> SizeHint {
                hint::<T, F>(same(self), 0, usize::MAX)
            }

            fn last(mut self) -> Option<Self::Item> {
                self.next_back()
            }
        }

        #[library(twin)]
        impl<'a, T, F: FnMut(&T, &T) -> bool> DoubleEndedIterator for $iterator<'a, T, F> {
            fn next_back(&mut self) -> Option<Self::Item> {
                same(grouped::<T, F>(same(self), true))
            }
        }
    )*};
}

groups!(ChunkBy ChunkByMut);

alike! {
    impl['a, T, F: FnMut(&T) -> bool] SplitMut<'a, T, F> = Split<'a, T, F>: DoubleEnded;
    impl['a, T, F: FnMut(&T) -> bool] RSplit<'a, T, F> = Split<'a, T, F>: Reversed;
    impl['a, T, F: FnMut(&T) -> bool] RSplitMut<'a, T, F> = Split<'a, T, F>: Reversed;
    impl['a, T, F: FnMut(&T) -> bool] SplitNMut<'a, T, F> = SplitN<'a, T, F>: Iterator;
    impl['a, T, F: FnMut(&T) -> bool] RSplitNMut<'a, T, F> = RSplitN<'a, T, F>: Iterator;
    impl['a, T, F: FnMut(&T) -> bool] SplitInclusiveMut<'a, T, F> = SplitInclusive<'a, T, F>: DoubleEnded;
}
