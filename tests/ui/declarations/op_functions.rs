// An op on a `fn` takes its arguments and results from the signature.

use spirula::op;

#[op(name = "a.B", results(result: Numeric))]
fn keyed() {}

#[op(name = "a.B")]
fn generic(_value: impl Copy) {}

#[op(name = "a.B")]
fn unnamed((_a, _b): (u32, u32)) {}

#[op(name = "a.B", opcode = 1)]
fn two_results() -> (u32, u32) {
    (1, 2)
}

#[op(name = "a.B")]
fn text(_text: String) {}

#[op(name = "a.B", opcode = 1, regions(body))]
struct Encoded;

#[op(name = "a.B", regions(body: SingleBlok))]
struct Misspelt;

#[op(name = "a.B", regions(body), assembly_format = "attr-dict")]
struct Unwritten;

fn main() {
    generic(1);
}
