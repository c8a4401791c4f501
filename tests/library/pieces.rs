//! The methods that take a slice apart, against `core`. The closures leave a trace, so their calls are compared too.

use crate::iterators::{digits, from_both_ends, with_hints};
use crate::slices::after;
use spirula::prelude::*;
use spirula_tests::observation::{all, noting};
use std::ops::{Bound, RangeBounds};
use std::slice::GetDisjointMutError;

/// Writes its place in the order into each of `pieces`.
#[device]
fn number<'a>(pieces: impl Iterator<Item = &'a mut [u32]>) {
    pieces.zip(10..).for_each(|(piece, place)| piece.fill(place));
}

#[device]
fn ends(range: impl RangeBounds<u8>, item: u8) -> (bool, [(u8, u8); 2]) {
    let seen = [range.start_bound(), range.end_bound()].map(|end| match end {
        Bound::Included(&at) => (1, at),
        Bound::Excluded(&at) => (2, at),
        Bound::Unbounded => (3, 0),
    });
    (range.contains(&item), seen)
}

#[device]
fn moved_to_front(items: &mut [u32], source: impl RangeBounds<usize>) {
    items.copy_within(source, 0);
}

#[device]
struct Above<T>(T);

#[device]
impl<T> RangeBounds<T> for Above<T> {
    fn start_bound(&self) -> Bound<&T> {
        Bound::Excluded(&self.0)
    }

    fn end_bound(&self) -> Bound<&T> {
        Bound::Unbounded
    }
}

agree_on_each! {
    exact fn splitting(a: u8, b: u8) {
        let items = digits(a as u32);
        let part = &items[..b as usize % 8];
        let count = b as usize % 5;
        let log = &mut 0;
    } [
        with_hints(part.split(|&x| noting(log, x, x < 3))), from_both_ends(part.split(|&x| noting(log, x, x < 3))),
        from_both_ends(part.rsplit(|&x| noting(log, x, x < 3))), with_hints(part.split_inclusive(|&x| noting(log, x, x < 3))),
        from_both_ends(part.split_inclusive(|&x| noting(log, x, x < 3))), with_hints(part.splitn(count, |&x| noting(log, x, x < 3))),
        with_hints(part.rsplitn(count, |&x| noting(log, x, x < 3))), with_hints(part.chunk_by(|&x, &y| noting(log, x * 8 + y, x < y))),
        from_both_ends(part.chunk_by(|&x, &y| noting(log, x * 8 + y, x < y))), part.chunk_by(|&x, &y| noting(log, x, x < y)).last(),
        from_both_ends(part.rchunks_exact(count + 1).clone()), part.rchunks_exact(count + 1).remainder(), part.strip_prefix(&items[..count]),
        part.strip_suffix(&[items[count]]), { let mut rest = part.iter(); rest.nth(count); rest.next_back(); rest.as_slice() },
        { let mut rest = part; (rest.split_off(..count), rest.split_off(1..), (rest.split_off(..=0), rest)) },
        { let mut rest = part; (rest.split_off_first(), rest.split_off_last(), rest) }, <&[u8]>::default(), *log,
    ]

    exact fn changing(a: u8, b: u8) {
        let items = digits(a as u32);
        let count = b as usize % 5;
        let at = a as usize % 8;
    } [
        after(items, |it| number(it.split_mut(|&x| x < 3))), after(items, |it| number(it.rsplit_mut(|&x| x < 3))),
        after(items, |it| number(it.split_inclusive_mut(|&x| x < 3).rev())), after(items, |it| number(it.splitn_mut(count, |&x| x < 3))),
        after(items, |it| number(it.rsplitn_mut(count, |&x| x < 3))), after(items, |it| number(it.chunk_by_mut(|x, y| x < y))),
        after(items, |it| number(it.rchunks_mut(count + 1))), after(items, |it| number(it.rchunks_exact_mut(count + 1))),
        after(items, |it| it.rchunks_exact_mut(count + 1).into_remainder().fill(9)),
        after(items, |it| it[..count].split_first_chunk_mut::<2>().map(|(first, rest)| *first = [9, rest.len() as u32])),
        after(items, |it| it[..count].split_last_chunk_mut::<2>().map(|(rest, last)| *last = [9, rest.len() as u32])),
        after(items, |mut it| (it.split_off_mut(at..).map(|x| x.fill(9)), it.split_off_first_mut().map(|x| *x = 8), it.split_off_last_mut().map(|x| *x = 7))),
        after(items, |it| { let mut rest = it.iter_mut(); rest.nth(count); let seen = rest.as_slice().len(); rest.into_slice().fill(9); seen }),
        { let mut rest = items.into_iter(); rest.nth(count); rest.as_mut_slice().reverse(); all(rest.as_slice()) },
        after(items, |it| it.get_disjoint_mut([count, at, 2]).map(|[x, y, z]| *x += *y * *z).map_err(|error| error == GetDisjointMutError::IndexOutOfBounds)),
        after(items, |it| it.get_disjoint_mut([1..count, at..6]).map(|[x, y]| (x.fill(8), y.fill(9))).is_ok()),
        after(items, |it| <[u32; 3]>::try_from(&mut it[count..]).ok()),
    ]

    exact fn bounds(a: u8, b: u8) {
        let items = digits(a as u32);
        let at = b as usize % 6;
        let mut spent = a..=b;
        spent.nth_back(7);
        let bound = if a < b { Bound::Included(a) } else { Bound::Excluded(b) };
    } [
        ends(a..b, 7), ends(a.., b), ends(..a, b), ends(..=a, b), ends(.., a), ends(spent.clone(), a), ends((bound, Bound::Unbounded), b),
        ends(Above(a), b), Above(a).contains(&b), (..=a).contains(&b), (0.0..1.5).contains(&(a as f32)), (a..b).end_bound() == bound.as_ref(),
        bound.map(|x| x / 2).clone() == Bound::Included(&1).cloned(), items.get((Bound::Excluded(at), Bound::Included(a as usize % 9))),
        &items[(Bound::Excluded(at), Bound::Unbounded)], after(items, |it| moved_to_front(it, at..=5)), after(items, |it| moved_to_front(it, at..)),
        spent == (a..=a), std::ops::RangeInclusive::new(a, b).into_inner(), std::ops::Range::<u8>::default().end, (..a).clone().end,
    ]
}
