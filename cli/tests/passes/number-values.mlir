spirv.module Logical GLSL450 {
  spirv.func @shared(%a: i32, %b: i32, %flag: i1) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %six = spirv.Constant 6 : i32
    // 1: spirv.IAdd %a
    // 0: %swapped
    %sum = spirv.IAdd %a, %b : i32
    %swapped = spirv.IAdd %b, %a : i32
    // 2: spirv.ISub
    %difference = spirv.ISub %sum, %a : i32
    %opposite = spirv.ISub %a, %swapped : i32
    // 0: spirv.IMul
    // 1: spirv.Constant 36 : i32
    %same = spirv.IMul %difference, %one : i32
    %square = spirv.IMul %six, %six : i32
    spirv.SelectionMerge ^merge, <None>
    spirv.BranchConditional %flag, ^arm, ^merge(%difference : i32)
  ^arm:
    // What an arm computes is not there after it.
    // 2: spirv.BitwiseXor
    %inside = spirv.BitwiseXor %square, %opposite : i32
    spirv.Branch ^merge(%same : i32)
  // 0: %joined
  ^merge(%joined: i32):
    %after = spirv.BitwiseXor %square, %opposite : i32
    %result = spirv.BitwiseOr %after, %joined : i32
    spirv.ReturnValue %result : i32
  }
  // Counters that start alike and step alike are one. Another start or step makes another.
  // 0: %twin
  // 1: (%i: i32, %later: i32, %faster: i32)
  spirv.func @counters(%n: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    spirv.Branch ^header(%zero, %zero, %one, %zero : i32, i32, i32, i32)
  ^header(%i: i32, %twin: i32, %later: i32, %faster: i32):
    %goes_on = spirv.ULessThan %twin, %n : i32
    spirv.LoopMerge ^done, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^done
  ^next:
    %i1 = spirv.IAdd %i, %one : i32
    %twin1 = spirv.IAdd %twin, %one : i32
    %later1 = spirv.IAdd %later, %one : i32
    %faster1 = spirv.IAdd %faster, %two : i32
    spirv.Branch ^header(%i1, %twin1, %later1, %faster1 : i32, i32, i32, i32)
  ^done:
    spirv.ReturnValue %twin : i32
  }
  // A decoration changes what an op means.
  // 2: spirv.FAdd
  spirv.func @decorated(%x: f32) -> f32 "None" {
    %strict = spirv.FAdd %x, %x {no_contraction} : f32
    %loose = spirv.FAdd %x, %x : f32
    %result = spirv.FMul %strict, %loose : f32
    spirv.ReturnValue %result : f32
  }
}
