use spirula::prelude::*;
use std::ops::Add;

#[device]
fn total(x: f32) -> f32 {
    subgroup_add(x)
}

#[kernel(target = Target::VULKAN_1_1)]
fn through_a_helper(data: &mut [f32]) {
    data[0] = data.iter().map(|&x| total(x)).sum();
}

#[device]
#[derive(Clone, Copy)]
struct Exact(f64);

#[device]
impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

#[device]
fn twice<T: Add<Output = T> + Copy>(x: T) -> T {
    x + x
}

#[kernel(target = Target::VULKAN_1_1)]
fn through_a_generic_operator(data: &mut [Exact]) {
    data[0] = twice(data[1]);
}

#[device]
struct Hashes(u32);

#[device]
impl Iterator for Hashes {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        Some((self.0 as u64 >> 7) as u32)
    }
}

#[kernel(target = Target::VULKAN_1_1)]
fn through_the_library(data: &mut [u32]) {
    data[0] = Hashes(data[1]).take(3).sum();
}

#[kernel(target = Target::VULKAN_1_1)]
fn in_the_chosen_arm(data: &mut [u32]) {
    data[0] = target_switch! { Int64 => subgroup_add(1), _ => (data[1] as f64) as u32 };
}

fn main() {}
