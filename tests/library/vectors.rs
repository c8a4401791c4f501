//! glam's vectors, matrices and quaternions, against glam.

use spirula::glam::{self, ivec2, vec2, vec3};
use spirula::prelude::*;

/// Numbers between -2 and 2 with every digit in use, so that another order of operations rounds differently.
#[device]
fn numbers<const N: usize>(seed: u32) -> [f32; N] {
    core::array::from_fn(|i| {
        let mixed = (seed ^ 0x1234_5677).wrapping_mul(0x9e37_79b9).rotate_left(7 + i as u32).wrapping_mul(0x85eb_ca6b);
        (mixed >> 8) as f32 * (1.0 / 4_194_304.0) - 2.0
    })
}

macro_rules! float_vectors {
    ($($ty:ident $module:ident;)*) => {$(
        mod $module {
            use super::*;

            agree_on_each! {
                exact fn on_edge_values(a: f32, b: f32) {
                    let (v, w) = ($ty::from_slice(&[a, b, -0.0, 0.25]), $ty::from_slice(&[b, -0.75, a, a]));
                } [
                    v.min(w), v.max(w), w.min_element(), w.max_element(), v.min_position(), w.max_position(), -v,
                    v.abs(), v.signum(), v.floor(), w.ceil(), w.round(), w.trunc(), v.fract(), v.fract_gl(), v == w,
                    v.saturate(), v.step(w), v.is_finite(), w.is_nan(), w.is_nan_mask().bitmask(), v.element_sum(),
                    v.cmpeq(w).bitmask(), v.cmpne(w).all(), v.cmplt(w).any(), v.cmple(w).test(1), v.copysign($ty::NEG_X),
                    (v.cmpgt(w) | !v.cmpge(w)).bitmask(), $ty::select(v.cmplt(w), v, w), v.abs_diff_eq(w, 1.0),
                ]

                exact fn arithmetic(a: u32, b: u32) {
                    let (v, w, s) = ($ty::from(numbers(a)), $ty::from_array(numbers(!b)), numbers::<1>(a ^ b)[0]);
                    let (mut changed, mut out) = (v, [9.0; 5]);
                    changed += w; changed *= 3.0; changed -= &s; changed[b as usize % 2] += 1.0; changed.y *= s;
                    changed.write_to_slice(&mut out[1..]);
                } [
                    v + w, v - 1.5, 2.0 * v, &v * &w, &s - v, -&v, out, v.dot(w), v.element_sum(), v.element_product(),
                    v.distance_squared(w), v.lerp(w, s), v.midpoint(w), v.reflect(w), v.map(|lane| lane * s),
                    v.with_x(s).with_y(1.0), v.yx(), v.yyx(), w.xyyx(), $ty::default(), $ty::splat(s).clone(),
                    [v, w, v].iter().sum::<$ty>(), [v, w].into_iter().product::<$ty>(), v.rem_euclid(w),
                    v.clamp($ty::NEG_ONE, $ty::ONE), v[a as usize % 2], v.is_normalized(), v.mul_add(w, -v * w),
                ]

                close fn lengths(a: u32, b: u32) {
                    let (v, w) = ($ty::from(numbers(a)), $ty::from(numbers(!b)).abs() + 0.5);
                } [
                    v / w, 1.0 / w, v / 3.0, v % 0.75, w.recip(), w.sqrt(), v.exp(), v.exp2(), w.ln(), w.log2(), v.sin(),
                    v.cos(), w.powf(2.2), v.length(), w.length_recip(), v.distance(w), v.normalize(), v.try_normalize(),
                    (v * 0.0).normalize_or_zero(), v.normalize_or(w), v.clamp_length(1.0, 2.0), v.project_onto(w),
                    v.reject_from(w), v.normalize().refract(w.normalize(), 1.3), v.smoothstep(-w, w), v.div_euclid(w),
                ]
            }
        }
    )*};
}

float_vectors! {
    Vec2 of_vec2;
    Vec3 of_vec3;
    Vec3A of_vec3a;
    Vec4 of_vec4;
}

const TILT: Mat2 = Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]);

