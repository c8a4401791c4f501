// Dataflow graphs, and their debug information.

// target: vulkan1.3
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, VulkanMemoryModel, GraphARM, TensorsARM], [SPV_ARM_graph, SPV_ARM_tensors]> {
  !t = !spirv.token
  !v = !spirv.void
  !x = !spirv.arm.tensor<?x?xf32>
  !xs = !spirv.array<2 x !x>
  !px = !spirv.ptr<!x, UniformConstant>
  !pxs = !spirv.ptr<!xs, UniformConstant>
  !g = !spirv.arm.graph<2, [!x, !xs, !x, !x]>
  @set = "spirv.ExtInstImport"("NonSemantic.Graph.DebugInfo.1") : () -> !t
  @s = "spirv.String"("g") : () -> !t
  @n0 = spirv.Constant 0 : i32
  @n1 = spirv.Constant 1 : i32
  @n2 = spirv.Constant 2 : i32
  @any = spirv.Undef : i32
  @bad = "spirv.TypeId"(!spirv.arm.graph<0, [f32]>) : () -> !t // alone: must be a tensor or an array of them
  @weights = "spirv.ARM.GraphConstant"(5) : () -> !x
  @bad = "spirv.ARM.GraphConstant"(5) : () -> !x // alone: another graph constant has this `id`
  spirv.GlobalVariable @a bind(0, 0) : !px
  spirv.GlobalVariable @b bind(0, 1) : !pxs
  spirv.GlobalVariable @c bind(0, 2) : !px
  spirv.GlobalVariable @d bind(0, 3) : !px
  @graph = "spirv.ARM.Graph"() : () -> !g body {
    %x = "spirv.ARM.GraphInput"(@n0, []) : (i32) -> !x
    %y = "spirv.ARM.GraphInput"(@n1, [@n0]) : (i32, i32) -> !x
    %z = "spirv.ARM.GraphInput"(@n2, []) : (i32) -> !x // alone: `index` must be below 2
    %z = "spirv.ARM.GraphInput"(@n0, []) : (i32) -> !x // alone: already has such an op
    %z = "spirv.ARM.GraphInput"(@n1, [@n2]) : (i32, i32) -> !x // alone: must select an element
    %z = "spirv.ARM.GraphInput"(@n1, [@n1]) : (i32, i32) -> !xs // alone: the type that the graph has there
    %z = "spirv.ARM.GraphInput"(@n1, [@any]) : (i32, i32) -> !x // alone: must be constants
    %z = spirv.CompositeConstruct %x, %y : (!x, !x) -> !xs // alone: computes only with extended instructions
    %about = "spirv.ExtInst"(@set, 1, [@graph, @s], []) : (!t, !g, !t) -> !v
    "spirv.ExtInst"(@set, 2, [%about, @s, %x], []) : (!t, !v, !t, !x) -> !v
    "spirv.ExtInst"(@set, 3, [%x, @s], []) : (!t, !x, !t) -> !v
    "spirv.ExtInst"(@set, 1, [@s, @s], []) : (!t, !t, !t) -> !v // alone: `Graph` must be a graph
    "spirv.ExtInst"(@set, 2, [@s, @s, %x], []) : (!t, !t, !t, !x) -> !v // alone: must be a `DebugGraph`
    "spirv.ExtInst"(@set, 2, [%about, @s, @n1], []) : (!t, !v, !t, i32) -> !v // alone: must be in the graph
    "spirv.ExtInst"(@set, 3, [@n1, @s], []) : (!t, i32, !t) -> !v // alone: must be a tensor
    "spirv.ExtInst"(@set, 3, [%x, @s, @n0], []) : (!t, !x, !t, i32) -> !v // alone: `Index` must be given for a composite
    "spirv.ARM.GraphSetOutput"(%x, @n0, []) : (!x, i32) -> ()
    "spirv.ARM.GraphSetOutput"(%y, @n0, []) : (!x, i32) -> () // alone: already has such an op
    "spirv.ARM.GraphSetOutput"(%y, @n2, []) : (!x, i32) -> () // alone: `index` must be below 2
    "spirv.ARM.GraphSetOutput"(%y, @n1, [@n0]) : (!x, i32, i32) -> () // alone: must select an element
    "spirv.ARM.GraphEnd"() : () -> ()
  }
  "spirv.ARM.GraphEntryPoint"(@graph, "g", [@a, @b, @c, @d]) : (!g, !px, !pxs, !px, !px) -> ()
  "spirv.ARM.GraphEntryPoint"(@graph, "g", [@a, @b, @c, @d]) : (!g, !px, !pxs, !px, !px) -> () // alone: another graph entry point has this `name`
  spirv.GlobalVariable @e : !px // +
  "spirv.ARM.GraphEntryPoint"(@graph, "h", [@e, @b, @c, @d]) : (!g, !px, !pxs, !px, !px) -> () // alone: must have a `DescriptorSet`
  spirv.GlobalVariable @e : !spirv.ptr<!x, Private> // +
  "spirv.ARM.GraphEntryPoint"(@graph, "h", [@e, @b, @c, @d]) : (!g, !spirv.ptr<!x, Private>, !pxs, !px, !px) -> () // alone: `UniformConstant`
}

// -----
// The order of a graph's parts.
spirv.module Logical Vulkan {
  !x = !spirv.arm.tensor<?x?xf32>
  !xs = !spirv.array<2 x !x>
  !g = !spirv.arm.graph<2, [!xs, !x, !x]>
  @n0 = spirv.Constant 0 : i32
  @n1 = spirv.Constant 1 : i32
  spirv.GlobalVariable @a : !spirv.ptr<!xs, UniformConstant>
  spirv.GlobalVariable @b : !spirv.ptr<!x, UniformConstant>
  spirv.GlobalVariable @c : !spirv.ptr<!x, UniformConstant>
  @graph = "spirv.ARM.Graph"() : () -> !g body {
    %xs = "spirv.ARM.GraphInput"(@n0, []) : (i32) -> !xs
    %x = spirv.CompositeExtract %xs[0 : i32] : !xs
    %y = "spirv.ARM.GraphInput"(@n1, []) : (i32) -> !x // alone: the inputs must come first
    "spirv.ARM.GraphSetOutput"(%x, @n0, []) : (!x, i32) -> ()
    %y = spirv.CompositeExtract %xs[1 : i32] : !xs // alone: the outputs must come last
    "spirv.ARM.GraphEnd"() : () -> ()
  }
  @idle = "spirv.ARM.Graph"() : () -> !g body { "spirv.ARM.GraphEnd"() : () -> () } // alone: must set an output
  "spirv.ARM.GraphEntryPoint"(@graph, "g", [@a, @b, @c]) : (!g, !spirv.ptr<!xs, UniformConstant>, !spirv.ptr<!x, UniformConstant>, !spirv.ptr<!x, UniformConstant>) -> ()
}

// -----
// The capability and no graph.
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, VulkanMemoryModel, GraphARM], [SPV_ARM_graph]> { // error: needs a `spirv.ARM.GraphEntryPoint`
}
