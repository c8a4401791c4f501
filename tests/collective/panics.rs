//! A panic that a barrier follows strands nobody, and touches no memory out of bounds.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;
use spirula::spirv;
use spirula_tests::errors::panic_of;

/// The invocation at index 5 fails in the way that `how` picks, and then does all that a stray value could.
#[kernel(workgroup_size = 64)]
fn stray(how: u32, keys: &[u32], data: &mut [u32], #[workgroup] tile: &mut [u32; 64]) {
    let lane = local_id().x as usize;
    let mut key = keys[local_id().x as usize];
    match how {
        0 => key = keys[key as usize],
        1 => key = 63 - 63u32.checked_sub(key).unwrap(),
        2 if key > 63 => {
            data[64] = 1;
            panic!("{:?} is too much", [key; 6]);
        }
        3 => key = found(keys, key) as u32,
        4 => key += key / (777 - key),
        _ => {}
    }
    let mut steps = 0;
    // This ends only for a key below 64.
    while key + 2 * steps != 64 + key % 2 || key > 63 {
        steps += 1;
    }
    tile[lane] = data[key as usize] + SQUARES[key as usize] / (steps + 1).min(1);
    workgroup_barrier();
    data[lane] = tile[63 - lane];
}

const SQUARES: [u32; 64] = {
    let mut squares = [0; 64];
    let mut index = 0;
    while index < 64 {
        (squares[index], index) = ((index * index) as u32, index + 1);
    }
    squares
};

#[device]
fn found(keys: &[u32], key: u32) -> usize {
    for index in 0..keys.len() {
        if index as u32 == key {
            return index;
        }
    }
    unreachable!("no {key}")
}

/// The others would wait for ever for lane 0 to count down.
#[kernel(workgroup_size = 64)]
fn countdown(steps: &[u32], turns: &mut [u32], #[workgroup] left: &mut u32) {
    if local_id().x == 0 {
        *left = 10;
    }
    workgroup_barrier();
    let mut turn = 0;
    while *left > 0 {
        workgroup_barrier();
        if local_id().x == 0 {
            *left -= steps[turn];
        }
        turn += 1;
        workgroup_barrier();
    }
    turns[local_id().x as usize] = turn as u32;
}

/// With one barrier in the loop, a veto for the next vote is written while the last may still be read.
#[kernel(workgroup_size = 64)]
fn one_barrier(fails_in: u32, passed: &[AtomicU32]) {
    for turn in 0..u32::MAX {
        assert!(turn != fails_in || local_id().x != 63, "in turn {turn}");
        workgroup_barrier();
        passed[0].fetch_add(1, Relaxed);
    }
}

/// The number of barriers comes from a loop that an invocation must finish even after its panic.
#[kernel(workgroup_size = 64)]
fn searched_bound(keys: &[u32], data: &mut [u32]) {
    let own = data[keys[local_id().x as usize] as usize];
    let mut turns = 0;
    while keys[turns] != 3 {
        turns += 1;
    }
    // This check can be hoisted, but not by each invocation for itself.
    let mut more = 0;
    let half = keys[local_id().x as usize] as usize / 2;
    while more < turns {
        assert!(more + half < data.len());
        more += 1;
    }
    for _ in 0..more {
        workgroup_barrier();
    }
    workgroup_barrier();
    data[local_id().x as usize] = own + turns as u32;
}

/// No barrier follows, so the invocation returns, and the others must not read its lane.
#[kernel(workgroup_size = 64)]
fn neighbours(keys: &[u32], data: &mut [u32]) {
    let lane = local_id().x as usize;
    let own = keys[keys[lane] as usize];
    data[lane] = keys[subgroup_shuffle_xor(own, 1) as usize];
}

/// The last lane panics between two shuffles that both name it.
#[kernel(workgroup_size = 2)]
fn twice(lane: u32, keys: &[u32], data: &mut [u32]) {
    let own = local_id().x as usize;
    let first = subgroup_shuffle(own as u32, lane);
    data[own] = first + subgroup_shuffle(keys[own], lane);
}

#[kernel(workgroup_size = 64)]
fn swapped(keys: &[u32], data: &mut [u32]) {
    let own = local_id().x as usize;
    data[own] = subgroup_shuffle_xor(keys[own], 1);
}

#[kernel(workgroup_size = 64)]
fn full(keys: &[u32], data: &mut [u32], #[workgroup] tile: &mut [u32; 4096]) {
    tile[keys[local_id().x as usize] as usize * 64] = 1;
    workgroup_barrier();
    data[local_id().x as usize] = tile[local_id().x as usize * 64];
}

#[kernel(workgroup_size = 64)]
fn uniform_check(index: usize, data: &mut [u32], #[workgroup] tile: &mut [u32; 64]) {
    tile[local_id().x as usize] = data[index];
    workgroup_barrier();
    data[local_id().x as usize] = tile[0];
}

