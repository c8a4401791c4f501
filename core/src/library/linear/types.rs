//! The table of glam's types: their lanes, and what generic code knows about each.

use super::lanes::{in_every_lane, lane};
use super::vector::{FourLaneConstructor, ThreeLaneConstructor, TwoLaneConstructor};
use super::{matrix::Linear, quaternion::Hamilton};
use crate::library::cmp::DevicePartialEq;
use crate::library::convert::{Copied, Preset};
use crate::library::number::{Number, Ring};
use crate::library::ops::twin_traits::{DeviceDiv, DeviceSub};
use crate::library::ops::{LaneByLane, Operand};
use crate::shadow::{Constant, Data, Printable, Shape, Shaped, Variant, shaped_constant};
use glam::*;
use spirula_macros::library;

pub trait Lanes: Preset + Operand {
    type Lane: Copy + DevicePartialEq;
    type Array: Copy;
    const LEN: usize;
}

/// A vector of numbers.
pub trait Vector: Lanes<Lane: Number> + Ring + DeviceSub<Output = Self> + DeviceDiv<Output = Self> {
    type Mask: Lanes<Lane = bool>;
    /// The vectors of the same number with two, three and four lanes.
    type Two: Lanes<Lane = Self::Lane>;
    type Three: Lanes<Lane = Self::Lane>;
    type Four: Lanes<Lane = Self::Lane>;
}

