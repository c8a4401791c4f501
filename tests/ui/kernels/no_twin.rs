use spirula::prelude::*;

#[derive(Clone, Copy, Debug)]
struct Plain {
    x: u32,
}

struct Pair(u32, u32);

impl core::ops::Add for Plain {
    type Output = u32;

    fn add(self, other: Self) -> u32 {
        self.x + other.x
    }
}

const ORIGIN: Plain = Plain { x: 0 };

#[device]
fn method(data: &mut [u32]) {
    data.as_ptr_range();
}

#[device]
fn literal() -> Plain {
    Plain { x: 1 }
}

#[device]
fn constructor() -> Pair {
    Pair(1, 2)
}

#[device]
fn operator(plain: Plain) -> u32 {
    plain + plain
}

#[device]
fn constant() {
    let _ = ORIGIN;
}

#[device]
fn message(value: &Plain) {
    println!("{value:?}");
}

fn main() {}
