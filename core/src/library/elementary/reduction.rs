//! An angle as whole quarter turns and a rest of at most π/4.
//!
//! The rest must keep its digits even where the angle is next to a multiple of π/2, which cancels up to 30 bits of an
//! `f32` and 62 of an `f64`. An ordinary angle loses π/2 in four parts, after Cody and Waite. A large one is multiplied, as
//! an integer, by just those digits of 1/(2π) that give neither whole turns nor too little, after Payne and Hanek.

use super::constants::Real;
use super::pair::{Pair, multiple, normalised, ordered_sum, product};
use crate::library::float_parts::exponent;
use crate::library::float_parts::{Signed, constant, is_within, nearest, power_of_two, replaced_if};
use crate::library::intrinsics::cast;
use crate::library::number::{Integer, Number, Ring};
use core::f64::consts::FRAC_2_PI;
use spirula_macros::library;

#[library]
pub struct Reduced<T> {
    /// Only the lowest two bits count.
    pub quarters: u32,
    pub rest: Pair<T>,
}

/// `angle` must have no sign. The rest is NaN unless it is finite.
#[library(twin)]
pub fn reduced<T: Real>(angle: T) -> Reduced<T> {
    if is_within(angle, T::NEAR_ANGLE) { reduced_by_parts(angle) } else { reduced_by_digits(angle) }
}

#[library(twin)]
fn reduced_by_parts<T: Real>(angle: T) -> Reduced<T> {
    let quarters = nearest(angle * constant::<T>(FRAC_2_PI));
    let count = cast::<i32, T>(quarters);
    let [first, second, third, fourth] = T::QUARTER_TURN;
    let Pair { high, low } = ordered_sum(angle - count * first - count * second, count * -third);
    Reduced { quarters: quarters as u32, rest: Pair { high, low: low - count * fourth } }
}

#[library(twin)]
fn reduced_by_digits<T: Real>(angle: T) -> Reduced<T> {
    let width = T::Bits::WIDTH;
    let one = T::Bits::ONE;
    let lowest = |value: T::Bits, count: u32| value & ((one << count) - one);
    let significand = lowest(angle.to_bits(), T::FRACTION_BITS) | one << T::FRACTION_BITS;

    // Three words of the fraction of a turn that the angle's last place is.
    let start = exponent(angle) as u32 + (width - T::FRACTION_BITS);
    let word = |offset: usize| chosen::<T>(start >> width.trailing_zeros(), offset, 1);
    let [first, second, third, fourth] = [word(0), word(1), word(2), word(3)];
    let shift = start & (width - 1);
    let joined = |high: T::Bits, low: T::Bits| high << shift | low >> 1 >> (width - 1 - shift);

    // Two words of the fraction of a turn that the angle is.
    let (_, carry) = significand.carrying_mul(joined(third, fourth), T::Bits::ZERO);
    let (lower, carry) = significand.carrying_mul(joined(second, third), carry);
    let upper = significand * joined(first, second) + carry;

    // The top two bits count quarters. The others are a signed share of one, in three pieces that are exact as floats.
    let quarters = cast::<T::Bits, u32>((upper + (one << (width - 3))) >> (width - 2));
    let outer = width / 8 * 5;
    let all = 2 * width - 2;
    let piece = |digits: Signed<T>, places: u32| cast::<Signed<T>, T>(digits) * power_of_two::<T>(-(places as i32));
    let top = piece(cast::<T::Bits, Signed<T>>(upper << 2) >> (width - outer), outer);
    let middle = piece(cast(lowest(upper, width - 2 - outer) << (width - outer) | lower >> outer), all - outer);
    let bottom = piece(cast(lowest(lower, outer)), all);
    let head = ordered_sum(top, middle);
    let share = ordered_sum(head.high, head.low + bottom);

    let Pair { high, low } = normalised(product(share, multiple(T::EIGHTH_TURN, constant::<T>(2.0))));
    Reduced { quarters, rest: Pair { high: replaced_if(!is_within(angle, T::ENDLESS), T::NOT_A_NUMBER, high), low } }
}

/// The word of 1/(2π) at `offset`, plus the bits of `index` from `bit` up.
///
/// A table in memory would be filled by each invocation on some drivers, whether it comes here or not. This is a barrel
/// shifter, whose choices neighbouring offsets share.
#[library(twin)]
fn chosen<T: Real>(index: u32, offset: usize, bit: usize) -> T::Bits {
    if offset + bit >= T::TURNS_PER_RADIAN.len() {
        return T::TURNS_PER_RADIAN[offset];
    }
    let with = chosen::<T>(index, offset + bit, 2 * bit);
    let without = chosen::<T>(index, offset, 2 * bit);
    if index & bit as u32 == 0 { without } else { with }
}
