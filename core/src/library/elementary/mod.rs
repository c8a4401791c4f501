//! Trigonometry, exponentials, logarithms and powers, within a few units in the last place over their whole range.
//!
//! Vulkan's own instructions for these are far less exact, and so are its division and square root. So the functions
//! here only add, multiply and work on bits, which every device does alike. An `f32` needs no type of 64 bits.
//!
//! Each reduces its argument to a short interval, evaluates a polynomial there, and puts the result together in a
//! [`pair`] that is rounded last. The error before that is well below half a unit, so a result that a float can hold is
//! exact. Special arguments pass through the same arithmetic, and their results are then replaced.

mod approximate;
mod circular;
mod constants;
mod exponential;
mod logarithm;
mod pair;
mod power;
mod reduction;
pub mod rounding;

use super::fast;
use super::float_parts::{is_undefined, is_zero};
use super::intrinsics::{cast, is_fast_math, square_root};
use constants::Real;
use spirula_macros::library;

/// Whether the hardware's instructions stand in for the functions. There are none for `f64`.
#[library(twin)]
fn is_approximate<T: Real>() -> bool {
    is_fast_math() && T::FRACTION_BITS < 32
}

/// Whether `value < 0.0`, even on a device that takes a subnormal number for zero.
#[library(twin)]
fn is_negative<T: Real>(value: T) -> bool {
    if is_fast_math() { value < T::ZERO } else { value.is_sign_negative() & !is_zero(value) & !is_undefined(value) }
}

macro_rules! methods {
    ($($module:ident: $($name:ident($($other:ident)?))*;)* => $($others:tt)*) => {
        #[library(first_methods = ElementaryMethods)]
        impl<T: Real> T {
            $($(fn $name(self $(, $other: Self)?) -> Self {
                if is_approximate::<T>() {
                    cast(approximate::$name(cast(self) $(, cast($other))?))
                } else {
                    $module::$name(self $(, $other)?)
                }
            })*)*
            $($others)*
        }
    };
}

methods! {
    circular: tan() asin() acos() atan() atan2(x);
    exponential: exp() exp2() exp_m1() sinh() cosh() tanh();
    logarithm: ln() ln_1p() log2() log10() asinh() acosh() atanh();
    power: powf(exponent) cbrt();
    =>

    fn sin(self) -> Self {
        if is_approximate::<T>() { cast(fast::sin(cast(self))) } else { circular::sin_cos(self).0 }
    }

    fn cos(self) -> Self {
        if is_approximate::<T>() { cast(fast::cos(cast(self))) } else { circular::sin_cos(self).1 }
    }

    fn sin_cos(self) -> (Self, Self) {
        if is_approximate::<T>() {
            (self.sin(), self.cos())
        } else {
            circular::sin_cos(self)
        }
    }

    // Rust divides the rounded logarithms too, so that `1000f64.log(10.0)` is just below 3.
    fn log(self, base: Self) -> Self {
        if is_approximate::<T>() {
            cast(approximate::log(cast(self), cast(base)))
        } else {
            logarithm::ln(self) / logarithm::ln(base)
        }
    }

    fn sqrt(self) -> Self {
        square_root(self)
    }

    fn hypot(self, other: Self) -> Self {
        if is_fast_math() { approximate::hypot(self, other) } else { power::hypot(self, other) }
    }

    // These are the host's multiplications, in its order, so the result is the host's too.
    fn powi(self, exponent: i32) -> Self {
        let mut power = T::ONE;
        let mut square = self;
        let mut left = exponent.unsigned_abs();
        while left > 0 {
            if left & 1 == 1 {
                power = power * square;
            }
            square = square * square;
            left >>= 1;
        }
        if exponent < 0 { power.recip() } else { power }
    }

    fn div_euclid(self, other: Self) -> Self {
        let quotient = (self / other).trunc();
        if is_negative(self % other) { quotient - if other > T::ZERO { T::ONE } else { -T::ONE } } else { quotient }
    }

    fn rem_euclid(self, other: Self) -> Self {
        let remainder = self % other;
        if is_negative(remainder) { remainder + other.abs() } else { remainder }
    }
}
