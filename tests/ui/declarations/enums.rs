// Each enum has one mistake.

use spirula::ir_enum;

#[ir_enum]
struct NoEnum;

#[ir_enum(bits, open)]
enum TwoShapes {
    None = 0,
}

#[ir_enum]
enum Computed {
    A = 1 + 1,
}

#[ir_enum]
enum Named {
    A { x: u32 },
}

#[ir_enum]
enum SameWord {
    A = 1,
    B = 1,
}

#[ir_enum]
enum SameName {
    #[alias(B)]
    A,
    B,
}

#[ir_enum]
enum BadName {
    #[name("a b")]
    A,
}

#[ir_enum]
enum AttributeTwice {
    #[alias(B)]
    #[alias(C)]
    A,
}

#[ir_enum(bits)]
enum TwoBits {
    None = 0,
    Both = 3,
}

#[ir_enum(bits)]
enum NoEmptySet {
    A = 1,
}

#[ir_enum(open)]
enum OpenWithParameters {
    A(u32),
}

fn main() {}
