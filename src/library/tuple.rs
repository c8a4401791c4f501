//! Tuples of up to six items.

use super::convert::{Copied, Preset};
use core::cmp::Ordering;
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
    )*};
}

tuples!((A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5));
