// Floats of other formats, constants, and single ops on numbers.

// What floats of other formats can't do.
spirv.module Logical GLSL450 {
  !e4m3 = !spirv.float<8, <Float8E4M3EXT>>
  !e2m1 = !spirv.float<4, <Float4E2M1EXT>>
  spirv.GlobalVariable @tiny : !spirv.ptr<!e2m1, Workgroup> // alone: can hold a float of 4 or 6 bits
  spirv.func @f(%b: bf16, %b2: vector<2xbf16>, %q2: vector<2x!e4m3>, %f: f32) "None" {
    %dot = spirv.Dot %b2, %b2 : vector<2xbf16> -> bf16
    %wide = spirv.FConvert %b : bf16 to f32
    %0 = spirv.FSub %b, %b : bf16 // alone: can't compute with `BFloat16KHR`
    %0 = spirv.IsNan %b : bf16 // alone: can't compute with `BFloat16KHR`
    %0 = spirv.GL.Sqrt %b : bf16 // alone: can't compute with `BFloat16KHR`
    %0 = spirv.Dot %q2, %q2 : vector<2x!e4m3> -> !e4m3 // alone: can't compute with `Float8E4M3EXT`
    spirv.Return
  }
}

// -----
// Microscaling formats in Vulkan.
// target: vulkan1.3
spirv.module Logical GLSL450 {
  !e2m1 = !spirv.float<4, <Float4E2M1EXT>>
  spirv.func @f(%t: !e2m1, %f: f32, %i: i32) "None" {
    %wide = spirv.FConvert %t : !e2m1 to f32
    %part = spirv.EXT.BitcastExtract %i, %i : (i32, i32) -> !e2m1
    %0 = spirv.FConvert %f : f32 to !e2m1 // alone: `result` can't have a microscaling format
    %0 = spirv.ConvertFToS %t : !e2m1 to i32 // alone: converts only to a float
    %0 = spirv.EXT.BitcastExtract %i, %i : (i32, i32) -> f16 // alone: floats of 4 or 6 bits
    %0 = spirv.EXT.BitcastExtract %f, %i : (f32, i32) -> !e2m1 // alone: `base` must have integers
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Constants.
spirv.module PhysicalStorageBuffer64 GLSL450 {
  !row = !spirv.arm.tensor<2xi32>
  @one = spirv.Constant 1 : i32
  @poison = spirv.KHR.Poison : i32
  @pair = "spirv.ConstantComposite"([@one, @poison]) : (i32, i32) -> vector<2xi32>
  @row = "spirv.ConstantComposite"([@one, @one]) : (i32, i32) -> !row
  @rows = "spirv.ConstantComposite"([@row]) : (!row) -> !spirv.arm.tensor<1x2xi32>
  @data = "spirv.KHR.ConstantData"([1, 2]) : () -> !spirv.array<7 x i8>
  @bad = "spirv.KHR.ConstantData"([1, 2]) : () -> !spirv.array<9 x i8> // alone: takes 3 `words`
  @bad = "spirv.ConstantComposite"([@one]) : (i32) -> !row // alone: has 2 members, and 1 are given
  @bad = "spirv.ConstantComposite"([@row]) : (!row) -> !spirv.arm.tensor<1x3xi32> // alone: without its first dimension
  @bad = "spirv.ConstantNull"() : () -> !spirv.ptr<i32, PhysicalStorageBuffer> // alone: has no null value
  @bad = "spirv.ConstantNull"() : () -> !spirv.struct<(i32, !spirv.sampler)> // alone: has no null value
  @bad = "spirv.TypeId"(!spirv.arm.tensor<3x0xi32>) : () -> !spirv.token // alone: each size must be above 0
  @bad = "spirv.TypeId"(!spirv.ptr<!spirv.function<i32, []>, Private>) : () -> !spirv.token // alone: a pointer to a function
  @bad = "spirv.TypeId"(!spirv.vector_id<f32, (5 : i64)>) : () -> !spirv.token // alone: must have 32 bits
  "spirv.TypeForwardPointer"(!spirv.ptr<f32, PhysicalStorageBuffer>) : () -> () // alone: must point to a struct
  "spirv.SourceContinued"("more") : () -> () // alone: must follow the source
}

// -----
// Single ops of shaders.
spirv.module Logical GLSL450 {
  !s2 = vector<2xsi32>
  !h3 = vector<3xf16>
  spirv.func @f(%u2: vector<2xi32>, %s2: !s2, %h3: !h3, %p: !spirv.ptr<!h3, Workgroup>, %in: !spirv.ptr<f32, Input>, %d2: vector<2xf64>) "None" {
    %mixed = "spirv.SUDot"(%s2, %u2, none) : (!s2, vector<2xi32>) -> i32
    %0 = "spirv.SUDot"(%u2, %s2, none) : (vector<2xi32>, !s2) -> i32 // alone: of `vector2` must have no sign
    %0 = spirv.UDot %s2, %s2 : !s2 -> i32 // alone: of the vectors must have no sign
    %0 = spirv.CompositeConstruct %s2 : (!s2) -> !s2 // alone: at least 2 `constituents`
    %0 = spirv.AtomicExchange <Workgroup> <None> %p, %h3 : !spirv.ptr<!h3, Workgroup> // alone: 2 or 4 floats of 16 bits
    %0 = spirv.GL.InterpolateAtOffset %in, %d2 : (!spirv.ptr<f32, Input>, vector<2xf64>) -> f32 // alone: a float of 32 bits
    %0 = spirv.KHR.ConvertUToAccelerationStructure %s2 : (!s2) -> !spirv.acceleration_structure // alone: with no sign
    spirv.Return
  }
}

// -----
// Single ops of kernels.
spirv.module Physical64 OpenCL {
  !flags = !spirv.ptr<!spirv.struct<(i32)>, CrossWorkgroup>
  spirv.func @f(%p: !flags, %n: i64, %i: i32, %barrier: !spirv.named_barrier, %both: !spirv.pipe<<ReadWrite>>) "None" {
    %0 = spirv.CL.prefetch %p, %n : (!flags, i64) -> !spirv.void // alone: must point to a number or a vector
    %0 = spirv.GetNumPipePackets %both, %i, %i : (!spirv.pipe<<ReadWrite>>, i32, i32) -> i32 // alone: `ReadOnly`
    spirv.MemoryNamedBarrier %barrier, <Workgroup>, <Acquire|Release> : !spirv.named_barrier // alone: only one memory order
    spirv.Return
  }
}

// -----
// A vector read with no address.
spirv.module Logical OpenCL {
  spirv.func @f(%p: !spirv.ptr<f32, CrossWorkgroup>, %i: i32) "None" {
    %0 = spirv.CL.vloadn %i, %p, 2 : (i32, !spirv.ptr<f32, CrossWorkgroup>) -> vector<2xf32> // error: must have an address
    spirv.Return
  }
}

// -----
// A long vector can be short too.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, LongVectorEXT], [SPV_EXT_long_vector]> {
  spirv.GlobalVariable @one : !spirv.ptr<vector<1xf32>, Private>
}
