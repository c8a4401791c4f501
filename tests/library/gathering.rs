//! What gathers or compares the items of iterators, and the rarer sources and adaptors, against `core`.

use crate::iterators::{digits, from_both_ends, with_hints};
use spirula::prelude::*;
use spirula_tests::observation::{Observation, Observed, all, noting};
use std::iter;
use std::ops::ControlFlow;

/// A collection that tells how its items were grouped when they came.
#[device]
#[derive(Default)]
struct Tally(u32);

#[device]
impl Extend<u32> for Tally {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, items: I) {
        self.0 = items.into_iter().fold(self.0 ^ 0x55, |hash, item| hash * 31 + item);
    }
}

#[device]
impl FromIterator<u32> for Tally {
    fn from_iter<I: IntoIterator<Item = u32>>(items: I) -> Self {
        Self(items.into_iter().fold(1, |hash, item| hash * 7 + item))
    }
}

#[device]
fn both((left, right): (Tally, Tally)) -> (u32, u32) {
    (left.0, right.0)
}

#[device]
fn twice<I: Iterator<Item: Observed> + Clone>(mut items: I) -> Observation {
    (items.next(), all(items.clone().take(4)), all(items.take(4))).observed()
}

#[device]
fn unchecked(value: u8) -> (u8, u8) {
    // SAFETY: Each is the variant that is asked for.
    unsafe { (Ok::<u8, u8>(value).unwrap_unchecked(), Err::<u8, u8>(!value).unwrap_err_unchecked()) }
}

agree_on_each! {
    exact fn consumers(a: u8, b: u8) {
        let items = digits(a as u32);
        let each = || items[..b as usize % 8].iter().copied();
        let floats = || each().map(|x| if x == 5 { f32::NAN } else { x as f32 });
        let other = [items[0] as f32, 3.0];
        let log = &mut 0;
    } [
        both(each().partition(|&x| noting(log, x, x < 3))), both(each().zip(9..).unzip()), both(each().map(|x| (x, 1)).collect()),
        each().map(|x| noting(log, x, x.checked_sub(1))).collect::<Option<Tally>>().map(|it| it.0),
        each().map(|x| if x == 2 { Err(b) } else { Ok(()) }).collect::<Result<(), u8>>(), floats().partial_cmp(other),
        [floats().lt(other), floats().le(other), floats().gt(other), floats().ge(other)],
        each().is_sorted_by(|&x, &y| noting(log, x * 8 + y, x <= y + 3)), each().is_sorted_by_key(|x| noting(log, x, x / 4)),
        each().try_rfold(9u32, |left, x| noting(log, x, left.checked_sub(x))), *log,
    ]

    exact fn sources(a: u8, b: u8) {
        let items = digits(a as u32);
        let count = b as usize % 5;
        let each = || items[..count].iter().copied();
        let mut rest = each().peekable();
        let log = &mut 0;
    } [
        rest.peek_mut().map(|x| *x += 1), rest.next_if_map(|x| if x < 4 { Ok(x * 2) } else { Err(x - 1) }), twice(rest.clone()),
        rest.next_if_map_mut(|x| { *x += 1; (*x < 4).then_some(*x) }), all(rest), with_hints(iter::once_with(|| noting(log, 1, a))),
        all(iter::chain(each(), [9])), from_both_ends(each().fuse()), each().fuse().len(), from_both_ends(iter::repeat_n(a, count)),
        iter::repeat_n(a, count).len(), std::array::repeat::<_, 3>((a, b)), twice(each().cycle()), twice(each().fuse()),
        twice(each().skip_while(|&x| x < 3)), twice(each().map_while(|x| x.checked_sub(1)).inspect(|_| ())), twice(iter::repeat(a)),
        twice(iter::once(a).chain(iter::empty()).chain(Some(b))), twice(Some(a).iter()), (a..=b).nth_back(count), *log,
    ]

    exact fn wrappers(a: u8, b: u8) {
        let mut result = a.checked_sub(b).ok_or(b);
        let flow = if a < b { ControlFlow::Break(a) } else { ControlFlow::Continue(b) };
        let [mut x, mut y] = [a, b];
    } [
        result.cmp(&Ok(3)), result.max(Err(7)), from_both_ends(result.iter()), result.iter_mut().for_each(|it| *it += 1), all(&result),
        (&mut result).into_iter().len(), result.as_ref().cloned().ok(), result.as_mut().copied().ok(), result.as_mut().cloned().ok(),
        Some(&mut x).cloned(), unchecked(a), flow.map_break(|it| it / 2) == ControlFlow::Break(0), flow.map_continue(|it| it < 3).continue_value(),
        (&mut x == &b, &a != &mut y, &mut x < &mut y), Ord::cmp(&&mut x, &&mut y), ().cmp(&()), <(u8, u8)>::from([a, b]), <[u8; 3]>::from((a, b, 1)),
    ]
}
