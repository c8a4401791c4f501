//! `From` between glam's types, arrays and tuples, and glam's free functions.

use super::matrix::embedded;
use super::vector::{converted, extended, from_array, resized, to_array};
use glam::*;
use spirula_macros::library;

macro_rules! from {
    ($($source:ty => $target:ty: |$value:pat_param| $body:expr;)*) => {$(
        #[library(twin)]
        impl From<$source> for $target {
            fn from($value: $source) -> Self {
                $body
            }
        }
    )*};
}

/// For each type: its function, and the conversions to and from arrays.
macro_rules! arrays {
    ($($ty:ident $function:ident($($field:ident)*): [$lane:ident; $len:literal];)*) => {$(
        #[library(twin_of = glam::$function)]
        fn $function($($field: $lane),*) -> $ty {
            from_array([$($field),*])
        }

        from! {
            [$lane; $len] => $ty: |lanes| from_array(lanes);
            $ty => [$lane; $len]: |value| to_array(value);
        }
    )*};
}

arrays! {
    BVec2 bvec2(x y): [bool; 2];
    BVec3 bvec3(x y z): [bool; 3];
    BVec4 bvec4(x y z w): [bool; 4];
}

macro_rules! three_lanes {
    ($lane:ident: $two:ident, $three:ident $function:ident $mask:ident) => {
        arrays!($three $function(x y z): [$lane; 3];);

        from! {
            ($lane, $lane, $lane) => $three: |(x, y, z)| from_array([x, y, z]);
            $three => ($lane, $lane, $lane): |value| (value.x, value.y, value.z);
            ($two, $lane) => $three: |(xy, z)| extended(xy, z);
            $mask => $three: |mask| converted(mask);
        }
    };
}

macro_rules! families {
    ($($lane:ident: $two:ident $make_two:ident, $three:ident $make_three:ident, $four:ident $make_four:ident;)*) => {$(
        three_lanes!($lane: $two, $three $make_three BVec3);

        arrays! {
            $two $make_two(x y): [$lane; 2];
            $four $make_four(x y z w): [$lane; 4];
        }

        from! {
            ($lane, $lane) => $two: |(x, y)| from_array([x, y]);
            $two => ($lane, $lane): |value| (value.x, value.y);
            BVec2 => $two: |mask| converted(mask);
            ($lane, $lane, $lane, $lane) => $four: |(x, y, z, w)| from_array([x, y, z, w]);
            $four => ($lane, $lane, $lane, $lane): |value| (value.x, value.y, value.z, value.w);
            ($three, $lane) => $four: |(xyz, w)| extended(xyz, w);
            ($lane, $three) => $four: |(x, rest)| from_array([x, rest.x, rest.y, rest.z]);
            ($two, $lane, $lane) => $four: |(xy, z, w)| from_array([xy.x, xy.y, z, w]);
            ($two, $two) => $four: |(xy, zw)| from_array([xy.x, xy.y, zw.x, zw.y]);
            BVec4 => $four: |mask| converted(mask);
        }
    )*};
}

families! {
    f32: Vec2 vec2, Vec3 vec3, Vec4 vec4;
    i32: IVec2 ivec2, IVec3 ivec3, IVec4 ivec4;
    u32: UVec2 uvec2, UVec3 uvec3, UVec4 uvec4;
}

three_lanes!(f32: Vec2, Vec3A vec3a BVec3A);

from! {
    Vec3 => Vec3A: |value| resized(value);
    Vec3A => Vec3: |value| resized(value);
    (Vec3A, f32) => Vec4: |(xyz, w)| extended(xyz, w);
    BVec4A => Vec4: |mask| converted(mask);
    Mat3 => Mat3A: |value| embedded(value);
    Mat3A => Mat3: |value| embedded(value);
    Quat => Vec4: |value| resized(value);
    Quat => [f32; 4]: |value| to_array(value);
}
