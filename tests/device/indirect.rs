//! Launches whose size is in a buffer.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use spirula::Error;
use spirula::prelude::*;

#[kernel(workgroup_size = 1)]
fn count_odd(values: &[u32], count: &mut [u32]) {
    count[0] = values.iter().filter(|&&value| value % 2 == 1).count() as u32;
}

/// Counts its invocations, and notes how many workgroups there are.
#[kernel(workgroup_size = [4, 2])]
fn survey(out: &[AtomicU32]) {
    out[0].fetch_add(1, Relaxed);
    out[1].store(num_workgroups().x, Relaxed);
    out[2].store(num_workgroups().y, Relaxed);
    out[3].store(num_workgroups().z, Relaxed);
}

#[kernel(workgroup_size = 1)]
fn halve(count: &mut [u32]) {
    if global_id().x == 0 {
        count[0] = num_workgroups().x / 2;
    }
}

on_backends! {
    all;

    fn the_size_comes_from_an_earlier_launch(device) {
        let mut values = device.zeroed(20)?;
        let mut count = device.zeroed(5)?;
        let mut out = device.zeroed(4)?;
        let step = device.record(|| {
            out.fill(0)?;
            count_odd::launch(device, 1, &values, &mut count.slice_mut(3..))?;
            survey::launch(device, IndirectGrid::new(&count.slice(3..4)), &mut out)
        })?;
        for (odd, expected) in [(0, [0; 4]), (1, [8, 1, 1, 1]), (9, [24, 3, 1, 1])] {
            values.slice_mut(..odd).fill(7)?;
            step.replay()?;
            assert_eq!(out.to_vec()?, expected);
        }
    }

    fn it_counts_invocations_or_workgroups_on_three_axes(device) {
        let counts = device.upload(&[5, 3, 2])?;
        let mut out = device.zeroed(4)?;
        let timings = device.profile(|| survey::launch(device, IndirectGrid::new(&counts), &mut out))?;
        assert_eq!((out.to_vec()?, timings.len()), (vec![64, 2, 2, 2], 1));
        survey::launch(device, IndirectGrid::workgroups(&counts.slice(..2)), &mut out)?;
        assert_eq!(out.to_vec()?, [64 + 120, 5, 3, 1]);
    }

    fn a_launch_can_write_its_own_count(device) {
        let mut count = device.upload(&[100])?;
        (0..3).try_for_each(|_| halve::launch(device, IndirectGrid::new(&count), &mut count))?;
        assert_eq!(count.to_vec()?, [12]);
    }

    fn a_count_beyond_the_limit_is_an_error_and_runs_nothing(device) {
        let mut counts = device.upload(&[1, 1])?;
        let mut out = device.zeroed(4)?;
        let step = device.record(|| survey::launch(device, IndirectGrid::workgroups(&counts), &mut out))?;
        step.replay()?;
        counts.write(&[1, u32::MAX])?;
        step.replay()?;
        let Err(Error::Limit { what, requested, limit, .. }) = out.to_vec() else { panic!("expected a limit") };
        assert_eq!((&*what, requested), ("workgroups along y in an indirect launch of `survey`", u32::MAX.into()));
        assert!((65_535..1 << 31).contains(&limit));
        assert_eq!(out.to_vec()?, [8, 1, 1, 1]);
    }

    fn the_counts_are_checked_like_any_argument(device) {
        let counts = device.zeroed(4)?;
        let mut out = device.zeroed(4)?;
        let mut refusal = |counts: &BufferSlice<u32>| {
            survey::launch(device, IndirectGrid::new(counts), &mut out).unwrap_err().to_string()
        };
        assert_eq!(refusal(&counts), "the size of `survey` is 4 numbers; `slice` one, two or three of them");
        assert!(refusal(&counts.slice(..0)).contains("is 0 numbers"));
        assert!(refusal(&counts.slice(3..5)).ends_with("5, and the limit is 4"));
        assert!(refusal(&Device::cpu().zeroed(1)?).contains("from another device"));
    }
}
