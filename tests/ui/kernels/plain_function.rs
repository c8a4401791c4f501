use spirula::prelude::*;

fn helper(x: u32) -> u32 {
    x + 1
}

#[kernel]
fn calls_it(out: &mut [u32]) {
    out[0] = helper(out[1]) * 2;
}

fn main() {}
