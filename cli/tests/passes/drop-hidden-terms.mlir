spirv.module Logical GLSL450 {
  spirv.func @aligned(%first: i32, %row: i32, %count: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %three = spirv.Constant 3 : i32
    %four = spirv.Constant 4 : i32
    %seven = spirv.Constant 7 : i32
    spirv.Branch ^header(%zero, %zero : i32, i32)
  ^header(%i: i32, %sum: i32):
    %goes_on = spirv.ULessThan %i, %count : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    %offset = spirv.IMul %row, %four : i32
    %start = spirv.IAdd %first, %offset : i32
    %index = spirv.IAdd %start, %i : i32
    // The counter and the offset are multiples of 4, which only the first mask can't see.
    // 1: spirv.BitwiseAnd %first,
    %low = spirv.BitwiseAnd %index, %three : i32
    // 1: spirv.BitwiseAnd %index,
    %more = spirv.BitwiseAnd %index, %seven : i32
    %both = spirv.IAdd %low, %more : i32
    %total = spirv.IAdd %sum, %both : i32
    %step = spirv.IAdd %i, %four : i32
    spirv.Branch ^header(%step, %total : i32, i32)
  ^merge:
    spirv.ReturnValue %sum : i32
  }
}
