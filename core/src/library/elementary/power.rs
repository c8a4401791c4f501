//! Powers and roots.

use super::constants::Real;
use super::exponential::{evaluated, expanded, limited, reach};
use super::logarithm::{factored, logarithm};
use super::pair::{normalised, product, root, rounded, single, sum};
use crate::library::float_parts::from_bits;
use crate::library::float_parts::{
    constant, is_endless, is_positive, is_undefined, is_within, is_zero, magnitude, negated_if, odd,
};
use crate::library::float_parts::{power_of_two, replaced_if, scaled, unpacked};
use spirula_macros::library;

/// `e^(exponent * ln(base))`. The product is a pair, since its absolute error is the result's relative one.
#[library(twin)]
pub fn powf<T: Real>(base: T, exponent: T) -> T {
    if exponent == constant::<T>(2.0) {
        // A constant exponent of 2 is common, and leaves only this.
        base * base
    } else {
        // With a larger exponent, even the numbers next to 1 give zero or infinity.
        let near = limited(exponent, power_of_two::<T>(T::FRACTION_BITS as i32 + 12));
        let ln = logarithm(factored(base), T::FRACTION_BITS > 32);
        let ln = normalised(product(single(near), ln));
        let ln = if is_within(ln.high, reach::<T>()) { ln } else { single(reach::<T>().copysign(ln.high)) };
        let size = evaluated(expanded(ln));
        if is_positive(base) & !is_undefined(exponent) { size } else { special_power(base, exponent, size) }
    }
}

/// The rules of IEEE 754 for the other bases, and for NaN. `size` is the power of a finite base's absolute value.
#[library(twin)]
fn special_power<T: Real>(base: T, exponent: T, size: T) -> T {
    let is_whole = |value: T| magnitude(value.trunc()) == magnitude(value);
    let is_odd = is_whole(exponent) & !is_whole(exponent * T::HALF);
    let is_extreme = is_zero(base) | is_endless(base);
    let extreme = replaced_if(is_zero(base) == exponent.is_sign_negative(), T::ENDLESS, T::ZERO);
    let signed = negated_if(is_odd & base.is_sign_negative(), replaced_if(is_extreme, extreme, size));
    let is_nan = is_undefined(base) | is_undefined(exponent) | !is_extreme & !is_whole(exponent);
    let is_one = is_zero(exponent) | (base.to_bits() == T::ONE.to_bits());
    replaced_if(is_one, T::ONE, replaced_if(is_nan, T::NOT_A_NUMBER, signed))
}

#[library(twin)]
pub fn cbrt<T: Real>(x: T) -> T {
    let size = evaluated(expanded(normalised(product(logarithm(factored(x), false), T::THIRD))));
    odd(x, is_zero(x) | !is_within(x, T::ENDLESS), size)
}

#[library(twin)]
pub fn hypot<T: Real>(x: T, y: T) -> T {
    let long = from_bits::<T>(Ord::max(magnitude(x), magnitude(y)));
    let short = from_bits::<T>(Ord::min(magnitude(x), magnitude(y)));
    let long_parts = unpacked(long);
    let short_parts = unpacked(short);
    // The longer side is brought between 1 and 2. A side that is 2⁴⁰ times shorter adds nothing.
    let scale = power_of_two::<T>((short_parts.exponent - long_parts.exponent).max(-40));
    let square = |side: T| product(single(side), single(side));
    let squares = sum(square(long_parts.significand), square(short_parts.significand * scale));
    let length = scaled(rounded(root(normalised(squares))), long_parts.exponent);
    let is_long = is_zero(short) | is_undefined(long);
    replaced_if(is_endless(x) | is_endless(y), T::ENDLESS, replaced_if(is_long, long, length))
}
