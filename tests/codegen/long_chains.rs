//! A chain of adaptors gives a module that grows with its length, and doesn't double.

use spirula::prelude::*;
use spirula_tests::observation::{Observation, Observed, all};

/// Declares a test for each stage, which compares a chain of 4 of them with one of 8.
macro_rules! grows_evenly {
    ($($name:ident: [$($stage:tt)*];)*) => {$(
        #[test]
        fn $name() -> Result<(), spirula::Error> {
            #[kernel]
            fn short(#[each] x: &mut u32) {
                *x = (0..*x) $($stage)* $($stage)* $($stage)* $($stage)*.fold(0, mixed);
            }

            #[kernel]
            fn long(#[each] x: &mut u32) {
                let half = (0..*x) $($stage)* $($stage)* $($stage)* $($stage)*;
                *x = half $($stage)* $($stage)* $($stage)* $($stage)*.fold(0, mixed);
            }

            let short_words = short::spirv(&Target::VULKAN_1_1)?.len();
            let long_words = long::spirv(&Target::VULKAN_1_1)?.len();
            assert!(long_words < 4 * short_words, "{short_words} words become {long_words}");

            let mut expected = [0, 1, 5, 9, 30, 300];
            let device = Device::cpu();
            let mut values = device.upload(&expected)?;
            long::launch(&device, &mut values)?;
            expected.iter_mut().for_each(long);
            assert_eq!(values.to_vec()?, expected);
            Ok(())
        }
    )*};
}

#[device]
fn mixed(sum: u32, item: u32) -> u32 {
    sum.rotate_left(5) ^ item
}

grows_evenly! {
    skip: [.skip(1)];
    skip_and_map: [.skip(1).map(|x| x + 1)];
    skip_and_filter: [.filter(|x| x % 7 != 0).skip(1)];
    skip_and_take: [.skip(1).take(200)];
    skip_and_rev: [.skip(1).rev()];
    step_by: [.step_by(2)];
    step_by_and_chain: [.chain(3..9).step_by(2)];
    peekable: [.peekable().skip(1)];
    flat_map: [.flat_map(|x| (x..x + 1).chain(0..x / 299))];
    flat_map_and_skip: [.flat_map(|x| x.checked_sub(1)).skip(1)];
    skip_while: [.skip_while(|x| x % 2 == 0).skip(1)];
    zip: [.zip(1..700).skip(1).map(|(x, y)| x ^ y)];
    fuse: [.fuse().skip(1)];
}

/// What `nth` gives twice, and then the rest.
#[device]
fn jumping<I: Iterator<Item: Observed>>(mut items: I, n: usize) -> Observation {
    (items.nth(n), items.nth(1), all(items)).observed()
}

agree_on_each! {
    exact fn skipping(a: u8, b: i8) {
        let items = [3u32, 1, 4, 1, 5, 9, 2];
        let len = a as u32 % 9;
        let n = b as u8 as usize % 6;
        let mut calls = 0u32;
        let mut peeked = (0..len).peekable();
    } [
        jumping((0..len).skip(2), n), jumping((0..len).take(4), n), jumping((0..len).step_by(2), n),
        jumping((0..len).chain(20..23), n), jumping((0..len).filter(|x| *x != 2).chain(20..23), n),
        jumping(items.iter().copied().zip(0..len), n), jumping((0..len).fuse(), n),
        jumping((0..len).skip(2).rev(), n), jumping((0..len).take(5).rev(), n), jumping((0..len).rev().rev(), n),
        jumping(items[n..].iter().enumerate().rev(), n), peeked.peek().copied(), jumping(peeked, n),
        jumping((0..len).map(|x| { calls += 1; x }).skip(1).step_by(2).take(2), n), calls,
        (0..len).skip(n).last(), items.iter().take(n).count(), (0..len).skip(usize::MAX).nth(n),
    ]
}
