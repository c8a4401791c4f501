//! Tuples of up to six items.

use super::convert::{Copied, Preset};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use spirula_macros::library;

impl Copied for () {}

impl Preset for () {
    const DEFAULT: Self = ();
}

#[library(twin)]
impl PartialEq for () {
    fn eq(&self, (): &()) -> bool {
        true
    }
}

#[library(twin)]
impl PartialOrd for () {
    fn partial_cmp(&self, (): &()) -> Option<Ordering> {
        Some(Ordering::Equal)
    }
}

#[library(twin)]
impl Ord for () {
    fn cmp(&self, (): &()) -> Ordering {
        Ordering::Equal
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt)*))*) => {$(
        #[library(twin)]
        impl<$($ty: Clone),*> Clone for ($($ty,)*) {
            fn clone(&self) -> Self {
                ($($ty::clone(&self.$index),)*)
            }
        }

        #[library(twin)]
        impl<$($ty: Default),*> Default for ($($ty,)*) {
            fn default() -> Self {
                ($($ty::default(),)*)
            }
        }

        #[library(twin)]
        impl<$($ty: PartialEq),*> PartialEq for ($($ty,)*) {
            fn eq(&self, other: &Self) -> bool {
                $(self.$index == other.$index)&&*
            }

            fn ne(&self, other: &Self) -> bool {
                $(self.$index != other.$index)||*
            }
        }

        #[library(twin)]
        impl<$($ty: PartialOrd),*> PartialOrd for ($($ty,)*) {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                let mut order = Some(Ordering::Equal);
                $(if order == Some(Ordering::Equal) {
                    order = $ty::partial_cmp(&self.$index, &other.$index);
                })*
                order
            }
        }

        #[library(twin)]
        impl<$($ty: Ord),*> Ord for ($($ty,)*) {
            fn cmp(&self, other: &Self) -> Ordering {
                Ordering::Equal $(.then_with(|| $ty::cmp(&self.$index, &other.$index)))*
            }
        }

        #[library(twin)]
        impl<$($ty: Hash),*> Hash for ($($ty,)*) {
            fn hash<H: Hasher>(&self, state: &mut H) {
                $($ty::hash(&self.$index, state);)*
            }
        }
    )*};
}

tuples!((A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5));

macro_rules! arrays {
    ($($len:literal: $tuple:ty = $($item:ident)*;)*) => {$(
        #[library(twin)]
        impl<T> From<[T; $len]> for $tuple {
            fn from([$($item),*]: [T; $len]) -> Self {
                ($($item,)*)
            }
        }

        #[library(twin)]
        impl<T> From<$tuple> for [T; $len] {
            fn from(($($item,)*): $tuple) -> Self {
                [$($item),*]
            }
        }
    )*};
}

arrays! {
    2: (T, T) = a b;
    3: (T, T, T) = a b c;
    4: (T, T, T, T) = a b c d;
}
