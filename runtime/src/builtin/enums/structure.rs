//! Storage classes, and the hints on functions, loops and selections.

use spirula_macros::ir_enum;

/// The memory that a pointer points into.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StorageClass {
    UniformConstant = 0,
    Input = 1,
    #[availability(capabilities(Shader))]
    Uniform = 2,
    #[availability(capabilities(Shader))]
    Output = 3,
    Workgroup = 4,
    CrossWorkgroup = 5,
    #[availability(capabilities(Shader, VectorComputeINTEL))]
    Private = 6,
    Function = 7,
    #[availability(capabilities(GenericPointer))]
    Generic = 8,
    #[availability(capabilities(Shader))]
    PushConstant = 9,
    #[availability(capabilities(AtomicStorage))]
    AtomicCounter = 10,
    Image = 11,
    #[availability(min_version = V1_3, extensions(SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers), capabilities(Shader))]
    StorageBuffer = 12,
    #[availability(min_version = None, capabilities(TileImageColorReadAccessEXT))]
    TileImageEXT = 4172,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    TileAttachmentQCOM = 4491,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    NodePayloadAMDX = 5068,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(CallableDataNV)]
    CallableDataKHR = 5328,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(IncomingCallableDataNV)]
    IncomingCallableDataKHR = 5329,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(RayPayloadNV)]
    RayPayloadKHR = 5338,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(HitAttributeNV)]
    HitAttributeKHR = 5339,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(IncomingRayPayloadNV)]
    IncomingRayPayloadKHR = 5342,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(ShaderRecordBufferNV)]
    ShaderRecordBufferKHR = 5343,
    #[availability(min_version = V1_5, extensions(SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer), capabilities(PhysicalStorageBufferAddresses))]
    #[alias(PhysicalStorageBufferEXT)]
    PhysicalStorageBuffer = 5349,
    #[availability(min_version = None, capabilities(ShaderInvocationReorderNV))]
    HitObjectAttributeNV = 5385,
    #[availability(min_version = V1_4, extensions(SPV_EXT_mesh_shader), capabilities(MeshShadingEXT))]
    TaskPayloadWorkgroupEXT = 5402,
    #[availability(min_version = None, capabilities(ShaderInvocationReorderEXT))]
    HitObjectAttributeEXT = 5411,
    #[availability(extensions(SPV_INTEL_function_pointers), capabilities(FunctionPointersINTEL))]
    CodeSectionINTEL = 5605,
    #[availability(min_version = None, capabilities(USMStorageClassesALTERA))]
    #[alias(DeviceOnlyINTEL)]
    DeviceOnlyALTERA = 5936,
    #[availability(min_version = None, capabilities(USMStorageClassesALTERA))]
    #[alias(HostOnlyINTEL)]
    HostOnlyALTERA = 5937,
}

/// Hints about a function.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionControl {
    None = 0x0,
    Inline = 0x1,
    DontInline = 0x2,
    Pure = 0x4,
    Const = 0x8,
    #[availability(min_version = None, capabilities(OptNoneEXT))]
    #[alias(OptNoneINTEL)]
    OptNoneEXT = 0x10000,
}

/// Hints about a conditional branch or switch.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SelectionControl {
    None = 0x0,
    Flatten = 0x1,
    DontFlatten = 0x2,
}

/// Hints about a loop.
#[ir_enum(bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LoopControl {
    None = 0x0,
    Unroll = 0x1,
    DontUnroll = 0x2,
    #[availability(min_version = V1_1)]
    DependencyInfinite = 0x4,
    #[availability(min_version = V1_1)]
    DependencyLength(u32) = 0x8,
    #[availability(min_version = V1_4)]
    MinIterations(u32) = 0x10,
    #[availability(min_version = V1_4)]
    MaxIterations(u32) = 0x20,
    #[availability(min_version = V1_4)]
    IterationMultiple(u32) = 0x40,
    #[availability(min_version = V1_4)]
    PeelCount(u32) = 0x80,
    #[availability(min_version = V1_4)]
    PartialCount(u32) = 0x100,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(InitiationIntervalINTEL)]
    InitiationIntervalALTERA(u32) = 0x10000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(MaxConcurrencyINTEL)]
    MaxConcurrencyALTERA(u32) = 0x20000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(DependencyArrayINTEL)]
    DependencyArrayALTERA(u32) = 0x40000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(PipelineEnableINTEL)]
    PipelineEnableALTERA(u32) = 0x80000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(LoopCoalesceINTEL)]
    LoopCoalesceALTERA(u32) = 0x100000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(MaxInterleavingINTEL)]
    MaxInterleavingALTERA(u32) = 0x200000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(SpeculatedIterationsINTEL)]
    SpeculatedIterationsALTERA(u32) = 0x400000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(NoFusionINTEL)]
    NoFusionALTERA = 0x800000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(LoopCountINTEL)]
    LoopCountALTERA(u32) = 0x1000000,
    #[availability(min_version = None, capabilities(FPGALoopControlsALTERA))]
    #[alias(MaxReinvocationDelayINTEL)]
    MaxReinvocationDelayALTERA(u32) = 0x2000000,
    MultipleWaitQueuesQCOM(u32) = 0x10000000,
}

/// The language that a module was compiled from.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(non_camel_case_types)]
#[non_exhaustive]
pub enum SourceLanguage {
    Unknown = 0,
    ESSL = 1,
    GLSL = 2,
    OpenCL_C = 3,
    OpenCL_CPP = 4,
    HLSL = 5,
    CPP_for_OpenCL = 6,
    SYCL = 7,
    HERO_C = 8,
    NZSL = 9,
    WGSL = 10,
    Slang = 11,
    Zig = 12,
    Rust = 13,
    Pred = 14,
    ApilaJai = 15,
}

/// The place of a cooperative matrix in `A * B + C`.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CooperativeMatrixUse {
    #[availability(min_version = None)]
    MatrixAKHR = 0,
    #[availability(min_version = None)]
    MatrixBKHR = 1,
    #[availability(min_version = None)]
    MatrixAccumulatorKHR = 2,
}

/// The invocations that an atomic op or a barrier is about.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    CrossDevice = 0,
    Device = 1,
    Workgroup = 2,
    Subgroup = 3,
    Invocation = 4,
    #[availability(min_version = V1_5, capabilities(VulkanMemoryModel))]
    #[alias(QueueFamilyKHR)]
    QueueFamily = 5,
    #[availability(min_version = None, capabilities(RayTracingKHR))]
    ShaderCallKHR = 6,
}
