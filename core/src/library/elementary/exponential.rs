//! Exponentials and the hyperbolic functions.
//!
//! Each writes its argument as `doublings * ln(2) + rest`, where `rest` is at most `ln(2) / 2`. Two polynomials give
//! `cosh(rest)` and `sinh(rest)`, whose sum is `e^rest`, and the power of two goes into the exponent's bits at the end.

use super::constants::Real;
use super::pair::{Pair, ordered_sum, polynomial, product, quotient, rounded, single};
use crate::library::float_parts::{bias, constant, is_small, is_tiny, is_undefined, is_within, nearest, odd};
use crate::library::float_parts::{power_of_two, replaced_if, scaled};
use crate::library::intrinsics::cast;
use spirula_macros::library;

/// `e^x = 2^doublings * (1 + linear + odd + even)`, and `e^-x = 2^-doublings * (1 - linear - odd + even)`.
#[library]
pub struct Expansion<T> {
    doublings: i32,
    linear: T,
    odd: T,
    even: T,
}

#[library(twin)]
fn expansion<T: Real>(doublings: i32, rest: Pair<T>) -> Expansion<T> {
    let x = rounded(rest);
    let square = x * x;
    let odd = rest.low + x * square * polynomial(square, T::SINH);
    Expansion { doublings, linear: rest.high, odd, even: square * polynomial(square, T::COSH) }
}

/// `x` must be within [`reach`], and normalised.
#[library(twin)]
pub fn expanded<T: Real>(x: Pair<T>) -> Expansion<T> {
    let doublings = nearest(x.high * rounded(T::LOG_TWO_E));
    let count = cast::<i32, T>(doublings);
    expansion(doublings, Pair { high: x.high - count * T::LN_TWO.high, low: x.low - count * T::LN_TWO.low })
}

/// Beyond this, the power of `e` or of two is zero or infinite.
#[library(twin)]
pub fn reach<T: Real>() -> T {
    cast(bias::<T>() + T::FRACTION_BITS as i32 + 2)
}

/// The nearest number that is within `limit`. NaN gives one of the ends.
#[library(twin)]
pub fn limited<T: Real>(x: T, limit: T) -> T {
    if is_within(x, limit) { x } else { limit.copysign(x) }
}

/// `first + linear + odd + even`, which is rounded about once. `first` must be zero, or larger than `linear`.
#[library(twin)]
fn added_to<T: Real>(first: T, terms: &Expansion<T>) -> T {
    let head = ordered_sum(first, terms.linear);
    head.high + (head.low + (terms.odd + terms.even))
}

#[library(twin)]
pub fn evaluated<T: Real>(terms: Expansion<T>) -> T {
    scaled(added_to(T::ONE, &terms), terms.doublings)
}

#[library(twin)]
pub fn exp<T: Real>(x: T) -> T {
    replaced_if(is_undefined(x), x, evaluated(expanded(single(limited(x, reach::<T>())))))
}

#[library(twin)]
pub fn exp2<T: Real>(x: T) -> T {
    let near = limited(x, reach::<T>());
    let doublings = nearest(near);
    let rest = product(single(near - cast::<i32, T>(doublings)), T::LN_TWO);
    replaced_if(is_undefined(x), x, evaluated(expansion(doublings, rest)))
}

/// `2^-halvings`, or any number that is lost beside 1 if that is.
#[library(twin)]
fn halved<T: Real>(halvings: i32) -> T {
    power_of_two(-halvings.min(64))
}

/// `1 - halved(halvings)`. The zero is chosen, so that `fast_math` can't add a small term to the 1 first.
#[library(twin)]
fn one_less_halved<T: Real>(halvings: i32) -> T {
    let difference = T::ONE - halved::<T>(halvings);
    if halvings == 0 { T::ZERO } else { difference }
}

#[library(twin)]
pub fn exp_m1<T: Real>(x: T) -> T {
    // Below -40 the result is -1.
    let terms = expanded(single(limited(x, reach::<T>()).max(constant::<T>(-40.0))));
    let size = scaled(added_to(one_less_halved::<T>(terms.doublings), &terms).abs(), terms.doublings);
    odd(x, is_tiny(x) | is_undefined(x), size)
}

/// `(e^|x| + e^-|x|) / 2` or `(e^|x| - e^-|x|) / 2`. The half is taken before the result can overflow.
#[library(twin)]
fn hyperbolic<T: Real>(x: T, is_sum: bool) -> T {
    let terms = expanded(single(limited(x.abs(), reach::<T>())));
    let more = T::ONE + halved::<T>(2 * terms.doublings);
    let less = one_less_halved::<T>(2 * terms.doublings);
    let even_weight = if is_sum { more } else { less };
    let odd_weight = if is_sum { less } else { more };
    let head = ordered_sum(even_weight, odd_weight * terms.linear);
    scaled(head.high + (head.low + (even_weight * terms.even + odd_weight * terms.odd)), terms.doublings - 1)
}

#[library(twin)]
pub fn sinh<T: Real>(x: T) -> T {
    odd(x, is_small(x) | is_undefined(x), hyperbolic(x, false))
}

#[library(twin)]
pub fn cosh<T: Real>(x: T) -> T {
    replaced_if(is_undefined(x), x, hyperbolic(x, true))
}

/// `(e^2x - 1) / (e^2x + 1)`, with both divided by the power of two.
#[library(twin)]
pub fn tanh<T: Real>(x: T) -> T {
    // Above 20 the result is 1.
    let size = limited(x.abs(), constant::<T>(20.0));
    let terms = expanded(single(size + size));
    let dividend = added_to(one_less_halved::<T>(terms.doublings), &terms);
    let two = halved::<T>(terms.doublings - 1);
    let divisor = ordered_sum(dividend.max(two), dividend.min(two));
    odd(x, is_small(x) | is_undefined(x), rounded(quotient(single(dividend), divisor)))
}
