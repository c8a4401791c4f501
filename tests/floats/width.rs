//! What the tests need to know of `f32` and `f64`.

use spirula::Element;
use std::fmt::LowerExp;

pub trait Width: Element + Copy + LowerExp + Into<f64> {
    const NAME: &str;
    const DIGITS: i32;
    const LEAST_NORMAL: f64;
    const MOST: f64;

    fn nearest(value: f64) -> Self;

    /// The number whose bits are the leading ones of `bits`.
    fn from_leading_bits(bits: u64) -> Self;

    /// The number that is `steps` places further from zero.
    fn stepped(self, steps: i64) -> Self;

    fn wide(self) -> f64 {
        self.into()
    }

    fn is_same(self, other: Self) -> bool {
        self.wide().to_bits() == other.wide().to_bits() || self.wide().is_nan() && other.wide().is_nan()
    }

    fn is_subnormal(self) -> bool {
        self.wide() != 0.0 && self.wide().abs() < Self::LEAST_NORMAL
    }

    /// The error in units in the last place. The sign, and a true zero, an infinity or a NaN, must be exactly right.
    fn error_from(self, truth: f64) -> f64 {
        let expected = Self::nearest(truth);
        let is_opposite = self.wide().is_sign_negative() != truth.is_sign_negative();
        if truth == 0.0 || is_opposite || [self, expected].iter().any(|it| !it.wide().is_finite()) {
            return if self.is_same(expected) { 0.0 } else { f64::INFINITY };
        }
        let binade = f64::from_bits(truth.abs().max(Self::LEAST_NORMAL).to_bits() >> 52 << 52);
        (self.wide() - truth).abs() / binade * 2f64.powi(Self::DIGITS - 1)
    }
}

macro_rules! widths {
    ($($ty:ident $bits:ident;)*) => {$(
        impl Width for $ty {
            const NAME: &str = stringify!($ty);
            const DIGITS: i32 = $ty::MANTISSA_DIGITS as i32;
            const LEAST_NORMAL: f64 = $ty::MIN_POSITIVE as f64;
            const MOST: f64 = $ty::MAX as f64;

            fn nearest(value: f64) -> Self {
                value as Self
            }

            fn from_leading_bits(bits: u64) -> Self {
                Self::from_bits((bits >> (64 - $bits::BITS)) as $bits)
            }

            fn stepped(self, steps: i64) -> Self {
                Self::from_bits(self.to_bits().wrapping_add(steps as $bits))
            }
        }
    )*};
}

widths! {
    f32 u32;
    f64 u64;
}
