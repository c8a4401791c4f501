//! Matrices, whose lanes are their columns.

use super::lanes::{from_lanes, in_every_lane, lane, mapped};
use super::types::{Lanes, Vector};
use super::vector::{from_array, resized, to_array};
use crate::library::intrinsics::same;
use crate::library::lanewise::{Any, Ranks, any_lane, lane_count, shaped_like};
use crate::library::ops::{Algebra, LaneByLane};
use glam::{Mat2, Mat3, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4};
use spirula_macros::library;

pub struct Linear;

#[library]
impl Algebra for Linear {
    fn multiply(left: Any, right: Any, ranks: Ranks) -> Any {
        match ranks.1 {
            0 => LaneByLane::multiply(left, right, ranks),
            1 => transformed(left, right),
            _ => shaped_like(right, |column| transformed(left, any_lane(right, column))),
        }
    }
}

#[library(twin)]
fn transformed(matrix: Any, vector: Any) -> Any {
    shaped_like(vector, |row| {
        let term = |column: usize| any_lane(any_lane(matrix, column), row) * any_lane(vector, column);
        match lane_count(vector) {
            2 => term(0) + term(1),
            3 => term(0) + term(1) + term(2),
            _ => term(0) + term(1) + term(2) + term(3),
        }
    })
}

pub trait Matrix: Lanes<Lane: Vector<Lane = f32>> {
    /// All entries, column by column.
    type Flat;
    type Nested;
    /// What `from_diagonal` takes.
    type Diagonal: Lanes<Lane = f32>;
}

macro_rules! matrices {
    ($($ty:ident $len:literal $diagonal:ident;)*) => {$(
        impl Matrix for $ty {
            type Flat = [f32; $len * $len];
            type Nested = [[f32; $len]; $len];
            type Diagonal = $diagonal;
        }
    )*};
}

matrices! {
    Mat2 2 Vec2;
    Mat3 3 Vec3;
    Mat3A 3 Vec3;
    Mat4 4 Vec4;
}

#[library(twin)]
fn entry<M: Matrix>(matrix: M, column: usize, row: usize) -> f32 {
    lane(lane(matrix, column), row)
}

#[library(twin)]
pub fn from_entries<M: Matrix>(entry_at: impl Fn(usize, usize) -> f32) -> M {
    from_lanes(|column| from_lanes(|row| entry_at(column, row)))
}

/// `matrix` cut down, or filled out from the identity.
#[library(twin)]
pub fn embedded<M: Matrix, N: Matrix>(matrix: M) -> N {
    from_entries(|column, row| {
        if column < M::LEN && row < M::LEN { entry(matrix, column, row) } else { entry(N::DEFAULT, column, row) }
    })
}

/// The rotation that turns the axis `from` towards the axis `to`.
#[library(twin)]
fn rotation<M: Matrix>(from: usize, to: usize, angle: f32) -> M {
    let (sin, cos) = angle.sin_cos();
    from_entries(|column, row| match (column == from, column == to, row == from, row == to) {
        (true, _, true, _) | (_, true, _, true) => cos,
        (true, _, _, true) => sin,
        (_, true, true, _) => -sin,
        _ => entry(M::DEFAULT, column, row),
    })
}

#[library(methods = MatrixMethods)]
impl<M: Matrix> M {
    fn from_cols_array(entries: &M::Flat) -> Self {
        let entries: &[f32] = same(entries);
        from_entries(|column, row| entries[column * M::LEN + row])
    }

    fn from_cols_slice(entries: &[f32]) -> Self {
        from_entries(|column, row| entries[column * M::LEN + row])
    }

    fn from_cols_array_2d(columns: &M::Nested) -> Self {
        from_entries(|column, row| same(any_lane(any_lane(same(columns), column), row)))
    }

    fn to_cols_array(&self) -> M::Flat {
        let at = |index: usize| entry(*self, index / M::LEN, index % M::LEN);
        match M::LEN {
            2 => same(core::array::from_fn::<f32, 4, _>(at)),
            3 => same(core::array::from_fn::<f32, 9, _>(at)),
            _ => same(core::array::from_fn::<f32, 16, _>(at)),
        }
    }

    fn from_diagonal(diagonal: M::Diagonal) -> Self {
        from_entries(|column, row| if column == row { lane(diagonal, row) } else { 0.0 })
    }

    fn col(&self, index: usize) -> M::Lane {
        lane(*self, index)
    }

    fn col_mut(&mut self, index: usize) -> &mut M::Lane {
        &mut same::<_, &mut [M::Lane]>(self)[index]
    }

