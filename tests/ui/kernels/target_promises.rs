use spirula::prelude::*;

#[device]
#[requires(Int64)]
pub fn never_called(x: u32) -> u32 {
    (x as u64 as f64) as u32
}

#[device]
#[requires(Int64 | Float64)]
pub fn only_one_way(x: u32) -> u32 {
    (x as u64) as u32
}

#[device]
#[requires(FragmentStage)]
fn slope(x: f32) -> f32 {
    x
}

#[kernel(target = Target::VULKAN_1_0)]
fn wrong_stage(data: &mut [f32]) {
    data[0] = slope(data[0]);
}

#[kernel(target = Target::VULKAN_1_0.with(Capability::Int64).with(Capability::Float64))]
fn tied(data: &mut [u32]) {
    data[0] = target_switch! { Int64 => 1, Float64 => 2, _ => 3 };
}

#[kernel(target = Target::VULKAN_1_0)]
fn no_arm(data: &mut [u32]) {
    data[0] = target_switch! { Int64 => 1 };
}

fn main() {}
