//! Ranges, and iteration over those of integers.

use crate::library::intrinsics::{cast, same};
use crate::library::number::Integer;
use crate::shadow::{Shape, Shaped};
use core::iter::{DoubleEndedIterator as RealDoubleEnded, Iterator as RealIterator};
use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use spirula_macros::library;

#[library(twin)]
struct Range<T> {
    start: T,
    end: T,
}

#[library(twin)]
struct RangeFrom<T> {
    start: T,
}

#[library(twin)]
struct RangeTo<T> {
    end: T,
}

#[library(twin)]
struct RangeToInclusive<T> {
    end: T,
}

#[library(twin)]
struct RangeFull;

/// Stands for `RangeInclusive`.
#[library]
pub struct Inclusive<T> {
    pub start: T,
    pub end: T,
    pub exhausted: bool,
}

#[diagnostic::do_not_recommend]
impl<T> Shaped for RangeInclusive<T> {
    const SHAPE: &'static Shape = Inclusive::<T>::SHAPE;

    fn variant(&self) -> usize {
        0
    }
}

#[library(methods = RangeMethods)]
impl<T: PartialOrd> Range<T> {
    fn contains(&self, item: &T) -> bool {
        self.start <= *item && *item < self.end
    }
}

#[library(methods = InclusiveRangeMethods)]
impl<T: PartialOrd> RangeInclusive<T> {
    fn contains(&self, item: &T) -> bool {
        let this: &Inclusive<T> = same(self);
        this.start <= *item && if this.exhausted { *item < this.end } else { *item <= this.end }
    }
}

#[library(twin)]
impl<T: Integer> Iterator for Range<T>
where
    Self: RealIterator<Item = T>,
{
    fn next(&mut self) -> Option<T> {
        let item = self.start;
        if item < self.end {
            self.start = item + T::ONE;
            Some(item)
        } else {
            None
        }
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        let left: T::Distance = cast(self.end.abs_diff(self.start));
        if (self.start < self.end) & (cast::<usize, T::Distance>(n) < left) {
            let item = self.start + cast::<usize, T>(n);
            self.start = item + T::ONE;
            Some(item)
        } else {
            self.start = self.end;
            None
        }
    }
}

#[library(twin)]
impl<T: Integer> DoubleEndedIterator for Range<T>
where
    Self: RealDoubleEnded<Item = T>,
{
    fn next_back(&mut self) -> Option<T> {
        if self.start < self.end {
            self.end = self.end - T::ONE;
            Some(self.end)
        } else {
            None
        }
    }
}

#[library(twin)]
impl<T: Integer> Iterator for RangeFrom<T>
where
    Self: RealIterator<Item = T>,
{
    fn next(&mut self) -> Option<T> {
        let item = self.start;
        self.start = item + T::ONE;
        Some(item)
    }
}

#[library(twin)]
impl<T: Integer> Iterator for RangeInclusive<T>
where
    Self: RealIterator<Item = T>,
{
    fn next(&mut self) -> Option<T> {
        let this: &mut Inclusive<T> = same(self);
        let item = this.start;
        if this.exhausted | (item > this.end) {
            None
        } else {
            this.exhausted = item == this.end;
            this.start = if this.exhausted { item } else { item + T::ONE };
            Some(item)
        }
    }
}

#[library(twin)]
impl<T: Integer> DoubleEndedIterator for RangeInclusive<T>
where
    Self: RealDoubleEnded<Item = T>,
{
    fn next_back(&mut self) -> Option<T> {
        let this: &mut Inclusive<T> = same(self);
        let item = this.end;
        if this.exhausted | (item < this.start) {
            None
        } else {
            this.exhausted = item == this.start;
            this.end = if this.exhausted { item } else { item - T::ONE };
            Some(item)
        }
    }
}
