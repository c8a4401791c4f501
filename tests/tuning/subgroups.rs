//! Shuffles without ballots, and subgroups of a stated size.

use crate::count;
use spirula::prelude::*;
use spirula::spirv::{GroupNonUniformBallot, GroupNonUniformShuffleXor};
use spirula::{CpuOptions, Error};
use spirula_tests::errors::message_of;

const TARGET: Target =
    Target::VULKAN_1_3.with(Capability::GroupNonUniformBallot).with(Capability::GroupNonUniformShuffle);

#[kernel(workgroup_size = 128)]
fn together(out: &mut [[u32; 4]]) {
    let lane = subgroup_lane() + out[global_id().x as usize][0];
    let others = [subgroup_shuffle_xor(lane, 1), subgroup_shuffle_xor(lane, 16), subgroup_shuffle_down(lane, 3)];
    out[global_id().x as usize] = [others[0] ^ lane, others[1] ^ lane, others[2] - lane, subgroup_size() - lane];
}

#[kernel(workgroup_size = 128)]
fn apart(out: &mut [UVec2]) {
    if local_id().x % 3 == 0 {
        out[0] = subgroup_shuffle_xor(local_id().xx() * UVec2::new(2, 3), 1);
    }
}

#[kernel(workgroup_size = 48)]
fn uneven(out: &mut [u32]) {
    out[0] = subgroup_shuffle_xor(local_id().x, 1);
}

#[kernel(workgroup_size = 48, subgroup_size = SIZE)]
fn sized<const SIZE: u32>(out: &mut [u32]) {
    out[global_id().x as usize] = subgroup_size() * 100 + (subgroup_shuffle_xor(subgroup_lane(), 3) ^ subgroup_lane());
}

#[test]
fn only_a_shuffle_that_may_miss_a_lane_has_a_ballot() -> Result<(), Error> {
    let module = together::module(&TARGET)?;
    assert_eq!([count::<GroupNonUniformBallot>(&module), count::<GroupNonUniformShuffleXor>(&module)], [0, 2]);
    let modules = [apart::module(&TARGET)?, uneven::module(&TARGET)?, sized::module::<16>(&TARGET)?];
    assert_eq!(modules.map(|module| count::<GroupNonUniformBallot>(&module)), [1, 1, 0]);
    Ok(())
}

#[test]
fn the_executor_takes_any_size() -> Result<(), Error> {
    let device = Device::cpu_with(CpuOptions::default().subgroup_size(64))?;
    let mut out = device.zeroed(48)?;
    sized::launch::<2>(&device, 48, &mut out)?;
    assert_eq!(out.to_vec()?, [200; 48]);
    sized::launch::<16>(&device, 48, &mut out)?;
    assert_eq!(out.to_vec()?, [1603; 48]);
    Ok(())
}

on_backends! {
    [cpu, vulkan] with each_subgroup_size;

    fn one_subgroup_passes_a_barrier_that_the_others_do_not_reach(device) {
        #[kernel(workgroup_size = 128)]
        fn first_waits(out: &mut [u32], #[workgroup] shared: &mut [u32; 128]) {
            if subgroup_id() == 0 {
                shared[subgroup_lane() as usize] = 7;
                subgroup_barrier();
                if subgroup_elect() {
                    out[0] = shared[subgroup_size() as usize - 1];
                }
            }
        }

        let mut out = device.zeroed(1)?;
        first_waits::launch(device, 128, &mut out)?;
        assert_eq!(out.to_vec()?, [7]);
    }

    fn a_lane_that_does_not_exist_gives_the_own_value(device) {
        let mut out = device.zeroed(128)?;
        together::launch(device, 128, &mut out)?;
        let out = out.to_vec()?;
        let size = out.iter().map(|it| it[3]).max().unwrap();
        let if_below = |distance: u32, limit| if distance < limit { distance } else { 0 };
        assert!(out.iter().all(|it| it[..3] == [if_below(1, size), if_below(16, size), if_below(3, it[3])]), "{out:?}");
    }
}

on_backends! {
    all;

    fn a_size_is_given_or_refused(device) {
        let mut out = device.zeroed(48)?;
        match sized::launch::<8>(device, 48, &mut out) {
            Ok(()) => assert_eq!(out.to_vec()?, [803; 48]),
            refusal => assert!(message_of(refusal).contains("`sized` asks for subgroups of 8, but the target")),
        }
    }
}
