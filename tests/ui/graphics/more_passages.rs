use spirula::{prelude::*, ray_tracing::*, stages::*};

const CAMERA: RayType<Vec3> = RayType::new();

#[device]
struct Point {
    #[built_in(PointSize)]
    size: f32,
}

#[vertex]
fn has_no_position() -> (Point, ()) {
    (Point { size: 1.0 }, ())
}

#[tessellation_control(vertices = 3)]
fn has_no_levels(#[per_vertex] patch: [Vec4; 3]) -> (Vec4, f32) {
    (patch[0], 1.0)
}

#[geometry]
fn takes_five(#[per_vertex] _points: [Vec4; 5], #[output] _out: Points<Vec4, 1>) {}

#[any_hit]
fn traces(#[binding(0, 0)] scene: &AccelerationStructure, #[payload(CAMERA)] colour: &mut Vec3) -> Verdict {
    scene.trace(CAMERA, Ray::new(Vec3::ZERO, Vec3::X), colour);
    Verdict::Accept
}

#[fragment]
fn asks_for_a_launch() -> u32 {
    launch_id().x
}

fn main() {}
