//! Releases, acquires and fences order accesses, and relaxed atomics don't.

use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU32, fence};

use super::*;

/// The ways to pass data through an atomic. Only the first two have both halves.
const ORDERINGS: u32 = 0;
const FENCES: u32 = 1;
const NO_RELEASE: u32 = 2;
const NO_ACQUIRE: u32 = 3;

#[kernel(workgroup_size = 8)]
fn locked(way: u32, lock: &[AtomicU32], count: &mut [u32]) {
    let mut is_done = false;
    while !is_done {
        let is_taken = match way {
            ORDERINGS | NO_RELEASE => lock[0].compare_exchange(0, 1, Acquire, Relaxed).is_ok(),
            _ => lock[0].swap(1, Relaxed) == 0,
        };
        if is_taken {
            if way == FENCES {
                fence(Acquire);
            }
            count[0] += 1;
            if way == FENCES {
                fence(Release);
            }
            match way {
                ORDERINGS | NO_ACQUIRE => lock[0].store(0, Release),
                _ => lock[0].store(0, Relaxed),
            }
            is_done = true;
        }
    }
}

/// Each invocation leaves a number, and the workgroup that finishes last adds them up.
#[kernel(workgroup_size = 8)]
fn last_block(way: u32, finished: &[AtomicU32], parts: &mut [u32], total: &[AtomicU32]) {
    parts[global_id().x as usize] = global_id().x;
    workgroup_barrier();
    if local_id().x == 0 {
        let before = match way {
            ORDERINGS => finished[0].fetch_add(1, AcqRel),
            NO_RELEASE => finished[0].fetch_add(1, Acquire),
            NO_ACQUIRE => finished[0].fetch_add(1, Release),
            _ => {
                fence(Release);
                let before = finished[0].fetch_add(1, Relaxed);
                fence(Acquire);
                before
            }
        };
        finished[1 + workgroup_id().x as usize].store(before + 1, Relaxed);
    }
    workgroup_barrier();
    if finished[1 + workgroup_id().x as usize].load(Relaxed) == num_workgroups().x {
        for i in (local_id().x as usize..parts.len()).step_by(8) {
            total[0].fetch_add(parts[i], Relaxed);
        }
    }
}

fn both_halves_are_needed(expected: u32, launch: impl Fn(&Device, u32) -> Result<Buffer<u32>, Error>) {
    let device = Device::cpu_checked();
    for way in [ORDERINGS, FENCES] {
        for device in [&device, &Device::cpu()] {
            assert_eq!(launch(device, way).and_then(|result| result.to_vec()), Ok(vec![expected]));
        }
    }
    for way in [NO_RELEASE, NO_ACQUIRE] {
        launch(&device, way).unwrap();
        race(&device);
    }
}

#[test]
fn in_a_lock() {
    both_halves_are_needed(600, |device, way| {
        let mut count = device.zeroed(1)?;
        locked::launch(device, 600, way, &mut device.zeroed(1)?, &mut count).map(|()| count)
    });
}

#[test]
fn in_a_last_block_reduction() {
    both_halves_are_needed((0..8000).sum(), |device, way| {
        let mut finished = device.zeroed(1001)?;
        let mut parts = device.zeroed(8000)?;
        let mut total = device.zeroed(1)?;
        last_block::launch(device, 8000, way, &mut finished, &mut parts, &mut total).map(|()| total)
    });
}

#[kernel(workgroup_size = 1)]
fn publish(is_early: bool, is_overwritten: bool, flag: &[AtomicU32], data: &mut [u32]) {
    match global_id().x {
        0 => {
            if is_early {
                flag[0].store(1, Release);
            }
            data[0] = 5;
            if !is_early {
                flag[0].store(1, Release);
            }
        }
        1 if is_overwritten => flag[0].store(2, Relaxed),
        1 => _ = flag[0].fetch_add(1, Relaxed),
        _ if flag[0].load(Acquire) == 2 => data[1] = data[0],
        _ => {}
    }
}

#[test]
fn a_release_covers_what_came_before_and_lasts_until_a_store() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut data = device.zeroed(2)?;
    publish::launch(&device, 3, false, false, &mut device.zeroed(1)?, &mut data)?;
    assert_eq!(data.to_vec()?, [5, 5]);
    for (is_early, is_overwritten) in [(true, false), (false, true)] {
        publish::launch(&device, 3, is_early, is_overwritten, &mut device.zeroed(1)?, &mut data)?;
        assert_eq!(race(&device).invocation, [2, 0, 0]);
    }
    Ok(())
}
