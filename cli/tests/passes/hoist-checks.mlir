spirv.module Logical GLSL450 {
  @data = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  // 2: spirv.LoopMerge
  // 1: DontUnroll
  spirv.func @gather(%first: i32, %count: i32, %len: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    spirv.Branch ^header(%zero, %zero : i32, i32)
  ^header(%i: i32, %sum: i32):
    %goes_on = spirv.ULessThan %i, %count : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    // Only the slow twin has this check.
    // 1: "spirula.Check"(0,
    %index = spirv.IAdd %first, %i : i32
    %exists = spirv.ULessThan %index, %len : i32
    "spirula.Check"(0, %exists, []) : (i1) -> ()
    // Nothing bounds what memory holds, so both have this one.
    // 2: "spirula.Check"(1,
    %key = "spirula.Load"(@data, 32, %index) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    %key_exists = spirv.ULessThan %key, %len : i32
    "spirula.Check"(1, %key_exists, []) : (i1) -> ()
    %more = spirv.IAdd %sum, %key : i32
    %step = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%step, %more : i32, i32)
  ^merge:
    spirv.ReturnValue %sum : i32
  }
}
