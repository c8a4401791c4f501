//! The methods of floats. Where SPIR-V leaves a result undefined, the op is kept from those operands.

use super::convert::Copied;
use super::float_parts::exponent;
use super::fused::fused_multiply_add;
use super::instructions::{self, bitcast};
use super::intrinsics::{
    cast, functions_flush_denormals, functions_lose_specials, has_multiply_add, multiply_add,
    must_round_doubles_by_bits,
};
use super::number::{Float, Number, Ring};
use crate::shadow::Primitive;
use core::cmp::Ordering;
use core::num::FpCategory;
use spirula_macros::library;

#[library(foreign)]
enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

impl Copied for FpCategory {}

#[library(twin)]
impl PartialEq for FpCategory {
    fn eq(&self, other: &Self) -> bool {
        *self as u32 == *other as u32
    }
}

#[library(first_methods = FloatMethods)]
impl<T: Float> T {
    fn to_int_unchecked<I: Primitive>(self) -> I {
        cast(self)
    }

    fn to_bits(self) -> T::Bits {
        bitcast(self)
    }

    fn from_bits(bits: T::Bits) -> Self {
        bitcast(bits)
    }

    fn is_nan(self) -> bool {
        self != self
    }

    fn is_infinite(self) -> bool {
        self.abs() == T::ENDLESS
    }

    fn is_finite(self) -> bool {
        self.abs() < T::ENDLESS
    }

    fn is_sign_negative(self) -> bool {
        self.to_bits() >= T::SIGN
    }

    fn is_sign_positive(self) -> bool {
        !self.is_sign_negative()
    }

    fn is_normal(self) -> bool {
        self.is_finite() && self.to_bits() & !T::SIGN >= T::Bits::ONE << T::FRACTION_BITS
    }

    fn is_subnormal(self) -> bool {
        (self.to_bits() & !T::SIGN) - T::Bits::ONE < (T::Bits::ONE << T::FRACTION_BITS) - T::Bits::ONE
    }

    fn classify(self) -> FpCategory {
        match () {
            () if self.is_nan() => FpCategory::Nan,
            () if self.is_infinite() => FpCategory::Infinite,
            () if self.is_normal() => FpCategory::Normal,
            () if self.is_subnormal() => FpCategory::Subnormal,
            () => FpCategory::Zero,
        }
    }

    fn next_up(self) -> Self {
        let bits = if self.to_bits() == T::SIGN { T::Bits::ZERO } else { self.to_bits() };
        let next = if bits < T::SIGN { bits + T::Bits::ONE } else { bits - T::Bits::ONE };
        if self < T::ENDLESS { bitcast::<T::Bits, T>(next) } else { self }
    }

    fn next_down(self) -> Self {
        let flipped = |value: T| bitcast::<T::Bits, T>(value.to_bits() ^ T::SIGN);
        flipped(flipped(self).next_up())
    }

