// What Vulkan asks of each stage: built-ins, interfaces, modes and scopes.

// Built-ins and interfaces of fragment shaders.
// target: vulkan1.2
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("TessLevelInner") : !spirv.ptr<!spirv.array<2 x f32>, Output> // alone: must be a `Patch`
  spirv.GlobalVariable @x built_in("TessLevelOuter") {patch} : !spirv.ptr<!spirv.array<3 x f32>, Output> // alone: an array of 4 `f32`
  spirv.GlobalVariable @x built_in("ObjectToWorldKHR") : !spirv.ptr<!spirv.matrix<3 x vector<4xf32>>, Input> // alone: a matrix of 4
  spirv.GlobalVariable @x built_in("FragDepth") : !spirv.ptr<f32, Input> // alone: must be an output
  spirv.GlobalVariable @x built_in("TileOffsetQCOM") : !spirv.ptr<vector<2xi32>, Output> // alone: must be an input
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(i32 [built_in = "NumSubgroups"]), Block>, Input> // alone: only for a variable
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(f32 [Invariant])>, Private> // alone: an `Invariant` member
  spirv.GlobalVariable @x {location = 0 : i32, component = 1 : i32} : !spirv.ptr<f64, Output> // alone: must be 0 or 2
  spirv.GlobalVariable @x {location = 0 : i32, component = 0 : i32} : !spirv.ptr<!spirv.struct<(f32)>, Output> // alone: only for a number or a vector
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(vector<4xf32> [built_in = "FragCoord"])>, Input> // +
  spirv.EntryPoint "Fragment" @main as "other", @x // alone: must be a `Block` to hold built-ins
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [Location = 1])> [Location = 0]), Block>, Input> // +
  spirv.EntryPoint "Fragment" @main as "other", @x // alone: a struct inside its block
  spirv.ExecutionMode @main "EarlyAndLateFragmentTestsAMD" // +
  spirv.ExecutionMode @main "StencilRefLessBackAMD" // +
  spirv.ExecutionMode @main "StencilRefGreaterBackAMD" // alone: can have only one of
  spirv.ExecutionMode @main "TileShadingRateQCOM", 2, 2, 1 // alone: is only for `GLCompute`
  spirv.ExecutionModeId @main "OpacityMicromapIdKHR", (1 : i32) // alone: must be a Boolean
}

// -----
// A depth with no mode.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("FragDepth") : !spirv.ptr<f32, Output>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<f32, Output>
    %0 = spirv.Load "Output" %x : f32 // error: must have the mode `DepthReplacing`
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @x
  spirv.ExecutionMode @main "OriginUpperLeft"
}

// -----
// A layer from a vertex shader.
// target: vulkan1.1
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Geometry], []> {
  spirv.GlobalVariable @x built_in("Layer") : !spirv.ptr<i32, Output>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<i32, Output>
    %0 = spirv.Load "Output" %x : i32 // error: needs the capability `ShaderLayer`
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @x
}

// -----
// A primitive's number with no stage that makes one.
// target: vulkan1.2
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [RayTracingKHR], [SPV_KHR_ray_tracing]> {
  spirv.GlobalVariable @x built_in("PrimitiveId") {flat} : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<i32, Input>
    %0 = spirv.Load "Input" %x : i32 // error: needs the capability `Geometry`
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @x
  spirv.ExecutionMode @main "OriginUpperLeft"
}

// -----
// A view in a compute shader.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("ViewIndex") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<i32, Input>
    %0 = spirv.Load "Input" %x : i32 // error: is not an input of `GLCompute`
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A blend index before the fragment shader.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {location = 0 : i32, index = 1 : i32} : !spirv.ptr<f32, Output> // error: only for an output of `Fragment`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @x
}

// -----
// A mesh of at most 6 vertices and 2 triangles.
// target: vulkan1.3
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [MeshShadingEXT, MeshShadingNV], [SPV_EXT_mesh_shader, SPV_NV_mesh_shader]> {
  @n2 = spirv.Constant 2 : i32
  @n6 = spirv.Constant 6 : i32
  spirv.GlobalVariable @corners built_in("PrimitiveTriangleIndicesEXT") : !spirv.ptr<!spirv.array<2 x vector<3xi32>>, Output>
  spirv.func @main() "None" {
    spirv.EXT.SetMeshOutputs @n6, @n2 : i32, i32
    spirv.EXT.SetMeshOutputs @n6, @n6 : i32, i32 // alone: the `OutputPrimitivesEXT` of its entry point is 2
    spirv.Return
  }
  spirv.func @task() "None" {
    spirv.Return
  }
  spirv.EntryPoint "MeshEXT" @main, @corners
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "OutputVertices", 6
  spirv.ExecutionMode @main "OutputPrimitivesEXT", 2
  spirv.ExecutionMode @main "OutputTrianglesEXT"
  spirv.GlobalVariable @x {location = 0 : i32} : !spirv.ptr<f32, Output> // +
  spirv.EntryPoint "MeshEXT" @main as "other", @x // alone: must be an array
  spirv.GlobalVariable @x {location = 0 : i32, per_primitive_ext} : !spirv.ptr<f32, Input> // +
  spirv.EntryPoint "MeshEXT" @main as "other", @x // alone: only for `Output` memory
  spirv.EntryPoint "TaskEXT" @task // alone: needs its `LocalSize`
  spirv.ExecutionMode @task "LocalSize", 1, 1, 1 // +
  spirv.EntryPoint "TaskNV" @task // alone: both the EXT and the NV models
}

