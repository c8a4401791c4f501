//! The texels that are no plain number or vector.

use glam::{UVec4, Vec4};
use half::f16;
use spirula_compiler::handle::Format;
use spirula_device::Texel;
use spirula_macros::device;

macro_rules! texels {
    ($($(#[$attribute:meta])* $name:ident($($field:tt)*): $value:ty;)*) => {$(
        #[device]
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[repr(transparent)]
        pub struct $name($($field)*);

        #[diagnostic::do_not_recommend]
        impl Texel for $name {
            type Value = $value;
            const FORMAT: Format = Format::$name;
        }
    )*};
}

texels! {
    /// A byte of red, which a kernel sees as 0 to 1.
    #[derive(Eq, Hash)]
    R8(pub u8): Vec4;
    /// A byte each of red and green, which a kernel sees as 0 to 1.
    #[derive(Eq, Hash)]
    Rg8(pub [u8; 2]): Vec4;
    /// A byte each of red, green, blue and alpha, which a kernel sees as 0 to 1.
    #[derive(Eq, Hash)]
    Rgba8(pub [u8; 4]): Vec4;
    /// The same as in most image files: the colours are on the curve of sRGB, and a kernel sees linear light.
    #[derive(Eq, Hash)]
    Rgba8Srgb(pub [u8; 4]): Vec4;
    /// Four bytes, which a kernel sees as integers.
    #[derive(Eq, Hash)]
    Rgba8Uint(pub [u8; 4]): UVec4;
    /// Four half-precision floats.
    Rgba16Float(pub [f16; 4]): Vec4;
    /// A depth from 0 to 1. A fragment shader that returns one sets its own depth.
    Depth32(#[depth] pub f32): f32;
}
