//! The names that MLIR 22's SPIR-V dialect has.

use crate::ir::EnumDescriptor;

pub(super) const OPS: &str = "
    ARM.Graph ARM.GraphConstant ARM.GraphEntryPoint ARM.GraphOutputs AccessChain AtomicAnd AtomicCompareExchange
    AtomicCompareExchangeWeak AtomicExchange AtomicIAdd AtomicIDecrement AtomicIIncrement AtomicISub AtomicOr
    AtomicSMax AtomicSMin AtomicUMax AtomicUMin AtomicXor BitCount BitFieldInsert BitFieldSExtract BitFieldUExtract
    BitReverse Bitcast BitwiseAnd BitwiseOr BitwiseXor Branch BranchConditional CL.acos CL.acosh CL.asin CL.asinh
    CL.atan CL.atan2 CL.atanh CL.ceil CL.cos CL.cosh CL.erf CL.exp CL.fabs CL.floor CL.fma CL.fmax CL.fmin CL.log
    CL.mix CL.pow CL.printf CL.rint CL.round CL.rsqrt CL.s_abs CL.s_max CL.s_min CL.sin CL.sinh CL.sqrt CL.tan CL.tanh
    CL.u_max CL.u_min CompositeConstruct CompositeExtract CompositeInsert Constant ControlBarrier ConvertFToS
    ConvertFToU ConvertPtrToU ConvertSToF ConvertUToF ConvertUToPtr CopyMemory Dot EXT.AtomicFAdd
    EXT.ConstantCompositeReplicate EXT.EmitMeshTasks EXT.SetMeshOutputs EXT.SpecConstantCompositeReplicate EmitVertex
    EndPrimitive EntryPoint ExecutionMode FAdd FConvert FDiv FMod FMul FNegate FOrdEqual FOrdGreaterThan
    FOrdGreaterThanEqual FOrdLessThan FOrdLessThanEqual FOrdNotEqual FRem FSub FUnordEqual FUnordGreaterThan
    FUnordGreaterThanEqual FUnordLessThan FUnordLessThanEqual FUnordNotEqual FunctionCall GL.Acos GL.Acosh GL.Asin
    GL.Asinh GL.Atan GL.Atanh GL.Ceil GL.Cos GL.Cosh GL.Cross GL.Distance GL.Exp GL.Exp2 GL.FAbs GL.FClamp GL.FMax
    GL.FMin GL.FMix GL.FSign GL.FindILsb GL.FindSMsb GL.FindUMsb GL.Floor GL.Fma GL.Fract GL.FrexpStruct
    GL.InverseSqrt GL.Ldexp GL.Length GL.Log GL.Log2 GL.Normalize GL.PackHalf2x16 GL.PackSnorm4x8 GL.Pow GL.Reflect
    GL.Round GL.RoundEven GL.SAbs GL.SClamp GL.SMax GL.SMin GL.SSign GL.Sin GL.Sinh GL.Sqrt GL.Tan GL.Tanh GL.UClamp
    GL.UMax GL.UMin GL.UnpackHalf2x16 GL.UnpackSnorm4x8 GenericCastToPtr GenericCastToPtrExplicit GlobalVariable
    GroupBroadcast GroupFAdd GroupFMax GroupFMin GroupIAdd GroupNonUniformAll GroupNonUniformAllEqual
    GroupNonUniformAny GroupNonUniformBallot GroupNonUniformBallotBitCount GroupNonUniformBallotFindLSB
    GroupNonUniformBallotFindMSB GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor
    GroupNonUniformBroadcast GroupNonUniformElect GroupNonUniformFAdd GroupNonUniformFMax GroupNonUniformFMin
    GroupNonUniformFMul GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformLogicalAnd GroupNonUniformLogicalOr
    GroupNonUniformLogicalXor GroupNonUniformQuadSwap GroupNonUniformRotateKHR GroupNonUniformSMax GroupNonUniformSMin
    GroupNonUniformShuffle GroupNonUniformShuffleDown GroupNonUniformShuffleUp GroupNonUniformShuffleXor
    GroupNonUniformUMax GroupNonUniformUMin GroupSMax GroupSMin GroupUMax GroupUMin IAdd IAddCarry IEqual IMul
    INTEL.ControlBarrierArrive INTEL.ControlBarrierWait INTEL.ConvertBF16ToF INTEL.ConvertFToBF16 INTEL.RoundFToTF32
    INTEL.SubgroupBlockRead INTEL.SubgroupBlockWrite INotEqual ISub ISubBorrow Image ImageDrefGather ImageFetch
    ImageQuerySize ImageRead ImageSampleExplicitLod ImageSampleImplicitLod ImageSampleProjDrefImplicitLod ImageWrite
    InBoundsPtrAccessChain IsFinite IsInf IsNan KHR.AssumeTrue KHR.CooperativeMatrixLength KHR.CooperativeMatrixLoad
    KHR.CooperativeMatrixMulAdd KHR.CooperativeMatrixStore KHR.GroupFMul KHR.GroupIMul KHR.SubgroupBallot Kill Load
    LogicalAnd LogicalEqual LogicalNot LogicalNotEqual LogicalOr MatrixTimesMatrix MatrixTimesScalar MatrixTimesVector
    MemoryBarrier Not Ordered PtrAccessChain PtrCastToGeneric Return ReturnValue SConvert SDiv SDot SDotAccSat
    SGreaterThan SGreaterThanEqual SLessThan SLessThanEqual SMod SMulExtended SNegate SRem SUDot SUDotAccSat Select
    ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical SpecConstant SpecConstantComposite SpecConstantOperation
    Store Switch Transpose UConvert UDiv UDot UDotAccSat UGreaterThan UGreaterThanEqual ULessThan ULessThanEqual UMod
    UMulExtended Undef Unordered Unreachable Variable VectorExtractDynamic VectorInsertDynamic VectorShuffle
    VectorTimesMatrix VectorTimesScalar func mlir.addressof mlir.loop mlir.merge mlir.referenceof mlir.selection
    mlir.yield module";

