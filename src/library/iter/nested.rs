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

    fn fold<T, G: FnMut(T, A::Item) -> T>(self, start: T, mut step: G) -> T {
        let this: Chained<A, B> = same(self);
        let folded = if this.has_first { this.first.fold(start, &mut step) } else { start };
        if this.has_second { this.second.fold(folded, step) } else { folded }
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

macro_rules! flattening {
    ($(impl[$($generics:tt)*] $adaptor:ty, $groups:ty;)*) => {$(
        #[library(twin)]
        impl<U: IntoIterator, $($generics)*> Iterator for $adaptor {
            fn next(&mut self) -> Option<U::Item> {
                let this: &mut Flattened<$groups, U::IntoIter> = same(self);
                loop {
                    if let Some(item) = this.group.as_mut().and_then(|group| group.next()) {
                        return Some(item);
                    }
                    this.group = fused(&mut this.has_groups, || this.groups.next()).map(U::into_iter);
                    this.group.as_ref()?;
                }
            }

            fn fold<T, G: FnMut(T, U::Item) -> T>(self, start: T, mut step: G) -> T {
                let this: Flattened<$groups, U::IntoIter> = same(self);
                let folded = if let Some(group) = this.group { group.fold(start, &mut step) } else { start };
                if this.has_groups {
                    this.groups.fold(folded, |folded, group| group.into_iter().fold(folded, &mut step))
                } else {
                    folded
                }
            }

            fn run_loop<G: FnMut(U::Item)>(self, mut body: G) {
                let this: Flattened<$groups, U::IntoIter> = same(self);
                if let Some(group) = this.group {
                    group.run_loop(&mut body);
                }
                if this.has_groups {
                    this.groups.run_loop(|group| group.into_iter().run_loop(&mut body));
                }
            }
        }
    )*};
}

flattening! {
    impl[I: Iterator, F: FnMut(I::Item) -> U] FlatMap<I, U, F>, Map<I, F>;
    impl[I: Iterator<Item = U>] Flatten<I>, I;
}
