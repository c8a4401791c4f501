//! `mul_add`, rounded once. A driver may round GLSL's `Fma` twice, so this is made of exact sums and products, with the
//! rounding to odd that Boldo and Melquiond describe.

use super::intrinsics::{cast, op1};
use super::number::{Float, Ring};
use crate::spirv;
use spirula_macros::library;

#[library(twin)]
pub fn fused_multiply_add<T: Float>(a: T, b: T, c: T) -> T {
    // The factors are brought between 1 and 2, and the addend with them, so that nothing overflows or vanishes.
    let (scale, reach) = (exponent(a) + exponent(b), 2 * T::FRACTION_BITS as i32 + 8);
    let addend = with_exponent(c, (exponent(c) - scale).clamp(-reach, reach));
    let (product, product_error) = exact_product(with_exponent(a, 0), with_exponent(b, 0));
    let (sum, sum_error) = exact_sum(addend, product);
    let scaled = sum + sum_rounded_to_odd(sum_error, product_error);
    if !a.is_normal() | !b.is_normal() {
        a * b + c
    } else if c == T::ZERO {
        a * b
    } else if !c.is_finite() | (exponent(c) - scale > reach) {
        c
    } else if c.is_normal() {
        scaled * with_exponent(T::ONE, scale >> 1) * with_exponent(T::ONE, (scale + 1) >> 1)
    } else {
        a * b + c
    }
}

#[library(twin)]
pub fn exponent<T: Float>(value: T) -> i32 {
    let field = |value: T| cast::<T::Bits, i32>(value.abs().to_bits() >> T::FRACTION_BITS);
    field(value) - field(T::ONE)
}

#[library(twin)]
fn with_exponent<T: Float>(value: T, wanted: i32) -> T {
    from_bits(value.to_bits() + (cast::<i32, T::Bits>(wanted - exponent(value)) << T::FRACTION_BITS))
}

#[library(twin)]
fn from_bits<T: Float>(bits: T::Bits) -> T {
    op1::<spirv::Bitcast, _, _>(bits)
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
    let ((a_high, a_low), (b_high, b_low), product) = (halves(a), halves(b), a * b);
    (product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low)
}

/// An inexact sum ends in a 1, so that rounding it again is as good as rounding once.
#[library(twin)]
fn sum_rounded_to_odd<T: Float>(a: T, b: T) -> T {
    let (sum, error) = exact_sum(a, b);
    let truncated = sum.to_bits() - cast::<bool, T::Bits>((error < T::ZERO) != (sum < T::ZERO));
    if error == T::ZERO { sum } else { from_bits(truncated | T::Bits::ONE) }
}
