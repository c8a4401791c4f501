// What these ops say of themselves doesn't fit their operands.

use spirula::ir::constraints::{FloatLike, IntLike, ScalarOrVector};
use spirula::op;
use spirula::spirv::types::Integer;

#[op(name = "a.B", traits(Commutative), arguments(base: FloatLike, exponent: IntLike))]
struct Unlike;

#[op(name = "a.B", arguments(a: IntLike, b: IntLike, c: IntLike), eval = |a: u64, b: u64| a * b)]
struct TooFew;

#[op(name = "a.B", arguments(a: IntLike, shift: u32), eval = u64::wrapping_add)]
struct TooMany;

// An alias is the same constraint, and an attribute is no operand.
#[op(name = "a.B", traits(Commutative), arguments(mode: u32, a: IntLike, b: ScalarOrVector<Integer>), eval = u64::max)]
struct Fine;

fn main() {}
