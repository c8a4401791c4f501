//! Iterators, against `core`. The closures leave a trace, so their calls are compared too.

use spirula::prelude::*;
use spirula_tests::observation::{Observation, Observed, all, noting};
use std::iter;

#[device]
pub fn digits(seed: u32) -> [u32; 7] {
    std::array::from_fn(|i| seed.wrapping_mul(0x9e37_79b9) >> (4 * i) & 7)
}

/// Takes one item from each end, and then the rest from the back.
#[device]
pub fn from_both_ends<I: DoubleEndedIterator<Item: Observed>>(mut items: I) -> Observation {
    (items.next(), items.next_back(), all(items.rev())).observed()
}

#[device]
pub fn with_hints<I: Iterator<Item: Observed>>(mut items: I) -> Observation {
    (items.size_hint(), items.next(), (items.size_hint(), all(items))).observed()
}

#[device]
#[derive(Clone)]
struct Countdown(u32);

#[device]
impl Iterator for Countdown {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0 as usize, Some(self.0 as usize))
    }
}

#[device]
impl ExactSizeIterator for Countdown {}

agree_on_each! {
    exact fn adaptors(a: u8, b: u8) {
        let (items, count, limit, log) = (digits(a as u32), b as usize % 9, b as u32 % 8, &mut 0);
        let each = || items.iter().copied();
    } [
        with_hints(each().take(count)), with_hints(each().skip(count)), with_hints(each().step_by(count + 1)),
        with_hints(each().chain(0..limit)), with_hints(items.iter().chain(&[1, 2]).cloned()),
        with_hints(each().zip(limit..)), with_hints(each().take_while(|&x| noting(log, x, x != limit))),
        with_hints(each().skip_while(|&x| noting(log, x, x != limit))), with_hints(each().map_while(|x| x.checked_sub(1))),
        with_hints(each().filter_map(|x| noting(log, x, x.checked_sub(limit)))),
        with_hints(each().inspect(|&x| noting(log, x, ())).skip(count).take(2)),
        with_hints(each().scan(0, |sum, x| { *sum += x; (*sum < 3 * limit).then_some(*sum) })),
        all(each().flat_map(|x| noting(log, x, limit..x))), all(each().map(|x| x.checked_sub(limit)).flatten()),
        all([[a, b], [b, 1]].into_iter().flatten().skip(1)),
        with_hints(items[..count % 3].iter().cycle().take(5)),
        with_hints(Countdown(limit).cycle().take(count)), with_hints(each().enumerate().skip(count)),
        each().flat_map(|x| limit..x).chain(each()).fold(0, |sum, x| sum * 3 + x), *log,
    ]

    exact fn backwards(a: u8, b: u8) {
        let (items, count, limit, log) = (digits(a as u32), b as usize % 9, b as u32 % 8, &mut 0);
        let each = || items.into_iter();
    } [
        from_both_ends(each().map(|x| noting(log, x, x + 1))), from_both_ends(each().filter(|&x| x > limit)),
        from_both_ends(each().filter_map(|x| x.checked_sub(limit))), from_both_ends(each().enumerate()),
        from_both_ends(each().take(count)), from_both_ends(each().skip(count)), from_both_ends(each().rev()),
        from_both_ends(each().step_by(count + 1)), from_both_ends(each().zip(0..count)),
        from_both_ends(items.iter().copied().chain(0..limit)), from_both_ends((0..limit).step_by(3)),
        each().rposition(|x| x == limit), each().rfind(|&x| x < limit), each().rfold(0, |sum, x| sum * 3 + x),
        (a..b).nth_back(count), (a..b).rev().nth(count), *log,
    ]

    exact fn consumers(a: u8, b: u8) {
        let (items, limit, log) = (digits(a as u32), b as u32 % 8, &mut 0);
        let each = || items[..b as usize % 8].iter();
        let mut rest = each().peekable();
    } [
        each().min(), each().max(), each().enumerate().min_by_key(|it| noting(log, *it.1, *it.1)),
        each().enumerate().max_by_key(|it| *it.1 % 3), each().min_by(|x, y| noting(log, **x, (*x % 2).cmp(&(*y % 2)))),
        each().map(|&x| x as f32).max_by(f32::total_cmp), each().position(|&x| x == limit), each().last(),
        each().find(|&&x| noting(log, x, x > limit)), each().find_map(|x| x.checked_sub(limit)),
        each().copied().reduce(|x, y| x * 3 + y), each().for_each(|&x| noting(log, x, ())), each().len(),
        each().try_fold(9u32, |left, &x| noting(log, x, left.checked_sub(x))),
        each().try_for_each(|&x| if x == limit { Err(x) } else { Ok(()) }),
        rest.peek().copied(), rest.next_if(|&&x| x < limit), rest.len(), all(rest.by_ref().take(2)), with_hints(rest), *log,
    ]

    exact fn sources(a: i8, b: u8) {
        let (count, end, log) = (b as usize % 5, b as i8, &mut 0);
        let mut range = a..=end;
    } [
        (a..end).len(), (a..end).is_empty(), range.len(), range.is_empty(), (*range.start(), *range.end()),
        range.nth(count), with_hints(range.clone()), with_hints((a..=end).step_by(count + 60)), (a as i32..).nth(count),
        (a as i64..end as i64).size_hint(), (0..=u64::MAX).size_hint().1, Countdown(b as u32).len(),
        with_hints(iter::once(a)), with_hints(iter::repeat(a).take(count)), from_both_ends(Some(b).into_iter()),
        with_hints(iter::repeat_with(|| noting(log, 1, b)).take(count)), with_hints(iter::zip([a, end], 0..count)),
        with_hints(iter::successors(Some(b | 1), |&x| noting(log, x as u32, x.checked_mul(3)))), *log,
    ]
}
