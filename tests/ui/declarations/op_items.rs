// An op is declared on a unit struct or a function.

use spirula::{dialect, op, op_family};

#[op(name = "a.B")]
struct Fields(u32);

#[op(name = "a.B")]
const CONSTANT: u32 = 0;

#[op_family(opcode = 1)]
struct WithOpcode;

#[op(family = WithOpcode)]
struct Member;

#[op_family(prefix = "a")]
pub struct Public;

#[dialect]
struct NoModule;

#[dialect(includes(other))]
mod misspelt {}

fn main() {}