pub(super) const EXTENSIONS: &str = "
    SPV_KHR_16bit_storage SPV_KHR_8bit_storage SPV_KHR_device_group SPV_KHR_float_controls
    SPV_KHR_physical_storage_buffer SPV_KHR_multiview SPV_KHR_no_integer_wrap_decoration SPV_KHR_post_depth_coverage
    SPV_KHR_shader_atomic_counter_ops SPV_KHR_shader_ballot SPV_KHR_shader_clock SPV_KHR_shader_draw_parameters
    SPV_KHR_storage_buffer_storage_class SPV_KHR_subgroup_vote SPV_KHR_variable_pointers SPV_KHR_vulkan_memory_model
    SPV_KHR_expect_assume SPV_KHR_integer_dot_product SPV_KHR_bit_instructions SPV_KHR_fragment_shading_rate
    SPV_KHR_workgroup_memory_explicit_layout SPV_KHR_ray_query SPV_KHR_ray_tracing
    SPV_KHR_subgroup_uniform_control_flow SPV_KHR_linkonce_odr SPV_KHR_fragment_shader_barycentric
    SPV_KHR_ray_cull_mask SPV_KHR_uniform_group_instructions SPV_KHR_subgroup_rotate SPV_KHR_non_semantic_info
    SPV_KHR_terminate_invocation SPV_KHR_cooperative_matrix SPV_KHR_bfloat16 SPV_EXT_demote_to_helper_invocation
    SPV_EXT_descriptor_indexing SPV_EXT_fragment_fully_covered SPV_EXT_fragment_invocation_density
    SPV_EXT_fragment_shader_interlock SPV_EXT_physical_storage_buffer SPV_EXT_shader_stencil_export
    SPV_EXT_shader_viewport_index_layer SPV_EXT_shader_atomic_float_add SPV_EXT_shader_atomic_float_min_max
    SPV_EXT_shader_image_int64 SPV_EXT_shader_atomic_float16_add SPV_EXT_mesh_shader SPV_EXT_replicated_composites
    SPV_ARM_tensors SPV_ARM_graph SPV_AMD_gpu_shader_half_float_fetch SPV_AMD_shader_ballot
    SPV_AMD_shader_explicit_vertex_parameter SPV_AMD_shader_fragment_mask SPV_AMD_shader_image_load_store_lod
    SPV_AMD_texture_gather_bias_lod SPV_AMD_shader_early_and_late_fragment_tests SPV_GOOGLE_decorate_string
    SPV_GOOGLE_hlsl_functionality1 SPV_GOOGLE_user_type SPV_INTEL_device_side_avc_motion_estimation
    SPV_INTEL_media_block_io SPV_INTEL_shader_integer_functions2 SPV_INTEL_subgroups SPV_INTEL_vector_compute
    SPV_INTEL_float_controls2 SPV_INTEL_function_pointers SPV_INTEL_inline_assembly SPV_INTEL_variable_length_array
    SPV_INTEL_fpga_memory_attributes SPV_INTEL_unstructured_loop_controls SPV_INTEL_fpga_loop_controls
    SPV_INTEL_arbitrary_precision_integers SPV_INTEL_arbitrary_precision_floating_point SPV_INTEL_kernel_attributes
    SPV_INTEL_fpga_memory_accesses SPV_INTEL_fpga_cluster_attributes SPV_INTEL_loop_fuse
    SPV_INTEL_fpga_buffer_location SPV_INTEL_arbitrary_precision_fixed_point SPV_INTEL_usm_storage_classes
    SPV_INTEL_io_pipes SPV_ALTERA_blocking_pipes SPV_INTEL_fpga_reg SPV_INTEL_long_constant_composite
    SPV_INTEL_optnone SPV_INTEL_debug_module SPV_INTEL_fp_fast_math_mode SPV_INTEL_memory_access_aliasing
    SPV_INTEL_split_barrier SPV_INTEL_bfloat16_conversion SPV_INTEL_cache_controls SPV_INTEL_tensor_float32_conversion
    SPV_NV_compute_shader_derivatives SPV_NV_cooperative_matrix SPV_NV_fragment_shader_barycentric
    SPV_NV_geometry_shader_passthrough SPV_NV_ray_tracing SPV_NV_sample_mask_override_coverage
    SPV_NV_shader_image_footprint SPV_NV_shader_sm_builtins SPV_NV_shader_subgroup_partitioned SPV_NV_shading_rate
    SPV_NV_stereo_view_rendering SPV_NV_viewport_array2 SPV_NV_bindless_texture SPV_NV_ray_tracing_motion_blur
    SPV_NVX_multiview_per_view_attributes";

