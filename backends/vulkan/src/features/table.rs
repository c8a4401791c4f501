//! What each feature and extension of Vulkan lets a module use, from the specification's appendix on SPIR-V.
//!
//! Only what a launch or a draw could use is listed, since all of it is enabled: no ray-tracing pipelines, meshes
//! or tessellation.

use std::ffi::CStr;
use std::mem::offset_of;

use ash::{amd, ext, google, intel, nv};
use spirula_runtime::Capability;
use spirula_runtime::builtin::StorageClass;
use spirula_runtime::ir::Extension;

use super::newer::{khr, vk};
use super::query::Flags;

/// An optional part of Vulkan: an extension, which a later version may have absorbed.
pub(super) struct Part {
    pub(super) name: &'static CStr,
    /// The minor version from which the extension is used, since older ones lack what it depends on.
    pub(super) since: u32,
    /// The minor version that absorbed it.
    pub(super) core: u32,
    /// An earlier part that it depends on.
    pub(super) after: Option<&'static CStr>,
    pub(super) extensions: &'static [Extension],
    /// What it gives with no feature.
    pub(super) capabilities: &'static [Capability],
    pub(super) features: Option<(vk::StructureType, &'static [Feature])>,
}

/// A flag in a struct of features.
pub(super) struct Feature {
    pub(super) name: &'static str,
    /// In bytes, from the start of the struct.
    pub(super) offset: usize,
    pub(super) capabilities: &'static [Capability],
    /// The only memory that it gives them for.
    pub(super) memory: Option<StorageClass>,
}

const NEVER: u32 = u32::MAX;

macro_rules! features {
    ($ty:ident { $($field:ident $(: $($capability:ident)+ $(=> $memory:ident)?)?),* $(,)? }) => {
        &[$(Feature {
            name: stringify!($field),
            offset: offset_of!(vk::$ty, $field),
            capabilities: &[$($(Capability::$capability),+)?],
            memory: or!(None $($(, Some(StorageClass::$memory))?)?),
        }),*]
    };
}

macro_rules! or {
    ($default:expr) => {
        $default
    };
    ($default:expr, $given:expr) => {
        $given
    };
}

macro_rules! parts {
    ($(
        $(#[$condition:meta])*
        $vendor:ident::$name:ident $(, since $since:literal)? $(, core $core:literal)? $(, after $of:ident::$after:ident)?
        $([$($extension:ident)*])? $(gives $($capability:ident)+)? $(: $ty:ident $fields:tt)?;
    )*) => {
        &[$($(#[$condition])* Part {
            name: $vendor::$name::NAME,
            since: or!(0 $(, $since)?),
            core: or!(NEVER $(, $core)?),
            after: or!(None $(, Some($of::$after::NAME))?),
            extensions: &[$($(Extension::$extension),*)?],
            capabilities: &[$($(Capability::$capability),+)?],
            features: or!(None $(, Some((Flags::tag_of::<vk::$ty>(), features!($ty $fields))))?),
        }),*]
    };
}

/// What modules use, and robust buffer access as a second line behind our own checks.
pub(super) const CORE: &[Feature] = features!(PhysicalDeviceFeatures {
    robust_buffer_access,
    shader_int16: Int16,
    shader_int64: Int64,
    shader_float64: Float64,
    // A fragment shader needs it to know its primitive.
    geometry_shader: Geometry,
    shader_clip_distance: ClipDistance,
    shader_cull_distance: CullDistance,
    sample_rate_shading: SampleRateShading InterpolationFunction,
    image_cube_array: SampledCubeArray ImageCubeArray,
    shader_image_gather_extended: ImageGatherExtended,
    shader_storage_image_multisample: StorageImageMultisample ImageMSArray,
    shader_storage_image_read_without_format: StorageImageReadWithoutFormat,
    shader_storage_image_write_without_format: StorageImageWriteWithoutFormat,
    shader_uniform_buffer_array_dynamic_indexing: UniformBufferArrayDynamicIndexing,
    shader_sampled_image_array_dynamic_indexing: SampledImageArrayDynamicIndexing,
    shader_storage_buffer_array_dynamic_indexing: StorageBufferArrayDynamicIndexing,
    shader_storage_image_array_dynamic_indexing: StorageImageArrayDynamicIndexing,
    shader_resource_min_lod: MinLod,
    shader_storage_image_extended_formats,
    vertex_pipeline_stores_and_atomics,
    fragment_stores_and_atomics,
    full_draw_index_uint32,
});

/// `since 2` and `core 2` name Vulkan 1.2. In brackets are the extensions of SPIR-V that a part allows.
pub(super) const PARTS: &[Part] = parts! {
    // A device that lists this one must have it enabled. Its features are parts of Vulkan that others always have.
    khr::portability_subset: PhysicalDevicePortabilitySubsetFeaturesKHR {
        constant_alpha_color_blend_factors,
        image_view_format_reinterpretation,
        image_view_format_swizzle,
        image_view2_d_on3_d_image,
        multisample_array_image,
        mutable_comparison_samplers,
        sampler_mip_lod_bias,
        shader_sample_rate_interpolation_functions,
    };
    khr::maintenance3, core 1;
    khr::maintenance4, since 1, core 3: PhysicalDeviceMaintenance4Features { maintenance4 };

    // Types.
    khr::storage_buffer_storage_class, core 1 [SPV_KHR_storage_buffer_storage_class];
    khr::shader_float16_int8, core 2: PhysicalDeviceShaderFloat16Int8Features {
        shader_float16: Float16,
        shader_int8: Int8,
    };
    khr::_16bit_storage, core 1, after khr::storage_buffer_storage_class [SPV_KHR_16bit_storage]:
    PhysicalDevice16BitStorageFeatures {
        storage_buffer16_bit_access: StorageBuffer16BitAccess,
        uniform_and_storage_buffer16_bit_access: UniformAndStorageBuffer16BitAccess,
        storage_push_constant16: StoragePushConstant16,
        storage_input_output16: StorageInputOutput16,
    };
    khr::_8bit_storage, core 2, after khr::storage_buffer_storage_class [SPV_KHR_8bit_storage]:
    PhysicalDevice8BitStorageFeatures {
        storage_buffer8_bit_access: StorageBuffer8BitAccess,
        uniform_and_storage_buffer8_bit_access: UniformAndStorageBuffer8BitAccess,
        storage_push_constant8: StoragePushConstant8,
    };
    khr::shader_float_controls, core 2 [SPV_KHR_float_controls];
    khr::shader_float_controls2, since 1, core 4, after khr::shader_float_controls [SPV_KHR_float_controls2]:
    PhysicalDeviceShaderFloatControls2FeaturesKHR { shader_float_controls2: FloatControls2 };
    khr::shader_integer_dot_product, core 3 [SPV_KHR_integer_dot_product]:
    PhysicalDeviceShaderIntegerDotProductFeatures {
        shader_integer_dot_product: DotProduct DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked,
    };

    // Memory.
    khr::vulkan_memory_model, since 1, core 2 [SPV_KHR_vulkan_memory_model]:
    PhysicalDeviceVulkanMemoryModelFeatures {
        vulkan_memory_model: VulkanMemoryModel,
        vulkan_memory_model_device_scope: VulkanMemoryModelDeviceScope,
    };
    khr::variable_pointers, core 1, after khr::storage_buffer_storage_class [SPV_KHR_variable_pointers]:
    PhysicalDeviceVariablePointersFeatures {
        variable_pointers_storage_buffer: VariablePointersStorageBuffer,
        variable_pointers: VariablePointers,
    };
    khr::buffer_device_address, since 1, core 2 [SPV_KHR_physical_storage_buffer]:
    PhysicalDeviceBufferDeviceAddressFeatures { buffer_device_address: PhysicalStorageBufferAddresses };
    khr::workgroup_memory_explicit_layout, since 2 [SPV_KHR_workgroup_memory_explicit_layout]:
    PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR {
        workgroup_memory_explicit_layout: WorkgroupMemoryExplicitLayoutKHR,
        workgroup_memory_explicit_layout8_bit_access: WorkgroupMemoryExplicitLayout8BitAccessKHR,
        workgroup_memory_explicit_layout16_bit_access: WorkgroupMemoryExplicitLayout16BitAccessKHR,
    };
    ext::descriptor_indexing, core 2, after khr::maintenance3 [SPV_EXT_descriptor_indexing] gives ShaderNonUniform:
    PhysicalDeviceDescriptorIndexingFeatures {
        runtime_descriptor_array: RuntimeDescriptorArray,
        shader_input_attachment_array_dynamic_indexing: InputAttachmentArrayDynamicIndexing,
        shader_uniform_texel_buffer_array_dynamic_indexing: UniformTexelBufferArrayDynamicIndexing,
        shader_storage_texel_buffer_array_dynamic_indexing: StorageTexelBufferArrayDynamicIndexing,
        shader_uniform_buffer_array_non_uniform_indexing: UniformBufferArrayNonUniformIndexing,
        shader_sampled_image_array_non_uniform_indexing: SampledImageArrayNonUniformIndexing,
        shader_storage_buffer_array_non_uniform_indexing: StorageBufferArrayNonUniformIndexing,
        shader_storage_image_array_non_uniform_indexing: StorageImageArrayNonUniformIndexing,
        shader_input_attachment_array_non_uniform_indexing: InputAttachmentArrayNonUniformIndexing,
        shader_uniform_texel_buffer_array_non_uniform_indexing: UniformTexelBufferArrayNonUniformIndexing,
        shader_storage_texel_buffer_array_non_uniform_indexing: StorageTexelBufferArrayNonUniformIndexing,
    };

    khr::shader_fma, since 1 [SPV_KHR_fma]:
    PhysicalDeviceShaderFmaFeaturesKHR { shader_fma_float16, shader_fma_float32: FMAKHR, shader_fma_float64 };
    khr::pipeline_executable_properties, since 1:
    PhysicalDevicePipelineExecutablePropertiesFeaturesKHR { pipeline_executable_info };

    // Atomics.
    khr::shader_atomic_int64, core 2: PhysicalDeviceShaderAtomicInt64Features {
        shader_buffer_int64_atomics: Int64Atomics => StorageBuffer,
        shader_shared_int64_atomics: Int64Atomics => Workgroup,
    };
    ext::shader_image_atomic_int64 [SPV_EXT_shader_image_int64]: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT {
        shader_image_int64_atomics: Int64Atomics Int64ImageEXT => Image,
    };
    ext::shader_atomic_float [SPV_EXT_shader_atomic_float_add]: PhysicalDeviceShaderAtomicFloatFeaturesEXT {
        shader_buffer_float32_atomic_add: AtomicFloat32AddEXT => StorageBuffer,
        shader_shared_float32_atomic_add: AtomicFloat32AddEXT => Workgroup,
        shader_image_float32_atomic_add: AtomicFloat32AddEXT => Image,
        shader_buffer_float64_atomic_add: AtomicFloat64AddEXT => StorageBuffer,
        shader_shared_float64_atomic_add: AtomicFloat64AddEXT => Workgroup,
        shader_buffer_float32_atomics,
        shader_shared_float32_atomics,
        shader_image_float32_atomics,
        shader_buffer_float64_atomics,
        shader_shared_float64_atomics,
    };
    ext::shader_atomic_float2, after ext::shader_atomic_float
    [SPV_EXT_shader_atomic_float_min_max SPV_EXT_shader_atomic_float16_add]:
    PhysicalDeviceShaderAtomicFloat2FeaturesEXT {
        shader_buffer_float16_atomic_add: AtomicFloat16AddEXT => StorageBuffer,
        shader_shared_float16_atomic_add: AtomicFloat16AddEXT => Workgroup,
        shader_buffer_float16_atomic_min_max: AtomicFloat16MinMaxEXT => StorageBuffer,
        shader_shared_float16_atomic_min_max: AtomicFloat16MinMaxEXT => Workgroup,
        shader_buffer_float32_atomic_min_max: AtomicFloat32MinMaxEXT => StorageBuffer,
        shader_shared_float32_atomic_min_max: AtomicFloat32MinMaxEXT => Workgroup,
        shader_image_float32_atomic_min_max: AtomicFloat32MinMaxEXT => Image,
        shader_buffer_float64_atomic_min_max: AtomicFloat64MinMaxEXT => StorageBuffer,
        shader_shared_float64_atomic_min_max: AtomicFloat64MinMaxEXT => Workgroup,
        shader_buffer_float16_atomics,
        shader_shared_float16_atomics,
    };

    // Subgroups. Most of their capabilities are properties.
    khr::shader_subgroup_extended_types, since 1, core 2: PhysicalDeviceShaderSubgroupExtendedTypesFeatures {
        shader_subgroup_extended_types,
    };
    ext::subgroup_size_control, since 1, core 3:
    PhysicalDeviceSubgroupSizeControlFeatures { subgroup_size_control, compute_full_subgroups };
    khr::shader_subgroup_rotate, since 1, core 4 [SPV_KHR_subgroup_rotate]:
    PhysicalDeviceShaderSubgroupRotateFeaturesKHR {
        shader_subgroup_rotate: GroupNonUniformRotateKHR,
        shader_subgroup_rotate_clustered,
    };
    khr::shader_subgroup_uniform_control_flow, since 1 [SPV_KHR_subgroup_uniform_control_flow]:
    PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR { shader_subgroup_uniform_control_flow };
    khr::shader_maximal_reconvergence, since 1 [SPV_KHR_maximal_reconvergence]:
    PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR { shader_maximal_reconvergence };
    khr::shader_quad_control, since 2, after khr::shader_maximal_reconvergence [SPV_KHR_quad_control]:
    PhysicalDeviceShaderQuadControlFeaturesKHR { shader_quad_control: QuadControlKHR };
    khr::cooperative_matrix, since 1, after khr::vulkan_memory_model [SPV_KHR_cooperative_matrix]:
    PhysicalDeviceCooperativeMatrixFeaturesKHR { cooperative_matrix: CooperativeMatrixKHR };
    ext::shader_subgroup_ballot [SPV_KHR_shader_ballot] gives SubgroupBallotKHR;
    ext::shader_subgroup_vote [SPV_KHR_subgroup_vote] gives SubgroupVoteKHR;

    // Hints and clocks.
    khr::shader_expect_assume, core 4 [SPV_KHR_expect_assume]:
    PhysicalDeviceShaderExpectAssumeFeaturesKHR { shader_expect_assume: ExpectAssumeKHR };
    khr::shader_clock [SPV_KHR_shader_clock] gives ShaderClockKHR:
    PhysicalDeviceShaderClockFeaturesKHR { shader_subgroup_clock, shader_device_clock };
    khr::shader_non_semantic_info, core 3;
    google::hlsl_functionality1 [SPV_GOOGLE_hlsl_functionality1];
    google::decorate_string [SPV_GOOGLE_decorate_string];
    google::user_type [SPV_GOOGLE_user_type];

    // Drawing.
    khr::device_group, since 1, core 1 [SPV_KHR_device_group] gives DeviceGroup;
    khr::multiview, core 1 [SPV_KHR_multiview]: PhysicalDeviceMultiviewFeatures { multiview: MultiView };
    khr::shader_draw_parameters, since 1, core 1 [SPV_KHR_shader_draw_parameters]:
    PhysicalDeviceShaderDrawParametersFeatures { shader_draw_parameters: DrawParameters };
    khr::format_feature_flags2, core 3 gives StorageImageReadWithoutFormat StorageImageWriteWithoutFormat;
    khr::shader_terminate_invocation, core 3 [SPV_KHR_terminate_invocation]:
    PhysicalDeviceShaderTerminateInvocationFeatures { shader_terminate_invocation };
    ext::shader_demote_to_helper_invocation, core 3 [SPV_EXT_demote_to_helper_invocation]:
    PhysicalDeviceShaderDemoteToHelperInvocationFeatures {
        shader_demote_to_helper_invocation: DemoteToHelperInvocation,
    };
    ext::fragment_shader_interlock [SPV_EXT_fragment_shader_interlock]:
    PhysicalDeviceFragmentShaderInterlockFeaturesEXT {
        fragment_shader_sample_interlock: FragmentShaderSampleInterlockEXT,
        fragment_shader_pixel_interlock: FragmentShaderPixelInterlockEXT,
        fragment_shader_shading_rate_interlock: FragmentShaderShadingRateInterlockEXT,
    };
    khr::fragment_shader_barycentric [SPV_KHR_fragment_shader_barycentric]:
    PhysicalDeviceFragmentShaderBarycentricFeaturesKHR { fragment_shader_barycentric: FragmentBarycentricKHR };

    // Ray queries. Vulkan 1.2 has the other extensions that they depend on.
    #[cfg(feature = "ray-tracing")]
    khr::deferred_host_operations, since 2, after khr::buffer_device_address;
    #[cfg(feature = "ray-tracing")]
    khr::acceleration_structure, since 2, after khr::deferred_host_operations:
    PhysicalDeviceAccelerationStructureFeaturesKHR { acceleration_structure };
    #[cfg(feature = "ray-tracing")]
    khr::ray_query, since 2, after khr::acceleration_structure [SPV_KHR_ray_query]:
    PhysicalDeviceRayQueryFeaturesKHR { ray_query: RayQueryKHR };

    // Vendors' instructions that a kernel can reach through an op of its author's.
    amd::gcn_shader;
    amd::shader_trinary_minmax;
    amd::shader_ballot [SPV_AMD_shader_ballot];
    amd::shader_image_load_store_lod [SPV_AMD_shader_image_load_store_lod] gives ImageReadWriteLodAMD;
    amd::texture_gather_bias_lod [SPV_AMD_texture_gather_bias_lod] gives ImageGatherBiasLodAMD;
    intel::shader_integer_functions2 [SPV_INTEL_shader_integer_functions2]:
    PhysicalDeviceShaderIntegerFunctions2FeaturesINTEL { shader_integer_functions2: IntegerFunctions2INTEL };
    nv::shader_subgroup_partitioned, since 1 [SPV_NV_shader_subgroup_partitioned] gives GroupNonUniformPartitionedEXT;
    nv::shader_sm_builtins, since 1 [SPV_NV_shader_sm_builtins]:
    PhysicalDeviceShaderSMBuiltinsFeaturesNV { shader_sm_builtins: ShaderSMBuiltinsNV };
    nv::compute_shader_derivatives [SPV_NV_compute_shader_derivatives]:
    PhysicalDeviceComputeShaderDerivativesFeaturesNV {
        compute_derivative_group_quads: ComputeDerivativeGroupQuadsKHR,
        compute_derivative_group_linear: ComputeDerivativeGroupLinearKHR,
    };
    nv::shader_atomic_float16_vector [SPV_NV_shader_atomic_fp16_vector]:
    PhysicalDeviceShaderAtomicFloat16VectorFeaturesNV { shader_float16_vector_atomics: AtomicFloat16VectorNV };
};

pub(super) const SUBGROUP_OPERATIONS: [(vk::SubgroupFeatureFlags, Capability); 8] = [
    (vk::SubgroupFeatureFlags::BASIC, Capability::GroupNonUniform),
    (vk::SubgroupFeatureFlags::VOTE, Capability::GroupNonUniformVote),
    (vk::SubgroupFeatureFlags::ARITHMETIC, Capability::GroupNonUniformArithmetic),
    (vk::SubgroupFeatureFlags::BALLOT, Capability::GroupNonUniformBallot),
    (vk::SubgroupFeatureFlags::SHUFFLE, Capability::GroupNonUniformShuffle),
    (vk::SubgroupFeatureFlags::SHUFFLE_RELATIVE, Capability::GroupNonUniformShuffleRelative),
    (vk::SubgroupFeatureFlags::CLUSTERED, Capability::GroupNonUniformClustered),
    (vk::SubgroupFeatureFlags::QUAD, Capability::GroupNonUniformQuad),
];
