//! Iterator adaptors. Their fields are private, so in a kernel a struct from here stands for each.

use crate::library::intrinsics::same;
use core::iter::{Enumerate, Filter, Map, Rev, StepBy, Zip};
use spirula_macros::library;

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

#[library(twin)]
fn post_increment(count: &mut usize) -> usize {
    core::mem::replace(count, *count + 1)
}

#[library(twin)]
impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    fn next(&mut self) -> Option<B> {
        let this: &mut WithFunction<I, F> = same(self);
        this.items.next().map(&mut this.function)
    }

    fn fold<T, G: FnMut(T, B) -> T>(self, start: T, mut step: G) -> T {
        let mut this: WithFunction<I, F> = same(self);
        this.items.fold(start, |folded, item| step(folded, (this.function)(item)))
    }

    fn run_loop<G: FnMut(B)>(self, mut body: G) {
        let mut this: WithFunction<I, F> = same(self);
        this.items.run_loop(|item| body((this.function)(item)));
    }
}

#[library(twin)]
impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    fn next(&mut self) -> Option<I::Item> {
        let this: &mut WithFunction<I, P> = same(self);
        loop {
            let item = this.items.next()?;
            if (this.function)(&item) {
                return Some(item);
            }
        }
    }

    fn fold<T, G: FnMut(T, I::Item) -> T>(self, start: T, mut step: G) -> T {
        let mut this: WithFunction<I, P> = same(self);
        this.items.fold(start, |folded, item| if (this.function)(&item) { step(folded, item) } else { folded })
    }

    fn run_loop<G: FnMut(I::Item)>(self, mut body: G) {
        let mut this: WithFunction<I, P> = same(self);
        this.items.run_loop(|item| {
            if (this.function)(&item) {
                body(item)
            }
        });
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for Enumerate<I> {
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
}

#[library(twin)]
impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        let this: &mut Paired<A, B> = same(self);
        this.left.next().and_then(|left| this.right.next().map(|right| (left, right)))
    }
}

#[library(twin)]
impl<I: Iterator> Iterator for StepBy<I> {
    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Stepped<I> = same(self);
        this.items.nth(core::mem::replace(&mut this.skip, this.gap))
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Wrapped<I> = same(self);
        this.items.next_back()
    }
}
