// Each type has one mistake.

use spirula::ir_type;

#[ir_type(opcode = 1)]
struct NoName;

#[ir_type(name = "a.b")]
struct Tuple(u32);

#[ir_type(name = "a.b", assembly_format = "attr-dict")]
struct OpDirective;

#[ir_type(name = "a.b")]
struct NoAttribute {
    field: char,
}

fn main() {}
