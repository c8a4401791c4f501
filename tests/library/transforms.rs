//! `Mat3A`, the affine transforms and the swizzles that write, against glam.

use spirula::glam::{Affine2, Affine3, Affine3A, Mat3A};
use spirula::prelude::*;

/// Numbers between -2 and 2 with every digit in use, so that another order of operations rounds differently.
#[device]
fn numbers<const N: usize>(seed: u8) -> [f32; N] {
    core::array::from_fn(|i| ((seed as u32 + 1 + 256 * i as u32).pow(3) * 0x9e37_79b9 >> 8) as f32 / 4_194_304.0 - 2.0)
}

const SHIFT: Affine3A = Affine3A::from_cols(Vec3A::Y, Vec3A::X, Vec3A::Z, Vec3A::ONE);

agree_on_each! {
    exact fn swizzles(a: u8, b: bool) {
        let (v, w) = (Vec4::from(numbers(a)), UVec3::new(a as u32, b as u32, 9));
    } [
        v.with_xy(v.wz()), v.with_wy(Vec2::X), v.with_zxw(v.xyz()), v.with_xyz(Vec3::Y), w.with_zx(w.xy()),
        Vec3A::from_vec4(v).with_yz(v.xx()),
    ]

    exact fn aligned(a: u8, b: bool) {
        let (m, v) = (Mat3A::from_cols_array(&numbers(a)), Vec3::from(numbers(!a)));
        let (four, wide) = (Mat4::from_cols_array(&numbers(a)), v.to_vec3a());
    } [
        m * m, m * v, m * wide, 2.0 * m - Mat3A::from_diagonal(v), m.transpose(), m.determinant(), m.col(b as usize),
        m.mul_vec3(v), m.mul_mat3(&-m), m.transform_point2(v.xy()), Mat3A::from(Mat3::from(m)) == m,
        Mat3A::from_cols(wide, m.z_axis, Vec3A::X), Mat3A::from_mat4(four), Mat3A::from_translation(v.xy()),
    ]

    exact fn affine(a: u8, b: bool) {
        let (v, q) = (Vec3::from(numbers(!a)), Quat::from_array(numbers(a)));
        let flat = Affine2::from_mat3(Mat3::from_cols_array(&numbers(a)));
        let plain = Affine3::from_scale_rotation_translation(v, q, v.zxy());
        let mut wide = Affine3A::from_mat4(Mat4::from_cols_array(&numbers(a)));
        wide *= if b { SHIFT } else { Affine3A::from_rotation_translation(q, v) };
        wide.translation.x = 3.0;
    } [
        flat * flat, flat.transform_point2(v.xy()), flat.transform_vector2(v.xy()), Affine2::from_scale(v.xy()),
        Affine2::from_translation(v.xy()) * Mat3::from(flat), Affine2::from_cols(v.xy(), v.yz(), v.zx()), flat.matrix2,
        plain * plain, plain.transform_point3(v), Affine3::from_scale(v), Affine3::from_quat(q), Affine3::default(),
        wide, wide.transform_point3(v), wide.transform_vector3(v), wide.transform_point3a(v.into()), wide == SHIFT,
        wide.transform_vector3a(v.into()), Mat4::from(plain) * wide, Affine3A::from_translation(v).clone(),
        Mat4::from(plain).transform_point3a(v.into()), Mat4::from(plain).transform_vector3a(v.into()),
    ]

    close fn inverses(a: u8, b: bool) {
        let (v, angle) = (Vec3::from(numbers(a)), if b { 0.3 } else { -2.0 });
        let turn = Affine3A::from_axis_angle(v.normalize(), angle) * Affine3A::from_translation(v);
    } [
        turn.inverse(), turn.matrix3.inverse(), Affine3::from_rotation_x(angle), Affine3::from_rotation_y(angle),
        Affine3A::from_rotation_z(angle), Affine2::from_scale_angle_translation(v.xy().abs() + 1.0, angle, v.yz()).inverse(),
        Affine2::from_angle_translation(angle, v.xy()) * Affine2::from_angle(angle),
    ]
}

#[kernel(workgroup_size = 1)]
fn complain(x: f32) {
    panic!("{} {:?} {} {}", Vec3::splat(x), Mat2::IDENTITY * x, Vec4::splat(x).cmpgt(Vec4::X), SHIFT);
}

#[test]
fn a_message_shows_them_as_glam_does() {
    let device = Device::cpu();
    complain::launch(&device, 1, 0.5).unwrap();
    let expected = spirula_tests::errors::host_panic_of(|| complain(0.5)).unwrap();
    assert!(device.wait().unwrap_err().to_string().contains(&expected));
}
