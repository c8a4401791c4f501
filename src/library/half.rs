//! `half::f16`. A kernel holds its bits, and like `half` computes in `f32` and rounds, so it asks nothing of a device.

use super::convert::{Copied, Preset};
use super::intrinsics::cast;
use core::cmp::Ordering;
use half::f16;
use spirula_macros::library;

const SIGN: u32 = 0x8000;
const INFINITE: u32 = 0x7c00;
const QUIET: u32 = 0x0200;
const LEAST_NORMAL: u32 = 0x0400;
/// How many more bits of fraction an `f32` has.
const EXTRA: u32 = f32::MANTISSA_DIGITS - f16::MANTISSA_DIGITS;
/// The difference between the biases of the two exponents, at the place of an `f32`'s.
const REBIAS: u32 = ((f32::MAX_EXP - f16::MAX_EXP) as u32) << (f32::MANTISSA_DIGITS - 1);
const LEAST: f32 = f16::MIN_POSITIVE_SUBNORMAL.to_f32_const();

#[library]
fn bits(value: f16) -> u32 {
    cast(value)
}

/// The bits of the absolute value, which are ordered as the values are.
#[library]
fn size(value: f16) -> u32 {
    bits(value) & !SIGN
}

/// No `f32` in this or in [`narrowed`] matters if it is denormal, so a device that flushes those gives the same bits.
#[library]
fn widened(value: f16) -> f32 {
    let moved = (size(value) << EXTRA) + REBIAS;
    let finite = if size(value) < LEAST_NORMAL { (size(value) as f32 * LEAST).to_bits() } else { moved };
    let endless = (moved + REBIAS) | if value.is_nan() { QUIET << EXTRA } else { 0 };
    f32::from_bits((bits(value) & SIGN) << 16 | if size(value) < INFINITE { finite } else { endless })
}

#[library]
fn narrowed(value: f32) -> f16 {
    let size = value.to_bits() & !(SIGN << 16);
    let below_half = (1 << (EXTRA - 1)) - 1;
    let normal = ((size - REBIAS + below_half + (size >> EXTRA & 1)) >> EXTRA).min(INFINITE);
    // The last place of a half is that of a subnormal `f16`, so the sum is rounded there.
    let subnormal = (f32::from_bits(size) + 0.5).to_bits() - 0.5f32.to_bits();
    let number = if size < REBIAS + (LEAST_NORMAL << EXTRA) { subnormal } else { normal };
    let not_a_number = INFINITE | QUIET | size >> EXTRA & (LEAST_NORMAL - 1);
    cast(value.to_bits() >> 16 & SIGN | if size > f32::INFINITY.to_bits() { not_a_number } else { number })
}

/// An integer that is ordered as the number is, if it is one.
#[library]
fn rank(value: f16) -> i32 {
    if value.is_sign_negative() { -(size(value) as i32) } else { size(value) as i32 }
}

#[library]
fn are_numbers(left: f16, right: f16) -> bool {
    size(left).max(size(right)) <= INFINITE
}

#[library(first_methods = HalfMethods)]
impl f16 {
    fn to_bits(self) -> u16 {
        cast(self)
    }

    fn from_bits(bits: u16) -> Self {
        cast(bits)
    }

    fn to_f32(self) -> f32 {
        widened(self)
    }

    fn to_f32_const(self) -> f32 {
        widened(self)
    }

    fn from_f32(value: f32) -> Self {
        narrowed(value)
    }

    fn from_f32_const(value: f32) -> Self {
        narrowed(value)
    }

    fn to_f64(self) -> f64 {
        widened(self) as f64
    }

    fn to_f64_const(self) -> f64 {
        widened(self) as f64
    }

    fn from_f64(value: f64) -> Self {
        f16::from_f64_const(value)
    }

    // `half` reads only the high word, which fits an `f32` wherever the result is neither zero nor infinite.
    fn from_f64_const(value: f64) -> Self {
        let high = f64::from_bits(value.to_bits() >> 32 << 32);
        narrowed((if value.is_nan() { value } else { high }) as f32)
    }

    fn to_le_bytes(self) -> [u8; 2] {
        self.to_bits().to_le_bytes()
    }

    fn to_be_bytes(self) -> [u8; 2] {
        self.to_bits().to_be_bytes()
    }

    fn to_ne_bytes(self) -> [u8; 2] {
        self.to_bits().to_ne_bytes()
    }

    fn from_le_bytes(bytes: [u8; 2]) -> Self {
        cast(u16::from_le_bytes(bytes))
    }

    fn from_be_bytes(bytes: [u8; 2]) -> Self {
        cast(u16::from_be_bytes(bytes))
    }