    fn to_cols_array_2d(&self) -> M::Nested {
        let column = |index: usize| to_array(lane(*self, index));
        match M::LEN {
            2 => same([column(0), column(1)]),
            3 => same([column(0), column(1), column(2)]),
            _ => same([column(0), column(1), column(2), column(3)]),
        }
    }

    fn diagonal(&self) -> M::Lane {
        from_lanes(|index| entry(*self, index, index))
    }

    fn mul_scalar(&self, factor: f32) -> Self {
        from_entries(|column, row| entry(*self, column, row) * factor)
    }

    fn row(&self, index: usize) -> M::Lane {
        from_lanes(|column| entry(*self, column, index))
    }

    fn transpose(&self) -> Self {
        from_entries(|column, row| entry(*self, row, column))
    }

    fn abs(&self) -> Self {
        mapped(*self, |column| column.abs())
    }

    fn is_finite(&self) -> bool {
        in_every_lane::<M>(|column| lane(*self, column).is_finite())
    }

    fn abs_diff_eq(&self, other: Self, tolerance: f32) -> bool {
        in_every_lane::<M>(|column| lane(*self, column).abs_diff_eq(lane(other, column), tolerance))
    }
}

/// A matrix that can hold a rotation in three dimensions.
pub trait Rotation: Matrix {}

impl Rotation for Mat3 {}
impl Rotation for Mat3A {}
impl Rotation for Mat4 {}

#[library(methods = RotationMethods)]
impl<M: Rotation> M {
    fn from_rotation_x(angle: f32) -> Self {
        rotation(1, 2, angle)
    }

    fn from_rotation_y(angle: f32) -> Self {
        rotation(2, 0, angle)
    }

    fn from_rotation_z(angle: f32) -> Self {
        rotation(0, 1, angle)
    }

    fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        embedded(around(axis * sin, |i, j| axis[i] * axis[j] * (1.0 - cos), |i| axis[i] * axis[i] * (1.0 - cos) + cos))
    }

    fn from_quat(rotation: Quat) -> Self {
        let axis = rotation.xyz();
        let twice = rotation.xyz() * 2.0;
        let square = |i: usize| axis[i % 3] * twice[i % 3];
        embedded(around(twice * rotation.w, |i, j| axis[i] * twice[j], |i| 1.0 - (square(i + 1) + square(i + 2))))
    }
}

/// A rotation about an axis, from its antisymmetric part, its symmetric part and its diagonal.
#[library(twin)]
fn around(turn: Vec3, symmetric: impl Fn(usize, usize) -> f32, diagonal: impl Fn(usize) -> f32) -> Mat3 {
    from_entries(|column, row| match (row + 3 - column) % 3 {
        0 => diagonal(row),
        1 => symmetric(column.min(row), column.max(row)) + turn[3 - column - row],
        _ => symmetric(column.min(row), column.max(row)) - turn[3 - column - row],
    })
}

#[library(methods = Mat2Methods)]
impl Mat2 {
    fn from_cols(x_axis: Vec2, y_axis: Vec2) -> Self {
        from_array([x_axis, y_axis])
    }

    fn mul_vec2(&self, vector: Vec2) -> Vec2 {
        *self * vector
    }

    fn mul_mat2(&self, other: &Self) -> Self {
        *self * *other
    }

    fn determinant(&self) -> f32 {
        self.x_axis.perp_dot(self.y_axis)
    }

    fn try_inverse(&self) -> Option<Self> {
        Some(self.inverse()).filter(|inverse| inverse.is_finite())
    }

    fn inverse(&self) -> Self {
        let adjugate = [self.y_axis.y, -self.x_axis.y, -self.y_axis.x, self.x_axis.x];
        Mat2::from_cols_array(&adjugate) * self.determinant().recip()
    }

    fn from_angle(angle: f32) -> Self {
        rotation(0, 1, angle)
    }

    fn from_mat3(matrix: Mat3) -> Self {
        embedded(matrix)
    }
}

/// `Mat3` or `Mat3A`.
pub trait ThreeByThree: Matrix {}

impl ThreeByThree for Mat3 {}
impl ThreeByThree for Mat3A {}

#[library(methods = Mat3Methods)]
impl<M: ThreeByThree> M {
    fn from_cols(x_axis: M::Lane, y_axis: M::Lane, z_axis: M::Lane) -> Self {
        from_lanes(|column| [x_axis, y_axis, z_axis][column])
    }

    fn from_translation(translation: Vec2) -> Self {
        embedded(Mat3 { z_axis: translation.extend(1.0), ..Mat3::IDENTITY })
    }

