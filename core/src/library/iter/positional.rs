//! The adaptors that go by the positions of items.

use super::adaptors::{Wrapped, inner_hint};
use super::nature::{EXACT, INDEXED, OWN_NTH, QUIET, SINGLE};
use super::{SizeHint, last_of};
use crate::library::intrinsics::{same, take};
use core::iter::*;
use spirula_macros::library;

#[library]
pub struct Counted<I> {
    pub items: I,
    pub count: usize,
}

#[library]
pub struct Paired<A, B> {
    pub left: A,
    pub right: B,
}

#[library]
pub struct Stepped<I> {
    pub items: I,
    pub gap: usize,
    /// How many items come before the next one: none at first, then `gap`.
    pub skip: usize,
}

#[library]
pub struct Peeking<I, T> {
    pub items: I,
    pub peeked: Option<Option<T>>,
}

#[library(twin)]
fn post_increment(count: &mut usize) -> usize {
    core::mem::replace(count, *count + 1)
}

#[library]
fn recounted((lower, upper): SizeHint, count: impl Fn(usize) -> usize) -> SizeHint {
    (count(lower), upper.map(count))
}

#[library]
fn shorter(left: SizeHint, right: SizeHint) -> SizeHint {
    (left.0.min(right.0), left.1.zip(right.1).map(|(left, right)| left.min(right)).or(left.1).or(right.1))
}

#[library]
pub fn added(left: SizeHint, right: SizeHint) -> SizeHint {
    (left.0.saturating_add(right.0), left.1.zip(right.1).and_then(|(left, right)| left.checked_add(right)))
}

