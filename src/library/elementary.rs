//! Trigonometry, exponentials and logarithms, which Vulkan has for 32 bits only.
//!
//! Where SPIR-V leaves an op's result undefined, or lets it be far off, the result comes from elsewhere.

use super::intrinsics::{op1, op2};
use crate::spirv::gl;
use core::f32::consts::{FRAC_PI_2, LN_2, LOG10_2, PI};
use spirula_macros::library;

/// Below this, a few terms of a series give six digits, which the ops would lose to cancellation.
const NEAR_ZERO: f32 = 1.0 / 64.0;

/// Above this, adding 1 to a square changes nothing, and the square may overflow.
const LARGE: f32 = 8192.0;

#[library(methods = F32Methods)]
impl f32 {
    fn sin(self) -> f32 {
        op1::<gl::Sin, _, _>(self)
    }

    fn cos(self) -> f32 {
        op1::<gl::Cos, _, _>(self)
    }

    fn sin_cos(self) -> (f32, f32) {
        (self.sin(), self.cos())
    }

    fn tan(self) -> f32 {
        op1::<gl::Tan, _, _>(self)
    }

    // Drivers' own arcsines have about four digits, and their arctangents more.
    fn asin(self) -> f32 {
        self.atan2(((1.0 - self) * (1.0 + self)).sqrt())
    }

    fn acos(self) -> f32 {
        ((1.0 - self) * (1.0 + self)).sqrt().atan2(self)
    }

    fn atan(self) -> f32 {
        if self.is_nan() | (self == 0.0) { self } else { op1::<gl::Atan, _, _>(self) }
    }

    fn atan2(self, x: f32) -> f32 {
        let (rise, run) = (self.abs(), x.abs());
        let (short, long) = if rise < run { (rise, run) } else { (run, rise) };
        let slope = if short == 0.0 {
            0.0
        } else if short == long {
            1.0
        } else {
            short / long
        };
        let angle = if rise > run { FRAC_PI_2 - slope.atan() } else { slope.atan() };
        let angle = if x.is_sign_negative() { PI - angle } else { angle };
        if self.is_nan() | x.is_nan() { f32::NAN } else { angle.copysign(self) }
    }

    fn sinh(self) -> f32 {
        let half = (self.abs() - LN_2).exp();
        if self.abs() < NEAR_ZERO {
            self * (1.0 + self * self * (1.0 / 6.0))
        } else {
            (half - 0.25 / half).copysign(self)
        }
    }

    fn cosh(self) -> f32 {
        let half = (self.abs() - LN_2).exp();
        half + 0.25 / half
    }

    fn tanh(self) -> f32 {
        let below_one = (-2.0 * self.abs()).exp_m1();
        (below_one / (2.0 + below_one)).copysign(self)
    }

    fn asinh(self) -> f32 {
        let size = self.abs();
        let small = (size + size * size / (1.0 + (1.0 + size * size).sqrt())).ln_1p();
        (if size > LARGE { size.ln() + LN_2 } else { small }).copysign(self)
    }

    fn acosh(self) -> f32 {
        let small = (self - 1.0 + (self - 1.0).sqrt() * (self + 1.0).sqrt()).ln_1p();
        if self > LARGE { self.ln() + LN_2 } else { small }
    }

    fn atanh(self) -> f32 {
        0.5 * (self.ln_1p() - (-self).ln_1p())
    }

    fn exp(self) -> f32 {
        op1::<gl::Exp, _, _>(self)
    }

    fn exp2(self) -> f32 {
        op1::<gl::Exp2, _, _>(self)
    }

    fn exp_m1(self) -> f32 {
        if self.abs() < NEAR_ZERO { self * (1.0 + self * (0.5 + self * (1.0 / 6.0))) } else { self.exp() - 1.0 }
    }

    fn log2(self) -> f32 {
        if self > 0.0 {
            op1::<gl::Log2, _, _>(self)
        } else if self == 0.0 {
            f32::NEG_INFINITY
        } else {
            f32::NAN
        }
    }

    fn ln(self) -> f32 {
        self.log2() * LN_2
    }

    fn ln_1p(self) -> f32 {
        if self.abs() < NEAR_ZERO { self * (1.0 - self * (0.5 - self * (1.0 / 3.0))) } else { (1.0 + self).ln() }
    }

    fn log10(self) -> f32 {
        self.log2() * LOG10_2
    }

    fn log(self, base: f32) -> f32 {
        self.log2() / base.log2()
    }

    fn powf(self, exponent: f32) -> f32 {
        let base = self.abs();
        let size = if (exponent == 0.0) | (self == 1.0) | (base == 1.0) & !exponent.is_nan() {
            1.0
        } else if (base > 0.0) & base.is_finite() & exponent.is_finite() {
            op2::<gl::Pow, _>(base, exponent)
        } else {
            (exponent * base.log2()).exp2()
        };
        if (self < 0.0) & self.is_finite() & (exponent.trunc() != exponent) {
            f32::NAN
        } else if (exponent * 0.5).fract().abs() == 0.5 {
            size.copysign(self)
        } else {
            size
        }
    }

    fn cbrt(self) -> f32 {
        let guess = (self.abs().log2() * (1.0 / 3.0)).exp2().copysign(self);
        if self.is_normal() { guess + (self / (guess * guess) - guess) * (1.0 / 3.0) } else { guess }
    }
}
