//! What the library's generic code knows about each type of number. One generic twin costs a user's build a tenth of
//! what a twin for each type would.

use super::cmp::{DeviceOrd, DevicePartialOrd};
use super::ops::twin_traits::*;
use crate::shadow::{Data, Primitive};

/// A type that an iterator can add up and multiply out.
pub trait Ring: Data + Copy + DeviceAdd<Output = Self> + DeviceMul<Output = Self> {
    /// The sum of nothing, which for floats is negative zero.
    const EMPTY_SUM: Self;
    const ONE: Self;
}

pub trait Number:
    Primitive + Ring + DevicePartialOrd + DeviceSub<Output = Self> + DeviceDiv<Output = Self> + DeviceRem<Output = Self>
{
    const ZERO: Self;
}

pub trait Integer:
    Number
    + DeviceOrd
    + DeviceNot<Output = Self>
    + DeviceBitAnd<Output = Self>
    + DeviceBitOr<Output = Self>
    + DeviceBitXor<Output = Self>
    + DeviceShl<u32, Output = Self>
    + DeviceShr<u32, Output = Self>
{
    type Unsigned: Integer;
    type Signed: Integer;
    /// The unsigned type that holds both this type's distances and any `usize`.
    type Distance: Integer;
    const WIDTH: u32;
    const LOWEST: Self;
    const HIGHEST: Self;
}

pub trait SignedInteger: Integer {}

impl<T: Integer<Signed = T>> SignedInteger for T {}

pub trait UnsignedInteger: Integer {}

impl<T: Integer<Unsigned = T>> UnsignedInteger for T {}

pub trait Float: Number + DeviceNeg<Output = Self> {
    type Bits: Integer<Unsigned = Self::Bits>;
    const SIGN: Self::Bits;
    const FRACTION_BITS: u32;
    const HALF: Self;
    /// A degree in radians, and a radian in degrees.
    const DEGREE: Self;
    const RADIAN: Self;
    const ENDLESS: Self;
    const NOT_A_NUMBER: Self;
}

macro_rules! integers {
    ($($ty:ident $unsigned:ident $signed:ident $distance:ident;)*) => {$(
        impl Number for $ty {
            const ZERO: Self = 0;
        }

        impl Ring for $ty {
            const ONE: Self = 1;
            const EMPTY_SUM: Self = 0;
        }

        impl Integer for $ty {
            type Unsigned = $unsigned;
            type Signed = $signed;
            type Distance = $distance;
            const WIDTH: u32 = Self::BITS;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
        }
    )*};
}

integers! {
    u8 u8 i8 usize;
    u16 u16 i16 usize;
    u32 u32 i32 usize;
    u64 u64 i64 u64;
    u128 u128 i128 u128;
    usize usize isize usize;
    i8 u8 i8 usize;
    i16 u16 i16 usize;
    i32 u32 i32 usize;
    i64 u64 i64 u64;
    i128 u128 i128 u128;
    isize usize isize usize;
}

macro_rules! floats {
    ($($ty:ident $bits:ident;)*) => {$(
        impl Number for $ty {
            const ZERO: Self = 0.0;
        }

        impl Ring for $ty {
            const ONE: Self = 1.0;
            const EMPTY_SUM: Self = -0.0;
        }

        impl Float for $ty {
            type Bits = $bits;
            const SIGN: $bits = 1 << ($bits::BITS - 1);
            const FRACTION_BITS: u32 = $ty::MANTISSA_DIGITS - 1;
            const HALF: Self = 0.5;
            const DEGREE: Self = $ty::to_radians(1.0);
            const RADIAN: Self = $ty::to_degrees(1.0);
            const ENDLESS: Self = $ty::INFINITY;
            const NOT_A_NUMBER: Self = $ty::NAN;
        }
    )*};
}

floats! {
    f32 u32;
    f64 u64;
}
