//! Affine transforms: a matrix and a translation.

use super::lanes::{from_lanes, lane};
use super::matrix::{Matrix, embedded, from_entries};
use super::types::Vector;
use super::vector::resized;
use crate::library::convert::{Copied, Preset};
use crate::library::intrinsics::same;
use crate::library::ops::twin_traits::DeviceMul;
use crate::shadow::{Constant, Data, Printable, Shape, Shaped, Variant, shaped_constant};
use glam::{Affine2, Affine3, Affine3A, Mat2, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A};
use spirula_macros::library;

/// The fields of a transform are lanes to the compiler, so that generic code can reach them whatever their names.
pub trait Affine: Preset {
    type Column: Vector<Lane = f32>;
    type Linear: Matrix<Lane = Self::Column> + DeviceMul<Self::Column, Output = Self::Column>;
}

#[library(twin)]
fn linear<A: Affine>(transform: A) -> A::Linear {
    same::<_, &[A::Linear]>(&transform)[0]
}

#[library(twin)]
fn translation<A: Affine>(transform: A) -> A::Column {
    same::<_, &[A::Column]>(&transform)[1]
}

#[library(twin)]
fn joined<A: Affine>(linear: A::Linear, translation: A::Column) -> A {
    let mut transform = A::DEFAULT;
    same::<_, &mut [A::Linear]>(&mut transform)[0] = linear;
    same::<_, &mut [A::Column]>(&mut transform)[1] = translation;
    transform
}

#[library(twin)]
fn placed<A: Affine>(matrix: Mat3, translation: Vec3) -> A {
    joined(embedded(matrix), resized(translation))
}

#[library(twin)]
fn moved<A: Affine>(transform: A, point: A::Column) -> A::Column {
    linear(transform) * point + translation(transform)
}

/// The matrix with one more dimension that does the same.
#[library(twin)]
fn homogeneous<A: Affine, M: Matrix>(transform: A) -> M {
    let padded: M = embedded(linear(transform));
    let last = M::LEN - 1;
    from_entries(|column, row| {
        if column == last && row < last { lane(translation(transform), row) } else { lane(lane(padded, column), row) }
    })
}

#[library(twin)]
fn from_homogeneous<M: Matrix, A: Affine>(matrix: M) -> A {
    joined(embedded(matrix), resized(lane(matrix, M::LEN - 1)))
}

macro_rules! transforms {
    ($($ty:ident { $field:ident: $linear:ident, $column:ident } as $matrix:ident;)*) => {$(
        impl Affine for $ty {
            type Column = $column;
            type Linear = $linear;
        }

        #[diagnostic::do_not_recommend]
        impl Shaped for $ty {
            const SHAPE: &'static Shape =
                &Shape::of_lanes(&[Variant::plain(stringify!($ty), &[stringify!($field), "translation"])]);

            fn variant(&self) -> usize {
                0
            }
        }

        #[diagnostic::do_not_recommend]
        impl Data for $ty {
            fn constant(&self) -> Constant {
                shaped_constant(self, [self.$field.constant(), self.translation.constant()])
            }
        }

        #[diagnostic::do_not_recommend]
        impl Printable for $ty {
            fn restore(value: &Constant) -> Option<Self> {
                let Constant::Shaped(_, _, fields) = value else { return None };
                let ($field, translation) = Printable::restore(&Constant::Tuple(fields.clone()))?;
                Some(Self { $field, translation })
            }
        }

        impl Copied for $ty {}

        impl Preset for $ty {
            const DEFAULT: Self = Self::IDENTITY;
        }

        #[library(twin)]
        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                (self.$field == other.$field) & (self.translation == other.translation)
            }
        }

        #[library(twin)]
        impl Mul for $ty {
            fn mul(self, right: Self) -> Self {
                joined(self.$field * right.$field, moved(self, right.translation))
            }
        }

        #[library(twin)]
        impl MulAssign for $ty {
            fn mul_assign(&mut self, right: Self) {
                *self = *self * right;
            }
        }

        #[library(twin)]
        impl From<$ty> for $matrix {
            fn from(transform: $ty) -> Self {
                homogeneous(transform)
            }
        }

        #[library(twin)]
        impl Mul<$matrix> for $ty {
            fn mul(self, right: $matrix) -> $matrix {
                $matrix::from(self) * right
            }
        }

        #[library(twin)]
        impl Mul<$ty> for $matrix {
            fn mul(self, right: $ty) -> Self {
                self * $matrix::from(right)
            }
        }
    )*};
}

