//! Launches and transfers that are recorded once and replayed.

use std::panic::{AssertUnwindSafe, catch_unwind};

use spirula::Error;
use spirula::prelude::*;

#[kernel(workgroup_size = 4)]
fn gather(factor: u32, indices: &[u32], table: &[u32], out: &mut [u32]) {
    let i = global_id().x as usize;
    out[i] += factor * table[indices[i] as usize];
}

on_backends! {
    all;

    fn a_replay_works_on_what_the_buffers_hold_by_then(device) {
        let mut table = device.upload(&[1, 2, 3, 4])?;
        let mut out = device.zeroed(4)?;
        let mut log = device.zeroed(7)?;
        let step = device.record(|| {
            gather::launch(device, 4, 10, &device.upload(&[3, 2, 1, 0])?, &table, &mut out)?;
            log.fill(9)?;
            log.slice_mut(..2).write(&[7, 8])?;
            log.slice_mut(3..).copy_from(&out)
        })?;
        assert_eq!((out.to_vec()?, log.to_vec()?), (vec![0; 4], vec![0; 7]));
        step.replay()?;
        assert_eq!(log.to_vec()?, [7, 8, 9, 40, 30, 20, 10]);

        table.write(&[0, 0, 0, 1])?;
        let thrice = device.record(|| (0..3).try_for_each(|_| step.replay()))?;
        drop((table, step));
        (0..100).try_for_each(|_| thrice.replay())?;
        assert_eq!(log.to_vec()?, [7, 8, 9, 3040, 30, 20, 10]);
    }

    fn each_replay_has_its_own_panic(device) {
        let mut indices = device.zeroed(4)?;
        let table = device.upload(&[5])?;
        let mut out = device.zeroed(4)?;
        let step = device.record(|| gather::launch(device, 4, 1, &indices, &table, &mut out))?;
        for index in [0, 7, 0, 8] {
            indices.slice_mut(3..).fill(index)?;
            step.replay()?;
            let failure = out.to_vec().err().map(|error| error.to_string());
            assert_eq!(failure.map(|it| it.ends_with(&format!("the index is {index}"))), (index > 0).then_some(true));
        }
    }

    fn nothing_can_be_read_while_recording(device) {
        let mut out = device.upload(&[1])?;
        let error = device.record(|| out.fill(2).and_then(|()| out.to_vec().map(drop))).unwrap_err();
        assert_eq!(error.to_string(), "`to_vec` can't be recorded; call it after `replay`");
        assert!(matches!(device.record(|| device.wait()), Err(Error::Argument(_))));
        assert!(catch_unwind(AssertUnwindSafe(|| device.record(|| std::panic::resume_unwind(Box::new(()))))).is_err());
        assert_eq!(out.to_vec()?, [1]);
    }

    fn replays_nest_deeper_than_a_stack_is(device) {
        let mut out = device.upload(&[0, 0])?;
        let mut all = device.record(|| out.slice_mut(..1).fill(7))?;
        for step in 1..=20_000 {
            all = device.record(|| all.replay().and_then(|()| out.slice_mut(1..).fill(step)))?;
        }
        all.replay()?;
        assert_eq!(out.to_vec()?, [7, 20_000]);
    }

    fn doubling_nothing_is_nothing(device) {
        let mut all = device.record(|| Ok(()))?;
        for _ in 0..100 {
            all = device.record(|| all.replay().and_then(|()| all.replay()))?;
        }
        assert!(format!("{all:?}").contains("commands: 0"));
        all.replay()?;
    }
}