judge_kernels!(stray, countdown, one_barrier, searched_bound, full, uniform_check);

fn keys(fifth: u32) -> Vec<u32> {
    (0..64).map(|index| if index == 5 { fifth } else { index }).collect()
}

on_backends! {
    all with each_subgroup_size;

    fn each_way_to_panic_stops_the_workgroup_at_the_barrier(device) {
        let messages = [
            "index out of bounds: the len is 64 but the index is 777",
            "called `Option::unwrap()` on a `None` value",
            "[777, 777, 777, 777, 777, 777] is too much",
            "internal error: entered unreachable code: no 777",
            "attempt to divide by zero",
        ];
        for (how, message) in (0..).zip(messages) {
            let mut data = device.upload(&[1; 65])?;
            stray::launch(device, 64, how, &device.upload(&keys(777))?, &mut data)?;
            assert_eq!(panic_of(data.to_vec()), message);
            assert_eq!(data.to_vec()?, [1; 65]);
            stray::launch(device, 64, how, &device.upload(&keys(5))?, &mut data)?;
            assert!((0..64).rev().map(|key| 1 + key * key).chain([1]).eq(data.to_vec()?));
        }
    }

    fn a_loop_that_waits_for_the_failed_invocation_ends(device) {
        let mut turns = device.zeroed(64)?;
        countdown::launch(device, 64, &device.upload(&[1, 2, 3, 4])?, &mut turns)?;
        assert_eq!(turns.to_vec()?, [4; 64]);
        countdown::launch(device, 64, &device.upload(&[1, 2])?, &mut turns)?;
        assert_eq!(panic_of(turns.to_vec()), "index out of bounds: the len is 2 but the index is 2");
    }

    fn all_stop_at_the_same_barrier(device) {
        for turn in 0..4 {
            let mut passed = device.zeroed(1)?;
            one_barrier::launch(device, 64, turn, &mut passed)?;
            assert_eq!(panic_of(passed.to_vec()), format!("in turn {turn}"));
            assert_eq!(passed.to_vec()?, [64 * turn]);
        }
    }

    fn a_failed_invocation_still_finds_the_way_to_the_barrier(device) {
        let mut data = device.upload(&[1; 64])?;
        searched_bound::launch(device, 64, &device.upload(&keys(777))?, &mut data)?;
        assert!(panic_of(data.to_vec()).ends_with("777"));
        searched_bound::launch(device, 64, &device.upload(&[0; 64])?, &mut data)?;
        assert!(panic_of(data.to_vec()).ends_with("the index is 64"));
        searched_bound::launch(device, 64, &device.upload(&keys(5))?, &mut data)?;
        assert_eq!(data.to_vec()?, [4; 64]);
    }

    #[refused_by(OpenCl, "GroupNonUniform")]
    fn a_lane_that_returned_is_not_read(device) {
        let mut data = device.upload(&[99; 64])?;
        neighbours::launch(device, 64, &device.upload(&keys(777))?, &mut data)?;
        assert!(panic_of(data.to_vec()).ends_with("777"));
        assert_eq!(data.to_vec()?[4..6], [4, 99]);
        twice::launch(device, 2, 1, &device.upload(&[100])?, &mut data)?;
        assert!(panic_of(data.to_vec()).ends_with("the index is 1"));
        assert!(matches!(data.to_vec()?[0], 100 | 101), "subgroups of one lane give the first");
        swapped::launch(device, 64, &device.upload(&Vec::from_iter(0..63))?, &mut data)?;
        assert!(panic_of(data.to_vec()).ends_with("the index is 63"));
        let data = data.to_vec()?;
        assert_eq!(data[60..63], [60 + data[0], 60 + data[1], 62]);
    }

    #[refused_by(OpenCl, "it lacks")]
    fn a_kernel_may_fill_workgroup_memory(device) {
        let device = device.restricted_to(&Target::VULKAN_1_1)?;
        let mut data = device.zeroed(64)?;
        full::launch(&device, 64, &device.upload(&keys(5))?, &mut data)?;
        assert_eq!(data.to_vec()?, [1; 64]);
        full::launch(&device, 64, &device.upload(&keys(777))?, &mut data)?;
        assert!(panic_of(data.to_vec()).contains("the len is 4096"));
    }
}

#[test]
fn only_a_check_that_may_part_the_workgroup_costs_a_vote() {
    let votes = |module: spirula::ir::Module| module.ops::<spirv::AtomicLoad>().count();
    assert_eq!(votes(uniform_check::module(&Target::VULKAN_1_1).unwrap()), 0);
    assert_eq!(votes(stray::module(&Target::VULKAN_1_1).unwrap()), 1);
    assert_eq!(full::__kernel().compile(&Target::VULKAN_1_1).unwrap().interface.workgroup_bytes, 16 << 10);
}
