//! The targets that every implementation of a version of an API is, and their names.

use super::{Capability, Target, Version};
use crate::{Error, Misuse};
use std::str::FromStr;

// Vulkan's lists are the capabilities that its registry enables by a core version or by a feature which that version
// requires, with basic subgroup operations, which are a required property.
impl Target {
    /// What every Vulkan 1.0 device has, on SPIR-V 1.0. The `StorageBuffer` storage class is an extension there.
    pub const VULKAN_1_0: Self = Self::new(Version::V1_0).with_all(&[
        Capability::Vulkan,
        Capability::Shader,
        Capability::InputAttachment,
        Capability::Image1D,
        Capability::ImageBuffer,
        Capability::ImageQuery,
        Capability::DerivativeControl,
        Capability::StorageImageExtendedFormats,
    ]);

    /// What every Vulkan 1.1 device has, on SPIR-V 1.3.
    pub const VULKAN_1_1: Self = Self::VULKAN_1_0.with_version(Version::V1_3).with_all(&[
        Capability::DeviceGroup,
        Capability::GroupNonUniform,
        Capability::MultiView,
    ]);

    /// What every Vulkan 1.2 device has, on SPIR-V 1.5.
    pub const VULKAN_1_2: Self = Self::VULKAN_1_1.with_version(Version::V1_5).with(Capability::ShaderNonUniform);

    /// What every Vulkan 1.3 device has, on SPIR-V 1.6.
    pub const VULKAN_1_3: Self = Self::VULKAN_1_2.with_version(Version::V1_6).with_all(&[
        Capability::VulkanMemoryModel,
        Capability::VulkanMemoryModelDeviceScope,
        Capability::PhysicalStorageBufferAddresses,
        Capability::DemoteToHelperInvocation,
        Capability::DotProduct,
        Capability::DotProductInputAll,
        Capability::DotProductInput4x8BitPacked,
        // `DotProductInput4x8Bit` is left out until 1.4, because it implies `Int8`.
        Capability::StorageImageReadWithoutFormat,
        Capability::StorageImageWriteWithoutFormat,
    ]);

    /// What every Vulkan 1.4 device has, on SPIR-V 1.6.
    pub const VULKAN_1_4: Self = Self::VULKAN_1_3.with_all(&[
        Capability::Int8,
        Capability::Int16,
        Capability::DotProductInput4x8Bit,
        Capability::StorageBuffer8BitAccess,
        Capability::StorageBuffer16BitAccess,
        Capability::VariablePointers,
        Capability::ImageGatherExtended,
        Capability::ImageCubeArray,
        Capability::SampleRateShading,
        Capability::InterpolationFunction,
        Capability::UniformBufferArrayDynamicIndexing,
        Capability::SampledImageArrayDynamicIndexing,
        Capability::StorageBufferArrayDynamicIndexing,
        Capability::StorageImageArrayDynamicIndexing,
        Capability::UniformTexelBufferArrayDynamicIndexing,
        Capability::StorageTexelBufferArrayDynamicIndexing,
        Capability::GroupNonUniformRotateKHR,
        Capability::ExpectAssumeKHR,
        Capability::FloatControls2,
    ]);

    /// What every OpenCL 1.2 device of the full profile has if it takes SPIR-V, on SPIR-V 1.0.
    pub const OPENCL_1_2: Self = Self::new(Version::V1_0).with_all(&[
        Capability::OpenCL,
        Capability::Addresses,
        Capability::Kernel,
        Capability::Linkage,
        Capability::Float16Buffer,
        Capability::Int8,
        Capability::Int16,
        Capability::Int64,
        Capability::Vector16,
    ]);

    /// What every OpenCL 2.0 or 2.1 device of the full profile has if it takes SPIR-V, on SPIR-V 1.0.
    pub const OPENCL_2_0: Self = Self::OPENCL_1_2.with_all(&[
        Capability::DeviceEnqueue,
        Capability::GenericPointer,
        Capability::Groups,
        Capability::Pipes,
    ]);

    /// What every OpenCL 2.2 device of the full profile has, on SPIR-V 1.2.
    pub const OPENCL_2_2: Self =
        Self::OPENCL_2_0.with_version(Version::V1_2).with_all(&[Capability::SubgroupDispatch, Capability::PipeStorage]);

    /// What every OpenCL 3.0 device of the full profile has if it takes SPIR-V. All that 2.0 added is optional there.
    pub const OPENCL_3_0: Self = Self::OPENCL_1_2;

    /// What naga can turn into WGSL for every WebGPU device, on SPIR-V 1.3.
    pub const WEBGPU: Self = Self::new(Version::V1_3).with_all(&[
        Capability::WebGPU,
        Capability::Shader,
        Capability::Image1D,
        Capability::ImageQuery,
        Capability::SampledCubeArray,
        Capability::DerivativeControl,
        Capability::SampleRateShading,
        Capability::StorageImageExtendedFormats,
    ]);
}

const NAMED: &[(&str, Target)] = &[
    ("vulkan1.0", Target::VULKAN_1_0),
    ("vulkan1.1", Target::VULKAN_1_1),
    ("vulkan1.1spv1.4", Target::VULKAN_1_1.with_version(Version::V1_4)),
    ("vulkan1.2", Target::VULKAN_1_2),
    ("vulkan1.3", Target::VULKAN_1_3),
    ("vulkan1.4", Target::VULKAN_1_4),
    ("opencl1.2", Target::OPENCL_1_2),
    ("opencl2.0", Target::OPENCL_2_0),
    ("opencl2.1", Target::OPENCL_2_0),
    ("opencl2.2", Target::OPENCL_2_2),
    ("opencl3.0", Target::OPENCL_3_0),
    ("webgpu", Target::WEBGPU),
];

/// Reads the name of a preset, such as `vulkan1.1` or `opencl2.2`, or of a bare version, such as `spv1.4`.
impl FromStr for Target {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let presets = NAMED.iter().map(|(name, target)| ((*name).to_owned(), target.clone()));
        let all = presets.chain(Version::ALL.iter().map(|&version| (format!("spv{version}"), Self::new(version))));
        all.clone().find(|(known, _)| known == name).map(|(_, target)| target).ok_or_else(|| {
            let names: Vec<_> = all.map(|(known, _)| known).collect();
            Misuse::UnknownName.error(format!("unknown target `{name}`; use one of {}", names.join(", ")))
        })
    }
}
