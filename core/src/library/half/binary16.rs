//! `f16`. It uses the target's instructions where they round as the host does, and otherwise integers.

use crate::ir::OpHandle;
use crate::library::instructions::{arithmetic, convert, pack_halves, unpack_halves};
use crate::library::intrinsics::{cast, has_halves, packs_halves};
use half::f16;
use spirula_macros::library;

const INFINITE: u32 = 0x7c00;
const QUIET: u32 = 0x0200;
const LEAST_NORMAL: u32 = 0x0400;
/// How many more bits of fraction an `f32` has.
const EXTRA: u32 = f32::MANTISSA_DIGITS - f16::MANTISSA_DIGITS;
/// The difference between the biases of the two exponents, at the place of an `f32`'s.
const REBIAS: u32 = ((f32::MAX_EXP - f16::MAX_EXP) as u32) << (f32::MANTISSA_DIGITS - 1);
const LEAST: f32 = f16::MIN_POSITIVE_SUBNORMAL.to_f32_const();

half_float!(f16);

/// No `f32` in this or in [`narrowed`] matters if it is denormal, so a device that flushes those gives the same bits.
#[library(twin)]
fn widened(value: f16) -> f32 {
    if has_halves(value) {
        return convert(value);
    } else if packs_halves(value) {
        return unpack_halves(bits(value))[0];
    }
    let moved = (size(value) << EXTRA) + REBIAS;
    let finite = if size(value) < LEAST_NORMAL { (size(value) as f32 * LEAST).to_bits() } else { moved };
    let endless = (moved + REBIAS) | if value.is_nan() { QUIET << EXTRA } else { 0 };
    f32::from_bits((bits(value) & SIGN) << 16 | if size(value) < INFINITE { finite } else { endless })
}

#[library(twin)]
fn narrowed(value: f32) -> f16 {
    if has_halves(value) {
        return convert(value);
    } else if packs_halves(value) {
        return cast(pack_halves([value, 0.0]));
    }
    let size = value.to_bits() & !(SIGN << 16);
    let below_half = (1 << (EXTRA - 1)) - 1;
    let normal = ((size - REBIAS + below_half + (size >> EXTRA & 1)) >> EXTRA).min(INFINITE);
    // The last place of a half is that of a subnormal `f16`, so the sum is rounded there.
    let subnormal = (f32::from_bits(size) + 0.5).to_bits() - 0.5f32.to_bits();
    let number = if size < REBIAS + (LEAST_NORMAL << EXTRA) { subnormal } else { normal };
    let not_a_number = INFINITE | QUIET | size >> EXTRA & (LEAST_NORMAL - 1);
    cast(value.to_bits() >> 16 & SIGN | if size > f32::INFINITY.to_bits() { not_a_number } else { number })
}

/// The high word of an `f64` fits an `f32` wherever its `f16` is neither zero nor infinite.
#[library(twin)]
fn nearest_single(value: f64) -> f32 {
    value as f32
}

/// An `f32` has over twice the digits, so a sum or a product that is rounded through one is as if rounded once.
#[library(twin)]
fn native<O: OpHandle>(left: f16, right: f16) -> Option<f16> {
    if has_halves((left, right)) { Some(arithmetic::<O, f16>(left, right)) } else { None }
}
