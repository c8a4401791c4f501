#![allow(nonstandard_style, unused)]
use spirula::prelude::*;

const limit: u32 = 3;

#[device]
fn constant_that_looks_like_a_binding(x: u32) -> bool {
    if let limit = x { true } else { false }
}

#[device]
fn binding_that_looks_like_a_constant(x: u32) -> bool {
    if let ANY = x { true } else { false }
}

#[device]
fn binding_that_looks_like_a_variant(x: u32) -> bool {
    if let Anything = x { true } else { false }
}

fn main() {}
