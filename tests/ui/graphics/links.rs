use spirula::{prelude::*, ray_tracing::*, stages::*};

const SHADOW: RayType<bool> = RayType::new();

#[miss]
fn takes_another_payload(#[payload(SHADOW)] colour: &mut Vec3) {
    *colour = Vec3::ONE;
}

#[vertex]
fn place() -> (Vec4, Vec2) {
    (Vec4::ONE, Vec2::ONE)
}

#[tessellation_control(vertices = 4)]
fn divide(#[per_vertex] patch: [(Vec4, Vec3); 3]) -> ((Vec4, Vec3), TessellationLevels) {
    (patch[0], TessellationLevels::default())
}

#[tessellation_evaluation(triangles)]
fn evaluate(#[per_vertex] patch: [(Vec4, Vec3); 3]) -> Vec4 {
    patch[0].0
}

#[intersection]
fn ball(#[output] hits: Hits<Vec3>) {
    hits.report(1.0, 0, Vec3::X);
}

#[closest_hit]
fn shade(#[hit_attributes] _weights: Vec2) {}

fn main() {
    Shaders::new(place::entry()).then(divide::entry());
    Shaders::new(divide::entry()).then(evaluate::entry());
    Shaders::new(ball::entry()).then(shade::entry());
}
