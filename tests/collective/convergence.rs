//! Which barriers every invocation reaches.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;
use spirula::{Error, SourceLocation};

macro_rules! kernels {
    ($($name:ident |$n:ident, $data:ident, $tile:ident, $count:ident| $body:block)*) => {$(
        #[kernel(workgroup_size = 64)]
        #[allow(unused_variables)]
        fn $name($n: u32, $data: &mut [u32], #[workgroup] $tile: &mut [u32; 64], #[workgroup] $count: &AtomicU32) $body
    )*};
}

#[device]
fn wait_unless(skips: bool) {
    if skips {
        return;
    }
    workgroup_barrier();
}

#[device]
fn position_of(data: &[u32], wanted: u32) -> usize {
    for (index, &item) in data.iter().enumerate() {
        if item == wanted {
            return index;
        }
    }
    panic!("{wanted} is missing")
}

/// Large enough to become a real function when it is called often.
#[device]
fn mix(value: u32) -> u32 {
    let round = |value: u32| (value ^ value >> 7).wrapping_mul(0x9e37_79b9).rotate_left(5);
    let four = |value| round(round(round(round(value))));
    let half = four(four(four(four(value))));
    four(four(four(four(half))))
}

#[device]
fn mix_and_wait(value: u32, data: &[u32]) -> u32 {
    workgroup_barrier();
    mix(value) ^ data[0]
}

kernels! {
    bound_from_memory |n, data, tile, count| {
        for _ in 0..data[workgroup_id().x as usize] + tile[3] {
            workgroup_barrier();
        }
    }
    bound_from_a_settled_atomic |n, data, tile, count| {
        count.fetch_add(1, Relaxed);
        workgroup_barrier();
        for _ in 0..count.load(Relaxed) {
            workgroup_barrier();
        }
    }
    whole_workgroups_return |n, data, tile, count| {
        if workgroup_id().x >= n || global_id().y > 3 || global_id().x - local_id().x > n {
            return;
        }
        wait_unless(n == 0);
    }
    meets_again |n, data, tile, count| {
        for turn in 0..n {
            'inner: for step in 0..local_id().x {
                for other in 0..step {
                    if other == turn {
                        continue 'inner;
                    } else if data[other as usize] == 0 {
                        break 'inner;
                    }
                }
            }
            workgroup_barrier();
            if local_id().x > turn {
                continue;
            }
            data[0] = 1;
        }
    }
    panics_do_not_part |n, data, tile, count| {
        let lane = local_id().x;
        if data[lane as usize] == 7 {
            panic!("seven in {lane}");
        }
        let bound = match lane % 64 {
            0..64 => n,
            _ => unreachable!(),
        };
        tile[position_of(data, lane)] = lane.checked_sub(n).unwrap();
        for _ in 0..bound {
            workgroup_barrier();
        }
    }
    large_helpers |n, data, tile, count| {
        let step = |value| mix_and_wait(mix_and_wait(value, data), data);
        for _ in 0..step(step(step(step(step(n))))) % 4 {
            workgroup_barrier();
        }
    }

    early_return |n, data, tile, count| {
        if global_id().x >= n { // condition
            return;
        }
        workgroup_barrier(); // barrier
    }
    own_bound |n, data, tile, count| {
        let mut left = tile[local_id().x as usize];
        while left > 0 { // condition
            workgroup_barrier(); // barrier
            left -= 1;
        }
    }
    later_break |n, data, tile, count| {
        for turn in 0..n {
            workgroup_barrier(); // barrier
            if turn == local_id().x { // condition
                break;
            }
        }
    }
    skips_a_break |n, data, tile, count| {
        for turn in 0..n {
            workgroup_barrier(); // barrier
            if turn == local_id().x { // condition
                continue;
            }
            if turn == 3 {
                break;
            }
        }
    }
    chosen_by_a_branch |n, data, tile, count| {
        let mut turns = 1;
        if local_id().x == 0 {
            (data[0], turns) = (1, 2);
        }
        if turns == 2 { // condition
            workgroup_barrier(); // barrier
        }
    }
    counted_by_a_loop |n, data, tile, count| {
        let mut turns = 0;
        while data[turns] != local_id().x {
            turns += 1;
        }
        if turns < 5 { // condition
            workgroup_barrier(); // barrier
        }
    }
    unsettled_atomic |n, data, tile, count| {
        count.fetch_add(1, Relaxed);
        if count.load(Relaxed) == 64 { // condition
            workgroup_barrier(); // barrier
        }
    }
    by_subgroup |n, data, tile, count| {
        if subgroup_id() == 0 { // condition
            workgroup_barrier(); // barrier
        }
    }
    through_a_helper |n, data, tile, count| {
        wait_unless(local_id().x == 9);
    }
}

judge_kernels!(
    bound_from_memory,
    bound_from_a_settled_atomic,
    whole_workgroups_return,
    meets_again,
    panics_do_not_part,
    large_helpers
);

/// The lines of this file that the error is at, and that it names.
#[track_caller]
fn blamed(outcome: Result<Vec<u32>, Error>) -> [&'static str; 2] {
    let (message, SourceLocation { line, .. }) = spirula_tests::errors::refusal_of(outcome);
    assert!(message.starts_with("every invocation of the workgroup must reach this barrier"), "{message}");
    let condition: u32 = message.split(':').nth(1).and_then(|line| line.parse().ok()).expect(&message);
    [line, condition].map(|line| include_str!("convergence.rs").lines().nth(line as usize - 1).unwrap().trim())
}

#[test]
fn an_error_has_the_lines_of_the_barrier_and_the_condition() {
    let kernels = [
        early_return::spirv,
        own_bound::spirv,
        later_break::spirv,
        skips_a_break::spirv,
        chosen_by_a_branch::spirv,
        counted_by_a_loop::spirv,
        unsettled_atomic::spirv,
        by_subgroup::spirv,
    ];
    for spirv in kernels {
        let [barrier, condition] = blamed(spirv(&Target::VULKAN_1_1));
        assert!(barrier.ends_with("// barrier") && condition.ends_with("// condition"), "{barrier}\n{condition}");
    }
    let expected = ["workgroup_barrier();", "wait_unless(local_id().x == 9);"];
    assert_eq!(blamed(through_a_helper::spirv(&Target::VULKAN_1_1)), expected);
}

#[kernel(workgroup_size = 64)]
fn own_element(#[each] item: &mut u32) {
    workgroup_barrier();
    *item += 1;
}

#[test]
fn an_invocation_without_an_element_would_miss_the_barrier() {
    let message = own_element::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(message.contains("`#[each]`"), "{message}");
}

#[kernel(workgroup_size = 64)]
fn first_workgroup(out: &mut [u32]) {
    if global_id().x / 64 == 0 {
        workgroup_barrier();
        out[0] = 1;
    }
}

#[test]
fn a_condition_of_the_global_id_points_to_that_of_the_workgroup() {
    let message = first_workgroup::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(message.contains("`workgroup_id()`"), "{message}");
}
