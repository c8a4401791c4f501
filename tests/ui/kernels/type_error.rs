use spirula::prelude::*;

#[kernel]
fn mismatched(x: f32, out: &mut [u32]) {
    let rounded: u32 = x.round();
    out[0] = rounded;
}

fn main() {}
