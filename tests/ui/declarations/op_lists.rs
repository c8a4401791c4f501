// Each declaration has one mistake about its variadic or optional parts.

use spirula::{ir_type, op};

#[op(name = "a.B", opcode = 1, arguments(left: Variadic<A>, right: Variadic<A>))]
struct TwoVariadics;

#[op(name = "a.B", opcode = 1, arguments(bias: Optional<A>, value: A))]
struct OptionalFirst;

#[ir_type(name = "a.b", opcode = 1)]
struct TwoLists {
    inputs: Vec<u32>,
    outputs: Vec<u32>,
}

#[op(name = "a.B", opcode = 1, results(all: Variadic<A>))]
struct VariadicInstruction;

#[op(name = "a.B", results(some: Variadic<A>, more: Optional<A>))]
struct TwoResultLists;

#[op(name = "a.B", regions(cases: Variadic<SingleBlock>, default))]
struct VariadicRegionFirst;

#[op(name = "a.B", results(r: f32))]
struct RustResult;

#[op(name = "a.B", results(r: Vec<A>))]
struct VecResult;

fn main() {}
