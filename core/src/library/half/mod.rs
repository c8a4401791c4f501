//! `half::f16` and `half::bf16`. A kernel holds their bits, and like `half` computes in `f32` and rounds, so they ask
//! nothing of a device.

/// All that the two types share. It is written in the constants and conversions of the module that it stands in.
macro_rules! half_float {
    ($half:ident) => {
        use crate::library::convert::{Copied, Preset};
        use core::cmp::Ordering;

        const SIGN: u32 = 0x8000;

        #[library]
        fn bits(value: $half) -> u32 {
            cast(value)
        }

        /// The bits of the absolute value, which are ordered as the values are.
        #[library]
        fn size(value: $half) -> u32 {
            bits(value) & !SIGN
        }

        /// An integer that is ordered as the number is, if it is one.
        #[library]
        fn rank(value: $half) -> i32 {
            if value.is_sign_negative() { -(size(value) as i32) } else { size(value) as i32 }
        }

        #[library]
        fn are_numbers(left: $half, right: $half) -> bool {
            size(left).max(size(right)) <= INFINITE
        }

        #[library(first_methods = HalfMethods)]
        impl $half {
            fn to_bits(self) -> u16 {
                cast(self)
            }

            fn from_bits(bits: u16) -> Self {
                cast(bits)
            }

            fn to_f32(self) -> f32 {
                widened(self)
            }

            fn to_f32_const(self) -> f32 {
                widened(self)
            }

            fn from_f32(value: f32) -> Self {
                narrowed(value)
            }

            fn from_f32_const(value: f32) -> Self {
                narrowed(value)
            }

            fn to_f64(self) -> f64 {
                widened(self) as f64
            }

            fn to_f64_const(self) -> f64 {
                widened(self) as f64
            }

            fn from_f64(value: f64) -> Self {
                $half::from_f64_const(value)
            }

            // `half` reads only the high word.
            fn from_f64_const(value: f64) -> Self {
                let high = f64::from_bits(value.to_bits() >> 32 << 32);
                narrowed(nearest_single(if value.is_nan() { value } else { high }))
            }

            fn to_le_bytes(self) -> [u8; 2] {
                self.to_bits().to_le_bytes()
            }

            fn to_be_bytes(self) -> [u8; 2] {
                self.to_bits().to_be_bytes()
            }

            fn to_ne_bytes(self) -> [u8; 2] {
                self.to_bits().to_ne_bytes()
            }

            fn from_le_bytes(bytes: [u8; 2]) -> Self {
                cast(u16::from_le_bytes(bytes))
            }

            fn from_be_bytes(bytes: [u8; 2]) -> Self {
                cast(u16::from_be_bytes(bytes))
            }

            fn from_ne_bytes(bytes: [u8; 2]) -> Self {
                cast(u16::from_ne_bytes(bytes))
            }

            fn is_nan(self) -> bool {
                size(self) > INFINITE
            }

            fn is_infinite(self) -> bool {
                size(self) == INFINITE
            }

            fn is_finite(self) -> bool {
                size(self) < INFINITE
            }

            fn is_normal(self) -> bool {
                self.is_finite() & (size(self) >= LEAST_NORMAL)
            }

            fn is_sign_negative(self) -> bool {
                bits(self) >= SIGN
            }

            fn is_sign_positive(self) -> bool {
                bits(self) < SIGN
            }

            fn copysign(self, sign: Self) -> Self {
                cast(size(self) | bits(sign) & SIGN)
            }

            fn signum(self) -> Self {
                if self.is_nan() { self } else { $half::ONE.copysign(self) }
            }

            fn min(self, other: Self) -> Self {
                if self.is_nan() | (other < self) { other } else { self }
            }

            fn max(self, other: Self) -> Self {
                if self.is_nan() | (other > self) { other } else { self }
            }

            fn clamp(self, min: Self, max: Self) -> Self {
                assert!(min <= max);
                if self.is_nan() { self } else { self.max(min).min(max) }
            }

            fn total_cmp(&self, other: &Self) -> Ordering {
                let rank = |value: $half| rank(value) - value.is_sign_negative() as i32;
                rank(*self).cmp(&rank(*other))
            }
        }

        impl Copied for $half {}

        impl Preset for $half {
            const DEFAULT: Self = Self::ZERO;
        }

        #[library(twin)]
        impl PartialEq for $half {
            fn eq(&self, other: &Self) -> bool {
                are_numbers(*self, *other) & (rank(*self) == rank(*other))
            }
        }

        #[library(twin)]
        impl PartialOrd for $half {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                are_numbers(*self, *other).then_some(rank(*self).cmp(&rank(*other)))
            }

            fn lt(&self, other: &Self) -> bool {
                are_numbers(*self, *other) & (rank(*self) < rank(*other))
            }

            fn le(&self, other: &Self) -> bool {
                are_numbers(*self, *other) & (rank(*self) <= rank(*other))
            }

            fn gt(&self, other: &Self) -> bool {
                *other < *self
            }

            fn ge(&self, other: &Self) -> bool {
                *other <= *self
            }
        }

        half_float!(@operator $half Add add AddAssign add_assign + FAdd);
        half_float!(@operator $half Sub sub SubAssign sub_assign - FSub);
        half_float!(@operator $half Mul mul MulAssign mul_assign * FMul);
        half_float!(@operator $half Div div DivAssign div_assign /);
        half_float!(@operator $half Rem rem RemAssign rem_assign %);
        half_float!(@operand $half, $half, $half, []);
        half_float!(@operand $half, &$half, &'a $half, ['a]);
        half_float!(@from $half f32 |value| widened(value));
        half_float!(@from $half f64 |value| widened(value) as f64);
        half_float!(@from u8 $half |value| narrowed(value as f32));
        half_float!(@from i8 $half |value| narrowed(value as f32));
    };
    (@operator $half:ident $name:ident $method:ident $assign:ident $assign_method:ident $operator:tt $($op:ident)?) => {
        #[library(twin)]
        impl $name<$half> for $half {
            fn $method(self, right: $half) -> $half {
                $(if let Some(result) = native::<crate::spirv::$op>(self, right) {
                    return result;
                })?
                narrowed(self.to_f32() $operator right.to_f32())
            }
        }

        half_float!(@references $half $name $method $operator: $half, &$half; &$half, $half; &$half, &$half;);
        half_float!(@assign $half $assign $assign_method $operator: $half, &$half);
    };
    (@references $half:ident $name:ident $method:ident $operator:tt: $($left:ty, $right:ty;)*) => {$(
        #[library(twin)]
        impl $name<$right> for $left {
            fn $method(self, right: $right) -> $half {
                $half::from_bits(self.to_bits()) $operator $half::from_bits(right.to_bits())
            }
        }
    )*};
    (@assign $half:ident $name:ident $method:ident $operator:tt: $($right:ty),*) => {$(
        #[library(twin)]
        impl $name<$right> for $half {
            fn $method(&mut self, right: $right) {
                *self = *self $operator right;
            }
        }
    )*};
    (@operand $half:ident, $operand:ty, $item:ty, [$($lifetime:lifetime)?]) => {
        #[library(twin)]
        impl Neg for $operand {
            fn neg(self) -> $half {
                cast(self.to_bits() as u32 ^ SIGN)
            }
        }

        // `half` rounds only the total.
        #[library(twin)]
        impl<$($lifetime)?> Sum<$item> for $half {
            fn sum<I: Iterator<Item = $item>>(items: I) -> Self {
                narrowed(items.map(|item| item.to_f32()).sum())
            }
        }

        #[library(twin)]
        impl<$($lifetime)?> Product<$item> for $half {
            fn product<I: Iterator<Item = $item>>(items: I) -> Self {
                narrowed(items.map(|item| item.to_f32()).product())
            }
        }
    };
    (@from $from:ident $to:ident |$value:ident| $result:expr) => {
        #[library(twin)]
        impl From<$from> for $to {
            fn from($value: $from) -> Self {
                $result
            }
        }
    };
}

pub mod binary16;
pub mod brain;