transforms! {
    Affine2 { matrix2: Mat2, Vec2 } as Mat3;
    Affine3 { matrix3: Mat3, Vec3 } as Mat4;
    Affine3A { matrix3: Mat3A, Vec3A } as Mat4;
}

#[library(methods = Affine2Methods)]
impl Affine2 {
    fn from_cols(x_axis: Vec2, y_axis: Vec2, translation: Vec2) -> Self {
        joined(Mat2::from_cols(x_axis, y_axis), translation)
    }

    fn from_scale(scale: Vec2) -> Self {
        joined(Mat2::from_diagonal(scale), Vec2::ZERO)
    }

    fn from_angle(angle: f32) -> Self {
        joined(Mat2::from_angle(angle), Vec2::ZERO)
    }

    fn from_translation(translation: Vec2) -> Self {
        joined(Mat2::IDENTITY, translation)
    }

    fn from_mat2(matrix: Mat2) -> Self {
        joined(matrix, Vec2::ZERO)
    }

    fn from_mat2_translation(matrix: Mat2, translation: Vec2) -> Self {
        joined(matrix, translation)
    }

    fn from_angle_translation(angle: f32, translation: Vec2) -> Self {
        joined(Mat2::from_angle(angle), translation)
    }

    fn from_scale_angle_translation(scale: Vec2, angle: f32, translation: Vec2) -> Self {
        let rotation = Mat2::from_angle(angle);
        Affine2::from_cols(rotation.x_axis * scale.x, rotation.y_axis * scale.y, translation)
    }

    fn from_mat3(matrix: Mat3) -> Self {
        from_homogeneous(matrix)
    }

    fn transform_point2(&self, point: Vec2) -> Vec2 {
        moved(*self, point)
    }

    fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        self.matrix2 * vector
    }

    fn inverse(&self) -> Self {
        let inverse = self.matrix2.inverse();
        joined(inverse, -(inverse * self.translation))
    }
}

/// A transform in three dimensions.
pub trait Affine3d: Affine {}

impl Affine3d for Affine3 {}
impl Affine3d for Affine3A {}

#[library(methods = Affine3Methods)]
impl<A: Affine3d> A {
    fn from_cols(x_axis: A::Column, y_axis: A::Column, z_axis: A::Column, translation: A::Column) -> Self {
        joined(from_lanes(|column| [x_axis, y_axis, z_axis][column]), translation)
    }

    fn from_mat3_translation(matrix: Mat3, translation: Vec3) -> Self {
        placed(matrix, translation)
    }

    fn from_mat3(matrix: Mat3) -> Self {
        placed(matrix, Vec3::ZERO)
    }

    fn from_mat4(matrix: Mat4) -> Self {
        from_homogeneous(matrix)
    }

    fn from_translation(translation: Vec3) -> Self {
        placed(Mat3::IDENTITY, translation)
    }

    fn from_scale(scale: Vec3) -> Self {
        placed(Mat3::from_diagonal(scale), Vec3::ZERO)
    }

    fn from_quat(rotation: Quat) -> Self {
        placed(Mat3::from_quat(rotation), Vec3::ZERO)
    }

    fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        placed(Mat3::from_axis_angle(axis, angle), Vec3::ZERO)
    }

    fn from_rotation_x(angle: f32) -> Self {
        placed(Mat3::from_rotation_x(angle), Vec3::ZERO)
    }

    fn from_rotation_y(angle: f32) -> Self {
        placed(Mat3::from_rotation_y(angle), Vec3::ZERO)
    }

    fn from_rotation_z(angle: f32) -> Self {
        placed(Mat3::from_rotation_z(angle), Vec3::ZERO)
    }

    fn from_rotation_translation(rotation: Quat, translation: Vec3) -> Self {
        placed(Mat3::from_quat(rotation), translation)
    }

    fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        from_homogeneous(Mat4::from_scale_rotation_translation(scale, rotation, translation))
    }

    fn transform_point3(&self, point: Vec3) -> Vec3 {
        resized(moved(*self, resized(point)))
    }

    fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        resized(linear(*self) * resized::<_, A::Column>(vector))
    }

    fn inverse(&self) -> Self {
        let inverse = embedded::<_, Mat3>(linear(*self)).inverse();
        placed(inverse, -(inverse * resized::<_, Vec3>(translation(*self))))
    }
}

#[library(methods = Affine3AMethods)]
impl Affine3A {
    fn transform_point3a(&self, point: Vec3A) -> Vec3A {
        moved(*self, point)
    }

    fn transform_vector3a(&self, vector: Vec3A) -> Vec3A {
        self.matrix3 * vector
    }
}
