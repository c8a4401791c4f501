// Variable pointers by their origin, untyped pointers, physical addresses, and descriptor heaps.

// Variable pointers that can't leave their buffer.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, VariablePointersStorageBuffer], []> {
  !block = !spirv.struct<(i32 [0], !spirv.rtarray<i32, stride=4> [4]), Block>
  !buffer = !spirv.ptr<!block, StorageBuffer>
  !grid = !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride=8]), Block>, StorageBuffer>
  !column = !spirv.ptr<vector<2xf32>, StorageBuffer>
  @n0 = spirv.Constant 0 : i32
  spirv.GlobalVariable @a : !buffer
  spirv.GlobalVariable @b : !buffer
  spirv.GlobalVariable @m : !grid
  spirv.func @f(%flag: i1) "None" {
    %a = spirv.mlir.addressof @a : !buffer
    %b = spirv.mlir.addressof @b : !buffer
    %m = spirv.mlir.addressof @m : !grid
    %same = spirv.Select %flag, %a, %a : i1, !buffer
    %0 = spirv.Select %flag, %a, %b : i1, !buffer // alone: choosing between two buffers
    %0 = spirv.ArrayLength %same, 1 : (!buffer) -> i32 // alone: can't be a variable pointer
    %column = spirv.AccessChain %m[@n0, @n0] : !grid, i32, i32 -> !column // +
    %none = spirv.Undef : !column // +
    %0 = spirv.Select %flag, %column, %none : i1, !column // alone: a column or a component of a matrix
    spirv.SelectionMerge ^join, <None> // +
    spirv.BranchConditional %flag, ^other, ^join(%a : !buffer) // +
  ^other: // +
    spirv.Branch ^join(%b : !buffer) // +
  ^join(%either: !buffer): // alone: choosing between two buffers
    spirv.Return
  }
}

// -----
// Untyped pointers.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, VariablePointers, UntypedPointersKHR, WorkgroupMemoryExplicitLayoutKHR], [SPV_KHR_untyped_pointers, SPV_KHR_workgroup_memory_explicit_layout]> {
  !block = !spirv.struct<(i32 [0]), Block>
  !p = !spirv.untyped_ptr<<StorageBuffer>>
  @n0 = spirv.Constant 0 : i32
  @n6 = spirv.Constant 6 : i32
  @n8 = spirv.Constant 8 : i32
  @minus = spirv.Constant -4 : si32
  @one = "spirv.KHR.UntypedVariable"(<StorageBuffer>, !block, none) : () -> !p
  @many = "spirv.KHR.UntypedVariable"(<StorageBuffer>, !spirv.array<2 x !block>, none) : () -> !p
  @folded = spirv.KHR.UntypedAccessChain !block, @one, @n0 : (!p, i32) -> !p // alone: needs the capability `Kernel`
  spirv.func @f(%flag: i1) "None" {
    %chosen = spirv.Select %flag, @one, @one : i1, !p
    spirv.CopyMemorySized @one, @one, @n8 : !p, !p, i32
    spirv.CopyMemorySized @one, @one, @n6 : !p, !p, i32 // alone: a multiple of 4
    spirv.CopyMemorySized @one, @one, @minus : !p, !p, si32 // alone: can't be negative
    %0 = spirv.KHR.UntypedAccessChain !block, @many, @n0 : (!p, i32) -> !p // alone: since one is an array of blocks
    %0 = spirv.KHR.UntypedAccessChain !p, @one : (!p) -> !p // alone: `base_type` can't be a pointer
    %0 = spirv.KHR.UntypedPtrAccessChain !block, @one, @n6 : (!p, i32) -> !p // alone: `element` must be 0
    %0 = spirv.KHR.UntypedInBoundsPtrAccessChain i32, @one, @n0 : (!p, i32) -> !p // alone: with logical addressing
    %0 = spirv.Select %flag, @one, @many : i1, !p // alone: can't point to an array of blocks
    %0 = "spirv.Load"(%chosen, none) : (!p) -> !spirv.matrix<2 x vector<2xf32>> // alone: can't point to a matrix
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  @bare = "spirv.KHR.UntypedVariable"(<Workgroup>, i32, none) : () -> !spirv.untyped_ptr<<Workgroup>> // +
  spirv.EntryPoint "GLCompute" @main, @bare // alone: must be a `Block`
}

