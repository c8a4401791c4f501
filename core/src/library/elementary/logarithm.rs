//! Logarithms and the inverse hyperbolic functions.
//!
//! A number is `2^doublings * (1 + excess)`, with `1 + excess` between the roots of a half and of two. Then
//! `ln(1 + excess)` is `2 * atanh(excess / (2 + excess))`, whose polynomial is short. The logarithm is kept as a pair until
//! it has been converted to its base, so one that is a whole number comes out as that.

use super::constants::Real;
use super::pair::{Pair, multiple, normalised, ordered_sum, polynomial, product, quotient, reciprocal};
use super::pair::{root, rounded, single, sum};
use crate::library::float_parts::{
    constant, is_endless, is_positive, is_small, is_tiny, is_undefined, is_within, is_zero, odd,
};
use crate::library::float_parts::{power_of_two, replaced_if, unpacked};
use crate::library::intrinsics::{cast, is_fast_math};
use core::f64::consts::SQRT_2;
use spirula_macros::library;

#[library]
pub struct Factored<T> {
    doublings: i32,
    excess: Pair<T>,
}

#[library(twin)]
pub fn factored<T: Real>(x: T) -> Factored<T> {
    let parts = unpacked(x);
    let is_high = parts.significand > constant::<T>(SQRT_2);
    let factor = if is_high { parts.significand * T::HALF } else { parts.significand };
    Factored { doublings: parts.exponent + is_high as i32, excess: single(factor - T::ONE) }
}

/// The factors of `1 + x`, with what that sum loses.
#[library(twin)]
fn factored_above_one<T: Real>(x: T) -> Factored<T> {
    let whole = ordered_sum(x.max(T::ONE), x.min(T::ONE));
    let Factored { doublings, excess } = factored(whole.high);
    let lost = whole.low * power_of_two::<T>(-doublings.min(64));
    Factored { doublings, excess: if doublings == 0 { single(x) } else { Pair { high: excess.high, low: lost } } }
}

/// The natural logarithm, normalised. `is_long` asks for the further digits that a large multiple of it needs.
#[library(twin)]
pub fn logarithm<T: Real>(Factored { doublings, excess }: Factored<T>, is_long: bool) -> Pair<T> {
    let two = constant::<T>(2.0);
    let divisor = ordered_sum(two, excess.high);
    let ratio = quotient(excess, Pair { high: divisor.high, low: divisor.low + excess.low });
    let square = rounded(ratio) * rounded(ratio);
    let higher_terms = square * polynomial(square, T::ATANH);
    let atanh = if is_long && !is_fast_math() {
        let cube = product(product(ratio, ratio), ratio);
        sum(ratio, product(cube, sum(T::THIRD, single(higher_terms))))
    } else {
        Pair { high: ratio.high, low: ratio.low + rounded(ratio) * square * (rounded(T::THIRD) + higher_terms) }
    };
    normalised(sum(multiple(T::LN_TWO, cast::<i32, T>(doublings)), multiple(atanh, two)))
}

/// `result`, unless `x` is no positive, finite number.
#[library(twin)]
fn or_special<T: Real>(x: T, result: T) -> T {
    let special = replaced_if(is_zero(x), -T::ENDLESS, replaced_if(x.is_sign_negative(), T::NOT_A_NUMBER, x));
    replaced_if(!is_positive(x), special, result)
}

#[library(twin)]
pub fn ln<T: Real>(x: T) -> T {
    or_special(x, logarithm(factored(x), false).high)
}

#[library(twin)]
pub fn log2<T: Real>(x: T) -> T {
    or_special(x, rounded(product(logarithm(factored(x), false), T::LOG_TWO_E)))
}

#[library(twin)]
pub fn log10<T: Real>(x: T) -> T {
    or_special(x, rounded(product(logarithm(factored(x), false), T::LOG_TEN_E)))
}

#[library(twin)]
pub fn ln_1p<T: Real>(x: T) -> T {
    let result = or_special(T::ONE + x, logarithm(factored_above_one(x), false).high);
    replaced_if(is_tiny(x) | is_undefined(x), x, result)
}

/// `ln(1 + excess)`, where that is about `ln(2 * size)` for a large `size`. There `excess` may have overflowed.
#[library(twin)]
fn area<T: Real>(size: T, excess: T) -> T {
    let is_large = !is_within(size, power_of_two::<T>(T::FRACTION_BITS as i32 + 3));
    let Factored { doublings, excess } = factored_above_one(if is_large { size } else { excess });
    logarithm(Factored { doublings: doublings + is_large as i32, excess }, false).high
}

#[library(twin)]
pub fn asinh<T: Real>(x: T) -> T {
    let square = x * x;
    let excess = x.abs() + square * reciprocal(T::ONE + rounded(root(single(T::ONE + square))));
    odd(x, is_small(x) | !is_within(x, T::ENDLESS), area(x.abs(), excess))
}

#[library(twin)]
pub fn acosh<T: Real>(x: T) -> T {
    let above_one = x - T::ONE;
    let excess = above_one + rounded(root(single(above_one * above_one + (above_one + above_one))));
    let is_outside = x.is_sign_negative() | is_within(x, T::ONE);
    replaced_if(is_outside, T::NOT_A_NUMBER, replaced_if(is_endless(x) | is_undefined(x), x, area(x, excess)))
}

#[library(twin)]
pub fn atanh<T: Real>(x: T) -> T {
    let size = x.abs();
    let excess = rounded(quotient(single(size + size), ordered_sum(T::ONE, -size)));
    let inside = T::HALF * logarithm(factored_above_one(excess), false).high;
    let outside = replaced_if(size == T::ONE, T::ENDLESS, T::NOT_A_NUMBER);
    odd(x, is_small(x), replaced_if(!is_within(x, T::ONE), outside, inside))
}
