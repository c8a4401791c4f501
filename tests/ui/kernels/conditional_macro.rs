use spirula::prelude::*;

#[kernel]
fn fill(#[each] x: &mut u32) {
    #[cfg(all())]
    macro_rules! value { () => { 1 }; }
    #[cfg(any())]
    macro_rules! value { () => { 2 }; }
    *x = value!();
}

fn main() {}
