//! The matrix product and the reduction beside cubek's, which `cubecl/src/bin/cubek.rs` runs in a process of its own.

use spirula::prelude::*;
use spirula::{Element, Float, algorithms};

use super::{add, square_product};
use crate::Outcome;
use crate::rows::Vulkan;
use crate::rows::kernels::{Baseline, Peer, scattered, words_of};
use crate::table::{Table, locked_version};
use crate::timing::Comparison;

const SIZES: [&str; 3] = ["small", "medium", "large"];

pub fn rows(table: &mut Table) {
    let mut row = |title: &str, measure: fn(&Vulkan, usize) -> Outcome<Comparison>| {
        for (step, size) in SIZES.into_iter().enumerate() {
            let name = format!("algorithm: {title}, {size}");
            if Vulkan::row(table, &name, "cubek", 1.0, |vulkan| measure(vulkan, step)).is_some() {
                table.note(format!("cubek {}", locked_version(include_str!("../../../cubecl/Cargo.lock"), "cubek")));
            }
        }
    };
    row("f32 product", |vulkan, step| product::<f32>(vulkan, "matmul-f32", step));
    row("f16 product", |vulkan, step| product::<f16>(vulkan, "matmul-f16", step));
    row("reduce", sum);
}

/// The factors are -1, 0 and 1, so every sum is exact in any order, and in `f16`.
fn product<T: algorithms::Factor + Float + Element>(vulkan: &Vulkan, name: &str, step: usize) -> Outcome<Comparison> {
    let n = vulkan.size(128, 1024) << step;
    let numbers = Vec::from_iter(scattered(2 * n * n).map(|word| T::from_f32(((word >> 8) % 3) as f32 - 1.0)));
    let (a, b) = numbers.split_at(n * n);
    let factors = [vulkan.device.upload(a)?, vulkan.device.upload(b)?];
    let inputs = [words_of(a), words_of(b)];
    let output = vec![0; inputs[0].len()];
    let baseline =
        Baseline { name, inputs: &[&inputs[0], &inputs[1]], output, arguments: &[n as u32], workgroups: [1; 2] };
    let product = vulkan.device.zeroed(n * n)?;
    vulkan.race(Peer::Cubek, baseline, product, |product| square_product(n, &factors, product))?.equal()
}

fn sum(vulkan: &Vulkan, step: usize) -> Outcome<Comparison> {
    let len = vulkan.size(1 << 18, 1 << 21) << (3 * step);
    let words = Vec::from_iter(scattered(len));
    let data = vulkan.device.upload(&words)?;
    let baseline =
        Baseline { name: "sum-u32", inputs: &[&words], output: vec![0], arguments: &[len as u32], workgroups: [1; 2] };
    let sum = vulkan.device.zeroed(1)?;
    vulkan.race(Peer::Cubek, baseline, sum, |sum| algorithms::reduce_into(&data, 0, add, sum))?.equal()
}
