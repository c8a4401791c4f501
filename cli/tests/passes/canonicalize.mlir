// Folding one sum makes the two products equal. A division by zero has no value to fold to.
// 1: spirv.IMul
// 1: spirv.UDiv
// 0: spirv.FAdd
// 1: spirv.Constant 0.75
spirv.module Logical GLSL450 {
  spirv.func @f(%x: i32) -> f32 "None" {
    %zero = spirv.Constant 0 : i32
    %two = spirv.Constant 2 : i32
    %four = spirv.Constant 4 : i32
    %half = spirv.Constant 0.5 : f32
    %quarter = spirv.Constant 0.25 : f32
    %sum = spirv.IAdd %two, %two : i32
    %a = spirv.IMul %x, %sum : i32
    %b = spirv.IMul %four, %x : i32
    %none = spirv.UDiv %two, %zero : i32
    %both = spirv.BitwiseXor %a, %none : i32
    %all = spirv.ISub %both, %b : i32
    %float = spirv.ConvertUToF %all : i32 to f32
    %factor = spirv.FAdd %half, %quarter : f32
    %result = spirv.FMul %float, %factor : f32
    spirv.ReturnValue %result : f32
  }
}
