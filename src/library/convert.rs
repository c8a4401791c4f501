//! `Clone`, `Default`, `From` and `Into`.

use super::intrinsics::cast;
use super::ops::twin_trait;
use spirula_macros::library;

twin_trait!(
    pub trait DeviceClone: Clone {
        fn clone(&self) -> Self;
    }
);
twin_trait!(
    pub trait DeviceDefault: Default {
        fn default() -> Self;
    }
);
twin_trait!(
    pub trait DeviceFrom<T>: From<T> {
        fn from(value: T) -> Self;
    }
);
twin_trait!(
    pub trait DeviceInto<T>: Into<T> {
        fn into(self) -> T;
    }
);

#[library(twin)]
impl<T> From<T> for T {
    fn from(value: T) -> Self {
        value
    }
}

#[library(twin)]
impl<T, U: From<T>> Into<U> for T {
    fn into(self) -> U {
        U::from(self)
    }
}

#[library(twin)]
impl<T: ?Sized> Clone for &T {
    fn clone(&self) -> Self {
        *self
    }
}

/// Each primitive, with its default and the primitives that convert to it without loss.
macro_rules! primitives {
    ($($ty:ident = $default:literal from $($narrower:ident)*;)*) => {$(
        #[library(twin)]
        impl Clone for $ty {
            fn clone(&self) -> Self {
                *self
            }
        }

        #[library(twin)]
        impl Default for $ty {
            fn default() -> Self {
                $default
            }
        }

        $(
            #[library(twin)]
            impl From<$narrower> for $ty {
                fn from(value: $narrower) -> Self {
                    cast(value)
                }
            }
        )*
    )*};
}

primitives! {
    bool = false from;
    char = '\0' from u8;
    u8 = 0 from bool;
    u16 = 0 from bool u8;
    u32 = 0 from bool u8 u16 char;
    u64 = 0 from bool u8 u16 u32 char;
    usize = 0 from bool u8 u16;
    i8 = 0 from bool;
    i16 = 0 from bool u8 i8;
    i32 = 0 from bool u8 u16 i8 i16;
    i64 = 0 from bool u8 u16 u32 i8 i16 i32;
    isize = 0 from bool u8 i8 i16;
    f32 = 0.0 from bool u8 u16 i8 i16;
    f64 = 0.0 from bool u8 u16 u32 i8 i16 i32 f32;
}
