//! Quaternions.

use super::vector::{dot, extended, from_array, resized};
use crate::library::intrinsics::{is_fast_math, same};
use crate::library::lanewise::{Any, Ranks, lane_count, shaped_like};
use crate::library::ops::{Algebra, LaneByLane};
use glam::{Quat, Vec3, Vec3A, Vec4};
use spirula_macros::library;

pub struct Hamilton;

#[library]
impl Algebra for Hamilton {
    fn multiply(left: Any, right: Any, ranks: Ranks) -> Any {
        if ranks.1 == 0 {
            LaneByLane::multiply(left, right, ranks)
        } else if lane_count(right) == 4 {
            same(same::<_, Quat>(left).mul_quat(resized::<Quat, _>(same(right))))
        } else {
            let rotated = same::<_, Quat>(left).mul_vec3(resized::<Vec3, _>(same(right)));
            shaped_like(right, |index| rotated[index])
        }
    }
}

#[library(twin)]
fn about(axis: usize, angle: f32) -> Quat {
    let mut lanes = [0.0; 4];
    (lanes[axis], lanes[3]) = (angle * 0.5).sin_cos();
    from_array(lanes)
}

/// Of `end` and its negative, which are the same rotation, the one that is nearer to `start`.
#[library(twin)]
fn nearer(start: Quat, end: Quat) -> Quat {
    if start.dot(end).is_sign_negative() { -end } else { end }
}

#[library(methods = QuatMethods)]
impl Quat {
    fn from_xyzw(x: f32, y: f32, z: f32, w: f32) -> Self {
        from_array([x, y, z, w])
    }

    fn from_vec4(vector: Vec4) -> Self {
        resized(vector)
    }

    fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        let (sin, cos) = (angle * 0.5).sin_cos();
        extended(axis * sin, cos)
    }

    fn from_scaled_axis(axis: Vec3) -> Self {
        let angle = axis.length();
        if angle == 0.0 { Quat::IDENTITY } else { Quat::from_axis_angle(axis / angle, angle) }
    }

    fn from_rotation_x(angle: f32) -> Self {
        about(0, angle)
    }

    fn from_rotation_y(angle: f32) -> Self {
        about(1, angle)
    }

    fn from_rotation_z(angle: f32) -> Self {
        about(2, angle)
    }

    fn from_rotation_arc(from: Vec3, to: Vec3) -> Self {
        let cos = from.dot(to);
        match cos.abs() > 1.0 - 2.0 * f32::EPSILON {
            false => extended::<_, Quat>(from.cross(to), 1.0 + cos).normalize(),
            true if cos > 0.0 => Quat::IDENTITY,
            true => Quat::from_axis_angle(from.any_orthonormal_vector(), core::f32::consts::PI),
        }
    }

    fn to_axis_angle(self) -> (Vec3, f32) {
        let sin = self.xyz().length();
        if sin >= 1e-8 { (self.xyz() / sin, 2.0 * sin.atan2(self.w)) } else { (Vec3::X, 0.0) }
    }

    fn to_scaled_axis(self) -> Vec3 {
        self.to_axis_angle().0 * self.to_axis_angle().1
    }

    fn angle_between(self, other: Self) -> f32 {
        2.0 * self.dot(other).abs().min(1.0).acos()
    }

    fn is_normalized(self) -> bool {
        Vec4::from(self).is_normalized()
    }

    fn is_finite(self) -> bool {
        Vec4::from(self).is_finite()
    }

    fn abs_diff_eq(self, other: Self, tolerance: f32) -> bool {
        Vec4::from(self).abs_diff_eq(Vec4::from(other), tolerance)
    }

    fn xyz(self) -> Vec3 {
        resized(self)
    }

    fn conjugate(self) -> Self {
        extended(-self.xyz(), self.w)
    }

    fn inverse(self) -> Self {
        self.conjugate()
    }

    fn dot(self, other: Self) -> f32 {
        dot(self, other)
    }

    fn length_squared(self) -> f32 {
        dot(self, self)
    }

    fn length(self) -> f32 {
        dot(self, self).sqrt()
    }

    fn normalize(self) -> Self {
        self / self.length()
    }

    fn lerp(self, end: Self, share: f32) -> Self {
        (self * (1.0 - share) + nearer(self, end) * share).normalize()
    }

    fn slerp(self, end: Self, share: f32) -> Self {
        let cos = self.dot(end).abs();
        if cos > 1.0 - f32::EPSILON {
            return self.lerp(end, share);
        }
        let angle = cos.acos();
        let sum = self * (angle * (1.0 - share)).sin() + nearer(self, end) * (angle * share).sin();
        // Dividing by the length keeps the error of the hardware's sine near zero out of the result.
        if is_fast_math() { sum.normalize() } else { sum / angle.sin() }
    }

    fn mul_quat(self, other: Self) -> Self {
        let other = Vec4::from(other);
        let by_x = other.wzyx() * self.x * Vec4::new(1.0, -1.0, 1.0, -1.0);
        let by_y = other.zwxy() * self.y * Vec4::new(1.0, 1.0, -1.0, -1.0);
        let by_z = other.yxwz() * self.z * Vec4::new(-1.0, 1.0, 1.0, -1.0);
        resized((by_x + other * self.w) + (by_y + by_z))
    }

    fn mul_vec3(self, vector: Vec3) -> Vec3 {
        let axis = self.xyz();
        let w = self.w;
        vector * (w * w - axis.dot(axis)) + axis * (vector.dot(axis) * 2.0) + axis.cross(vector) * (w * 2.0)
    }

    fn mul_vec3a(self, vector: Vec3A) -> Vec3A {
        self * vector
    }
}
