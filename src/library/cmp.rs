//! `core::cmp`.

use super::ops::twin_trait;
use core::cmp::Ordering;
use spirula_macros::library;

#[library(twin)]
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
    pub trait DeviceOrd: Ord + DevicePartialOrd + Sized {
        fn cmp(&self, other: &Self) -> Ordering;

        fn max(self, other: Self) -> Self {
            if other < self { self } else { other }
        }

        fn min(self, other: Self) -> Self {
            if other < self { other } else { self }
        }

        fn clamp(self, min: Self, max: Self) -> Self {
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

macro_rules! primitives {
    ($($ty:ident)*; $($float:ident)*) => {
        $(primitives!(@partial $ty);)*
        $(primitives!(@partial $float);)*
        $(
            #[library(twin)]
            impl Ord for $ty {
                fn cmp(&self, other: &Self) -> Ordering {
                    order(self, other)
                }
            }
        )*
    };
    (@partial $ty:ident) => {
        #[library(twin)]
        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                *self == *other
            }
        }

        #[library(twin)]
        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                if self <= other || self > other { Some(order(self, other)) } else { None }
            }
        }
    };
}

primitives!(bool char u8 u16 u32 u64 usize i8 i16 i32 i64 isize; f32 f64);

#[library(twin)]
impl<A: PartialEq<B> + ?Sized, B: ?Sized> PartialEq<&B> for &A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }

    fn ne(&self, other: &&B) -> bool {
        **self != **other
    }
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
impl<A: Ord> Ord for &A {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(*self, *other)
    }
}

#[library(twin)]
impl PartialEq for Ordering {
    fn eq(&self, other: &Self) -> bool {
        *self as i32 == *other as i32
    }
}
