//! `core::cmp`.

use super::convert::Copied;
use super::ops::twin_trait;
use crate::shadow::Primitive;
use core::cmp::{Ordering, Reverse};
use spirula_macros::library;

#[library(foreign)]
enum Ordering {
    Less,
    Equal,
    Greater,
}

twin_trait! {
    pub trait DevicePartialEq<R: ?Sized = Self>: PartialEq<R> {
        fn eq(&self, other: &R) -> bool;

        fn ne(&self, other: &R) -> bool {
            !(*self == *other)
        }
    }
}

twin_trait! {
    pub trait DevicePartialOrd<R: ?Sized = Self>: PartialOrd<R> + DevicePartialEq<R> {
        fn partial_cmp(&self, other: &R) -> Option<Ordering>;

        fn lt(&self, other: &R) -> bool {
            if let Some(Ordering::Less) = PartialOrd::partial_cmp(self, other) { true } else { false }
        }

        fn le(&self, other: &R) -> bool {
            if let Some(Ordering::Less | Ordering::Equal) = PartialOrd::partial_cmp(self, other) { true } else { false }
        }

        fn gt(&self, other: &R) -> bool {
            if let Some(Ordering::Greater) = PartialOrd::partial_cmp(self, other) { true } else { false }
        }

        fn ge(&self, other: &R) -> bool {
            if let Some(Ordering::Greater | Ordering::Equal) = PartialOrd::partial_cmp(self, other) { true } else { false }
        }
    }
}

twin_trait! {
    pub trait DeviceOrd: Ord + DevicePartialOrd {
        fn cmp(&self, other: &Self) -> Ordering;

        fn max(self, other: Self) -> Self where Self: Sized {
            if other < self { self } else { other }
        }

        fn min(self, other: Self) -> Self where Self: Sized {
            if other < self { other } else { self }
        }

        fn clamp(self, min: Self, max: Self) -> Self where Self: Sized {
            assert!(min <= max, "assertion failed: min <= max");
            if self < min { min } else if self > max { max } else { self }
        }
    }
}

#[library(twin_of = core::cmp::max::<T>)]
fn max<T: Ord>(left: T, right: T) -> T {
    left.max(right)
}

#[library(twin_of = core::cmp::min::<T>)]
fn min<T: Ord>(left: T, right: T) -> T {
    left.min(right)
}

#[library(foreign)]
struct Reverse<T>(T);

#[library(twin)]
impl<T: Clone> Clone for Reverse<T> {
    fn clone(&self) -> Self {
        Reverse(T::clone(&self.0))
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Reverse<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[library(twin)]
impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&other.0, &self.0)
    }
}

#[library(twin)]
impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&other.0, &self.0)
    }
}

#[library(twin_of = core::cmp::min_by::<T, F>)]
fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(left: T, right: T, compare: F) -> T {
    if compare(&left, &right).is_le() { left } else { right }
}

#[library(twin_of = core::cmp::max_by::<T, F>)]
fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(left: T, right: T, compare: F) -> T {
    if compare(&left, &right).is_gt() { left } else { right }
}

#[library(twin_of = core::cmp::min_by_key::<T, F, K>)]
fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(left: T, right: T, mut key: F) -> T {
    if key(&right) < key(&left) { right } else { left }
}

#[library(twin_of = core::cmp::max_by_key::<T, F, K>)]
fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(left: T, right: T, mut key: F) -> T {
    if key(&right) < key(&left) { left } else { right }
}

#[library(methods = OrderingMethods)]
impl Ordering {
    fn is_lt(self) -> bool {
        if let Ordering::Less = self { true } else { false }
    }

    fn is_eq(self) -> bool {
        if let Ordering::Equal = self { true } else { false }
    }

    fn is_gt(self) -> bool {
        if let Ordering::Greater = self { true } else { false }
    }

    fn is_ge(self) -> bool {
        !self.is_lt()
    }

    fn is_ne(self) -> bool {
        !self.is_eq()
    }

    fn is_le(self) -> bool {
        !self.is_gt()
    }

    fn reverse(self) -> Self {
        order(&0, &(self as i32))
    }

    fn then(self, other: Self) -> Self {
        if self.is_eq() { other } else { self }
    }

    fn then_with<F: FnOnce() -> Self>(self, other: F) -> Self {
        if self.is_eq() { other() } else { self }
    }
}

impl Copied for Ordering {}

#[library]
fn order<T: PartialOrd>(left: &T, right: &T) -> Ordering {
    if *left < *right {
        Ordering::Less
    } else if *left == *right {
        Ordering::Equal
    } else {
        Ordering::Greater
    }
}

/// The comparisons of any primitive, which lowering makes by itself.
#[library(twin)]
pub trait Compared: Primitive + PartialOrd + DevicePartialOrd {
    fn equals(&self, other: &Self) -> bool {
        *self == *other
    }

