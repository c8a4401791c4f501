//! A race may change what a workgroup reads, but never who reaches a barrier.

use spirula::prelude::*;
use spirula::{Defect, Error};
use spirula_tests::errors::panic_of;

/// The last invocation clears the bound while the others read it.
#[kernel(workgroup_size = 64)]
fn racy_bound(bound: &mut [u32], turns: &mut [u32]) {
    let lane = local_id().x as usize;
    if lane == 63 {
        bound[0] = 0;
    }
    for _ in 0..bound[0] {
        turns[lane] += 1;
        workgroup_barrier();
    }
}

#[kernel(workgroup_size = 64)]
fn racy_tile(turns: &mut [u32], #[workgroup] bound: &mut u64) {
    let lane = local_id().x as usize;
    *bound = 1 + lane as u64 / 16;
    turns[lane] = 0;
    for _ in 0..*bound {
        turns[lane] += 1;
        workgroup_barrier();
    }
}

#[kernel(workgroup_size = 64)]
fn settled(bounds: &[u32], turns: &mut [u32], #[workgroup] extra: &mut u32) {
    if local_id().x == 0 {
        *extra = 2;
    }
    workgroup_barrier();
    for _ in 0..bounds[0] + *extra {
        turns[local_id().x as usize % 64] += 1;
        workgroup_barrier();
    }
}

/// It has no race, but that depends on the indices.
#[kernel(workgroup_size = 64)]
fn many_bounds(data: &mut [u32]) {
    let nine =
        |at: usize| data[at..at + 5].iter().sum::<u32>() + data[at + 5] + data[at + 6] + data[at + 7] + data[at + 8];
    for _ in 0..nine(0) + nine(9) + nine(18) + nine(27) {
        data[36 + local_id().x as usize] += 1;
        workgroup_barrier();
    }
}

judge_kernels!(racy_bound, racy_tile, many_bounds);

#[test]
fn only_a_load_that_may_race_is_agreed_on() -> Result<(), Error> {
    let agrees = |module: spirula::ir::Module| module.to_string().contains("spirula.broadcast");
    let target = &Target::VULKAN_1_1.with(Capability::Int64);
    let modules = [racy_bound::module(target)?, racy_tile::module(target)?, settled::module(target)?];
    assert_eq!(modules.map(agrees), [true, true, false]);
    Ok(())
}

/// Checks that all took as many turns. The checked executor may report the race instead.
#[track_caller]
fn assert_together(turns: &Buffer<u32>) {
    match turns.to_vec() {
        Ok(turns) => assert_eq!(turns, [turns[0]; 64]),
        Err(error) => assert!(matches!(error, Error::Defect { kind: Defect::Race { .. }, .. }), "{error}"),
    }
}

on_backends! {
    all with each_subgroup_size;

    fn a_racy_load_does_not_part_a_workgroup(device) {
        let mut turns = device.zeroed(64)?;
        racy_bound::launch(device, 64, &mut device.upload(&[3])?, &mut turns)?;
        assert_together(&turns);
        racy_tile::launch(device, 64, &mut turns)?;
        assert_together(&turns);
    }

    fn a_load_without_a_race_keeps_its_value(device) {
        let mut turns = device.zeroed(64)?;
        settled::launch(device, 64, &device.upload(&[3])?, &mut turns)?;
        assert_eq!(turns.to_vec()?, [5; 64]);
        let mut data = device.upload(&[1; 100])?;
        many_bounds::launch(device, 64, &mut data)?;
        assert_eq!(data.to_vec()?[36..], [37; 64]);
    }

    fn a_panic_before_the_load_strands_nobody(device) {
        let mut data = device.upload(&[1; 70])?;
        many_bounds::launch(device, 64, &mut data)?;
        assert!(panic_of(data.to_vec()).contains("the len is 70"));
    }
}
