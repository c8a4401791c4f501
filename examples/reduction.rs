//! Sums a buffer: each workgroup adds up a block, with subgroup operations where the device has them.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

const GROUP: usize = 128;
/// Each invocation first sums this many elements by itself.
const ITEMS: usize = 16;

#[kernel(workgroup_size = GROUP)]
fn sum(input: &[u32], total: &[AtomicU32], #[workgroup(uninit)] tile: &mut [u32; GROUP]) {
    let lane = local_id().x as usize;
    // Neighbours read neighbouring elements, which a GPU fetches together.
    let first = workgroup_id().x as usize * GROUP * ITEMS + lane;
    let own: u32 = (0..ITEMS).map(|item| input.get(first + item * GROUP).copied().unwrap_or(0)).sum();
    let parts = target_switch! {
        GroupNonUniformArithmetic => sum_subgroups(own, tile),
        _ => sum_in_halves(own, tile),
    };
    workgroup_barrier();
    if lane == 0 {
        total[0].fetch_add(tile[..parts].iter().sum(), Relaxed);
    }
}

/// Leaves partial sums at the start of `tile`, and says how many.
#[device]
fn sum_subgroups(own: u32, tile: &mut [u32; GROUP]) -> usize {
    let part = subgroup_add(own);
    if subgroup_elect() {
        tile[subgroup_id() as usize] = part;
    }
    num_subgroups() as usize
}

/// The same on any device.
#[device]
fn sum_in_halves(own: u32, tile: &mut [u32; GROUP]) -> usize {
    let lane = local_id().x as usize;
    let mut parts = GROUP;
    tile[lane] = own;
    while parts > 4 {
        parts /= 2;
        workgroup_barrier();
        if lane < parts {
            tile[lane] += tile[lane + parts];
        }
    }
    parts
}

/// Sums `len` numbers on the device, and checks the result.
pub fn run(device: &Device, len: usize) -> Result<(), spirula::Error> {
    let values: Vec<u32> = (0..len as u32).map(|i| i % 251).collect();
    let mut total = device.zeroed(1)?;
    sum::launch(device, len.div_ceil(ITEMS), &device.upload(&values)?, &mut total)?;
    assert_eq!(total.to_vec()?, [values.iter().sum()]);
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let len = 10_000_001;
    run(&device, len)?;
    println!("{} summed {len} numbers as the host does", device.name());
    Ok(())
}
