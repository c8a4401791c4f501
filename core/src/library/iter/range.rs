//! Ranges, and iteration over those of integers.

use super::SizeHint;
use super::nature::{EXACT, INDEXED, QUIET};
use super::positional::added;
use crate::library::convert::Copied;
use crate::library::intrinsics::{cast, same};
use crate::library::number::{Integer, Number};
use crate::shadow::{Constant, Data, Shape, Shaped, shaped_constant};
use core::iter::{
    DoubleEndedIterator as RealDoubleEnded, ExactSizeIterator as RealExactSize, Iterator as RealIterator,
};
use core::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use spirula_macros::library;

#[library(foreign)]
struct Range<T> {
    start: T,
    end: T,
}

#[library(foreign)]
struct RangeFrom<T> {
    start: T,
}

#[library(foreign)]
struct RangeTo<T> {
    end: T,
}

#[library(foreign)]
struct RangeToInclusive<T> {
    end: T,
}

#[library(foreign)]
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

#[diagnostic::do_not_recommend]
impl<T: Data + PartialOrd> Data for RangeInclusive<T> {
    fn constant(&self) -> Constant {
        let is_exhausted = self.is_empty() && self.start() <= self.end();
        shaped_constant(self, [self.start().constant(), self.end().constant(), is_exhausted.constant()])
    }
}

#[library(methods = RangeMethods)]
impl<T: PartialOrd> Range<T> {
    fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

#[library(methods = InclusiveRangeMethods)]
impl<T> RangeInclusive<T> {
    fn new(start: T, end: T) -> Self {
        same(Inclusive { start, end, exhausted: false })
    }

    fn into_inner(self) -> (T, T) {
        let this: Inclusive<T> = same(self);
        (this.start, this.end)
    }

    fn is_empty(&self) -> bool
    where
        T: PartialOrd,
    {
        same::<_, &Inclusive<T>>(self).exhausted || !(self.start() <= self.end())
    }

    fn start(&self) -> &T {
        &same::<_, &Inclusive<T>>(self).start
    }

    fn end(&self) -> &T {
        &same::<_, &Inclusive<T>>(self).end
    }
}

#[library(twin)]
impl<T: Clone> Clone for Range<T> {
    fn clone(&self) -> Self {
        T::clone(&self.start)..T::clone(&self.end)
    }
}

#[library(twin)]
impl<T: Clone> Clone for RangeFrom<T> {
    fn clone(&self) -> Self {
        T::clone(&self.start)..
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Range<T> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.end == other.end
    }
}

#[library(twin)]
impl<T: Clone> Clone for RangeInclusive<T> {
    fn clone(&self) -> Self {
        let this: &Inclusive<T> = same(self);
        same(Inclusive { start: T::clone(&this.start), end: T::clone(&this.end), exhausted: this.exhausted })
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for RangeInclusive<T> {
    fn eq(&self, other: &Self) -> bool {
        let [left, right]: [&Inclusive<T>; 2] = same([self, other]);
        left.start == right.start && left.end == right.end && left.exhausted == right.exhausted
    }
}

#[library(twin)]
impl<T: Default> Default for Range<T> {
    fn default() -> Self {
        T::default()..T::default()
    }
}

impl<T: Copied> Copied for RangeTo<T> {}
impl<T: Copied> Copied for RangeToInclusive<T> {}
impl Copied for RangeFull {}

/// How many steps lead from `start` up to `end`.
#[library(twin)]
fn steps<T: Integer>(start: T, end: T) -> T::Distance {
    if start < end { cast(end.abs_diff(start)) } else { T::Distance::ZERO }
}

/// `start + count`, or the highest value if that is less.
#[library(twin)]
fn advanced<T: Integer>(start: T, count: usize) -> T {
    let room: T::Distance = cast(T::HIGHEST.abs_diff(start));
    if cast::<usize, T::Distance>(count) <= room { start + cast::<usize, T>(count) } else { T::HIGHEST }
}

#[library(twin)]
fn hint_of<Count: Integer>(count: Count) -> SizeHint {
    if count <= cast::<usize, Count>(usize::MAX) { (cast(count), Some(cast(count))) } else { (usize::MAX, None) }
}

#[library(twin)]
impl<T: Integer> Iterator for Range<T>
where
    Self: RealIterator<Item = T>,
{
    const NATURE: u8 = EXACT | INDEXED | QUIET;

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
        // Comparing the item itself with the end tells the passes its range.
        let room: T::Distance = cast(T::HIGHEST.abs_diff(self.start));
        let item = self.start + cast::<usize, T>(n);
        if (cast::<usize, T::Distance>(n) <= room) & (item < self.end) {
            self.start = item + T::ONE;
            Some(item)
        } else {
            self.start = self.end;
            None
        }
    }

    // This is the loop that one would write by hand. No range has the highest value, so a sum may stop there.
    fn run_in_steps<F: FnMut(T)>(self, skip: usize, gap: usize, mut body: F) {
        let mut item = advanced(self.start, skip);
        while item < self.end {
            body(item);
            item = advanced(item, gap + 1);
        }
    }

    fn size_hint(&self) -> SizeHint {
        hint_of(steps(self.start, self.end))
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

    fn nth_back(&mut self, n: usize) -> Option<T> {
        let is_inside = cast::<usize, T::Distance>(n) < steps(self.start, self.end);
        self.end = if is_inside { self.end - cast::<usize, T>(n) - T::ONE } else { self.start };
        is_inside.then_some(self.end)
    }
}

#[library(twin)]
impl<T: Integer> Iterator for RangeFrom<T>
where
    Self: RealIterator<Item = T>,
{
    const NATURE: u8 = EXACT | QUIET;

    fn next(&mut self) -> Option<T> {
        let item = self.start;
        self.start = item + T::ONE;
        Some(item)
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        self.start = self.start + cast::<usize, T>(n);
        self.next()
    }

    fn size_hint(&self) -> SizeHint {
        (usize::MAX, None)
    }
}

#[library(twin)]
impl<T: Integer> Iterator for RangeInclusive<T>
where
    Self: RealIterator<Item = T>,
{
    const NATURE: u8 = EXACT | QUIET;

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

    fn nth(&mut self, n: usize) -> Option<T> {
        let this: &mut Inclusive<T> = same(self);
        if !this.exhausted & (this.start <= this.end) {
            this.exhausted = cast::<usize, T::Distance>(n) > steps(this.start, this.end);
            this.start = if this.exhausted { this.end } else { this.start + cast::<usize, T>(n) };
        }
        self.next()
    }

    fn size_hint(&self) -> SizeHint {
        if self.is_empty() { (0, Some(0)) } else { added(hint_of(steps(*self.start(), *self.end())), (1, Some(1))) }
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

    fn nth_back(&mut self, n: usize) -> Option<T> {
        let this: &mut Inclusive<T> = same(self);
        if !this.exhausted & (this.start <= this.end) {
            this.exhausted = cast::<usize, T::Distance>(n) > steps(this.start, this.end);
            this.end = if this.exhausted { this.start } else { this.end - cast::<usize, T>(n) };
        }
        self.next_back()
    }
}

#[library(twin)]
impl<T: Integer> ExactSizeIterator for Range<T> where Self: RealExactSize<Item = T> {}

#[library(twin)]
impl<T: Integer> ExactSizeIterator for RangeInclusive<T> where Self: RealExactSize<Item = T> {}