/// Those that MLIR writes to a binary when they are on an op, a function, a global variable or a struct.
pub(super) const OP_DECORATIONS: &str = "
    RelaxedPrecision Block BuiltIn NoPerspective Flat Patch Invariant Restrict Aliased Constant Coherent NonWritable
    NonReadable Location Index Binding DescriptorSet NoContraction NoSignedWrap NoUnsignedWrap RestrictPointer
    AliasedPointer LinkageAttributes FPRoundingMode FPFastMathMode CacheControlLoadINTEL CacheControlStoreINTEL";

pub(super) const PARAMETER_DECORATIONS: &str = "Aliased Restrict AliasedPointer RestrictPointer RelaxedPrecision";

/// Those that can go with a warning wherever MLIR has no place for them: it drops them too, or they are only remarks.
pub(super) const DROPPED_DECORATIONS: &str = "ArrayStride SpecId UserSemantic UserTypeGOOGLE CounterBuffer";

/// The cases of an enum, unless MLIR has them all by their usual names.
pub(super) fn cases(descriptor: &EnumDescriptor) -> Option<&'static str> {
    Some(match descriptor.name {
        "BuiltIn" => BUILT_IN,
        "Capability" => CAPABILITY,
        "CooperativeMatrixLayout" => COOPERATIVE_MATRIX_LAYOUT,
        "Decoration" => DECORATION,
        "Dim" => DIM,
        "ExecutionMode" => EXECUTION_MODE,
        "ExecutionModel" => EXECUTION_MODEL,
        "FPFastMathMode" => FP_FAST_MATH_MODE,
        "FunctionControl" => FUNCTION_CONTROL,
        "GroupOperation" => GROUP_OPERATION,
        "LinkageType" => LINKAGE_TYPE,
        "LoopControl" => LOOP_CONTROL,
        "StorageClass" => STORAGE_CLASS,
        _ => return None,
    })
}

