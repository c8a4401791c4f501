//! The adaptors that run through several iterators in turn. None is asked again once it has ended.

use super::SizeHint;
use super::positional::added;
use crate::library::intrinsics::same;
use core::iter::{Chain, FlatMap, Flatten, Map};
use spirula_macros::library;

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
    pub has_groups: bool,
}

#[library]
fn fused<T>(has_more: &mut bool, next: impl FnOnce() -> Option<T>) -> Option<T> {
    let item = if *has_more { next() } else { None };
    *has_more = item.is_some();
    item
}

#[library(twin)]
impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    fn next(&mut self) -> Option<A::Item> {
        let this: &mut Chained<A, B> = same(self);
        fused(&mut this.has_first, || this.first.next())
            .or_else(|| if this.has_second { this.second.next() } else { None })
    }

    fn size_hint(&self) -> SizeHint {
        let this: &Chained<A, B> = same(self);
        let first = if this.has_first { this.first.size_hint() } else { (0, Some(0)) };
        added(first, if this.has_second { this.second.size_hint() } else { (0, Some(0)) })
    }
}

#[library(twin)]
impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        let this: &mut Chained<A, B> = same(self);
        fused(&mut this.has_second, || this.second.next_back())
            .or_else(|| if this.has_first { this.first.next_back() } else { None })
    }
}

#[library(twin)]
fn next_in_groups<I: Iterator<Item = U>, U: IntoIterator>(this: &mut Flattened<I, U::IntoIter>) -> Option<U::Item> {
    loop {
        if let Some(group) = &mut this.group
            && let Some(item) = group.next()
        {
            return Some(item);
        }
        this.group = fused(&mut this.has_groups, || this.groups.next()).map(U::into_iter);
        this.group.as_ref()?;
    }
}

#[library(twin)]
impl<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> Iterator for FlatMap<I, U, F> {
    fn next(&mut self) -> Option<U::Item> {
        next_in_groups::<Map<I, F>, U>(same(self))
    }
}

#[library(twin)]
impl<I: Iterator<Item = U>, U: IntoIterator> Iterator for Flatten<I> {
    fn next(&mut self) -> Option<U::Item> {
        next_in_groups::<I, U>(same(self))
    }
}
