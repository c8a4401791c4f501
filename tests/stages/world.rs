//! What rays meet, and the rays of a camera that looks down on it.

use spirula::{prelude::*, ray_tracing::*};

use crate::host::{Geometry, Instance, Resource};

/// | Instance | Mask | First hit group | Is |
/// |---|---|---|---|
/// | 0 | 1 | 2 | A floor at height 0, whose first triangle faces up and whose second faces down; a pane at 0.5 |
/// | 1 | 2 | 2 | A roof at 1, which is turned and scaled |
/// | 2 | 4 | 0 | Two boxes, around balls of radius 0.3 at `BALLS` |
pub fn world() -> Resource {
    let unmoved = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    let turned = [[0.0, -0.5, 0.0, 0.25], [2.0, 0.0, 0.0, -0.125], [0.0, 0.0, 1.0, 1.0]];
    let flat = |z, corners: [[f32; 2]; 3]| corners.map(|[x, y]| [x, y, z]);
    let floor =
        vec![flat(0.0, [[-0.9, -0.9], [0.9, -0.9], [-0.9, 0.8]]), flat(0.0, [[0.9, 0.8], [0.9, -0.9], [-0.9, 0.8]])];
    let pane = vec![flat(0.5, [[-1.0, -1.0], [0.1, -0.8], [-0.7, 0.9]])];
    let roof = vec![flat(0.0, [[-0.4, -0.6], [0.5, 0.1], [-0.3, 0.8]])];
    let boxes = BALLS.map(|centre| [(centre - 0.3).to_array(), (centre + 0.3).to_array()]);
    let instance = |transform, custom_index, mask, first_hit_group, geometries| Instance {
        transform,
        custom_index,
        mask,
        first_hit_group,
        geometries,
    };
    Resource::World(vec![
        instance(unmoved, 7, 1, 2, vec![Geometry::Opaque(floor), Geometry::Transparent(pane)]),
        instance(turned, 9, 2, 2, vec![Geometry::Opaque(roof)]),
        instance(unmoved, 11, 4, 0, vec![Geometry::Boxes(boxes.into())]),
    ])
}

pub const BALLS: [Vec3; 2] = [Vec3::new(0.65, -0.5, 0.4), Vec3::new(0.65, 0.5, 0.4)];

#[device]
pub fn eye(pixel: UVec2) -> Vec3 {
    ((pixel.as_vec2() + 0.5) / 8.0 - 1.0).extend(2.0)
}

#[device]
pub fn camera(pixel: UVec2) -> Ray {
    Ray::new(eye(pixel), Vec3::new(0.0, 0.0, -2.0))
}

/// The same in GLSL, with the world at binding 0.
pub const GLSL_CAMERA: &str = "
    layout(binding = 0) uniform accelerationStructureEXT world;
    const vec3 DOWN = vec3(0, 0, -2);
    vec3 eye(uvec2 pixel) { return vec3((pixel + 0.5) / 8 - 1, 2); }";
