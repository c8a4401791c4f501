// Each attribute or type has one mistake.

use spirula::{ir_attribute, ir_type};

#[ir_attribute]
struct NoName {
    rows: u32,
}

#[ir_attribute(name = "a.b")]
struct NoFields;

#[ir_type(name = "a.b", keyword = "i24")]
struct TakenKeyword;

#[ir_type(name = "a.b", print = show)]
struct PrintAlone;

fn main() {}
