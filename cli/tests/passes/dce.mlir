// A call has unknown effects, so it keeps its callee.
// 0: spirv.IAdd
// 0: @unused
// 1: spirv.func @called
spirv.module Logical GLSL450 {
  spirv.func @called(%x: i32) -> i32 "None" {
    %sum = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %x : i32
  }
  spirv.func @unused() "None" {
    spirv.Return
  }
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %ignored = spirv.FunctionCall @called(%one) : (i32) -> i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
