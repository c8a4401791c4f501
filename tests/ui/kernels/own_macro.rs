use spirula::prelude::*;

macro_rules! assert {
    ($condition:expr) => {
        let _ = $condition;
    };
}

#[device]
fn checked(x: u32) {
    assert!(x > 0);
}

fn main() {}
