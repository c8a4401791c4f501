//! `spirula::algorithms`, beside the same work on the host.

mod products;
mod random;
mod scans;
mod sorts;
mod workgroup;

use spirula::{Capability, Device, DeviceKind, Limits, Target};

/// The least that Vulkan promises, but with bindings so small that a quick test can go beyond them.
const SMALL_BINDINGS: Limits = {
    let mut limits = Limits::VULKAN;
    limits.buffer_bytes = 32 << 10;
    limits
};

/// The target that every device of this one's API has.
fn least_of(device: &Device) -> Target {
    if device.target().has(Capability::OpenCL) {
        Target::OPENCL_1_2
    } else if device.target().has(Capability::WebGPU) {
        Target::WEBGPU
    } else {
        Target::VULKAN_1_0
    }
}

/// A handle for each set of kernels that an algorithm may choose.
fn as_cpu_and_gpu(device: &Device) -> [Device; 2] {
    [DeviceKind::Cpu, DeviceKind::Gpu].map(|kind| device.posing_as(kind))
}

/// Well-mixed words, which depend only on `seed`.
fn words(seed: u32, len: usize) -> Vec<u32> {
    let mix = |word: u32| (word ^ word >> 15).wrapping_mul(0x2c1b_3c6d);
    (0..len as u32).map(|i| mix(mix(i.wrapping_mul(0x9e37_79b9) ^ seed)).rotate_left(13)).collect()
}
