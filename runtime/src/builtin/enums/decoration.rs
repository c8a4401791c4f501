//! Decorations.

use super::*;
use crate::ir::Value;
use spirula_macros::ir_enum;

/// A fact about a value, a type or a member.
#[ir_enum]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Decoration {
    #[availability(capabilities(Shader))]
    RelaxedPrecision = 0,
    #[availability(capabilities(Shader, Kernel))]
    SpecId(u32) = 1,
    #[availability(capabilities(Shader))]
    Block = 2,
    #[availability(max_version = V1_3, capabilities(Shader))]
    BufferBlock = 3,
    #[availability(capabilities(Matrix))]
    RowMajor = 4,
    #[availability(capabilities(Matrix))]
    ColMajor = 5,
    #[availability(capabilities(Shader))]
    ArrayStride(u32) = 6,
    #[availability(capabilities(Matrix))]
    MatrixStride(u32) = 7,
    #[availability(capabilities(Shader))]
    GLSLShared = 8,
    #[availability(capabilities(Shader))]
    GLSLPacked = 9,
    #[availability(capabilities(Kernel))]
    CPacked = 10,
    BuiltIn(BuiltIn) = 11,
    #[availability(capabilities(Shader))]
    NoPerspective = 13,
    #[availability(capabilities(Shader))]
    Flat = 14,
    #[availability(capabilities(Tessellation))]
    Patch = 15,
    #[availability(capabilities(Shader))]
    Centroid = 16,
    #[availability(capabilities(SampleRateShading))]
    Sample = 17,
    #[availability(capabilities(Shader))]
    Invariant = 18,
    Restrict = 19,
    Aliased = 20,
    Volatile = 21,
    #[availability(capabilities(Kernel))]
    Constant = 22,
    Coherent = 23,
    NonWritable = 24,
    NonReadable = 25,
    #[availability(capabilities(Shader, UniformDecoration))]
    Uniform = 26,
    #[availability(min_version = V1_4, capabilities(Shader, UniformDecoration))]
    UniformId(Value) = 27,
    #[availability(capabilities(Kernel))]
    SaturatedConversion = 28,
    #[availability(capabilities(GeometryStreams))]
    Stream(u32) = 29,
    #[availability(capabilities(Shader))]
    Location(u32) = 30,
    #[availability(capabilities(Shader))]
    Component(u32) = 31,
    #[availability(capabilities(Shader))]
    Index(u32) = 32,
    #[availability(capabilities(Shader))]
    Binding(u32) = 33,
    #[availability(capabilities(Shader))]
    DescriptorSet(u32) = 34,
    #[availability(capabilities(Shader))]
    Offset(u32) = 35,
    #[availability(capabilities(TransformFeedback))]
    XfbBuffer(u32) = 36,
    #[availability(capabilities(TransformFeedback))]
    XfbStride(u32) = 37,
    #[availability(capabilities(Kernel))]
    FuncParamAttr(FunctionParameterAttribute) = 38,
    FPRoundingMode(FPRoundingMode) = 39,
    #[availability(capabilities(Kernel, FloatControls2))]
    FPFastMathMode(FPFastMathMode) = 40,
    #[availability(capabilities(Linkage))]
    LinkageAttributes(String, LinkageType) = 41,
    #[availability(capabilities(Shader))]
    NoContraction = 42,
    #[availability(capabilities(InputAttachment))]
    InputAttachmentIndex(u32) = 43,
    #[availability(capabilities(Kernel))]
    Alignment(u32) = 44,
    #[availability(min_version = V1_1, capabilities(Addresses))]
    MaxByteOffset(u32) = 45,
    #[availability(min_version = V1_2, capabilities(Kernel))]
    AlignmentId(Value) = 46,
    #[availability(min_version = V1_2, capabilities(Addresses))]
    MaxByteOffsetId(Value) = 47,
    #[availability(min_version = None, capabilities(Float8EXT))]
    SaturatedToLargestFloat8NormalConversionEXT = 4216,
    #[availability(min_version = V1_4, extensions(SPV_KHR_no_integer_wrap_decoration))]
    NoSignedWrap = 4469,
    #[availability(min_version = V1_4, extensions(SPV_KHR_no_integer_wrap_decoration))]
    NoUnsignedWrap = 4470,
    #[availability(extensions(SPV_QCOM_image_processing))]
    WeightTextureQCOM = 4487,
    #[availability(extensions(SPV_QCOM_image_processing))]
    BlockMatchTextureQCOM = 4488,
    #[availability(extensions(SPV_QCOM_image_processing2))]
    BlockMatchSamplerQCOM = 4499,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    ExplicitInterpAMD = 4999,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    NodeSharesPayloadLimitsWithAMDX(Value) = 5019,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    NodeMaxPayloadsAMDX(Value) = 5020,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    TrackFinishWritingAMDX = 5078,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    PayloadNodeNameAMDX(Value) = 5091,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    PayloadNodeBaseIndexAMDX(Value) = 5098,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    PayloadNodeSparseArrayAMDX = 5099,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    PayloadNodeArraySizeAMDX(Value) = 5100,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    PayloadDispatchIndirectAMDX = 5105,
    #[availability(min_version = None, capabilities(DescriptorHeapEXT))]
    ArrayStrideIdEXT(Value) = 5124,
    #[availability(min_version = None, capabilities(DescriptorHeapEXT))]
    OffsetIdEXT(Value) = 5125,
    #[availability(min_version = None, capabilities(ConstantDataKHR))]
    UTFEncodedKHR = 5145,
    #[availability(extensions(SPV_NV_sample_mask_override_coverage), capabilities(SampleMaskOverrideCoverageNV))]
    OverrideCoverageNV = 5248,
    #[availability(extensions(SPV_NV_geometry_shader_passthrough), capabilities(GeometryShaderPassthroughNV))]
    PassthroughNV = 5250,
    #[availability(min_version = None, capabilities(ShaderViewportMaskNV))]
    ViewportRelativeNV = 5252,
    #[availability(extensions(SPV_NV_stereo_view_rendering), capabilities(ShaderStereoViewNV))]
    SecondaryViewportRelativeNV(u32) = 5256,
    #[availability(extensions(SPV_NV_mesh_shader, SPV_EXT_mesh_shader), capabilities(MeshShadingNV, MeshShadingEXT))]
    #[alias(PerPrimitiveNV)]
    PerPrimitiveEXT = 5271,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    PerViewNV = 5272,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    PerTaskNV = 5273,
    #[availability(
        extensions(SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric),
        capabilities(FragmentBarycentricKHR)
    )]
    #[alias(PerVertexNV)]
    PerVertexKHR = 5285,
    #[availability(min_version = V1_5, extensions(SPV_EXT_descriptor_indexing), capabilities(ShaderNonUniform))]
    #[alias(NonUniformEXT)]
    NonUniform = 5300,
    #[availability(min_version = V1_5, extensions(SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer), capabilities(PhysicalStorageBufferAddresses))]
    #[alias(RestrictPointerEXT)]
    RestrictPointer = 5355,
    #[availability(min_version = V1_5, extensions(SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer), capabilities(PhysicalStorageBufferAddresses))]
    #[alias(AliasedPointerEXT)]
    AliasedPointer = 5356,
    #[availability(min_version = None, capabilities(PushConstantBanksNV))]
    MemberOffsetNV(u32) = 5358,
    #[availability(min_version = None, capabilities(ShaderInvocationReorderNV))]
    HitObjectShaderRecordBufferNV = 5386,
    #[availability(min_version = None, capabilities(ShaderInvocationReorderEXT))]
    HitObjectShaderRecordBufferEXT = 5389,
    #[availability(min_version = None, capabilities(PushConstantBanksNV))]
    BankNV(u32) = 5397,
    #[availability(min_version = None, capabilities(BindlessTextureNV))]
    BindlessSamplerNV = 5398,
    #[availability(min_version = None, capabilities(BindlessTextureNV))]
    BindlessImageNV = 5399,
    #[availability(min_version = None, capabilities(BindlessTextureNV))]
    BoundSamplerNV = 5400,
    #[availability(min_version = None, capabilities(BindlessTextureNV))]
    BoundImageNV = 5401,
    #[availability(min_version = None, capabilities(CooperativeMatrixConversionsEXT))]
    CooperativeMatrixTransposeEXT = 5440,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    SIMTCallINTEL(u32) = 5599,
    #[availability(extensions(SPV_INTEL_function_pointers), capabilities(IndirectReferencesINTEL))]
    ReferencedIndirectlyINTEL = 5602,
    #[availability(min_version = None, capabilities(AsmINTEL))]
    ClobberINTEL(String) = 5607,
    #[availability(min_version = None, capabilities(AsmINTEL))]
    SideEffectsINTEL = 5608,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    VectorComputeVariableINTEL = 5624,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    FuncParamIOKindINTEL(u32) = 5625,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    VectorComputeFunctionINTEL = 5626,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    StackCallINTEL = 5627,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    GlobalVariableOffsetINTEL(u32) = 5628,
    #[availability(min_version = V1_4, extensions(SPV_GOOGLE_hlsl_functionality1))]
    #[alias(HlslCounterBufferGOOGLE)]
    CounterBuffer(Value) = 5634,
    #[availability(min_version = V1_4, extensions(SPV_GOOGLE_hlsl_functionality1))]
    #[alias(HlslSemanticGOOGLE)]
    UserSemantic(String) = 5635,
    #[availability(extensions(SPV_GOOGLE_user_type))]
    UserTypeGOOGLE(String) = 5636,
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    FunctionRoundingModeINTEL(u32, FPRoundingMode) = 5822,
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    FunctionDenormModeINTEL(u32, FPDenormMode) = 5823,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(RegisterINTEL)]
    RegisterALTERA = 5825,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(MemoryINTEL)]
    MemoryALTERA(String) = 5826,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(NumbanksINTEL)]
    NumbanksALTERA(u32) = 5827,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(BankwidthINTEL)]
    BankwidthALTERA(u32) = 5828,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(MaxPrivateCopiesINTEL)]
    MaxPrivateCopiesALTERA(u32) = 5829,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(SinglepumpINTEL)]
    SinglepumpALTERA = 5830,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(DoublepumpINTEL)]
    DoublepumpALTERA = 5831,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(MaxReplicatesINTEL)]
    MaxReplicatesALTERA(u32) = 5832,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(SimpleDualPortINTEL)]
    SimpleDualPortALTERA = 5833,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(MergeINTEL)]
    MergeALTERA(String, String) = 5834,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(BankBitsINTEL)]
    BankBitsALTERA(Vec<u32>) = 5835,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(ForcePow2DepthINTEL)]
    ForcePow2DepthALTERA(u32) = 5836,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(StridesizeINTEL)]
    StridesizeALTERA(u32) = 5883,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(WordsizeINTEL)]
    WordsizeALTERA(u32) = 5884,
    #[availability(min_version = None, capabilities(FPGAMemoryAttributesALTERA))]
    #[alias(TrueDualPortINTEL)]
    TrueDualPortALTERA = 5885,
    #[availability(min_version = None, capabilities(FPGAMemoryAccessesALTERA))]
    #[alias(BurstCoalesceINTEL)]
    BurstCoalesceALTERA = 5899,
    #[availability(min_version = None, capabilities(FPGAMemoryAccessesALTERA))]
    #[alias(CacheSizeINTEL)]
    CacheSizeALTERA(u32) = 5900,
    #[availability(min_version = None, capabilities(FPGAMemoryAccessesALTERA))]
    #[alias(DontStaticallyCoalesceINTEL)]
    DontStaticallyCoalesceALTERA = 5901,
    #[availability(min_version = None, capabilities(FPGAMemoryAccessesALTERA))]
    #[alias(PrefetchINTEL)]
    PrefetchALTERA(u32) = 5902,
    #[availability(min_version = None, capabilities(FPGAClusterAttributesALTERA))]
    #[alias(StallEnableINTEL)]
    StallEnableALTERA = 5905,
    #[availability(min_version = None, capabilities(LoopFuseALTERA))]
    #[alias(FuseLoopsInFunctionINTEL)]
    FuseLoopsInFunctionALTERA = 5907,
    #[availability(min_version = None, capabilities(FPGADSPControlALTERA))]
    #[alias(MathOpDSPModeINTEL)]
    MathOpDSPModeALTERA(u32, u32) = 5909,
    #[availability(min_version = None, capabilities(MemoryAccessAliasingINTEL))]
    AliasScopeINTEL(Value) = 5914,
    #[availability(min_version = None, capabilities(MemoryAccessAliasingINTEL))]
    NoAliasINTEL(Value) = 5915,
    #[availability(min_version = None, capabilities(FPGAInvocationPipeliningAttributesALTERA))]
    #[alias(InitiationIntervalINTEL)]
    InitiationIntervalALTERA(u32) = 5917,
    #[availability(min_version = None, capabilities(FPGAInvocationPipeliningAttributesALTERA))]
    #[alias(MaxConcurrencyINTEL)]
    MaxConcurrencyALTERA(u32) = 5918,
    #[availability(min_version = None, capabilities(FPGAInvocationPipeliningAttributesALTERA))]
    #[alias(PipelineEnableINTEL)]
    PipelineEnableALTERA(u32) = 5919,
    #[availability(min_version = None, capabilities(FPGABufferLocationALTERA))]
    #[alias(BufferLocationINTEL)]
    BufferLocationALTERA(u32) = 5921,
    #[availability(min_version = None, capabilities(IOPipesALTERA))]
    #[alias(IOPipeStorageINTEL)]
    IOPipeStorageALTERA(u32) = 5944,
    #[availability(min_version = None, capabilities(FunctionFloatControlINTEL))]
    FunctionFloatingPointModeINTEL(u32, FPOperationMode) = 6080,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    SingleElementVectorINTEL = 6085,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    VectorComputeCallableFunctionINTEL = 6087,
    #[availability(min_version = None, capabilities(VectorComputeINTEL))]
    MediaBlockIOINTEL = 6140,
    #[availability(min_version = None, capabilities(FPGAClusterAttributesV2ALTERA))]
    #[alias(StallFreeINTEL)]
    StallFreeALTERA = 6151,
    #[availability(min_version = None, capabilities(FPMaxErrorINTEL))]
    FPMaxErrorDecorationINTEL(f32) = 6170,
    #[availability(min_version = None, capabilities(FPGALatencyControlALTERA))]
    #[alias(LatencyControlLabelINTEL)]
    LatencyControlLabelALTERA(u32) = 6172,
    #[availability(min_version = None, capabilities(FPGALatencyControlALTERA))]
    #[alias(LatencyControlConstraintINTEL)]
    LatencyControlConstraintALTERA(u32, u32, u32) = 6173,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(ConduitKernelArgumentINTEL)]
    ConduitKernelArgumentALTERA = 6175,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(RegisterMapKernelArgumentINTEL)]
    RegisterMapKernelArgumentALTERA = 6176,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceAddressWidthINTEL)]
    MMHostInterfaceAddressWidthALTERA(u32) = 6177,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceDataWidthINTEL)]
    MMHostInterfaceDataWidthALTERA(u32) = 6178,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceLatencyINTEL)]
    MMHostInterfaceLatencyALTERA(u32) = 6179,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceReadWriteModeINTEL)]
    MMHostInterfaceReadWriteModeALTERA(AccessQualifier) = 6180,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceMaxBurstINTEL)]
    MMHostInterfaceMaxBurstALTERA(u32) = 6181,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(MMHostInterfaceWaitRequestINTEL)]
    MMHostInterfaceWaitRequestALTERA(u32) = 6182,
    #[availability(min_version = None, capabilities(FPGAArgumentInterfacesALTERA))]
    #[alias(StableKernelArgumentINTEL)]
    StableKernelArgumentALTERA = 6183,
    #[availability(min_version = None, capabilities(GlobalVariableHostAccessINTEL))]
    HostAccessINTEL(HostAccessQualifier, String) = 6188,
    #[availability(min_version = None, capabilities(GlobalVariableFPGADecorationsALTERA))]
    #[alias(InitModeINTEL)]
    InitModeALTERA(InitializationModeQualifier) = 6190,
    #[availability(min_version = None, capabilities(GlobalVariableFPGADecorationsALTERA))]
    #[alias(ImplementInRegisterMapINTEL)]
    ImplementInRegisterMapALTERA(u32) = 6191,
    #[availability(min_version = None, capabilities(SpecConditionalINTEL))]
    ConditionalINTEL(Value) = 6247,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    CacheControlLoadINTEL(u32, LoadCacheControl) = 6442,
    #[availability(min_version = None, capabilities(CacheControlsINTEL))]
    CacheControlStoreINTEL(u32, StoreCacheControl) = 6443,
    #[availability(min_version = None, capabilities(IntrinsicSAMSUNG))]
    IntrinsicSAMSUNG(u32) = 7040,
}
