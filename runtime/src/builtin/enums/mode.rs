//! What a module and its entry points run as.

use crate::ir::{Type, Value};
use spirula_macros::ir_enum;

/// The kind of pointers that a module uses.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AddressingModel {
    Logical = 0,
    #[availability(capabilities(Addresses))]
    Physical32 = 1,
    #[availability(capabilities(Addresses))]
    Physical64 = 2,
    #[availability(min_version = V1_5, extensions(SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer), capabilities(PhysicalStorageBufferAddresses))]
    #[alias(PhysicalStorageBuffer64EXT)]
    PhysicalStorageBuffer64 = 5348,
}

/// The rules for memory that a module follows.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemoryModel {
    #[availability(capabilities(Shader))]
    Simple = 0,
    #[availability(capabilities(Shader))]
    GLSL450 = 1,
    #[availability(capabilities(Kernel))]
    OpenCL = 2,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(VulkanKHR)]
    Vulkan = 3,
}

/// The stage that an entry point runs in.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExecutionModel {
    #[availability(capabilities(Shader))]
    Vertex = 0,
    #[availability(capabilities(Tessellation))]
    TessellationControl = 1,
    #[availability(capabilities(Tessellation))]
    TessellationEvaluation = 2,
    #[availability(capabilities(Geometry))]
    Geometry = 3,
    #[availability(capabilities(Shader))]
    Fragment = 4,
    #[availability(capabilities(Shader))]
    GLCompute = 5,
    #[availability(capabilities(Kernel))]
    Kernel = 6,
    #[availability(min_version = None, capabilities(MeshShadingNV))]
    TaskNV = 5267,
    #[availability(min_version = None, capabilities(MeshShadingNV))]
    MeshNV = 5268,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(RayGenerationNV)]
    RayGenerationKHR = 5313,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(IntersectionNV)]
    IntersectionKHR = 5314,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(AnyHitNV)]
    AnyHitKHR = 5315,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(ClosestHitNV)]
    ClosestHitKHR = 5316,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(MissNV)]
    MissKHR = 5317,
    #[availability(min_version = None, capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(CallableNV)]
    CallableKHR = 5318,
    #[availability(min_version = None, capabilities(MeshShadingEXT))]
    TaskEXT = 5364,
    #[availability(min_version = None, capabilities(MeshShadingEXT))]
    MeshEXT = 5365,
}

