// Traits and capabilities are ordinary items too.

use spirula::op;

#[op(name = "a.B", traits(Pur))]
struct Trait;

#[op(name = "a.B", availability(capabilities(Shadr)))]
struct Needs;

fn main() {}
