spirv.module Logical GLSL450 {
  // 3: spirv.FMul
  // 0: spirv.Select
  spirv.func @short(%a: f32, %b: f32) -> f32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    spirv.Branch ^header(%zero, %a : i32, f32)
  ^header(%i: i32, %product: f32):
    %goes_on = spirv.ULessThan %i, %three : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    %is_first = spirv.IEqual %i, %zero : i32
    %factor = spirv.Select %is_first, %a, %b : i1, f32
    // 3: no_contraction
    %more = spirv.FMul %product, %factor {no_contraction} : f32
    %step = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%step, %more : i32, f32)
  ^merge:
    spirv.ReturnValue %product : f32
  }
  // 1: spirv.LoopMerge
  // 1: spirv.FAdd
  spirv.func @long(%a: f32) -> f32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %many = spirv.Constant 1000 : i32
    spirv.Branch ^header(%zero, %a : i32, f32)
  ^header(%i: i32, %sum: f32):
    %goes_on = spirv.ULessThan %i, %many : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    %more = spirv.FAdd %sum, %a : f32
    %step = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%step, %more : i32, f32)
  ^merge:
    spirv.ReturnValue %sum : f32
  }
}