const BUILT_IN: &str = "
    Position PointSize ClipDistance CullDistance VertexId InstanceId PrimitiveId InvocationId Layer ViewportIndex
    TessLevelOuter TessLevelInner TessCoord PatchVertices FragCoord PointCoord FrontFacing SampleId SamplePosition
    SampleMask FragDepth HelperInvocation NumWorkgroups WorkgroupSize WorkgroupId LocalInvocationId GlobalInvocationId
    LocalInvocationIndex WorkDim GlobalSize EnqueuedWorkgroupSize GlobalOffset GlobalLinearId SubgroupSize
    SubgroupMaxSize NumSubgroups NumEnqueuedSubgroups SubgroupId SubgroupLocalInvocationId VertexIndex InstanceIndex
    SubgroupEqMask SubgroupGeMask SubgroupGtMask SubgroupLeMask SubgroupLtMask BaseVertex BaseInstance DrawIndex
    PrimitiveShadingRateKHR DeviceIndex ViewIndex ShadingRateKHR BaryCoordNoPerspAMD BaryCoordNoPerspCentroidAMD
    BaryCoordNoPerspSampleAMD BaryCoordSmoothAMD BaryCoordSmoothCentroidAMD BaryCoordSmoothSampleAMD
    BaryCoordPullModelAMD FragStencilRefEXT ViewportMaskNV SecondaryPositionNV SecondaryViewportMaskNV
    PositionPerViewNV ViewportMaskPerViewNV FullyCoveredEXT BaryCoordKHR BaryCoordNoPerspKHR FragSizeEXT
    FragInvocationCountEXT PrimitivePointIndicesEXT PrimitiveLineIndicesEXT PrimitiveTriangleIndicesEXT
    CullPrimitiveEXT LaunchIdKHR LaunchSizeKHR WorldRayOriginKHR WorldRayDirectionKHR ObjectRayOriginKHR
    ObjectRayDirectionKHR RayTminKHR RayTmaxKHR InstanceCustomIndexKHR ObjectToWorldKHR WorldToObjectKHR HitTNV
    HitKindKHR CurrentRayTimeNV IncomingRayFlagsKHR RayGeometryIndexKHR WarpsPerSMNV SMCountNV WarpIDNV SMIDNV
    CullMaskKHR";

const CAPABILITY: &str = "
    Matrix Addresses Linkage Kernel Float16 Float64 Int64 Groups Int16 Int8 Sampled1D SampledBuffer GroupNonUniform
    ShaderLayer ShaderViewportIndex UniformDecoration SubgroupBallotKHR SubgroupVoteKHR StorageBuffer16BitAccess
    StoragePushConstant16 StorageInputOutput16 DeviceGroup AtomicStorageOps SampleMaskPostDepthCoverage
    StorageBuffer8BitAccess StoragePushConstant8 DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve
    RoundingModeRTE RoundingModeRTZ ImageFootprintNV FragmentBarycentricKHR MeshShadingEXT
    ComputeDerivativeGroupQuadsNV GroupNonUniformPartitionedNV VulkanMemoryModel VulkanMemoryModelDeviceScope
    ComputeDerivativeGroupLinearNV BindlessTextureNV SubgroupShuffleINTEL SubgroupBufferBlockIOINTEL
    SubgroupImageBlockIOINTEL SubgroupImageMediaBlockIOINTEL RoundToInfinityINTEL FloatingPointModeINTEL
    FunctionPointersINTEL IndirectReferencesINTEL AsmINTEL AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT
    AtomicFloat16MinMaxEXT VectorAnyINTEL ExpectAssumeKHR SubgroupAvcMotionEstimationINTEL
    SubgroupAvcMotionEstimationIntraINTEL SubgroupAvcMotionEstimationChromaINTEL VariableLengthArrayINTEL
    FunctionFloatControlINTEL FPGAMemoryAttributesINTEL ArbitraryPrecisionIntegersINTEL
    ArbitraryPrecisionFloatingPointINTEL UnstructuredLoopControlsINTEL FPGALoopControlsINTEL KernelAttributesINTEL
    FPGAKernelAttributesINTEL FPGAMemoryAccessesINTEL FPGAClusterAttributesINTEL LoopFuseINTEL
    MemoryAccessAliasingINTEL FPGABufferLocationINTEL ArbitraryPrecisionFixedPointINTEL USMStorageClassesINTEL
    IOPipesINTEL BlockingPipesALTERA FPGARegINTEL DotProductInputAll DotProductInput4x8BitPacked DotProduct
    RayCullMaskKHR CooperativeMatrixKHR ReplicatedCompositesEXT BitInstructions AtomicFloat32AddEXT
    AtomicFloat64AddEXT LongConstantCompositeINTEL OptNoneINTEL AtomicFloat16AddEXT DebugInfoModuleINTEL
    SplitBarrierINTEL GroupUniformArithmeticKHR Shader Vector16 Float16Buffer Int64Atomics ImageBasic Pipes
    DeviceEnqueue LiteralSampler GenericPointer Image1D ImageBuffer NamedBarrier GroupNonUniformVote
    GroupNonUniformArithmetic GroupNonUniformBallot GroupNonUniformShuffle GroupNonUniformShuffleRelative
    GroupNonUniformClustered GroupNonUniformQuad StorageUniform16 UniformAndStorageBuffer8BitAccess
    UniformTexelBufferArrayDynamicIndexing VectorComputeINTEL FPFastMathModeINTEL DotProductInput4x8Bit
    GroupNonUniformRotateKHR Geometry Tessellation ImageReadWrite ImageMipmap AtomicStorage ImageGatherExtended
    StorageImageMultisample UniformBufferArrayDynamicIndexing SampledImageArrayDynamicIndexing
    StorageBufferArrayDynamicIndexing StorageImageArrayDynamicIndexing ClipDistance CullDistance SampleRateShading
    SampledRect InputAttachment SparseResidency MinLod SampledCubeArray ImageMSArray StorageImageExtendedFormats
    ImageQuery DerivativeControl InterpolationFunction TransformFeedback StorageImageReadWithoutFormat
    StorageImageWriteWithoutFormat SubgroupDispatch PipeStorage FragmentShadingRateKHR DrawParameters
    WorkgroupMemoryExplicitLayoutKHR WorkgroupMemoryExplicitLayout16BitAccessKHR MultiView
    VariablePointersStorageBuffer RayQueryProvisionalKHR RayQueryKHR RayTracingKHR Float16ImageAMD
    ImageGatherBiasLodAMD FragmentMaskAMD StencilExportEXT ImageReadWriteLodAMD Int64ImageEXT ShaderClockKHR
    FragmentFullyCoveredEXT FragmentDensityEXT ShaderNonUniform RuntimeDescriptorArray
    StorageTexelBufferArrayDynamicIndexing RayTracingNV RayTracingMotionBlurNV PhysicalStorageBufferAddresses
    RayTracingProvisionalKHR FragmentShaderSampleInterlockEXT FragmentShaderShadingRateInterlockEXT ShaderSMBuiltinsNV
    FragmentShaderPixelInterlockEXT DemoteToHelperInvocation IntegerFunctions2INTEL TessellationPointSize
    GeometryPointSize ImageCubeArray ImageRect GeometryStreams MultiViewport TensorsARM
    StorageTensorArrayDynamicIndexingEXT StorageTensorArrayNonUniformIndexingEXT GraphARM
    WorkgroupMemoryExplicitLayout8BitAccessKHR VariablePointers RayTraversalPrimitiveCullingKHR
    SampleMaskOverrideCoverageNV GeometryShaderPassthroughNV PerViewAttributesNV InputAttachmentArrayDynamicIndexing
    UniformBufferArrayNonUniformIndexing SampledImageArrayNonUniformIndexing StorageBufferArrayNonUniformIndexing
    StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing
    UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing ShaderViewportIndexLayerEXT
    ShaderViewportMaskNV ShaderStereoViewNV Bfloat16ConversionINTEL CacheControlsINTEL BFloat16TypeKHR
    BFloat16DotProductKHR BFloat16CooperativeMatrixKHR TensorFloat32RoundingINTEL";