// -----
// Physical addresses in Vulkan.
// target: vulkan1.2
spirv.module PhysicalStorageBuffer64 GLSL450 {
  !p = !spirv.ptr<vector<2xf64>, PhysicalStorageBuffer>
  spirv.func @f(%p: !p {aliased}) "None" {
    %pair = spirv.Load "PhysicalStorageBuffer" %p ["Aligned", 8] : vector<2xf64>
    %0 = spirv.Load "PhysicalStorageBuffer" %p ["Aligned", 4] : vector<2xf64> // alone: has 8 bytes
    "spirv.CopyMemory"(%p, %p, <Aligned, 8>, <Volatile>) : (!p, !p) -> () // alone: `source` is a physical address
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Descriptor heaps.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  !p = !spirv.untyped_ptr<<UniformConstant>>
  !image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
  !block = !spirv.struct<(i32 [0]), Block>
  @n0 = spirv.Constant 0 : i32
  @n64 = spirv.Constant 64 : i32
  @half = spirv.Constant 0.5 : f32
  !odd = !spirv.struct<(!spirv.sampler [offset_id_ext = @n0], f32 [offset_id_ext = (66 : i32)]), Block>
  @resources = "spirv.KHR.UntypedVariable"(<UniformConstant>, none, none) {built_in = "ResourceHeapEXT"} : () -> !p
  @samplers = "spirv.KHR.UntypedVariable"(<UniformConstant>, none, none) {built_in = "SamplerHeapEXT"} : () -> !p
  @bad = "spirv.KHR.UntypedVariable"(<Uniform>, none, none) {built_in = "SamplerHeapEXT"} : () -> !spirv.untyped_ptr<<Uniform>> // alone: must be in `UniformConstant`
  @bad = "spirv.TypeId"(!spirv.untyped_ptr<<Private>>) : () -> !spirv.token // alone: has no untyped pointers
  @bad = "spirv.TypeId"(!spirv.struct<(!spirv.sampled_image<!image>)>) : () -> !spirv.token // alone: can't be or hold an image
  !bad = !spirv.rtarray<!image> {array_stride_id_ext = @n0} // +
  @bad = "spirv.TypeId"(!bad) : () -> !spirv.token // alone: can't be 0
  !bad = !spirv.rtarray<!image> {array_stride_id_ext = @half} // +
  @bad = "spirv.TypeId"(!bad) : () -> !spirv.token // alone: an integer of 32 bits
  !bad = !spirv.rtarray<f32> {array_stride_id_ext = @n64} // +
  @bad = "spirv.TypeId"(!bad) : () -> !spirv.token // alone: holds a descriptor
  !bad = !spirv.rtarray<!image> {offset_id_ext = @n64} // +
  @bad = "spirv.TypeId"(!bad) : () -> !spirv.token // alone: only for a member
  spirv.GlobalVariable @bad bind(0, 0) : !spirv.ptr<!spirv.array<2 x !image, stride=64>, UniformConstant> // alone: can't have offsets, strides
  spirv.func @main() "None" {
    %sampler = "spirv.Load"(@samplers, none) : (!p) -> !spirv.sampler
    %buffer = spirv.EXT.BufferPointer @resources : (!p) -> !spirv.ptr<!block, Uniform>
    %0 = "spirv.Load"(@samplers, none) : (!p) -> !image // alone: from the `ResourceHeapEXT`
    %0 = spirv.EXT.BufferPointer @samplers : (!p) -> !spirv.ptr<!block, Uniform> // alone: must point into the `ResourceHeapEXT`
    %0 = spirv.EXT.BufferPointer @resources {non_writable} : (!p) -> !spirv.ptr<!block, Uniform> // alone: not for a uniform buffer
    %0 = spirv.EXT.BufferPointer @resources : (!p) -> !spirv.ptr<!spirv.struct<(f32 [6]), Block>, Uniform> // alone: must be aligned to 4
    %0 = spirv.KHR.UntypedAccessChain !spirv.rtarray<!image>, @resources, @n0 : (!p, i32) -> !p // alone: must have an `ArrayStride`
    %0 = spirv.KHR.UntypedAccessChain !odd, @samplers, @n0 : (!p, i32) -> !p // alone: is at 66, and must be aligned to 4
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
