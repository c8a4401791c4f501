//! Builds an acceleration structure, and traces shadows and reflections through it into `ray_traced.png`.
//!
//! It needs a Vulkan driver with ray queries.

use std::error::Error;
use std::f32::consts::TAU;
use std::fs::File;

use spirula::prelude::*;
use spirula::ray_tracing::*;

const SIZE: UVec2 = UVec2::new(640, 360);
const SUN: Vec3 = Vec3::new(0.48, 0.8, 0.36);
const BOUNCES: u32 = 4;

/// How an instance looks. A hit's `instance` is an index into a buffer of these.
#[device]
#[derive(Clone, Copy)]
pub struct Look {
    to_world: Mat3,
    colour: Vec3,
    shine: f32,
}

#[device]
fn sky(direction: Vec3) -> Vec3 {
    Vec3::new(0.95, 0.75, 0.55).lerp(Vec3::new(0.15, 0.35, 0.75), direction.y.max(0.0).sqrt())
}

/// The light that comes back along `ray`. Every instance is of the one mesh, whose faces have these `normals`.
#[device]
fn light(scene: &AccelerationStructure, looks: &[Look], normals: &[Vec3], mut ray: Ray) -> Vec3 {
    let mut seen = Vec3::ZERO;
    let mut kept = Vec3::ONE;
    for _ in 0..BOUNCES {
        let Some(hit) = scene.closest_hit(ray) else { break };
        let look = looks[hit.instance as usize];
        let normal = (look.to_world * normals[hit.primitive as usize]).normalize();
        let point = ray.origin + ray.direction * hit.distance + normal * 1e-3;
        let sunlight = if scene.is_hit(Ray::new(point, SUN)) { 0.0 } else { normal.dot(SUN).max(0.0) };
        seen += kept * look.colour * (1.0 - look.shine) * (sky(normal) * 0.35 + sunlight);
        kept *= look.colour.lerp(Vec3::ONE, 0.4) * look.shine;
        ray = Ray::new(point, ray.direction.reflect(normal));
    }
    seen + kept * sky(ray.direction)
}

/// Colours one pixel, from four rays.
#[kernel(workgroup_size = [8, 8])]
pub fn render(scene: &AccelerationStructure, looks: &[Look], normals: &[Vec3], picture: &mut StorageTexture2d<Rgba8>) {
    let through = |corner: u32| {
        let at = global_id().xy().as_vec2() + UVec2::new(corner % 2, corner / 2).as_vec2() * 0.5 + 0.25;
        let across = (at - SIZE.as_vec2() / 2.0) / SIZE.y as f32;
        let direction = Quat::from_rotation_x(-0.3) * Vec3::new(across.x, -across.y, -1.3).normalize();
        light(scene, looks, normals, Ray::new(Vec3::new(0.0, 3.6, 9.0), direction))
    };
    let colour = (0..4).map(through).sum::<Vec3>() / 4.0;
    picture.store(global_id().xy(), colour.powf(1.0 / 2.2).extend(1.0));
}

/// The corners of an octahedron's faces, each counter-clockwise from outside.
fn octahedron() -> Vec<Vec3> {
    let face = |octant: u32| {
        let [x, y, z] = [0, 1, 2].map(|axis| Vec3::AXES[axis] * if octant >> axis & 1 == 0 { 1.0 } else { -1.0 });
        if octant.count_ones().is_multiple_of(2) { [x, y, z] } else { [x, z, y] }
    };
    (0..8).flat_map(face).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::vulkan()?;
    let corners = octahedron();
    let mesh = device.build_triangles(&corners, None)?;
    let normals = Vec::from_iter(corners.as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a)));

    let mut instances = Vec::new();
    let mut looks = Vec::new();
    let mut place = |scale, turn, at, colour, shine| {
        let to_world = Mat4::from_scale_rotation_translation(scale, Quat::from_rotation_y(turn), at);
        instances.push(Instance::new(&mesh, to_world));
        looks.push(Look { to_world: Mat3::from_mat4(to_world).inverse().transpose(), colour, shine });
    };
    // The floor is an octahedron too, pressed flat.
    place(Vec3::new(40.0, 0.01, 40.0), 0.0, Vec3::ZERO, Vec3::splat(0.55), 0.25);
    place(Vec3::new(1.3, 1.7, 1.3), 0.5, Vec3::Y * 1.7, Vec3::ONE, 0.85);
    for step in 0..28 {
        let angle = step as f32 / 14.0 * TAU;
        let size = 0.2 + step as f32 * 0.017;
        let at = Vec3::new(angle.cos(), 0.0, angle.sin()) * (1.6 + step as f32 * 0.1) + Vec3::Y * size * 1.3;
        let hue = Vec3::new(0.0, 2.1, 4.2).map(|phase| (angle / 2.0 + phase).cos() * 0.45 + 0.5);
        place(Vec3::new(size, size * 1.3, size), angle, at, hue, 0.2);
    }
    let scene = device.build_scene(&instances)?;

    let size = [SIZE.x as usize, SIZE.y as usize];
    let mut picture = device.zeroed_texture(size)?;
    render::launch(&device, size, &scene, &device.upload(&looks)?, &device.upload(&normals)?, &mut picture)?;

    let mut encoder = png::Encoder::new(File::create("ray_traced.png")?, SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&spirula::graphics::to_bytes(&picture.to_vec()?))?;
    writer.finish()?;
    println!("wrote ray_traced.png, drawn by {}", device.name());
    Ok(())
}
