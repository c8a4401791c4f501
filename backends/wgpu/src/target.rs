//! What kernels may use on a wgpu device, from the features and limits that it was opened with.

use spirula_compiler::Api;
use spirula_hal::{DeviceInfo, DeviceKind, DeviceLimits};
use spirula_runtime::__private::{Arithmetic, Driver};
use spirula_runtime::{Capability, Target};
use wgpu::Features;

use crate::IS_WEB;

const FEATURES: &[(Features, Capability)] = &[
    (Features::SHADER_INT64, Capability::Int64),
    // The bits of an `f64` can only be reached as a `u64`.
    (Features::SHADER_INT64.union(Features::SHADER_F64), Capability::Float64),
    (Features::SHADER_INT64.union(Features::SHADER_INT64_ATOMIC_ALL_OPS), Capability::Int64Atomics),
    (Features::SUBGROUP, Capability::GroupNonUniformVote),
    (Features::SUBGROUP, Capability::GroupNonUniformBallot),
    (Features::SUBGROUP, Capability::GroupNonUniformArithmetic),
    (Features::SUBGROUP, Capability::GroupNonUniformShuffle),
    (Features::SUBGROUP, Capability::GroupNonUniformShuffleRelative),
];

pub(crate) fn describe(device: &wgpu::Device) -> DeviceInfo {
    let features = device.features();
    let given = device.limits();
    let limits = DeviceLimits {
        dispatch: [given.max_compute_workgroups_per_dimension.max(1); 3],
        workgroup_size: [
            given.max_compute_workgroup_size_x,
            given.max_compute_workgroup_size_y,
            given.max_compute_workgroup_size_z,
        ],
        workgroup_invocations: given.max_compute_invocations_per_workgroup,
        workgroup_bytes: given.max_compute_workgroup_storage_size,
        bindings: given.max_storage_buffers_per_shader_stage,
        binding_bytes: given.max_storage_buffer_binding_size,
        binding_alignment: given.min_storage_buffer_offset_alignment.max(4).into(),
        buffer_bytes: given.max_buffer_size,
        block_bytes: given.max_uniform_buffer_binding_size.min(1 << 16) as u32,
    };
    let found = FEATURES.iter().filter(|(needed, _)| features.contains(*needed));
    let target = found.fold(Target::WEBGPU, |target, &(_, capability)| target.with(capability));
    let driver = driver(&device.adapter_info());
    // lavapipe divides by the processor's instructions.
    let arithmetic = if matches!(driver, Driver::Lavapipe { .. }) { Arithmetic::EXACT } else { Arithmetic::UNKNOWN };
    let target = target.with_driver(driver).with_arithmetic(arithmetic);
    let kind = match device.adapter_info().device_type {
        wgpu::DeviceType::DiscreteGpu => DeviceKind::Gpu,
        wgpu::DeviceType::IntegratedGpu => DeviceKind::IntegratedGpu,
        wgpu::DeviceType::VirtualGpu => DeviceKind::VirtualGpu,
        wgpu::DeviceType::Cpu => DeviceKind::Cpu,
        wgpu::DeviceType::Other => DeviceKind::Other,
    };
    DeviceInfo { name: format!("{} (wgpu)", device.adapter_info().name), kind, api: Api::WebGpu, target, limits }
}

fn driver(info: &wgpu::AdapterInfo) -> Driver {
    if info.name.starts_with("llvmpipe") {
        let version = info.driver_info.strip_prefix("Mesa ").and_then(|it| it.split('.').next()?.parse().ok());
        return Driver::Lavapipe { version: version.unwrap_or(0), via_wgsl: true };
    }
    if info.name.starts_with("SwiftShader") {
        return Driver::SwiftShader;
    }
    // A browser keeps its driver secret, and a virtual machine's device only quotes the name of its host's.
    if IS_WEB || info.name.contains("llvmpipe") { Driver::Unknown } else { Driver::Other }
}
