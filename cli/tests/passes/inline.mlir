// The return inside a selection becomes the break of a switch, and the variable is set again at each call.
// 1: spirv.FunctionCall
// 2: spirv.Switch
// 3: spirv.Variable
spirv.module Logical GLSL450 {
  spirv.func @floor(%x: i32, %least: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %cell = spirv.Variable init(%zero) : !spirv.ptr<i32, Function>
    %low = spirv.ULessThan %x, %least : i32
    spirv.SelectionMerge ^high, <None>
    spirv.BranchConditional %low, ^early, ^high
  ^early:
    spirv.ReturnValue %least : i32
  ^high:
    spirv.ReturnValue %x : i32
  }
  spirv.func @endless(%x: i32) -> i32 "None" {
    %again = spirv.FunctionCall @endless(%x) : (i32) -> i32
    spirv.ReturnValue %again : i32
  }
  spirv.func @caller(%x: i32, %y: i32) -> i32 "None" {
    %a = spirv.FunctionCall @floor(%x, %y) : (i32, i32) -> i32
    %b = spirv.FunctionCall @floor(%y, %a) : (i32, i32) -> i32
    spirv.ReturnValue %b : i32
  }
}
