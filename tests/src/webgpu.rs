//! Opens wgpu devices for tests.

use spirula::Device;
use wgpu::Features;

/// Opens a device with every feature that kernels can use, where the adapter has it.
pub fn richest() -> Device {
    let integers =
        Features::SHADER_INT64 | Features::SHADER_INT64_ATOMIC_ALL_OPS | Features::SHADER_INT64_ATOMIC_MIN_MAX;
    let (device, queue) = open(integers | Features::SHADER_F64 | Features::SUBGROUP | Features::TIMESTAMP_QUERY, true);
    Device::from_wgpu(&device, &queue)
}

/// Opens a device with only what every browser has.
pub fn barest() -> (wgpu::Device, wgpu::Queue) {
    open(Features::empty(), false)
}

/// Opens a device with those of the `wanted` features that the adapter has.
pub fn open(wanted: Features, has_own_limits: bool) -> (wgpu::Device, wgpu::Queue) {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    let adapter = adapter.expect("a Vulkan driver");
    let required_limits = if has_own_limits { adapter.limits() } else { wgpu::Limits::defaults() };
    let required_features = wanted & adapter.features();
    let request = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    pollster::block_on(adapter.request_device(&request)).expect("the adapter opens")
}
