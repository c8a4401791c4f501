//! Well-known kernels are clean with all their barriers, and reported without any one of them.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;

const GROUP: usize = 64;
const NONE: u32 = u32::MAX;

#[device]
fn barrier(number: u32, left_out: u32) {
    if number != left_out {
        workgroup_barrier();
    }
}

#[kernel(workgroup_size = GROUP)]
fn reduce(left_out: u32, input: &[u32], total: &[AtomicU32], #[workgroup] tile: &mut [u32; GROUP]) {
    let lane = local_id().x as usize;
    tile[lane] = input[global_id().x as usize];
    for step in 0..6 {
        barrier(step, left_out);
        let stride = (GROUP / 2) >> step;
        if lane < stride {
            tile[lane] += tile[lane + stride];
        }
    }
    if lane == 0 {
        total[0].fetch_add(tile[0], Relaxed);
    }
}

/// Gives the sum of the values up to the lane's own. It has barriers 0 and 1, and ends with 1.
#[device]
fn prefix(left_out: u32, mut sum: u32, tile: &mut [u32; GROUP]) -> u32 {
    let lane = local_id().x as usize;
    for step in 0..6 {
        tile[lane] = sum;
        barrier(0, left_out);
        if lane >= 1 << step {
            sum += tile[lane - (1 << step)];
        }
        barrier(1, left_out);
    }
    sum
}

#[kernel(workgroup_size = GROUP)]
fn scan(left_out: u32, data: &mut [u32], #[workgroup] tile: &mut [u32; GROUP]) {
    let i = global_id().x as usize;
    data[i] = prefix(left_out, data[i], tile);
}

/// Sorts each workgroup's bytes a bit at a time, in their buffer.
#[kernel(workgroup_size = GROUP)]
fn sort(left_out: u32, keys: &mut [u8], #[workgroup] tile: &mut [u32; GROUP], #[workgroup] zeros: &mut u32) {
    let lane = local_id().x;
    let first = workgroup_id().x as usize * GROUP;
    for bit in 0..8 {
        let key = keys[first + lane as usize];
        let is_zero = key >> bit & 1 == 0;
        let zeros_so_far = prefix(left_out, is_zero as u32, tile);
        if lane as usize == GROUP - 1 {
            *zeros = zeros_so_far;
        }
        barrier(2, left_out);
        let place = if is_zero { zeros_so_far - 1 } else { *zeros + lane - zeros_so_far };
        keys[first + place as usize] = key;
        barrier(3, left_out);
    }
}

#[kernel(workgroup_size = [4, 4])]
fn multiply(left_out: u32, a: &[u32], b: &[u32], c: &mut [u32], #[workgroup] tiles: &mut [[[u32; 4]; 4]; 2]) {
    let column = global_id().x as usize;
    let row = global_id().y as usize;
    let side = global_size().x as usize;
    let x = local_id().x as usize;
    let y = local_id().y as usize;
    for start in (0..side).step_by(4) {
        tiles[0][y][x] = a[row * side + start + x];
        tiles[1][y][x] = b[(start + y) * side + column];
        barrier(0, left_out);
        for (left, right) in tiles[0][y].iter().zip(&tiles[1]) {
            c[row * side + column] += left * right[x];
        }
        barrier(1, left_out);
    }
}

fn numbers(count: u32) -> Vec<u32> {
    (0..count).map(|i| i.wrapping_mul(0x9e37_79b9) >> 24).collect()
}

/// Runs `launch` whole on both executors, and then without each of its `barriers` in turn.
fn each_is_needed<T: spirula::Element + PartialEq + std::fmt::Debug>(
    barriers: u32,
    expected: &[T],
    launch: impl Fn(&Device, u32) -> Result<Buffer<T>, Error>,
) -> Result<(), Error> {
    let device = Device::cpu_checked();
    assert_eq!(launch(&Device::cpu(), NONE)?.to_vec()?, expected);
    assert_eq!(launch(&device, NONE)?.to_vec()?, expected);
    for left_out in 0..barriers {
        launch(&device, left_out)?;
        race(&device);
    }
    Ok(())
}

