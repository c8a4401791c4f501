use spirula::prelude::*;

macro_rules! twice {
    ($x:expr) => {
        $x * 2
    };
}

#[device]
fn doubled(x: u32) -> u32 {
    twice!(x)
}

fn main() {}
