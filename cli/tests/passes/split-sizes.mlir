spirv.module Logical GLSL450 {
  spirv.func @main(%a: i32, %b: i32) "None" {
    // An `isize` is an `si64`.
    // 0: si64
    %left = spirv.SConvert %a : i32 to si64
    %right = spirv.SConvert %b : i32 to si64
    // This sum may need a second word.
    // 1: "spirula.Carry"(%a, %b)
    %sum = spirv.IAdd %left, %right : si64
    %fits = spirv.SLessThan %sum, %right : si64
    "spirula.Check"(0, %fits, []) : (i1) -> ()
    spirv.Return
  }
}
