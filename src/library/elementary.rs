//! Trigonometry, exponentials and logarithms, from a few of each: Vulkan's ops for `f32`, and series for `f64`.
//!
//! Where SPIR-V leaves an op's result undefined, or lets it be far off, the result comes from elsewhere.

use super::series;
use spirula_macros::library;

mod native {
    use crate::library::intrinsics::{op1, op2};
    use crate::spirv::gl;
    use spirula_macros::library;

    macro_rules! unary {
        ($($name:ident $op:ident)*) => {$(
            #[library]
            pub fn $name(x: f32) -> f32 {
                op1::<gl::$op, _, _>(x)
            }
        )*};
    }

    unary!(sin Sin cos Cos tan Tan atan Atan exp Exp exp2 Exp2 log2 Log2);

    #[library]
    pub fn pow(base: f32, exponent: f32) -> f32 {
        op2::<gl::Pow, _>(base, exponent)
    }
}

/// Below `$near_zero`, a few terms of a series give digits that would be lost to cancellation. Above `$large`, adding 1
/// to a square changes nothing, and the square may overflow.
macro_rules! elementary {
    ($methods:ident for $ty:ident from $basis:ident, $near_zero:literal, $large:literal) => {
        #[library(first_methods = $methods)]
        impl $ty {
            fn sin(self) -> Self {
                $basis::sin(self)
            }

            fn cos(self) -> Self {
                $basis::cos(self)
            }

            fn sin_cos(self) -> (Self, Self) {
                (self.sin(), self.cos())
            }

            fn tan(self) -> Self {
                $basis::tan(self)
            }

            // Drivers' own arcsines have about four digits, and their arctangents more.
            fn asin(self) -> Self {
                self.atan2(((1.0 - self) * (1.0 + self)).sqrt())
            }

            fn acos(self) -> Self {
                ((1.0 - self) * (1.0 + self)).sqrt().atan2(self)
            }

            fn atan(self) -> Self {
                if self.is_nan() | (self == 0.0) { self } else { $basis::atan(self) }
            }

            fn atan2(self, x: Self) -> Self {
                let (rise, run) = (self.abs(), x.abs());
                let (short, long) = if rise < run { (rise, run) } else { (run, rise) };
                let slope = if short == 0.0 {
                    0.0
                } else if short == long {
                    1.0
                } else {
                    short / long
                };
                let angle = if rise > run { core::$ty::consts::FRAC_PI_2 - slope.atan() } else { slope.atan() };
                let angle = if x.is_sign_negative() { core::$ty::consts::PI - angle } else { angle };
                if self.is_nan() | x.is_nan() { $ty::NAN } else { angle.copysign(self) }
            }

            fn sinh(self) -> Self {
                let half = (self.abs() - core::$ty::consts::LN_2).exp();
                if self.abs() < $near_zero {
                    self * (1.0 + self * self * (1.0 / 6.0))
                } else {
                    (half - 0.25 / half).copysign(self)
                }
            }

            fn cosh(self) -> Self {
                let half = (self.abs() - core::$ty::consts::LN_2).exp();
                half + 0.25 / half
            }

            fn tanh(self) -> Self {
                let below_one = (-2.0 * self.abs()).exp_m1();
                (below_one / (2.0 + below_one)).copysign(self)
            }

            fn asinh(self) -> Self {
                let size = self.abs();
                let small = (size + size * size / (1.0 + (1.0 + size * size).sqrt())).ln_1p();
                (if size > $large { size.ln() + core::$ty::consts::LN_2 } else { small }).copysign(self)
            }

            fn acosh(self) -> Self {
                let small = (self - 1.0 + (self - 1.0).sqrt() * (self + 1.0).sqrt()).ln_1p();
                if self > $large { self.ln() + core::$ty::consts::LN_2 } else { small }
            }

            fn atanh(self) -> Self {
                0.5 * (self.ln_1p() - (-self).ln_1p())
            }

            fn exp(self) -> Self {
                $basis::exp(self)
            }

            fn exp2(self) -> Self {
                $basis::exp2(self)
            }

            fn exp_m1(self) -> Self {
                if self.abs() < $near_zero {
                    self * (1.0 + self * (0.5 + self * (1.0 / 6.0)))
                } else {
                    self.exp() - 1.0
                }
            }

            fn log2(self) -> Self {
                if self > 0.0 {
                    $basis::log2(self)
                } else if self == 0.0 {
                    $ty::NEG_INFINITY
                } else {
                    $ty::NAN
                }
            }

            fn ln(self) -> Self {
                self.log2() * core::$ty::consts::LN_2
            }

            fn ln_1p(self) -> Self {
                if self.abs() < $near_zero {
                    self * (1.0 - self * (0.5 - self * (1.0 / 3.0)))
                } else {
                    (1.0 + self).ln()
                }
            }

            fn log10(self) -> Self {
                self.log2() * core::$ty::consts::LOG10_2
            }

            fn log(self, base: Self) -> Self {
                self.log2() / base.log2()
            }

            fn powf(self, exponent: Self) -> Self {
                let base = self.abs();
                let size = if (exponent == 0.0) | (self == 1.0) | (base == 1.0) & !exponent.is_nan() {
                    1.0
                } else if (base > 0.0) & base.is_finite() & exponent.is_finite() {
                    $basis::pow(base, exponent)
                } else {
                    (exponent * base.log2()).exp2()
                };
                if (self < 0.0) & self.is_finite() & (exponent.trunc() != exponent) {
                    $ty::NAN
                } else if (exponent * 0.5).fract().abs() == 0.5 {
                    size.copysign(self)
                } else {
                    size
                }
            }

            fn cbrt(self) -> Self {
                let guess = (self.abs().log2() * (1.0 / 3.0)).exp2().copysign(self);
                if self.is_normal() { guess + (self / (guess * guess) - guess) * (1.0 / 3.0) } else { guess }
            }
        }
    };
}

elementary!(F32Methods for f32 from native, 0.015, 1e4);
elementary!(F64Methods for f64 from series, 1e-4, 1e9);
