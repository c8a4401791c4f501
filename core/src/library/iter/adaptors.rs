//! The adaptors that look at each item. Their fields are private, so in a kernel a struct from here stands for each.

use super::nature::{EXACT, INDEXED, SINGLE};
use super::{SizeHint, last_of};
use crate::library::intrinsics::same;
use core::iter::*;
use spirula_macros::library;

/// Also a view of any adaptor with a field of this name.
#[library]
pub struct Wrapped<I> {
    pub items: I,
}

#[library]
pub struct WithFunction<I, F> {
    pub items: I,
    pub function: F,
}

#[library]
pub struct WithFlag<I, F> {
    pub items: I,
    pub function: F,
    pub has_failed: bool,
}

#[library]
pub struct WithState<I, F, S> {
    pub items: I,
    pub function: F,
    pub state: S,
}

#[library(twin)]
pub fn inner_hint<I: Iterator, Adaptor>(adaptor: &Adaptor) -> SizeHint {
    let this: &Wrapped<I> = same(adaptor);
    this.items.size_hint()
}

/// Implements the adaptors that turn each item into at most one, from either end. `$items` yields from the end that was
/// asked for. A whole loop takes `$step` instead, so that a filter is an `if` around its body and not an inner loop.
/// Only one that `$skips` may pass over items without making them.
macro_rules! item_by_item {
    ($(
        impl[$($generics:tt)*] $adaptor:ty, $view:ty, $hint:ident, keeps $nature:expr, skips: $skips:literal,
            |$this:ident, $items:ident| $next:expr, |$item:ident| $step:expr;
    )*) => {$(
        #[library(twin)]
        impl<$($generics)*> Iterator for $adaptor {
            const NATURE: u8 = I::NATURE & ($nature);
            const COPIES: usize = I::COPIES;

            fn next(&mut self) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                let $items = &mut $this.items;
                $next
            }

            fn nth(&mut self, n: usize) -> Option<Self::Item> {
                if !$skips {
                    return last_of(n, || self.next());
                }
                let $this: &mut $view = same(self);
                $this.items.nth(n).and_then(|$item| $step)
            }

            fn size_hint(&self) -> SizeHint {
                $hint(inner_hint::<I, _>(self))
            }

            fn fold<Total, G: FnMut(Total, Self::Item) -> Total>(self, start: Total, mut add: G) -> Total {
                let mut $this: $view = same(self);
                $this.items.fold(start, |total, $item| if let Some(item) = $step { add(total, item) } else { total })
            }

            fn run_loop<G: FnMut(Self::Item)>(self, mut body: G) {
                let mut $this: $view = same(self);
                $this.items.run_loop(|$item| if let Some(item) = $step { body(item) });
            }
        }

        #[library(twin)]
        impl<$($generics)*> DoubleEndedIterator for $adaptor
        where
            I: DoubleEndedIterator,
        {
            fn next_back(&mut self) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                let $items = &mut (&mut $this.items).rev();
                $next
            }

            fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
                if !$skips {
                    return last_of(n, || self.next_back());
                }
                let $this: &mut $view = same(self);
                $this.items.nth_back(n).and_then(|$item| $step)
            }
        }
    )*};
}

#[library]
fn as_many(hint: SizeHint) -> SizeHint {
    hint
}

#[library]
fn at_most((_, upper): SizeHint) -> SizeHint {
    (0, upper)
}

item_by_item! {
    impl[B, I: Iterator, F: FnMut(I::Item) -> B] Map<I, F>, WithFunction<I, F>, as_many, keeps EXACT | INDEXED | SINGLE,
        skips: false, |this, items| items.next().map(&mut this.function), |item| Some((this.function)(item));
    impl[I: Iterator, F: FnMut(&I::Item) -> bool] Filter<I, F>, WithFunction<I, F>, at_most, keeps SINGLE,
        skips: false, |this, items| items.find(&mut this.function), |item| (this.function)(&item).then_some(item);
    impl[B, I: Iterator, F: FnMut(I::Item) -> Option<B>] FilterMap<I, F>, WithFunction<I, F>, at_most, keeps SINGLE,
        skips: false, |this, items| items.find_map(&mut this.function), |item| (this.function)(item);
    impl[I: Iterator, F: FnMut(&I::Item)] Inspect<I, F>, WithFunction<I, F>, as_many, keeps 0,
        skips: false, |this, items| items.next().inspect(&mut this.function), |item| Some(item).inspect(&mut this.function);
    impl['a, T: Copy + 'a, I: Iterator<Item = &'a T>] Copied<I>, Wrapped<I>, as_many, keeps !0,
        skips: true, |this, items| items.next().copied(), |item| Some(*item);
    impl['a, T: Clone + 'a, I: Iterator<Item = &'a T>] Cloned<I>, Wrapped<I>, as_many, keeps EXACT | INDEXED | SINGLE,
        skips: false, |this, items| items.next().cloned(), |item| Some(T::clone(item));
}

#[library(twin)]
impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {}

#[library(twin)]
impl<I: ExactSizeIterator, F: FnMut(&I::Item)> ExactSizeIterator for Inspect<I, F> {}

#[library(twin)]
impl<'a, T: Copy + 'a, I: ExactSizeIterator<Item = &'a T>> ExactSizeIterator for Copied<I> {}

#[library(twin)]
impl<'a, T: Clone + 'a, I: ExactSizeIterator<Item = &'a T>> ExactSizeIterator for Cloned<I> {}

#[library(twin)]
impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<B> {
        let this: &mut WithFunction<I, F> = same(self);
        this.items.next().and_then(&mut this.function)
    }

    fn size_hint(&self) -> SizeHint {
        at_most(inner_hint::<I, _>(self))
    }
}

#[library(twin)]
impl<B, I: Iterator, S, F: FnMut(&mut S, I::Item) -> Option<B>> Iterator for Scan<I, S, F> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<B> {
        let this: &mut WithState<I, F, S> = same(self);
        this.items.next().and_then(|item| (this.function)(&mut this.state, item))
    }

    fn size_hint(&self) -> SizeHint {
        at_most(inner_hint::<I, _>(self))
    }
}

#[library(twin)]
impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut WithFlag<I, P> = same(self);
        let item = if this.has_failed { None } else { this.items.next() };
        item.filter(|item| {
            this.has_failed = !(this.function)(item);
            !this.has_failed
        })
    }

    fn size_hint(&self) -> SizeHint {
        let this: &WithFlag<I, P> = same(self);
        if this.has_failed { (0, Some(0)) } else { at_most(this.items.size_hint()) }
    }
}

#[library(twin)]
impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut WithFlag<I, P> = same(self);
        this.items.find(|item| {
            this.has_failed = this.has_failed || !(this.function)(item);
            this.has_failed
        })
    }

    fn size_hint(&self) -> SizeHint {
        at_most(inner_hint::<I, _>(self))
    }
}
