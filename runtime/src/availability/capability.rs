//! The capabilities of SPIR-V. Those in a case's availability are the ones that it implies.

use super::DeclaredAtom;
use spirula_macros::ir_enum;

/// A feature that a target may have: one that a SPIR-V module declares, a stage, a client API, or an atom from
/// `capabilities!`. Only those of SPIR-V have a word and an availability of their own.
/// [`Capability::numbered`] gives one that is not listed here.
#[ir_enum(open = DeclaredAtom)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Capability {
    Matrix = 0,
    #[availability(capabilities(Matrix))]
    Shader = 1,
    #[availability(capabilities(Shader))]
    Geometry = 2,
    #[availability(capabilities(Shader))]
    Tessellation = 3,
    Addresses = 4,
    Linkage = 5,
    Kernel = 6,
    #[availability(capabilities(Kernel))]
    Vector16 = 7,
    #[availability(capabilities(Kernel))]
    Float16Buffer = 8,
    Float16 = 9,
    Float64 = 10,
    Int64 = 11,
    #[availability(capabilities(Int64))]
    Int64Atomics = 12,
    #[availability(capabilities(Kernel))]
    ImageBasic = 13,
    #[availability(capabilities(ImageBasic))]
    ImageReadWrite = 14,
    #[availability(capabilities(ImageBasic))]
    ImageMipmap = 15,
    #[availability(capabilities(Kernel))]
    Pipes = 17,
    #[availability(min_version = V1_0, extensions(SPV_AMD_shader_ballot))]
    Groups = 18,
    #[availability(capabilities(Kernel))]
    DeviceEnqueue = 19,
    #[availability(capabilities(Kernel))]
    LiteralSampler = 20,
    #[availability(capabilities(Shader))]
    AtomicStorage = 21,
    Int16 = 22,
    #[availability(capabilities(Tessellation))]
    TessellationPointSize = 23,
    #[availability(capabilities(Geometry))]
    GeometryPointSize = 24,
    #[availability(capabilities(Shader))]
    ImageGatherExtended = 25,
    #[availability(capabilities(Shader))]
    StorageImageMultisample = 27,
    #[availability(capabilities(Shader))]
    UniformBufferArrayDynamicIndexing = 28,
    #[availability(capabilities(Shader))]
    SampledImageArrayDynamicIndexing = 29,
    #[availability(capabilities(Shader))]
    StorageBufferArrayDynamicIndexing = 30,
    #[availability(capabilities(Shader))]
    StorageImageArrayDynamicIndexing = 31,
    #[availability(capabilities(Shader))]
    ClipDistance = 32,
    #[availability(capabilities(Shader))]
    CullDistance = 33,
    #[availability(capabilities(SampledCubeArray))]
    ImageCubeArray = 34,
    #[availability(capabilities(Shader))]
    SampleRateShading = 35,
    #[availability(capabilities(SampledRect))]
    ImageRect = 36,
    #[availability(capabilities(Shader))]
    SampledRect = 37,
    #[availability(capabilities(Addresses))]
    GenericPointer = 38,
    Int8 = 39,
    #[availability(capabilities(Shader))]
    InputAttachment = 40,
    #[availability(capabilities(Shader))]
    SparseResidency = 41,
    #[availability(capabilities(Shader))]
    MinLod = 42,
    Sampled1D = 43,
    #[availability(capabilities(Sampled1D))]
    Image1D = 44,
    #[availability(capabilities(Shader))]
    SampledCubeArray = 45,
    SampledBuffer = 46,
    #[availability(capabilities(SampledBuffer))]
    ImageBuffer = 47,
    #[availability(capabilities(Shader))]
    ImageMSArray = 48,
    #[availability(capabilities(Shader))]
    StorageImageExtendedFormats = 49,
    #[availability(capabilities(Shader))]
    ImageQuery = 50,
    #[availability(capabilities(Shader))]
    DerivativeControl = 51,
    #[availability(capabilities(Shader))]
    InterpolationFunction = 52,
    #[availability(capabilities(Shader))]
    TransformFeedback = 53,
    #[availability(capabilities(Geometry))]
    GeometryStreams = 54,
    #[availability(capabilities(Shader))]
    StorageImageReadWithoutFormat = 55,
    #[availability(capabilities(Shader))]
    StorageImageWriteWithoutFormat = 56,
    #[availability(capabilities(Geometry))]
    MultiViewport = 57,
    #[availability(min_version = V1_1, capabilities(DeviceEnqueue))]
    SubgroupDispatch = 58,
    #[availability(min_version = V1_1, capabilities(Kernel))]
    NamedBarrier = 59,
    #[availability(min_version = V1_1, capabilities(Pipes))]
    PipeStorage = 60,
    #[availability(min_version = V1_3)]
    GroupNonUniform = 61,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformVote = 62,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformArithmetic = 63,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformBallot = 64,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformShuffle = 65,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformShuffleRelative = 66,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformClustered = 67,
    #[availability(min_version = V1_3, capabilities(GroupNonUniform))]
    GroupNonUniformQuad = 68,
    #[availability(min_version = V1_5)]
    ShaderLayer = 69,
    #[availability(min_version = V1_5)]
    ShaderViewportIndex = 70,
    #[availability(min_version = V1_6)]
    UniformDecoration = 71,
    #[availability(extensions(SPV_ARM_core_builtins))]
    CoreBuiltinsARM = 4165,
    #[availability(extensions(SPV_EXT_shader_tile_image))]
    TileImageColorReadAccessEXT = 4166,
    #[availability(extensions(SPV_EXT_shader_tile_image))]
    TileImageDepthReadAccessEXT = 4167,
    #[availability(extensions(SPV_EXT_shader_tile_image))]
    TileImageStencilReadAccessEXT = 4168,
    #[availability(extensions(SPV_ARM_tensors))]
    TensorsARM = 4174,
    #[availability(extensions(SPV_ARM_tensors))]
    StorageTensorArrayDynamicIndexingARM = 4175,
    #[availability(extensions(SPV_ARM_tensors))]
    StorageTensorArrayNonUniformIndexingARM = 4176,
    #[availability(extensions(SPV_ARM_graph))]
    GraphARM = 4191,
    #[availability(extensions(SPV_ARM_cooperative_matrix_layouts))]
    CooperativeMatrixLayoutsARM = 4201,
    #[availability(extensions(SPV_EXT_float8))]
    Float8EXT = 4212,
    #[availability(extensions(SPV_EXT_float8), capabilities(Float8EXT, CooperativeMatrixKHR))]
    Float8CooperativeMatrixEXT = 4213,
    #[availability(extensions(SPV_EXT_ocp_microscaling_types))]
    Float6EXT = 4228,
    #[availability(extensions(SPV_EXT_ocp_microscaling_types))]
    Float4EXT = 4229,
    #[availability(extensions(SPV_EXT_ocp_microscaling_types))]
    Float8UnsignedE8M0EXT = 4230,
    #[availability(extensions(SPV_EXT_ocp_microscaling_types))]
    MXInt8EXT = 4231,
    #[availability(extensions(SPV_EXT_ocp_microscaling_types))]
    BitcastExtractEXT = 4232,
    #[availability(extensions(SPV_KHR_fragment_shading_rate), capabilities(Shader))]
    FragmentShadingRateKHR = 4422,
    #[availability(extensions(SPV_KHR_shader_ballot))]
    SubgroupBallotKHR = 4423,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_draw_parameters), capabilities(Shader))]
    DrawParameters = 4427,
    #[availability(extensions(SPV_KHR_workgroup_memory_explicit_layout), capabilities(Shader))]
    WorkgroupMemoryExplicitLayoutKHR = 4428,
    #[availability(
        extensions(SPV_KHR_workgroup_memory_explicit_layout),
        capabilities(WorkgroupMemoryExplicitLayoutKHR)
    )]
    WorkgroupMemoryExplicitLayout8BitAccessKHR = 4429,
    #[availability(
        extensions(SPV_KHR_workgroup_memory_explicit_layout),
        capabilities(WorkgroupMemoryExplicitLayoutKHR)
    )]
    WorkgroupMemoryExplicitLayout16BitAccessKHR = 4430,
    #[availability(extensions(SPV_KHR_subgroup_vote))]
    SubgroupVoteKHR = 4431,
    #[availability(min_version = V1_3, extensions(SPV_KHR_16bit_storage))]
    #[alias(StorageUniformBufferBlock16)]
    StorageBuffer16BitAccess = 4433,
    #[availability(min_version = V1_3, extensions(SPV_KHR_16bit_storage), capabilities(StorageBuffer16BitAccess))]
    #[alias(StorageUniform16)]
    UniformAndStorageBuffer16BitAccess = 4434,
    #[availability(min_version = V1_3, extensions(SPV_KHR_16bit_storage))]
    StoragePushConstant16 = 4435,
    #[availability(min_version = V1_3, extensions(SPV_KHR_16bit_storage))]
    StorageInputOutput16 = 4436,
    #[availability(min_version = V1_3, extensions(SPV_KHR_device_group))]
    DeviceGroup = 4437,
    #[availability(min_version = V1_3, extensions(SPV_KHR_multiview), capabilities(Shader))]
    MultiView = 4439,
    #[availability(min_version = V1_3, extensions(SPV_KHR_variable_pointers), capabilities(Shader))]
    VariablePointersStorageBuffer = 4441,
    #[availability(min_version = V1_3, extensions(SPV_KHR_variable_pointers), capabilities(VariablePointersStorageBuffer))]
    VariablePointers = 4442,
    #[availability(extensions(SPV_KHR_shader_atomic_counter_ops), capabilities(AtomicStorage))]
    AtomicStorageOps = 4445,
    #[availability(extensions(SPV_KHR_post_depth_coverage))]
    SampleMaskPostDepthCoverage = 4447,
    #[availability(min_version = V1_5, extensions(SPV_KHR_8bit_storage))]
    StorageBuffer8BitAccess = 4448,
    #[availability(min_version = V1_5, extensions(SPV_KHR_8bit_storage), capabilities(StorageBuffer8BitAccess))]
    UniformAndStorageBuffer8BitAccess = 4449,
    #[availability(min_version = V1_5, extensions(SPV_KHR_8bit_storage))]
    StoragePushConstant8 = 4450,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls))]
    DenormPreserve = 4464,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls))]
    DenormFlushToZero = 4465,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls))]
    SignedZeroInfNanPreserve = 4466,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls))]
    RoundingModeRTE = 4467,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls))]
    RoundingModeRTZ = 4468,
    #[availability(extensions(SPV_KHR_ray_query), capabilities(Shader))]
    RayQueryProvisionalKHR = 4471,
    #[availability(extensions(SPV_KHR_ray_query), capabilities(Shader))]
    RayQueryKHR = 4472,
    #[availability(extensions(SPV_KHR_untyped_pointers))]
    UntypedPointersKHR = 4473,
    #[availability(extensions(SPV_KHR_ray_query, SPV_KHR_ray_tracing), capabilities(RayQueryKHR, RayTracingKHR))]
    RayTraversalPrimitiveCullingKHR = 4478,
    #[availability(extensions(SPV_KHR_ray_tracing), capabilities(Shader))]
    RayTracingKHR = 4479,
    #[availability(extensions(SPV_QCOM_image_processing))]
    TextureSampleWeightedQCOM = 4484,
    #[availability(extensions(SPV_QCOM_image_processing))]
    TextureBoxFilterQCOM = 4485,
    #[availability(extensions(SPV_QCOM_image_processing))]
    TextureBlockMatchQCOM = 4486,
    #[availability(extensions(SPV_QCOM_tile_shading), capabilities(Shader))]
    TileShadingQCOM = 4495,
    #[availability(extensions(SPV_QCOM_cooperative_matrix_conversion), capabilities(CooperativeMatrixKHR))]
    CooperativeMatrixConversionQCOM = 4496,
    #[availability(extensions(SPV_QCOM_image_processing2))]
    TextureBlockMatch2QCOM = 4498,
    #[availability(extensions(SPV_QCOM_multiple_wait_queues))]
    MultipleWaitQueuesQCOM = 4539,
    #[availability(extensions(SPV_QCOM_image_processing3))]
    ImageGatherLinearQCOM = 4543,
    #[availability(extensions(SPV_QCOM_image_processing3))]
    ImageGatherExtendedModesQCOM = 4544,
    #[availability(extensions(SPV_AMD_gpu_shader_half_float_fetch), capabilities(Shader))]
    Float16ImageAMD = 5008,
    #[availability(extensions(SPV_AMD_texture_gather_bias_lod), capabilities(Shader))]
    ImageGatherBiasLodAMD = 5009,
    #[availability(extensions(SPV_AMD_shader_fragment_mask), capabilities(Shader))]
    FragmentMaskAMD = 5010,
    #[availability(extensions(SPV_EXT_shader_stencil_export), capabilities(Shader))]
    StencilExportEXT = 5013,
    #[availability(extensions(SPV_AMD_shader_image_load_store_lod), capabilities(Shader))]
    ImageReadWriteLodAMD = 5015,
    #[availability(extensions(SPV_EXT_shader_image_int64), capabilities(Int64))]
    Int64ImageEXT = 5016,
    #[availability(extensions(SPV_KHR_shader_clock))]
    ShaderClockKHR = 5055,
    #[availability(extensions(SPV_AMDX_shader_enqueue), capabilities(Shader))]
    ShaderEnqueueAMDX = 5067,
    #[availability(extensions(SPV_KHR_quad_control))]
    QuadControlKHR = 5087,
    #[availability(extensions(SPV_INTEL_int4))]
    Int4TypeINTEL = 5112,
    #[availability(extensions(SPV_INTEL_int4), capabilities(Int4TypeINTEL, CooperativeMatrixKHR))]
    Int4CooperativeMatrixINTEL = 5114,
    #[availability(extensions(SPV_KHR_bfloat16))]
    BFloat16TypeKHR = 5116,
    #[availability(extensions(SPV_KHR_bfloat16), capabilities(BFloat16TypeKHR))]
    BFloat16DotProductKHR = 5117,
    #[availability(extensions(SPV_KHR_bfloat16), capabilities(BFloat16TypeKHR, CooperativeMatrixKHR))]
    BFloat16CooperativeMatrixKHR = 5118,
    #[availability(extensions(SPV_KHR_abort))]
    AbortKHR = 5120,
    #[availability(extensions(SPV_EXT_descriptor_heap), capabilities(UntypedPointersKHR))]
    DescriptorHeapEXT = 5128,
    #[availability(extensions(SPV_KHR_constant_data))]
    ConstantDataKHR = 5146,
    #[availability(extensions(SPV_KHR_poison_freeze))]
    PoisonFreezeKHR = 5156,
    #[availability(extensions(SPV_AMD_weak_linkage), capabilities(Linkage))]
    WeakLinkageAMD = 5181,
    #[availability(extensions(SPV_NV_sample_mask_override_coverage), capabilities(SampleRateShading))]
    SampleMaskOverrideCoverageNV = 5249,
    #[availability(extensions(SPV_NV_geometry_shader_passthrough), capabilities(Geometry))]
    GeometryShaderPassthroughNV = 5251,
    #[availability(
        extensions(SPV_EXT_shader_viewport_index_layer, SPV_NV_viewport_array2),
        capabilities(MultiViewport)
    )]
    #[alias(ShaderViewportIndexLayerNV)]
    ShaderViewportIndexLayerEXT = 5254,
    #[availability(extensions(SPV_NV_viewport_array2), capabilities(ShaderViewportIndexLayerEXT))]
    ShaderViewportMaskNV = 5255,
    #[availability(extensions(SPV_NV_stereo_view_rendering), capabilities(ShaderViewportMaskNV))]
    ShaderStereoViewNV = 5259,
    #[availability(extensions(SPV_NVX_multiview_per_view_attributes), capabilities(MultiView))]
    PerViewAttributesNV = 5260,
    #[availability(extensions(SPV_EXT_fragment_fully_covered), capabilities(Shader))]
    FragmentFullyCoveredEXT = 5265,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(Shader))]
    MeshShadingNV = 5266,
    #[availability(extensions(SPV_NV_shader_image_footprint))]
    ImageFootprintNV = 5282,
    #[availability(extensions(SPV_EXT_mesh_shader), capabilities(Shader))]
    MeshShadingEXT = 5283,
    #[availability(extensions(SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric))]
    #[alias(FragmentBarycentricNV)]
    FragmentBarycentricKHR = 5284,
    #[availability(
        extensions(SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives),
        capabilities(Shader)
    )]
    #[alias(ComputeDerivativeGroupQuadsNV)]
    ComputeDerivativeGroupQuadsKHR = 5288,
    #[availability(extensions(SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate), capabilities(Shader))]
    #[alias(ShadingRateNV)]
    FragmentDensityEXT = 5291,
    #[availability(extensions(SPV_NV_shader_subgroup_partitioned, SPV_EXT_shader_subgroup_partitioned))]
    #[alias(GroupNonUniformPartitionedNV)]
    GroupNonUniformPartitionedEXT = 5297,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(Shader))]
    #[alias(ShaderNonUniformEXT)]
    ShaderNonUniform = 5301,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(Shader))]
    #[alias(RuntimeDescriptorArrayEXT)]
    RuntimeDescriptorArray = 5302,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(InputAttachment))]
    #[alias(InputAttachmentArrayDynamicIndexingEXT)]
    InputAttachmentArrayDynamicIndexing = 5303,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(SampledBuffer))]
    #[alias(UniformTexelBufferArrayDynamicIndexingEXT)]
    UniformTexelBufferArrayDynamicIndexing = 5304,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ImageBuffer))]
    #[alias(StorageTexelBufferArrayDynamicIndexingEXT)]
    StorageTexelBufferArrayDynamicIndexing = 5305,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ShaderNonUniform))]
    #[alias(UniformBufferArrayNonUniformIndexingEXT)]
    UniformBufferArrayNonUniformIndexing = 5306,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ShaderNonUniform))]
    #[alias(SampledImageArrayNonUniformIndexingEXT)]
    SampledImageArrayNonUniformIndexing = 5307,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ShaderNonUniform))]
    #[alias(StorageBufferArrayNonUniformIndexingEXT)]
    StorageBufferArrayNonUniformIndexing = 5308,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ShaderNonUniform))]
    #[alias(StorageImageArrayNonUniformIndexingEXT)]
    StorageImageArrayNonUniformIndexing = 5309,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(InputAttachment, ShaderNonUniform))]
    #[alias(InputAttachmentArrayNonUniformIndexingEXT)]
    InputAttachmentArrayNonUniformIndexing = 5310,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(SampledBuffer, ShaderNonUniform))]
    #[alias(UniformTexelBufferArrayNonUniformIndexingEXT)]
    UniformTexelBufferArrayNonUniformIndexing = 5311,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ImageBuffer, ShaderNonUniform))]
    #[alias(StorageTexelBufferArrayNonUniformIndexingEXT)]
    StorageTexelBufferArrayNonUniformIndexing = 5312,
    #[availability(extensions(SPV_KHR_ray_tracing_position_fetch), capabilities(Shader))]
    RayTracingPositionFetchKHR = 5336,
    #[availability(extensions(SPV_NV_ray_tracing), capabilities(Shader))]
    RayTracingNV = 5340,
    #[availability(extensions(SPV_NV_ray_tracing_motion_blur), capabilities(Shader))]
    RayTracingMotionBlurNV = 5341,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model))]
    #[alias(VulkanMemoryModelKHR)]
    VulkanMemoryModel = 5345,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model))]
    #[alias(VulkanMemoryModelDeviceScopeKHR)]
    VulkanMemoryModelDeviceScope = 5346,
    #[availability(min_version = V1_5, extensions(SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer), capabilities(Shader))]
    #[alias(PhysicalStorageBufferAddressesEXT)]
    PhysicalStorageBufferAddresses = 5347,
    #[availability(
        extensions(SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives),
        capabilities(Shader)
    )]
    #[alias(ComputeDerivativeGroupLinearNV)]
    ComputeDerivativeGroupLinearKHR = 5350,
    #[availability(extensions(SPV_KHR_ray_tracing), capabilities(Shader))]
    RayTracingProvisionalKHR = 5353,
    #[availability(extensions(SPV_NV_cooperative_matrix), capabilities(Shader))]
    CooperativeMatrixNV = 5357,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(Shader))]
    FragmentShaderSampleInterlockEXT = 5363,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(Shader))]
    FragmentShaderShadingRateInterlockEXT = 5372,
    #[availability(extensions(SPV_NV_shader_sm_builtins), capabilities(Shader))]
    ShaderSMBuiltinsNV = 5373,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(Shader))]
    FragmentShaderPixelInterlockEXT = 5378,
    #[availability(min_version = V1_6, extensions(SPV_EXT_demote_to_helper_invocation), capabilities(Shader))]
    #[alias(DemoteToHelperInvocationEXT)]
    DemoteToHelperInvocation = 5379,
    #[availability(extensions(SPV_NV_displacement_micromap), capabilities(Shader))]
    DisplacementMicromapNV = 5380,
    #[availability(extensions(SPV_KHR_opacity_micromap, SPV_EXT_opacity_micromap), capabilities(Shader))]
    #[alias(RayTracingOpacityMicromapEXT)]
    RayTracingOpacityMicromapKHR = 5381,
    #[availability(extensions(SPV_NV_shader_invocation_reorder), capabilities(RayTracingKHR))]
    ShaderInvocationReorderNV = 5383,
    #[availability(extensions(SPV_EXT_shader_invocation_reorder), capabilities(RayTracingKHR))]
    ShaderInvocationReorderEXT = 5388,
    #[availability(extensions(SPV_NV_bindless_texture))]
    BindlessTextureNV = 5390,
    #[availability(extensions(SPV_KHR_ray_tracing_position_fetch), capabilities(Shader))]
    RayQueryPositionFetchKHR = 5391,
    #[availability(extensions(SPV_NV_cooperative_vector))]
    CooperativeVectorNV = 5394,
    #[availability(extensions(SPV_NV_shader_atomic_fp16_vector))]
    AtomicFloat16VectorNV = 5404,
    #[availability(extensions(SPV_NV_displacement_micromap), capabilities(RayTracingKHR))]
    RayTracingDisplacementMicromapNV = 5409,
    #[availability(extensions(SPV_NV_raw_access_chains))]
    RawAccessChainsNV = 5414,
    #[availability(extensions(SPV_NV_linear_swept_spheres))]
    RayTracingSpheresGeometryNV = 5418,
    #[availability(extensions(SPV_NV_linear_swept_spheres))]
    RayTracingLinearSweptSpheresGeometryNV = 5419,
    #[availability(extensions(SPV_NV_push_constant_bank), capabilities(Shader))]
    PushConstantBanksNV = 5423,
    #[availability(extensions(SPV_EXT_long_vector))]
    LongVectorEXT = 5425,
    #[availability(extensions(SPV_EXT_shader_64bit_indexing))]
    Shader64BitIndexingEXT = 5426,
    #[availability(extensions(SPV_EXT_cooperative_matrix_maintenance1))]
    CooperativeMatrixConversionsEXT = 5429,
    #[availability(extensions(SPV_EXT_cooperative_matrix_maintenance1, SPV_NV_cooperative_matrix2))]
    #[alias(CooperativeMatrixReductionsNV)]
    CooperativeMatrixReductionsEXT = 5430,
    #[availability(extensions(SPV_NV_cooperative_matrix2))]
    CooperativeMatrixConversionsNV = 5431,
    #[availability(extensions(SPV_EXT_cooperative_matrix_maintenance1, SPV_NV_cooperative_matrix2))]
    #[alias(CooperativeMatrixPerElementOperationsNV)]
    CooperativeMatrixPerElementOperationsEXT = 5432,
    #[availability(extensions(SPV_NV_cooperative_matrix2))]
    CooperativeMatrixTensorAddressingNV = 5433,
    #[availability(extensions(SPV_NV_cooperative_matrix2))]
    CooperativeMatrixBlockLoadsNV = 5434,
    #[availability(extensions(SPV_NV_cooperative_vector))]
    CooperativeVectorTrainingNV = 5435,
    #[availability(extensions(SPV_NV_cluster_acceleration_structure), capabilities(RayTracingKHR))]
    RayTracingClusterAccelerationStructureNV = 5437,
    #[availability(extensions(SPV_EXT_cooperative_matrix_maintenance1))]
    CooperativeMatrixGetCoordinateEXT = 5438,
    #[availability(extensions(SPV_NV_tensor_addressing))]
    TensorAddressingNV = 5439,
    #[availability(extensions(SPV_NV_cooperative_matrix_decode_vector), capabilities(CooperativeMatrixBlockLoadsNV))]
    CooperativeMatrixDecodeVectorNV = 5447,
    #[availability(extensions(SPV_INTEL_subgroups))]
    SubgroupShuffleINTEL = 5568,
    #[availability(extensions(SPV_INTEL_subgroups))]
    SubgroupBufferBlockIOINTEL = 5569,
    #[availability(extensions(SPV_INTEL_subgroups))]
    SubgroupImageBlockIOINTEL = 5570,
    #[availability(extensions(SPV_INTEL_media_block_io))]
    SubgroupImageMediaBlockIOINTEL = 5579,
    #[availability(extensions(SPV_INTEL_float_controls2))]
    RoundToInfinityINTEL = 5582,
    #[availability(extensions(SPV_INTEL_float_controls2))]
    FloatingPointModeINTEL = 5583,
    #[availability(extensions(SPV_INTEL_shader_integer_functions2))]
    IntegerFunctions2INTEL = 5584,
    #[availability(extensions(SPV_INTEL_function_pointers))]
    FunctionPointersINTEL = 5603,
    #[availability(extensions(SPV_INTEL_function_pointers))]
    IndirectReferencesINTEL = 5604,
    #[availability(extensions(SPV_INTEL_inline_assembly))]
    AsmINTEL = 5606,
    #[availability(extensions(SPV_EXT_shader_atomic_float_min_max))]
    AtomicFloat32MinMaxEXT = 5612,
    #[availability(extensions(SPV_EXT_shader_atomic_float_min_max))]
    AtomicFloat64MinMaxEXT = 5613,
    #[availability(extensions(SPV_EXT_shader_atomic_float_min_max))]
    AtomicFloat16MinMaxEXT = 5616,
    #[availability(extensions(SPV_INTEL_vector_compute), capabilities(VectorAnyINTEL))]
    VectorComputeINTEL = 5617,
    #[availability(extensions(SPV_INTEL_vector_compute))]
    VectorAnyINTEL = 5619,
    #[availability(extensions(SPV_KHR_expect_assume))]
    ExpectAssumeKHR = 5629,
    #[availability(extensions(SPV_INTEL_device_side_avc_motion_estimation))]
    SubgroupAvcMotionEstimationINTEL = 5696,
    #[availability(extensions(SPV_INTEL_device_side_avc_motion_estimation))]
    SubgroupAvcMotionEstimationIntraINTEL = 5697,
    #[availability(extensions(SPV_INTEL_device_side_avc_motion_estimation))]
    SubgroupAvcMotionEstimationChromaINTEL = 5698,
    #[availability(extensions(SPV_INTEL_variable_length_array))]
    VariableLengthArrayINTEL = 5817,
    #[availability(extensions(SPV_INTEL_float_controls2))]
    FunctionFloatControlINTEL = 5821,
    #[availability(extensions(SPV_ALTERA_fpga_memory_attributes, SPV_INTEL_fpga_memory_attributes))]
    #[alias(FPGAMemoryAttributesINTEL)]
    FPGAMemoryAttributesALTERA = 5824,
    #[availability(extensions(SPV_INTEL_fp_fast_math_mode), capabilities(Kernel))]
    FPFastMathModeINTEL = 5837,
    #[availability(extensions(SPV_ALTERA_arbitrary_precision_integers, SPV_INTEL_arbitrary_precision_integers))]
    #[alias(ArbitraryPrecisionIntegersINTEL)]
    ArbitraryPrecisionIntegersALTERA = 5844,
    #[availability(extensions(
        SPV_ALTERA_arbitrary_precision_floating_point,
        SPV_INTEL_arbitrary_precision_floating_point
    ))]
    #[alias(ArbitraryPrecisionFloatingPointINTEL)]
    ArbitraryPrecisionFloatingPointALTERA = 5845,
    #[availability(extensions(SPV_INTEL_unstructured_loop_controls))]
    UnstructuredLoopControlsINTEL = 5886,
    #[availability(extensions(SPV_ALTERA_fpga_loop_controls, SPV_INTEL_fpga_loop_controls))]
    #[alias(FPGALoopControlsINTEL)]
    FPGALoopControlsALTERA = 5888,
    #[availability(extensions(SPV_INTEL_kernel_attributes))]
    KernelAttributesINTEL = 5892,
    #[availability(extensions(SPV_INTEL_kernel_attributes))]
    FPGAKernelAttributesINTEL = 5897,
    #[availability(extensions(SPV_ALTERA_fpga_memory_accesses, SPV_INTEL_fpga_memory_accesses))]
    #[alias(FPGAMemoryAccessesINTEL)]
    FPGAMemoryAccessesALTERA = 5898,
    #[availability(extensions(SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes))]
    #[alias(FPGAClusterAttributesINTEL)]
    FPGAClusterAttributesALTERA = 5904,
    #[availability(extensions(SPV_ALTERA_loop_fuse, SPV_INTEL_loop_fuse))]
    #[alias(LoopFuseINTEL)]
    LoopFuseALTERA = 5906,
    #[availability(extensions(SPV_ALTERA_fpga_dsp_control, SPV_INTEL_fpga_dsp_control))]
    #[alias(FPGADSPControlINTEL)]
    FPGADSPControlALTERA = 5908,
    #[availability(extensions(SPV_INTEL_memory_access_aliasing))]
    MemoryAccessAliasingINTEL = 5910,
    #[availability(extensions(
        SPV_ALTERA_fpga_invocation_pipelining_attributes,
        SPV_INTEL_fpga_invocation_pipelining_attributes
    ))]
    #[alias(FPGAInvocationPipeliningAttributesINTEL)]
    FPGAInvocationPipeliningAttributesALTERA = 5916,
    #[availability(extensions(SPV_ALTERA_fpga_buffer_location, SPV_INTEL_fpga_buffer_location))]
    #[alias(FPGABufferLocationINTEL)]
    FPGABufferLocationALTERA = 5920,
    #[availability(extensions(SPV_ALTERA_arbitrary_precision_fixed_point, SPV_INTEL_arbitrary_precision_fixed_point))]
    #[alias(ArbitraryPrecisionFixedPointINTEL)]
    ArbitraryPrecisionFixedPointALTERA = 5922,
    #[availability(extensions(SPV_ALTERA_usm_storage_classes, SPV_INTEL_usm_storage_classes))]
    #[alias(USMStorageClassesINTEL)]
    USMStorageClassesALTERA = 5935,
    #[availability(extensions(SPV_ALTERA_runtime_aligned, SPV_INTEL_runtime_aligned))]
    #[alias(RuntimeAlignedAttributeINTEL)]
    RuntimeAlignedAttributeALTERA = 5939,
    #[availability(extensions(SPV_ALTERA_io_pipes, SPV_INTEL_io_pipes))]
    #[alias(IOPipesINTEL)]
    IOPipesALTERA = 5943,
    #[availability(extensions(SPV_ALTERA_blocking_pipes, SPV_INTEL_blocking_pipes))]
    #[alias(BlockingPipesINTEL)]
    BlockingPipesALTERA = 5945,
    #[availability(extensions(SPV_ALTERA_fpga_reg, SPV_INTEL_fpga_reg))]
    #[alias(FPGARegINTEL)]
    FPGARegALTERA = 5948,
    #[availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product))]
    #[alias(DotProductInputAllKHR)]
    DotProductInputAll = 6016,
    #[availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(Int8))]
    #[alias(DotProductInput4x8BitKHR)]
    DotProductInput4x8Bit = 6017,
    #[availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product))]
    #[alias(DotProductInput4x8BitPackedKHR)]
    DotProductInput4x8BitPacked = 6018,
    #[availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product))]
    #[alias(DotProductKHR)]
    DotProduct = 6019,
    #[availability(extensions(SPV_KHR_ray_cull_mask))]
    RayCullMaskKHR = 6020,
    #[availability(extensions(SPV_KHR_cooperative_matrix))]
    CooperativeMatrixKHR = 6022,
    #[availability(extensions(SPV_EXT_replicated_composites))]
    ReplicatedCompositesEXT = 6024,
    #[availability(extensions(SPV_KHR_bit_instructions))]
    BitInstructions = 6025,
    #[availability(extensions(SPV_KHR_subgroup_rotate), capabilities(GroupNonUniform))]
    GroupNonUniformRotateKHR = 6026,
    #[availability(extensions(SPV_KHR_float_controls2))]
    FloatControls2 = 6029,
    #[availability(extensions(SPV_KHR_fma))]
    FMAKHR = 6030,
    #[availability(extensions(SPV_KHR_opacity_micromap), capabilities(Shader))]
    RayTracingOpacityMicromapExecutionModeKHR = 6032,
    #[availability(extensions(SPV_EXT_shader_atomic_float_add))]
    AtomicFloat32AddEXT = 6033,
    #[availability(extensions(SPV_EXT_shader_atomic_float_add))]
    AtomicFloat64AddEXT = 6034,
    #[availability(extensions(SPV_INTEL_long_composites))]
    LongCompositesINTEL = 6089,
    #[availability(extensions(SPV_EXT_optnone, SPV_INTEL_optnone))]
    #[alias(OptNoneINTEL)]
    OptNoneEXT = 6094,
    #[availability(extensions(SPV_EXT_shader_atomic_float16_add))]
    AtomicFloat16AddEXT = 6095,
    #[availability(extensions(SPV_INTEL_debug_module))]
    DebugInfoModuleINTEL = 6114,
    #[availability(extensions(SPV_INTEL_bfloat16_conversion))]
    BFloat16ConversionINTEL = 6115,
    #[availability(extensions(SPV_EXT_split_barrier, SPV_INTEL_split_barrier))]
    #[alias(SplitBarrierINTEL)]
    SplitBarrierEXT = 6141,
    #[availability(extensions(SPV_EXT_arithmetic_fence))]
    ArithmeticFenceEXT = 6144,
    #[availability(
        extensions(SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes),
        capabilities(FPGAClusterAttributesALTERA)
    )]
    #[alias(FPGAClusterAttributesV2INTEL)]
    FPGAClusterAttributesV2ALTERA = 6150,
    #[availability(extensions(SPV_INTEL_kernel_attributes), capabilities(FPGAKernelAttributesINTEL))]
    FPGAKernelAttributesv2INTEL = 6161,
    #[availability(extensions(SPV_ALTERA_task_sequence, SPV_INTEL_task_sequence))]
    #[alias(TaskSequenceINTEL)]
    TaskSequenceALTERA = 6162,
    #[availability(extensions(SPV_INTEL_fp_max_error))]
    FPMaxErrorINTEL = 6169,
    #[availability(extensions(SPV_ALTERA_fpga_latency_control, SPV_INTEL_fpga_latency_control))]
    #[alias(FPGALatencyControlINTEL)]
    FPGALatencyControlALTERA = 6171,
    #[availability(extensions(SPV_ALTERA_fpga_argument_interfaces, SPV_INTEL_fpga_argument_interfaces))]
    #[alias(FPGAArgumentInterfacesINTEL)]
    FPGAArgumentInterfacesALTERA = 6174,
    #[availability(extensions(SPV_INTEL_global_variable_host_access))]
    GlobalVariableHostAccessINTEL = 6187,
    #[availability(extensions(
        SPV_ALTERA_global_variable_fpga_decorations,
        SPV_INTEL_global_variable_fpga_decorations
    ))]
    #[alias(GlobalVariableFPGADecorationsINTEL)]
    GlobalVariableFPGADecorationsALTERA = 6189,
    #[availability(extensions(SPV_INTEL_subgroup_buffer_prefetch))]
    SubgroupBufferPrefetchINTEL = 6220,
    #[availability(extensions(SPV_INTEL_2d_block_io))]
    Subgroup2DBlockIOINTEL = 6228,
    #[availability(extensions(SPV_INTEL_2d_block_io), capabilities(Subgroup2DBlockIOINTEL))]
    Subgroup2DBlockTransformINTEL = 6229,
    #[availability(extensions(SPV_INTEL_2d_block_io), capabilities(Subgroup2DBlockIOINTEL))]
    Subgroup2DBlockTransposeINTEL = 6230,
    #[availability(extensions(SPV_INTEL_subgroup_matrix_multiply_accumulate))]
    SubgroupMatrixMultiplyAccumulateINTEL = 6236,
    #[availability(extensions(SPV_INTEL_ternary_bitwise_function))]
    TernaryBitwiseFunctionINTEL = 6241,
    #[availability(
        extensions(SPV_INTEL_variable_length_array),
        capabilities(VariableLengthArrayINTEL, UntypedPointersKHR)
    )]
    UntypedVariableLengthArrayINTEL = 6243,
    #[availability(extensions(SPV_INTEL_function_variants))]
    SpecConditionalINTEL = 6245,
    #[availability(extensions(SPV_INTEL_function_variants), capabilities(SpecConditionalINTEL))]
    FunctionVariantsINTEL = 6246,
    #[availability(extensions(SPV_INTEL_predicated_io))]
    PredicatedIOINTEL = 6257,
    #[availability(extensions(SPV_INTEL_rounded_divide_sqrt))]
    RoundedDivideSqrtINTEL = 6265,
    #[availability(extensions(SPV_KHR_uniform_group_instructions))]
    GroupUniformArithmeticKHR = 6400,
    #[availability(extensions(SPV_INTEL_tensor_float32_conversion))]
    TensorFloat32RoundingINTEL = 6425,
    #[availability(extensions(SPV_INTEL_masked_gather_scatter))]
    MaskedGatherScatterINTEL = 6427,
    #[availability(extensions(SPV_INTEL_cache_controls))]
    CacheControlsINTEL = 6441,
    #[availability(extensions(SPV_INTEL_maximum_registers))]
    RegisterLimitsINTEL = 6460,
    #[availability(extensions(SPV_INTEL_bindless_images))]
    BindlessImagesINTEL = 6528,
    #[availability(extensions(SPV_VALVE_mixed_float_dot_product), capabilities(Float16))]
    DotProductFloat16AccFloat32VALVE = 6912,
    #[availability(extensions(SPV_VALVE_mixed_float_dot_product), capabilities(Float16))]
    DotProductFloat16AccFloat16VALVE = 6913,
    #[availability(extensions(SPV_VALVE_mixed_float_dot_product), capabilities(BFloat16TypeKHR))]
    DotProductBFloat16AccVALVE = 6914,
    #[availability(extensions(SPV_VALVE_mixed_float_dot_product), capabilities(Float8EXT))]
    DotProductFloat8AccFloat32VALVE = 6915,
    #[availability(extensions(SPV_SAMSUNG_intrinsic))]
    IntrinsicSAMSUNG = 7041,
}