agree_on_each! {
    exact fn shapes(a: u32, b: u32) {
        let (v, w) = (Vec3::from(numbers(a)), Vec4::from(numbers(b)));
        let ((x, y, z), flat) = (<(f32, f32, f32)>::from(v), w.truncate().truncate());
    } [
        v.cross(w.xyz()), v.to_vec3a().cross(w.wzy().into()), v.extend(2.0), flat.extend(x), w.wzyx(), v.zzxy(), w.zw(),
        vec3(z, y, x), glam::vec4(1.0, x, 2.0, y).with_z(z).with_w(x), Vec4::from((v, 1.0)), Vec4::from((1.0, v)),
        Vec4::from((flat, v.yz())), Vec4::from((flat, x, 1.0)), Vec3::from((flat, z)), <[f32; 4]>::from(w), flat.perp(),
        flat.perp_dot(v.xy()), flat.rotate(v.xy()), Vec3::from(v.cmplt(Vec3::ZERO)), (v * 9.0).as_ivec3(),
        (w * 9.0).as_uvec4(), Vec2::new(x, y) == vec2(x, flat.x), TILT.y_axis, Vec4::W.w, Vec3A::new(x, y, z).to_vec3(),
    ]

    exact fn integers(a: i32, b: u32) {
        let (v, w) = (IVec3::new(a % 1000, a >> 20, -7), UVec4::new(b % 1000, b >> 20, 3, 40));
        let (divisor, mut mask) = (ivec2(a % 7 | 1, -3), BVec3::new(a < 0, b > 9, true));
        mask.set(b as usize % 3, false);
        mask ^= BVec3::TRUE;
    } [
        v + 1, 3 - v, v * v, v.xy() / divisor, v.zx() % divisor, v.xy().rem_euclid(divisor), v.xy().div_euclid(divisor),
        -v, !w, w & 0xf0, w | w.wzyx(), v ^ 5, w.max(w << 3), v >> 2u8, w >> (w & 7), 5000 / (w + 1), v.abs(), v.signum(),
        v.dot(v.zxy()), w.length_squared(), v.cross(IVec3::ONE), v.min(v.yzx()), w.max_element(), w.element_sum(),
        v.clamp(IVec3::splat(-5), IVec3::splat(90)), v.manhattan_distance(IVec3::Y), v.as_uvec3(), w.as_vec4(),
        UVec2::new(b, 1).wrapping_mul(UVec2::MAX), UVec3::splat(b).saturating_sub(w.truncate()), w.xy().as_ivec2(),
        IVec4::splat(a).saturating_add(IVec4::MAX), v.cmplt(IVec3::ZERO) == mask, IVec3::from(mask), mask.bitmask(),
        UVec4::select(w.cmpgt(UVec4::splat(9)), w, UVec4::ZERO), BVec2::splat(a > 0).all(), BVec4::default().any(),
    ]

    exact fn matrices(a: u32, b: u32) {
        let (v, s) = (Vec4::from(numbers(a ^ b)), numbers::<1>(b)[0]);
        let (two, three) = (Mat2::from_cols_array(&numbers(a)), Mat3::from_cols_slice(&numbers::<9>(b)));
        let four = Mat4::from_cols_array(&numbers(a));
        let mut changed = three;
        changed *= three; changed += &three; changed *= 0.5; changed.z_axis.x = s;
    } [
        two * v.xy(), three * v.xyz(), three * Vec3A::from(v.xyz()), &four * v, two * TILT, changed, four * four,
        2.0 * two - two, -three, two.determinant(), three.determinant(), four.determinant(), four.transpose(),
        four.col(b as usize % 4), three.row(a as usize % 3), two.abs(), Mat3::from_diagonal(v.xyz()), Mat4::default(),
        Mat3::from_mat4(four), Mat4::from_mat3(three), Mat3::from_mat2(two), Mat2::from_cols(v.xy(), v.zw()),
        Mat4::from_cols(v, v.yzwx(), Vec4::Z, v).mul_vec4(v), three.mul_mat3(&changed), three == changed,
        Mat2::from_cols_array_2d(&[[s, 1.0], [2.0, 3.0]]), three.is_finite(), two.abs_diff_eq(TILT, 4.0),
        Mat4::from_translation(v.xyz()).transform_point3(v.wzy()), Mat4::from_scale(v.xyz()).transform_vector3(v.wzy()),
        Mat3::from_translation(v.xy()).transform_point2(v.zw()), Mat3::from_scale(v.xy()).transform_vector2(v.zw()),
        [two, TILT].iter().product::<Mat2>(),
    ]

    exact fn quaternions(a: u32, b: u32) {
        let (p, q, v) = (Quat::from_array(numbers(a)), Quat::from_vec4(numbers(b).into()), Vec3::from(numbers(a ^ b)));
    } [
        p * q, &p * &v, p * Vec3A::from(v), p + q * 2.0, -p, p.conjugate(), q.inverse(), p.dot(q), p.length_squared(),
        p.xyz(), Vec4::from(p), Quat::default(), Quat::from_xyzw(p.w, p.z, 0.0, 1.0), p == q, Mat3::from_quat(p),
        Mat4::from_scale_rotation_translation(v, p, v.zxy()), Mat4::from_rotation_translation(q, v),
    ]

    close fn rotations(a: u32, b: u32) {
        let (v, angle) = (Vec3::from(numbers(a)), numbers::<1>(b)[0]);
        let (axis, turn) = (v.normalize(), Quat::from_array(numbers(!b)).normalize());
        let four = Mat4::from_cols_array(&numbers(a)) + Mat4::IDENTITY * 9.0;
        let other = Quat::from_axis_angle(axis, angle);
    } [
        four.inverse() * 9.0, Mat3::from_mat4(four).inverse() * 9.0, (TILT + Mat2::IDENTITY * (9.0 + angle)).inverse(),
        four / 3.0, four.project_point3(v * 0.5), Mat2::from_angle(angle), Mat3::from_rotation_x(angle),
        Mat3::from_rotation_y(angle), Mat4::from_rotation_z(angle), Mat3::from_axis_angle(axis, angle),
        Mat4::from_axis_angle(axis, angle), other, Quat::from_scaled_axis(v), Quat::from_rotation_x(angle),
        Quat::from_rotation_y(angle), Quat::from_rotation_z(angle), turn.lerp(other, 0.3), turn.slerp(other, 0.3),
        turn.slerp(turn, 0.5), (turn * 0.5).slerp(other, 0.3), (turn / 3.0).length(), Vec2::from_angle(angle), v.xy().to_angle(),
        v.angle_between(v.zxy() + 1.0), axis.any_orthonormal_pair(), axis.any_orthonormal_vector(),
    ]

    close fn less_common(a: u8, b: u8) {
        let (v, w) = (Vec3::new(a as f32 / 64.0 - 1.0, b as f32 / 64.0, -1.0), Vec3::new(0.6, 0.0, 0.8));
        let (q, cells) = (Quat::from_rotation_arc(w, Vec3::new(0.0, v.x.cos(), v.x.sin())), UVec2::new(a.into(), b.into()));
        let mut m = Mat3::from_diagonal(v.abs() + 1.0);
        m.col_mut(b as usize % 3).z = 0.5;
    } [
        v.dot_into_vec(w), v.is_finite_mask().bitmask(), v.is_negative_bitmask(), v.normalize_and_length(),
        Vec2::ZERO.normalize_and_length(), v.project_onto_normalized(w), v.reject_from_normalized(w), v.move_towards(w, 2.0),
        Vec2::new(v.x, 1.0).angle_to(Vec2::X), v.rotate_x(1.0), v.rotate_y(1.0), v.rotate_z(1.0), v.rotate_axis(w, 1.0),
        v.to_homogeneous(), v.any_orthogonal_vector(), cells.checked_sub(UVec2::ONE), cells.checked_div(cells.yx()),
        cells.checked_add(UVec2::MAX).is_some(), cells.checked_mul(cells), cells.chebyshev_distance(UVec2::splat(9)),
        m.to_cols_array_2d(), m.diagonal(), m.mul_scalar(v.x), m.try_inverse(), Mat2::ZERO.try_inverse(), q,
        q.to_axis_angle(), q.to_scaled_axis(), q.angle_between(Quat::IDENTITY), (q.is_normalized(), q.is_finite()),
        q.abs_diff_eq(Quat::IDENTITY, 0.5),
    ]
}

#[kernel(workgroup_size = 1)]
fn pick_lane(index: usize, out: &mut [f32]) {
    out[0] = Vec3::Z[index];
}

#[test]
fn a_lane_beyond_the_last_panics() {
    let device = Device::cpu();
    let mut out = device.zeroed(1).unwrap();
    pick_lane::launch(&device, 1, 3, &mut out).unwrap();
    assert!(out.to_vec().unwrap_err().to_string().contains("index out of bounds"));
}