#[library(twin)]
impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    const NATURE: u8 = I::NATURE & (EXACT | QUIET | OWN_NTH);

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Wrapped<I> = same(self);
        this.items.next_back()
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Wrapped<I> = same(self);
        this.items.nth_back(n)
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(self, start: T, step: G) -> T {
        same::<_, Wrapped<I>>(self).items.rfold(start, step)
    }

    fn size_hint(&self) -> SizeHint {
        inner_hint::<I, _>(self)
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Wrapped<I> = same(self);
        this.items.next()
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Wrapped<I> = same(self);
        this.items.nth(n)
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for Enumerate<I> {
    const NATURE: u8 = I::NATURE & !SINGLE;
    const COPIES: usize = I::COPIES;

    fn next(&mut self) -> Option<(usize, I::Item)> {
        let this: &mut Counted<I> = same(self);
        this.items.next().map(|item| (post_increment(&mut this.count), item))
    }

    fn fold<T, G: FnMut(T, (usize, I::Item)) -> T>(self, start: T, mut step: G) -> T {
        let mut this: Counted<I> = same(self);
        this.items.fold(start, |folded, item| step(folded, (post_increment(&mut this.count), item)))
    }

    fn run_loop<G: FnMut((usize, I::Item))>(self, mut body: G) {
        let mut this: Counted<I> = same(self);
        this.items.run_loop(|item| body((post_increment(&mut this.count), item)));
    }

    fn count(self) -> usize {
        same::<_, Counted<I>>(self).items.count()
    }

    fn nth(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let this: &mut Counted<I> = same(self);
        this.items.nth(n).map(|item| {
            this.count += n + 1;
            (this.count - 1, item)
        })
    }

    fn size_hint(&self) -> SizeHint {
        inner_hint::<I, _>(self)
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let this: &mut Counted<I> = same(self);
        this.items.next_back().map(|item| (this.count + this.items.len(), item))
    }

    fn nth_back(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let this: &mut Counted<I> = same(self);
        this.items.nth_back(n).map(|item| (this.count + this.items.len(), item))
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for Take<I> {
    const NATURE: u8 = I::NATURE & (EXACT | QUIET | OWN_NTH);

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        if this.count == 0 {
            None
        } else {
            this.count -= 1;
            this.items.next()
        }
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        let last = this.count.checked_sub(1)?;
        this.count = last.saturating_sub(n);
        this.items.nth(n.min(last)).filter(|_| n <= last)
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Counted<I> = same(self);
        shorter(this.items.size_hint(), (this.count, Some(this.count)))
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        if this.count == 0 {
            None
        } else {
            this.count -= 1;
            this.items.nth_back(this.items.len().saturating_sub(this.count + 1))
        }
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        let len = this.items.len();
        let left = len.min(this.count);
        let is_inside = n < left;
        this.count = if is_inside { left - n - 1 } else { 0 };
        this.items.nth_back(if is_inside { len - left + n } else { len.checked_sub(1)? }).filter(|_| is_inside)
    }
}

/// The item after `skipped` others, where `None` is more of them than a `usize` counts.
#[library(twin)]
fn item_after<I: Iterator>(items: &mut I, skipped: Option<usize>) -> Option<I::Item> {
    let item = items.nth(skipped.unwrap_or(usize::MAX));
    assert!(skipped.is_some() | item.is_none(), "a kernel can't skip more items at once than a `usize` counts");
    item
}

/// The items after the skipped ones, unless they ended there.
#[library(twin)]
fn skipped<I: Iterator>(mut this: Counted<I>) -> Option<I> {
    (this.count == 0 || this.items.nth(this.count - 1).is_some()).then_some(this.items)
}

#[library(twin)]
impl<I: Iterator> Iterator for Skip<I> {
    const NATURE: u8 = I::NATURE & if I::NATURE & INDEXED != 0 { !SINGLE } else { QUIET | OWN_NTH };
    const COPIES: usize = I::COPIES;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        let count = core::mem::take(&mut this.count);
        if I::NATURE & OWN_NTH != 0 && count == 0 { this.items.next() } else { this.items.nth(count) }
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        item_after(&mut this.items, core::mem::take(&mut this.count).checked_add(n))
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(self, start: T, step: G) -> T {
        if let Some(rest) = skipped::<I>(same(self)) { rest.fold(start, step) } else { start }
    }

    fn count(self) -> usize {
        skipped::<I>(same(self)).map_or(0, I::count)
    }

    fn last(self) -> Option<I::Item> {
        skipped::<I>(same(self)).and_then(I::last)
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Counted<I> = same(self);
        recounted(this.items.size_hint(), |len| len.saturating_sub(this.count))
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        if this.items.len() > this.count { this.items.next_back() } else { None }
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Counted<I> = same(self);
        let last = this.items.len().saturating_sub(this.count).checked_sub(1)?;
        this.items.nth_back(n.min(last)).filter(|_| n <= last)
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for StepBy<I> {
    const NATURE: u8 = 0;
    const COPIES: usize = if I::NATURE & OWN_NTH == 0 { 1 } else { 2 };

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Stepped<I> = same(self);
        this.items.nth(core::mem::replace(&mut this.skip, this.gap))
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Stepped<I> = same(self);
        let first = core::mem::replace(&mut this.skip, this.gap);
        item_after(&mut this.items, n.checked_mul(this.gap + 1).and_then(|others| others.checked_add(first)))
    }

    fn run_loop<G: FnMut(I::Item)>(self, body: G) {
        let this: Stepped<I> = same(self);
        this.items.run_in_steps(this.skip, this.gap, body)
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(self, start: T, mut step: G) -> T {
        let mut this: Stepped<I> = same(self);
        let mut folded: T = start;
        if I::NATURE & OWN_NTH != 0 && core::mem::replace(&mut this.skip, this.gap) == 0 {
            let Some(first) = this.items.next() else { return folded };
            folded = step(folded, first);
        }
        this.items.run_in_steps(this.skip, this.gap, |item| folded = step(take(&mut folded), item));
        folded
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Stepped<I> = same(self);
        recounted(this.items.size_hint(), |len| len.saturating_sub(this.skip).div_ceil(this.gap + 1))
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Stepped<I> = same(self);
        let len = this.items.len();
        this.items.nth_back(if len > this.skip { (len - this.skip - 1) % (this.gap + 1) } else { len })
    }
}

/// Whether `core` would see that a side is empty without asking the left, as it does if both have this `nature`.
#[library(twin)]
fn has_ended<A: Iterator, B: Iterator>(sides: &Paired<A, B>, nature: u8) -> bool {
    A::NATURE & B::NATURE & nature != 0
        && A::NATURE & QUIET == 0
        && shorter(sides.left.size_hint(), sides.right.size_hint()).1 == Some(0)
}

#[library(twin)]
fn next_pair<A: Iterator, B: Iterator>(sides: &mut Paired<A, B>) -> Option<(A::Item, B::Item)> {
    sides.left.next().and_then(|left| sides.right.next().map(|right| (left, right)))
}

#[library(twin)]
impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    const NATURE: u8 = A::NATURE & B::NATURE & !(SINGLE | OWN_NTH);

    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        let this: &mut Paired<A, B> = same(self);
        if has_ended(this, INDEXED) { None } else { next_pair(this) }
    }

    fn nth(&mut self, n: usize) -> Option<(A::Item, B::Item)> {
        if A::NATURE & B::NATURE & QUIET == 0 {
            return last_of(n, || self.next());
        }
        let this: &mut Paired<A, B> = same(self);
        this.left.nth(n).zip(this.right.nth(n))
    }

    fn fold<T, G: FnMut(T, (A::Item, B::Item)) -> T>(self, start: T, mut step: G) -> T {
        let mut this: Paired<A, B> = same(self);
        let mut folded: T = start;
        while !has_ended(&this, EXACT)
            && let Some(pair) = next_pair(&mut this)
        {
            folded = step(folded, pair);
        }
        folded
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Paired<A, B> = same(self);
        shorter(this.left.size_hint(), this.right.size_hint())
    }
}

#[library(twin)]
impl<A, B> DoubleEndedIterator for Zip<A, B>
where
    A: DoubleEndedIterator + ExactSizeIterator,
    B: DoubleEndedIterator + ExactSizeIterator,
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let this: &mut Paired<A, B> = same(self);
        let left = this.left.len();
        let right = this.right.len();
        if A::NATURE & B::NATURE & (INDEXED | QUIET) == INDEXED && left.min(right) == 0 {
            return None;
        }
        this.left.nth_back(left.saturating_sub(right)).zip(this.right.nth_back(right.saturating_sub(left)))
    }
}

