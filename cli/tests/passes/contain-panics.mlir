spirv.module Logical GLSL450 {
  @tile = "spirula.Buffer"(0, 256, false) : () -> !spirula.buffer<Workgroup>
  spirv.func @main(%len: i32) "None" {
    %x = spirv.Constant 0 : i32
    %own = "spirula.LocalId"(%x) : (i32) -> i32
    %fits = spirv.ULessThan %own, %len : i32
    // Only some may fail this. They report it, and go on to the barrier.
    // 1: "spirula.Report"(0,
    // 0: "spirula.Check"(0,
    "spirula.Check"(0, %fits, []) : (i1) -> ()
    // On the way they read only what exists, and write nothing.
    // 0: "spirula.Load"(@tile, 32, %own)
    // 1: : | "spirula.Store"(@tile
    %read = "spirula.Load"(@tile, 32, %own) : (!spirula.buffer<Workgroup>, i32) -> i32
    "spirula.Store"(@tile, 32, %own, %read) : (!spirula.buffer<Workgroup>, i32, i32) -> ()
    // There the whole workgroup learns of it, and stops.
    // 1: spirv.AtomicLoad
    // 1: "spirula.Stop"
    "spirula.WorkgroupBarrier"() : () -> ()
    // Nobody waits for one that fails this.
    // 1: "spirula.Check"(1,
    "spirula.Check"(1, %fits, []) : (i1) -> ()
    spirv.Return
  }
}
