//! The types that a product's factors can have.

use spirula::prelude::*;

/// `f32`, `f16`, `bf16` or `i8`: an element of a factor of [`matmul`](super::matmul).
///
/// Each is exact as an `f32`, which `as_f32()` gives in a kernel or on the host. The scale of 8-bit weights goes in the function of [`matmul_with`](super::matmul_with).
#[diagnostic::on_unimplemented(message = "a matrix product takes `f32`, `f16`, `bf16` or `i8`, not `{Self}`")]
pub trait Factor: sealed::Convert {}

impl Factor for f32 {}
impl Factor for f16 {}
impl Factor for bf16 {}
impl Factor for i8 {}

#[device]
pub(super) mod sealed {
    use spirula::prelude::*;

    pub trait Convert: Scalar {
        /// Whether every value is exact as an `f16`.
        const FITS_F16: bool;

        fn as_f32(self) -> f32;

        fn as_f16(self) -> f16 {
            f16::from_f32(self.as_f32())
        }
    }

    impl Convert for f32 {
        const FITS_F16: bool = false;

        fn as_f32(self) -> f32 {
            self
        }
    }

    impl Convert for f16 {
        const FITS_F16: bool = true;

        fn as_f32(self) -> f32 {
            self.to_f32()
        }

        fn as_f16(self) -> f16 {
            self
        }
    }

    impl Convert for bf16 {
        const FITS_F16: bool = false;

        fn as_f32(self) -> f32 {
            self.to_f32()
        }
    }

    impl Convert for i8 {
        const FITS_F16: bool = true;

        fn as_f32(self) -> f32 {
            self as f32
        }
    }
}
