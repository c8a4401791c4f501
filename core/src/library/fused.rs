//! `mul_add`, rounded once. A driver may round GLSL's `Fma` twice, so this is made of exact sums and products, with the
//! rounding to odd that Boldo and Melquiond describe.

use super::float_parts::{from_bits, is_positive, is_zero, magnitude, scaled_once, unpacked, with_exponent};
use super::intrinsics::cast;
use super::number::{Float, Ring};
use spirula_macros::library;

#[library(twin)]
pub fn fused_multiply_add<T: Float>(a: T, b: T, c: T) -> T {
    // The factors are brought between 1 and 2, and the addend with them, so that nothing overflows or vanishes.
    let left = unpacked(a);
    let right = unpacked(b);
    let addend = unpacked(c);
    let scale = left.exponent + right.exponent;
    let reach = 2 * T::FRACTION_BITS as i32 + 8;
    let near = with_exponent(addend.significand, (addend.exponent - scale).clamp(-reach, reach)).copysign(c);
    let (product, product_error) = exact_product(left.significand.copysign(a), right.significand.copysign(b));
    let (sum, sum_error) = exact_sum(near, product);
    let (total, lost) = exact_sum(sum, sum_rounded_to_odd(sum_error, product_error));
    let lean = if (lost < T::ZERO) == (total < T::ZERO) { 1 } else { -1 };
    let result = scaled_once(total, scale, if lost == T::ZERO { 0 } else { lean });

    let is_ordinary = |value: T| is_positive(from_bits::<T>(magnitude(value)));
    if !is_ordinary(a) | !is_ordinary(b) {
        a * b + c
    } else if is_zero(c) {
        a * b
    } else if !is_ordinary(c) | (addend.exponent - scale > reach) {
        c
    } else if total == T::ZERO {
        T::ZERO
    } else {
        result.copysign(total)
    }
}

/// The rounded result, and what rounding lost.
#[library(twin)]
fn exact_sum<T: Float>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let part_of_b = sum - a;
    (sum, (a - (sum - part_of_b)) + (b - part_of_b))
}

#[library(twin)]
fn exact_product<T: Float>(a: T, b: T) -> (T, T) {
    let halves = |value: T| {
        let shifted = value * cast::<u32, T>((1 << (T::FRACTION_BITS / 2 + 1)) + 1);
        let high = shifted - (shifted - value);
        (high, value - high)
    };
    let (a_high, a_low) = halves(a);
    let (b_high, b_low) = halves(b);
    let product = a * b;
    (product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low)
}

/// An inexact sum ends in a 1, so that rounding it again is as good as rounding once.
#[library(twin)]
fn sum_rounded_to_odd<T: Float>(a: T, b: T) -> T {
    let (sum, error) = exact_sum(a, b);
    let truncated = sum.to_bits() - cast::<bool, T::Bits>((error < T::ZERO) != (sum < T::ZERO));
    if error == T::ZERO { sum } else { from_bits(truncated | T::Bits::ONE) }
}