    fn partial_order(&self, other: &Self) -> Option<Ordering> {
        if *self <= *other || *self > *other { Some(order(self, other)) } else { None }
    }

    fn total_order(&self, other: &Self) -> Ordering {
        order(self, other)
    }
}

impl<T: Primitive + DevicePartialOrd> Compared for T {}

macro_rules! primitives {
    ($($ty:ident)*; $($float:ident)*) => {
        $(primitives!(@partial $ty);)*
        $(primitives!(@partial $float);)*
        $(
            #[library(twin)]
            impl Ord for $ty {
                fn cmp(&self, _: &Self) -> Ordering {
                    same_as!(<$ty as Compared>::total_order)
                }
            }
        )*
    };
    (@partial $ty:ident) => {
        #[library(twin)]
        impl PartialEq for $ty {
            fn eq(&self, _: &Self) -> bool {
                same_as!(<$ty as Compared>::equals)
            }
        }

        #[library(twin)]
        impl PartialOrd for $ty {
            fn partial_cmp(&self, _: &Self) -> Option<Ordering> {
                same_as!(<$ty as Compared>::partial_order)
            }
        }
    };
}

primitives!(bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 f64);

#[library(twin)]
impl<A: PartialEq<B> + ?Sized, B: ?Sized> PartialEq<&B> for &A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }

    fn ne(&self, other: &&B) -> bool {
        **self != **other
    }
}

/// The other references are compared as shared ones are.
macro_rules! references {
    ($($left:ty, $right:ty;)*) => {$(
        #[library(twin)]
        impl<A: PartialEq<B> + ?Sized, B: ?Sized> PartialEq<$right> for $left {
            fn eq(&self, _: &$right) -> bool {
                same_as!(<&A as DevicePartialEq<&B>>::eq)
            }

            fn ne(&self, _: &$right) -> bool {
                same_as!(<&A as DevicePartialEq<&B>>::ne)
            }
        }
    )*};
}

references! {
    &mut A, &mut B;
    &mut A, &B;
    &A, &mut B;
}

#[library(twin)]
impl<A: PartialOrd<B> + ?Sized, B: ?Sized> PartialOrd<&B> for &A {
    fn partial_cmp(&self, other: &&B) -> Option<Ordering> {
        PartialOrd::partial_cmp(*self, *other)
    }

    fn lt(&self, other: &&B) -> bool {
        **self < **other
    }

    fn le(&self, other: &&B) -> bool {
        **self <= **other
    }

    fn gt(&self, other: &&B) -> bool {
        **self > **other
    }

    fn ge(&self, other: &&B) -> bool {
        **self >= **other
    }
}

#[library(twin)]
impl<A: Ord + ?Sized> Ord for &A {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(*self, *other)
    }
}

#[library(twin)]
impl<A: PartialOrd<B> + ?Sized, B: ?Sized> PartialOrd<&mut B> for &mut A {
    fn partial_cmp(&self, other: &&mut B) -> Option<Ordering> {
        PartialOrd::partial_cmp(&**self, &**other)
    }
}

#[library(twin)]
impl<A: Ord + ?Sized> Ord for &mut A {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&**self, &**other)
    }
}

#[library(twin)]
impl PartialEq for Ordering {
    fn eq(&self, other: &Self) -> bool {
        *self as i32 == *other as i32
    }
}

#[library(twin)]
impl PartialOrd for Ordering {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

#[library(twin)]
impl Ord for Ordering {
    fn cmp(&self, other: &Self) -> Ordering {
        order(&(*self as i32), &(*other as i32))
    }
}

#[library(twin)]
impl<A: PartialEq<B>, B> PartialEq<[B]> for [A] {
    fn eq(&self, other: &[B]) -> bool {
        // `core` asks the items' `ne`.
        self.len() == other.len() && !(0..self.len()).any(|index| self[index] != other[index])
    }
}

/// The comparisons between an array and a slice, or a reference to one.
macro_rules! mixed_sequences {
    ($($left:ty, $right:ty;)*) => {$(
        #[library(twin)]
        impl<A: PartialEq<B>, B, const N: usize> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self[..] == other[..]
            }
        }
    )*};
}

mixed_sequences! {
    [A], [B; N];
    &[A], [B; N];
    &mut [A], [B; N];
    [A; N], [B];
    [A; N], &[B];
    [A; N], &mut [B];
}

#[library(twin)]
impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        for index in 0..self.len().min(other.len()) {
            let order = T::partial_cmp(&self[index], &other[index]);
            if order != Some(Ordering::Equal) {
                return order;
            }
        }
        Some(order(&self.len(), &other.len()))
    }
}

#[library(twin)]
impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &Self) -> Ordering {
        for index in 0..self.len().min(other.len()) {
            let order = T::cmp(&self[index], &other[index]);
            if order != Ordering::Equal {
                return order;
            }
        }
        order(&self.len(), &other.len())
    }
}