const COOPERATIVE_MATRIX_LAYOUT: &str = "
    RowMajor ColumnMajor";

const DECORATION: &str = "
    RelaxedPrecision SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride GLSLShared GLSLPacked CPacked
    BuiltIn NoPerspective Flat Patch Centroid Sample Invariant Restrict Aliased Volatile Constant Coherent NonWritable
    NonReadable Uniform UniformId SaturatedConversion Stream Location Component Index Binding DescriptorSet Offset
    XfbBuffer XfbStride FuncParamAttr FPRoundingMode FPFastMathMode LinkageAttributes NoContraction
    InputAttachmentIndex Alignment MaxByteOffset AlignmentId MaxByteOffsetId NoSignedWrap NoUnsignedWrap
    ExplicitInterpAMD OverrideCoverageNV PassthroughNV ViewportRelativeNV SecondaryViewportRelativeNV PerPrimitiveEXT
    PerVertexKHR NonUniform RestrictPointer AliasedPointer BindlessSamplerNV BindlessImageNV BoundSamplerNV
    BoundImageNV SIMTCallINTEL ReferencedIndirectlyINTEL ClobberINTEL SideEffectsINTEL VectorComputeVariableINTEL
    FuncParamIOKindINTEL VectorComputeFunctionINTEL StackCallINTEL GlobalVariableOffsetINTEL CounterBuffer
    UserSemantic UserTypeGOOGLE FunctionRoundingModeINTEL FunctionDenormModeINTEL RegisterINTEL MemoryINTEL
    NumbanksINTEL BankwidthINTEL MaxPrivateCopiesINTEL SinglepumpINTEL DoublepumpINTEL MaxReplicatesINTEL
    SimpleDualPortINTEL MergeINTEL BankBitsINTEL ForcePow2DepthINTEL BurstCoalesceINTEL CacheSizeINTEL
    DontStaticallyCoalesceINTEL PrefetchINTEL StallEnableINTEL FuseLoopsInFunctionINTEL AliasScopeINTEL NoAliasINTEL
    BufferLocationINTEL IOPipeStorageINTEL FunctionFloatingPointModeINTEL SingleElementVectorINTEL
    VectorComputeCallableFunctionINTEL MediaBlockIOINTEL CacheControlLoadINTEL CacheControlStoreINTEL";

