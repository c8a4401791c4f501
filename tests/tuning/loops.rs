//! Unrolling, and the loops that iterators leave.

use crate::{agree, count};
use spirula::Error;
use spirula::prelude::*;
use spirula::spirv::{BranchConditional, LoopMerge, Select, Variable};
use spirula_tests::errors::message_of;

const TARGET: &Target = &Target::VULKAN_1_3;

#[kernel]
fn tile(rounds: u32, #[each] x: &mut u32) {
    let mut sums = [[0u32; 6]; 8];
    for round in 0..rounds {
        for (i, row) in sums.iter_mut().enumerate() {
            for j in 0..6 {
                row[j] += (*x + round) * i as u32 ^ j as u32;
            }
        }
    }
    *x = sums.iter().flatten().fold(0, |all, it| all * 31 + it);
}

#[kernel]
fn part_of_an_array(len: usize, #[each] x: &mut u32) {
    let short: [u32; 64] = core::array::from_fn(|i| *x * i as u32);
    let long: [u32; 300] = core::array::from_fn(|i| *x ^ i as u32);
    *x = short.iter().zip(&long).map(|(a, b)| a * b).sum::<u32>() + long[..len].iter().sum::<u32>();
}

/// No number of turns makes these indices constants.
#[kernel]
fn never_settled(len: u32, #[each] x: &mut u32) {
    let mut ring = [1u32; 32];
    for i in 0..len {
        ring[i as usize % 32] += *x + i;
    }
    let mut stack = [0u32; 24];
    let mut top = 0;
    for bit in 0..20 {
        stack[top] = ring[bit];
        top += (*x >> bit & 1) as usize;
    }
    *x = stack[top / 2] + top as u32;
}

/// A trial of these loops comes to turns beyond the array, and to inner loops whose variables move.
#[kernel]
fn tried(len: usize, #[each] x: &mut u32) {
    let mut small = [*x, 2, 3, 4];
    for item in &mut small[1..len] {
        *item += 1;
    }
    let part = &mut small[..len];
    if 5 < part.len() {
        part[5] += 1;
    }
    for i in 0..4 {
        let is_found = i > 0 && small.iter().any(|it| *it == 7);
        small[i] = (0..len as u32).map(|j| j * small[i]).sum::<u32>() + is_found as u32;
    }
    let bits = *x;
    #[unroll]
    for (i, j) in (0..8u32).filter(|i| bits >> i & 1 == 1).zip(0..8u32) {
        *x = *x * 3 + i + j;
    }
    #[unroll]
    for sum in [0..bits % 9, 0..len as u32].into_iter().map(Iterator::sum::<u32>) {
        *x = *x * 3 + sum;
    }
    *x += small[0] + small[3];
}

#[kernel]
fn asked(#[each] x: &mut u32) {
    #[unroll]
    'rows: for i in (0..200u32).rev().step_by(3).filter(|i| i % 5 != 0) {
        if *x % 7 == i % 7 {
            continue;
        }
        let mut j = 0;
        #[unroll]
        while j < 2 {
            j += 1;
            match (*x + j) % 97 {
                0 => break 'rows,
                1 => continue 'rows,
                2 => return,
                3 => continue,
                _ => *x = *x * 3 + i,
            }
        }
    }
    let mut left = 3;
    #[unroll]
    loop {
        *x ^= *x >> left;
        left -= 1;
        if left == 0 {
            break;
        }
    }
}

#[kernel]
fn asked_outside(#[each] x: &mut u32) {
    #[unroll]
    for i in (0..3).map({
        let len = *x % 4;
        move |i| (0..len).fold(i, |a, b| a * 2 + b)
    }) {
        for _ in 0..i % 3 {
            *x = *x * 3 + 1;
        }
    }
}

#[kernel]
fn unbounded(len: u32, #[each] x: &mut u32) {
    #[unroll]
    for i in 0..len {
        *x += i;
    }
}

#[kernel]
fn in_steps(step: usize, #[each] x: &mut [u32; 4]) {
    let start = x[0];
    for i in (start as u8..u8::MAX).step_by(step) {
        x[1] = x[1] * 3 + i as u32;
    }
    for i in (i32::MAX - start as i32..i32::MAX).step_by(step) {
        x[2] = x[2] * 3 + i as u32;
    }
    let mut items = (-(start as i8 % 100)..120).step_by(step);
    items.next();
    x[3] = items.fold(0, |all, it| all * 3 + it as u32);
}

#[test]
fn a_tile_that_counters_index_stays_in_registers() -> Result<(), Error> {
    let module = tile::module(TARGET)?;
    assert_eq!([count::<Variable>(&module), count::<LoopMerge>(&module), count::<Select>(&module)], [0, 1, 0]);
    Ok(())
}

#[test]
fn iterating_over_an_array_takes_one_element_in_each_turn() -> Result<(), Error> {
    assert!(count::<Select>(&part_of_an_array::module(TARGET)?) < 8);
    Ok(())
}

#[test]
fn the_attribute_unrolls_just_its_own_loop_or_is_an_error() -> Result<(), Error> {
    assert_eq!(count::<LoopMerge>(&asked_outside::module(TARGET)?), 6);
    assert!(message_of(unbounded::module(TARGET)).contains("`#[unroll]` needs a loop that is known to end"));
    Ok(())
}

#[test]
fn a_range_in_steps_is_the_loop_that_one_would_write() -> Result<(), Error> {
    #[kernel]
    fn stepped(x: &mut [u32]) {
        for i in (global_id().x as usize..x.len()).step_by(global_size().x as usize) {
            x[i] += 1;
        }
    }

    // They are the loop's test, and `step_by`'s of zero.
    let module = stepped::module(TARGET)?;
    assert_eq!(count::<BranchConditional>(&module), 2, "{module}");
    Ok(())
}

on_backends! {
    all;

    fn unrolled_loops_give_the_hosts_results(device) {
        let inputs = || (0..300).map(|it| it * 0x9e37 % 1021);
        agree(device, inputs(), |x| tile::launch(device, 3, x), |x| tile(3, x))?;
        agree(device, inputs(), |x| part_of_an_array::launch(device, 290, x), |x| part_of_an_array(290, x))?;
        agree(device, inputs(), |x| never_settled::launch(device, 70, x), |x| never_settled(70, x))?;
        agree(device, inputs(), |x| asked::launch(device, x), asked)?;
        agree(device, inputs(), |x| asked_outside::launch(device, x), asked_outside)?;
    }

    fn a_trial_of_unrolling_leaves_no_trace(device) {
        agree(device, 0..300, |x| tried::launch(device, 3, x), |x| tried(3, x))?;
    }

    fn steps_stop_at_the_end_of_their_type(device) {
        for step in [1, 7, 200, 256, 1 << 31, u32::MAX as usize] {
            agree(device, (0..256).map(|it| [it, 0, 0, 0]), |x| in_steps::launch(device, step, x), |x| in_steps(step, x))?;
        }
    }
}

judge_kernels!(tile, never_settled, asked);
