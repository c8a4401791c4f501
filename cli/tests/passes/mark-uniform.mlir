spirv.module Logical GLSL450 {
  @data = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  spirv.func @main() "None" {
    %x = spirv.Constant 0 : i32
    // 1: %group = "spirula.WorkgroupId"(%0) {uniform}
    %group = "spirula.WorkgroupId"(%x) : (i32) -> i32
    // 1: %own = "spirula.LocalId"(%0) : (
    %own = "spirula.LocalId"(%x) : (i32) -> i32
    // Nothing writes the buffer, so a read is as uniform as its position.
    // 1: %shared = "spirula.Load"(@data, 32, %group) {uniform}
    %shared = "spirula.Load"(@data, 32, %group) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    // 1: %apart = "spirula.Load"(@data, 32, %own) : (
    %apart = "spirula.Load"(@data, 32, %own) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    // A vote is declared to be uniform, whatever it is about.
    %is_less = spirv.ULessThan %apart, %shared : i32
    // 1: %is_less {uniform}
    %any = spirv.GroupNonUniformAny <Subgroup> %is_less : i1
    spirv.Return
  }
}
