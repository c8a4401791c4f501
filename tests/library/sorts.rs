//! Sorts give the host's order, with about as many comparisons.

use spirula::{Error, prelude::*};

/// Sorts by the high half alone, so the low half shows whether equal items kept their order.
#[kernel(workgroup_size = 1)]
fn by_high_half(items: &mut [u32], comparisons: &mut [u32]) {
    items.sort_by(|left, right| {
        comparisons[0] += 1;
        (left >> 16).cmp(&(right >> 16))
    });
}

#[kernel]
fn in_an_array(#[chunks(45)] row: &mut [u32]) {
    let mut pairs = [(0u8, 0u32); 45];
    for index in 0..45 {
        pairs[index] = ((row[index] >> 16) as u8 % 5, row[index]);
    }
    pairs[..40].sort_by_key(|pair| pair.0);
    pairs[18..].sort_unstable();
    for index in 0..45 {
        row[index] = pairs[index].1;
    }
}

#[kernel(workgroup_size = 1)]
fn select(index: u32, items: &mut [u32], found: &mut [u32]) {
    let (before, item, after) = items.select_nth_unstable_by_key(index as usize, |item| !*item);
    found[0] = *item;
    found[1] = before.iter().fold(0, |sum, item| sum ^ *item);
    found[2] = after.len() as u32;
}

#[kernel(workgroup_size = 1)]
fn by_chance(items: &mut [u32]) {
    let mut state = 1u32;
    items.sort_unstable_by(|_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 31).cmp(&1)
    });
}

/// Rising, falling, few distinct and scattered keys, each with its position in the low half.
fn inputs(len: u32) -> [Vec<u32>; 4] {
    let keyed = |key: &dyn Fn(u32) -> u32| (0..len).map(|at| key(at) << 16 | at).collect();
    let scattered = |at: u32| (at + len).wrapping_mul(0x9e37_79b9).rotate_left(9).wrapping_mul(0x85eb_ca6b) >> 20;
    [keyed(&|at| at), keyed(&|at| len - at), keyed(&|at| scattered(at) % 3), keyed(&scattered)]
}

on_backends! {
    [cpu, vulkan];

    fn slices_are_sorted_stably(device) {
        for len in [1, 2, 3, 20, 21, 24, 25, 31, 32, 33, 47, 65, 129, 600] {
            for mut expected in inputs(len) {
                let mut items = device.upload(&expected)?;
                let mut comparisons = device.zeroed(1)?;
                by_high_half::launch(device, 1, &mut items, &mut comparisons)?;
                expected.sort_by_key(|item| item >> 16);
                assert_eq!(items.to_vec()?, expected);
                let count = comparisons.to_vec()?[0];
                assert!(count <= 190 + 2 * len * len.ilog2(), "{count} comparisons for {len} items");
            }
        }
    }

    fn arrays_are_sorted(device) {
        let mut expected = inputs(90).concat();
        let mut rows = device.upload(&expected)?;
        in_an_array::launch(device, &mut rows)?;
        expected.chunks_mut(45).for_each(in_an_array);
        assert_eq!(rows.to_vec()?, expected);
    }

    fn an_item_is_selected(device) {
        let [.., items] = inputs(50);
        let launch = |index| {
            let mut found = device.zeroed(3)?;
            select::launch(device, 1, index, &mut device.upload(&items)?, &mut found)?;
            found.to_vec()
        };
        for index in [0, 17, 49] {
            let mut expected = [0; 3];
            select(index, &mut items.clone(), &mut expected);
            assert_eq!(launch(index)?, expected);
        }
        let words = "partition_at_index index 50 greater than length of slice 50";
        assert!(matches!(launch(50), Err(Error::Panic { message, .. }) if message == words));
    }

    fn an_inconsistent_order_only_permutes(device) {
        let expected: Vec<u32> = (0..99).collect();
        let mut items = device.upload(&expected)?;
        by_chance::launch(device, 1, &mut items)?;
        let mut items = items.to_vec()?;
        items.sort();
        assert_eq!(items, expected);
    }
}

judge_kernels!(by_high_half, in_an_array, select);
