//! The methods of vectors of floats.

use super::lanes::{from_lanes, in_every_lane, lane, mapped, splat, with_lane, zipped};
use super::types::{Lanes, Vector};
use super::vector::{extended, from_array, resized};
use glam::{Quat, Vec2, Vec3, Vec3A, Vec4};
use spirula_macros::library;

#[library(twin)]
fn scaled<V: Vector<Lane = f32>>(vector: V, by: f32) -> V {
    vector * splat(by)
}

/// glam rounds a SIMD register by way of integers, which have no negative zero.
#[library(twin)]
fn rounded<V: Lanes<Lane = f32>>(vector: V, round: impl Fn(f32) -> f32) -> V {
    mapped(vector, |lane| if V::IS_SIMD { round(lane) + 0.0 } else { round(lane) })
}

macro_rules! float_methods {
    (each $($unary:ident)*; round $($rounding:ident)*; pair $($binary:ident)*; $($others:tt)*) => {
        #[library(first_methods = FloatVectorMethods)]
        impl<V: Vector<Lane = f32>> V {
            $(fn $unary(self) -> Self { mapped(self, f32::$unary) })*
            $(fn $rounding(self) -> Self { rounded(self, f32::$rounding) })*
            $(fn $binary(self, other: Self) -> Self { zipped(self, other, f32::$binary) })*
            $($others)*
        }
    };
}

float_methods! {
    each abs signum recip sqrt exp exp2 ln log2 sin cos;
    round round floor ceil trunc;
    pair copysign div_euclid rem_euclid;

    fn fract(self) -> Self {
        self - self.trunc()
    }

    fn fract_gl(self) -> Self {
        self - self.floor()
    }

    fn powf(self, exponent: f32) -> Self {
        mapped(self, |lane| lane.powf(exponent))
    }

    fn mul_add(self, factor: Self, addend: Self) -> Self {
        from_lanes(|index| lane(self, index).mul_add(lane(factor, index), lane(addend, index)))
    }

    fn saturate(self) -> Self {
        self.clamp(splat(0.0), splat(1.0))
    }

    fn step(self, other: Self) -> Self {
        zipped(self, other, |edge, lane| if lane < edge { 0.0 } else { 1.0 })
    }

    fn smoothstep(self, from: Self, to: Self) -> Self {
        mapped(((self - from) / (to - from)).saturate(), |t| t * t * (3.0 - 2.0 * t))
    }

    fn is_finite(self) -> bool {
        in_every_lane::<V>(|index| lane(self, index).is_finite())
    }

    fn is_nan(self) -> bool {
        !in_every_lane::<V>(|index| !lane(self, index).is_nan())
    }

    fn is_finite_mask(self) -> V::Mask {
        mapped(self, f32::is_finite)
    }

    fn is_negative_bitmask(self) -> u32 {
        mapped::<V, V::Mask>(self, f32::is_sign_negative).bitmask()
    }

    fn is_nan_mask(self) -> V::Mask {
        mapped(self, f32::is_nan)
    }

    fn abs_diff_eq(self, other: Self, tolerance: f32) -> bool {
        (self - other).abs().cmple(splat(tolerance)).all()
    }

    fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    fn length_recip(self) -> f32 {
        self.length().recip()
    }

    fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    fn normalize(self) -> Self {
        if V::IS_SIMD { self / splat(self.length()) } else { scaled(self, self.length_recip()) }
    }

    fn try_normalize(self) -> Option<Self> {
        let factor = self.length_recip();
        if factor.is_finite() && factor > 0.0 { Some(scaled(self, factor)) } else { None }
    }

    fn normalize_or(self, fallback: Self) -> Self {
        self.try_normalize().unwrap_or(fallback)
    }

    fn normalize_or_zero(self) -> Self {
        self.normalize_or(splat(0.0))
    }

    fn normalize_and_length(self) -> (Self, f32) {
        let first_axis = from_lanes(|index| if index == 0 { 1.0 } else { 0.0 });
        self.try_normalize().map_or((first_axis, 0.0), |direction| (direction, self.length()))
    }

    fn is_normalized(self) -> bool {
        (self.length_squared() - 1.0).abs() <= 2e-4
    }

    fn clamp_length(self, min: f32, max: f32) -> Self {
        if self.length_squared() < min * min { self.clamp_length_min(min) } else { self.clamp_length_max(max) }
    }

    fn clamp_length_min(self, min: f32) -> Self {
        if self.length_squared() < min * min { scaled(self / splat(self.length()), min) } else { self }
    }

    fn clamp_length_max(self, max: f32) -> Self {
        if self.length_squared() > max * max { scaled(self / splat(self.length()), max) } else { self }
    }

    fn project_onto(self, other: Self) -> Self {
        scaled(other, self.dot(other) / other.length_squared())
    }

    fn reject_from(self, other: Self) -> Self {
        self - self.project_onto(other)
    }

    fn project_onto_normalized(self, other: Self) -> Self {
        scaled(other, self.dot(other))
    }

    fn reject_from_normalized(self, other: Self) -> Self {
        self - self.project_onto_normalized(other)
    }

    fn move_towards(self, goal: Self, step: f32) -> Self {
        let distance = goal.distance(self);
        if distance <= step.max(1e-4) { goal } else { self + scaled((goal - self) / splat(distance), step) }
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        scaled(self, 1.0 - share) + scaled(other, share)
    }

    fn midpoint(self, other: Self) -> Self {
        scaled(self + other, 0.5)
    }

    fn reflect(self, normal: Self) -> Self {
        self - scaled(normal, 2.0 * self.dot(normal))
    }

    fn refract(self, normal: Self, eta: f32) -> Self {
        let incoming = normal.dot(self);
        let outgoing_squared = 1.0 - eta * eta * (1.0 - incoming * incoming);
        let refracted = scaled(self, eta) - scaled(normal, eta * incoming + outgoing_squared.sqrt());
        if outgoing_squared >= 0.0 { refracted } else { splat(0.0) }
    }
}

