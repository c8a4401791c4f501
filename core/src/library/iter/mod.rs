//! `core::iter`: the twins of its traits.
//!
//! Every call is inlined, so a method that asks the inner iterator in two places would double the code with each
//! adaptor of a chain. Each asks in one place, in a loop if it must.

mod adaptors;
mod characters;
mod clones;
mod gathering;
pub mod nature;
mod nested;
mod positional;
pub mod range;
mod sources;

use super::branching::Try;
use super::intrinsics::{copy, same};
use super::ops::twin_trait;
use adaptors::{WithFlag, WithFunction, WithState, Wrapped};
use core::cmp::Ordering;
use core::iter::Iterator as RealIterator;
use core::iter::*;
use nested::{Chained, Flattened};
use positional::{Counted, Paired, Peeking, Stepped};
use spirula_macros::library;

pub use gathering::{DeviceExtend, DeviceFromIterator, DeviceProduct, DeviceSum};
pub use positional::PeekableMethods;

/// What `size_hint` gives.
pub type SizeHint = (usize, Option<usize>);

/// What `next` gives after `skipped` other items.
#[library]
fn last_of<T>(mut skipped: usize, mut next: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        let item = next();
        if (skipped == 0) | item.is_none() {
            return item;
        }
        skipped -= 1;
    }
}

/// The number of `items`, if they need not be made to count them.
#[library(twin)]
fn known_len<I: Iterator>(items: &I) -> Option<usize> {
    if I::NATURE & nature::SKIPPABLE == nature::SKIPPABLE { items.size_hint().1 } else { None }
}

