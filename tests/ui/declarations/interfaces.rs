// Each interface, or use of one, has one mistake.

use spirula::{op, op_interface};

#[op_interface]
trait Borrowing {
    fn cycles(&self) -> u32;
}

#[op_interface]
trait Generic {
    fn each(self, visit: impl Fn(u32));
}

#[op_interface]
trait Constant {
    const CYCLES: u32;
}

#[op_interface]
trait Cost {}

#[op(name = "a.B", implements(Cost))]
struct Unimplemented;

#[op(name = "a.B")]
struct Unlisted;

impl Cost for Unlisted {}

fn main() {}