#[library(methods = Vec2Methods)]
impl Vec2 {
    fn from_angle(angle: f32) -> Self {
        Vec2::new(angle.cos(), angle.sin())
    }

    fn to_angle(self) -> f32 {
        self.y.atan2(self.x)
    }

    fn angle_to(self, other: Self) -> f32 {
        angle_between(self, other) * self.perp_dot(other).signum()
    }

    fn rotate(self, other: Self) -> Self {
        self * other.x + self.perp() * other.y
    }
}

/// A vector of floats in three dimensions.
pub trait Spatial: Vector<Lane = f32, Array = [f32; 3]> {}

impl Spatial for Vec3 {}
impl Spatial for Vec3A {}

#[library(methods = Vec3Methods)]
impl Vec3 {
    fn to_vec3a(self) -> Vec3A {
        resized(self)
    }
}

#[library(methods = Vec3AMethods)]
impl Vec3A {
    fn to_vec3(self) -> Vec3 {
        resized(self)
    }

    fn from_vec4(vector: Vec4) -> Self {
        resized(vector)
    }
}

#[library(twin)]
fn angle_between<V: Vector<Lane = f32>>(left: V, right: V) -> f32 {
    (left.dot(right) / (left.length() * right.length())).clamp(-1.0, 1.0).acos()
}

/// `vector`, turned from the axis `from` towards the axis `to`.
#[library(twin)]
fn turned<V: Spatial>(vector: V, from: usize, to: usize, angle: f32) -> V {
    let (sin, cos) = angle.sin_cos();
    let u = lane(vector, from);
    let v = lane(vector, to);
    with_lane(with_lane(vector, from, u * cos - v * sin), to, u * sin + v * cos)
}

#[library(methods = SpatialMethods)]
impl<V: Spatial> V {
    fn angle_between(self, other: Self) -> f32 {
        angle_between(self, other)
    }

    fn rotate_x(self, angle: f32) -> Self {
        turned(self, 1, 2, angle)
    }

    fn rotate_y(self, angle: f32) -> Self {
        turned(self, 2, 0, angle)
    }

    fn rotate_z(self, angle: f32) -> Self {
        turned(self, 0, 1, angle)
    }

    fn rotate_axis(self, axis: Self, angle: f32) -> Self {
        resized(Quat::from_axis_angle(resized(axis), angle).mul_vec3(resized(self)))
    }

    fn to_homogeneous(self) -> Vec4 {
        extended(self, 1.0)
    }

    fn any_orthogonal_vector(self) -> Self {
        let [x, y, z] = self.to_array();
        from_array(if x.abs() > y.abs() { [-z, 0.0, x] } else { [0.0, z, -y] })
    }

    fn any_orthonormal_pair(self) -> (Self, Self) {
        let [x, y, z] = self.to_array();
        let sign = z.signum();
        let scale = -1.0 / (sign + z);
        let shear = x * y * scale;
        let first = [1.0 + sign * x * x * scale, sign * shear, -sign * x];
        (from_array(first), from_array([shear, sign + y * y * scale, -y]))
    }

    fn any_orthonormal_vector(self) -> Self {
        self.any_orthonormal_pair().1
    }
}
