//! Numbers as arrays of bytes.

use super::array::unrolled;
use super::instructions::bitcast;
use super::intrinsics::{cast, same};
use super::number::{Integer, Number};
use crate::shadow::{Data, Primitive};
use spirula_macros::library;

pub trait Bytes: Primitive {
    type Array: Data;
    /// The integer with the same bits.
    type Bits: Integer;
    const ZEROS: Self::Array;
    const IS_FLOAT: bool;
}

macro_rules! numbers {
    ($($ty:ident)*; $($float:ident $bits:ident)*) => {
        $(numbers!(@one $ty $ty false);)*
        $(numbers!(@one $float $bits true);)*
    };
    (@one $ty:ident $bits:ident $is_float:literal) => {
        impl Bytes for $ty {
            type Array = [u8; size_of::<$ty>()];
            type Bits = $bits;
            const ZEROS: Self::Array = [0; _];
            const IS_FLOAT: bool = $is_float;
        }
    };
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 u32 f64 u64);

#[library(first_methods = ByteMethods)]
impl<T: Bytes> T {
    fn to_le_bytes(self) -> T::Array {
        to_bytes(self, false)
    }

    fn to_be_bytes(self) -> T::Array {
        to_bytes(self, true)
    }

    fn to_ne_bytes(self) -> T::Array {
        to_bytes(self, IS_HOST_BIG_ENDIAN)
    }

    fn from_le_bytes(bytes: T::Array) -> Self {
        from_bytes(bytes, false)
    }

    fn from_be_bytes(bytes: T::Array) -> Self {
        from_bytes(bytes, true)
    }

    fn from_ne_bytes(bytes: T::Array) -> Self {
        from_bytes(bytes, IS_HOST_BIG_ENDIAN)
    }
}

pub const IS_HOST_BIG_ENDIAN: bool = cfg!(target_endian = "big");

#[library]
fn shift_of(index: usize, len: usize, is_big_endian: bool) -> u32 {
    8 * (if is_big_endian { len - 1 - index } else { index }) as u32
}

#[library(twin)]
fn to_bytes<T: Bytes>(value: T, is_big_endian: bool) -> T::Array {
    let bits: T::Bits = if T::IS_FLOAT { bitcast(value) } else { same(value) };
    let mut array = T::ZEROS;
    let bytes: &mut [u8] = same(&mut array);
    let len = bytes.len();
    unrolled(0..len, &mut |index| bytes[index] = cast(bits >> shift_of(index, len, is_big_endian)));
    array
}

#[library(twin)]
fn from_bytes<T: Bytes>(array: T::Array, is_big_endian: bool) -> T {
    let bytes: &[u8] = same(&array);
    let mut bits = T::Bits::ZERO;
    let len = bytes.len();
    unrolled(0..len, &mut |index| {
        bits = bits | cast::<u8, T::Bits>(bytes[index]) << shift_of(index, len, is_big_endian)
    });
    if T::IS_FLOAT { bitcast(bits) } else { same(bits) }
}
