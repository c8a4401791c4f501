use spirula::prelude::*;
use std::sync::atomic::AtomicU64;

#[kernel(target = Target::VULKAN_1_3)]
fn doubles(_data: &mut [f64]) {}

#[kernel(target = Target::VULKAN_1_3.with(Capability::Int64))]
fn counts(_count: &[AtomicU64]) {}

#[kernel(workgroup_size = [16, 16], target = Target::VULKAN_1_0.with_limits(spirula::Limits::VULKAN))]
fn large() {}

#[kernel(target = Target::VULKAN_1_0)]
#[requires(V1_3)]
fn demanding() {}

#[kernel(target)]
fn no_value() {}

#[kernel(target = "vulkan1.1")]
fn no_target() {}

fn main() {}
