//! The bytes that saxpy and the reduction move in a second, as a share of those that the device's own copy does.

use super::{Vulkan, ours};
use crate::Outcome;
use crate::table::{NO_GOAL, Table};
use crate::timing::{Comparison, Plan, milliseconds};

/// 128 MiB: more than a GPU's cache holds, and the most that every device binds.
pub const LEN: usize = 1 << 25;

pub fn rows(table: &mut Table) {
    Vulkan::row(table, "bandwidth: saxpy", "a copy", NO_GOAL, |vulkan @ Vulkan { device, .. }| {
        let x = device.upload(&vec![1.0; LEN])?;
        let mut y = device.zeroed(LEN)?;
        let mut launches = 0.0;
        let comparison = beside_a_copy(vulkan, 3 * LEN, || {
            launches += 1.0;
            ours::saxpy::launch(device, LEN, 1.0, &x, &mut y)
        })?;
        expect(y.to_vec()?.iter().all(|&sum| sum == launches), comparison)
    });
    Vulkan::row(table, "bandwidth: reduction", "a copy", NO_GOAL, |vulkan @ Vulkan { device, .. }| {
        let values = device.upload(&vec![1; LEN])?;
        let mut sums = device.zeroed(1024)?;
        let comparison =
            beside_a_copy(vulkan, LEN, || ours::reduction::launch(device, 1024 * 256, &values, &mut sums))?;
        expect(sums.to_vec()?.iter().sum::<u32>() == LEN as u32, comparison)
    });
}

/// `launch` reads and writes this many `words` in all.
pub fn beside_a_copy(
    vulkan @ Vulkan { gpu, .. }: &Vulkan,
    words: usize,
    mut launch: impl FnMut() -> Result<(), spirula::Error>,
) -> Outcome<Comparison> {
    let from = gpu.upload(&vec![1; LEN])?;
    let to = gpu.upload(&vec![0; LEN])?;
    let copies = vulkan.launches();
    let rate = |words: usize, milliseconds: f64| 4.0 * words as f64 / milliseconds / 1e6;
    let comparison = Plan { unit: "GB/s", ..Plan::TIME }.compare(
        || Ok(rate(words, vulkan.sample(&mut launch)?)),
        || Ok(rate(2 * LEN * copies, milliseconds(|| gpu.copy_often(from, to, copies))?)),
    )?;
    expect(gpu.download(to)?.iter().all(|&word| word == 1), comparison)
}

fn expect(is_right: bool, comparison: Comparison) -> Outcome<Comparison> {
    if is_right { Ok(comparison) } else { Err("the results are wrong".into()) }
}
