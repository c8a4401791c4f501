use spirula::prelude::*;

static mut TILE: [u32; 64] = [0; 64];

#[kernel]
fn shares_through_it(values: &[u32]) {
    unsafe { TILE[0] += values[0] };
}

fn main() {}
