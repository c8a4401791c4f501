//! Atomics, with many invocations on few cells.

use crate::{same, scrambled};
use core::sync::atomic::{AtomicI32, AtomicU32, AtomicU64, Ordering::*, fence};
use spirula::prelude::*;

const COUNT: u32 = 8192;

#[kernel(workgroup_size = 64)]
fn histogram(values: &[u32], bins: &[AtomicU32], #[workgroup] own: &[AtomicU32; 64]) {
    own[values[global_id().x as usize] as usize % 64].fetch_add(1, Relaxed);
    workgroup_barrier();
    let lane = local_id().x as usize;
    bins[lane].fetch_add(own[lane].load(Relaxed), Relaxed);
}

#[kernel]
fn gather(#[each] value: u32, cells: &[AtomicI32], sum: &[AtomicF32]) {
    let signed = value as i32;
    cells[0].fetch_min(signed, Relaxed);
    cells[1].fetch_max(signed, Relaxed);
    cells[2].fetch_xor(signed, Relaxed);
    if cells[3].compare_exchange(0, 7, Relaxed, Relaxed).is_ok() {
        cells[4].fetch_add(1, Relaxed);
    }
    sum[0].fetch_add((value % 16) as f32, Relaxed);
}

#[kernel]
fn add_wide(#[each] value: u32, sum: &[AtomicU64]) {
    sum[0].fetch_add(value as u64, Relaxed);
}

/// The workgroup that ends last sums what all have written.
#[kernel(workgroup_size = 1)]
fn publish(parts: &mut [u32], ended: &[AtomicU32], total: &mut [u32]) {
    let own = workgroup_id().x;
    parts[own as usize] = own;
    fence(Release);
    if ended[0].fetch_add(1, Relaxed) + 1 == num_workgroups().x {
        fence(Acquire);
        total[0] = parts.iter().sum();
    }
}

checks! {
    fn no_count_is_lost(device) {
        let values = scrambled(COUNT);
        let mut bins = device.zeroed(64)?;
        histogram::launch(device, values.len(), &device.upload(&values)?, &mut bins)?;
        same(&bins.to_vec_async().await?, (0..64).map(|bin| values.iter().filter(|&it| it % 64 == bin).count() as u32))?;
    }

    fn signs_exchanges_and_floats(device) {
        let values = scrambled(COUNT);
        let mut cells = device.zeroed(5)?;
        let mut sum = device.zeroed(1)?;
        gather::launch(device, &device.upload(&values)?, &mut cells, &mut sum)?;
        let folded = |step: fn(i32, i32) -> i32| values.iter().map(|&it| it as i32).fold(0, step);
        same(&cells.to_vec_async().await?, [folded(i32::min), folded(i32::max), folded(|a, b| a ^ b), 7, 1])?;
        same(&sum.to_vec_async().await?, [values.iter().map(|it| (it % 16) as f32).sum()])?;
    }

    fn wide_sums_carry(device) {
        let values = scrambled(COUNT);
        let mut sum = device.zeroed(1)?;
        add_wide::launch(device, &device.upload(&values)?, &mut sum)?;
        same(&sum.to_vec_async().await?, [values.into_iter().map(u64::from).sum()])?;
    }

    fn a_release_publishes_plain_writes(device) {
        let mut total = device.zeroed(1)?;
        publish::launch(device, 1024, &mut device.zeroed(1024)?, &mut device.zeroed(1)?, &mut total)?;
        same(&total.to_vec_async().await?, [(0..1024).sum()])?;
    }
}
