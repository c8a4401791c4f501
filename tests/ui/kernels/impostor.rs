#![allow(nonstandard_style)]
use spirula::prelude::*;

#[device]
enum Side {
    Left,
    Right,
}

mod Mirror {
    pub(crate) use super::Side::Right as Left;
}

#[device]
fn module_that_looks_like_an_enum(side: Side) -> bool {
    matches!(side, Mirror::Left)
}

#[device]
fn the_same_in_a_value() -> Side {
    Mirror::Left {}
}

fn main() {}
