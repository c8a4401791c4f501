// Variables, logical pointers, narrow numbers, scopes and memory semantics.

// A Boolean in a buffer.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(i1 [0]), Block>, Uniform> // error: a Boolean has no layout
}

// -----
// A Boolean that is a built-in.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("FrontFacing") : !spirv.ptr<i1, Input>
}

// -----
// An input with an initializer.
spirv.module Logical GLSL450 {
  @one = spirv.Constant 1 : i32
  spirv.GlobalVariable @x initializer(@one) : !spirv.ptr<i32, Input> // error: can't have an `initializer`
}

// -----
// An import with an initializer.
spirv.module Logical GLSL450 {
  @one = spirv.Constant 1 : i32
  spirv.GlobalVariable @x initializer(@one) {linkage_attributes = ("x", <Import>)} : !spirv.ptr<i32, Private> // error: an imported variable
}

// -----
// A variable at a physical address.
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<i32, PhysicalStorageBuffer> // error: reached only by address
}

// -----
// A pointer in shared memory.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.ptr<i32, Workgroup>, Workgroup> // error: can hold a logical pointer
}

// -----
// A pointer that can never vary, kept in a struct.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(!spirv.ptr<i32, Private>)>, Private> // error: a pointer in it must point into
}

// -----
// A choice of workgroup pointers, whose capability is inferred.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %p: !spirv.ptr<i32, Workgroup>) "None" {
    %0 = "spirv.Select"(%c, %p, %p) : (i1, !spirv.ptr<i32, Workgroup>, !spirv.ptr<i32, Workgroup>) -> !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}

// -----
// The same, where the capability is not declared.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [VariablePointersStorageBuffer, Linkage], []> {
  spirv.func @f(%c: i1, %p: !spirv.ptr<i32, Workgroup>) "None" {
    %0 = "spirv.Select"(%c, %p, %p) : (i1, !spirv.ptr<i32, Workgroup>, !spirv.ptr<i32, Workgroup>) -> !spirv.ptr<i32, Workgroup> // error: needs the capability `VariablePointers`
    spirv.Return
  }
}

// -----
// A choice of local pointers.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %p: !spirv.ptr<i32, Function>) "None" {
    %0 = "spirv.Select"(%c, %p, %p) : (i1, !spirv.ptr<i32, Function>, !spirv.ptr<i32, Function>) -> !spirv.ptr<i32, Function> // error: `result` is a variable pointer
    spirv.Return
  }
}

// -----
// A local pointer along an edge.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" { // error: argument 0 of block 1 is a variable pointer
    spirv.Branch ^a(%p : !spirv.ptr<i32, Function>)
  ^a(%q: !spirv.ptr<i32, Function>):
    spirv.Return
  }
}

// -----
// A choice of matrices.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %p: !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup>) "None" {
    %0 = "spirv.Select"(%c, %p, %p) : (i1, !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup>, !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup>) -> !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup> // error: can't point to a matrix
    spirv.Return
  }
}

// -----
// A pointer as data.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
    %0 = spirv.CompositeConstruct %p : (!spirv.ptr<i32, Function>) -> !spirv.struct<(!spirv.ptr<i32, Function>)> // error: can't be a pointer with logical addressing
    spirv.Return
  }
}

// -----
// A part of a variable as an argument.
spirv.module Logical GLSL450 {
  spirv.func @g(%p: !spirv.ptr<i32, Function>) "None" {
    spirv.Return
  }
  spirv.func @f(%v: !spirv.ptr<vector<2xi32>, Function>, %i: i32) "None" {
    %0 = spirv.AccessChain %v[%i] : !spirv.ptr<vector<2xi32>, Function>, i32 -> !spirv.ptr<i32, Function>
    spirv.FunctionCall @g(%0) : (!spirv.ptr<i32, Function>) -> () // error: a whole variable or parameter
    spirv.Return
  }
}

// -----
// A stored number can be resized.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.func @f(%0: i16) "None" {
    %1 = spirv.UConvert %0 : i16 to i32
    spirv.Return
  }
}

// -----
// It can not be computed with.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.func @f(%0: i16) "None" {
    %1 = spirv.Not %0 : i16 // error: only be stored, copied or resized without the capability `Int16`
    spirv.Return
  }
}

// -----
// Nor be a constant.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.func @f() "None" {
    %0 = spirv.Constant 1 : i16
    %1 = spirv.UConvert %0 : i16 to i32 // error: needs the capability `Int16`
    spirv.Return
  }
}

// -----
// Each kind of memory has its own capability.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(i16 [0]), Block>, PushConstant> // error: `StoragePushConstant16`
}

// -----
// A scope that is not a constant.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd %i <None> %p, %i : !spirv.ptr<i32, Workgroup> // error: must be a plain constant
    spirv.Return
  }
}

// -----
// Two memory orders.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd <Device> <Acquire|Release> %p, %i : !spirv.ptr<i32, Workgroup> // error: one memory order
    spirv.Return
  }
}

// -----
// A release where nothing is written.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicCompareExchange <Device> <Release> <Release> %p, %i, %i : !spirv.ptr<i32, Workgroup> // error: the op then only reads
    spirv.Return
  }
}

// -----
// A step through a buffer with no stride.
spirv.module Logical GLSL450 {
  spirv.func @f(%p: !spirv.ptr<i32, StorageBuffer>, %i: i32) "None" {
    %0 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer> // error: must have an `ArrayStride`
    spirv.Return
  }
}

// -----
// An order that the Vulkan memory model lacks.
spirv.module Logical Vulkan {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd <Workgroup> <SequentiallyConsistent|WorkgroupMemory> %p, %i : !spirv.ptr<i32, Workgroup> // error: can't be `SequentiallyConsistent`
    spirv.Return
  }
}

// -----
// An order for no memory.
spirv.module Logical Vulkan {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd <Workgroup> <Acquire> %p, %i : !spirv.ptr<i32, Workgroup> // error: both a memory order and a kind of memory
    spirv.Return
  }
}

// -----
// Availability with no release.
spirv.module Logical Vulkan {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd <Workgroup> <Acquire|WorkgroupMemory|MakeAvailable> %p, %i : !spirv.ptr<i32, Workgroup> // error: must release
    spirv.Return
  }
}

// -----
// The device scope in the Vulkan memory model.
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel], []> {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %i: i32) "None" {
    %0 = spirv.AtomicIAdd <Device> <None> %p, %i : !spirv.ptr<i32, Workgroup> // error: `VulkanMemoryModelDeviceScope`
    spirv.Return
  }
}

// -----
// A scope that Vulkan lacks.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.ControlBarrier <Workgroup>, <CrossDevice>, <None> // error: can't be `CrossDevice`
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A barrier for a whole device.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.ControlBarrier <Device>, <Device>, <None> // error: must be `Workgroup` or `Subgroup`
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A sampled image that outlives its block.
spirv.module Logical GLSL450 {
  !image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
  spirv.func @f(%image: !image, %sampler: !spirv.sampler) "None" {
    %0 = "spirv.SampledImage"(%image, %sampler) : (!image, !spirv.sampler) -> !spirv.sampled_image<!image>
    spirv.Branch ^a
  ^a:
    %1 = "spirv.Image"(%0) : (!spirv.sampled_image<!image>) -> !image // error: in the same block
    spirv.Return
  }
}

// -----
// An image along an edge.
spirv.module Logical GLSL450 {
  !image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
  spirv.func @f(%image: !image) "None" { // error: argument 0 of block 1 can't be
    spirv.Branch ^a(%image : !image)
  ^a(%0: !image):
    spirv.Return
  }
}
