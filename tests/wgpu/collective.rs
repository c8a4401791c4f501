//! Atomics and subgroups, which WGSL has in other forms than SPIR-V.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::webgpu;

#[kernel(workgroup_size = 64)]
fn gather(values: &[i32], cells: &[AtomicI32], sum: &[AtomicF32], #[workgroup] least: &AtomicI32) {
    let x = values[global_id().x as usize];
    least.fetch_min(x, Relaxed);
    workgroup_barrier();
    cells[0].fetch_min(least.load(Relaxed), Relaxed);
    cells[1].fetch_max(x, Relaxed);
    if cells[2].compare_exchange(0, 7, Relaxed, Relaxed).is_ok() {
        cells[3].fetch_add(1, Relaxed);
    }
    sum[0].fetch_add(x as f32, Relaxed);
}

/// Gives 1 if all is as the lane's place says.
#[kernel(workgroup_size = 64)]
fn among_odd_lanes(#[each] out: &mut u32) {
    let lane = subgroup_lane();
    let neighbour = subgroup_shuffle_xor(lane, 1);
    *out = 1;
    if lane % 2 == 1 {
        let count = subgroup_ballot(true).count_ones();
        let least = subgroup_min(2 - lane as i32);
        let is_first = subgroup_elect();
        *out = (is_first == (lane == 1) && least == 3 - 2 * count as i32 && neighbour == lane - 1) as u32;
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn atomics_keep_their_sign_and_lose_nothing() -> Result<(), Error> {
    let (raw, queue) = webgpu::barest();
    let device = Device::from_wgpu(&raw, &queue);
    let mut cells = device.upload(&[5, -5, 0, 0])?;
    let mut sum = device.zeroed(1)?;
    gather::launch(&device, 512, &device.upload(&Vec::from_iter(-300..212))?, &mut cells, &mut sum)?;
    assert_eq!((cells.to_vec()?, sum.to_vec()?), (vec![-300, 211, 7, 1], vec![(-300..212).sum::<i32>() as f32]));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn subgroups_work_where_the_device_has_them() -> Result<(), Error> {
    let device = webgpu::richest();
    let mut out = device.zeroed(128)?;
    among_odd_lanes::launch(&device, &mut out)?;
    assert_eq!(out.to_vec()?, [1; 128]);
    Ok(())
}
