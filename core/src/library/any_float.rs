//! The bound for kernels that work on any type of float.

use super::scalar::Scalar;
use core::ops::Neg;
use half::{bf16, f16};
use spirula_macros::library;

macro_rules! float {
    ($($unary:ident)*; $($binary:ident)*) => {
        /// `f16`, `bf16`, `f32` or `f64`.
        ///
        /// It adds conversions and the common functions to [`Scalar`]. The 16-bit types compute those in `f32`.
        ///
        /// ```
        /// use spirula::{Float, prelude::*};
        ///
        /// #[kernel]
        /// fn sigmoid<T: Float>(#[each] x: &mut T) {
        ///     *x = T::ONE / (T::ONE + (-*x).exp());
        /// }
        ///
        /// assert!(sigmoid::spirv::<f16>(&Target::VULKAN_1_1).is_ok());
        /// ```
        #[library]
        pub trait Float: Scalar + Neg<Output = Self> {
            /// Positive infinity.
            const INFINITY: Self;

            /// The nearest value of this type.
            fn from_f32(value: f32) -> Self;

            /// The nearest `f32`.
            fn to_f32(self) -> f32;

            /// Whether it is NaN.
            fn is_nan(self) -> bool {
                in_f32::is_nan(self.to_f32())
            }

            $(
                #[doc = concat!("As [`f32::", stringify!($unary), "`].")]
                fn $unary(self) -> Self {
                    Self::from_f32(in_f32::$unary(self.to_f32()))
                }
            )*

            $(
                #[doc = concat!("As [`f32::", stringify!($binary), "`].")]
                fn $binary(self, other: Self) -> Self {
                    Self::from_f32(in_f32::$binary(self.to_f32(), other.to_f32()))
                }
            )*
        }

        #[library]
        impl Float for f64 {
            const INFINITY: Self = f64::INFINITY;

            fn from_f32(value: f32) -> Self {
                value as f64
            }

            fn to_f32(self) -> f32 {
                self as f32
            }

            $(fn $unary(self) -> Self { in_f64::$unary(self) })*
            $(fn $binary(self, other: Self) -> Self { in_f64::$binary(self, other) })*
        }

        // In these the trait is out of scope, so each name is the inherent method's.
        #[library]
        mod in_f32 {
            pub fn is_nan(value: f32) -> bool { value.is_nan() }
            $(pub fn $unary(value: f32) -> f32 { value.$unary() })*
            $(pub fn $binary(value: f32, other: f32) -> f32 { value.$binary(other) })*
        }

        #[library]
        mod in_f64 {
            $(pub fn $unary(value: f64) -> f64 { value.$unary() })*
            $(pub fn $binary(value: f64, other: f64) -> f64 { value.$binary(other) })*
        }
    };
}

float!(abs floor ceil sqrt exp ln sin cos tanh; min max powf);

#[library]
impl Float for f32 {
    const INFINITY: Self = f32::INFINITY;

    fn from_f32(value: f32) -> Self {
        value
    }

    fn to_f32(self) -> f32 {
        self
    }
}

macro_rules! halves {
    ($($half:ident $module:ident)*) => {$(
        #[library]
        impl Float for $half {
            const INFINITY: Self = $half::INFINITY;

            fn from_f32(value: f32) -> Self {
                $module::narrowed(value)
            }

            fn to_f32(self) -> f32 {
                $module::widened(self)
            }
        }

        #[library]
        mod $module {
            use half::$half;

            pub fn narrowed(value: f32) -> $half { $half::from_f32(value) }
            pub fn widened(value: $half) -> f32 { value.to_f32() }
        }
    )*};
}

halves!(f16 in_f16 bf16 in_bf16);
