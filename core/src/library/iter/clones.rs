//! `Clone` for adaptors. A closure has no twin of `Clone` to call, so one that is `Copy` is asked for.

use super::adaptors::Wrapped;
use super::nested::Chained;
use super::positional::{Paired, Peeking};
use crate::library::alias::alike;
use crate::library::intrinsics::{copy, same};
use core::iter::*;
use spirula_macros::library;

macro_rules! clones {
    (@one $view:ty, { $($field:ident: $inner:ident),* } [$($generics:tt)*] $adaptor:ty) => {
        #[library(twin)]
        impl<$($generics)*> Clone for $adaptor {
            fn clone(&self) -> Self {
                let mut this: $view = same(copy(self));
                $(this.$field = $inner::clone(&this.$field);)*
                same(this)
            }
        }
    };
    ($($view:ty, $fields:tt for $generics:tt $($adaptor:ty),*;)*) => {
        $($(clones!(@one $view, $fields $generics $adaptor);)*)*
    };
}

clones! {
    Wrapped<I>, { items: I } for [I: Clone] Rev<I>;
    Wrapped<I>, { items: I } for [I: Clone, F: Copy] Map<I, F>;
    Paired<A, B>, { left: A, right: B } for [A: Clone, B: Clone] Zip<A, B>;
    Chained<A, B>, { first: A, second: B } for [A: Clone, B: Clone] Chain<A, B>;
}

alike! {
    impl[I: Clone] Copied<I> = Rev<I>: Clone;
    impl[I: Clone] Cloned<I> = Rev<I>: Clone;
    impl[I: Clone] Enumerate<I> = Rev<I>: Clone;
    impl[I: Clone] Take<I> = Rev<I>: Clone;
    impl[I: Clone] Skip<I> = Rev<I>: Clone;
    impl[I: Clone] StepBy<I> = Rev<I>: Clone;
    impl[I: Clone, F: Copy] Filter<I, F> = Map<I, F>: Clone;
    impl[I: Clone, F: Copy] FilterMap<I, F> = Map<I, F>: Clone;
    impl[I: Clone, F: Copy] Inspect<I, F> = Map<I, F>: Clone;
    impl[I: Clone, F: Copy] MapWhile<I, F> = Map<I, F>: Clone;
    impl[I: Clone, F: Copy] SkipWhile<I, F> = Map<I, F>: Clone;
    impl[I: Clone, F: Copy] TakeWhile<I, F> = Map<I, F>: Clone;
    impl[I: Clone] Cycle<I> = Zip<I, I>: Clone;
    impl[I: Clone] Fuse<I> = Chain<I, ()>: Clone;
    impl[T] Empty<T> = Option<()>: Clone;
    impl[T: Clone] Once<T> = Option<T>: Clone;
    impl[T: Clone] core::option::IntoIter<T> = Option<T>: Clone;
    impl['a, T] core::option::Iter<'a, T> = Option<&'a T>: Clone;
    impl[T: Clone] Repeat<T> = (T,): Clone;
}

#[library(twin)]
impl<I: Iterator<Item: Clone> + Clone> Clone for Peekable<I> {
    fn clone(&self) -> Self {
        let this: &Peeking<I, I::Item> = same(self);
        same(Peeking { items: I::clone(&this.items), peeked: Clone::clone(&this.peeked) })
    }
}
