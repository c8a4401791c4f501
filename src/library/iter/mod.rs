//! `core::iter`: the twins of its traits.

mod adaptors;
pub mod range;

use super::intrinsics::same;
use super::number::Number;
use super::ops::twin_trait;
use adaptors::{Counted, Paired, Stepped, WithFunction, Wrapped};
use core::iter::{Enumerate, Filter, Map, Product, Rev, StepBy, Sum, Zip};
use core::iter::{Product as RealProduct, Sum as RealSum};
use spirula_macros::library;

twin_trait! {
    pub trait DeviceIterator: Iterator + Sized {
        fn next(&mut self) -> Option<Self::Item>;

        fn nth(&mut self, n: usize) -> Option<Self::Item> {
            for _ in 0..n {
                self.next()?;
            }
            self.next()
        }

        fn map<B, F: FnMut(Self::Item) -> B>(self, function: F) -> Map<Self, F> {
            same(WithFunction { items: self, function })
        }

        fn filter<P: FnMut(&Self::Item) -> bool>(self, function: P) -> Filter<Self, P> {
            same(WithFunction { items: self, function })
        }

        fn enumerate(self) -> Enumerate<Self> {
            same(Counted { items: self, count: 0 })
        }

        fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> {
            same(Paired { left: self, right: other.into_iter() })
        }

        fn step_by(self, step: usize) -> StepBy<Self> {
            assert!(step != 0, "assertion failed: step != 0");
            same(Stepped { items: self, gap: step - 1, skip: 0 })
        }

        fn rev(self) -> Rev<Self>
        where
            Self: DoubleEndedIterator,
        {
            same(Wrapped { items: self })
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

        fn count(self) -> usize {
            self.fold(0, |count, _| count + 1)
        }

        fn sum<S: Sum<Self::Item>>(self) -> S {
            S::sum(self)
        }

        fn product<P: Product<Self::Item>>(self) -> P {
            P::product(self)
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
    }
}

twin_trait! {
    pub trait DeviceIntoIterator: IntoIterator<IntoIter: DeviceIterator> + Sized {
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
    fn next(&mut self) -> Option<I::Item> {
        I::next(*self)
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        I::nth(*self, n)
    }
}

macro_rules! folds {
    ($($name:ident $real:ident $twin:ident $method:ident: $empty:ident $operator:tt;)*) => {$(
        twin_trait!(pub trait $twin<A = Self>: $name<A> { fn $method<I: Iterator<Item = A>>(items: I) -> Self; });

        #[library(twin)]
        impl<T: Number + $real> $name for T {
            fn $method<I: Iterator<Item = T>>(items: I) -> T {
                items.fold(T::$empty, |total, item| total $operator item)
            }
        }

        #[library(twin)]
        impl<'a, T: Number + $real<&'a T> + 'a> $name<&'a T> for T {
            fn $method<I: Iterator<Item = &'a T>>(items: I) -> T {
                items.fold(T::$empty, |total, item| total $operator *item)
            }
        }
    )*};
}

folds! {
    Sum RealSum DeviceSum sum: EMPTY_SUM +;
    Product RealProduct DeviceProduct product: ONE *;
}
