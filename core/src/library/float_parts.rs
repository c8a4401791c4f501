//! A float's sign, exponent and significand, by way of its bits. So a subnormal number, an infinity or a NaN is told and
//! made rightly even where a device's arithmetic flushes or ignores them.

use super::instructions::bitcast;
use super::intrinsics::cast;
use super::number::{Float, Integer, Ring};
use spirula_macros::library;

pub type Signed<T> = <<T as Float>::Bits as Integer>::Signed;

/// `significand * 2^exponent`, with a significand from 1 to 2.
#[library]
pub struct Unpacked<T> {
    pub significand: T,
    pub exponent: i32,
}

/// A literal. The compiler converts it, so an `f32` kernel gets no `f64` by it.
#[library(twin)]
pub fn constant<T: Float>(value: f64) -> T {
    cast(value)
}

#[library(twin)]
pub fn exponent<T: Float>(value: T) -> i32 {
    let field = |value: T| cast::<T::Bits, i32>((value.to_bits() & !T::SIGN) >> T::FRACTION_BITS);
    field(value) - field(T::ONE)
}

#[library(twin)]
pub fn with_exponent<T: Float>(value: T, wanted: i32) -> T {
    from_bits(value.to_bits() + (cast::<i32, T::Bits>(wanted - exponent(value)) << T::FRACTION_BITS))
}

#[library(twin)]
pub fn from_bits<T: Float>(bits: T::Bits) -> T {
    bitcast(bits)
}

#[library(twin)]
pub fn fraction_mask<T: Float>() -> T::Bits {
    (T::Bits::ONE << T::FRACTION_BITS) - T::Bits::ONE
}

/// The size of a normal number, in units of its last place.
#[library(twin)]
pub fn units<T: Float>(value: T) -> T::Bits {
    value.to_bits() & fraction_mask::<T>() | T::Bits::ONE << T::FRACTION_BITS
}

/// The bits of the absolute value. They are ordered as the values are, with NaN above infinity.
#[library(twin)]
pub fn magnitude<T: Float>(value: T) -> T::Bits {
    value.to_bits() & !T::SIGN
}

/// Whether `value` is nearer to zero than `limit`. NaN is not.
#[library(twin)]
pub fn is_within<T: Float>(value: T, limit: T) -> bool {
    magnitude(value) < limit.to_bits()
}

#[library(twin)]
pub fn is_zero<T: Float>(value: T) -> bool {
    magnitude(value) < T::Bits::ONE
}

#[library(twin)]
pub fn is_endless<T: Float>(value: T) -> bool {
    magnitude(value) == T::ENDLESS.to_bits()
}

#[library(twin)]
pub fn is_undefined<T: Float>(value: T) -> bool {
    magnitude(value) > T::ENDLESS.to_bits()
}

/// Whether `value` is above zero and finite.
#[library(twin)]
pub fn is_positive<T: Float>(value: T) -> bool {
    value.to_bits() - T::Bits::ONE < T::ENDLESS.to_bits() - T::Bits::ONE
}

/// Chooses between bits, since a driver may drop a choice of a float that is infinite, NaN or a signed zero.
#[library(twin)]
pub fn replaced_if<T: Float>(condition: bool, replacement: T, value: T) -> T {
    let replacement = replacement.to_bits();
    let value = value.to_bits();
    from_bits(if condition { replacement } else { value })
}

/// The result of an odd function at `x`: `size` with its sign, or `x` where that `is_own_result`.
///
/// The sign comes last, since PoCL 7 on AVX-512 miscompiles a choice between `x` and something with the sign of `x`.
#[library(twin)]
pub fn odd<T: Float>(x: T, is_own_result: bool, size: T) -> T {
    replaced_if(is_own_result, x, size).copysign(x)
}

#[library(twin)]
pub fn negated_if<T: Float>(condition: bool, value: T) -> T {
    let bits = value.to_bits();
    from_bits(if condition { bits ^ T::SIGN } else { bits })
}

/// Whether `x³` is lost beside `x`.
#[library(twin)]
pub fn is_small<T: Float>(x: T) -> bool {
    is_within(x, power_of_two::<T>(-(T::FRACTION_BITS as i32) / 2 - 2))
}

/// Whether `x²` is lost beside `x`.
#[library(twin)]
pub fn is_tiny<T: Float>(x: T) -> bool {
    is_within(x, power_of_two::<T>(-(T::FRACTION_BITS as i32) - 2))
}

/// The largest exponent of a finite number.
#[library(twin)]
pub fn bias<T: Float>() -> i32 {
    cast(T::ONE.to_bits() >> T::FRACTION_BITS)
}

/// The result must be normal.
#[library(twin)]
pub fn power_of_two<T: Float>(exponent: i32) -> T {
    with_exponent(T::ONE, exponent)
}

/// The parts of the absolute value. Those of zero, infinity and NaN are finite too, and mean nothing.
#[library(twin)]
pub fn unpacked<T: Float>(value: T) -> Unpacked<T> {
    let bits = magnitude(value);
    let is_subnormal = bits < T::Bits::ONE << T::FRACTION_BITS;
    // The bits of a subnormal number count its last places.
    let count = cast::<Signed<T>, T>(cast(bits)).to_bits();
    let normal = from_bits::<T>(if is_subnormal { count } else { bits });
    let last_place = if is_subnormal { 1 - bias::<T>() - T::FRACTION_BITS as i32 } else { 0 };
    Unpacked { significand: with_exponent(normal, 0), exponent: exponent(normal) + last_place }
}

/// `value * 2^by` for a positive, normal `value`. The result may be infinite, subnormal or zero.
#[library(twin)]
pub fn scaled<T: Float>(value: T, by: i32) -> T {
    let above_least = exponent(value) + by + (bias::<T>() - 1);
    from_bits(if (above_least as u32) < 2 * bias::<T>() as u32 {
        value.to_bits() + (cast::<i32, T::Bits>(by) << T::FRACTION_BITS)
    } else {
        // A share of the least normal number is rounded at the right place when 1 is added to it.
        let share = with_exponent(value, above_least.max(-2 - T::FRACTION_BITS as i32));
        if above_least < 0 { (share + T::ONE).to_bits() - T::ONE.to_bits() } else { T::ENDLESS.to_bits() }
    })
}

/// The same for a `value` that was itself rounded. `lean` is the sign of what it lost, which decides a subnormal tie.
#[library(twin)]
pub fn scaled_once<T: Float>(value: T, by: i32, lean: i32) -> T {
    let one = T::Bits::ONE;
    let wanted = exponent(value) + by;
    let lost = 1 - bias::<T>() - wanted;
    let shift = lost.min(T::FRACTION_BITS as i32 + 2) as u32 + 2;
    let quarters = (units(value) << 2) + cast::<i32, T::Bits>(lean);
    let subnormal = (quarters + (one << (shift - 1)) - one + (quarters >> shift & one)) >> shift;
    let normal = if wanted > bias::<T>() { T::ENDLESS.to_bits() } else { with_exponent(value, wanted).to_bits() };
    from_bits(if lost > 0 { subnormal } else { normal })
}

/// The nearest integer, which must be below 2²².
#[library(twin)]
pub fn nearest<T: Float>(value: T) -> i32 {
    // The last place of this number, and of the sum, is 1.
    let shifter = with_exponent(T::ONE + T::HALF, T::FRACTION_BITS as i32);
    cast((value + shifter).to_bits() - shifter.to_bits())
}
