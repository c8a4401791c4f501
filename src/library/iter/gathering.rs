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
