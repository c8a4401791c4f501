use spirula::prelude::*;

#[device]
fn height(map: &Texture2d, sampler: Sampler, at: Vec2) -> f32 {
    map.sample(sampler, at).x
}

#[vertex]
fn displace(#[per_vertex] at: Vec2, map: &Texture2d, sampler: Sampler) -> Vec4 {
    at.extend(height(map, sampler, at)).extend(1.0)
}

#[fragment]
fn numbered() -> u32 {
    vertex_index()
}

#[fragment]
fn waiting() {
    workgroup_barrier();
}

fn main() {}
