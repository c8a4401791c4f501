// Single ops of vendors.

// Arm's tensors.
spirv.module Logical Vulkan {
  !x = !spirv.arm.tensor<?x?xf32>
  !at = !spirv.array<2 x i32>
  @n2 = spirv.Constant 2 : i32
  @half = spirv.Constant 0.5 : f32
  spirv.func @f(%x: !x, %unranked: !spirv.arm.tensor<*xf32>, %at: !at, %far: !spirv.array<3 x i32>, %i: i32) "None" {
    %run = spirv.ARM.TensorRead %x, %at, <OutOfBoundsValueARM, @half> : (!x, !at) -> !spirv.array<4 x f32>
    %0 = spirv.ARM.TensorRead %x, %at : (!x, !at) -> i32 // alone: an element of `tensor`
    %0 = spirv.ARM.TensorRead %x, %far : (!x, !spirv.array<3 x i32>) -> f32 // alone: an element for each dimension
    %0 = spirv.ARM.TensorRead %unranked, %at : (!spirv.arm.tensor<*xf32>, !at) -> f32 // alone: a tensor that has a rank
    %0 = spirv.ARM.TensorRead %x, %at, <OutOfBoundsValueARM, @n2> : (!x, !at) -> f32 // alone: with the element type
    %0 = spirv.ARM.TensorRead %x, %at, <MakeElementVisibleARM, @n2> : (!x, !at) -> f32 // alone: needs `NonPrivateElementARM`
    spirv.ARM.TensorWrite %x, %at, @half, <OutOfBoundsValueARM, @half> : !x, !at, f32 // alone: doesn't apply
    %0 = spirv.ARM.TensorQuerySize %x, %i : (!x, i32) -> i32 // alone: `dimension` must be a constant
    %0 = spirv.ARM.TensorQuerySize %x, @n2 : (!x, i32) -> i32 // alone: below the rank
    spirv.Return
  }
}

// -----
// Valve's dot products, with no capability for bfloat16.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, BFloat16TypeKHR, DotProductFloat16AccFloat32VALVE], [SPV_VALVE_mixed_float_dot_product, SPV_KHR_bfloat16]> {
  !h2 = vector<2xf16>
  !b2 = vector<2xbf16>
  spirv.func @f(%h2: !h2, %b2: !b2, %f: f32, %h: f16) "None" {
    %sum = spirv.VALVE.FDot2MixAcc32 %h2, %h2, %f : (!h2, !h2, f32) -> f32
    %0 = spirv.VALVE.FDot2MixAcc32 %h2, %h2, %h : (!h2, !h2, f16) -> f32 // alone: `accumulator`
    %0 = spirv.VALVE.FDot2MixAcc32 %h2, %h2, %h : (!h2, !h2, f16) -> f16 // alone: `result` must be a float of 32 bits
    %0 = spirv.VALVE.FDot2MixAcc32 %b2, %b2, %f : (!b2, !b2, f32) -> f32 // alone: `DotProductBFloat16AccVALVE`
    spirv.Return
  }
}

// -----
// Intel's predicated accesses.
spirv.module Physical64 OpenCL {
  !p = !spirv.ptr<f32, CrossWorkgroup>
  spirv.func @f(%p: !p, %flag: i1, %f: f32, %i: i32) "None" {
    %read = spirv.INTEL.PredicatedLoad %p, %flag, %f : (!p, i1, f32) -> f32
    %0 = spirv.INTEL.PredicatedLoad %p, %flag, %i : (!p, i1, i32) -> f32 // alone: `default_value`
    spirv.INTEL.PredicatedStore %p, %i, %flag : !p, i32, i1 // alone: the pointee type
    spirv.INTEL.PredicatedStore %p, %f, %flag, <Volatile> : !p, f32, i1 // alone: can't be `Volatile`
    spirv.Return
  }
}

// -----
// NVIDIA's raw access chains and hit objects.
spirv.module PhysicalStorageBuffer64 GLSL450 {
  !base = !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>
  !far = !spirv.ptr<i32, PhysicalStorageBuffer>
  !p = !spirv.ptr<i32, StorageBuffer>
  !hit = !spirv.ptr<!spirv.NV.hit_object, Function>
  @n0 = spirv.Constant 0 : i32
  @n4 = spirv.Constant 4 : i32
  spirv.func @f(%base: !base, %far: !far {aliased}, %hit: !hit, %i: i32) "None" {
    %word = spirv.NV.RawAccessChain %base, @n4, %i, %i, <RobustnessPerElementNV> : (!base, i32, i32, i32) -> !p
    %0 = spirv.NV.RawAccessChain %base, %i, %i, %i : (!base, i32, i32, i32) -> !p // alone: a plain constant
    %0 = spirv.NV.RawAccessChain %base, @n4, %i, %i : (!base, i32, i32, i32) -> !base // alone: can't point to an array
    %0 = spirv.NV.RawAccessChain %base, @n4, %i, %i : (!base, i32, i32, i32) -> !spirv.ptr<i32, Private> // alone: the storage class of `base`
    %0 = spirv.NV.RawAccessChain %base, @n0, %i, %i, <RobustnessPerElementNV> : (!base, i32, i32, i32) -> !p // alone: above 0
    %0 = spirv.NV.RawAccessChain %base, @n4, %i, %i, <RobustnessPerElementNV|RobustnessPerComponentNV> : (!base, i32, i32, i32) -> !p // alone: not both
    %0 = spirv.NV.RawAccessChain %far, @n4, %i, %i, <RobustnessPerComponentNV> : (!far, i32, i32, i32) -> !far // alone: has no bounds
    %0 = spirv.NV.HitObjectIsMiss %hit : (!hit) -> f32 // alone: `result` must be
    spirv.NV.ReorderThreadWithHitObject %hit, %i : !hit, i32 // alone: given together
    spirv.Return
  }
}

// -----
// Handles of an odd width.
spirv.module Logical GLSL450 {
  "spirv.NV.SamplerImageAddressingMode"(48) : () -> () // error: must be 32 or 64
}

// -----
// Handles of no width.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, BindlessTextureNV], [SPV_NV_bindless_texture]> { // error: needs a `spirv.NV.SamplerImageAddressingMode`
}
