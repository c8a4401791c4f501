use spirula::{prelude::*, ray_tracing::*, stages::*};

#[tessellation_evaluation]
fn has_no_domain(#[per_vertex] patch: [Vec4; 3]) -> Vec4 {
    patch[0]
}

#[geometry]
fn has_no_output(#[per_vertex] _points: [Vec4; 1]) {}

#[ray_generation]
fn has_no_binding(_scene: &AccelerationStructure) {}

#[miss]
fn has_no_ray_type(#[payload] _colour: &mut Vec3) {}

#[mesh]
fn writes_its_payload(#[payload] _count: &mut u32, #[output] _mesh: Mesh<Vec4, UVec3, 3, 1>) {}

#[fragment]
fn heads_nothing(_: (), #[header(items)] _count: &u32) {}

#[vertex]
fn has_a_stray_key(#[spec_constant(index = 1)] _count: u32) -> Vec4 {
    Vec4::ONE
}

#[miss]
fn unmarked_payload(_colour: &mut Vec3) {}

fn main() {}
