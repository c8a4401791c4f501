//! The bound for kernels that work on any type of number.

use super::twin_traits::*;
use crate::shadow::{Data, Primitive, Printable};
use core::fmt::{Debug, Display};
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Rem, RemAssign, Sub, SubAssign};
use half::{bf16, f16};
use spirula_device::Element;

macro_rules! scalar {
    ($($operator:ident $twin:ident $assign:ident $assign_twin:ident,)*) => {
        /// A number that a buffer can hold: an integer of fixed width, `f16`, `bf16`, `f32` or `f64`.
        ///
        /// A kernel or function that is generic over `T: Scalar` has arithmetic, comparisons, sums and formatting.
        pub trait Scalar:
            Element + Copy + Default + PartialOrd + Debug + Display + Sum + Product
            $(+ $operator<Output = Self> + $twin<Output = Self> + $assign + $assign_twin)*
            + Primitive + Data + Printable + DeviceClone + DeviceDefault + DevicePartialOrd + DeviceSum + DeviceProduct
        {
            /// Zero.
            const ZERO: Self;
            /// One.
            const ONE: Self;
            /// The lowest finite value.
            const MIN: Self;
            /// The highest finite value.
            const MAX: Self;
        }
    };
}

scalar! {
    Add DeviceAdd AddAssign DeviceAddAssign,
    Sub DeviceSub SubAssign DeviceSubAssign,
    Mul DeviceMul MulAssign DeviceMulAssign,
    Div DeviceDiv DivAssign DeviceDivAssign,
    Rem DeviceRem RemAssign DeviceRemAssign,
}

macro_rules! impls {
    ($($($ty:ident)* = $zero:expr, $one:expr;)*) => {$($(
        impl Scalar for $ty {
            const ZERO: Self = $zero;
            const ONE: Self = $one;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
        }
    )*)*};
}

impls! {
    u8 u16 u32 u64 i8 i16 i32 i64 = 0, 1;
    f32 f64 = 0.0, 1.0;
    f16 bf16 = Self::ZERO, Self::ONE;
}
