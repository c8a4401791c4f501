//! The methods that vectors of every kind share, and those of masks and of integer vectors.

use super::lanes::{combined, from_lanes, in_every_lane, lane, mapped, splat, with_lane, zipped};
use super::types::{Lanes, Vector};
use crate::library::array::unrolled;
use crate::library::intrinsics::{cast, same};
use crate::library::number::{Integer, Number};
use crate::library::ops::{LaneByLane, Operand};
use crate::shadow::Primitive;
use core::ops::Neg;
use glam::{IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4};
use spirula_macros::library;

/// glam has no `as_vec3` on a vector whose lanes are floats already, and so on.
pub trait Unlike<Lane> {}

impl Unlike<f32> for i32 {}
impl Unlike<f32> for u32 {}
impl Unlike<i32> for f32 {}
impl Unlike<i32> for u32 {}
impl Unlike<u32> for f32 {}
impl Unlike<u32> for i32 {}

// The bounds on single methods keep them from the masks, `Quat` and the vectors for which glam has none.
#[library(methods = LaneMethods)]
impl<V: Lanes<Lane: Primitive>> V {
    fn splat(value: V::Lane) -> Self
    where
        V: Operand<Algebra = LaneByLane>,
    {
        splat(value)
    }

    fn from_array(lanes: V::Array) -> Self {
        from_array(lanes)
    }

    fn to_array(&self) -> V::Array
    where
        V::Lane: Number,
    {
        to_array(*self)
    }

    fn from_slice(lanes: &[V::Lane]) -> Self
    where
        V::Lane: Number,
    {
        from_lanes(|index| lanes[index])
    }

    fn write_to_slice(self, slice: &mut [V::Lane])
    where
        V::Lane: Number,
    {
        let slice = &mut slice[..V::LEN];
        unrolled(0..V::LEN, &mut |index| slice[index] = lane(self, index));
    }
}

#[library(twin)]
pub fn from_array<V: Lanes>(lanes: V::Array) -> V {
    let lanes: &[V::Lane] = same(&lanes);
    from_lanes(|index| lanes[index])
}

#[library(twin)]
pub fn to_array<V: Lanes>(value: V) -> V::Array {
    let at = |index| lane(value, index);
    match V::LEN {
        2 => same([at(0), at(1)]),
        3 => same([at(0), at(1), at(2)]),
        _ => same([at(0), at(1), at(2), at(3)]),
    }
}

macro_rules! constructors {
    ($($name:ident($($lane:ident),*) of $len:literal;)*) => {$(
        #[library(inherent)]
        pub trait $name<T>: Lanes<Array = [T; $len]> {
            fn new($($lane: T),*) -> Self {
                from_array([$($lane),*])
            }
        }
    )*};
}

constructors! {
    TwoLaneConstructor(x, y) of 2;
    ThreeLaneConstructor(x, y, z) of 3;
    FourLaneConstructor(x, y, z, w) of 4;
}

/// Each cast has its name, its result and the lanes of that.
macro_rules! methods_by_length {
    ($methods:ident for $len:tt lanes, cast $($cast:ident $result:ident $lane:ident),*; $($others:tt)*) => {
        #[library(methods = $methods)]
        impl<T: Primitive, V: Lanes<Lane = T, Array = [T; $len]>> V {
            $(fn $cast(self) -> $result
            where
                V: Vector,
                T: Unlike<$lane>,
            {
                converted(self)
            })*

            $($others)*
        }
    };
}

methods_by_length! {
    TwoLaneMethods for 2 lanes, cast as_vec2 Vec2 f32, as_ivec2 IVec2 i32, as_uvec2 UVec2 u32;

    fn extend(self, z: T) -> <V as Vector>::Three
    where
        V: Vector,
    {
        extended(self, z)
    }

    fn perp(self) -> Self
    where
        T: Neg<Output = T>,
    {
        from_array([-lane(self, 1), lane(self, 0)])
    }

    fn perp_dot(self, other: Self) -> T
    where
        T: Number + Neg,
    {
        lane(self, 0) * lane(other, 1) - lane(self, 1) * lane(other, 0)
    }
}

