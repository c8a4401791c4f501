use spirula::prelude::*;

#[vertex]
fn has_no_position() -> Vec3 {
    Vec3::ONE
}

#[fragment]
fn has_an_attribute(#[per_vertex] at: Vec4) -> Vec4 {
    at
}

#[fragment]
fn has_half_a_binding(#[binding(1)] tint: Vec4) -> Vec4 {
    tint
}

#[vertex(workgroup_size = 64)]
fn has_workgroups() -> Vec4 {
    Vec4::ONE
}

fn main() {}
