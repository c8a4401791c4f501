spirv.module Logical GLSL450 {
  @flags = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  spirv.func @main(%own: i32, %other: i32) "None" {
    %yes = spirv.Constant true
    %no = spirv.Constant false
    // 0: SeqCstAtomic
    // 1: 32, %own, <Exchange>
    %0 = "spirula.SeqCstAtomic"(@flags, 32, %own, <Store>, %no, %yes, [%own]) : (!spirula.buffer<StorageBuffer>, i32, i1, i1, i32) -> i32
    // 1: 32, %other, <Or>
    %1 = "spirula.SeqCstAtomic"(@flags, 32, %other, <Load>, %yes, %no, []) : (!spirula.buffer<StorageBuffer>, i32, i1, i1) -> i32
    spirv.Return
  }
}
