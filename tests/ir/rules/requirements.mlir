// Declared capabilities, extensions and version, and the target.

// Each missing capability is a fault.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%i: i32, %x: f32) "None" {
    %0 = spirv.SConvert %i : i32 to i64 // error: `Int64`, which is not declared
    %1 = "spirv.DPdxFine"(%x) : (f32) -> f32 // error: `DerivativeControl`
    spirv.Return
  }
}

// -----
// A missing extension.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer> // error: SPIR-V 1.3 or `SPV_KHR_storage_buffer_storage_class`
}

// -----
// What a later version removed.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(i32 [0]), BufferBlock>, Uniform> // error: removed from SPIR-V 1.4
}

// -----
// A clip distance that is only declared.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @x built_in("ClipDistance") : !spirv.ptr<!spirv.array<1 x f32>, Output>
}

// -----
// No entry point and no linkage.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> { // error: a module with no entry point
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// A capability from a later version.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, GroupNonUniform], []> { // error: `GroupNonUniform` needs SPIR-V 1.3
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// An extension for a later version.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], [SPV_EXT_mesh_shader]> { // error: needs SPIR-V 1.4
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// A memory model that is declared and not used.
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel], []> { // error: needs the memory model `Vulkan`
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// A version that the target does not take.
// target: vulkan1.1
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> { // error: the target takes up to 1.3
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// An optional capability.
// target: vulkan1.1
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Float64], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A capability of OpenCL.
// target: vulkan1.1
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> { // error: Vulkan doesn't have the capability `Linkage`
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A capability of Vulkan.
// target: opencl2.2
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Matrix], []> { // error: OpenCL doesn't have the capability `Matrix`
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// Logical addressing in OpenCL.
// target: opencl2.2
spirv.module Logical OpenCL { // error: addressing model `Logical`
  spirv.func @f() "None" {
    spirv.Return
  }
}

// -----
// An image with a texel type in OpenCL.
// target: opencl2.2
spirv.module Physical64 OpenCL {
  spirv.func @f(%image: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>) "None" { // error: its texel type must be void
    spirv.Return
  }
}

// -----
// Capabilities that a constant or a flag asks for.
spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader, Linkage, VulkanMemoryModel, RayQueryKHR], [SPV_KHR_ray_query]> {
  !query = !spirv.ptr<!spirv.ray_query, Function>
  !f3 = vector<3xf32>
  @device = spirv.Constant 1 : i32
  @micromap = spirv.Constant 1024 : i32
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %query: !query, %scene: !spirv.acceleration_structure, %f3: !f3, %f: f32) "None" {
    %0 = "spirv.Load"(%p, <MakePointerVisible|NonPrivatePointer, @device>) : (!spirv.ptr<i32, Workgroup>) -> i32 // alone: `VulkanMemoryModelDeviceScope`
    %0 = "spirv.Load"(%p, <MakePointerVisible|NonPrivatePointer, @micromap>) : (!spirv.ptr<i32, Workgroup>) -> i32 // alone: must be a `Scope`
    spirv.KHR.RayQueryInitialize %query, %scene, @micromap, @device, %f3, %f, %f3, %f : !query, !spirv.acceleration_structure, i32, i32, !f3, f32, !f3, f32 // alone: `RayTracingOpacityMicromapKHR`
    spirv.Return
  }
}
