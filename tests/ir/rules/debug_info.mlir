// The operands of debug information, where it stands, and its lines.

// A shader's, with a source of the two lines `ab` and `cdef`.
spirv.module Logical GLSL450 {
  !t = !spirv.token
  !v = !spirv.void
  !f = !spirv.function<!v, []>
  !p = !spirv.ptr<i32, Function>
  @set = "spirv.ExtInstImport"("NonSemantic.Shader.DebugInfo.100") : () -> !t
  @old = "spirv.ExtInstImport"("NonSemantic.Shader.DebugInfo.7") : () -> !t // alone: a version from 100 up
  @s = "spirv.String"("a") : () -> !t
  @text = "spirv.String"("ab\ncd") : () -> !t
  @more = "spirv.String"("ef") : () -> !t
  @n0 = spirv.Constant 0 : i32
  @n1 = spirv.Constant 1 : i32
  @n2 = spirv.Constant 2 : i32
  @n3 = spirv.Constant 3 : i32
  @n4 = spirv.Constant 4 : i32
  @n5 = spirv.Constant 5 : i32
  @n9 = spirv.Constant 9 : i32
  @n32 = spirv.Constant 32 : i32
  @half = spirv.Constant 0.5 : f32
  @yes = spirv.Constant true
  spirv.SpecConstant @spec = 1 : i32
  @void = "spirv.TypeId"(!v) : () -> !t
  @file = "spirv.ExtInst"(@set, 35, [@s, @text], []) : (!t, !t, !t) -> !v
  @rest = "spirv.ExtInst"(@set, 102, [@more], []) : (!t, !t) -> !v
  @unit = "spirv.ExtInst"(@set, 1, [@n1, @n4, @file, @n5], []) : (!t, i32, i32, !v, i32) -> !v
  @int = "spirv.ExtInst"(@set, 2, [@s, @n32, @n4, @n0], []) : (!t, !t, i32, i32, i32) -> !v
  @pair = "spirv.ExtInst"(@set, 6, [@int, @n2], []) : (!t, !v, i32) -> !v
  @sig = "spirv.ExtInst"(@set, 8, [@n0, @void], []) : (!t, i32, !t) -> !v
  @func = "spirv.ExtInst"(@set, 20, [@s, @sig, @file, @n2, @n5, @unit, @s, @n0, @n2], []) : (!t, !t, !v, !v, i32, i32, !v, !t, i32, i32) -> !v
  @local = "spirv.ExtInst"(@set, 26, [@s, @int, @file, @n1, @n1, @func, @n0], []) : (!t, !t, !v, !v, i32, i32, !v, i32) -> !v
  @empty = "spirv.ExtInst"(@set, 31, [], []) : (!t) -> !v
  @bad = "spirv.ExtInst"(@set, 0, [], []) : (!t) -> i32 // alone: `result` must be void
  @bad = "spirv.ExtInst"(@set, 35, [@n1], []) : (!t, i32) -> !v // alone: `File` must be a `spirv.String`
  @bad = "spirv.ExtInst"(@set, 4, [@int], []) : (!t, !v) -> !v // alone: `Type Qualifier` must be given
  @bad = "spirv.ExtInst"(@set, 1, [@n1, @n4, @int, @n5], []) : (!t, i32, i32, !v, i32) -> !v // alone: `Source` must be a `DebugSource`
  @bad = "spirv.ExtInst"(@set, 2, [@s, @s, @n4, @n0], []) : (!t, !t, !t, i32, i32) -> !v // alone: `Size` must be an integer constant
  @bad = "spirv.ExtInst"(@set, 3, [@int, @n1, @spec], []) : (!t, !v, i32, i32) -> !v // alone: `Flags` must be a plain `i32` constant
  @bad = "spirv.ExtInst"(@set, 4, [@unit, @n0], []) : (!t, !v, i32) -> !v // alone: `Base Type` must be a debug type
  @bad = "spirv.ExtInst"(@set, 5, [@int, @n2, @half], []) : (!t, !v, i32, f32) -> !v // alone: `Component Counts` must be an integer constant
  @bad = "spirv.ExtInst"(@set, 5, [@int, @local], []) : (!t, !v, !v) -> !v // alone: the debug variable of an unsigned one
  @bad = "spirv.ExtInst"(@set, 6, [@pair, @n2], []) : (!t, !v, i32) -> !v // alone: must be a `DebugTypeBasic`
  @bad = "spirv.ExtInst"(@set, 6, [@int, @n0], []) : (!t, !v, i32) -> !v // alone: must be above 0
  @bad = "spirv.ExtInst"(@set, 6, [@int, @n9], []) : (!t, !v, i32) -> !v // alone: can be at most 4
  @bad = "spirv.ExtInst"(@set, 108, [@int, @n2, @yes], []) : (!t, !v, i32, i1) -> !v // alone: must be a `DebugTypeVector`
  @bad = "spirv.ExtInst"(@set, 108, [@pair, @n5, @yes], []) : (!t, !v, i32, i1) -> !v // alone: must be from 1 to 4
  @bad = "spirv.ExtInst"(@set, 8, [@n0, @file], []) : (!t, i32, !v) -> !v // alone: a debug type or void
  @bad = "spirv.ExtInst"(@set, 7, [@s, @int, @file, @n1, @n1, @int], []) : (!t, !t, !v, !v, i32, i32, !v) -> !v // alone: `Parent` must be a lexical scope
  @bad = "spirv.ExtInst"(@set, 9, [@s, @int, @file, @n1, @n1, @unit, @n0, @n0], []) : (!t, !t, !v, !v, i32, i32, !v, i32, i32) -> !v // alone: `Size` must be above 0
  @bad = "spirv.ExtInst"(@set, 9, [@s, @int, @file, @n1, @n1, @unit, @n32, @n0, @n1, @s, @n2, @n2], []) : (!t, !t, !v, !v, i32, i32, !v, i32, i32, i32, !t, i32, i32) -> !v // alone: `Name` must be a `spirv.String`
  @bad = "spirv.ExtInst"(@set, 10, [@s, @n1, @file, @n1, @n1, @unit, @s, @n32, @n0, @int], []) : (!t, !t, i32, !v, i32, i32, !v, !t, i32, i32, !v) -> !v // alone: `Members` must be
  @bad = "spirv.ExtInst"(@set, 14, [@int], []) : (!t, !v) -> !v // alone: `Target` must be
  @bad = "spirv.ExtInst"(@set, 14, [@func, @int], []) : (!t, !v, !v) -> !v // alone: parameters of a template
  @bad = "spirv.ExtInst"(@set, 18, [@s, @int, @file, @n1, @n1, @unit, @s, @int, @n0], []) : (!t, !t, !v, !v, i32, i32, !v, !t, !v, i32) -> !v // alone: `Variable` must be a variable
  @bad = "spirv.ExtInst"(@set, 19, [@s, @int, @file, @n1, @n1, @unit, @s, @n0], []) : (!t, !t, !v, !v, i32, i32, !v, !t, i32) -> !v // alone: must be a `DebugTypeFunction`
  @bad = "spirv.ExtInst"(@set, 25, [@n1, @func, @func], []) : (!t, i32, !v, !v) -> !v // alone: must be a `DebugInlinedAt`
  @bad = "spirv.ExtInst"(@set, 31, [@int], []) : (!t, !v) -> !v // alone: `DebugOperation`s
  @bad = "spirv.ExtInst"(@set, 109, [@int, @n4], []) : (!t, !v, i32) -> !v // alone: needs version 101
  @bad = "spirv.ExtInst"(@set, 23, [@func], []) : (!t, !v) -> !v // alone: must be in a function
  @bad = "spirv.ExtInst"(@set, 21, [@file, @n3, @n1, @func], []) : (!t, !v, i32, i32, !v) -> !v // alone: the source has 2 lines
  @bad = "spirv.ExtInst"(@set, 21, [@file, @n1, @n4, @func], []) : (!t, !v, i32, i32, !v) -> !v // alone: line 1 of the source ends at 3
  spirv.func @g() "None" {
    spirv.Return
  }
  spirv.func @f() "None" {
    %p = spirv.Variable : !p
    "spirv.ExtInst"(@set, 23, [@func], []) : (!t, !v) -> !v
    "spirv.ExtInst"(@set, 103, [@file, @n1, @n2, @n3, @n1], []) : (!t, !v, i32, i32, i32, i32) -> !v
    "spirv.ExtInst"(@set, 28, [@local, %p, @empty], []) : (!t, !v, !p, !v) -> !v
    "spirv.ExtInst"(@set, 35, [@s], []) : (!t, !t) -> !v // alone: must be outside functions
    "spirv.ExtInst"(@set, 101, [@func, @g], []) : (!t, !v, !f) -> !v // alone: the function that it is in
    "spirv.ExtInst"(@set, 101, [@int, @f], []) : (!t, !v, !f) -> !v // alone: must be a `DebugFunction`
    "spirv.ExtInst"(@set, 28, [@int, %p, @empty], []) : (!t, !v, !p, !v) -> !v // alone: must be a `DebugLocalVariable`
    "spirv.ExtInst"(@set, 28, [@local, @n1, @empty], []) : (!t, !v, i32, !v) -> !v // alone: a variable or a parameter
    "spirv.ExtInst"(@set, 29, [@local, @n1, @int], []) : (!t, !v, i32, !v) -> !v // alone: must be a `DebugExpression`
    "spirv.ExtInst"(@set, 29, [@local, @n1, @empty, @s], []) : (!t, !v, i32, !v, !t) -> !v // alone: an integer or a debug variable
    "spirv.ExtInst"(@set, 103, [@file, @n0, @n1, @n0, @n0], []) : (!t, !v, i32, i32, i32, i32) -> !v // alone: `Line Start` must be above 0
    "spirv.ExtInst"(@set, 103, [@file, @n2, @n1, @n0, @n0], []) : (!t, !v, i32, i32, i32, i32) -> !v // alone: `Line End` can't be before
    "spirv.ExtInst"(@set, 103, [@file, @n2, @n2, @n3, @n2], []) : (!t, !v, i32, i32, i32, i32) -> !v // alone: `Column End` can't be before
    "spirv.ExtInst"(@set, 103, [@file, @n2, @n2, @n1, @n9], []) : (!t, !v, i32, i32, i32, i32) -> !v // alone: line 2 of the source ends at 5
    spirv.Branch ^next
  ^next:
    "spirv.ExtInst"(@set, 101, [@func, @f], []) : (!t, !v, !f) -> !v // alone: must be in the entry block
    spirv.Return
  }
}

