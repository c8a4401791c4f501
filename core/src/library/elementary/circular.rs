//! The sine, cosine and tangent, and their inverses.

use super::constants::Real;
use super::exponential::limited;
use super::pair::{Pair, multiple, normalised, ordered_sum, polynomial, quotient, root, rounded, single, sum};
use super::reduction::{Reduced, reduced};
use crate::library::float_parts::{
    constant, is_endless, is_small, is_undefined, is_within, is_zero, magnitude, negated_if, odd,
};
use crate::library::float_parts::{power_of_two, replaced_if, scaled, unpacked};
use crate::library::intrinsics::cast;
use spirula_macros::library;

/// The odd function whose terms from `x³` on are `coefficients`, at a pair with a low part in its last places.
#[library(twin)]
fn odd_series<T: Real>(x: Pair<T>, coefficients: &[T]) -> Pair<T> {
    let square = x.high * x.high;
    Pair { high: x.high, low: x.low + x.high * square * polynomial(square, coefficients) }
}

#[library(twin)]
fn cosine_series<T: Real>(x: Pair<T>) -> Pair<T> {
    let square = x.high * x.high;
    let Pair { high, low } = ordered_sum(T::ONE, square * -T::HALF);
    Pair { high, low: low + (square * square * polynomial(square, T::COSINE) - x.high * x.low) }
}

/// The sine and the cosine. The compiler drops what only the unused one needs.
#[library(twin)]
pub fn sin_cos<T: Real>(x: T) -> (T, T) {
    let Reduced { quarters, rest } = reduced(x.abs());
    let sine = rounded(odd_series(rest, T::SINE));
    let cosine = rounded(cosine_series(rest));
    let turned_sine = |quarters: u32| negated_if(quarters & 2 != 0, if quarters & 1 == 0 { sine } else { cosine });
    (replaced_if(is_small(x), x, negated_if(x.is_sign_negative(), turned_sine(quarters))), turned_sine(quarters + 1))
}

#[library(twin)]
pub fn tan<T: Real>(x: T) -> T {
    let Reduced { quarters, rest } = reduced(x.abs());
    let sine = normalised(odd_series(rest, T::SINE));
    let cosine = normalised(cosine_series(rest));
    let is_turned = quarters & 1 != 0;
    let ratio = quotient(if is_turned { cosine } else { sine }, if is_turned { sine } else { cosine });
    replaced_if(is_small(x), x, negated_if(is_turned != x.is_sign_negative(), rounded(ratio)))
}

/// `eighths * π/4 + factor * angle`, where the factor is a power of two and the first term is zero or the larger.
#[library(twin)]
fn turned<T: Real>(eighths: i32, factor: T, angle: Pair<T>) -> T {
    rounded(sum(multiple(T::EIGHTH_TURN, cast::<i32, T>(eighths)), multiple(angle, factor)))
}

/// `asin(|x|)` below a half. From there on it is half of `acos(|x|)`, by the formula for the sine of half an angle.
#[library(twin)]
fn small_arcsine<T: Real>(x: T) -> Pair<T> {
    let is_low = is_within(x, T::HALF);
    let half_versine = T::HALF - T::HALF * x.abs();
    let half_sine = root(single(half_versine));
    let sine = if is_low { single(x.abs()) } else { half_sine };
    let square = if is_low { x * x } else { half_versine };
    Pair { high: sine.high, low: sine.low + rounded(sine) * square * polynomial(square, T::ARCSINE) }
}

#[library(twin)]
pub fn asin<T: Real>(x: T) -> T {
    let angle = small_arcsine(x);
    let is_low = is_within(x, T::HALF);
    let size = turned(if is_low { 0 } else { 2 }, if is_low { T::ONE } else { constant::<T>(-2.0) }, angle);
    replaced_if(magnitude(x) > T::ONE.to_bits(), T::NOT_A_NUMBER, odd(x, is_small(x), size))
}

#[library(twin)]
pub fn acos<T: Real>(x: T) -> T {
    let angle = small_arcsine(x);
    let is_low = is_within(x, T::HALF);
    let eighths = if is_low { 2 } else { 4 * x.is_sign_negative() as i32 };
    let factor = negated_if(x.is_sign_negative(), if is_low { -T::ONE } else { constant::<T>(2.0) });
    replaced_if(magnitude(x) > T::ONE.to_bits(), T::NOT_A_NUMBER, turned(eighths, factor, angle))
}

/// The angle between an axis and a point that is `long` along it and `short` beside it.
///
/// `is_steep` says that the axis is that of `y`, and `is_behind` that `x` is negative.
#[library(twin)]
fn direction<T: Real>(short: T, long: T, is_steep: bool, is_behind: bool) -> T {
    // Near the diagonal, the angle is measured back from there. The difference is then exact.
    let is_diagonal = short + short > long;
    let rise = if is_diagonal { long - short } else { short };
    let run = if is_diagonal { ordered_sum(long, short) } else { single(long) };
    let angle = odd_series(normalised(quotient(single(rise), run)), T::ARCTANGENT);
    let eighths = if is_diagonal { 1 } else { 2 * is_steep as i32 };
    let factor = if is_diagonal ^ is_steep ^ is_behind { -T::ONE } else { T::ONE };
    turned(if is_behind { 4 - eighths } else { eighths }, factor, angle)
}

#[library(twin)]
pub fn atan<T: Real>(x: T) -> T {
    let size = limited(x.abs(), power_of_two::<T>(60));
    let angle = direction(size.min(T::ONE), size.max(T::ONE), size > T::ONE, false);
    odd(x, is_small(x) | is_undefined(x), angle)
}

#[library(twin)]
pub fn atan2<T: Real>(y: T, x: T) -> T {
    let is_steep = magnitude(y) > magnitude(x);
    let is_behind = x.is_sign_negative();
    let short = replaced_if(is_steep, x, y);
    let long = replaced_if(is_steep, y, x);
    let short_parts = unpacked(short);
    let long_parts = unpacked(long);
    let is_on_axis = is_zero(short) | is_endless(long) & !is_endless(short);
    let doublings = if is_on_axis { -4096 } else { short_parts.exponent - long_parts.exponent };
    // A slope below 2⁻⁶⁰ is its own angle, and is lost beside a quarter turn. It is scaled last, since it may underflow.
    let kept = doublings.max(-60);
    let angle =
        direction(short_parts.significand * power_of_two::<T>(kept), long_parts.significand, is_steep, is_behind);
    let angle = scaled(angle, if is_steep | is_behind { 0 } else { doublings - kept });
    replaced_if(is_undefined(long) | is_undefined(short), T::NOT_A_NUMBER, angle.copysign(y))
}
