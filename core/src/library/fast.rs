//! The hardware's own instructions for functions of `f32`, which are quicker and less exact than the methods.
//!
//! Each is one instruction in a kernel, and the method of the same name on the host. The errors stated here are the most
//! that Vulkan allows. An argument that is outside the stated range, infinite or NaN gives an unspecified number.
//!
//! ```
//! use spirula::{fast, prelude::*};
//!
//! #[kernel]
//! fn sigmoid(#[each] x: &mut f32) {
//!     *x = 1.0 / (1.0 + fast::exp(-*x));
//! }
//! ```

use crate::spirv::gl;
use spirula_macros::library;

macro_rules! instructions {
    ($($(#[$doc:meta])* $op:ident: fn $name:ident($($argument:ident),*) $on_host:block)*) => {$(
        #[library(is = gl::$op)]
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),*) -> f32 $on_host
    )*};
}

instructions! {
    /// The sine, within 2⁻¹¹ from -π to π. Beyond that it loses more.
    Sin: fn sin(x) { x.sin() }
    /// The cosine, within 2⁻¹¹ from -π to π. Beyond that it loses more.
    Cos: fn cos(x) { x.cos() }
    /// The tangent, as exact as [`sin()`] divided by [`cos()`].
    Tan: fn tan(x) { x.tan() }
    /// `e^x`, within `3 + 2 * |x|` units in the last place.
    Exp: fn exp(x) { x.exp() }
    /// `2^x`, within `3 + 2 * |x|` units in the last place.
    Exp2: fn exp2(x) { x.exp2() }
    /// The natural logarithm of a positive number, within 2⁻²¹ from 0.5 to 2, and 3 units in the last place elsewhere.
    Log: fn ln(x) { x.ln() }
    /// The binary logarithm of a positive number, as exact as [`ln()`].
    Log2: fn log2(x) { x.log2() }
    /// `base^exponent`, as exact as `exp2(exponent * log2(base))`. The base must be positive, or zero with a positive exponent.
    Pow: fn powf(base, exponent) { base.powf(exponent) }
    /// `1 / sqrt(x)` of a positive number, within 2 units in the last place.
    InverseSqrt: fn inverse_sqrt(x) { x.sqrt().recip() }
}
