//! `spirula::algorithms`, in the variants that this device gets.

use crate::{same, scrambled};
use spirula::algorithms;
use spirula::prelude::*;

/// Several tiles of each algorithm on any device, and a part of one more.
const LEN: u32 = 140_001;

/// One map `x * a + b` after another, which is not commutative.
#[device]
fn then([a, b]: [u32; 2], [c, d]: [u32; 2]) -> [u32; 2] {
    [a.wrapping_mul(c), b.wrapping_mul(c).wrapping_add(d)]
}

#[device]
fn is_kept(word: u32) -> bool {
    word % 3 == 1
}

checks! {
    fn a_reduction_and_a_scan_keep_the_order(device) {
        let mut maps = Vec::from_iter(scrambled(LEN).into_iter().map(|word| [word | 1, word >> 3]));
        let mut buffer = device.upload(&maps)?;
        let mut total = device.zeroed(1)?;
        algorithms::reduce_into(&buffer, [1, 0], then, &mut total)?;
        algorithms::inclusive_scan(&mut buffer, then)?;
        (1..maps.len()).for_each(|i| maps[i] = then(maps[i - 1], maps[i]));
        same(&total.to_vec_async().await?, maps.last().copied())?;
        same(&buffer.to_vec_async().await?, maps)?;
    }

    fn a_filter_keeps_the_order(device) {
        let words = scrambled(LEN / 16);
        let kept = algorithms::filter_async(&*device.upload(&words)?, is_kept).await?;
        same(&kept.to_vec_async().await?, words.into_iter().filter(|&word| is_kept(word)))?;
    }

    fn a_sort_is_stable(device) {
        let keys = Vec::from_iter(scrambled(LEN / 8).into_iter().map(|word| f32::from_bits(word & 0xc1c0_8101)));
        let mut order = Vec::from_iter(0..keys.len() as u32);
        let mut values = device.upload(&order)?;
        algorithms::sort_by_key(&mut device.upload(&keys)?, &mut values)?;
        order.sort_by(|&a, &b| keys[a as usize].total_cmp(&keys[b as usize]));
        same(&values.to_vec_async().await?, order)?;
    }

    fn a_product_of_small_integers_is_exact(device) {
        const N: usize = 72;
        let numbers = Vec::from_iter(scrambled((N * N) as u32).into_iter().map(|word| (word % 7) as f32 - 3.0));
        let halves = device.upload(&Vec::from_iter(numbers.iter().copied().map(f16::from_f32)))?;
        let matrix = Strided::of_buffer(&halves, [N, N], [N, 1])?;
        let mut product = device.zeroed::<f32>(N * N)?;
        algorithms::matmul(matrix, matrix, Strided::of_buffer_mut(&mut product, [N, N], [N, 1])?)?;
        let sum = |at: usize| (0..N).map(|k| numbers[at - at % N + k] * numbers[k * N + at % N]).sum();
        same(&product.to_vec_async().await?, (0..N * N).map(sum))?;
    }

    fn normal_numbers_are_the_hosts(device) {
        let mut numbers = device.zeroed(1001)?;
        algorithms::fill_normal(&mut numbers, 7)?;
        let mut generator = algorithms::Philox::new(7);
        same(&numbers.to_vec_async().await?, (0..numbers.len()).map(|_| generator.next_normal()))?;
    }
}