twin_trait! {
    pub trait DeviceIterator: Iterator + Sized {
        /// Bits from `nature`.
        const NATURE: u8 = nature::OWN_NTH;

        /// How many copies of their function `fold` and `run_loop` may leave.
        const COPIES: usize = 1;

        fn next(&mut self) -> Option<Self::Item>;

        fn size_hint(&self) -> SizeHint {
            (0, None)
        }

        fn nth(&mut self, n: usize) -> Option<Self::Item> {
            last_of(n, || self.next())
        }

        fn by_ref(&mut self) -> &mut Self {
            self
        }

        fn map<B, F: FnMut(Self::Item) -> B>(self, function: F) -> Map<Self, F> {
            same(WithFunction { items: self, function })
        }

        fn filter<P: FnMut(&Self::Item) -> bool>(self, function: P) -> Filter<Self, P> {
            same(WithFunction { items: self, function })
        }

        fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, function: F) -> FilterMap<Self, F> {
            same(WithFunction { items: self, function })
        }

        fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, function: F) -> MapWhile<Self, F> {
            same(WithFunction { items: self, function })
        }

        fn inspect<F: FnMut(&Self::Item)>(self, function: F) -> Inspect<Self, F> {
            same(WithFunction { items: self, function })
        }

        fn take_while<P: FnMut(&Self::Item) -> bool>(self, function: P) -> TakeWhile<Self, P> {
            same(WithFlag { items: self, function, has_failed: false })
        }

        fn skip_while<P: FnMut(&Self::Item) -> bool>(self, function: P) -> SkipWhile<Self, P> {
            same(WithFlag { items: self, function, has_failed: false })
        }

        fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(self, state: S, function: F) -> Scan<Self, S, F> {
            same(WithState { items: self, function, state })
        }

        fn copied<'a, T: Copy + 'a>(self) -> Copied<Self>
        where
            Self: RealIterator<Item = &'a T>,
        {
            same(Wrapped { items: self })
        }

        fn cloned<'a, T: Clone + 'a>(self) -> Cloned<Self>
        where
            Self: RealIterator<Item = &'a T>,
        {
            same(Wrapped { items: self })
        }

        fn rev(self) -> Rev<Self>
        where
            Self: DoubleEndedIterator,
        {
            same(Wrapped { items: self })
        }

        fn enumerate(self) -> Enumerate<Self> {
            same(Counted { items: self, count: 0 })
        }

        fn take(self, count: usize) -> Take<Self> {
            same(Counted { items: self, count })
        }

        fn skip(self, count: usize) -> Skip<Self> {
            same(Counted { items: self, count })
        }

        fn step_by(self, step: usize) -> StepBy<Self> {
            assert!(step != 0, "assertion failed: step != 0");
            same(Stepped { items: self, gap: step - 1, skip: 0 })
        }

        fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> {
            same(Paired { left: self, right: other.into_iter() })
        }

        fn peekable(self) -> Peekable<Self> {
            same(Peeking::<Self, Self::Item> { items: self, peeked: None })
        }

        fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter> {
            same(Chained { first: self, second: other.into_iter(), has_first: true, has_second: true })
        }

        fn fuse(self) -> Fuse<Self> {
            same(self.chain(core::iter::empty()))
        }

        fn cycle(self) -> Cycle<Self>
        where
            Self: Clone,
        {
            same(Paired { right: Self::clone(&self), left: self })
        }

        fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, function: F) -> FlatMap<Self, U, F> {
            same(Flattened::<_, U::IntoIter> { groups: self.map(function), group: None, last_group: None, has_groups: true })
        }

        fn flatten(self) -> Flatten<Self>
        where
            Self::Item: IntoIterator,
        {
            same(Flattened::<_, ()> { groups: self, group: None, last_group: None, has_groups: true })
        }

        fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, start: B, mut function: F) -> B {
            let mut folded = start;
            while let Some(item) = self.next() {
                folded = function(folded, item);
            }
            folded
        }

        /// What a `for` loop calls with its body. An adaptor overrides it where its `next` would leave more code.
        fn run_loop<F: FnMut(Self::Item)>(mut self, mut body: F) {
            while let Some(item) = self.next() {
                body(item);
            }
        }

        /// The same for the item after `skip` others, and then for each that comes after a `gap`.
        fn run_in_steps<F: FnMut(Self::Item)>(mut self, mut skip: usize, gap: usize, mut body: F) {
            while let Some(item) = self.nth(core::mem::replace(&mut skip, gap)) {
                body(item);
            }
        }

        fn try_fold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(&mut self, start: B, mut function: F) -> R {
            let mut folded = start;
            while let Some(item) = self.next() {
                let outcome = function(folded, item);
                let Ok(output) = copy(&outcome).output_or_residual() else { return outcome };
                folded = output;
            }
            R::succeeding_with(folded)
        }

        fn try_for_each<F: FnMut(Self::Item) -> R, R: Try<Output = ()>>(&mut self, mut function: F) -> R {
            self.try_fold((), |(), item| function(item))
        }

        fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(mut self, function: F) -> Option<Self::Item> {
            self.next().map(|first| self.fold(first, function))
        }

        fn for_each<F: FnMut(Self::Item)>(self, mut function: F) {
            self.fold((), |(), item| function(item))
        }

        fn count(self) -> usize {
            if let Some(len) = known_len(&self) { len } else { self.fold(0, |count, _| count + 1) }
        }

        fn last(mut self) -> Option<Self::Item> {
            match known_len(&self) {
                Some(len) => self.nth(len.saturating_sub(1)),
                None => self.fold(None, |_, item| Some(item)),
            }
        }

        fn collect<C: FromIterator<Self::Item>>(self) -> C {
            C::from_iter(self)
        }

        fn partition<B: Default + Extend<Self::Item>, F: FnMut(&Self::Item) -> bool>(self, mut test: F) -> (B, B) {
            let mut passed = B::default();
            let mut failed = B::default();
            self.for_each(|item| B::extend(if test(&item) { &mut passed } else { &mut failed }, Some(item)));
            (passed, failed)
        }

        fn unzip<A, B, FromA: Default + Extend<A>, FromB: Default + Extend<B>>(self) -> (FromA, FromB)
        where
            Self: RealIterator<Item = (A, B)>,
        {
            <(FromA, FromB) as FromIterator<(A, B)>>::from_iter(self)
        }

        fn sum<S: Sum<Self::Item>>(self) -> S {
            S::sum(self)
        }

        fn product<P: Product<Self::Item>>(self) -> P {
            P::product(self)
        }

        fn min(self) -> Option<Self::Item>
        where
            Self::Item: Ord,
        {
            self.min_by(Ord::cmp)
        }

        fn max(self) -> Option<Self::Item>
        where
            Self::Item: Ord,
        {
            self.max_by(Ord::cmp)
        }

        fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut compare: F) -> Option<Self::Item> {
            self.reduce(|best, item| if compare(&best, &item).is_gt() { item } else { best })
        }

        fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(self, mut compare: F) -> Option<Self::Item> {
            self.reduce(|best, item| if compare(&best, &item).is_gt() { best } else { item })
        }

        fn min_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<Self::Item> {
            self.map(|item| (key(&item), item)).min_by(|a, b| K::cmp(&a.0, &b.0)).map(|best| best.1)
        }

        fn max_by_key<K: Ord, F: FnMut(&Self::Item) -> K>(self, mut key: F) -> Option<Self::Item> {
            self.map(|item| (key(&item), item)).max_by(|a, b| K::cmp(&a.0, &b.0)).map(|best| best.1)
        }

        fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut function: F) -> Option<B> {
            loop {
                if let Some(found) = function(self.next()?) {
                    return Some(found);
                }
            }
        }

        fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut test: P) -> Option<Self::Item> {
            loop {
                let item = self.next()?;
                if test(&item) {
                    return Some(item);
                }
            }
        }

        fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize> {
            self.enumerate().find_map(|(index, item)| test(item).then_some(index))
        }

        fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, test: P) -> Option<usize>
        where
            Self: ExactSizeIterator + DoubleEndedIterator,
        {
            let len = Self::len(self);
            self.rev().position(test).map(|from_end| len - 1 - from_end)
        }

        fn eq<I: IntoIterator>(mut self, other: I) -> bool
        where
            Self::Item: PartialEq<I::Item>,
        {
            let mut other = other.into_iter();
            self.all(|item| other.next().is_some_and(|twin| item == twin)) && other.next().is_none()
        }

        fn ne<I: IntoIterator>(self, other: I) -> bool
        where
            Self::Item: PartialEq<I::Item>,
        {
            !Iterator::eq(self, other)
        }

        fn cmp<I: IntoIterator<Item = Self::Item>>(mut self, other: I) -> Ordering
        where
            Self::Item: Ord,
        {
            let mut other = other.into_iter();
            let difference = self.find_map(|item| Some(Ord::cmp(&Some(item), &other.next())).filter(|it| it.is_ne()));
            difference.unwrap_or_else(|| if other.next().is_some() { Ordering::Less } else { Ordering::Equal })
        }

        fn partial_cmp<I: IntoIterator>(mut self, other: I) -> Option<Ordering>
        where
            Self::Item: PartialOrd<I::Item>,
        {
            let mut other = other.into_iter();
            let difference = self.find_map(|item| {
                let order = other.next().map_or(Some(Ordering::Greater), |twin| PartialOrd::partial_cmp(&item, &twin));
                (order != Some(Ordering::Equal)).then_some(order)
            });
            difference.unwrap_or_else(|| Some(if other.next().is_some() { Ordering::Less } else { Ordering::Equal }))
        }

        fn lt<I: IntoIterator>(self, other: I) -> bool
        where
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
        }

        fn le<I: IntoIterator>(self, other: I) -> bool
        where
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
        }

        fn gt<I: IntoIterator>(self, other: I) -> bool
        where
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
        }

        fn ge<I: IntoIterator>(self, other: I) -> bool
        where
            Self::Item: PartialOrd<I::Item>,
        {
            Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
        }

        fn is_sorted(self) -> bool
        where
            Self::Item: PartialOrd,
        {
            self.is_sorted_by(|earlier, later| *earlier <= *later)
        }

        fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(mut self, mut is_in_order: F) -> bool {
            self.next().is_none_or(|mut last| self.all(|item| is_in_order(&core::mem::replace(&mut last, item), &last)))
        }

        fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K: PartialOrd>(self, key: F) -> bool {
            self.map(key).is_sorted()
        }

        fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
            while let Some(item) = self.next() {
                if test(item) {
                    return true;
                }
            }
            false
        }

        fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
            !self.any(|item| !test(item))
        }
    }
}

