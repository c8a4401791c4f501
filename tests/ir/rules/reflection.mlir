// The reflection of clspv, and the versions in the names of sets.

spirv.module Logical GLSL450 {
  !t = !spirv.token
  !v = !spirv.void
  !f = !spirv.function<!v, []>
  @set = "spirv.ExtInstImport"("NonSemantic.ClspvReflection.4") : () -> !t
  @other = "spirv.ExtInstImport"("NonSemantic.ClspvReflection.3") : () -> !t
  @name = "spirv.String"("main") : () -> !t
  @s = "spirv.String"("x") : () -> !t
  @n1 = spirv.Constant 1 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.func @f() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  @kernel = "spirv.ExtInst"(@set, 1, [@main, @name], []) : (!t, !f, !t) -> !v
  @info = "spirv.ExtInst"(@set, 2, [@s], []) : (!t, !t) -> !v
  @buffer = "spirv.ExtInst"(@set, 3, [@kernel, @n1, @n1, @n1, @info], []) : (!t, !v, i32, i32, i32, !v) -> !v
  @bad = "spirv.ExtInst"(@set, 1, [@s, @name], []) : (!t, !t, !t) -> !v // alone: `Kernel` must be a function
  @bad = "spirv.ExtInst"(@set, 1, [@f, @name], []) : (!t, !f, !t) -> !v // alone: a `GLCompute` entry point
  @bad = "spirv.ExtInst"(@set, 1, [@main, @s], []) : (!t, !f, !t) -> !v // alone: with this `Name`
  @bad = "spirv.ExtInst"(@set, 1, [@main, @name, @n1], []) : (!t, !f, !t, i32) -> !v // alone: `NumArguments` needs version 5
  @bad = "spirv.ExtInst"(@set, 3, [@info, @n1, @n1, @n1], []) : (!t, !v, i32, i32, i32) -> !v // alone: a `Kernel` of the same import
  @bad = "spirv.ExtInst"(@set, 7, [@kernel, @n1, @n1, @n1, @kernel], []) : (!t, !v, i32, i32, i32, !v) -> !v // alone: an `ArgumentInfo`
  @bad = "spirv.ExtInst"(@set, 12, [@n1, @s, @n1], []) : (!t, i32, !t, i32) -> !v // alone: `Y` must be a plain `i32`
  @bad = "spirv.ExtInst"(@set, 21, [@n1, @n1, @n1], []) : (!t, i32, i32, i32) -> !v // alone: `Data` must be a `spirv.String`
  @bad = "spirv.ExtInst"(@set, 39, [@n1, @n1, @n1], []) : (!t, i32, i32, i32) -> !v // alone: needs version 5
  @bad = "spirv.ExtInst"(@other, 24, [@kernel, @n1, @n1, @n1], []) : (!t, !v, i32, i32, i32) -> !v // alone: of the same import
  @unknown = "spirv.ExtInstImport"("NonSemantic.ClspvReflection.80") : () -> !t // +
  @bad = "spirv.ExtInst"(@unknown, 2, [@s], []) : (!t, !t) -> !v // alone: a version from 1 to 7
  @unknown = "spirv.ExtInstImport"("NonSemantic.ClspvReflection.two") : () -> !t // +
  @bad = "spirv.ExtInst"(@unknown, 2, [@s], []) : (!t, !t) -> !v // alone: a version from 1 to 7
}
