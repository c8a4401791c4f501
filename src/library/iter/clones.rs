//! `Clone` for adaptors. A closure has no twin of `Clone` to call, so one that is `Copy` is asked for.

use super::adaptors::Wrapped;
use super::nested::Chained;
use super::positional::Paired;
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
    Wrapped<I>, { items: I } for [I: Clone] Copied<I>, Cloned<I>, Rev<I>, Enumerate<I>, Take<I>, Skip<I>, StepBy<I>;
    Wrapped<I>, { items: I } for [I: Clone, F: Copy] Map<I, F>, Filter<I, F>, FilterMap<I, F>, TakeWhile<I, F>;
    Paired<A, B>, { left: A, right: B } for [A: Clone, B: Clone] Zip<A, B>;
    Chained<A, B>, { first: A, second: B } for [A: Clone, B: Clone] Chain<A, B>;
}
