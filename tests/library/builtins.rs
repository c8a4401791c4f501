//! The builtins of shading languages, by value.

use spirula::prelude::*;

#[kernel(workgroup_size = [2, 1, 3])]
fn positions(out: &mut [[UVec3; 4]]) {
    let at = global_id() - global_offset();
    let size = global_size();
    let rebuilt = workgroup_id() * workgroup_size() + local_id();
    out[((at.z * size.y + at.y) * size.x + at.x) as usize] = [global_id(), rebuilt, size, num_workgroups()];
}

#[kernel]
fn shade(#[each] pair: [Vec3; 2], #[each] out: &mut [Vec4; 6]) {
    let [a, b] = pair;
    let ray = a.normalize();
    let normal = b.normalize();
    *out = [
        reflect(ray, normal).extend(length(a.truncate())),
        refract(ray, normal, 1.3).extend(distance(a.extend(1.0), b.extend(-1.0))),
        faceforward(a, ray, normal).extend(faceforward(a.x, a.y, b.z)),
        smoothstep(Vec3::NEG_ONE, Vec3::splat(2.0), a).extend(smoothstep(2.0, -1.0, a.x)),
        Vec3::from(reflect(Vec3A::from(a), Vec3A::Y)).extend(refract(a.x.signum(), 1.0, 0.5)),
        Vec4::splat((smoothstep(0.0f64, 4.0, a.y as f64) + faceforward(1.0, a.z as f64, 2.0)) as f32),
    ];
}

judge_kernels!(positions);

#[test]
#[should_panic(expected = "BuiltinArgumentsInvalid(\"FaceForward\")")]
fn naga_has_no_faceforward_of_scalars() {
    spirula_tests::kernels::read_by_others(&shade::__kernel());
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_geometry() {
    spirula_tests::kernels::validate(&shade::__kernel());
}

#[test]
fn the_host_follows_the_definitions() {
    assert_eq!((length(Vec2::new(3.0, 4.0)), distance(Vec3::X, Vec3::NEG_X)), (5.0, 2.0));
    assert_eq!(reflect(Vec2::new(2.0, -3.0), Vec2::Y), Vec2::new(2.0, 3.0));
    // Snell's law: the sine of 0.6 becomes 0.8, and twice 0.6 is no sine.
    let ray = Vec2::new(0.6, -0.8);
    assert!(refract(ray, Vec2::Y, 4.0 / 3.0).abs_diff_eq(Vec2::new(0.8, -0.6), 1e-6));
    assert_eq!(refract(ray, Vec2::Y, 2.0), Vec2::ZERO);
    assert_eq!([-1.0, 0.0, 1.0].map(|incident| faceforward(5.0, incident, 1.0)), [5.0, -5.0, -5.0]);
    assert_eq!([-1.0, 1.0, 2.0, 9.0].map(|x| smoothstep(0.0, 4.0, x)), [0.0, 0.15625, 0.5, 1.0]);
}

on_backends! {
    all with also_checked_and_words_only;

    fn ids_count_from_the_offset(device) {
        let mut out = device.zeroed(4 * 2 * 6)?;
        positions::launch(device, Grid::new([3, 2, 4]).offset([10, 0, 70_000]), &mut out)?;
        let size = UVec3::new(4, 2, 6);
        let groups = UVec3::splat(2);
        let ids = (0..48).map(|i| UVec3::new(i % 4, i / 4 % 2, i / 8));
        assert_eq!(out.to_vec()?, Vec::from_iter(ids.map(|id| [id + UVec3::new(10, 0, 70_000), id, size, groups])));
    }

    fn geometry_agrees_with_the_host(device) {
        let vector = |i: u32| Vec3::from([3, 5, 7].map(|step| (i * step % 17) as f32 * 0.37 - 2.5));
        let pairs = Vec::from_iter((0..40).map(|i| [vector(i), vector(i * i + 3)]));
        let mut out = device.zeroed(pairs.len())?;
        shade::launch(device, &device.upload(&pairs)?, &mut out)?;
        for (pair, seen) in pairs.into_iter().zip(out.to_vec()?) {
            let mut expected = [Vec4::ZERO; 6];
            shade(pair, &mut expected);
            assert!(seen.iter().zip(expected).all(|(seen, it)| seen.abs_diff_eq(it, 1e-4)), "{seen:?} is not {expected:?}");
        }
    }
}