methods_by_length! {
    ThreeLaneMethods for 3 lanes, cast as_vec3 Vec3 f32, as_vec3a Vec3A f32, as_ivec3 IVec3 i32, as_uvec3 UVec3 u32;

    fn extend(self, w: T) -> <V as Vector>::Four
    where
        V: Vector,
    {
        extended(self, w)
    }

    fn cross(self, other: Self) -> Self
    where
        T: Number,
    {
        let product = |a: usize, b: usize| lane(self, a % 3) * lane(other, b % 3);
        from_lanes(|index| product(index + 1, index + 2) - product(index + 2, index + 1))
    }

    fn truncate(self) -> <V as Vector>::Two
    where
        V: Vector,
    {
        resized(self)
    }

    fn with_z(self, z: T) -> Self
    where
        V: Vector,
    {
        with_lane(self, 2, z)
    }
}

methods_by_length! {
    FourLaneMethods for 4 lanes, cast as_vec4 Vec4 f32, as_ivec4 IVec4 i32, as_uvec4 UVec4 u32;

    fn truncate(self) -> <V as Vector>::Three
    where
        V: Vector,
    {
        resized(self)
    }

    fn with_z(self, z: T) -> Self
    where
        V: Vector,
    {
        with_lane(self, 2, z)
    }

    fn with_w(self, w: T) -> Self
    where
        V: Vector,
    {
        with_lane(self, 3, w)
    }
}

/// The first lanes of `value`, as another type.
#[library(twin)]
pub fn resized<V: Lanes, W: Lanes<Lane = V::Lane>>(value: V) -> W {
    from_lanes(|index| lane(value, index))
}

#[library(twin)]
pub fn extended<V: Lanes, W: Lanes<Lane = V::Lane>>(value: V, last: V::Lane) -> W {
    from_lanes(|index| if index < V::LEN { lane(value, index) } else { last })
}

#[library(twin)]
pub fn converted<V: Lanes<Lane: Primitive>, W: Lanes<Lane: Primitive>>(value: V) -> W {
    mapped(value, |lane| cast::<V::Lane, W::Lane>(lane))
}

#[library(twin)]
pub fn dot<V: Lanes<Lane: Number>>(left: V, right: V) -> V::Lane {
    // Of four lanes, the first goes with the third.
    let paired = |index: usize| if V::LEN == 4 { [0, 2, 1, 3][index] } else { index };
    combined::<V, V::Lane>(|index| lane(left, paired(index)) * lane(right, paired(index)), |a, b| a + b)
}

#[library(twin)]
fn position<V: Vector>(vector: V, is_better: impl Fn(V::Lane, V::Lane) -> bool) -> usize {
    // Of two lanes, glam also picks the second if either is NaN.
    if V::LEN == 2 {
        return !(is_better(lane(vector, 0), lane(vector, 1)) | (lane(vector, 0) == lane(vector, 1))) as usize;
    }
    let better = |best: (usize, V::Lane), index: usize| {
        if index < V::LEN && is_better(lane(vector, index), best.1) { (index, lane(vector, index)) } else { best }
    };
    better(better(better((0, lane(vector, 0)), 1), 2), 3).0
}

// Unlike `f32::min`, these give `right` if either is NaN.
#[library(twin)]
fn smaller<T: Number>(left: T, right: T) -> T {
    if left < right { left } else { right }
}

#[library(twin)]
fn larger<T: Number>(left: T, right: T) -> T {
    if left > right { left } else { right }
}

macro_rules! vector_methods {
    (compare $($comparison:ident $operator:tt)*; $($others:tt)*) => {
        #[library(first_methods = VectorMethods)]
        impl<V: Vector> V {
            $(fn $comparison(self, other: Self) -> V::Mask { zipped(self, other, |left, right| left $operator right) })*
            $($others)*
        }
    };
}

