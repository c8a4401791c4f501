//! The traits that make one value from an iterator's items.

use crate::library::number::Ring;
use crate::library::ops::twin_trait;
use core::iter::{Product, Product as RealProduct, Sum, Sum as RealSum};
use spirula_macros::library;

#[library(twin)]
#[diagnostic::on_unimplemented(
    message = "a kernel can't collect into `{Self}`",
    label = "kernels don't support allocation; use `core::array::from_fn`",
    note = "if the impl of `FromIterator` is yours, mark it `#[device]`"
)]
pub trait DeviceFromIterator<T>: FromIterator<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self;
}

twin_trait! {
    pub trait DeviceExtend<T>: Extend<T> {
        fn extend<I: IntoIterator<Item = T>>(&mut self, items: I);
    }
}

#[library(twin)]
impl<A, B, ToA: Extend<A>, ToB: Extend<B>> Extend<(A, B)> for (ToA, ToB) {
    fn extend<I: IntoIterator<Item = (A, B)>>(&mut self, items: I) {
        items.into_iter().for_each(|(left, right)| {
            ToA::extend(&mut self.0, Some(left));
            ToB::extend(&mut self.1, Some(right));
        });
    }
}

#[library(twin)]
impl<A, B, ToA: Default + Extend<A>, ToB: Default + Extend<B>> FromIterator<(A, B)> for (ToA, ToB) {
    fn from_iter<I: IntoIterator<Item = (A, B)>>(items: I) -> Self {
        let mut both = (ToA::default(), ToB::default());
        <Self as Extend<(A, B)>>::extend(&mut both, items);
        both
    }
}

#[library(twin)]
impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(items: I) {
        items.into_iter().for_each(|()| ())
    }
}

#[library(twin)]
impl<T, C: FromIterator<T>> FromIterator<Option<T>> for Option<C> {
    fn from_iter<I: IntoIterator<Item = Option<T>>>(items: I) -> Self {
        Result::<C, ()>::from_iter(items.into_iter().map(|item| item.ok_or(()))).ok()
    }
}

#[library(twin)]
impl<T, E, C: FromIterator<T>> FromIterator<Result<T, E>> for Result<C, E> {
    fn from_iter<I: IntoIterator<Item = Result<T, E>>>(items: I) -> Self {
        let mut failure = None;
        let all = C::from_iter(items.into_iter().map_while(|item| item.map_err(|error| failure = Some(error)).ok()));
        failure.map_or(Ok(all), Err)
    }
}

macro_rules! folds {
    ($($name:ident $real:ident $twin:ident $method:ident: $empty:ident $operator:tt;)*) => {$(
        twin_trait!(pub trait $twin<A = Self>: $name<A> { fn $method<I: Iterator<Item = A>>(items: I) -> Self; });

        #[library(twin)]
        impl<T: Ring + $real> $name for T {
            fn $method<I: Iterator<Item = T>>(items: I) -> T {
                items.fold(T::$empty, |total, item| total $operator item)
            }
        }

        #[library(twin)]
        impl<'a, T: Ring + $real<&'a T> + 'a> $name<&'a T> for T {
            fn $method<I: Iterator<Item = &'a T>>(items: I) -> T {
                items.fold(T::$empty, |total, item| total $operator *item)
            }
        }

        #[library(twin)]
        impl<T: $name<U>, U> $name<Option<U>> for Option<T> {
            fn $method<I: Iterator<Item = Option<U>>>(items: I) -> Self {
                Result::<T, ()>::$method(items.map(|item| item.ok_or(()))).ok()
            }
        }

        #[library(twin)]
        impl<T: $name<U>, U, E> $name<Result<U, E>> for Result<T, E> {
            fn $method<I: Iterator<Item = Result<U, E>>>(items: I) -> Self {
                let mut failure = None;
                let total = T::$method(items.map_while(|item| item.map_err(|error| failure = Some(error)).ok()));
                failure.map_or(Ok(total), Err)
            }
        }
    )*};
}

folds! {
    Sum RealSum DeviceSum sum: EMPTY_SUM +;
    Product RealProduct DeviceProduct product: ONE *;
}