/// Some keep their lanes in a SIMD register behind `Deref`, so each is described through its public fields.
macro_rules! types {
    ($($ty:ident { $($field:ident)* }: [$lane:ty; $len:tt] = $default:ident, $rank:tt $is_simd:literal $algebra:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Shaped for $ty {
            const SHAPE: &'static Shape = &Shape::of_lanes(&[Variant::plain(stringify!($ty), &[$(stringify!($field)),*])]);

            fn variant(&self) -> usize {
                0
            }
        }

        #[diagnostic::do_not_recommend]
        impl Data for $ty {
            fn constant(&self) -> Constant {
                types!(@constant self $ty $($field)*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Printable for $ty {
            fn restore(value: &Constant) -> Option<Self> {
                let Constant::Shaped(_, _, lanes) = value else { return None };
                let [$($field),*] = <[$lane; $len]>::restore(&Constant::Array(lanes.clone()))?;
                Some(types!(@make $rank $($field)*))
            }
        }

        impl Lanes for $ty {
            type Lane = $lane;
            type Array = [$lane; $len];
            const LEN: usize = $len;
        }

        impl Copied for $ty {}

        impl Preset for $ty {
            const DEFAULT: Self = Self::$default;
        }

        types!(@constructor $algebra $len $ty $lane);
        types!(@operand $ty, $rank $is_simd $algebra);
        types!(@operand &$ty, $rank $is_simd $algebra);

        #[library(twin)]
        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                are_equal(*self, *other)
            }
        }
    )*};
    (@constant $value:ident BVec3A $($field:ident)*) => { types!(@mask $value 3) };
    (@constant $value:ident BVec4A $($field:ident)*) => { types!(@mask $value 4) };
    (@constant $value:ident $ty:ident $($field:ident)*) => { shaped_constant($value, [$($value.$field.constant()),*]) };
    (@constructor LaneByLane 2 $ty:ident $lane:ty) => { impl TwoLaneConstructor<$lane> for $ty {} };
    (@constructor LaneByLane 3 $ty:ident $lane:ty) => { impl ThreeLaneConstructor<$lane> for $ty {} };
    (@constructor LaneByLane 4 $ty:ident $lane:ty) => { impl FourLaneConstructor<$lane> for $ty {} };
    (@constructor $($matrix_or_quaternion:tt)*) => {};
    (@make 1 $($lane:ident)*) => { Self::from_array([$($lane),*]) };
    (@make 2 $($column:ident)*) => { Self::from_cols($($column),*) };
    (@mask $value:ident $len:literal) => { shaped_constant($value, <[bool; $len]>::from(*$value).map(|lane| lane.constant())) };
    (@operand $ty:ty, $rank:literal $is_simd:literal $algebra:ident) => {
        impl Operand for $ty {
            const RANK: u32 = $rank;
            const IS_SIMD: bool = $is_simd;
            type Algebra = $algebra;
        }
    };
}

// Each row ends with the items of `Operand`.
types! {
    Vec2 { x y }: [f32; 2] = ZERO, 1 false LaneByLane;
    Vec3 { x y z }: [f32; 3] = ZERO, 1 false LaneByLane;
    Vec3A { x y z }: [f32; 3] = ZERO, 1 true LaneByLane;
    Vec4 { x y z w }: [f32; 4] = ZERO, 1 true LaneByLane;
    IVec2 { x y }: [i32; 2] = ZERO, 1 false LaneByLane;
    IVec3 { x y z }: [i32; 3] = ZERO, 1 false LaneByLane;
    IVec4 { x y z w }: [i32; 4] = ZERO, 1 false LaneByLane;
    UVec2 { x y }: [u32; 2] = ZERO, 1 false LaneByLane;
    UVec3 { x y z }: [u32; 3] = ZERO, 1 false LaneByLane;
    UVec4 { x y z w }: [u32; 4] = ZERO, 1 false LaneByLane;
    BVec2 { x y }: [bool; 2] = FALSE, 1 false LaneByLane;
    BVec3 { x y z }: [bool; 3] = FALSE, 1 false LaneByLane;
    BVec3A { x y z }: [bool; 3] = FALSE, 1 true LaneByLane;
    BVec4 { x y z w }: [bool; 4] = FALSE, 1 false LaneByLane;
    BVec4A { x y z w }: [bool; 4] = FALSE, 1 true LaneByLane;
    Mat2 { x_axis y_axis }: [Vec2; 2] = IDENTITY, 2 true Linear;
    Mat3 { x_axis y_axis z_axis }: [Vec3; 3] = IDENTITY, 2 false Linear;
    Mat3A { x_axis y_axis z_axis }: [Vec3A; 3] = IDENTITY, 2 true Linear;
    Mat4 { x_axis y_axis z_axis w_axis }: [Vec4; 4] = IDENTITY, 2 true Linear;
    Quat { x y z w }: [f32; 4] = IDENTITY, 1 true Hamilton;
}

#[library(twin)]
fn are_equal<V: Lanes>(left: V, right: V) -> bool {
    in_every_lane::<V>(|index| lane(left, index) == lane(right, index))
}

macro_rules! rings {
    ($($ty:ident $zero:expr, $one:ident;)*) => {$(
        impl Ring for $ty {
            const EMPTY_SUM: Self = $zero;
            const ONE: Self = $ty::$one;
        }
    )*};
}

rings! {
    Mat2 Mat2::ZERO, IDENTITY;
    Mat3 Mat3::ZERO, IDENTITY;
    Mat3A Mat3A::ZERO, IDENTITY;
    Mat4 Mat4::ZERO, IDENTITY;
    Quat Quat::from_array([0.0; 4]), IDENTITY;
}

macro_rules! vectors {
    ($($ty:ident $mask:ident, $two:ident $three:ident $four:ident;)*) => {$(
        rings!($ty $ty::ZERO, ONE;);

        impl Vector for $ty {
            type Mask = $mask;
            type Two = $two;
            type Three = $three;
            type Four = $four;
        }
    )*};
}

vectors! {
    Vec2 BVec2, Vec2 Vec3 Vec4;
    Vec3 BVec3, Vec2 Vec3 Vec4;
    Vec3A BVec3A, Vec2 Vec3A Vec4;
    Vec4 BVec4A, Vec2 Vec3 Vec4;
    IVec2 BVec2, IVec2 IVec3 IVec4;
    IVec3 BVec3, IVec2 IVec3 IVec4;
    IVec4 BVec4, IVec2 IVec3 IVec4;
    UVec2 BVec2, UVec2 UVec3 UVec4;
    UVec3 BVec3, UVec2 UVec3 UVec4;
    UVec4 BVec4, UVec2 UVec3 UVec4;
}