vector_methods! {
    compare cmpeq == cmpne != cmplt < cmple <= cmpgt > cmpge >=;

    fn map<F: FnMut(V::Lane) -> V::Lane>(self, function: F) -> Self {
        mapped(self, function)
    }

    fn select(mask: V::Mask, if_true: Self, if_false: Self) -> Self {
        from_lanes(|index| if lane(mask, index) { lane(if_true, index) } else { lane(if_false, index) })
    }

    fn with_x(self, x: V::Lane) -> Self {
        with_lane(self, 0, x)
    }

    fn with_y(self, y: V::Lane) -> Self {
        with_lane(self, 1, y)
    }

    fn dot(self, other: Self) -> V::Lane {
        dot(self, other)
    }

    fn dot_into_vec(self, other: Self) -> Self {
        splat(dot(self, other))
    }

    fn length_squared(self) -> V::Lane {
        dot(self, self)
    }

    fn distance_squared(self, other: Self) -> V::Lane where V::Lane: Neg {
        (self - other).length_squared()
    }

    fn min(self, other: Self) -> Self {
        zipped(self, other, smaller)
    }

    fn max(self, other: Self) -> Self {
        zipped(self, other, larger)
    }

    fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    fn min_element(self) -> V::Lane {
        combined::<V, _>(|index| lane(self, index), smaller)
    }

    fn max_element(self) -> V::Lane {
        combined::<V, _>(|index| lane(self, index), larger)
    }

    fn min_position(self) -> usize {
        position(self, |lane, best| lane < best)
    }

    fn max_position(self) -> usize {
        position(self, |lane, best| lane > best)
    }

    fn element_sum(self) -> V::Lane {
        let sum = combined::<V, V::Lane>(|index| lane(self, index), |left, right| left + right);
        if V::IS_SIMD && V::LEN == 3 { sum + V::Lane::ZERO } else { sum }
    }

    fn element_product(self) -> V::Lane {
        combined::<V, V::Lane>(|index| lane(self, index), |left, right| left * right)
    }
}

macro_rules! integer_methods {
    ($($binary:ident)*; $($checked:ident)*) => {
        #[library(methods = IntegerVectorMethods)]
        impl<V: Vector<Lane: Integer>> V {
            $(fn $binary(self, other: Self) -> Self { zipped(self, other, |left, right| left.$binary(right)) })*

            $(fn $checked(self, other: Self) -> Option<Self> {
                let at = |index: usize| lane(self, index).$checked(lane(other, index));
                in_every_lane::<V>(|index| at(index).is_some()).then(|| from_lanes(|index| at(index).unwrap_or(V::Lane::ZERO)))
            })*

            fn chebyshev_distance(self, other: Self) -> u32 {
                combined::<V, u32>(|index| cast(lane(self, index).abs_diff(lane(other, index))), larger)
            }

            fn manhattan_distance(self, other: Self) -> u32 {
                combined::<V, u32>(|index| cast(lane(self, index).abs_diff(lane(other, index))), |a, b| a + b)
            }
        }
    };
}

integer_methods! {
    div_euclid rem_euclid wrapping_add wrapping_sub wrapping_mul saturating_add saturating_sub saturating_mul;
    checked_add checked_sub checked_mul checked_div
}

#[library(methods = SignedVectorMethods)]
impl<V: Vector<Lane = i32>> V {
    fn abs(self) -> Self {
        mapped(self, i32::abs)
    }

    fn signum(self) -> Self {
        mapped(self, i32::signum)
    }
}

#[library(methods = MaskMethods)]
impl<V: Lanes<Lane = bool>> V {
    fn all(self) -> bool {
        in_every_lane::<V>(|index| lane(self, index))
    }

    fn any(self) -> bool {
        !in_every_lane::<V>(|index| !lane(self, index))
    }

    fn bitmask(self) -> u32 {
        combined::<V, u32>(|index| (lane(self, index) as u32) << index, |left, right| left | right)
    }

    fn test(self, index: usize) -> bool {
        lane(self, index)
    }

    fn set(&mut self, index: usize, value: bool) {
        *self = with_lane(*self, index, value);
    }
}
