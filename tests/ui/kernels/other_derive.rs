use spirula::prelude::*;
use std::hash::Hash as PartialEq;

#[device]
#[derive(PartialEq)]
struct Tagged(u32);

impl std::cmp::PartialEq for Tagged {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn main() {}
