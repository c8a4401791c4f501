//! The methods of slices and arrays, against `core`.

use crate::iterators::{digits, from_both_ends};
use spirula::prelude::*;
use spirula_tests::observation::{Observation, Observed, all};
use std::marker::PhantomData;

/// What `change` leaves of `items`.
#[device]
pub fn after<E: Observed, T: Observed, const N: usize>(
    mut items: [E; N],
    change: impl FnOnce(&mut [E]) -> T,
) -> Observation {
    (change(&mut items), items).observed()
}

#[device]
fn unchecked_part(items: &[u32; 7], end: usize) -> &[u32] {
    // SAFETY: the end is kept from 1 to the length.
    unsafe { items.get_unchecked(1..end.clamp(1, 7)) }
}

#[device]
#[derive(Clone, Copy, Default, PartialEq)]
struct Tagged<Unit>(u8, PhantomData<Unit>);

#[device]
fn unchecked(value: u8) -> u8 {
    // SAFETY: the sum fits.
    unsafe { (value / 2).checked_add(9).unwrap_unchecked() }
}

agree! {
    fn chunks_at_the_ends_can_be_changed(a: u32, b: u32) -> u32 {
        let mut all = [1, 2, 3, 4, 5];
        let items = &mut all[..a as usize % 6];
        items.first_chunk_mut::<2>().into_iter().for_each(|first| first[1] += b);
        items.last_chunk_mut::<3>().into_iter().for_each(|last| last[0] ^= b);
        items.split_at_mut_checked(b as usize % 4).into_iter().for_each(|(_, rest)| rest.reverse());
        items.chunks_exact_mut(2).into_remainder().fill(9);
        let last = items.split_last_chunk::<2>().map_or(7, |(rest, last)| rest.len() as u32 + last[0]);
        all.iter().fold(last, |hash, item| hash * 31 + item)
    }
}

agree_on_each! {
    exact fn slices(a: u8, b: u8) {
        let (items, at, size) = (digits(a as u32), b as usize % 9, b as usize % 4 + 1);
        let (part, wanted) = (&items[..a as usize % 8], b as u32 % 8);
    } [
        part.first(), part.last(), part.split_first(), part.split_last(), part.get(size..at), part.get(at..),
        part.get(..=at), part.get(size..=at), part.get(..at), part.get(..), part.get(..=usize::MAX),
        part.contains(&wanted), part.starts_with(&items[1..size]), part.ends_with(&[wanted]), part.is_sorted(),
        part == &items[..size], items[..size] == items[1..=size], part[..] < items[size..], *part == [items[0]],
        part.cmp(items.as_slice()), <[u32; 3]>::try_from(part).ok(), all(part.chunks(size)), all(part.windows(size)),
        all(part.chunks_exact(size)), part.chunks_exact(size).remainder(), from_both_ends(part.chunks(size)),
        part.windows(size).len(), part.chunks(size).nth(1), unchecked_part(&items, size),
    ]

    exact fn changed_slices(a: u8, b: u8) {
        let (items, len, size) = (digits(a as u32), b as usize % 8, b as usize % 3 + 1);
        let (mut sorted, wanted) = (items, b as u32 % 9);
        sorted[..len].sort_unstable();
    } [
        sorted, sorted[..len].binary_search(&wanted), sorted[..len].partition_point(|&x| x < wanted),
        after(items, |it| it[..len].reverse()), after(items, |it| it.rotate_left(len)),
        after(items, |it| it.rotate_right(len)), after(items, |it| it[..size].copy_from_slice(&sorted[2..2 + size])),
        after(items, |it| it.sort_unstable_by_key(|x| x % 3)), after(items, |it| it.sort_unstable_by(|x, y| y.cmp(x))),
        after(items, |it| it[..len].first_mut().map(|x| *x = 9)), after(items, |it| it[..len].last_mut().map(|x| *x = 9)),
        after(items, |it| it.get_mut(size..len).map(|it| it.fill(9))),
        after(items, |it| it.chunks_mut(size).for_each(|chunk| chunk[0] = chunk.len() as u32)),
        after(items, |it| it.chunks_exact_mut(size).for_each(|chunk| chunk.swap(0, size - 1))),
    ]

    exact fn parts(a: u8, b: u8) {
        let items = [a, 1, b, 1, a];
        let some = &items[..b as usize % 6];
    } [
        after(items, |it| it.sort()), after(items, |it| it.sort_by_key(|x| x % 2)), after(items, |it| it.sort_by(|x, y| y.cmp(x))),
        after(items, |it| it[1..3].clone_from_slice(&[b, a])), some.first_chunk::<2>(), some.last_chunk::<2>(),
        some.split_first_chunk::<1>(), <&[u8; 3]>::try_from(some).ok(), all(some.rchunks(2)), all(some.split(|&x| x == 1)),
        after(items, |it| <&mut [u8; 2]>::try_from(&mut it[3..]).map(|pair| *pair = [b, 9]).is_ok()),
        some.is_sorted_by(|x, y| x >= y), some.is_sorted_by_key(|x| x / 4), [1, 4, 9].binary_search_by_key(&a, |x| x * 2),
        some.iter().cmp(&[a, 1]), some.iter().ne(&[a]), all(some.iter().fuse()), all(std::iter::repeat_n(a, some.len())),
        all(some.iter().zip(1u8..).skip(1).chain([(&7, 7)]).cycle().take(4)), { let mut pair = [a, b]; *pair.each_mut()[1] = 0; pair },
    ]

    exact fn sequences(a: u8, b: u8) {
        let (items, len, mut maybe) = ([a, 1, b, 1, a], b as usize % 6, a.checked_sub(9));
        let chain = items[..len].iter().copied().map(|x| x ^ b).filter(|&x| x > 1).rev();
    } [
        after(items, |it| it[..len].split_first_mut().map(|(first, rest)| *first = rest.len() as u8)),
        after(items, |it| it[..len].split_last_mut().map(|(last, rest)| *last = rest.len() as u8)),
        after(items, |it| { let mut n = a; it[..len].fill_with(|| { n += 1; n }) }),
        after(items, |it| { let (left, right) = it.split_at_mut(2); left.swap_with_slice(&mut right[1..]) }),
        after(items, |it| it.copy_within(1..4, len % 3)), items.split_at_checked(a as usize), items.each_ref(),
        items[..len].iter().eq(items[..len].iter().rev()), items.iter().eq(&items[..len]), all(chain.clone()), all(chain),
        all(maybe.iter()), maybe.take_if(|x| *x < b), maybe, all(std::iter::empty::<u8>()), unchecked(a),
        &mut { a } == &mut { b }, Tagged::<u8>(a, PhantomData).clone() == Tagged::default(),
    ]
}

#[test]
fn a_part_of_a_buffer_can_be_an_array() {
    #[kernel(workgroup_size = 1)]
    fn shift(bytes: &mut [u8]) {
        let word = u32::from_le_bytes(*bytes[1..].first_chunk().unwrap());
        *<&mut [u8; 4]>::try_from(&mut bytes[2..]).unwrap() = word.to_be_bytes();
    }

    let device = Device::cpu();
    let mut bytes = device.upload(&[1, 2, 3, 4, 5, 6]).unwrap();
    shift::launch(&device, 1, &mut bytes).unwrap();
    assert_eq!(bytes.to_vec().unwrap(), [1, 2, 5, 4, 3, 2]);
}
