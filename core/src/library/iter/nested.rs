//! The adaptors that run through several iterators in turn. None is asked again once it has ended.

use super::SizeHint;
use super::nature::{EXACT, OWN_NTH, QUIET, SINGLE, SKIPPABLE};
use super::positional::added;
use crate::library::intrinsics::{same, take};
use core::iter::{Chain, Empty, FlatMap, Flatten, Fuse, Map};
use core::mem;
use spirula_macros::library;

/// Each `flatten` of groups that are chains would double the code, so beyond this many copies it goes item by item.
const MOST_COPIES: usize = 16;

#[library]
pub struct Chained<A, B> {
    pub first: A,
    pub second: B,
    pub has_first: bool,
    pub has_second: bool,
}

#[library]
pub struct Flattened<Groups, Group> {
    pub groups: Groups,
    pub group: Option<Group>,
    /// The group that was begun from the back.
    pub last_group: Option<Group>,
    pub has_groups: bool,
}

#[library]
fn fused<T>(has_more: &mut bool, next: impl FnOnce() -> Option<T>) -> Option<T> {
    let item = if *has_more { next() } else { None };
    *has_more = item.is_some();
    item
}

/// The same for a half of a chain, which is dropped when it ends.
#[library(twin)]
fn from_half<I, T>(has_more: &mut bool, half: &mut I, next: impl FnOnce(&mut I) -> Option<T>) -> Option<T> {
    fused(has_more, || {
        let item = next(half);
        if mem::needs_drop::<I>() && item.is_none() {
            mem::drop(take(half));
        }
        item
    })
}

#[library(twin)]
impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    const NATURE: u8 = A::NATURE & B::NATURE & (EXACT | QUIET) | B::NATURE & OWN_NTH;
    const COPIES: usize = A::COPIES + B::COPIES;

    fn next(&mut self) -> Option<A::Item> {
        let this: &mut Chained<A, B> = same(self);
        from_half(&mut this.has_first, &mut this.first, |first| first.next())
            .or_else(|| if this.has_second { this.second.next() } else { None })
    }

    fn nth(&mut self, mut n: usize) -> Option<A::Item> {
        let this: &mut Chained<A, B> = same(self);
        let found = from_half(&mut this.has_first, &mut this.first, |first| {
            if A::NATURE & SKIPPABLE == SKIPPABLE {
                let len = first.size_hint().0;
                let item = first.nth(n);
                n = n.saturating_sub(len);
                return item;
            }
            loop {
                let item = first.next();
                if (n == 0) | item.is_none() {
                    return item;
                }
                n -= 1;
            }
        });
        found.or_else(|| if this.has_second { this.second.nth(n) } else { None })
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Chained<A, B> = same(self);
        let first = if this.has_first { this.first.size_hint() } else { (0, Some(0)) };
        added(first, if this.has_second { this.second.size_hint() } else { (0, Some(0)) })
    }

    fn fold<T, G: FnMut(T, A::Item) -> T>(self, start: T, mut step: G) -> T {
        let this: Chained<A, B> = same(self);
        let folded = if this.has_first { this.first.fold(start, &mut step) } else { start };
        if this.has_second { this.second.fold(folded, step) } else { folded }
    }

    fn count(self) -> usize {
        let this: Chained<A, B> = same(self);
        (if this.has_first { this.first.count() } else { 0 }) + if this.has_second { this.second.count() } else { 0 }
    }

    fn last(self) -> Option<A::Item> {
        let this: Chained<A, B> = same(self);
        let first = if this.has_first { this.first.last() } else { None };
        (if this.has_second { this.second.last() } else { None }).or(first)
    }
}

/// A chain with nothing after it stands for it.
#[library(twin)]
impl<I: Iterator> Iterator for Fuse<I> {
    const NATURE: u8 = 0;

    fn next(&mut self) -> Option<I::Item> {
        let this: &mut Chained<I, ()> = same(self);
        fused(&mut this.has_first, || this.first.next())
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let this: &mut Chained<I, ()> = same(self);
        fused(&mut this.has_first, || this.first.nth(n))
    }

    fn size_hint(&self) -> SizeHint {
        same::<_, &Chain<I, Empty<I::Item>>>(self).size_hint()
    }
}

#[library(twin)]
impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let this: &mut Chained<I, ()> = same(self);
        fused(&mut this.has_first, || this.first.next_back())
    }
}

