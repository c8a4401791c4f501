//! Floats: what is exact is compared bit for bit, and the other functions to four digits.

#[allow(dead_code, unused_imports, reason = "its test of `fast_math` is left out")]
#[path = "../../tests/library/float_operators.rs"]
mod operators;

use crate::{Fault, samples::Sample};
use spirula::prelude::*;

agree! {
    // A device may flush a denormal quotient to zero.
    fn quotients(a: f32, b: f32) -> f32 { if (a / b).abs() < f32::MIN_POSITIVE { 0.0 } else { a / b } }
    fn whole_quotients(a: u32, b: u8) -> f32 { ((a % 100_000) as f32 * b as f32).div_euclid(b as f32) }
    fn roots(a: f32, b: u32) -> f32 { if b < 3 { a.sqrt() } else { (b as f32).sqrt() } }
    fn fused(a: f32, b: f32) -> f32 { a.mul_add(b, -(a * b)) + a.mul_add(0.1, b) }
    fn to_narrow_words(a: f32, b: bool) -> u32 { if b { a as u32 } else { a as i32 as u32 } }
}

const FUNCTIONS: [&str; 6] = ["sin", "cos", "exp", "ln", "atan2", "powf"];

#[kernel]
fn functions(#[each] pair: [f32; 2], #[each] out: &mut [f32; 6]) {
    let [a, b] = pair;
    *out = [a.sin(), a.cos(), a.exp(), a.ln(), a.atan2(b), a.powf(b)];
}

checks! {
    fn functions_keep_their_special_values(device) {
        let pairs = Vec::from_iter(f32::samples().into_iter().flat_map(|a| f32::samples().into_iter().map(move |b| [a, b])));
        let mut out = device.zeroed(pairs.len())?;
        functions::launch(device, &device.upload(&pairs)?, &mut out)?;
        for (pair, seen) in pairs.into_iter().zip(out.to_vec_async().await?) {
            let mut expected = [0.0; 6];
            functions(pair, &mut expected);
            if let Some(at) = (0..6).find(|&at| !crate::agreement::close::agrees(seen[at], expected[at])) {
                return Err(Fault::Wrong(format!("`{}` of {pair:?} is {}, not {}", FUNCTIONS[at], seen[at], expected[at])));
            }
        }
    }
}