    fn total_cmp(&self, other: &Self) -> Ordering {
        let rank = |value: T| if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | T::SIGN };
        Ord::cmp(&rank(*self), &rank(*other))
    }

    fn abs(self) -> Self {
        if functions_lose_specials() { self.copysign(T::ONE) } else { instructions::abs(self) }
    }

    fn copysign(self, sign: Self) -> Self {
        bitcast::<T::Bits, T>(self.to_bits() & !T::SIGN | sign.to_bits() & T::SIGN)
    }

    fn signum(self) -> Self {
        if self.is_nan() { T::NOT_A_NUMBER } else { T::ONE.copysign(self) }
    }

    fn floor(self) -> Self {
        if T::FRACTION_BITS < 32 || !must_round_doubles_by_bits() {
            return guarded(self, instructions::floor(enlarged(self)));
        }
        if self.trunc() > self { self.trunc() - T::ONE } else { self.trunc() }
    }

    fn ceil(self) -> Self {
        if T::FRACTION_BITS < 32 || !must_round_doubles_by_bits() {
            return guarded(self, instructions::ceil(enlarged(self)));
        }
        if self.trunc() < self { self.trunc() + T::ONE } else { self.trunc() }
    }

    fn trunc(self) -> Self {
        if T::FRACTION_BITS < 32 || !must_round_doubles_by_bits() {
            return guarded(self, instructions::trunc(self));
        }
        let fraction_bits = T::FRACTION_BITS.saturating_add_signed(-exponent(self));
        let kept = if exponent(self) < 0 { T::SIGN } else { !T::Bits::ZERO << fraction_bits };
        bitcast::<T::Bits, T>(self.to_bits() & kept)
    }

    fn round_ties_even(self) -> Self {
        if T::FRACTION_BITS < 32 || !must_round_doubles_by_bits() {
            return guarded(self, instructions::round_even(self));
        }
        let is_even = (self.trunc() * T::HALF).fract() == T::ZERO;
        if is_even && self.fract().abs() == T::HALF { self.trunc() } else { self.round() }
    }

    // GLSL's `Round` may take a half either way.
    fn round(self) -> Self {
        if self.fract().abs() >= T::HALF { self.trunc() + T::ONE.copysign(self) } else { self.trunc() }
    }

    fn fract(self) -> Self {
        self - self.trunc()
    }

    fn min(self, other: Self) -> Self {
        if !functions_lose_specials() {
            return instructions::min(self, other);
        }
        if (self < other) | other.is_nan() { self } else { other }
    }

    fn max(self, other: Self) -> Self {
        if !functions_lose_specials() {
            return instructions::max(self, other);
        }
        if (self > other) | other.is_nan() { self } else { other }
    }

    fn clamp(self, min: Self, max: Self) -> Self {
        assert!(min <= max, "min > max, or either was NaN");
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }

    fn mul_add(self, factor: Self, addend: Self) -> Self {
        if has_multiply_add::<T>() {
            multiply_add(self, factor, addend)
        } else {
            fused_multiply_add(self, factor, addend)
        }
    }

    fn recip(self) -> Self {
        T::ONE / self
    }

    fn midpoint(self, other: Self) -> Self {
        let sum = self + other;
        if sum.is_finite() { sum * T::HALF } else { self * T::HALF + other * T::HALF }
    }

    fn to_radians(self) -> Self {
        self * T::DEGREE
    }

    fn to_degrees(self) -> Self {
        self * T::RADIAN
    }
}

/// `rounded`, where the instruction that made it of `value` is sure to be right. A large value is whole as it is.
#[library(twin)]
fn guarded<T: Float>(value: T, rounded: T) -> T {
    if !functions_lose_specials() {
        return rounded;
    }
    let whole_from = T::ONE.to_bits() + (cast::<u32, T::Bits>(T::FRACTION_BITS) << T::FRACTION_BITS);
    if value.to_bits() & !T::SIGN < whole_from { rounded.copysign(value) } else { value }
}

/// `value`, or if it is a denormal that might be flushed, a normal number with the same floor and ceiling.
#[library(twin)]
fn enlarged<T: Float>(value: T) -> T {
    if functions_flush_denormals() && value.is_subnormal() { T::HALF.copysign(value) } else { value }
}

/// `dividend % divisor`, exactly. `OpFRem` rounds the quotient, so it is far off when that is large.
#[library(twin)]
pub fn remainder<T: Float>(dividend: T, divisor: T) -> T {
    // Bits are compared, since a device may take a subnormal number for zero.
    let size = |value: T| value.to_bits() & !T::SIGN;
    if (size(dividend) >= size(T::ENDLESS)) | (size(divisor) - T::Bits::ONE >= size(T::ENDLESS)) {
        return T::NOT_A_NUMBER;
    }
    if size(dividend) < size(divisor) {
        return dividend;
    }
    // Long division of the significands, by as many bits at a time as there is room for.
    let (mut rest, mut exponent) = significand_and_exponent(dividend);
    let (modulus, lowest) = significand_and_exponent(divisor);
    let room = modulus.leading_zeros();
    rest = rest % modulus;
    while exponent > lowest {
        let step = room.min(exponent - lowest);
        rest = (rest << step) % modulus;
        exponent -= step;
    }
    // The leading bit of a normal significand adds one to the exponent's field.
    let shift = (rest.leading_zeros() - (T::Bits::ONE << T::FRACTION_BITS).leading_zeros()).min(lowest - 1);
    let bits = (rest << shift) + (cast::<u32, T::Bits>(lowest - 1 - shift) << T::FRACTION_BITS);
    bitcast::<T::Bits, T>(if rest == T::Bits::ZERO { rest } else { bits }).copysign(dividend)
}

#[library(twin)]
pub fn significand_and_exponent<T: Float>(value: T) -> (T::Bits, u32) {
    let bits = value.to_bits() & !T::SIGN;
    let unit = T::Bits::ONE << T::FRACTION_BITS;
    if bits < unit { (bits, 1) } else { (bits & (unit - T::Bits::ONE) | unit, cast(bits >> T::FRACTION_BITS)) }
}
