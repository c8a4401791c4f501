spirv.module Logical GLSL450 {
  @data = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  spirv.func @count(%n: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    // 0: spirula.Load
    // 1: spirula.Store
    %read = "spirula.Load"(@data, 32, %n) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    "spirula.Store"(@data, 32, %n, %n) : (!spirula.buffer<StorageBuffer>, i32, i32) -> ()
    spirv.Branch ^joined
  // 2: spirv.Branch ^
  ^joined:
    spirv.Branch ^header(%zero, %read : i32, i32)
  // A value that only feeds itself is dead.
  // 0: %unused
  // 0: spirv.IMul
  // 1: spirv.IAdd
  ^header(%i: i32, %unused: i32):
    %goes_on = spirv.ULessThan %i, %n : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    %step = spirv.IAdd %i, %one : i32
    %product = spirv.IMul %unused, %i : i32
    spirv.Branch ^header(%step, %product : i32, i32)
  ^merge:
    spirv.ReturnValue %i : i32
  }
}
