use spirula::prelude::*;

macro_rules! twice {
    ($x:expr) => {
        $x * 2
    };
}

macro_rules! anything {
    ($($ignored:tt)*) => {
        panic!()
    };
}

#[device]
fn doubled(x: u32) -> u32 {
    twice!(x)
}

#[device]
fn stopped() {
    anything!();
}

fn main() {}
