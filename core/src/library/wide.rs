//! The arithmetic of `u128` and `i128`, on their halves. Lowering does comparisons, bitwise operators and integer casts.

use super::float::significand_and_exponent;
use super::float_parts::bias;
use super::instructions::bitcast;
use super::intrinsics::{cast, same};
use super::number::{Float, Integer};
use crate::shadow::{Function, UNCHECKED, any, described};
use spirula_compiler::syntax::Operator;
use spirula_macros::library;

pub fn function(operator: Operator) -> Function {
    match operator {
        Operator::Add => described(|| sum::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Sub => described(|| difference::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Mul => described(|| product::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Div => described(|| quotient::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Rem => described(|| remainder::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Shl => described(|| shifted_left::device_version(any(), any(), any(), UNCHECKED)),
        Operator::Shr => described(|| shifted_right::device_version(any(), any(), any(), UNCHECKED)),
        _ => unreachable!("lowering does the other operators itself"),
    }
}

/// How lowering holds a `u128`.
#[library]
struct Halves {
    low: u64,
    high: u64,
}

#[library(twin)]
fn halves(value: u128) -> Halves {
    same(value)
}

#[library(twin)]
fn joined(low: u64, high: u64) -> u128 {
    let mut value = 0u128;
    let parts: &mut Halves = same(&mut value);
    (parts.low, parts.high) = (low, high);
    value
}

#[library(twin)]
fn sum(left: u128, right: u128, _: bool) -> u128 {
    let (low, carry) = halves(left).low.overflowing_add(halves(right).low);
    joined(low, halves(left).high + halves(right).high + carry as u64)
}

#[library(twin)]
fn difference(left: u128, right: u128, _: bool) -> u128 {
    let (low, borrow) = halves(left).low.overflowing_sub(halves(right).low);
    joined(low, halves(left).high - halves(right).high - borrow as u64)
}

#[library(twin)]
fn product(left: u128, right: u128, _: bool) -> u128 {
    let left = halves(left);
    let right = halves(right);
    let (low, carry) = left.low.carrying_mul(right.low, 0);
    joined(low, carry + left.low * right.high + left.high * right.low)
}

// A shift of a half counts modulo 64, and what crosses to the other half moves in two steps, since 64 would be none.
#[library(twin)]
fn shifted_left(value: u128, by: u128, _: bool) -> u128 {
    let Halves { low, high } = halves(value);
    let by = by as u32;
    if by & 64 == 0 { joined(low << by, high << by | low >> 1u32 >> !by) } else { joined(0, low << by) }
}

#[library(twin)]
fn shifted_right(value: u128, by: u128, is_signed: bool) -> u128 {
    let Halves { low, high } = halves(value);
    let by = by as u32;
    let (top, fill) =
        if is_signed { ((high as i64 >> by) as u64, (high as i64 >> 63u32) as u64) } else { (high >> by, 0) };
    if by & 64 == 0 { joined(low >> by | high << 1u32 << !by, top) } else { joined(top, fill) }
}

#[library(twin)]
fn is_negative(value: u128, is_signed: bool) -> bool {
    is_signed && (value as i128) < 0
}

#[library(twin)]
fn negated_if(condition: bool, value: u128) -> u128 {
    if condition { 0 - value } else { value }
}

#[library(twin)]
fn magnitude(value: u128, is_signed: bool) -> u128 {
    negated_if(is_negative(value, is_signed), value)
}

#[library(twin)]
fn overflows(dividend: u128, divisor: u128, is_signed: bool) -> bool {
    is_signed && dividend as i128 == i128::MIN && divisor == u128::MAX
}

#[library(twin)]
fn quotient(dividend: u128, divisor: u128, is_signed: bool) -> u128 {
    assert!(divisor != 0, "attempt to divide by zero");
    assert!(!overflows(dividend, divisor, is_signed), "attempt to divide with overflow");
    negated_if(is_negative(dividend ^ divisor, is_signed), long_division(dividend, divisor, is_signed).0)
}

#[library(twin)]
fn remainder(dividend: u128, divisor: u128, is_signed: bool) -> u128 {
    assert!(divisor != 0, "attempt to calculate the remainder with a divisor of zero");
    assert!(!overflows(dividend, divisor, is_signed), "attempt to calculate the remainder with overflow");
    negated_if(is_negative(dividend, is_signed), long_division(dividend, divisor, is_signed).1)
}

/// The quotient and the remainder of the magnitudes, a bit at a time.
#[library(twin)]
fn long_division(dividend: u128, divisor: u128, is_signed: bool) -> (u128, u128) {
    let mut rest = magnitude(dividend, is_signed);
    let divisor = magnitude(divisor, is_signed);
    let mut quotient = 0u128;
    let gap = divisor.leading_zeros().saturating_sub(rest.leading_zeros());
    let mut multiple = divisor << gap;
    for _ in 0..gap + 1 {
        let fits = multiple <= rest;
        rest -= if fits { multiple } else { 0 };
        (quotient, multiple) = (quotient + quotient | fits as u128, multiple >> 1u32);
    }
    (quotient, rest)
}

#[library(twin)]
pub fn to_float<T: Float>(value: u128, is_signed: bool) -> T {
    let size = magnitude(value, is_signed);
    let dropped = 64 - halves(size).high.leading_zeros();
    // The lowest bit says whether any dropped one was set, which is all that rounding asks of them.
    let kept = (size >> dropped) as u64 | (size.trailing_zeros() < dropped) as u64;
    let scale = bitcast::<T::Bits, T>(cast::<u32, T::Bits>(bias::<T>() as u32 + dropped) << T::FRACTION_BITS);
    let float = cast::<u64, T>(kept) * scale;
    if is_negative(value, is_signed) { -float } else { float }
}

#[library(twin)]
pub fn from_float<T: Float>(value: T, is_signed: bool) -> u128 {
    let (significand, exponent) = significand_and_exponent(value);
    let is_below = value.is_sign_negative();
    if value.is_nan() || exponent < bias::<T>() as u32 || is_below && !is_signed {
        return 0;
    }
    let significand = cast::<T::Bits, u128>(significand);
    let power = exponent - bias::<T>() as u32;
    if power >= u128::WIDTH - is_signed as u32 {
        return (u128::MAX >> is_signed as u32) + is_below as u128;
    }
    let fraction = T::FRACTION_BITS;
    negated_if(is_below, significand << power.saturating_sub(fraction) >> fraction.saturating_sub(power))
}
