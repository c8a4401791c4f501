// Traits as MLIR writes them.

use spirula::ir::Trait;
use spirula::op;

#[op(name = "a.B", traits(NoSideEffect))]
struct Renamed;

#[op(
    name = "a.B",
    traits(SameOperandsAndResultType),
    arguments(x: A),
    results(r: A),
    assembly_format = "$x attr-dict `:` type($x)"
)]
struct WithoutNames;

#[op(name = "a.B", traits(HasParent<"FuncOp">))]
struct Angles;

#[op(name = "a.B", traits(ParentOneOf(For, If)))]
struct Parents;

#[op(name = "a.B", traits(SingleBlockImplicitTerminator(Renamed)))]
struct NoRegion;

// A trait of the user's may have such a name.
#[allow(non_upper_case_globals)]
const IsTerminator: Trait = Trait::marker("IsTerminator");

#[op(name = "a.B", traits(IsTerminator))]
struct Own;

fn main() {}
