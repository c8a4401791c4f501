//! The elementary functions of `f64`, from their series. Vulkan has no ops for them.

use super::array::unrolled;
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, LN_2, LOG2_E, SQRT_2};
use spirula_macros::library;

const BIAS: i32 = 1023;
const FRACTION_BITS: u32 = 52;

/// Constants as a short part, whose small multiples are exact, and the rest.
const LN_2_PARTS: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
const QUARTER_TURN_PARTS: [f64; 3] = [1.570_796_326_734_125_6, 6.077_100_506_303_966e-11, 2.022_266_248_795_950_6e-21];

/// `1 + x * ratio(1) * (1 + x * ratio(2) * ..)`, to the power `terms`.
#[library]
fn series(x: f64, terms: usize, ratio: impl Fn(f64) -> f64) -> f64 {
    let mut sum = 1.0;
    unrolled(0..terms, &mut |step| sum = 1.0 + x * ratio((terms - step) as f64) * sum);
    sum
}

/// `1 + x / 3 + x² / 5 + ..`
#[library]
fn odd_reciprocals(x: f64) -> f64 {
    series(x, 11, |n| (2.0 * n - 1.0) / (2.0 * n + 1.0))
}

/// `e^small * 2^whole`. The power of two comes in halves, since it may be beyond an `f64` itself.
#[library]
fn scaled_exp(small: f64, whole: f64) -> f64 {
    let power_of_two = |exponent: i32| f64::from_bits(((exponent + BIAS) as u64) << FRACTION_BITS);
    series(small, 13, f64::recip) * power_of_two(whole as i32 >> 1) * power_of_two((whole as i32 + 1) >> 1)
}

#[library]
pub fn exp(x: f64) -> f64 {
    let x = x.clamp(-800.0, 800.0);
    let whole = (x * LOG2_E).round();
    scaled_exp(x - whole * LN_2_PARTS[0] - whole * LN_2_PARTS[1], whole)
}

#[library]
pub fn exp2(x: f64) -> f64 {
    let x = x.clamp(-1100.0, 1100.0);
    scaled_exp((x - x.round()) * LN_2, x.round())
}

/// Of a positive number.
#[library]
pub fn log2(x: f64) -> f64 {
    let (normal, raised_by) = if x < f64::MIN_POSITIVE { (x * (1u64 << 54) as f64, 54) } else { (x, 0) };
    // The exponent that leaves a factor between the root of a half and the root of two.
    let exponent = (normal.to_bits() - (SQRT_2 / 2.0).to_bits()) as i64 >> FRACTION_BITS;
    let factor = f64::from_bits(normal.to_bits() - (exponent << FRACTION_BITS) as u64);
    let ratio = (factor - 1.0) / (factor + 1.0);
    if x.is_finite() {
        (exponent - raised_by) as f64 + 2.0 * LOG2_E * ratio * odd_reciprocals(ratio * ratio)
    } else {
        x
    }
}

#[library]
pub fn pow(base: f64, exponent: f64) -> f64 {
    exp2(exponent * log2(base))
}

/// The sine of `x` and as many quarter turns.
#[library]
fn turned_sine(x: f64, quarters: i64) -> f64 {
    let whole = (x * FRAC_2_PI).round();
    let [high, middle, low] = QUARTER_TURN_PARTS;
    let rest = if whole == 0.0 { x } else { (x - whole * high - whole * middle - whole * low).clamp(-1.0, 1.0) };
    let sine = rest * series(-rest * rest, 8, |n| (2.0 * n * (2.0 * n + 1.0)).recip());
    let cosine = series(-rest * rest, 8, |n| (2.0 * n * (2.0 * n - 1.0)).recip());
    let quarters = (whole as i64).wrapping_add(quarters);
    (if quarters & 1 == 0 { sine } else { cosine }) * if quarters & 2 == 0 { 1.0 } else { -1.0 }
}

#[library]
pub fn sin(x: f64) -> f64 {
    turned_sine(x, 0)
}

#[library]
pub fn cos(x: f64) -> f64 {
    turned_sine(x, 1)
}

#[library]
pub fn tan(x: f64) -> f64 {
    sin(x) / cos(x)
}

#[library]
pub fn atan(x: f64) -> f64 {
    let halved = |slope: f64| slope / (1.0 + (1.0 + slope * slope).sqrt());
    let slope = halved(halved(if x.abs() > 1.0 { x.recip().abs() } else { x.abs() }));
    let angle = 4.0 * slope * odd_reciprocals(-slope * slope);
    (if x.abs() > 1.0 { FRAC_PI_2 - angle } else { angle }).copysign(x)
}
