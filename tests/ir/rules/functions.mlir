// Functions, entry points, execution modes and what each model may reach.

// A function that is neither defined nor imported.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" // error: its linkage must be `Import`
}

// -----
// An import with a body.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" attributes {linkage_attributes = ("f", <Import>)} { // error: can't be `Import`
    spirv.Return
  }
}

// -----
// An exported entry point.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" attributes {linkage_attributes = ("f", <Export>)} { // error: can't have linkage
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
// A call of an entry point.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.FunctionCall @main() : () -> () // error: can't be an entry point
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// SPIR-V itself allows recursion.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.FunctionCall @f() : () -> ()
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @f() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Vulkan does not.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.FunctionCall @g() : () -> ()
    spirv.Return
  }
  spirv.func @g() "None" {
    spirv.FunctionCall @f() : () -> () // error: `f` is already running
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @f() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// One name twice.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
  spirv.EntryPoint "Vertex" @main // error: another entry point has this `name`
}

// -----
// An input that is used through a call and not listed.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @x : !spirv.ptr<f32, Input>
  spirv.func @f() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<f32, Input>
    %x0 = spirv.Load "Input" %x : f32
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @f() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main // error: must list `x`
}

// -----
// From 1.4 every global is listed.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @x : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<f32, Private>
    %x0 = spirv.Load "Private" %x : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main // error: must list `x`
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Before 1.4 only inputs and outputs are.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @x : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @x // error: must be an input or output
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A variable that is listed twice.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @x : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @x, @x // error: can come only once
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Two structs of built-ins.
spirv.module Logical GLSL450 {
  !vertex = !spirv.struct<(vector<4xf32> [built_in = "Position"]), Block>
  spirv.GlobalVariable @a : !spirv.ptr<!vertex, Output>
  spirv.GlobalVariable @b : !spirv.ptr<!vertex, Output>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @a, @b // error: only one `Output` struct of built-ins
}

// -----
// A workgroup block beside a plain variable.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, WorkgroupMemoryExplicitLayoutKHR], [SPV_KHR_workgroup_memory_explicit_layout]> {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @a : !spirv.ptr<!block, Workgroup>
  spirv.GlobalVariable @b : !spirv.ptr<i32, Workgroup>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @a, @b // error: must be blocks, or none
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Workgroup blocks that do not say that they overlap.
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, WorkgroupMemoryExplicitLayoutKHR], [SPV_KHR_workgroup_memory_explicit_layout]> {
  !block = !spirv.struct<(i32 [0]), Block>
  spirv.GlobalVariable @a : !spirv.ptr<!block, Workgroup>
  spirv.GlobalVariable @b : !spirv.ptr<!block, Workgroup>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @a, @b // error: each must be `Aliased`
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A fragment shader with no origin.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main // error: must have the mode `OriginUpperLeft` or `OriginLowerLeft`
}

// -----
// Modes that exclude each other.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main // error: can have only one of
  spirv.ExecutionMode @main "OriginUpperLeft"
  spirv.ExecutionMode @main "DepthGreater"
  spirv.ExecutionMode @main "DepthLess"
}

// -----
// A mode of another model.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1 // error: `LocalSize` is only for
}

// -----
// A mode twice.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "LocalSize", 2, 1, 1 // error: already has `LocalSize`
}

// -----
// A mode once for each width.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "DenormPreserve", 32
  spirv.ExecutionMode @main "DenormPreserve", 64
}

// -----
// A mode on a plain function.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @f "LocalSize", 1, 1, 1 // error: must be an entry point
}

// -----
// An empty workgroup.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 4, 0, 1 // error: can be 0
}

// -----
// A compute shader with no size.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main // error: Vulkan needs its `LocalSize`
}

// -----
// An origin that Vulkan lacks.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginLowerLeft" // error: Vulkan doesn't have
}

// -----
// A kill that a compute shader reaches through a call.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    "spirv.Kill"() : () -> () // error: is only for `Fragment`, and a `GLCompute`
  ^dead:
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @f() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A kill that no entry point reaches.
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    "spirv.Kill"() : () -> ()
  ^dead:
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A derivative in a vertex shader.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %x = spirv.Constant 1.0 : f32
    %0 = "spirv.DPdx"(%x) : (f32) -> f32 // error: a `Vertex` entry point reaches it
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
// A derivative with no groups to take it over.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_compute_shader_derivatives]> {
  spirv.func @main() "None" {
    %x = spirv.Constant 1.0 : f32
    %0 = "spirv.DPdx"(%x) : (f32) -> f32 // error: must have a `DerivativeGroup` mode
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// A vertex from a vertex shader.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    "spirv.EmitVertex"() : () -> () // error: only for `Geometry`
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
// A barrier in an early vertex shader.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" {
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory> // error: a `Vertex` entry point reaches it
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
// A workgroup in a fragment shader.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory> // error: the scope `Workgroup` is only for
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main
  spirv.ExecutionMode @main "OriginUpperLeft"
}

// -----
// Workgroup memory in a vertex shader.
// target: vulkan1.1
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<f32, Workgroup>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<f32, Workgroup>
    %x0 = spirv.Load "Workgroup" %x : f32 // error: the `Workgroup` memory of `x` is only for
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----
// A payload outside ray tracing.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @x : !spirv.ptr<f32, RayPayloadKHR>
  spirv.func @main() "None" {
    %x = spirv.mlir.addressof @x : !spirv.ptr<f32, RayPayloadKHR>
    %x0 = spirv.Load "RayPayloadKHR" %x : f32 // error: the `RayPayloadKHR` memory of `x`
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
