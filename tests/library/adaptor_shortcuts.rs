//! Where `core`'s adaptors take short cuts that show: how often `zip` asks, and what `flatten` knows of its length.

use spirula::prelude::*;
use spirula_tests::observation::{Observation, Observed, all};

/// Counts the calls of a closure.
#[device]
fn counted<T>(calls: &mut u32, value: T) -> T {
    *calls += 1;
    value
}

#[device]
fn with_calls<T: Observed>(run: impl FnOnce(&mut u32) -> T) -> Observation {
    let mut calls = 0;
    (run(&mut calls), calls).observed()
}

#[device]
fn hints<I: Iterator<Item: Observed>>(mut items: I) -> Observation {
    let mut seen = items.size_hint().observed();
    while let Some(item) = items.next() {
        seen = (seen, item, items.size_hint()).observed();
    }
    (seen, items.size_hint()).observed()
}

#[device]
fn from_both_ends<I: DoubleEndedIterator<Item: Observed>>(mut items: I, is_reversed: bool) -> Observation {
    let ends = (items.next(), items.next_back(), items.size_hint());
    (ends, if is_reversed { all(items.rev()) } else { all(items) }).observed()
}

agree_on_each! {
    exact fn zipping(a: u8, b: bool) {
        let (items, len) = ([3u32, 1, 4], a as u32 % 5);
    } [
        with_calls(|calls| all(items.iter().map(|x| counted(calls, *x)).zip(0..len))),
        with_calls(|calls| all(items.iter().map(|x| counted(calls, *x)).enumerate().zip(&items[b as usize..]))),
        with_calls(|calls| all(items.into_iter().map(|x| counted(calls, x)).zip(0..len))),
        with_calls(|calls| all(items.iter().inspect(|_| counted(calls, ())).zip(0..len))),
        with_calls(|calls| all((0..3).map(|x| counted(calls, x)).zip((0..len).rev()))),
        with_calls(|calls| all((0..3).map(|x| counted(calls, x)).zip(0..len).rev())),
        with_calls(|calls| (0..3).map(|x| counted(calls, x)).zip((0..len).rev()).count()),
        with_calls(|calls| items.into_iter().map(|x| counted(calls, x)).zip(1..=len).last()),
        with_calls(|calls| items.iter().map(|x| counted(calls, *x)).skip(len as usize).zip(0..2).count()),
        with_calls(|calls| (0..3).map(|x| counted(calls, x)).zip((0..len).filter(|_| b)).count()),
    ]

    exact fn generators(a: u8, b: bool) {
        use std::iter::from_fn;
        let (mut left, mut count) = (a, 0);
        let step = || { count += 1; (count < 3).then_some(b) };
    } [
        all(from_fn(|| { left /= 3; (left > 0).then_some(left) })), hints(core::iter::from_fn(step)),
        core::array::from_fn::<u8, 2, _>(|i| a >> i),
    ]

    exact fn flattening(a: u8, b: bool) {
        let len = a as u32 % 5;
        let mut peeked = (0..len).peekable();
    } [
        hints((0..len).flat_map(|x| 1..x)), hints((0..len).flat_map(|x| [x, 7])), hints([[a; 3], [1; 3]].iter().flatten()),
        hints((0..len).flat_map(|x| x.checked_sub(2))), hints((0..len).map(|x| [x]).flatten()),
        from_both_ends((0..len).flat_map(|x| 0..x), b), from_both_ends([[a, 1], [2, 3]].into_iter().flatten(), b),
        from_both_ends((0..len).flat_map(|x| x.checked_sub(1)), b), peeked.peek().copied(), all(peeked.rev()),
    ]
}
