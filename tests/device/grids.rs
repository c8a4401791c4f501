//! The size and shape of a launch.

use spirula::prelude::*;

/// Adds to its own cell a number made of its three ids, so that a cell that is missed or visited twice shows.
#[kernel(workgroup_size = [2, 1, 1])]
fn visit(width: u32, height: u32, cells: &mut [u32]) {
    let (x, y, z) = (global_id().x, global_id().y, global_id().z);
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

spirula_tests::judge_kernels!(visit, ids, last_workgroup);

on_each_device! {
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

    fn each_dimension_is_rounded_up_to_whole_workgroups(device) {
        let mut out = device.upload(&[999; 2 * 8 * 6 * 4])?;
        ids::launch(device, [5, 4, 3], &mut out)?;
        let expected = (0..8 * 6 * 4).flat_map(|at| {
            let (x, y, z) = (at % 8, at / 8 % 6, at / 48);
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
