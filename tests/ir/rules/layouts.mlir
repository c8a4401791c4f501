// Vulkan's optional layouts, each with what it allows and what it still doesn't, and layouts that ops give to memory.

// A vector right after a scalar.
// target: vulkan1.0
// layout: --relax-block-layout
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [0], vector<3xf32> [4]), Block>, PushConstant>
  spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0], vector<3xf32> [8]), Block>, PushConstant> // alone: crosses a 16-byte boundary
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A dense array in a uniform block.
// target: vulkan1.1
// layout: --uniform-buffer-standard-layout
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a bind(0, 1) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0]), Block>, Uniform>
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x vector<3xf32>, stride=12> [0]), Block>, Uniform> // alone: a multiple of 16
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Vectors with no padding.
// target: vulkan1.2
// layout: --scalar-block-layout
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0], !spirv.array<4 x vector<3xf32>, stride=12> [4], f32 [52]), Block>, Uniform>
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(f32 [0], vector<2xf64> [4]), Block>, StorageBuffer> // alone: must be aligned to 8
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(vector<3xf32> [0], f32 [8]), Block>, StorageBuffer> // alone: the one before ends at 12
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// The same in workgroup memory.
// target: vulkan1.2
// layout: --workgroup-scalar-block-layout
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, WorkgroupMemoryExplicitLayoutKHR], [SPV_KHR_workgroup_memory_explicit_layout]> {
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(!spirv.array<4 x vector<3xf32>, stride=12> [0]), Block>, Workgroup>
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x vector<3xf32>, stride=12> [0]), Block>, StorageBuffer> // alone: a multiple of 16
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @a
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Runtime arrays, long vectors, and views through untyped pointers.
// target: vulkan1.3
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, UntypedPointersKHR, LongVectorEXT], [SPV_KHR_untyped_pointers, SPV_EXT_long_vector]> {
  !p = !spirv.untyped_ptr<<StorageBuffer>>
  spirv.SpecConstant @length = 6 : i32
  @x = "spirv.KHR.UntypedVariable"(<StorageBuffer>, !spirv.struct<(i32 [0]), Block>, none) {descriptor_set = 0 : i32, binding = 0 : i32} : () -> !p
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(i32 [16], !spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer> // alone: can't lie after a runtime array
  spirv.GlobalVariable @b bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.vector_id<f32, @length> [0]), Block>, StorageBuffer> // alone: whose length is specialised
  spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer> // alone: must have a `DescriptorSet`
  @b = "spirv.KHR.UntypedVariable"(<StorageBuffer>, !spirv.struct<(i32 [0])>, none) {descriptor_set = 0 : i32, binding = 1 : i32} : () -> !p // alone: must be a `Block`
  spirv.GlobalVariable @b {location = 0 : i32} : !spirv.ptr<vector<6xf32>, Input> // alone: more than 4 components
  spirv.func @main() "None" {
    %0 = spirv.KHR.UntypedAccessChain !spirv.struct<(i32 [0], f32 [5])>, @x : (!p) -> !p // alone: must be aligned to 4
    %0 = "spirv.Load"(@x, none) : (!p) -> !spirv.array<2 x vector<2xf32>, stride=4> // alone: its `ArrayStride` is 4
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @x
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
