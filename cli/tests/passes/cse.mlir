// Neither arm dominates the other, and a decoration makes an op differ.
// 1: spirv.FAdd
// 2: spirv.FSub
// 2: spirv.FMul
spirv.module Logical GLSL450 {
  spirv.func @f(%x: f32, %y: f32, %c: i1) -> f32 "None" {
    %a = spirv.FAdd %x, %y : f32
    %b = spirv.FMul %x, %y : f32
    %strict = spirv.FMul %x, %y {no_contraction} : f32
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    %again = spirv.FAdd %y, %x : f32
    %l = spirv.FSub %again, %b : f32
    spirv.Branch ^end(%l : f32)
  ^right:
    %r = spirv.FSub %a, %b : f32
    spirv.Branch ^end(%r : f32)
  ^end(%result: f32):
    spirv.ReturnValue %result : f32
  }
}