twin_trait! {
    pub trait DeviceDoubleEndedIterator: DoubleEndedIterator + DeviceIterator {
        fn next_back(&mut self) -> Option<Self::Item>;

        fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
            last_of(n, || self.next_back())
        }

        fn rfold<B, F: FnMut(B, Self::Item) -> B>(mut self, start: B, mut function: F) -> B {
            let mut folded = start;
            while let Some(item) = self.next_back() {
                folded = function(folded, item);
            }
            folded
        }

        fn try_rfold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(&mut self, start: B, function: F) -> R {
            self.rev().try_fold(start, function)
        }

        fn rfind<P: FnMut(&Self::Item) -> bool>(&mut self, test: P) -> Option<Self::Item> {
            self.rev().find(test)
        }
    }
}

twin_trait! {
    pub trait DeviceExactSizeIterator: ExactSizeIterator + DeviceIterator {
        fn len(&self) -> usize {
            let (lower, upper) = Self::size_hint(self);
            assert!(upper == Some(lower), "the `size_hint` of an `ExactSizeIterator` is not exact");
            lower
        }
    }
}

twin_trait! {
    pub trait DeviceIntoIterator: IntoIterator<IntoIter: DeviceIterator> + Sized {
        /// The number of items, if the type is an array or a reference to one.
        const FIXED_LEN: Option<usize> = None;

        fn into_iter(self) -> Self::IntoIter;
    }
}

#[library(twin)]
impl<I: Iterator> IntoIterator for I {
    fn into_iter(self) -> I {
        self
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for &mut I {
    const NATURE: u8 = I::NATURE & (nature::SINGLE | nature::OWN_NTH);

    fn next(&mut self) -> Option<I::Item> {
        I::next(*self)
    }

    fn size_hint(&self) -> SizeHint {
        I::size_hint(*self)
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        I::nth(*self, n)
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        I::next_back(*self)
    }

    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        I::nth_back(*self, n)
    }
}

#[library(twin)]
impl<I: ExactSizeIterator> ExactSizeIterator for &mut I {}
