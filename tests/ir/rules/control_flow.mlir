// Structured control flow.

// A break and a continue from inside a selection.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None>
    spirv.Branch ^body
  ^body:
    spirv.SelectionMerge ^join, <None>
    spirv.BranchConditional %c, ^inner, ^join
  ^inner:
    spirv.BranchConditional %c, ^end, ^step
  ^join:
    spirv.Branch ^step
  ^step:
    spirv.BranchConditional %c, ^head, ^end
  ^end:
    spirv.Return
  }
}

// -----
// A loop of one block.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^head, <None>
    spirv.BranchConditional %c, ^head, ^end
  ^end:
    spirv.Return
  }
}

// -----
// A kernel needs no structure.
spirv.module Physical64 OpenCL {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^a
  ^a:
    spirv.BranchConditional %c, ^a, ^b
  ^b:
    spirv.Return
  }
}

// -----
// A decision with no merge.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.BranchConditional %c, ^a, ^b // error: must say where its paths meet
  ^a:
    spirv.Branch ^b
  ^b:
    spirv.Return
  }
}

// -----
// A switch with no merge.
spirv.module Logical GLSL450 {
  spirv.func @f(%i: i32) "None" {
    spirv.Switch %i : i32, [default: ^a] // error: must say where its paths meet
  ^a:
    spirv.Return
  }
}

// -----
// A cycle with no loop header.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^a
  ^a:
    spirv.Branch ^a // error: is a back edge, so it must be a loop header
  ^b:
    spirv.Return
  }
}

// -----
// A shared merge block.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^a, ^end
  ^a:
    spirv.SelectionMerge ^end, <None> // error: already the merge block
    spirv.BranchConditional %c, ^b, ^end
  ^b:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A merge block that the header does not dominate.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^a, ^join
  ^a:
    spirv.SelectionMerge ^join, <None> // error: reached only through this header
    spirv.BranchConditional %c, ^b, ^join
  ^b:
    spirv.Branch ^join
  ^join:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A continue target that is entered from outside.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.SelectionMerge ^out, <None>
    spirv.BranchConditional %c, ^head, ^step
  ^head:
    spirv.LoopMerge ^end, ^step, <None> // error: `continue_target` must be reached only
    spirv.Branch ^end
  ^step:
    spirv.Branch ^head
  ^end:
    spirv.Branch ^out
  ^out:
    spirv.Return
  }
}

// -----
// A loop with no back edge.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None> // error: and 0 do
    spirv.Branch ^end
  ^end:
    spirv.Return
  ^step:
    spirv.Unreachable // error: must reach the back edge
  ^dead:
    spirv.Return
  }
}

// -----
// A back edge from the body.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None> // error: and 2 do
    spirv.Branch ^body
  ^body:
    spirv.BranchConditional %c, ^head, ^step // error: only the continue construct
  ^step:
    spirv.Branch ^head
  ^end:
    spirv.Return
  }
}

// -----
// A break from the middle of a continue construct.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None>
    spirv.Branch ^step
  ^step:
    spirv.BranchConditional %c, ^end, ^latch // error: only the block with the back edge
  ^latch:
    spirv.Branch ^head
  ^end:
    spirv.Return
  }
}

// -----
// An exit through two selections.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^a, ^end
  ^a:
    spirv.SelectionMerge ^join, <None>
    spirv.BranchConditional %c, ^b, ^join
  ^b:
    spirv.Branch ^end // error: not that of the innermost
  ^join:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A continue of an outer loop.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None>
    spirv.Branch ^inner
  ^inner:
    spirv.LoopMerge ^done, ^next, <None>
    spirv.BranchConditional %c, ^next, ^step // error: not the innermost loop
  ^next:
    spirv.Branch ^inner
  ^done:
    spirv.Branch ^step
  ^step:
    spirv.Branch ^head
  ^end:
    spirv.Return
  }
}

// -----
// A jump back into a selection.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^a, ^end
  ^end:
    spirv.Branch ^a // error: is in another construct
  ^a:
    spirv.Return
  }
}

// -----
// Hints that disagree.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^head, <Unroll|DontUnroll> // error: both `Unroll` and `DontUnroll`
    spirv.BranchConditional %c, ^head, ^end
  ^end:
    spirv.Return
  }
}

// -----
// Cases fall through in order, and through the default.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %i : i32, [default: ^d, 1: ^a, 2: ^a, 3: ^b]
  ^a:
    spirv.Branch ^d
  ^d:
    spirv.Branch ^b
  ^b:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A fall against the order.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %i : i32, [default: ^end, 1: ^b, 2: ^a] // error: case 1 falls through to a case that must come next
  ^a:
    spirv.Branch ^b
  ^b:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A fall to two cases.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %i : i32, [default: ^end, 1: ^a, 2: ^b, 3: ^d]
  ^a:
    spirv.BranchConditional %c, ^b, ^d // error: a second case
  ^b:
    spirv.Branch ^end
  ^d:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// Two falls to one case.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %i : i32, [default: ^d, 1: ^a, 2: ^b]
  ^a:
    spirv.Branch ^b
  ^d:
    spirv.Branch ^b // error: another one already falls through
  ^b:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// Cases that share a tail.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.SelectionMerge ^end, <None>
    spirv.Switch %i : i32, [default: ^a, 1: ^b]
  ^a:
    spirv.Branch ^tail // error: shared by several cases
  ^b:
    spirv.Branch ^tail // error: shared by several cases
  ^tail:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
}

// -----
// A case that is a break.
spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Branch ^head
  ^head:
    spirv.LoopMerge ^end, ^step, <None>
    spirv.Branch ^body
  ^body:
    spirv.SelectionMerge ^join, <None>
    spirv.Switch %i : i32, [default: ^join, 1: ^end] // error: reached only through this switch
  ^join:
    spirv.Branch ^step
  ^step:
    spirv.Branch ^head
  ^end:
    spirv.Return
  }
}

// -----
// One target twice.
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.BranchConditional %c, ^a, ^a // error: its two successors must differ
  ^a:
    spirv.Return
  }
}

// -----
// Paths that meet before their merge block.
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    %c = spirv.Constant true
    spirv.SelectionMerge ^end, <None>
    spirv.BranchConditional %c, ^a, ^b
  ^a:
    spirv.Branch ^early
  ^b:
    spirv.Branch ^early // error: only where a header says so
  ^early:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  spirv.ExecutionMode @main "MaximallyReconvergesKHR"
}

// -----
// A loop whose count is a multiple of nothing.
spirv.module Logical GLSL450 {
  spirv.func @f(%again: i1) "None" {
    spirv.Branch ^loop
  ^loop:
    spirv.LoopMerge ^end, ^loop, <IterationMultiple, 0> // error: must be above 0
    spirv.BranchConditional %again, ^loop, ^end
  ^end:
    spirv.Return
  }
}