const DIM: &str = "
    Dim1D Dim2D Dim3D Cube Rect Buffer SubpassData";

const EXECUTION_MODE: &str = "
    Invocations SpacingEqual SpacingFractionalEven SpacingFractionalOdd VertexOrderCw VertexOrderCcw
    PixelCenterInteger OriginUpperLeft OriginLowerLeft EarlyFragmentTests PointMode Xfb DepthReplacing DepthGreater
    DepthLess DepthUnchanged LocalSize LocalSizeHint InputPoints InputLines InputLinesAdjacency Triangles
    InputTrianglesAdjacency Quads Isolines OutputVertices OutputPoints OutputLineStrip OutputTriangleStrip VecTypeHint
    ContractionOff Initializer Finalizer SubgroupSize SubgroupsPerWorkgroup SubgroupsPerWorkgroupId LocalSizeId
    LocalSizeHintId SubgroupUniformControlFlowKHR PostDepthCoverage DenormPreserve DenormFlushToZero
    SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ EarlyAndLateFragmentTestsAMD StencilRefReplacingEXT
    StencilRefUnchangedFrontAMD StencilRefGreaterFrontAMD StencilRefLessFrontAMD StencilRefUnchangedBackAMD
    StencilRefGreaterBackAMD StencilRefLessBackAMD OutputLinesEXT OutputPrimitivesEXT DerivativeGroupQuadsNV
    DerivativeGroupLinearNV OutputTrianglesEXT PixelInterlockOrderedEXT PixelInterlockUnorderedEXT
    SampleInterlockOrderedEXT SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT
    ShadingRateInterlockUnorderedEXT SharedLocalMemorySizeINTEL RoundingModeRTPINTEL RoundingModeRTNINTEL
    FloatingPointModeALTINTEL FloatingPointModeIEEEINTEL MaxWorkgroupSizeINTEL MaxWorkDimINTEL NoGlobalOffsetINTEL
    NumSIMDWorkitemsINTEL SchedulerTargetFmaxMhzINTEL StreamingInterfaceINTEL NamedBarrierCountINTEL";

const EXECUTION_MODEL: &str = "
    Vertex TessellationControl TessellationEvaluation Geometry Fragment GLCompute Kernel RayGenerationKHR
    IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR TaskEXT MeshEXT";

const FP_FAST_MATH_MODE: &str = "
    None NotNaN NotInf NSZ AllowRecip Fast AllowContractFastINTEL AllowReassocINTEL";

const FUNCTION_CONTROL: &str = "
    None Inline DontInline Pure Const OptNoneINTEL";

const GROUP_OPERATION: &str = "
    Reduce InclusiveScan ExclusiveScan ClusteredReduce PartitionedReduceNV PartitionedInclusiveScanNV
    PartitionedExclusiveScanNV";

const LINKAGE_TYPE: &str = "
    Export Import LinkOnceODR";

const LOOP_CONTROL: &str = "
    None Unroll DontUnroll DependencyInfinite DependencyLength MinIterations MaxIterations IterationMultiple PeelCount
    PartialCount InitiationIntervalINTEL LoopCoalesceINTEL MaxConcurrencyINTEL MaxInterleavingINTEL
    DependencyArrayINTEL SpeculatedIterationsINTEL PipelineEnableINTEL NoFusionINTEL";

const STORAGE_CLASS: &str = "
    UniformConstant Input Uniform Output Workgroup CrossWorkgroup Private Function Generic PushConstant AtomicCounter
    Image StorageBuffer CallableDataKHR IncomingCallableDataKHR RayPayloadKHR HitAttributeKHR IncomingRayPayloadKHR
    ShaderRecordBufferKHR PhysicalStorageBuffer TaskPayloadWorkgroupEXT CodeSectionINTEL DeviceOnlyINTEL HostOnlyINTEL";
