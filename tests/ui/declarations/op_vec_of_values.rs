// A list of values is `Variadic`.

use spirula::ir::constraints::IntLike;

#[spirula::op(name = "a.B", arguments(values: Vec<IntLike>))]
struct Sum;

fn main() {}
