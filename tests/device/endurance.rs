//! 100,000 launches from four threads, with buffers made and dropped. It watches the memory of the whole process, so
//! it has a process of its own.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::process::in_own_process;

const THREADS: u32 = 4;
const STAGES: u32 = 10;

#[kernel(workgroup_size = 64)]
fn add(from: &[u32], to: &mut [u32]) {
    let i = global_id().x as usize;
    if i < from.len() {
        to[i] += from[i];
    }
}

/// Makes two launches and two buffers in each round, and waits only at the end.
fn count(device: &Device, rounds: u32) -> Result<(), Error> {
    let mut totals = device.zeroed(64)?;
    for round in 1..=rounds {
        let mut scratch = device.zeroed(64 + round as usize % 2000)?;
        add::launch(device, 64, &device.upload(&[round; 64])?, &mut scratch)?;
        add::launch(device, 64, &scratch.slice(..64), &mut totals)?;
    }
    assert_eq!(totals.to_vec()?, [rounds * (rounds + 1) / 2; 64]);
    Ok(())
}

fn resident_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

fn endure(device: &Device, launches: u32) -> Result<(), Error> {
    let mut resident = Vec::new();
    for _ in 0..STAGES {
        std::thread::scope(|scope| {
            let work = || count(device, launches / STAGES / THREADS / 2);
            let threads: Vec<_> = (0..THREADS).map(|_| scope.spawn(work)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().unwrap())
        })?;
        resident.push(resident_kib());
    }
    println!("{launches} launches on {}, KiB after each tenth: {resident:?}", device.name());
    // The first half warms the allocators. One buffer kept in each round of the second would be over 60 MiB.
    let (early, late) = resident.split_at(resident.len() / 2);
    assert!(*late.iter().max().unwrap() < early.iter().max().unwrap() + (8 << 10));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver, and Linux"]
fn memory_stays_flat() {
    let printed = in_own_process(&[], || {
        endure(&Device::cpu(), 100_000)?;
        endure(&Device::vulkan()?, 100_000)
    });
    print!("{}", printed.stdout);
}