#[library(twin)]
impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        let this: &mut Chained<A, B> = same(self);
        from_half(&mut this.has_second, &mut this.second, |second| second.next_back())
            .or_else(|| if this.has_first { this.first.next_back() } else { None })
    }
}

/// The next item of a group that was begun. The group is dropped once it has ended.
#[library(twin)]
fn from_group<G, T>(group: &mut Option<G>, next: impl FnOnce(&mut G) -> Option<T>) -> Option<T> {
    let item = group.as_mut().and_then(next);
    if item.is_none() {
        *group = None;
    }
    item
}

#[library(twin)]
fn flattened_hint<I: Iterator, U: IntoIterator>(this: &Flattened<I, U::IntoIter>) -> SizeHint {
    let (lower, upper) = if this.has_groups { this.groups.size_hint() } else { (0, Some(0)) };
    let [first, last] = [&this.group, &this.last_group].map(|it| it.as_ref().map_or((0, Some(0)), |it| it.size_hint()));
    let rest = match U::FIXED_LEN {
        Some(len) => (lower.saturating_mul(len), upper.and_then(|upper| upper.checked_mul(len))),
        None if U::IntoIter::NATURE & SINGLE != 0 => (0, upper),
        None => (0, upper.filter(|&upper| upper == 0 && lower == 0)),
    };
    added(added(first, last), rest)
}

macro_rules! flattening {
    ($(impl[$($generics:tt)*] $adaptor:ty, $groups:ty;)*) => {$(
        #[library(twin)]
        impl<U: IntoIterator, $($generics)*> Iterator for $adaptor {
            const NATURE: u8 = if U::FIXED_LEN.is_some() { I::NATURE & EXACT } else { 0 };
            const COPIES: usize = match (I::COPIES + 2) * U::IntoIter::COPIES {
                copies @ ..=MOST_COPIES => copies,
                _ => 1,
            };

            fn next(&mut self) -> Option<U::Item> {
                let this: &mut Flattened<$groups, U::IntoIter> = same(self);
                loop {
                    if let Some(item) = from_group(&mut this.group, |group| group.next()) {
                        return Some(item);
                    }
                    this.group = fused(&mut this.has_groups, || this.groups.next()).map(U::into_iter);
                    if this.group.is_none() {
                        return from_group(&mut this.last_group, |group| group.next());
                    }
                }
            }

            fn size_hint(&self) -> SizeHint {
                flattened_hint::<$groups, U>(same(self))
            }

            fn fold<T, G: FnMut(T, U::Item) -> T>(mut self, start: T, mut step: G) -> T {
                if Self::COPIES == 1 {
                    return (&mut self).fold(start, step);
                }
                let this: Flattened<$groups, U::IntoIter> = same(self);
                let mut folded = if let Some(group) = this.group { group.fold(start, &mut step) } else { start };
                if this.has_groups {
                    folded = this.groups.fold(folded, |folded, group| group.into_iter().fold(folded, &mut step));
                }
                if let Some(group) = this.last_group { group.fold(folded, step) } else { folded }
            }

            fn run_loop<G: FnMut(U::Item)>(mut self, mut body: G) {
                if Self::COPIES == 1 {
                    return (&mut self).run_loop(body);
                }
                let this: Flattened<$groups, U::IntoIter> = same(self);
                if let Some(group) = this.group {
                    group.run_loop(&mut body);
                }
                if this.has_groups {
                    this.groups.run_loop(|group| group.into_iter().run_loop(&mut body));
                }
                if let Some(group) = this.last_group {
                    group.run_loop(body);
                }
            }
        }

        #[library(twin)]
        impl<U: IntoIterator, $($generics)*> DoubleEndedIterator for $adaptor
        where
            I: DoubleEndedIterator,
            U::IntoIter: DoubleEndedIterator,
        {
            fn next_back(&mut self) -> Option<U::Item> {
                let this: &mut Flattened<$groups, U::IntoIter> = same(self);
                loop {
                    if let Some(item) = from_group(&mut this.last_group, |group| group.next_back()) {
                        return Some(item);
                    }
                    this.last_group = fused(&mut this.has_groups, || this.groups.next_back()).map(U::into_iter);
                    if this.last_group.is_none() {
                        return from_group(&mut this.group, |group| group.next_back());
                    }
                }
            }
        }
    )*};
}

flattening! {
    impl[I: Iterator, F: FnMut(I::Item) -> U] FlatMap<I, U, F>, Map<I, F>;
    impl[I: Iterator<Item = U>] Flatten<I>, I;
}
