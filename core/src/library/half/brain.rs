//! `bf16`, which is the upper half of an `f32`.

use crate::library::intrinsics::{cast, is_fast_math};
use half::bf16;
use spirula_macros::library;

const INFINITE: u32 = 0x7f80;
const QUIET: u32 = 0x0040;
const LEAST_NORMAL: u32 = 0x0080;

half_float!(bf16);

#[library(twin)]
fn widened(value: bf16) -> f32 {
    f32::from_bits((bits(value) | if !is_fast_math() && value.is_nan() { QUIET } else { 0 }) << 16)
}

#[library(twin)]
fn narrowed(value: f32) -> bf16 {
    let bits = value.to_bits();
    let rounded = (bits + (SIGN - 1) + (bits >> 16 & 1)) >> 16;
    cast(if value.is_nan() { bits >> 16 | QUIET } else { rounded })
}

/// A denormal may be inexact, and then ends in a 1, so that rounding it again is as good as rounding once.
#[library(twin)]
fn nearest_single(value: f64) -> f32 {
    let near = value as f32;
    let is_beyond = (near as f64).abs() > value.abs();
    if near.is_finite() & (near as f64 != value) {
        f32::from_bits((near.to_bits() - is_beyond as u32) | 1)
    } else {
        near
    }
}

/// Devices have no arithmetic for it.
#[library(twin)]
fn native<O>(_: bf16, _: bf16) -> Option<bf16> {
    None
}
