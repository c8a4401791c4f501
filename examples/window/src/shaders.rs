//! The shell of *Spirula spirula*, in a shoal of smaller ones. There is no mesh: the vertex shader grows each shell.

use std::f32::consts::{PI, TAU};

use spirula::glam::camera::rh;
use spirula::prelude::*;

/// The quads along a shell, and around it.
const QUADS: UVec2 = UVec2::new(384, 24);
const CHAMBERS: f32 = 48.0;
/// The middle of a shell, seen from the centre of its spiral.
const MIDDLE: Vec3 = Vec3::new(0.2, 0.2, 0.0);
const EYE: Vec3 = Vec3::new(0.0, 0.0, 4.5);

pub const VERTICES: u32 = 2 * QUADS.x * (QUADS.y + 1);
pub const SHELLS: u32 = 13;
pub const WATER: Vec3 = Vec3::new(0.002, 0.008, 0.022);

/// What both shaders know of a frame.
#[device]
pub struct Frame {
    to_clip: Mat4,
    seconds: f32,
}

impl Frame {
    /// The shorter side of the window always sees the same angle.
    pub fn new(aspect: f32, seconds: f32) -> Self {
        let height = 2.0 * (0.33 / aspect.min(1.0)).atan();
        let view = rh::view::look_at_mat4(EYE, Vec3::ZERO, Vec3::Y);
        Self { to_clip: rh::proj::directx::perspective(height, aspect, 0.1, 20.0) * view, seconds }
    }
}

/// What passes between the shaders.
#[device]
pub struct Surface {
    position: Vec3,
    normal: Vec3,
    /// From 0 at the mouth to 1 at the tip.
    age: f32,
}

/// The point that is `at.x` of the way along a shell and `at.y` around it: a beaded tube on a logarithmic spiral.
#[device]
fn shell(at: Vec2) -> Vec3 {
    let angle = 3.0 * TAU * at.x;
    let bead = (PI * CHAMBERS * at.x).sin().abs();
    let ring = Vec2::from_angle(TAU * at.y) * (0.27 + 0.035 * bead);
    (Vec2::from_angle(angle) * (1.0 + ring.x)).extend(ring.y) * (-0.125 * angle).exp()
}

/// The first shell sways in the middle, and the others tumble around it.
#[device]
fn pose(index: u32, seconds: f32) -> Mat4 {
    if index == 0 {
        let sway = Quat::from_rotation_y(0.7 * (0.5 * seconds).sin());
        return Mat4::from_quat(sway * Quat::from_rotation_z(0.2 * seconds)) * Mat4::from_translation(-MIDDLE);
    }
    let phase = TAU * index as f32 / (SHELLS - 1) as f32 + 0.15 * seconds;
    let centre = Quat::from_rotation_z(0.3) * Vec3::new(2.1 * phase.cos(), -0.55 * phase.sin(), 1.8 * phase.sin());
    let turn = Quat::from_rotation_y(0.6 * phase.cos()) * Quat::from_rotation_z(seconds + index as f32);
    Mat4::from_scale_rotation_translation(Vec3::splat(0.17), turn, centre)
}

/// Finds a vertex of one strip of triangles, which zigzags around each ring in turn, and its normal from points nearby.
#[vertex(fast_math)]
pub fn grow(#[binding(0, 0)] frame: Frame) -> (Vec4, Surface) {
    let pair = vertex_index() / 2;
    let corner = UVec2::new(pair / (QUADS.y + 1) + vertex_index() % 2, pair % (QUADS.y + 1));
    let at = corner.as_vec2() / QUADS.as_vec2();
    let slope = |step: Vec2| shell(at + 0.001 * step) - shell(at - 0.001 * step);

    let to_world = pose(instance_index(), frame.seconds);
    let position = to_world.transform_point3(shell(at));
    let normal = to_world.transform_vector3(slope(Vec2::X).cross(slope(Vec2::Y))).normalize();
    (frame.to_clip * position.extend(1.0), Surface { position, normal, age: at.x })
}

/// Mother of pearl, whose hue turns with the angle of view, and a light that runs through the chambers.
#[fragment(fast_math)]
pub fn shade(surface: Surface, #[binding(0, 0)] frame: Frame) -> Vec4 {
    let normal = surface.normal.normalize() * if front_facing() { 1.0 } else { -1.0 };
    let to_eye = (EYE - surface.position).normalize();
    let to_sun = Vec3::new(-0.4, 0.8, 0.45).normalize();
    let rim = 1.0 - normal.dot(to_eye).abs();

    let pearl = 0.62 + 0.3 * (Vec3::new(0.0, 1.4, 2.8) + 5.0 * rim + 9.0 * surface.age).cos();
    let daylight = (0.5 + 0.5 * normal.dot(to_sun)).powi(3);
    let gloss = normal.dot((to_eye + to_sun).normalize()).max(0.0).powi(80);
    let chamber = (CHAMBERS * surface.age).floor();
    let pulse = (0.5 + 0.5 * (0.4 * chamber + 2.0 * frame.seconds).sin()).powi(12);
    let glow = Vec3::new(1.0, 0.32, 0.06) * pulse * (1.0 - rim) + Vec3::new(0.02, 0.3, 0.5) * rim.powi(3);

    let colour = pearl * pearl * (Vec3::new(0.02, 0.05, 0.1) + daylight) + 0.6 * gloss + glow;
    let clearness = (0.8 * surface.position.z).min(0.0).exp();
    WATER.lerp(colour, clearness).extend(1.0)
}