    fn from_ne_bytes(bytes: [u8; 2]) -> Self {
        cast(u16::from_ne_bytes(bytes))
    }

    fn is_nan(self) -> bool {
        size(self) > INFINITE
    }

    fn is_infinite(self) -> bool {
        size(self) == INFINITE
    }

    fn is_finite(self) -> bool {
        size(self) < INFINITE
    }

    fn is_normal(self) -> bool {
        self.is_finite() & (size(self) >= LEAST_NORMAL)
    }

    fn is_sign_negative(self) -> bool {
        bits(self) >= SIGN
    }

    fn is_sign_positive(self) -> bool {
        bits(self) < SIGN
    }

    fn copysign(self, sign: Self) -> Self {
        cast(size(self) | bits(sign) & SIGN)
    }

    fn signum(self) -> Self {
        if self.is_nan() { self } else { f16::ONE.copysign(self) }
    }

    fn min(self, other: Self) -> Self {
        if self.is_nan() | (other < self) { other } else { self }
    }

    fn max(self, other: Self) -> Self {
        if self.is_nan() | (other > self) { other } else { self }
    }

    fn clamp(self, min: Self, max: Self) -> Self {
        assert!(min <= max);
        if self.is_nan() { self } else { self.max(min).min(max) }
    }

    fn total_cmp(&self, other: &Self) -> Ordering {
        let rank = |value: f16| rank(value) - value.is_sign_negative() as i32;
        rank(*self).cmp(&rank(*other))
    }
}

impl Copied for f16 {}

impl Preset for f16 {
    const DEFAULT: Self = Self::ZERO;
}

#[library(twin)]
impl PartialEq for f16 {
    fn eq(&self, other: &Self) -> bool {
        are_numbers(*self, *other) & (rank(*self) == rank(*other))
    }
}

#[library(twin)]
impl PartialOrd for f16 {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        are_numbers(*self, *other).then_some(rank(*self).cmp(&rank(*other)))
    }

    fn lt(&self, other: &Self) -> bool {
        are_numbers(*self, *other) & (rank(*self) < rank(*other))
    }

    fn le(&self, other: &Self) -> bool {
        are_numbers(*self, *other) & (rank(*self) <= rank(*other))
    }

    fn gt(&self, other: &Self) -> bool {
        *other < *self
    }

    fn ge(&self, other: &Self) -> bool {
        *other <= *self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident $operator:tt;)*) => {$(
        operators!(@each $name $method $operator: f16, f16; f16, &f16; &f16, f16; &f16, &f16;);
        operators!(@assign $assign $assign_method $operator: f16, &f16);
    )*};
    (@each $name:ident $method:ident $operator:tt: $($left:ty, $right:ty;)*) => {$(
        #[library(twin)]
        impl $name<$right> for $left {
            fn $method(self, right: $right) -> f16 {
                narrowed(self.to_f32() $operator right.to_f32())
            }
        }
    )*};
    (@assign $name:ident $method:ident $operator:tt: $($right:ty),*) => {$(
        #[library(twin)]
        impl $name<$right> for f16 {
            fn $method(&mut self, right: $right) {
                *self = *self $operator right;
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign +;
    Sub sub SubAssign sub_assign -;
    Mul mul MulAssign mul_assign *;
    Div div DivAssign div_assign /;
    Rem rem RemAssign rem_assign %;
}

macro_rules! values_and_references {
    ($($operand:ty, $item:ty, [$($lifetime:lifetime)?];)*) => {$(
        #[library(twin)]
        impl Neg for $operand {
            fn neg(self) -> f16 {
                cast(self.to_bits() as u32 ^ SIGN)
            }
        }

        // `half` rounds only the total.
        #[library(twin)]
        impl<$($lifetime)?> Sum<$item> for f16 {
            fn sum<I: Iterator<Item = $item>>(items: I) -> Self {
                narrowed(items.map(|item| item.to_f32()).sum())
            }
        }

        #[library(twin)]
        impl<$($lifetime)?> Product<$item> for f16 {
            fn product<I: Iterator<Item = $item>>(items: I) -> Self {
                narrowed(items.map(|item| item.to_f32()).product())
            }
        }
    )*};
}

values_and_references! {
    f16, f16, [];
    &f16, &'a f16, ['a];
}

macro_rules! conversions {
    ($($from:ident $to:ident |$value:ident| $result:expr;)*) => {$(
        #[library(twin)]
        impl From<$from> for $to {
            fn from($value: $from) -> Self {
                $result
            }
        }
    )*};
}

conversions! {
    f16 f32 |value| widened(value);
    f16 f64 |value| widened(value) as f64;
    u8 f16 |value| narrowed(value as f32);
    i8 f16 |value| narrowed(value as f32);
}
