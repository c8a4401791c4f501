// A constraint is an ordinary item, so rustc reports a misspelt one, once.

use spirula::ir::constraints::IntOrBool;
use spirula::op;

#[op(name = "a.B", arguments(value: IntOrBol), results(result: IntOrBool))]
struct Misspelt;

fn main() {}
