spirv.module Logical GLSL450 {
  // 1: , %found, %found : i32, i32, i32)
  // 1: , %default : i32, i32, i32)
  // 0: spirv.IAdd %chosen
  spirv.func @unwrap_or(%exists: i1, %default: i32) -> i32 "None" {
    %none = spirv.Constant 0 : i32
    %some = spirv.Constant 1 : i32
    spirv.SelectionMerge ^merge, <None>
    spirv.BranchConditional %exists, ^arm, ^merge(%none, %none : i32, i32)
  ^arm:
    %found = spirv.Not %default : i32
    spirv.Branch ^merge(%some, %found : i32, i32)
  ^merge(%tag: i32, %value: i32):
    %is_some = spirv.IEqual %tag, %some : i32
    %chosen = spirv.Select %is_some, %value, %default : i1, i32
    // The arms can't pass what is computed after them.
    // 1: spirv.ISub %late
    %after = spirv.IAdd %chosen, %some : i32
    %late = spirv.Select %is_some, %value, %after : i1, i32
    %result = spirv.ISub %late, %some : i32
    spirv.ReturnValue %result : i32
  }
}