// -----
// The indices of points, in a mesh of triangles.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("PrimitivePointIndicesEXT") : !spirv.ptr<!spirv.array<2 x i32>, Output> // error: needs the mode `OutputPoints`
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<!spirv.array<2 x i32>, Output>
    %0 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %x[%0] : !spirv.ptr<!spirv.array<2 x i32>, Output>, i32 -> !spirv.ptr<i32, Output>
    spirv.Return
  }
  spirv.EntryPoint "MeshEXT" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "OutputVertices", 6
  spirv.ExecutionMode @main "OutputPrimitivesEXT", 2
  spirv.ExecutionMode @main "OutputTrianglesEXT"
}

// -----
// A flag for each vertex, where it is for each primitive.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("CullPrimitiveEXT") {per_primitive_ext} : !spirv.ptr<!spirv.array<6 x i1>, Output> // error: must have 2 elements
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<!spirv.array<6 x i1>, Output>
    %0 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %x[%0] : !spirv.ptr<!spirv.array<6 x i1>, Output>, i32 -> !spirv.ptr<i1, Output>
    spirv.Return
  }
  spirv.EntryPoint "MeshEXT" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "OutputVertices", 6
  spirv.ExecutionMode @main "OutputPrimitivesEXT", 2
  spirv.ExecutionMode @main "OutputTrianglesEXT"
}

// -----
// Such a flag that is not decorated.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("CullPrimitiveEXT") : !spirv.ptr<!spirv.array<2 x i1>, Output> // error: must be `PerPrimitiveEXT`
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<!spirv.array<2 x i1>, Output>
    %0 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %x[%0] : !spirv.ptr<!spirv.array<2 x i1>, Output>, i32 -> !spirv.ptr<i1, Output>
    spirv.Return
  }
  spirv.EntryPoint "MeshEXT" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "OutputVertices", 6
  spirv.ExecutionMode @main "OutputPrimitivesEXT", 2
  spirv.ExecutionMode @main "OutputTrianglesEXT"
}

// -----
// A workgroup of 3 by 2, and its scopes.
// target: vulkan1.3
spirv.module Logical Vulkan {
  !p = !spirv.ptr<i32, Workgroup>
  @bad = "spirv.TypeId"(!spirv.coopmatrix<8x8xf32, Device, MatrixA>) : () -> !spirv.token // alone: its scope must be
  @size = spirv.Constant distinct dense<[3, 2]> : vector<2xi32> {built_in = "WorkgroupSize"} // alone: must be `vector<3xi32>`
  spirv.func @f(%p: !p, %i: i32, %ballot: vector<4xi32>) "None" {
    %0 = spirv.KHR.ReadClock <Workgroup> : () -> i64 // alone: `Subgroup` or `Device` in Vulkan
    %0 = spirv.GroupNonUniformBallotBitCount <Subgroup> <ClusteredReduce> %ballot : vector<4xi32> -> i32 // alone: `operation` must be
    %0 = spirv.AtomicCompareExchange <Workgroup> <None> <Acquire|WorkgroupMemory> %p, %i, %i : !p // alone: a stronger order
    %0 = spirv.AtomicCompareExchange <Workgroup> <Volatile> <None> %p, %i, %i : !p // alone: must be `Volatile` if
    %0 = spirv.AtomicCompareExchange <Workgroup> <Acquire|WorkgroupMemory> <Acquire|ImageMemory> %p, %i, %i : !p // alone: more memory
    spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory|Volatile> // alone: only for an atomic op
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <Acquire|WorkgroupMemory> // alone: can't acquire
    spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <Release|WorkgroupMemory> // alone: can't release
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 3, 2, 1
  spirv.ExecutionMode @main "DerivativeGroupQuadsKHR" // alone: must be even
  spirv.ExecutionMode @main "DerivativeGroupLinearKHR" // alone: a multiple of 4 invocations
  spirv.ExecutionMode @main "TileShadingRateQCOM", 2, 2, 1 // alone: decides the size of its workgroups
  spirv.ExecutionModeId @main "FPFastMathDefault", f32, (1048576 : i32) // alone: an `FPFastMathMode` as its flags
  spirv.EntryPoint "GLCompute" @tiled // +
  spirv.ExecutionMode @tiled "TileShadingRateQCOM", 2, 6, 1 // +
  spirv.func @tiled() "None" { spirv.Return } // alone: powers of 2
}

// -----
// Scopes that Vulkan 1.0 and GLSL's memory model lack.
// target: vulkan1.0
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.MemoryBarrier <Subgroup>, <Acquire|UniformMemory> // alone: a capability for subgroups
    spirv.MemoryBarrier <Workgroup>, <Acquire|UniformMemory> // alone: needs the `Vulkan` memory model
    spirv.Return
  }
  spirv.EntryPoint "TessellationControl" @main
}

// -----
// Hit objects outside their stages.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  @n1 = spirv.Constant 1 : i32
  spirv.func @main() "None" {
    %hit = spirv.Variable : !spirv.ptr<!spirv.hit_object, Function>
    spirv.EXT.HitObjectRecordEmpty %hit : !spirv.ptr<!spirv.hit_object, Function>
    spirv.EXT.ReorderThreadWithHint @n1, @n1 : i32, i32 // alone: only for `RayGenerationKHR`
    spirv.Return
  }
  spirv.EntryPoint "MissKHR" @main
  spirv.EntryPoint "AnyHitKHR" @main as "other" // alone: `AnyHitKHR` entry point reaches it
}
