//! The variables that the client API provides or reads.

use spirula_macros::ir_enum;

/// What a variable with the `BuiltIn` decoration holds.
#[ir_enum]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltIn {
    #[availability(capabilities(Shader))]
    Position = 0,
    #[availability(capabilities(Shader))]
    PointSize = 1,
    #[availability(capabilities(ClipDistance))]
    ClipDistance = 3,
    #[availability(capabilities(CullDistance))]
    CullDistance = 4,
    #[availability(capabilities(Shader))]
    VertexId = 5,
    #[availability(capabilities(Shader))]
    InstanceId = 6,
    #[availability(capabilities(Geometry, Tessellation, RayTracingNV, RayTracingKHR, MeshShadingNV, MeshShadingEXT))]
    PrimitiveId = 7,
    #[availability(capabilities(Geometry, Tessellation))]
    InvocationId = 8,
    #[availability(capabilities(Geometry, ShaderLayer, ShaderViewportIndexLayerEXT, MeshShadingNV, MeshShadingEXT))]
    Layer = 9,
    #[availability(capabilities(
        MultiViewport,
        ShaderViewportIndex,
        ShaderViewportIndexLayerEXT,
        MeshShadingNV,
        MeshShadingEXT
    ))]
    ViewportIndex = 10,
    #[availability(capabilities(Tessellation))]
    TessLevelOuter = 11,
    #[availability(capabilities(Tessellation))]
    TessLevelInner = 12,
    #[availability(capabilities(Tessellation))]
    TessCoord = 13,
    #[availability(capabilities(Tessellation))]
    PatchVertices = 14,
    #[availability(capabilities(Shader))]
    FragCoord = 15,
    #[availability(capabilities(Shader))]
    PointCoord = 16,
    #[availability(capabilities(Shader))]
    FrontFacing = 17,
    #[availability(capabilities(SampleRateShading))]
    SampleId = 18,
    #[availability(capabilities(SampleRateShading))]
    SamplePosition = 19,
    #[availability(capabilities(Shader))]
    SampleMask = 20,
    #[availability(capabilities(Shader))]
    FragDepth = 22,
    #[availability(capabilities(Shader))]
    HelperInvocation = 23,
    NumWorkgroups = 24,
    WorkgroupSize = 25,
    WorkgroupId = 26,
    LocalInvocationId = 27,
    GlobalInvocationId = 28,
    LocalInvocationIndex = 29,
    #[availability(capabilities(Kernel))]
    WorkDim = 30,
    #[availability(capabilities(Kernel))]
    GlobalSize = 31,
    #[availability(capabilities(Kernel))]
    EnqueuedWorkgroupSize = 32,
    #[availability(capabilities(Kernel))]
    GlobalOffset = 33,
    #[availability(capabilities(Kernel))]
    GlobalLinearId = 34,
    #[availability(capabilities(Kernel, GroupNonUniform, SubgroupBallotKHR))]
    SubgroupSize = 36,
    #[availability(capabilities(Kernel))]
    SubgroupMaxSize = 37,
    #[availability(capabilities(Kernel, GroupNonUniform))]
    NumSubgroups = 38,
    #[availability(capabilities(Kernel))]
    NumEnqueuedSubgroups = 39,
    #[availability(capabilities(Kernel, GroupNonUniform))]
    SubgroupId = 40,
    #[availability(capabilities(Kernel, GroupNonUniform, SubgroupBallotKHR))]
    SubgroupLocalInvocationId = 41,
    #[availability(capabilities(Shader))]
    VertexIndex = 42,
    #[availability(capabilities(Shader))]
    InstanceIndex = 43,
    #[availability(capabilities(CoreBuiltinsARM))]
    CoreIDARM = 4160,
    #[availability(capabilities(CoreBuiltinsARM))]
    CoreCountARM = 4161,
    #[availability(capabilities(CoreBuiltinsARM))]
    CoreMaxIDARM = 4162,
    #[availability(capabilities(CoreBuiltinsARM))]
    WarpIDARM = 4163,
    #[availability(capabilities(CoreBuiltinsARM))]
    WarpMaxIDARM = 4164,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR, GroupNonUniformBallot))]
    #[alias(SubgroupEqMaskKHR)]
    SubgroupEqMask = 4416,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR, GroupNonUniformBallot))]
    #[alias(SubgroupGeMaskKHR)]
    SubgroupGeMask = 4417,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR, GroupNonUniformBallot))]
    #[alias(SubgroupGtMaskKHR)]
    SubgroupGtMask = 4418,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR, GroupNonUniformBallot))]
    #[alias(SubgroupLeMaskKHR)]
    SubgroupLeMask = 4419,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR, GroupNonUniformBallot))]
    #[alias(SubgroupLtMaskKHR)]
    SubgroupLtMask = 4420,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_draw_parameters), capabilities(DrawParameters))]
    BaseVertex = 4424,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_draw_parameters), capabilities(DrawParameters))]
    BaseInstance = 4425,
    #[availability(min_version = V1_3, extensions(SPV_KHR_shader_draw_parameters, SPV_NV_mesh_shader, SPV_EXT_mesh_shader), capabilities(DrawParameters, MeshShadingNV, MeshShadingEXT))]
    DrawIndex = 4426,
    #[availability(extensions(SPV_KHR_fragment_shading_rate), capabilities(FragmentShadingRateKHR))]
    PrimitiveShadingRateKHR = 4432,
    #[availability(min_version = V1_3, extensions(SPV_KHR_device_group), capabilities(DeviceGroup))]
    DeviceIndex = 4438,
    #[availability(min_version = V1_3, extensions(SPV_KHR_multiview), capabilities(MultiView))]
    ViewIndex = 4440,
    #[availability(extensions(SPV_KHR_fragment_shading_rate), capabilities(FragmentShadingRateKHR))]
    ShadingRateKHR = 4444,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    TileOffsetQCOM = 4492,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    TileDimensionQCOM = 4493,
    #[availability(min_version = None, capabilities(TileShadingQCOM))]
    TileApronSizeQCOM = 4494,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordNoPerspAMD = 4992,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordNoPerspCentroidAMD = 4993,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordNoPerspSampleAMD = 4994,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordSmoothAMD = 4995,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordSmoothCentroidAMD = 4996,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordSmoothSampleAMD = 4997,
    #[availability(extensions(SPV_AMD_shader_explicit_vertex_parameter))]
    BaryCoordPullModelAMD = 4998,
    #[availability(extensions(SPV_EXT_shader_stencil_export), capabilities(StencilExportEXT))]
    FragStencilRefEXT = 5014,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    RemainingRecursionLevelsAMDX = 5021,
    #[availability(min_version = None, capabilities(ShaderEnqueueAMDX))]
    ShaderIndexAMDX = 5073,
    #[availability(min_version = None, capabilities(DescriptorHeapEXT))]
    SamplerHeapEXT = 5122,
    #[availability(min_version = None, capabilities(DescriptorHeapEXT))]
    ResourceHeapEXT = 5123,
    #[availability(
        extensions(SPV_NV_viewport_array2, SPV_NV_mesh_shader),
        capabilities(ShaderViewportMaskNV, MeshShadingNV)
    )]
    ViewportMaskNV = 5253,
    #[availability(extensions(SPV_NV_stereo_view_rendering), capabilities(ShaderStereoViewNV))]
    SecondaryPositionNV = 5257,
    #[availability(extensions(SPV_NV_stereo_view_rendering), capabilities(ShaderStereoViewNV))]
    SecondaryViewportMaskNV = 5258,
    #[availability(
        extensions(SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader),
        capabilities(PerViewAttributesNV, MeshShadingNV)
    )]
    PositionPerViewNV = 5261,
    #[availability(
        extensions(SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader),
        capabilities(PerViewAttributesNV, MeshShadingNV)
    )]
    ViewportMaskPerViewNV = 5262,
    #[availability(extensions(SPV_EXT_fragment_fully_covered), capabilities(FragmentFullyCoveredEXT))]
    FullyCoveredEXT = 5264,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    TaskCountNV = 5274,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    PrimitiveCountNV = 5275,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    PrimitiveIndicesNV = 5276,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    ClipDistancePerViewNV = 5277,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    CullDistancePerViewNV = 5278,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    LayerPerViewNV = 5279,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    MeshViewCountNV = 5280,
    #[availability(extensions(SPV_NV_mesh_shader), capabilities(MeshShadingNV))]
    MeshViewIndicesNV = 5281,
    #[availability(
        extensions(SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric),
        capabilities(FragmentBarycentricKHR)
    )]
    #[alias(BaryCoordNV)]
    BaryCoordKHR = 5286,
    #[availability(
        extensions(SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric),
        capabilities(FragmentBarycentricKHR)
    )]
    #[alias(BaryCoordNoPerspNV)]
    BaryCoordNoPerspKHR = 5287,
    #[availability(
        extensions(SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate),
        capabilities(FragmentDensityEXT)
    )]
    #[alias(FragmentSizeNV)]
    FragSizeEXT = 5292,
    #[availability(
        extensions(SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate),
        capabilities(FragmentDensityEXT)
    )]
    #[alias(InvocationsPerPixelNV)]
    FragInvocationCountEXT = 5293,
    #[availability(extensions(SPV_EXT_mesh_shader), capabilities(MeshShadingEXT))]
    PrimitivePointIndicesEXT = 5294,
    #[availability(extensions(SPV_EXT_mesh_shader), capabilities(MeshShadingEXT))]
    PrimitiveLineIndicesEXT = 5295,
    #[availability(extensions(SPV_EXT_mesh_shader), capabilities(MeshShadingEXT))]
    PrimitiveTriangleIndicesEXT = 5296,
    #[availability(extensions(SPV_EXT_mesh_shader), capabilities(MeshShadingEXT))]
    CullPrimitiveEXT = 5299,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(LaunchIdNV)]
    LaunchIdKHR = 5319,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(LaunchSizeNV)]
    LaunchSizeKHR = 5320,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(WorldRayOriginNV)]
    WorldRayOriginKHR = 5321,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(WorldRayDirectionNV)]
    WorldRayDirectionKHR = 5322,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(ObjectRayOriginNV)]
    ObjectRayOriginKHR = 5323,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(ObjectRayDirectionNV)]
    ObjectRayDirectionKHR = 5324,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(RayTminNV)]
    RayTminKHR = 5325,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(RayTmaxNV)]
    RayTmaxKHR = 5326,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(InstanceCustomIndexNV)]
    InstanceCustomIndexKHR = 5327,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(ObjectToWorldNV)]
    ObjectToWorldKHR = 5330,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(WorldToObjectNV)]
    WorldToObjectKHR = 5331,
    #[availability(extensions(SPV_NV_ray_tracing), capabilities(RayTracingNV))]
    HitTNV = 5332,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(HitKindNV)]
    HitKindKHR = 5333,
    #[availability(extensions(SPV_NV_ray_tracing_motion_blur), capabilities(RayTracingMotionBlurNV))]
    CurrentRayTimeNV = 5334,
    #[availability(min_version = None, capabilities(RayTracingPositionFetchKHR))]
    HitTriangleVertexPositionsKHR = 5335,
    #[availability(min_version = None, capabilities(RayTracingDisplacementMicromapNV))]
    HitMicroTriangleVertexPositionsNV = 5337,
    #[availability(min_version = None, capabilities(RayTracingDisplacementMicromapNV))]
    HitMicroTriangleVertexBarycentricsNV = 5344,
    #[availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR))]
    #[alias(IncomingRayFlagsNV)]
    IncomingRayFlagsKHR = 5351,
    #[availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR))]
    RayGeometryIndexKHR = 5352,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingSpheresGeometryNV))]
    HitIsSphereNV = 5359,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingLinearSweptSpheresGeometryNV))]
    HitIsLSSNV = 5360,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingSpheresGeometryNV))]
    HitSpherePositionNV = 5361,
    #[availability(extensions(SPV_NV_shader_sm_builtins), capabilities(ShaderSMBuiltinsNV))]
    WarpsPerSMNV = 5374,
    #[availability(extensions(SPV_NV_shader_sm_builtins), capabilities(ShaderSMBuiltinsNV))]
    SMCountNV = 5375,
    #[availability(extensions(SPV_NV_shader_sm_builtins), capabilities(ShaderSMBuiltinsNV))]
    WarpIDNV = 5376,
    #[availability(extensions(SPV_NV_shader_sm_builtins), capabilities(ShaderSMBuiltinsNV))]
    SMIDNV = 5377,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingLinearSweptSpheresGeometryNV))]
    HitLSSPositionsNV = 5396,
    #[availability(min_version = None, capabilities(RayTracingDisplacementMicromapNV))]
    HitKindFrontFacingMicroTriangleNV = 5405,
    #[availability(min_version = None, capabilities(RayTracingDisplacementMicromapNV))]
    HitKindBackFacingMicroTriangleNV = 5406,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingSpheresGeometryNV))]
    HitSphereRadiusNV = 5420,
    #[availability(extensions(SPV_NV_linear_swept_spheres), capabilities(RayTracingLinearSweptSpheresGeometryNV))]
    HitLSSRadiiNV = 5421,
    #[availability(
        extensions(SPV_NV_cluster_acceleration_structure),
        capabilities(RayTracingClusterAccelerationStructureNV)
    )]
    ClusterIDNV = 5436,
    #[availability(extensions(SPV_KHR_ray_cull_mask), capabilities(RayCullMaskKHR))]
    CullMaskKHR = 6021,
}
