//! Checks that the host makes in a kernel's place, those that a small copy of a loop makes, and what a barrier orders.

use crate::count;
use core::sync::atomic::{AtomicU32, Ordering::Release};
use spirula::__private::kernel::Kernel;
use spirula::Error;
use spirula::prelude::*;
use spirula::spirv::{ControlBarrier, FMul, MemorySemantics};
use spirula_compiler::precondition::Known;
use spirula_compiler::{Api, LaunchOptions, Reports};
use spirula_tests::errors::panic_of;

#[kernel(workgroup_size = [4, 4])]
fn blur(side: usize, before: &[u32], after: &mut [u32]) {
    let x = global_id().x as usize;
    let y = global_id().y as usize;
    if x > 0 && y > 0 && x < side - 1 && y < side - 1 {
        let i = y * side + x;
        after[i] = before[i - 1] + before[i + 1] + before[i - side] + before[i + side];
    }
}

/// The workgroup's memory comes first, so that parameters and arguments count otherwise.
#[kernel(workgroup_size = 8)]
fn row_sums(#[workgroup] tile: &mut [f32; 8], width: u32, matrix: &[f32], sums: &mut [f32]) {
    let lane = local_id().x as usize;
    let mut sum = 0.0;
    for start in (0..width as usize).step_by(8) {
        tile[lane] = matrix[workgroup_id().x as usize * width as usize + start + lane];
        workgroup_barrier();
        sum += tile[7 - lane] * 2.0;
        workgroup_barrier();
    }
    sums[global_id().x as usize] = sum;
}

#[kernel(workgroup_size = 8)]
fn handed_on(data: &mut [u32]) {
    let lane = local_id().x as usize;
    data[lane] = 1;
    workgroup_barrier();
    data[8 + lane] = data[7 - lane];
}

#[kernel(workgroup_size = 8)]
fn published(data: &mut [u32], flag: &[AtomicU32]) {
    data[local_id().x as usize] = 1;
    workgroup_barrier();
    flag[0].store(1, Release);
}

/// The counter is the greatest `u32` in one turn, and no multiple of 4 after that.
#[kernel(workgroup_size = 1)]
fn out_of_step(end: u32, turns: u32, out: &mut [u32]) {
    let mut i = 0u32;
    for turn in 0..turns {
        if i < end {
            out[(i + 3) as usize] = 7;
        }
        i = [u32::MAX, i.wrapping_add(4)][(turn != 0) as usize];
    }
}

/// Whether `kernel` can still panic, if its first launch has this many workgroups, these lengths and this argument.
fn has_checks(kernel: Kernel, workgroups: u32, len: u32, argument: u32) -> Result<bool, Error> {
    let launch = &|known| match known {
        Known::Argument { .. } => argument,
        Known::Length(_) => len,
        Known::Workgroups(_) | Known::Invocations(_) => workgroups,
    };
    let options = LaunchOptions {
        api: Api::Vulkan,
        grid: spirula_compiler::interface::GridKind::Workgroups,
        reports: Reports::Own,
        is_sequential: false,
        passes: &[],
        first_launch: Some(launch),
    };
    Ok(kernel.without_offsets().compile_with(&Target::VULKAN_1_2, options)?.interface.panic_buffer.is_some())
}

#[test]
fn a_launch_whose_buffers_are_long_enough_has_no_checks() -> Result<(), Error> {
    assert!(!has_checks(blur::__kernel(), 2, 64, 8)? && has_checks(blur::__kernel(), 2, 62, 8)?);
    assert!(!has_checks(row_sums::__kernel(), 3, 48, 16)? && has_checks(row_sums::__kernel(), 3, 47, 16)?);
    Ok(())
}

#[test]
fn a_loop_that_stores_only_to_its_workgroup_is_there_once() -> Result<(), Error> {
    assert_eq!(count::<FMul>(&row_sums::module(&Target::VULKAN_1_2)?), 1);
    Ok(())
}

#[test]
fn a_barrier_orders_buffers_only_if_that_can_matter() -> Result<(), Error> {
    let orders_buffers = |module: spirula::ir::Module| {
        module.ops::<ControlBarrier>().any(|it| it.semantics(&module).unwrap().contains(MemorySemantics::UniformMemory))
    };
    let target = &Target::VULKAN_1_2;
    let modules = [row_sums::module(target)?, handed_on::module(target)?, published::module(target)?];
    assert_eq!(modules.map(orders_buffers), [false, true, true]);
    Ok(())
}

on_backends! {
    all with also_checked;

    fn each_launch_is_tested_anew(device) {
        let before = device.upload(&[1; 65])?;
        let mut after = device.zeroed(64)?;
        for _ in 0..2 {
            blur::launch(device, [8, 8], 8, &before, &mut after)?;
            assert_eq!(after.to_vec()?.iter().sum::<u32>(), 36 * 4);
            blur::launch(device, [8, 8], 8, &before.slice(..62), &mut after)?;
            assert_eq!(panic_of(after.to_vec()), "index out of bounds: the len is 62 but the index is 62");
            blur::launch(device, [8, 8], 8, &before.slice(1..63), &mut after)?;
            assert_eq!(panic_of(after.to_vec()), "index out of bounds: the len is 62 but the index is 62");
            blur::launch(device, [2, 2], 1 << 31, &before, &mut after)?;
            assert_eq!(panic_of(after.to_vec()), "index out of bounds: the len is 65 but the index is 2147483648");
        }
    }

    fn a_counter_that_leaves_its_greatest_value_is_not_aligned(device) {
        let mut out = device.zeroed(4)?;
        for grid in [Grid::new(1), Grid::new(1).offset(1)] {
            out_of_step::launch(device, grid, 4, 3, &mut out)?;
            assert_eq!(panic_of(out.to_vec()), "index out of bounds: the len is 4 but the index is 6");
        }
    }

    fn a_copy_of_a_loop_stops_in_the_turn_of_its_first_panic(device) {
        let mut sums = device.zeroed(8)?;
        row_sums::launch(device, 8, 32, &device.upload(&[1.0; 7])?, &mut sums)?;
        assert_eq!(panic_of(sums.to_vec()), "index out of bounds: the len is 7 but the index is 7");
    }

    fn a_copy_of_a_loop_finds_its_panic(device) {
        let matrix = device.upload(&[1.0; 49])?;
        for (start, end) in [(0, 48), (1, 49), (0, 47), (1, 48)] {
            let mut sums = device.zeroed(24)?;
            row_sums::launch(device, 24, 16, &matrix.slice(start..end), &mut sums)?;
            if end - start < 48 {
                assert_eq!(panic_of(sums.to_vec()), "index out of bounds: the len is 47 but the index is 47");
                assert_eq!(sums.to_vec()?[16..], [0.0; 8]);
            } else {
                assert_eq!(sums.to_vec()?, [4.0; 24]);
            }
        }
    }
}

judge_kernels!(blur, row_sums);
