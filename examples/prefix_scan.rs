//! Replaces each number of a buffer by the sum of those before it, for any length and any type of number.

use spirula::prelude::*;

const GROUP: usize = 128;

/// Scans each block of `GROUP` elements by itself, and leaves its total in `totals`.
#[kernel(workgroup_size = GROUP)]
fn scan_blocks<T: Scalar>(data: &mut [T], totals: &mut [T], #[workgroup(uninit)] tiles: &mut [[T; GROUP]; 2]) {
    let i = global_id().x as usize;
    let lane = local_id().x as usize;
    let mut from = 0;
    tiles[from][lane] = data.get(i).copied().unwrap_or(T::ZERO);
    workgroup_barrier();
    // Each round reads one tile and writes the other, so it needs only one barrier.
    for round in 0..GROUP.ilog2() {
        let earlier = lane.checked_sub(1 << round).map_or(T::ZERO, |earlier| tiles[from][earlier]);
        tiles[1 - from][lane] = tiles[from][lane] + earlier;
        from = 1 - from;
        workgroup_barrier();
    }
    if let Some(element) = data.get_mut(i) {
        *element = if lane == 0 { T::ZERO } else { tiles[from][lane - 1] };
    }
    if lane == 0 {
        totals[workgroup_id().x as usize] = tiles[from][GROUP - 1];
    }
}

#[kernel(workgroup_size = GROUP)]
fn add_starts<T: Scalar>(starts: &[T], #[each] element: &mut T) {
    *element += starts[workgroup_id().x as usize];
}

/// The exclusive prefix sums of `data`, in place.
pub fn scan<T: Scalar>(device: &Device, data: &mut Buffer<T>) -> Result<(), spirula::Error> {
    let mut totals = device.zeroed(data.len().div_ceil(GROUP))?;
    scan_blocks::launch::<T>(device, data.len(), data, &mut totals)?;
    if totals.len() > 1 {
        scan(device, &mut totals)?;
        add_starts::launch::<T>(device, &totals, data)?;
    }
    Ok(())
}

/// Scans `len` numbers on the device, and checks the result.
pub fn run(device: &Device, len: usize) -> Result<(), spirula::Error> {
    let values: Vec<i32> = (0..len as i32).map(|i| i % 13 - 5).collect();
    let mut data = device.upload(&values)?;
    scan(device, &mut data)?;
    let expected = values.iter().scan(0, |sum, value| Some(std::mem::replace(sum, *sum + value)));
    assert!(data.to_vec()?.into_iter().eq(expected));
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let len = 3_000_001;
    run(&device, len)?;
    println!("{} scanned {len} numbers as the host does", device.name());
    Ok(())
}
