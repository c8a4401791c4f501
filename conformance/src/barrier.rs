//! Workgroup memory, and the barriers that order it.

use crate::{panics, same, scrambled};
use spirula::prelude::*;

const WIDTH: usize = 128;

#[kernel(workgroup_size = 128)]
fn scan(values: &mut [u32], #[workgroup(uninit)] tile: &mut [u32; WIDTH]) {
    let [lane, index] = [local_id().x as usize, global_id().x as usize];
    tile[lane] = values[index];
    for step in 0..WIDTH.ilog2() {
        workgroup_barrier();
        let before = if lane >= 1 << step { tile[lane - (1 << step)] } else { 0 };
        workgroup_barrier();
        tile[lane] += before;
    }
    values[index] = tile[lane];
}

#[kernel(workgroup_size = 128)]
fn rotate(turns: &[u32], values: &mut [u32], #[workgroup] count: &mut u32) {
    let start = workgroup_id().x as usize * WIDTH;
    let lane = local_id().x as usize;
    if lane == 0 {
        *count += turns[workgroup_id().x as usize];
    }
    workgroup_barrier();
    for _ in 0..*count {
        let next = values[start + (lane + 1) % WIDTH];
        workgroup_barrier();
        values[start + lane] = next;
        workgroup_barrier();
    }
}

checks! {
    fn workgroup_memory_is_ordered(device) {
        let values = scrambled(64 * WIDTH as u32);
        let mut buffer = device.upload(&values)?;
        scan::launch(device, values.len(), &mut buffer)?;
        let sums = values.chunks(WIDTH).flat_map(|tile| (1..=WIDTH).map(|end| tile[..end].iter().copied().fold(0, u32::wrapping_add)));
        same(&buffer.to_vec_async().await?, sums)?;
    }

    fn buffers_are_ordered_in_a_loop_with_a_shared_bound(device) {
        let turns = Vec::from_iter(0..32);
        let mut values = scrambled(32 * WIDTH as u32);
        let mut buffer = device.upload(&values)?;
        rotate::launch(device, values.len(), &device.upload(&turns)?, &mut buffer)?;
        values.chunks_mut(WIDTH).zip(turns).for_each(|(tile, turns)| tile.rotate_left(turns as usize));
        same(&buffer.to_vec_async().await?, values)?;
    }

    fn a_panic_strands_nobody(device) {
        let mut buffer = device.upload(&[1; 2 * WIDTH - 1])?;
        scan::launch(device, buffer.len(), &mut buffer)?;
        panics(buffer.to_vec_async().await, "the len is 255 but the index is 255")?;
        same(&buffer.to_vec_async().await?, (1..=WIDTH as u32).chain([1; WIDTH - 1]))?;
    }
}
