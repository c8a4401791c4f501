//! Loops that wait for another invocation end if they can, and are reported if they can't.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Release};

use super::*;

fn executors() -> [Device; 2] {
    [Device::cpu(), Device::cpu_checked()]
}

/// Each workgroup adds its number to the sum of the one before, once that is ready.
#[kernel(workgroup_size = 4)]
fn chain(ready: &[AtomicU32], sums: &mut [u32], out: &mut [u32]) {
    let group = workgroup_id().x as usize;
    if local_id().x == 0 {
        while ready[group].load(Acquire) == 0 {}
        sums[group + 1] = sums[group] + group as u32;
        ready[group + 1].store(1, Release);
    }
    workgroup_barrier();
    out[global_id().x as usize] = sums[group + 1];
}

#[test]
fn a_workgroup_can_wait_for_an_earlier_one() -> Result<(), Error> {
    for device in executors() {
        let mut ready = device.zeroed(301)?;
        let mut sums = device.zeroed(301)?;
        let mut out = device.zeroed(1200)?;
        chain::launch(&device, 1200, &mut ready, &mut sums, &mut out)?;
        let Report { kind, line, .. } = report(&device);
        assert_eq!((kind, &*line), (Defect::Deadlock, "while ready[group].load(Acquire) == 0 {}"));

        ready.slice_mut(..1).write(&[1])?;
        chain::launch(&device, 1200, &mut ready, &mut sums, &mut out)?;
        assert!(out.to_vec()?.into_iter().eq((0..1200).map(|i| (0..=i / 4).sum::<u32>())));
    }
    Ok(())
}

#[kernel(workgroup_size = 64)]
fn signal(sender: u32, out: &mut [u32], #[workgroup] flag: &AtomicU32) {
    if local_id().x == 3 {
        let mut seen = flag.load(Acquire);
        let mut tries = 1u32;
        while seen == 0 {
            (seen, tries) = (flag.load(Acquire), tries.wrapping_add(1));
        }
        out[1] = out[0] + tries.min(1);
    }
    if local_id().x == sender {
        out[0] = 41;
        flag.store(1, Release);
    }
}

#[test]
fn a_lane_can_wait_for_another_subgroup_but_not_for_its_own() -> Result<(), Error> {
    for device in executors() {
        let mut out = device.zeroed(2)?;
        signal::launch(&device, 64, 32, &mut out)?;
        assert_eq!(out.to_vec()?, [41, 42]);
        signal::launch(&device, 64, 31, &mut out)?;
        let Report { kind, invocation, .. } = report(&device);
        assert_eq!((kind, invocation), (Defect::Deadlock, [3, 0, 0]));
    }
    Ok(())
}

#[kernel(workgroup_size = 32)]
fn search(steps: u32, found: &[AtomicU32]) {
    let mut step = 0;
    while found[0].load(Acquire) == 0 && step < steps {
        step += 1;
    }
    while found[1].fetch_add(1, Release) < steps {}
}

#[test]
fn a_long_loop_that_gets_somewhere_is_no_wait() -> Result<(), Error> {
    for device in executors() {
        let mut found = device.zeroed(2)?;
        search::launch(&device, 32, 8000, &mut found)?;
        assert_eq!(found.to_vec()?, [0, 8032]);
    }
    Ok(())
}
