//! Correctly rounded quotients and square roots, for a target whose instructions need not be.
//!
//! Each starts from a guess that is a few units in the last place off at most. Counted in those units, the remainder of
//! the guess is then so small that wrapping integers give it exactly, and it says how far to step. Neither a quotient nor
//! a root can lie halfway between two normal floats.

use super::constants::Real;
use super::pair::{quotient, root, rounded, single};
use crate::library::float_parts::{Signed, bias, fraction_mask, from_bits, is_endless, is_positive, is_undefined};
use crate::library::float_parts::{
    is_zero, magnitude, negated_if, power_of_two, replaced_if, scaled_once, units, unpacked,
};
use crate::library::instructions;
use crate::library::intrinsics::cast;
use crate::library::number::{Number, Ring};
use spirula_macros::library;

#[library]
struct Division<T> {
    quotient: T,
    /// Whether the exact quotient is further from zero (1), nearer to it (-1) or the same.
    lean: i32,
}

#[library(twin)]
pub fn divided<T: Real>(dividend: T, divisor: T) -> T {
    if is_moderate(dividend) & is_moderate(divisor) {
        moderate_division(dividend, divisor).quotient
    } else {
        extreme_quotient(dividend, divisor)
    }
}

/// Among such numbers, nothing in [`moderate_division`] comes near overflow or underflow.
#[library(twin)]
fn is_moderate<T: Real>(value: T) -> bool {
    let least = power_of_two::<T>(-bias::<T>() * 7 / 16).to_bits();
    let beyond = power_of_two::<T>(bias::<T>() * 7 / 16).to_bits();
    magnitude(value) - least < beyond - least
}

#[library(twin)]
fn moderate_division<T: Real>(dividend: T, divisor: T) -> Division<T> {
    let signed = |bits: T::Bits| cast::<T::Bits, Signed<T>>(bits);
    // Vulkan promises 2.5 units for an `f32`, and no more digits for an `f64`.
    let guess = if T::FRACTION_BITS < 32 {
        instructions::divide(dividend, divisor)
    } else {
        rounded(quotient(single(dividend), single(divisor)))
    };
    // The difference of the bits has the exact quotient's sign and exponent. The guess may have crossed a power of two.
    let binade = (dividend.to_bits() - divisor.to_bits() + T::ONE.to_bits()) & !fraction_mask::<T>();
    let leading = T::Bits::ONE << T::FRACTION_BITS;
    let fraction = Ord::min(Ord::max(signed(guess.to_bits() - binade), signed(T::Bits::ZERO)), signed(leading));
    let fraction = cast::<Signed<T>, T::Bits>(fraction);

    let unit = units(divisor);
    let raised = units(dividend) << (T::FRACTION_BITS + (units(dividend) < unit) as u32);
    let remainder = raised - (leading + fraction) * unit;
    let is_over = remainder >= T::SIGN;
    let twice = (if is_over { T::Bits::ZERO - remainder } else { remainder }) << 1;
    let steps = cast::<bool, T::Bits>(twice > unit) + cast::<bool, T::Bits>(twice > unit + unit + unit);
    let steps = if is_over { T::Bits::ZERO - steps } else { steps };

    let left = remainder - steps * unit;
    let lean = if left >= T::SIGN { -1 } else { (left != T::Bits::ZERO) as i32 };
    Division { quotient: from_bits(binade + fraction + steps), lean }
}

#[library(twin)]
fn extreme_quotient<T: Real>(dividend: T, divisor: T) -> T {
    let above = unpacked(dividend);
    let below = unpacked(divisor);
    let division = moderate_division(above.significand, below.significand);
    let size = scaled_once(division.quotient, above.exponent - below.exponent, division.lean);

    let vanishes = is_zero(dividend) | is_endless(divisor);
    let overflows = is_endless(dividend) | is_zero(divisor);
    let size = replaced_if(vanishes, T::ZERO, replaced_if(overflows, T::ENDLESS, size));
    let is_nan = is_undefined(dividend) | is_undefined(divisor) | vanishes & overflows;
    replaced_if(is_nan, T::NOT_A_NUMBER, negated_if(dividend.is_sign_negative() != divisor.is_sign_negative(), size))
}

#[library(twin)]
pub fn square_root<T: Real>(x: T) -> T {
    let signed = |bits: T::Bits| cast::<T::Bits, Signed<T>>(bits);
    let parts = unpacked(x);
    let odd = parts.exponent & 1;
    // The guess is from 1 to 2, and one unit off at most.
    let guess = rounded(root(single(parts.significand * power_of_two::<T>(odd)))).to_bits();
    let count = guess - T::ONE.to_bits() + (T::Bits::ONE << T::FRACTION_BITS);
    let remainder = (units(parts.significand) << (T::FRACTION_BITS + odd as u32)) - count * count;
    let is_under = signed(remainder) > signed(count);
    let is_over = signed(remainder) <= signed(T::Bits::ZERO - count);
    let nearest = guess + cast::<bool, T::Bits>(is_under) - cast::<bool, T::Bits>(is_over);
    let result = from_bits::<T>(nearest + (cast::<i32, T::Bits>(parts.exponent >> 1) << T::FRACTION_BITS));
    replaced_if(x.to_bits() > T::SIGN, T::NOT_A_NUMBER, replaced_if(!is_positive(x), x, result))
}
