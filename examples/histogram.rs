//! Counts the bytes of a buffer. Each workgroup counts into its own bins, so that few invocations contend for one.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

const GROUP: usize = 128;
const BLOCK: usize = 32 * GROUP;

#[kernel(workgroup_size = GROUP)]
fn count(bytes: &[u8], counts: &[AtomicU32], #[workgroup] bins: &mut [AtomicU32; 256]) {
    let lane = local_id().x as usize;
    let start = workgroup_id().x as usize * BLOCK;
    for i in (start + lane..bytes.len().min(start + BLOCK)).step_by(GROUP) {
        bins[bytes[i] as usize].fetch_add(1, Relaxed);
    }
    workgroup_barrier();
    // Nobody writes the bins any more, so these reads are plain ones, which the race checker holds to that.
    for bin in (lane..256).step_by(GROUP) {
        counts[bin].fetch_add(*bins[bin].get_mut(), Relaxed);
    }
}

/// Counts `len` bytes on the device, and checks the result.
pub fn run(device: &Device, len: usize) -> Result<(), spirula::Error> {
    let bytes: Vec<u8> = (0..len).map(|i| (i % 1009).pow(2) as u8).collect();
    let mut counts = device.zeroed(256)?;
    let mut expected = [0; 256];
    count::launch(device, Grid::workgroups(len.div_ceil(BLOCK)), &device.upload(&bytes)?, &mut counts)?;
    bytes.iter().for_each(|&byte| expected[byte as usize] += 1);
    assert_eq!(counts.to_vec()?, expected);
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let len = 10_000_001;
    run(&device, len)?;
    println!("{} counted {len} bytes as the host does", device.name());
    Ok(())
}
