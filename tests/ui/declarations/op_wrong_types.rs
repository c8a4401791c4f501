// Each op names a Rust type that has no meaning there.

use spirula::op;

#[op(name = "a.B", arguments(value: char))]
struct NoArgument;

#[op(name = "a.B", results(result: u32))]
struct NoConstraint;

#[op(name = "a.B", arguments(count: u32), assembly_format = "$count attr-dict type($count)")]
struct NoType;

#[op(name = "a.B", eval = |a: char| a)]
struct NoEval;

fn main() {}
