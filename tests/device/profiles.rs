//! The times of launches. How long anything takes is not tested, only whose time is whose.

use spirula::Error;
use spirula::prelude::*;

#[kernel(workgroup_size = 1)]
fn first(out: &mut [u32]) {
    if global_id().x == 0 {
        out[0] += 1;
    }
}

#[kernel(workgroup_size = 1)]
fn second(out: &mut [u32]) {
    out[1] += 1;
}

fn names(timings: &[spirula::Timing]) -> Vec<&str> {
    timings.iter().map(|timing| timing.kernel).collect()
}

on_backends! {
    all;

    fn each_launch_has_one_time(device) {
        let mut out = device.zeroed(2)?;
        first::launch(device, 1, &mut out)?;
        let timings = device.profile(|| {
            // The first is split into dispatches, and the second has none.
            first::launch(device, 140_000, &mut out)?;
            first::launch(device, 0, &mut out)?;
            (0..300).try_for_each(|_| second::launch(device, 1, &mut out))
        })?;
        assert_eq!(names(&timings), [vec!["first"; 2], vec!["second"; 300]].concat());
        assert!(!timings[0].duration.is_zero() && timings[1].duration.is_zero());
        assert_eq!(out.to_vec()?, [2, 300]);
    }

    fn a_profile_has_inner_ones_and_replays_but_no_other_thread(device) {
        let mut out = device.zeroed(2)?;
        let mut other = device.zeroed(2)?;
        let recorded = device.record(|| first::launch(device, 1, &mut out))?;
        let outer = device.profile(|| {
            recorded.replay()?;
            std::thread::scope(|scope| scope.spawn(|| first::launch(device, 1, &mut other)).join().unwrap())?;
            assert_eq!(names(&device.profile(|| second::launch(device, 1, &mut out))?), ["second"]);
            Ok(())
        })?;
        assert_eq!(names(&outer), ["first", "second"]);
    }

    fn a_profile_returns_errors(device) {
        let mut short = device.zeroed(1)?;
        assert!(matches!(device.profile(|| second::launch(device, 1, &mut short)), Err(Error::Panic { .. })));
        assert_eq!(device.profile(|| Err(Error::OutOfMemory)), Err(Error::OutOfMemory));
        assert_eq!(device.profile(|| Ok(()))?, []);
    }
}
