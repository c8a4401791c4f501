//! Functions and strings that are chosen at run time.

use spirula::prelude::*;
use spirula_tests::observation::all;

#[device]
fn times<const N: u8>(x: u8) -> u8 {
    x * N
}

#[device]
fn step(seed: u8) -> fn(u8) -> u8 {
    match seed % 3 {
        0 => times::<3>,
        1 => times::<5>,
        _ => u8::reverse_bits,
    }
}

/// Each step chooses the next.
#[device]
fn walk(mut next: fn(u8) -> u8, mut x: u8) -> u8 {
    for _ in 0..x % 5 {
        x = next(x);
        next = step(x);
    }
    x
}

#[device]
fn name(seed: u8) -> &'static str {
    ["", "one", "naïve €𝄞"][seed as usize % 3]
}

agree_on_each! {
    exact fn functions(a: u8, b: u8) {} [
        [times::<3>, times::<5>, u8::reverse_bits][a as usize % 3](b), walk(times::<7>, a), Some(a).map(step(b)),
        (if a < b { Ok } else { Err })(a), (times::<9> as fn(u8) -> u8)(a),
    ]

    exact fn strings(a: u8, b: u8) {} [
        name(a).len(), name(a).is_empty(), name(a) == name(b), all(name(a).bytes().rev()), all(name(b).chars()),
        match name(a) { "one" => 1, "" => 2, _ => 3 }, match &b"onset"[..b as usize % 4] { b"on" => 1, b"one" => 2, _ => 3 },
        a.checked_sub(b).ok_or(name(a)).map_err(|why| why.len()),
    ]
}
