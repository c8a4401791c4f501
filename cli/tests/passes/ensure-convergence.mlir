spirv.module Logical GLSL450 {
  @data = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  spirv.func @main() "None" {
    %x = spirv.Constant 0 : i32
    // This read races with the store and decides the barrier, so the workgroup must agree on it.
    // 1: "spirula.WorkgroupBroadcast"(%flag)
    // 0: spirv.IEqual %flag
    %flag = "spirula.Load"(@data, 32, %x) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    %is_clear = spirv.IEqual %flag, %x : i32
    spirv.SelectionMerge ^after, <None>
    spirv.BranchConditional %is_clear, ^wait, ^after
  ^wait:
    "spirula.WorkgroupBarrier"() : () -> ()
    spirv.Branch ^after
  ^after:
    // This one decides nothing.
    // 0: "spirula.WorkgroupBroadcast"(%other)
    %other = "spirula.Load"(@data, 32, %x) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    "spirula.Store"(@data, 32, %x, %other) : (!spirula.buffer<StorageBuffer>, i32, i32) -> ()
    spirv.Return
  }
}
