// Decorations, and the types that they shape.

// A binding on a value.
spirv.module Logical GLSL450 {
  spirv.func @f(%i: i32) "None" {
    %0 = spirv.IAdd %i, %i {binding = 0 : i32} : i32 // error: `Binding` is only for a variable
    spirv.Return
  }
}

// -----
// A promise not to wrap on an op that can not.
spirv.module Logical GLSL450 {
  spirv.func @f(%i: i32) "None" {
    %0 = spirv.UDiv %i, %i {no_signed_wrap} : i32 // error: arithmetic that can wrap
    spirv.Return
  }
}

// -----
// A rounding mode on arithmetic.
spirv.module Logical GLSL450 {
  spirv.func @f(%x: f32) "None" {
    %0 = spirv.FNegate %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTE>} : f32 // error: only for `spirv.FConvert`
    spirv.Return
  }
}

// -----
// A specialisation id on a variable.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {spec_id = 1 : i32} : !spirv.ptr<i32, Private> // error: scalar specialisation constant
}

// -----
// A matrix order on a variable.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {row_major} : !spirv.ptr<i32, Private> // error: only for a member
}

// -----
// Two locations.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {location = 0 : i32, location = 1 : i32} : !spirv.ptr<f32, Input> // error: `Location` can come only once
}

// -----
// Decorations that conflict.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {restrict, aliased} : !spirv.ptr<f32, Private> // error: `Restrict` and `Aliased` can't go together
}

// -----
// A read-only input.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {non_writable} : !spirv.ptr<f32, Input> // error: only for a buffer or a storage image
}

// -----
// A component in private memory.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x {component = 1 : i32} : !spirv.ptr<f32, Private> // error: only for an input or output
}

// -----
// Coherence in the Vulkan memory model.
spirv.module Logical Vulkan {
  spirv.GlobalVariable @x {coherent} : !spirv.ptr<f32, Workgroup> // error: not in the `Vulkan` memory model
}

// -----
// The workgroup size as a variable.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input> // error: only for a constant
}

// -----
// A block in a block.
spirv.module Logical GLSL450 {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(!block [0]), Block>, Uniform> // error: member 0 can't be or hold a block
}

// -----
// Blocks with a stride.
spirv.module Logical GLSL450 {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.array<2 x !block, stride=16>, Uniform> // error: an array of blocks can't have
}

// -----
// Built-ins beside other members.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(f32 [built_in = "PointSize"], f32)>, Output> // error: all members must be built-ins
}

// -----
// Built-ins in an inner struct.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<!spirv.struct<(!spirv.struct<(vector<4xf32> [built_in = "Position"]), Block>)>, Output> // error: can't be a struct of built-ins
}

// -----
// A signed integer in a kernel.
spirv.module Physical64 OpenCL {
  spirv.GlobalVariable @x : !spirv.ptr<si32, Workgroup> // error: must be signless
}

// -----
// Uniformity and rounding.
spirv.module Logical GLSL450 {
  @half = spirv.Constant 0.5 : f32
  @n9 = spirv.Constant 9 : i32
  spirv.func @g() "None" {
    spirv.Return
  }
  spirv.func @f(%d: f64, %p: !spirv.ptr<f32, Output>) "None" {
    %0 = "spirv.FunctionCall"(@g, []) {uniform} : (!spirv.function<!spirv.void, []>) -> !spirv.void // alone: is only for a value
    %0 = spirv.FNegate %d {uniform_id = @half} : f64 // alone: must take a `Scope`
    %0 = spirv.FNegate %d {uniform_id = @n9} : f64 // alone: must take a `Scope`
    %0 = spirv.FConvert %d {fp_rounding_mode = "RTZ"} : f64 to f32 // +
    spirv.Store "Output" %p, %0 : f32 // alone: can only store it as 16-bit floats
    spirv.Branch ^next // +
  ^next {no_signed_wrap}: // alone: on a block, `NoSignedWrap`
    spirv.Return
  }
}

// -----
// A constant that overrides the default for floats, and a mode that takes no constant.
spirv.module Physical64 OpenCL {
  @one = spirv.Constant 1.0 : f32
  @two = spirv.FAdd @one, @one {no_contraction} : f32
  @any = spirv.Undef : i32
  spirv.func @main() "None" {
    %0 = spirv.FNegate @two : f32 // alone: nor take a constant that is
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionModeId @main "FPFastMathDefault", f32, (0 : i32)
  spirv.ExecutionModeId @main "SubgroupsPerWorkgroupId", @any // alone: must be constants
}
