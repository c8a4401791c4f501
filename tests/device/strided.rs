//! Strided views, against positions that are worked out by hand and against the same code on the host.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;
use spirula::{Error, Misuse};
use spirula_tests::errors::{host_panic_of, line_at, panic_of};

#[kernel(workgroup_size = [4, 4])]
fn copy<T: Scalar>(from: Strided<&[T], 2>, mut to: Strided<&mut [T], 2>) {
    let at = [global_id().y as usize, global_id().x as usize];
    to[at] = from[at];
}

#[kernel(workgroup_size = 1)]
fn rearrange(cube: Strided<&[u32], 3>, axis: usize, end: usize, out: &mut [u32]) {
    let part = cube.swap_axes(0, axis).slice(axis, 1..end).transposed();
    let mut grid = Strided::new_mut(out, [2, 2], [1, 2]);
    for row in 0..3 {
        for column in 0..3 {
            if let Some(cell) = grid.view_mut().transposed().get_mut([row, column]) {
                *cell = part.get([row, column, 1]).copied().unwrap_or(99);
            }
        }
    }
    grid[[0, 0]] += (grid.view()[[1, 1]] as usize + part.shape()[0] * part.strides()[2]) as u32;
}

#[kernel(workgroup_size = 1)]
fn view_of(data: &[u32], shape: [usize; 2], strides: [usize; 2], out: &mut [u32]) {
    out[0] = Strided::new(data, shape, strides).get([1, 1]).copied().unwrap_or(99);
}

#[kernel]
fn tally(#[each] at: UVec2, counts: Strided<&[AtomicU32], 2>) {
    counts[[at.x as usize, at.y as usize]].fetch_add(1, Relaxed);
}

judge_kernels!(copy<f32>, rearrange, view_of, tally);

#[test]
fn an_index_costs_no_loop_and_no_second_word() -> Result<(), Error> {
    let text = copy::module::<f32>(&Target::VULKAN_1_1)?.to_string();
    assert!(!text.contains("Loop") && !text.contains("UMulExtended"), "{text}");
    Ok(())
}

#[test]
fn a_view_must_lie_in_its_buffer() -> Result<(), Error> {
    let buffer = Device::cpu().zeroed::<u32>(6)?;
    for (shape, strides, expected) in [([2, 3], [4, 1], 7), ([3, 2], [usize::MAX / 2 + 1, 0], usize::MAX)] {
        let Err(Error::Argument(error)) = Strided::of_buffer(&buffer, shape, strides) else { panic!("accepted") };
        assert_eq!(error.kind, Misuse::WrongLength { expected, found: 6 });
    }
    assert_eq!(Strided::of_buffer(&buffer, [0, 100], [1, 1])?.shape(), [0, 100]);
    let view = Strided::of_buffer(&buffer, [2, 3], [3, 1])?;
    assert_eq!(host_panic_of(|| view.slice(1, 2..4)).unwrap(), "range 2..4 is out of bounds: the len of axis 1 is 3");
    Ok(())
}

on_backends! {
    all with also_checked;

    fn the_host_transposes_cuts_and_broadcasts(device) {
        let numbers = device.upload(&(0..13u32).collect::<Vec<_>>())?;
        let tail = numbers.slice(1..);
        let matrix = Strided::of_buffer(&tail, [3, 4], [4, 1])?;
        let mut out = device.zeroed(9)?;
        let mut square = Strided::of_buffer_mut(&mut out, [3, 3], [3, 1])?;
        copy::launch(device, [3, 3], Strided::of_buffer(&numbers, [3, 3], [0, 6])?, square.view_mut())?;
        let corner = matrix.slice(0, 1..3).slice(1, 1..4).transposed();
        copy::launch(device, [2, 3], corner, square.slice(1, 1..3))?;
        assert_eq!(out.to_vec()?, [0, 6, 10, 0, 7, 11, 0, 8, 12]);
    }

    fn each_axis_is_checked_at_the_line_of_the_kernel(device) {
        let numbers = device.zeroed::<u32>(100)?;
        let mut out = device.zeroed(3)?;
        let narrow = Strided::of_buffer(&numbers, [10, 2], [10, 1])?;
        copy::launch(device, [3, 1], narrow, Strided::of_buffer_mut(&mut out, [1, 3], [3, 1])?)?;
        let Err(Error::Panic { message, location, .. }) = out.to_vec() else { panic!("expected a panic") };
        assert_eq!(message, "index out of bounds: the len of axis 1 is 2 but the index is 2");
        assert_eq!(line_at(&location), "to[at] = from[at];");
    }

    fn a_kernel_makes_views_as_the_host_does(device) {
        let numbers: Vec<u32> = (0..36).collect();
        let buffer = device.upload(&numbers)?;
        let mut out = device.zeroed(4)?;
        for (axis, end) in [(0, 3), (1, 3), (2, 2), (2, 1), (1, 4), (3, 2)] {
            let mut expected = [0; 4];
            let cube = Strided::new(&numbers, [3, 4, 3], [12, 3, 1]);
            let on_host = host_panic_of(|| rearrange(cube, axis, end, &mut expected));
            rearrange::launch(device, 1, Strided::of_buffer(&buffer, cube.shape(), cube.strides())?, axis, end, &mut out)?;
            match on_host {
                Some(message) => assert_eq!(panic_of(out.to_vec()), message),
                None => assert_eq!(out.to_vec()?, expected),
            }
        }
        for (shape, strides) in [([6, 6], [6, 1]), ([6, 7], [6, 1]), ([0, 99], [1, 1]), ([(1 << 16) + 1, 2], [1 << 16, 1])] {
            let mut expected = [0];
            let on_host = host_panic_of(|| view_of(&numbers, shape, strides, &mut expected));
            view_of::launch(device, 1, &buffer, shape, strides, &mut out)?;
            match on_host {
                Some(message) => assert_eq!(panic_of(out.to_vec()), message),
                None => assert_eq!(out.slice(..1).to_vec()?, expected),
            }
        }
    }

    fn a_view_can_be_of_atomics(device) {
        let mut counts = device.zeroed(4)?;
        let places = device.upload(&[UVec2::X, UVec2::ONE, UVec2::X])?;
        tally::launch(device, &places, Strided::of_buffer_mut(&mut counts, [2, 2], [2, 1])?)?;
        assert_eq!(counts.to_vec()?, [0, 0, 2, 1]);
    }
}
