spirv.module Logical GLSL450 {
  // 3: spirula.Check
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %last = spirv.Constant 63 : i32
    %size = spirv.Constant 64 : i32
    %lane = "spirula.LocalId"(%zero) : (i32) -> i32
    %in_tile = spirv.ULessThan %lane, %size : i32
    "spirula.Check"(0, %in_tile, []) : (i1) -> ()
    // 1: "spirula.Check"(1,
    %not_last = spirv.ULessThan %lane, %last : i32
    "spirula.Check"(1, %not_last, []) : (i1) -> ()
    %neighbour = spirv.IAdd %lane, %one : i32
    %follows = spirv.ULessThan %neighbour, %size : i32
    "spirula.Check"(2, %follows, []) : (i1) -> ()
    spirv.Return
  }
  spirv.func @halves(%len: i32, %start: i32) "None" {
    %one = spirv.Constant 1 : i32
    spirv.Branch ^header(%start : i32)
  ^header(%i: i32):
    %goes_on = spirv.ULessThan %i, %len : i32
    spirv.LoopMerge ^merge, ^next, <None>
    spirv.BranchConditional %goes_on, ^next, ^merge
  ^next:
    %half = spirv.ShiftRightLogical %i, %one : i32, i32
    %half_exists = spirv.ULessThan %half, %len : i32
    "spirula.Check"(3, %half_exists, []) : (i1) -> ()
    // It wraps if the counter is 0.
    // 1: "spirula.Check"(4,
    %before = spirv.ISub %i, %one : i32
    %before_exists = spirv.ULessThan %before, %len : i32
    "spirula.Check"(4, %before_exists, []) : (i1) -> ()
    %step = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%step : i32)
  ^merge:
    // 1: "spirula.Check"(5,
    %start_exists = spirv.ULessThan %start, %len : i32
    "spirula.Check"(5, %start_exists, []) : (i1) -> ()
    spirv.Return
  }
  "spirula.Workgroup"(64, 1, 1) : () -> ()
}
