spirv.module Logical GLSL450 {
  @data = "spirula.Buffer"(0, 4, false) : () -> !spirula.buffer<StorageBuffer>
  spirv.func @main(%i: i32, %j: i32, %len: i32) "None" {
    // 1: "spirula.Check"(0, %first, []) : (i1) -> () | "spirula.Check"(1, %second, []) : (i1) -> () | %read =
    %first = spirv.ULessThan %i, %len : i32
    "spirula.Check"(0, %first, []) : (i1) -> ()
    %read = "spirula.Load"(@data, 32, %i) : (!spirula.buffer<StorageBuffer>, i32) -> i32
    %second = spirv.ULessThan %j, %len : i32
    "spirula.Check"(1, %second, []) : (i1) -> ()
    // This one needs what was read.
    // 1: %third = spirv.ULessThan %read, %len : i32 | "spirula.Check"(2,
    %third = spirv.ULessThan %read, %len : i32
    "spirula.Check"(2, %third, []) : (i1) -> ()
    // A store must happen even if the next check fails.
    // 1: i32, i32) -> () | %fourth =
    "spirula.Store"(@data, 32, %read, %i) : (!spirula.buffer<StorageBuffer>, i32, i32) -> ()
    %fourth = spirv.ULessThan %i, %j : i32
    "spirula.Check"(3, %fourth, []) : (i1) -> ()
    spirv.Return
  }
}
