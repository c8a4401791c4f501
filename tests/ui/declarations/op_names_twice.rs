// A name comes twice.

use spirula::{dialect, op};

#[dialect]
mod ops {
    #[spirula::op(name = "a.Add")]
    pub struct Add;

    #[spirula::op(name = "a.Add")]
    pub struct Sub;
}

#[dialect]
mod types {
    #[spirula::ir_type(name = "a.word")]
    pub struct Word;

    #[spirula::ir_type(name = "a.word")]
    pub struct Byte;
}

#[op(name = "a.B", traits(AllTypesMatch(left, left)), arguments(left: A, right: A))]
struct InRelation;

fn main() {}
