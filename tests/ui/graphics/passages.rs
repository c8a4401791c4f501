use spirula::prelude::*;

#[device]
struct Smooth {
    #[linear]
    id: u32,
}

#[vertex]
fn interpolates_an_integer() -> (Vec4, Smooth) {
    (Vec4::ONE, Smooth { id: 1 })
}

#[vertex]
fn takes_a_double(#[per_vertex] at: f64) -> Vec4 {
    Vec4::splat(at as f32)
}

#[fragment]
fn returns_bytes() -> [u8; 4] {
    [0; 4]
}

#[fragment]
fn pushes_a_buffer(#[push_constant] values: &[f32]) -> f32 {
    values[0]
}

#[kernel]
fn stores_a_curve(_image: &mut StorageTexture2d<Rgba8Srgb>) {}

fn main() {}
