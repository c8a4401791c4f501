//! ash's names, and beside them the parts of Vulkan that are newer than ash.

pub(super) mod khr {
    pub use ash::khr::*;

    pub mod shader_fma {
        pub const NAME: &std::ffi::CStr = c"VK_KHR_shader_fma";
    }
}

pub(super) mod vk {
    pub use ash::vk::*;

    #[repr(C)]
    pub struct PhysicalDeviceShaderFmaFeaturesKHR {
        s_type: StructureType,
        p_next: *mut std::ffi::c_void,
        pub shader_fma_float16: Bool32,
        pub shader_fma_float32: Bool32,
        pub shader_fma_float64: Bool32,
    }

    // SAFETY: the struct and its tag are those of the specification.
    unsafe impl TaggedStructure for PhysicalDeviceShaderFmaFeaturesKHR {
        const STRUCTURE_TYPE: StructureType = StructureType::from_raw(1_000_579_000);
    }

    // SAFETY: as above.
    unsafe impl ExtendsPhysicalDeviceFeatures2 for PhysicalDeviceShaderFmaFeaturesKHR {}
}