/// A setting of an entry point.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExecutionMode {
    #[availability(capabilities(Geometry))]
    Invocations(u32) = 0,
    #[availability(capabilities(Tessellation))]
    SpacingEqual = 1,
    #[availability(capabilities(Tessellation))]
    SpacingFractionalEven = 2,
    #[availability(capabilities(Tessellation))]
    SpacingFractionalOdd = 3,
    #[availability(capabilities(Tessellation))]
    VertexOrderCw = 4,
    #[availability(capabilities(Tessellation))]
    VertexOrderCcw = 5,
    #[availability(capabilities(Shader))]
    PixelCenterInteger = 6,
    #[availability(capabilities(Shader))]
    OriginUpperLeft = 7,
    #[availability(capabilities(Shader))]
    OriginLowerLeft = 8,
    #[availability(capabilities(Shader))]
    EarlyFragmentTests = 9,
    #[availability(capabilities(Tessellation))]
    PointMode = 10,
    #[availability(capabilities(TransformFeedback))]
    Xfb = 11,
    #[availability(capabilities(Shader))]
    DepthReplacing = 12,
    #[availability(capabilities(Shader))]
    DepthGreater = 14,
    #[availability(capabilities(Shader))]
    DepthLess = 15,
    #[availability(capabilities(Shader))]
    DepthUnchanged = 16,
    LocalSize(u32, u32, u32) = 17,
    #[availability(capabilities(Kernel))]
    LocalSizeHint(u32, u32, u32) = 18,
    #[availability(capabilities(Geometry))]
    InputPoints = 19,
    #[availability(capabilities(Geometry))]
    InputLines = 20,
    #[availability(capabilities(Geometry))]
    InputLinesAdjacency = 21,
    #[availability(capabilities(Geometry, Tessellation))]
    Triangles = 22,
    #[availability(capabilities(Geometry))]
    InputTrianglesAdjacency = 23,
    #[availability(capabilities(Tessellation))]
    Quads = 24,
    #[availability(capabilities(Tessellation))]
    Isolines = 25,
    #[availability(capabilities(Geometry, Tessellation, MeshShadingNV, MeshShadingEXT))]
    OutputVertices(u32) = 26,
    #[availability(capabilities(Geometry, MeshShadingNV, MeshShadingEXT))]
    OutputPoints = 27,
    #[availability(capabilities(Geometry))]
    OutputLineStrip = 28,
    #[availability(capabilities(Geometry))]
    OutputTriangleStrip = 29,
    #[availability(capabilities(Kernel))]
    VecTypeHint(u32) = 30,
    #[availability(capabilities(Kernel))]
    ContractionOff = 31,
    #[availability(min_version = V1_1, capabilities(Kernel))]
    Initializer = 33,
    #[availability(min_version = V1_1, capabilities(Kernel))]
    Finalizer = 34,
    #[availability(min_version = V1_1, capabilities(SubgroupDispatch))]
    SubgroupSize(u32) = 35,
    #[availability(min_version = V1_1, capabilities(SubgroupDispatch))]
    SubgroupsPerWorkgroup(u32) = 36,
    #[availability(min_version = V1_2, capabilities(SubgroupDispatch))]
    SubgroupsPerWorkgroupId(Value) = 37,
    #[availability(min_version = V1_2)]
    LocalSizeId(Value, Value, Value) = 38,
    #[availability(min_version = V1_2, capabilities(Kernel))]
    LocalSizeHintId(Value, Value, Value) = 39,
    #[availability(min_version = None, capabilities(TileImageColorReadAccessEXT))]
    NonCoherentColorAttachmentReadEXT = 4169,
    #[availability(min_version = None, capabilities(TileImageDepthReadAccessEXT))]
    NonCoherentDepthAttachmentReadEXT = 4170,
    #[availability(min_version = None, capabilities(TileImageStencilReadAccessEXT))]
    NonCoherentStencilAttachmentReadEXT = 4171,
    #[availability(extensions(SPV_KHR_subgroup_uniform_control_flow), capabilities(Shader))]
    SubgroupUniformControlFlowKHR = 4421,
    #[availability(extensions(SPV_KHR_post_depth_coverage), capabilities(SampleMaskPostDepthCoverage))]
    PostDepthCoverage = 4446,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls), capabilities(DenormPreserve))]
    DenormPreserve(u32) = 4459,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls), capabilities(DenormFlushToZero))]
    DenormFlushToZero(u32) = 4460,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls), capabilities(SignedZeroInfNanPreserve))]
    SignedZeroInfNanPreserve(u32) = 4461,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls), capabilities(RoundingModeRTE))]
    RoundingModeRTE(u32) = 4462,
    #[availability(min_version = V1_4, extensions(SPV_KHR_float_controls), capabilities(RoundingModeRTZ))]
    RoundingModeRTZ(u32) = 4463,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    NonCoherentTileAttachmentReadQCOM = 4489,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    TileShadingRateQCOM(u32, u32, u32) = 4490,
    #[availability(extensions(SPV_AMD_shader_early_and_late_fragment_tests), capabilities(Shader))]
    EarlyAndLateFragmentTestsAMD = 5017,
    #[availability(extensions(SPV_EXT_shader_stencil_export), capabilities(StencilExportEXT))]
    StencilRefReplacingEXT = 5027,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    CoalescingAMDX = 5069,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    IsApiEntryAMDX(Value) = 5070,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    MaxNodeRecursionAMDX(Value) = 5071,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    StaticNumWorkgroupsAMDX(Value, Value, Value) = 5072,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    ShaderIndexAMDX(Value) = 5073,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    MaxNumWorkgroupsAMDX(Value, Value, Value) = 5077,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefUnchangedFrontAMD = 5079,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefGreaterFrontAMD = 5080,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefLessFrontAMD = 5081,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefUnchangedBackAMD = 5082,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefGreaterBackAMD = 5083,
    #[availability(
        extensions(SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export),
        capabilities(StencilExportEXT)
    )]
    StencilRefLessBackAMD = 5084,
    #[availability(min_version = None, capabilities(QuadControlKHR))]
    QuadDerivativesKHR = 5088,
    #[availability(min_version = None, capabilities(QuadControlKHR))]
    RequireFullQuadsKHR = 5089,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    SharesInputWithAMDX(Value, Value) = 5102,
    #[availability(min_version = None, capabilities(PoisonFreezeKHR))]
    ArithmeticPoisonKHR = 5157,
    #[availability(extensions(SPV_NV_mesh_shader, SPV_EXT_mesh_shader), capabilities(MeshShadingNV, MeshShadingEXT))]
    #[alias(OutputLinesNV)]
    OutputLinesEXT = 5269,
    #[availability(extensions(SPV_NV_mesh_shader, SPV_EXT_mesh_shader), capabilities(MeshShadingNV, MeshShadingEXT))]
    #[alias(OutputPrimitivesNV)]
    OutputPrimitivesEXT(u32) = 5270,
    #[availability(
        extensions(SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives),
        capabilities(ComputeDerivativeGroupQuadsKHR)
    )]
    #[alias(DerivativeGroupQuadsNV)]
    DerivativeGroupQuadsKHR = 5289,
    #[availability(
        extensions(SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives),
        capabilities(ComputeDerivativeGroupLinearKHR)
    )]
    #[alias(DerivativeGroupLinearNV)]
    DerivativeGroupLinearKHR = 5290,
    #[availability(extensions(SPV_NV_mesh_shader, SPV_EXT_mesh_shader), capabilities(MeshShadingNV, MeshShadingEXT))]
    #[alias(OutputTrianglesNV)]
    OutputTrianglesEXT = 5298,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderPixelInterlockEXT))]
    PixelInterlockOrderedEXT = 5366,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderPixelInterlockEXT))]
    PixelInterlockUnorderedEXT = 5367,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderSampleInterlockEXT))]
    SampleInterlockOrderedEXT = 5368,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderSampleInterlockEXT))]
    SampleInterlockUnorderedEXT = 5369,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderShadingRateInterlockEXT))]
    ShadingRateInterlockOrderedEXT = 5370,
    #[availability(extensions(SPV_EXT_fragment_shader_interlock), capabilities(FragmentShaderShadingRateInterlockEXT))]
    ShadingRateInterlockUnorderedEXT = 5371,
    #[availability(min_version = None, capabilities(Shader64BitIndexingEXT))]
    Shader64BitIndexingEXT = 5427,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    SharedLocalMemorySizeINTEL(u32) = 5618,
    #[availability(min_version = None, capabilities(RoundToInfinityINTEL))]
    RoundingModeRTPINTEL(u32) = 5620,
    #[availability(min_version = None, capabilities(RoundToInfinityINTEL))]
    RoundingModeRTNINTEL(u32) = 5621,
    #[availability(min_version = None, capabilities(RoundToInfinityINTEL))]
    FloatingPointModeALTINTEL(u32) = 5622,
    #[availability(min_version = None, capabilities(RoundToInfinityINTEL))]
    FloatingPointModeIEEEINTEL(u32) = 5623,
    #[availability(extensions(SPV_INTEL_kernel_attributes), capabilities(KernelAttributesINTEL))]
    MaxWorkgroupSizeINTEL(u32, u32, u32) = 5893,
    #[availability(extensions(SPV_INTEL_kernel_attributes), capabilities(KernelAttributesINTEL))]
    MaxWorkDimINTEL(u32) = 5894,
    #[availability(extensions(SPV_INTEL_kernel_attributes), capabilities(KernelAttributesINTEL))]
    NoGlobalOffsetINTEL = 5895,
    #[availability(extensions(SPV_INTEL_kernel_attributes), capabilities(FPGAKernelAttributesINTEL))]
    NumSIMDWorkitemsINTEL(u32) = 5896,
    #[availability(min_version = None, capabilities(FPGAKernelAttributesINTEL))]
    SchedulerTargetFmaxMhzINTEL(u32) = 5903,
    #[availability(extensions(SPV_KHR_maximal_reconvergence), capabilities(Shader))]
    MaximallyReconvergesKHR = 6023,
    #[availability(min_version = None, capabilities(FloatControls2))]
    FPFastMathDefault(Type, Value) = 6028,
    #[availability(min_version = None, capabilities(RayTracingOpacityMicromapExecutionModeKHR))]
    OpacityMicromapIdKHR(Value) = 6031,
    #[availability(min_version = None, capabilities(FPGAKernelAttributesINTEL))]
    StreamingInterfaceINTEL(u32) = 6154,
    #[availability(min_version = None, capabilities(FPGAKernelAttributesv2INTEL))]
    RegisterMapInterfaceINTEL(u32) = 6160,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    NamedBarrierCountINTEL(u32) = 6417,
    #[availability(min_version = None, capabilities(RegisterLimitsINTEL))]
    MaximumRegistersINTEL(u32) = 6461,
    #[availability(min_version = None, capabilities(RegisterLimitsINTEL))]
    MaximumRegistersIdINTEL(Value) = 6462,
    #[availability(min_version = None, capabilities(RegisterLimitsINTEL))]
    NamedMaximumRegistersINTEL(NamedMaximumNumberOfRegisters) = 6463,
}

/// A policy for how many registers an entry point may use.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NamedMaximumNumberOfRegisters {
    #[availability(min_version = None, capabilities(RegisterLimitsINTEL))]
    AutoINTEL = 0,
}
