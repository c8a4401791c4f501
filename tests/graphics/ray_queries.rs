//! Ray queries on a device, against hits that are worked out by hand.

use spirula::Error;
use spirula::prelude::*;
use spirula::ray_tracing::*;
use spirula_tests::errors::message_of;

#[kernel]
fn closest(scene: &AccelerationStructure, #[each] ray: Ray, #[each] hit: &mut Option<Hit>) {
    *hit = scene.closest_hit(ray);
}

/// Each candidate asks a query of its own.
#[kernel]
fn last(scene: &AccelerationStructure, #[each] ray: Ray, #[each] hit: &mut Option<Hit>) {
    *hit = scene.closest_hit_where(ray, |candidate| !scene.is_hit(ray.between(candidate.distance + 0.5, 100.0)));
}

#[vertex]
fn cover() -> Vec4 {
    [Vec4::new(-1.0, -1.0, 0.0, 1.0), Vec4::new(3.0, -1.0, 0.0, 1.0), Vec4::new(-1.0, 3.0, 0.0, 1.0)]
        [vertex_index() as usize]
}

#[fragment]
fn shadow(scene: &AccelerationStructure) -> u32 {
    scene.is_hit(Ray::new(Vec3::new(frag_coord().x - 0.25, 0.25, 0.0), Vec3::NEG_Z)) as u32
}

on_backends! {
    [cpu, vulkan];

    fn rays_meet_the_scene_or_the_device_says_that_it_has_none(device) {
        let mesh = device.build_triangles(&[Vec3::ZERO, Vec3::X, Vec3::Y], None);
        if !device.target().has(Capability::RayQueryKHR) {
            assert!(matches!(mesh, Err(Error::Unsupported(_))), "{mesh:?}");
        } else {
            check_hits(device, &mesh?)?;
        }
    }
}

fn check_hits(device: &Device, mesh: &Triangles) -> Result<(), Error> {
    let at = |depth: f32| Instance::new(mesh, Mat4::from_translation(Vec3::NEG_Z * depth));
    let scene = device.build_scene(&[at(4.0).custom_index(77), at(2.0).mask(1)])?;
    let down = Ray::new(Vec3::new(0.25, 0.5, 0.0), Vec3::NEG_Z);
    let up = Ray::new(Vec3::new(0.25, 0.5, -8.0), Vec3::Z);
    let barycentrics = Vec2::new(0.25, 0.5);
    let far =
        Hit { distance: 4.0, barycentrics, primitive: 0, geometry: 0, instance: 0, custom_index: 77, is_front: true };
    let near = Hit { distance: 2.0, instance: 1, custom_index: 0, ..far };
    let cases = [
        (down, Some(near)),
        (down.mask(2), Some(far)),
        (down.between(3.0, f32::INFINITY), Some(far)),
        (down.between(-0.0, 1.0), None),
        (down.cull_front(), None),
        (down.cull_front().cull_back(), Some(near)),
        (up, Some(Hit { is_front: false, ..far })),
        (up.cull_back(), None),
    ];
    let mut hits = device.zeroed(cases.len())?;
    closest::launch(device, &scene, &device.upload(&cases.map(|case| case.0))?, &mut hits)?;
    assert_eq!(hits.to_vec()?, cases.map(|case| case.1));

    let mut hit = device.zeroed(1)?;
    last::launch(device, &scene, &device.upload(&[down])?, &mut hit)?;
    assert_eq!(hit.to_vec()?, [Some(far)]);
    for (ray, complaint) in
        [(Ray::new(Vec3::NAN, Vec3::X), "finite"), (down.between(2.0, 1.0), "near"), (down.between(-1.0, 1.0), "near")]
    {
        closest::launch(device, &scene, &device.upload(&[ray])?, &mut hit)?;
        assert!(message_of(hit.to_vec()).contains(complaint));
    }

    let mut frame = device.zeroed_texture::<u32>([2, 1])?;
    device.draw(&mut frame, Draw::new(cover::bind(), shadow::bind(&scene)).vertices(0..3))?;
    assert_eq!(frame.to_vec()?, [1, 0]);
    Ok(())
}