    fn from_scale(scale: Vec2) -> Self {
        embedded(Mat3::from_diagonal(scale.extend(1.0)))
    }

    fn mul_vec3(&self, vector: Vec3) -> Vec3 {
        embedded::<_, Mat3>(*self) * vector
    }

    fn mul_vec3a(&self, vector: Vec3A) -> Vec3A {
        embedded::<_, Mat3>(*self) * vector
    }

    fn mul_mat3(&self, other: &Self) -> Self {
        embedded(embedded::<_, Mat3>(*self) * embedded::<_, Mat3>(*other))
    }

    fn transform_point2(&self, point: Vec2) -> Vec2 {
        self.transform_vector2(point) + resized::<_, Vec2>(lane(*self, 2))
    }

    fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        embedded::<_, Mat2>(*self) * vector
    }

    fn determinant(&self) -> f32 {
        let Mat3 { x_axis, y_axis, z_axis } = embedded(*self);
        x_axis.dot(y_axis.cross(z_axis))
    }

    fn try_inverse(&self) -> Option<Self> {
        Some(self.inverse()).filter(|inverse| inverse.is_finite())
    }

    fn inverse(&self) -> Self {
        let column = |index: usize| resized::<_, Vec3>(lane(*self, index % 3));
        let cofactors: Mat3 = from_lanes(|index| column(index + 1).cross(column(index + 2)));
        embedded(cofactors.transpose() * self.determinant().recip())
    }

    fn from_angle(angle: f32) -> Self {
        rotation(0, 1, angle)
    }

    fn from_mat2(matrix: Mat2) -> Self {
        embedded(matrix)
    }

    fn from_mat4(matrix: Mat4) -> Self {
        embedded(matrix)
    }
}

#[library(methods = Mat4Methods)]
impl Mat4 {
    fn from_cols(x_axis: Vec4, y_axis: Vec4, z_axis: Vec4, w_axis: Vec4) -> Self {
        Mat4 { x_axis, y_axis, z_axis, w_axis }
    }

    fn from_translation(translation: Vec3) -> Self {
        Mat4 { w_axis: translation.extend(1.0), ..Mat4::IDENTITY }
    }

    fn from_scale(scale: Vec3) -> Self {
        Mat4::from_diagonal(scale.extend(1.0))
    }

    fn from_rotation_translation(rotation: Quat, translation: Vec3) -> Self {
        Mat4 { w_axis: translation.extend(1.0), ..Mat4::from_quat(rotation) }
    }

    fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        let unscaled = Mat4::from_rotation_translation(rotation, translation);
        from_lanes(|column| if column < 3 { unscaled.col(column) * scale[column] } else { unscaled.w_axis })
    }

    fn mul_vec4(&self, vector: Vec4) -> Vec4 {
        *self * vector
    }

    fn mul_mat4(&self, other: &Self) -> Self {
        *self * *other
    }

    fn transform_point3(&self, point: Vec3) -> Vec3 {
        self.transform_vector3(point) + self.w_axis.truncate()
    }

    fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        Mat3::from_mat4(*self) * vector
    }

    fn transform_point3a(&self, point: Vec3A) -> Vec3A {
        resized(self.transform_point3(resized(point)))
    }

    fn transform_vector3a(&self, vector: Vec3A) -> Vec3A {
        resized(self.transform_vector3(resized(vector)))
    }

    fn project_point3(&self, point: Vec3) -> Vec3 {
        let projected = *self * point.extend(1.0);
        projected.truncate() / projected.w
    }

    fn determinant(&self) -> f32 {
        self.x_axis.dot(from_lanes(|row| cofactor(*self, 0, row)))
    }

    fn try_inverse(&self) -> Option<Self> {
        Some(self.inverse()).filter(|inverse| inverse.is_finite())
    }

    fn inverse(&self) -> Self {
        from_entries::<Mat4>(|column, row| cofactor(*self, row, column)) * self.determinant().recip()
    }

    fn from_mat3(matrix: Mat3) -> Self {
        embedded(matrix)
    }
}

#[library(twin)]
fn cofactor(matrix: Mat4, column: usize, row: usize) -> f32 {
    let rest: Mat3 = from_entries(|i, j| entry(matrix, i + (i >= column) as usize, j + (j >= row) as usize));
    let minor = |a: usize, b: usize| rest.y_axis[a] * rest.z_axis[b] - rest.y_axis[b] * rest.z_axis[a];
    let determinant = rest.x_axis.x * minor(1, 2) - rest.x_axis.y * minor(0, 2) + rest.x_axis.z * minor(0, 1);
    if (column + row) % 2 == 0 { determinant } else { -determinant }
}
