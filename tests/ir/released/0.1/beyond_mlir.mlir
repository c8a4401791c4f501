spirv.module Logical GLSL450 {
  @twin = spirv.Constant distinct 7 : i32 {relaxed_precision}
  @count = spirv.Constant 2 : si32
  @table = spirv.Constant [(1 : i32), (null : i32)] : !spirv.array<@count x i32>
  spirv.GlobalVariable @"é\0A" initializer(@table) : !spirv.ptr<!spirv.array<@count x i32>, Private>
  !void = !spirv.void {name = "void"}
  !bool = i1 {name = "bool"}
  !t2 = !spirv.struct<(f32 [name = "x \22y\22"])> {name = "not an identifier"}
  !t3 = distinct !spirv.struct<(i32)>
  spirv.func @imported(f32) -> f32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "sinf", linkage_type = <Import>>}
  spirv.func @again(%x: i32) -> !void "None" {
    %0 = spirv.IEqual %x, %x : i32
    %1 = spirv.LogicalNot %0 : !bool
    spirv.Return
  }
  spirv.func @pick(%x: i64, %a: !t2, %b: !spirv.struct<(i32)>, %c: !t3) -> i32 "None" {
    %0 = spirv.Constant 1 : i32
    spirv.SelectionMerge ^bb2, <None>
    spirv.Switch %x : i64, [default: ^bb2(%0 : i32), -1: ^bb1, 4294967296: ^bb1] loc("a b.rs":1:2)
  ^bb1 {name = "other"}:
    %sum = spirv.IAdd %0, @twin {name = "sum", name = ""} : i32
    %1 = "spirv.BitCount"(%x) : (i64) -> i32
    spirv.Branch ^bb2(%sum : i32)
  ^bb2(%result: i32 {relaxed_precision}):
    spirv.ReturnValue %result : i32
  }
}