#[library(twin)]
impl<I: Iterator + Clone> Iterator for Cycle<I> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Paired<I, I> = same(self);
        this.left.next().or_else(|| {
            this.left = I::clone(&this.right);
            this.left.next()
        })
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Paired<I, I> = same(self);
        let hint = this.right.size_hint();
        if hint == (0, Some(0)) { hint } else { (if hint.0 == 0 { 0 } else { usize::MAX }, None) }
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for Peekable<I> {
    const NATURE: u8 = I::NATURE & (EXACT | QUIET | OWN_NTH);
    const COPIES: usize = I::COPIES + 1;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Peeking<I, I::Item> = same(self);
        this.peeked.take().unwrap_or_else(|| this.items.next())
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Peeking<I, I::Item> = same(self);
        let skipped = match this.peeked.take() {
            None => n,
            Some(peeked) if peeked.is_none() | (n == 0) => return peeked,
            Some(_) => n - 1,
        };
        this.items.nth(skipped)
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(self, start: T, mut step: G) -> T {
        let this: Peeking<I, I::Item> = same(self);
        let folded = match this.peeked {
            None => start,
            Some(None) => return start,
            Some(Some(item)) => step(start, item),
        };
        this.items.fold(folded, step)
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Peeking<I, I::Item> = same(self);
        match this.peeked {
            None => this.items.size_hint(),
            Some(None) => (0, Some(0)),
            Some(Some(_)) => added(this.items.size_hint(), (1, Some(1))),
        }
    }
}

#[library(methods = PeekableMethods)]
impl<I: Iterator> Peekable<I> {
    fn peek(&mut self) -> Option<&I::Item> {
        let this: &mut Peeking<I, I::Item> = same(self);
        this.peeked.get_or_insert_with(|| this.items.next()).as_ref()
    }

    fn peek_mut(&mut self) -> Option<&mut I::Item> {
        let this: &mut Peeking<I, I::Item> = same(self);
        this.peeked.get_or_insert_with(|| this.items.next()).as_mut()
    }

    fn next_if_map<R>(&mut self, convert: impl FnOnce(I::Item) -> Result<R, I::Item>) -> Option<R> {
        let outcome = self.next().map_or(Err(None), |item| convert(item).map_err(Some));
        let this: &mut Peeking<I, I::Item> = same(self);
        outcome.map_err(|item| this.peeked = Some(item)).ok()
    }

    fn next_if_map_mut<R>(&mut self, convert: impl FnOnce(&mut I::Item) -> Option<R>) -> Option<R> {
        self.next_if_map(|mut item| convert(&mut item).ok_or(item))
    }

    fn next_if(&mut self, test: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if self.peek().is_some_and(test) { self.next() } else { None }
    }

    fn next_if_eq<T: ?Sized>(&mut self, wanted: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| *item == *wanted)
    }
}

macro_rules! exact_sizes {
    ($($adaptor:ident)*) => {$(
        #[library(twin)]
        impl<I: ExactSizeIterator> ExactSizeIterator for $adaptor<I> {}
    )*};
}

exact_sizes!(Fuse Enumerate Take Skip StepBy Peekable);

#[library(twin)]
impl<I: DoubleEndedIterator + ExactSizeIterator> ExactSizeIterator for Rev<I> {}

#[library(twin)]
impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {}

#[library(twin)]
impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Peeking<I, I::Item> = same(self);
        if let Some(None) = this.peeked {
            return None;
        }
        this.items.next_back().or_else(|| this.peeked.as_mut()?.take())
    }
}
