//! The elementary functions of `f32` in a `fast_math` kernel, from the hardware's instructions.
//!
//! Where SPIR-V leaves an instruction's result undefined, or lets it be far off, the result comes from elsewhere.

use super::constants::Real;
use crate::library::fast;
pub use crate::library::fast::{exp, exp2, tan};
use crate::library::instructions;
use core::f32::consts::{FRAC_PI_2, LN_2, LOG10_2, PI};
use spirula_macros::library;

/// Below this, a few terms of a series give digits that would be lost to cancellation.
const NEAR_ZERO: f32 = 0.015;

/// Above this, adding 1 to a square changes nothing, and the square may overflow.
const LARGE: f32 = 1e4;

// Drivers' own arcsines have about four digits, and their arctangents more.
#[library(twin)]
pub fn asin(x: f32) -> f32 {
    atan2(x, ((1.0 - x) * (1.0 + x)).sqrt())
}

#[library(twin)]
pub fn acos(x: f32) -> f32 {
    atan2(((1.0 - x) * (1.0 + x)).sqrt(), x)
}

#[library(twin)]
pub fn atan(x: f32) -> f32 {
    if x.is_nan() | (x == 0.0) { x } else { instructions::atan(x) }
}

#[library(twin)]
pub fn atan2(y: f32, x: f32) -> f32 {
    let rise = y.abs();
    let run = x.abs();
    let short = if rise < run { rise } else { run };
    let long = if rise < run { run } else { rise };
    let slope = if short == 0.0 {
        0.0
    } else if short == long {
        1.0
    } else {
        short / long
    };
    let angle = atan(slope);
    let angle = if rise > run { FRAC_PI_2 - angle } else { angle };
    let angle = if x.is_sign_negative() { PI - angle } else { angle };
    if y.is_nan() | x.is_nan() { f32::NAN } else { angle.copysign(y) }
}

#[library(twin)]
pub fn sinh(x: f32) -> f32 {
    let half = exp(x.abs() - LN_2);
    if x.abs() < NEAR_ZERO { x * (1.0 + x * x * (1.0 / 6.0)) } else { (half - 0.25 / half).copysign(x) }
}

#[library(twin)]
pub fn cosh(x: f32) -> f32 {
    let half = exp(x.abs() - LN_2);
    half + 0.25 / half
}

#[library(twin)]
pub fn tanh(x: f32) -> f32 {
    let below_one = exp_m1(-2.0 * x.abs());
    (below_one / (2.0 + below_one)).copysign(x)
}

#[library(twin)]
pub fn asinh(x: f32) -> f32 {
    let size = x.abs();
    let small = ln_1p(size + size * size / (1.0 + (1.0 + size * size).sqrt()));
    (if size > LARGE { ln(size) + LN_2 } else { small }).copysign(x)
}

#[library(twin)]
pub fn acosh(x: f32) -> f32 {
    let small = ln_1p(x - 1.0 + (x - 1.0).sqrt() * (x + 1.0).sqrt());
    if x > LARGE { ln(x) + LN_2 } else { small }
}

#[library(twin)]
pub fn atanh(x: f32) -> f32 {
    0.5 * (ln_1p(x) - ln_1p(-x))
}

#[library(twin)]
pub fn exp_m1(x: f32) -> f32 {
    if x.abs() < NEAR_ZERO { x * (1.0 + x * (0.5 + x * (1.0 / 6.0))) } else { exp(x) - 1.0 }
}

#[library(twin)]
pub fn log2(x: f32) -> f32 {
    if x > 0.0 {
        fast::log2(x)
    } else if x == 0.0 {
        f32::NEG_INFINITY
    } else {
        f32::NAN
    }
}

#[library(twin)]
pub fn ln(x: f32) -> f32 {
    log2(x) * LN_2
}

#[library(twin)]
pub fn ln_1p(x: f32) -> f32 {
    if x.abs() < NEAR_ZERO { x * (1.0 - x * (0.5 - x * (1.0 / 3.0))) } else { ln(1.0 + x) }
}

#[library(twin)]
pub fn log10(x: f32) -> f32 {
    log2(x) * LOG10_2
}

#[library(twin)]
pub fn log(x: f32, base: f32) -> f32 {
    log2(x) / log2(base)
}

#[library(twin)]
pub fn powf(base: f32, exponent: f32) -> f32 {
    let positive = base.abs();
    let size = if (exponent == 0.0) | (base == 1.0) | (positive == 1.0) & !exponent.is_nan() {
        1.0
    } else if (positive > 0.0) & positive.is_finite() & exponent.is_finite() {
        fast::powf(positive, exponent)
    } else {
        exp2(exponent * log2(positive))
    };
    if (base < 0.0) & base.is_finite() & (exponent.trunc() != exponent) {
        f32::NAN
    } else if (exponent * 0.5).fract().abs() == 0.5 {
        size.copysign(base)
    } else {
        size
    }
}

#[library(twin)]
pub fn cbrt(x: f32) -> f32 {
    let guess = exp2(log2(x.abs()) * (1.0 / 3.0)).copysign(x);
    if x.is_normal() { guess + (x / (guess * guess) - guess) * (1.0 / 3.0) } else { guess }
}

/// This one serves `f64` too.
#[library(twin)]
pub fn hypot<T: Real>(x: T, y: T) -> T {
    let short = if x.abs() < y.abs() { x } else { y };
    let long = if x.abs() < y.abs() { y } else { x };
    // Vulkan's division is only precise by numbers below 2^126.
    let scale = if long.abs() > T::ONE { T::HALF * T::HALF } else { T::ONE };
    let ratio = (short * scale) / (long * scale);
    if x.is_infinite() | y.is_infinite() {
        T::ENDLESS
    } else if short == T::ZERO {
        long.abs()
    } else {
        long.abs() * (T::ONE + ratio * ratio).sqrt()
    }
}
