use spirula::prelude::*;

#[kernel]
fn misspelt(out: &mut [u32]) {
    out[0] = ot[1];
}

fn main() {}