// -----
// OpenCL's, whose numbers are literals.
spirv.module Physical64 OpenCL {
  !t = !spirv.token
  !v = !spirv.void
  @set = "spirv.ExtInstImport"("OpenCL.DebugInfo.100") : () -> !t
  @s = "spirv.String"("a") : () -> !t
  @n0 = spirv.Constant 0 : i32
  @n32 = spirv.Constant 32 : i32
  @file = "spirv.ExtInst"(@set, 35, [@s], []) : (!t, !t) -> !v
  @unit = "spirv.ExtInst"(@set, 1, [@file], [2, 4, 3]) : (!t, !v) -> !v
  @int = "spirv.ExtInst"(@set, 2, [@s, @n32], [4]) : (!t, !t, i32) -> !v
  @class = "spirv.ExtInst"(@set, 10, [@s, @file, @unit, @s, @n32], [0, 1, 1, 0]) : (!t, !t, !v, !v, !t, i32) -> !v
  @union = "spirv.ExtInst"(@set, 10, [@s, @file, @unit, @s, @n32], [2, 1, 1, 0]) : (!t, !t, !v, !v, !t, i32) -> !v
  @sig = "spirv.ExtInst"(@set, 8, [@int], [0]) : (!t, !v) -> !v
  @bad = "spirv.ExtInst"(@set, 5, [@int, @n0], []) : (!t, !v, i32) -> !v // alone: `Component Counts` must be
  @bad = "spirv.ExtInst"(@set, 6, [@int], [0]) : (!t, !v) -> !v // alone: must be above 0
  @bad = "spirv.ExtInst"(@set, 11, [@s, @int, @file, @unit, @n0, @n32], [1, 1, 0]) : (!t, !t, !v, !v, !v, i32, i32) -> !v // alone: `Parent` must be a `DebugTypeComposite`
  @bad = "spirv.ExtInst"(@set, 12, [@class, @union, @n0, @n32], [0]) : (!t, !v, !v, i32, i32) -> !v // alone: of a class or a struct
  @bad = "spirv.ExtInst"(@set, 20, [@s, @sig, @file, @unit, @s, @int], [1, 1, 0, 1]) : (!t, !t, !v, !v, !v, !t, !v) -> !v // alone: `Function` must be a function
}
