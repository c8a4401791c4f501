//! glam's types as bytes. Some hide their lanes in a SIMD register, so each goes through an array of them.

use glam::*;
use spirula_compiler::layout::Layout;
use spirula_compiler::syntax::{Shape, Variant};

use super::{DeviceType, Element, TooWide, field};
use crate::parameter::by_reference;

/// Each row has the lanes with their indices, and the conversions to and from an array of them.
macro_rules! vectors {
    ($($ty:ident { $($index:literal $name:ident)* }: $lane:ty, $to:expr, $from:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl DeviceType for $ty {
            const LAYOUT: &'static Layout = &Layout::record(
                Some(&Shape::of_lanes(&[Variant::plain(stringify!($ty), &[$(stringify!($name)),*])])),
                const { &[&[$(field::<$lane>($index * size_of::<$lane>())),*]] },
                size_of::<Self>(),
            );

            #[inline]
            fn write_bytes(&self, bytes: &mut [u8]) -> Result<(), TooWide> {
                let to: fn(Self) -> [$lane; [$($index),*].len()] = $to;
                to(*self).write_bytes(bytes)
            }

            #[inline]
            fn read_bytes(bytes: &[u8]) -> Option<Self> {
                <[$lane; [$($index),*].len()]>::read_bytes(bytes).map($from)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Element for $ty {}

        by_reference!([] $ty;);
    )*};
}

macro_rules! of_numbers {
    ($($ty:ident $lanes:tt: $lane:ty;)*) => { vectors! { $($ty $lanes: $lane, Into::into, Self::from_array;)* } };
}

of_numbers! {
    Vec2 { 0 x 1 y }: f32;
    Vec3 { 0 x 1 y 2 z }: f32;
    Vec3A { 0 x 1 y 2 z }: f32;
    Vec4 { 0 x 1 y 2 z 3 w }: f32;
    Quat { 0 x 1 y 2 z 3 w }: f32;
    IVec2 { 0 x 1 y }: i32;
    IVec3 { 0 x 1 y 2 z }: i32;
    IVec4 { 0 x 1 y 2 z 3 w }: i32;
    UVec2 { 0 x 1 y }: u32;
    UVec3 { 0 x 1 y 2 z }: u32;
    UVec4 { 0 x 1 y 2 z 3 w }: u32;
    BVec2 { 0 x 1 y }: bool;
    BVec3 { 0 x 1 y 2 z }: bool;
    BVec4 { 0 x 1 y 2 z 3 w }: bool;
}

macro_rules! of_columns {
    ($($ty:ident { $($index:literal $name:ident)* }: $lane:ty;)*) => {
        vectors! { $($ty { $($index $name)* }: $lane, |it| [$(it.$name),*], |[$($name),*]: [$lane; _]| Self::from_cols($($name),*);)* }
    };
}

of_columns! {
    Mat2 { 0 x_axis 1 y_axis }: Vec2;
    Mat3 { 0 x_axis 1 y_axis 2 z_axis }: Vec3;
    Mat3A { 0 x_axis 1 y_axis 2 z_axis }: Vec3A;
    Mat4 { 0 x_axis 1 y_axis 2 z_axis 3 w_axis }: Vec4;
}
