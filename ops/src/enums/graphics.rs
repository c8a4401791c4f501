//! The enums of ops on images and rays.

use spirula_macros::ir_enum;
use spirula_runtime::ir::Value;

/// The optional inputs of an op on an image.
#[ir_enum(bits)]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ImageOperands {
    None = 0x0,
    #[availability(capabilities(Shader))]
    Bias(Value) = 0x1,
    Lod(Value) = 0x2,
    Grad(Value, Value) = 0x4,
    ConstOffset(Value) = 0x8,
    #[availability(capabilities(ImageGatherExtended))]
    Offset(Value) = 0x10,
    #[availability(capabilities(ImageGatherExtended))]
    ConstOffsets(Value) = 0x20,
    Sample(Value) = 0x40,
    #[availability(capabilities(MinLod))]
    MinLod(Value) = 0x80,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakeTexelAvailableKHR)]
    MakeTexelAvailable(Value) = 0x100,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(MakeTexelVisibleKHR)]
    MakeTexelVisible(Value) = 0x200,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(NonPrivateTexelKHR)]
    NonPrivateTexel = 0x400,
    #[availability(min_version = V1_5, extensions(SPV_KHR_vulkan_memory_model), capabilities(VulkanMemoryModel))]
    #[alias(VolatileTexelKHR)]
    VolatileTexel = 0x800,
    #[availability(min_version = V1_4)]
    SignExtend = 0x1000,
    #[availability(min_version = V1_4)]
    ZeroExtend = 0x2000,
    #[availability(min_version = V1_6)]
    Nontemporal = 0x4000,
    Offsets(Value) = 0x10000,
}

/// The channels of an image, as `ImageQueryOrder` gives them.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(non_camel_case_types)]
pub enum ImageChannelOrder {
    R = 0,
    A = 1,
    RG = 2,
    RA = 3,
    RGB = 4,
    RGBA = 5,
    BGRA = 6,
    ARGB = 7,
    Intensity = 8,
    Luminance = 9,
    Rx = 10,
    RGx = 11,
    RGBx = 12,
    Depth = 13,
    DepthStencil = 14,
    sRGB = 15,
    sRGBx = 16,
    sRGBA = 17,
    sBGRA = 18,
    ABGR = 19,
}

/// How an image stores each channel, as `ImageQueryFormat` gives it.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(non_camel_case_types)]
#[non_exhaustive]
pub enum ImageChannelDataType {
    SnormInt8 = 0,
    SnormInt16 = 1,
    UnormInt8 = 2,
    UnormInt16 = 3,
    UnormShort565 = 4,
    UnormShort555 = 5,
    UnormInt101010 = 6,
    SignedInt8 = 7,
    SignedInt16 = 8,
    SignedInt32 = 9,
    UnsignedInt8 = 10,
    UnsignedInt16 = 11,
    UnsignedInt32 = 12,
    HalfFloat = 13,
    Float = 14,
    UnormInt24 = 15,
    UnormInt101010_2 = 16,
    UnormInt10X6EXT = 17,
    UnsignedIntRaw10EXT = 19,
    UnsignedIntRaw12EXT = 20,
    UnormInt2_101010EXT = 21,
    UnsignedInt10X6EXT = 22,
    UnsignedInt12X4EXT = 23,
    UnsignedInt14X2EXT = 24,
    UnormInt12X4EXT = 25,
    UnormInt14X2EXT = 26,
}

/// Which texels `ImageGatherQCOM` reads.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GatherModes {
    #[availability(min_version = None)]
    Gather4x1QCOM = 0,
    #[availability(min_version = None)]
    GatherDQCOM = 1,
    #[availability(min_version = None)]
    GatherH2QCOM = 2,
    #[availability(min_version = None)]
    GatherV2QCOM = 3,
}

/// How many pixels one fragment covers.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FragmentShadingRate {
    None = 0x0,
    #[availability(min_version = None, capabilities(FragmentShadingRateKHR))]
    Vertical2Pixels = 0x1,
    #[availability(min_version = None, capabilities(FragmentShadingRateKHR))]
    Vertical4Pixels = 0x2,
    #[availability(min_version = None, capabilities(FragmentShadingRateKHR))]
    Horizontal2Pixels = 0x4,
    #[availability(min_version = None, capabilities(FragmentShadingRateKHR))]
    Horizontal4Pixels = 0x8,
}

/// What a ray skips, and when it stops.
#[ir_enum(bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RayFlags {
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    NoneKHR = 0x0,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    OpaqueKHR = 0x1,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    NoOpaqueKHR = 0x2,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    TerminateOnFirstHitKHR = 0x4,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    SkipClosestHitShaderKHR = 0x8,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    CullBackFacingTrianglesKHR = 0x10,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    CullFrontFacingTrianglesKHR = 0x20,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    CullOpaqueKHR = 0x40,
    #[availability(min_version = None, capabilities(RayQueryKHR, RayTracingKHR))]
    CullNoOpaqueKHR = 0x80,
    #[availability(min_version = None, capabilities(RayTraversalPrimitiveCullingKHR))]
    #[alias(SkipBuiltinPrimitivesNV)]
    SkipTrianglesKHR = 0x100,
    #[availability(min_version = None, capabilities(RayTraversalPrimitiveCullingKHR))]
    SkipAABBsKHR = 0x200,
    #[availability(min_version = None, capabilities(RayTracingOpacityMicromapKHR))]
    #[alias(ForceOpacityMicromap2StateEXT)]
    ForceOpacityMicromap2StateKHR = 0x400,
}

/// Which intersection of a ray query to ask about.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RayQueryIntersection {
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCandidateIntersectionKHR = 0,
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCommittedIntersectionKHR = 1,
}

/// What a ray query has hit so far.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RayQueryCommittedIntersectionType {
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCommittedIntersectionNoneKHR = 0,
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCommittedIntersectionTriangleKHR = 1,
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCommittedIntersectionGeneratedKHR = 2,
}

/// What a ray query is considering.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RayQueryCandidateIntersectionType {
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCandidateIntersectionTriangleKHR = 0,
    #[availability(min_version = None, capabilities(RayQueryKHR))]
    RayQueryCandidateIntersectionAABBKHR = 1,
}
