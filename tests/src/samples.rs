//! The edge values of each scalar type.

use spirula::Element;
use spirula::prelude::f16;
use std::fmt::Debug;

/// A type whose edge values a kernel is tried on.
pub trait Sample: Element + Copy + Debug + PartialEq {
    /// The edge values.
    fn samples() -> Vec<Self>;

    /// Equality that tells the zeros apart, and not the NaNs.
    fn is_same(self, other: Self) -> bool {
        self == other
    }
}

impl Sample for bool {
    fn samples() -> Vec<Self> {
        vec![false, true]
    }
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Sample for $ty {
            fn samples() -> Vec<Self> {
                let small = [0i64, 1, 2, 3, 5, 7, 8, 15, 16, 31, 32, 33, 63, 64, 100, -1, -2, -7, -64].map(|it| it as Self);
                let half = 1 << (Self::BITS - 1);
                let ends = [Self::MIN, Self::MIN + 1, Self::MAX, Self::MAX - 1, half, !half, Self::MAX.isqrt() + 1];
                let mixed = (1..12u64).map(|i| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 4 * 15)) as Self);
                small.into_iter().chain(ends).chain(mixed).collect()
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl Sample for $ty {
            /// No product or difference of these is denormal, which a device may flush.
            fn samples() -> Vec<Self> {
                let below_half = (0.5 as Self).next_down();
                let plain = [0.0, 0.1, below_half, 0.5, 1.0, 1.5, 2.5, 3.0, 127.5, 128.0, 255.5, 256.0, 32768.0, 65536.5];
                let large = [8388609.0, 2147483520.0, 2147483648.0, 4294967296.0, 9.3e18, 1.9e19, 1e-9, Self::MAX];
                let sizes = plain.into_iter().chain(large).chain([(1u64 << 40) as Self + 0.5, Self::INFINITY]);
                sizes.flat_map(|size| [size, -size]).chain([Self::NAN]).collect()
            }

            fn is_same(self, other: Self) -> bool {
                self.to_bits() == other.to_bits() || self.is_nan() && other.is_nan()
            }
        }
    )*};
}

floats!(f32 f64);

impl Sample for f16 {
    fn samples() -> Vec<Self> {
        let subnormal = [0, 1, 2, 3, 0x0200, 0x03ff];
        let normal = [0x0400, 0x0401, 0x1000, 0x1400, 0x3555, 0x3800, 0x3bff, 0x3c00, 0x3c01, 0x3e00, 0x4200, 0x6800];
        let ends = [0x4c00, 0x5bff, 0x5c00, 0x7bfe, 0x7bff, 0x7c00, 0x7c01, 0x7e00];
        let sizes = subnormal.into_iter().chain(normal).chain(ends);
        sizes.flat_map(|bits| [bits, bits | 0x8000]).map(Self::from_bits).collect()
    }

    fn is_same(self, other: Self) -> bool {
        self.to_bits() == other.to_bits() || self.is_nan() && other.is_nan()
    }
}
