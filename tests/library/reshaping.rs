//! Slices that see their items in other groups, in variables and in buffers, against `core`.

use crate::iterators::{digits, from_both_ends};
use crate::slices::after;
use spirula::prelude::*;
use spirula_tests::observation::all;
use std::{array, slice};

#[device]
fn pairs_of(items: &mut [u32]) -> (u32, usize) {
    let even = items.len() / 2 * 2;
    // SAFETY: The length is a multiple of two, and no more than that of `items`.
    unsafe {
        items[..even].as_chunks_unchecked_mut::<2>().reverse();
        items.split_at_mut_unchecked(even).1.fill(9);
        (
            items[..even].as_chunks_unchecked::<2>().iter().map(|[a, b]| a * b).sum(),
            items.split_at_unchecked(even).1.len(),
        )
    }
}

agree_on_each! {
    exact fn chunks(a: u8, b: u8) {
        let items = digits(a as u32);
        let start = a as usize % 3;
        let at = b as usize % 4;
        let part = &items[start..7 - b as usize % 5];
        let either = if b % 2 == 0 { part.as_chunks::<2>().0 } else { &[[1, 2], [3, 4], [5, 6]] };
    } [
        part.as_chunks::<2>(), part.as_rchunks::<3>(), part.as_chunks::<8>(), part.as_chunks::<2>().0.get(at..),
        part.as_chunks::<1>().0.as_chunks::<2>(), part.as_rchunks::<2>().1.as_flattened(), either.get(at), either.as_flattened(),
        either.first_chunk::<2>().copied(), if let [.., [x, y]] = either { x * 8 + y } else { 99 }, part.as_array::<4>(),
        after(items, |it| it[start..].as_chunks_mut::<2>().0.iter_mut().for_each(|[x, y]| *x += *y)),
        after(items, |it| it[start..].as_rchunks_mut::<2>().1.swap(0, at % 2)),
        after(items, |it| it.as_chunks_mut::<2>().0.sort_unstable()), after(items, |it| it.as_chunks_mut::<3>().0[at % 2] = [7, 8, 9]),
        after(items, |it| it[start..].as_mut_array::<6>().map(|six| six[at] = 9)), after(items, |it| pairs_of(&mut it[start..])),
        from_both_ends(part.array_windows::<3>()), part.array_windows().map(|[x, y]| x * y).sum::<u32>(),
    ]

    exact fn flattened(a: u8, b: u8) {
        const TABLE: [[u8; 3]; 3] = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
        let rows = [[a, 1, 2], [3, b, 4]];
        let at = b as usize % 7;
        let mut cube = [rows, [[b; 3]; 2], rows];
        let mut large = [[a as u32; 8]; 8];
        large.as_flattened_mut()[b as usize % 64] = 5;
    } [
        rows.as_flattened(), rows.as_flattened().get(at), rows[at % 2..].as_flattened(), TABLE.as_flattened()[at],
        cube.as_flattened().as_flattened()[at * 2], rows.as_flattened()[at % 2..].as_chunks::<2>(),
        after(rows, |it| it.as_flattened_mut().rotate_left(at)), [[a; 0]; 2].as_flattened().len(),
        { cube[1..].as_flattened_mut().as_flattened_mut()[at..].fill(9); cube }, large.as_flattened()[a as usize % 64],
    ]

    exact fn alone(a: u8, b: u8) {
        let mut maybe = a.checked_sub(b);
        let mut pair = (a, [b, 1]);
        let items = [a, b, 3];
    } [
        slice::from_ref(&a), slice::from_ref(&pair).get(b as usize % 2), *array::from_ref(&b), slice::from_ref(&&a)[0],
        slice::from_ref(&items), slice::from_ref(items[1..].first_chunk::<2>().unwrap()).as_flattened(), maybe.as_slice(),
        { maybe.as_mut_slice().fill(7); maybe }, all(maybe.as_slice().as_chunks::<1>().0),
        { slice::from_mut(&mut pair.0)[0] += 1; array::from_mut(&mut pair.1)[0][b as usize % 2] = 9; pair },
    ]
}

#[kernel(workgroup_size = 1)]
fn regroup(start: u32, rows: &[[u32; 2]], items: &mut [u32]) {
    let (triples, rest) = items[start as usize..].as_chunks_mut::<3>();
    for (triple, source) in triples.iter_mut().zip(rows.as_flattened().as_rchunks::<3>().1) {
        *triple = [triple[2], source[0], source[2]];
    }
    rest.fill(0);
    slice::from_mut(&mut triples.as_flattened_mut()[1])[0] += 100;
}

on_backends! {
    all;

    fn buffers_are_regrouped_in_place(device) {
        let rows = [[10, 11], [12, 13], [14, 15], [16, 17]];
        for start in 0..3 {
            let mut expected = [1, 2, 3, 4, 5, 6, 7, 8];
            let mut items = device.upload(&expected)?;
            regroup::launch(device, 1, start, &device.upload(&rows)?, &mut items)?;
            regroup(start, &rows, &mut expected);
            assert_eq!(items.to_vec()?, expected);
        }
    }
}
