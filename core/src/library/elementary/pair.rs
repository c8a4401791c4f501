//! Arithmetic on unevaluated sums of two floats, with about one and a half times the digits of one.
//!
//! A product is made exact by cutting each factor to half its digits, so nothing needs a fused multiply-add. Quotients
//! and roots come from Newton's method, which starts from a guess that is linear in the bits. All values must be far from
//! overflow and underflow.
//!
//! With `fast_math` a driver may cancel the terms that recover a rounding error, so there each operation is the plain
//! one. A caller must therefore need the low parts only for its last few digits.

use super::constants::Real;
use crate::library::array::unrolled;
use crate::library::float_parts::constant;
use crate::library::float_parts::from_bits;
use crate::library::instructions;
use crate::library::intrinsics::is_fast_math;
use crate::library::number::{Float, Number};
use spirula_macros::library;

/// `high + low`. It is *normalised* if `high` is that sum, rounded.
#[library]
#[derive(Clone, Copy)]
pub struct Pair<T> {
    pub high: T,
    pub low: T,
}

#[library(twin)]
pub fn single<T: Float>(value: T) -> Pair<T> {
    // Adding negative zero changes nothing, so a driver can drop it.
    Pair { high: value, low: T::EMPTY_SUM }
}

#[library(twin)]
pub fn rounded<T: Float>(value: Pair<T>) -> T {
    value.high + value.low
}

#[library(twin)]
pub fn normalised<T: Float>(value: Pair<T>) -> Pair<T> {
    ordered_sum(value.high, value.low)
}

/// The exact sum, normalised. `first` must be a multiple of the last place of `second`, as it is if it is the larger.
#[library(twin)]
pub fn ordered_sum<T: Float>(first: T, second: T) -> Pair<T> {
    let high = first + second;
    if is_fast_math() { single(high) } else { Pair { high, low: second - (high - first) } }
}

/// The same for pairs, whose high parts must be in that order. The result is not normalised.
#[library(twin)]
pub fn sum<T: Float>(first: Pair<T>, second: Pair<T>) -> Pair<T> {
    let Pair { high, low } = ordered_sum(first.high, second.high);
    Pair { high, low: low + (first.low + second.low) }
}

/// `value` times a factor that makes the high part exact, such as a power of two.
#[library(twin)]
pub fn multiple<T: Float>(value: Pair<T>, factor: T) -> Pair<T> {
    Pair { high: value.high * factor, low: value.low * factor }
}

/// The leading half of the digits.
#[library(twin)]
fn shortened<T: Float>(value: T) -> T {
    from_bits(value.to_bits() & !T::Bits::ZERO << (T::FRACTION_BITS / 2 + 1))
}

/// The low parts must be about as small as half of the digits. So is that of the result.
#[library(twin)]
pub fn product<T: Float>(left: Pair<T>, right: Pair<T>) -> Pair<T> {
    if is_fast_math() {
        return single(rounded(left) * rounded(right));
    }
    let left_short = shortened(left.high);
    let right_short = shortened(right.high);
    let left_rest = (left.high - left_short) + left.low;
    let right_rest = (right.high - right_short) + right.low;
    Pair { high: left_short * right_short, low: left_short * right_rest + left_rest * rounded(right) }
}

/// Within about one unit in the last place.
#[library(twin)]
pub fn reciprocal<T: Real>(value: T) -> T {
    if is_fast_math() {
        return instructions::divide(T::ONE, value);
    }
    // Negating the bits about negates the logarithm. The factor centres the error, which is then 5%.
    let mut guess = from_bits::<T>(constant::<T>(0.9495).to_bits() + T::ONE.to_bits() - value.to_bits());
    unrolled(0..T::NEWTON_STEPS, &mut |_| guess = guess * (constant::<T>(2.0) - value * guess));
    guess
}

/// The divisor must be normalised. The result's low part is as small as half of the digits.
#[library(twin)]
pub fn quotient<T: Real>(dividend: Pair<T>, divisor: Pair<T>) -> Pair<T> {
    if is_fast_math() {
        return single(instructions::divide(rounded(dividend), divisor.high));
    }
    let inverse = reciprocal(divisor.high);
    let high = shortened(dividend.high * inverse);
    let short = shortened(divisor.high);
    let remainder = (dividend.high - high * short) - high * ((divisor.high - short) + divisor.low) + dividend.low;
    Pair { high, low: remainder * inverse }
}

/// The square root of a normalised pair, which may be zero.
#[library(twin)]
pub fn root<T: Real>(square: Pair<T>) -> Pair<T> {
    if is_fast_math() {
        return single(instructions::sqrt(square.high));
    }
    // The guess for the reciprocal of the root is 3.5% off at most. The last step works on the root itself.
    let bits = constant::<T>(0.9662).to_bits() + (T::ONE.to_bits() >> 1) - (square.high.to_bits() >> 1);
    let mut inverse = from_bits::<T>(bits);
    let half = T::HALF * square.high;
    unrolled(1..T::NEWTON_STEPS, &mut |_| inverse = inverse * (constant::<T>(1.5) - half * inverse * inverse));
    let high = square.high * inverse;
    let short = shortened(high);
    let remainder = (square.high - short * short) - (high - short) * (high + short) + square.low;
    Pair { high, low: remainder * (T::HALF * inverse) }
}

/// By Horner's rule, with the coefficients from the lowest.
#[library(twin)]
pub fn polynomial<T: Float>(x: T, coefficients: &[T]) -> T {
    let last = coefficients.len() - 1;
    let mut value = coefficients[last];
    unrolled(0..last, &mut |step| value = value * x + coefficients[last - 1 - step]);
    value
}
