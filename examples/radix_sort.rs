//! Sorts keys by four bits at a time: count each block's digits, scan the counts, and move each key to its place.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

#[expect(dead_code, reason = "only `scan` is used")]
#[path = "prefix_scan.rs"]
mod prefix_scan;

const GROUP: usize = 128;
const BITS: u32 = 4;
const DIGITS: usize = 1 << BITS;

/// For each digit, a bit for each invocation whose key has it.
#[device]
struct Holders([[AtomicU32; GROUP / 32]; DIGITS]);

#[device]
impl Holders {
    /// Notes every invocation's digit, and gives this one's key and digit if it has a key.
    fn gather(&self, keys: &[u32], shift: u32) -> Option<(u32, usize)> {
        let lane = local_id().x as usize;
        let own = keys.get(global_id().x as usize).map(|&key| (key, (key >> shift) as usize % DIGITS));
        if let Some((_, digit)) = own {
            self.0[digit][lane / 32].fetch_or(1 << (lane % 32), Relaxed);
        }
        workgroup_barrier();
        own
    }

    /// How many invocations before `lane` have `digit`.
    fn before(&mut self, digit: usize, lane: usize) -> u32 {
        let below =
            |word: usize| 1u32.checked_shl(lane.saturating_sub(32 * word) as u32).map_or(u32::MAX, |bit| bit - 1);
        self.0[digit].iter_mut().enumerate().map(|(word, bits)| (*bits.get_mut() & below(word)).count_ones()).sum()
    }
}

/// Where this block's count of `digit` is. All blocks' counts of a digit come before those of the next.
#[device]
fn slot(digit: usize) -> usize {
    digit * num_workgroups().x as usize + workgroup_id().x as usize
}

#[kernel(workgroup_size = GROUP)]
fn count(shift: u32, keys: &[u32], counts: &mut [u32], #[workgroup] holders: &mut Holders) {
    holders.gather(keys, shift);
    let digit = local_id().x as usize;
    if digit < DIGITS {
        counts[slot(digit)] = holders.before(digit, GROUP);
    }
}

#[kernel(workgroup_size = GROUP)]
fn scatter(shift: u32, keys: &[u32], starts: &[u32], sorted: &mut [u32], #[workgroup] holders: &mut Holders) {
    if let Some((key, digit)) = holders.gather(keys, shift) {
        sorted[(starts[slot(digit)] + holders.before(digit, local_id().x as usize)) as usize] = key;
    }
}

fn sort(device: &Device, keys: &mut Buffer<u32>) -> Result<(), spirula::Error> {
    let mut spare = device.zeroed(keys.len())?;
    let mut counts = device.zeroed(DIGITS * keys.len().div_ceil(GROUP))?;
    for shift in (0..u32::BITS).step_by(BITS as usize) {
        count::launch(device, keys.len(), shift, keys, &mut counts)?;
        prefix_scan::scan(device, &mut counts)?;
        scatter::launch(device, keys.len(), shift, keys, &counts, &mut spare)?;
        std::mem::swap(keys, &mut spare);
    }
    device.wait()
}

/// Sorts `len` keys on the device, and checks the result.
pub fn run(device: &Device, len: usize) -> Result<(), spirula::Error> {
    let mut values: Vec<u32> = (0..len as u32).map(|i| i.wrapping_mul(0x9e37_79b9).rotate_left(i)).collect();
    let mut keys = device.upload(&values)?;
    sort(device, &mut keys)?;
    values.sort_unstable();
    assert!(keys.to_vec()? == values);
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let len = 1_000_001;
    run(&device, len)?;
    println!("{} sorted {len} keys as the host does", device.name());
    Ok(())
}
