//! The size and shape of a launch.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use spirula::prelude::*;

/// Adds to its own cell a number made of its three ids, so that a cell that is missed or visited twice shows.
#[kernel(workgroup_size = [2, 1, 1])]
fn visit(width: u32, height: u32, cells: &mut [u32]) {
    let x = global_id().x;
    let y = global_id().y;
    let z = global_id().z;
    cells[((z * height + y) * width + x) as usize] += 1 + x + 3 * y + 7 * z;
}

#[kernel(workgroup_size = [4, 3, 2])]
fn ids(out: &mut [u32]) {
    let at = ((global_id().z * 6 + global_id().y) * 8 + global_id().x) as usize;
    out[2 * at] = local_id().x + 10 * local_id().y + 100 * local_id().z;
    out[2 * at + 1] = workgroup_id().x + 10 * workgroup_id().y + 100 * workgroup_id().z;
}

#[kernel(workgroup_size = 1)]
fn last_workgroup(out: &mut [u32]) {
    if workgroup_id().x + 1 == num_workgroups().x {
        out[0] += num_workgroups().x;
    }
}

/// Counts its invocations, and notes the greatest id and the size. With its panics, it has four buffers.
#[kernel(workgroup_size = [4, 3, 2])]
fn census(count: &[AtomicU32], last: &[AtomicU32], size: &[AtomicU32]) {
    count[0].fetch_add(1, Relaxed);
    for axis in 0..3 {
        last[axis].fetch_max(global_id()[axis], Relaxed);
        size[axis].store(global_size()[axis], Relaxed);
    }
}

/// Checks that `launch` runs `census` for just these invocations.
#[track_caller]
fn assert_runs(
    device: &Device,
    size: [u32; 3],
    offset: [u32; 3],
    launch: impl FnOnce(&mut Buffer<u32>, &mut Buffer<u32>, &mut Buffer<u32>) -> Result<(), spirula::Error>,
) {
    let [mut count, mut last, mut seen] = [1, 3, 3].map(|len| device.zeroed(len).unwrap());
    launch(&mut count, &mut last, &mut seen).unwrap();
    let greatest = (0..3).map(|axis| offset[axis] + (size[axis] - 1)).collect();
    let expected = [vec![size.iter().product()], greatest, size.to_vec()];
    assert_eq!([count, last, seen].map(|buffer| buffer.to_vec().unwrap()), expected);
}

#[kernel]
fn stride(cells: &mut [u32]) {
    for at in (global_id().x as usize..cells.len()).step_by(global_size().x as usize) {
        cells[at] += 1 + global_id().x;
    }
}

#[kernel]
fn own_size(#[each] size: &mut u32) {
    *size = global_size().x;
}

#[kernel(workgroup_size = 8)]
fn meet(count: &[AtomicU32]) {
    workgroup_barrier();
    count[0].fetch_add(global_size().x, Relaxed);
}

judge_kernels!(visit, ids, last_workgroup, census, stride);

#[test]
fn an_exported_kernel_is_given_no_size() -> Result<(), spirula::Error> {
    let target = &Target::VULKAN_1_1;
    assert!(stride::__kernel().compile(target)?.interface.invocations.is_some());
    assert_eq!(stride::__kernel().export_for_translation(target)?.interface.block_size, 4);
    Ok(())
}

on_backends! {
    all;

    fn a_launch_too_large_for_one_dispatch_is_split(device) {
        for size @ [width, height, depth] in [[280_002, 1, 1], [2, 70_001, 2], [2, 2, 70_001], [6, 5, 4]] {
            let mut cells = device.zeroed(width * height * depth)?;
            visit::launch(device, size, width as u32, height as u32, &mut cells)?;
            let expected = (0..cells.len()).map(|i| 1 + i % width + 3 * (i / width % height) + 7 * (i / width / height));
            assert!(cells.to_vec()?.into_iter().eq(expected.map(|cell| cell as u32)), "{size:?}");
        }
    }

    fn a_split_launch_counts_all_its_workgroups(device) {
        let mut out = device.zeroed(1)?;
        last_workgroup::launch(device, 140_000, &mut out)?;
        assert_eq!(out.to_vec()?, [140_000]);
    }

    fn only_the_invocations_that_were_asked_for_run(device) {
        let last = u32::MAX - 7;
        let grids = [([10, 1, 1], [0; 3]), ([8, 6, 4], [0; 3]), ([5, 4, 3], [last, 9, 1]), ([1, 1, 140_001], [0; 3])];
        for (size, offset) in grids {
            let grid = Grid::new(size.map(|it| it as usize)).offset(offset.map(|it| it as usize));
            assert_runs(device, size, offset, |count, last, seen| census::launch(device, grid, count, last, seen));
        }
        let grid = Grid::workgroups([2, 1]);
        assert_runs(device, [8, 3, 2], [0; 3], |count, last, seen| census::launch(device, grid, count, last, seen));
    }

    fn an_indirect_launch_is_as_exact_with_or_without_a_spare_buffer(device) {
        let counts = device.upload(&[5, 4, 3])?;
        for device in [device, &crate::with_four_buffers(device)?] {
            let grids = [
                ([5, 1, 1], IndirectGrid::new(&counts.slice(..1))),
                ([5, 4, 3], IndirectGrid::new(&counts)),
                ([20, 12, 2], IndirectGrid::workgroups(&counts.slice(..2))),
            ];
            for (size, grid) in grids {
                assert_runs(device, size, [0; 3], |count, last, seen| census::launch(device, grid, count, last, seen));
            }
        }
    }

    fn the_size_is_that_of_the_invocations_that_run(device) {
        let mut cells = device.zeroed(100)?;
        stride::launch(device, 7, &mut cells)?;
        assert_eq!(cells.to_vec()?, Vec::from_iter((0..100).map(|at| 1 + at % 7)));
        own_size::launch(device, &mut cells)?;
        assert_eq!(cells.to_vec()?, [100; 100]);
        let mut count = device.zeroed(1)?;
        meet::launch(device, 10, &mut count)?;
        assert_eq!(count.to_vec()?, [16 * 16]);
    }

    fn a_kernel_that_knows_its_workgroup_runs_whole_ones(device) {
        let mut out = device.upload(&[999; 2 * 8 * 6 * 4])?;
        ids::launch(device, [5, 4, 3], &mut out)?;
        let expected = (0..8 * 6 * 4).flat_map(|at| {
            let x = at % 8;
            let y = at / 8 % 6;
            let z = at / 48;
            [x % 4 + 10 * (y % 3) + 100 * (z % 2), x / 4 + 10 * (y / 3) + 100 * (z / 2)]
        });
        assert_eq!(out.to_vec()?, expected.collect::<Vec<u32>>());
    }

    fn a_launch_of_nothing_does_nothing(device) {
        let mut cells = device.zeroed(2)?;
        for size in [[0, 1, 1], [2, 0, 1], [2, 1, 0], [usize::MAX, 0, usize::MAX]] {
            visit::launch(device, size, 2, 1, &mut cells)?;
        }
        assert_eq!(cells.to_vec()?, [0, 0]);
    }
}