#[test]
fn in_a_reduction() -> Result<(), Error> {
    let input = numbers(5 * GROUP as u32);
    each_is_needed(6, &[input.iter().sum::<u32>()], |device, left_out| {
        let mut total = device.zeroed(1)?;
        reduce::launch(device, input.len(), left_out, &device.upload(&input)?, &mut total).map(|()| total)
    })
}

#[test]
fn in_a_scan() -> Result<(), Error> {
    let input = numbers(5 * GROUP as u32);
    let sums: Vec<u32> = (0..input.len()).map(|i| input[i / GROUP * GROUP..=i].iter().sum()).collect();
    each_is_needed(2, &sums, |device, left_out| {
        let mut data = device.upload(&input)?;
        scan::launch(device, input.len(), left_out, &mut data).map(|()| data)
    })
}

#[test]
fn in_a_radix_sort() -> Result<(), Error> {
    let input: Vec<u8> = numbers(5 * GROUP as u32).into_iter().map(|key| key as u8).collect();
    let mut sorted = input.clone();
    sorted.chunks_mut(GROUP).for_each(<[u8]>::sort);
    each_is_needed(4, &sorted, |device, left_out| {
        let mut keys = device.upload(&input)?;
        sort::launch(device, input.len(), left_out, &mut keys).map(|()| keys)
    })
}

#[test]
fn in_a_matrix_product() -> Result<(), Error> {
    let (a, b): (_, Vec<_>) = (numbers(144), numbers(144).into_iter().rev().collect());
    let c: Vec<u32> = (0..144).map(|i| (0..12).map(|k| a[i / 12 * 12 + k] * b[k * 12 + i % 12]).sum()).collect();
    each_is_needed(2, &c, |device, left_out| {
        let mut c = device.zeroed(144)?;
        multiply::launch(device, [12, 12], left_out, &device.upload(&a)?, &device.upload(&b)?, &mut c).map(|()| c)
    })
}

#[kernel(workgroup_size = 16)]
fn swap_with(distance: u32, data: &mut [u32]) {
    let i = global_id().x;
    let other = data[(i ^ distance) as usize];
    subgroup_barrier();
    data[i as usize] = other;
}

#[test]
fn a_subgroups_barrier_orders_only_its_own_lanes() -> Result<(), Error> {
    let device = Device::cpu_with(spirula::CpuOptions::default().checked().subgroup_size(4))?;
    let mut data = device.upload(&(0..32).collect::<Vec<_>>())?;
    swap_with::launch(&device, 32, 3, &mut data)?;
    assert!(data.to_vec()?.into_iter().eq((0..32).map(|i| i ^ 3)));
    swap_with::launch(&device, 32, 4, &mut data)?;
    race(&device);
    Ok(())
}

#[kernel(workgroup_size = 8)]
fn some_reverse(count: u32, data: &mut [u32]) {
    if local_id().x < count {
        data[global_id().x as usize] = data[global_id().x as usize].reverse_bits();
    }
}

/// The compiler would refuse this barrier in the source.
const BARRIER_FOR_REVERSAL: spirula::ir::Pass = spirula::ir::Pass::new("barrier-for-reversal", |module| {
    use spirula::spirv::{BitReverse, ControlBarrier, MemorySemantics, Scope};
    module.rewrite(|ir, op: BitReverse| {
        ControlBarrier::build(ir, Scope::Workgroup, Scope::Workgroup, MemorySemantics::None);
        Some(op.operand(ir))
    })
});

#[test]
fn all_must_come_to_a_barrier() -> Result<(), Error> {
    let device = Device::cpu_checked().with_pass(BARRIER_FOR_REVERSAL);
    let mut data = device.zeroed(16)?;
    some_reverse::launch(&device, 16, 8, &mut data)?;
    device.wait()?;
    some_reverse::launch(&device, 16, 5, &mut data)?;
    let Report { kind, text, .. } = report(&device);
    assert!(kind == Defect::DivergentBarrier && text.contains("invocation [5, 0, 0] of its workgroup"), "{text}");
    Ok(())
}
