//! The type that a bare literal falls back to, found through aliases.

use super::{Choose, Slot};

/// What a literal that could be a `T` is if nothing says otherwise, where `KIND` is `Slot::<T>::LITERAL`.
pub type Defaulted<T, const KIND: char> = <Literal<KIND> as Choose<T>>::Chosen;

pub struct Literal<const KIND: char>;

impl<T: ?Sized> Choose<T> for Literal<'-'> {
    type Chosen = T;
}

macro_rules! literals {
    ($($kind:literal $default:ty: $($ty:ty)*;)*) => {$(
        impl<T: ?Sized> Choose<T> for Literal<$kind> {
            type Chosen = $default;
        }

        $(impl Slot<$ty> {
            pub const LITERAL: char = $kind;
        })*
    )*};
}

literals! {
    'i' i32: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize;
    'f' f64: f32 f64;
}

pub trait WithoutLiteral {
    const LITERAL: char = '-';
}

impl<T: ?Sized> WithoutLiteral for Slot<T> {}
