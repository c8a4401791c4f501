spirv.module Logical GLSL450 {
  spirv.func @count(%count: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    spirv.Branch ^header(%zero, %zero : i32, i32)
  ^header(%i: i32, %j: i32):
    // 1: spirv.IAdd %i, %1 : i32 | spirv.Branch
    %step = spirv.IAdd %i, %one : i32
    // 1: %tested = spirv.IAdd %j, %1 : i32 | %goes_on
    %tested = spirv.IAdd %j, %one : i32
    %goes_on = spirv.ULessThan %tested, %count : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    spirv.Branch ^header(%step, %tested : i32, i32)
  ^merge:
    spirv.ReturnValue %i : i32
  }
}
