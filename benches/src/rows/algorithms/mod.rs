//! `spirula::algorithms`, beside cubek, the same algorithms in GLSL, a copy, and themselves at a tenth of the size.

mod cubek;
mod glsl;
mod growth;
mod spills;

use spirula::prelude::*;
use spirula::{Element, Error, Float, algorithms};

pub use self::spills::print as print_spills;
use super::Vulkan;
use super::kernels::{BANDWIDTH_LEN, beside_a_copy};
use crate::table::{NO_GOAL, Table};

pub fn standalone_rows(table: &mut Table) {
    glsl::rows(table);
    growth::rows(table);
    Vulkan::row(table, "algorithm: bandwidth of reduce", "a copy", NO_GOAL, |vulkan @ Vulkan { device, .. }| {
        let ones = device.upload(&vec![1; BANDWIDTH_LEN])?;
        let mut sum = device.zeroed(1)?;
        let comparison = beside_a_copy(vulkan, BANDWIDTH_LEN, || algorithms::reduce_into(&ones, 0, add, &mut sum))?;
        if sum.to_vec()? == [BANDWIDTH_LEN as u32] { Ok(comparison) } else { Err("the sum is wrong".into()) }
    });
    Vulkan::row(table, "algorithm: bandwidth of scan", "a copy", NO_GOAL, |vulkan @ Vulkan { device, .. }| {
        let mut ones = device.upload(&vec![1; BANDWIDTH_LEN])?;
        beside_a_copy(vulkan, 2 * BANDWIDTH_LEN, || algorithms::inclusive_scan(&mut ones, add))
    });
}

pub fn rows(table: &mut Table) {
    cubek::rows(table);
    spills::rows(table);
}

#[device]
fn add(a: u32, b: u32) -> u32 {
    a.wrapping_add(b)
}

/// The product of two matrices of `n` rows of `n`.
fn square_product<T: algorithms::Factor + Float + Element>(
    n: usize,
    factors: &[Buffer<T>; 2],
    product: &mut Buffer<T>,
) -> Result<(), Error> {
    let [a, b] = factors.each_ref().map(|factor| Strided::of_buffer(factor, [n, n], [n, 1]));
    algorithms::matmul(a?, b?, Strided::of_buffer_mut(product, [n, n], [n, 1])?)
}
