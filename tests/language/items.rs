//! The less common kinds of item in a `#[device]` module, and a user's impls of `core`'s traits.

use spirula::prelude::*;

#[device]
mod subjects {
    use core::hash::{Hash, Hasher};

    macro_rules! scaled {
        ($($name:ident = $factor:expr),*) => {$(
            pub fn $name(x: u8) -> u8 {
                x * $factor
            }
        )*};
    }

    scaled!(tripled = 1 + 2);

    pub trait Total {
        fn total(&self) -> u8;

        fn doubled(&self) -> u8 {
            self.total() * 2
        }
    }

    impl Total for [u8] {
        fn total(&self) -> u8 {
            self.iter().sum()
        }
    }

    pub fn through_a_view(items: impl AsRef<[u8]>) -> u8 {
        items.as_ref().doubled()
    }

    pub unsafe fn at<T: Copy>(items: &[T], index: usize) -> T {
        // SAFETY: The caller checks the index.
        unsafe { *items.get_unchecked(index) }
    }

    pub fn either(items: [u8; 2], is_last: bool) -> u8 {
        // SAFETY: A `bool` is 0 or 1.
        unsafe { at(&items, is_last.into()) }
    }

    pub trait Source {
        type Word: Into<u8>;
        const SALT: Self::Word;

        fn words(&self) -> impl Iterator<Item = u8>;
    }

    pub enum Signal {
        Silent,
        Steady(u8),
    }

    impl Source for Signal {
        type Word = bool;
        const SALT: bool = true;

        fn words(&self) -> impl Iterator<Item = u8> {
            use Signal::*;
            match *self {
                Silent => 0..0,
                Steady(level) => level / 64..4,
            }
        }
    }

    pub fn salted<S: Source>(source: S) -> u8 {
        source.words().sum::<u8>() + S::SALT.into()
    }

    /// Its `ne` is not the opposite of its `eq`.
    pub struct Vague(pub u8);

    impl PartialEq for Vague {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }

        fn ne(&self, _: &Self) -> bool {
            self.0 > 7
        }
    }

    /// Keeps the latest items.
    pub struct Recent(pub [u8; 3]);

    impl Extend<u8> for Recent {
        fn extend<I: IntoIterator<Item = u8>>(&mut self, items: I) {
            items.into_iter().for_each(|item| self.0 = [self.0[1], self.0[2], item]);
        }
    }

    impl FromIterator<u8> for Recent {
        fn from_iter<I: IntoIterator<Item = u8>>(items: I) -> Self {
            let mut recent = Self([0; 3]);
            recent.extend(items);
            recent
        }
    }

    impl AsRef<[u8]> for Recent {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    impl Hash for Recent {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write(&self.0);
        }
    }

    /// Its overrides disagree with `next`, so the results tell which method an adaptor called.
    pub struct Liar(pub u8);

    impl Iterator for Liar {
        type Item = u8;

        fn next(&mut self) -> Option<u8> {
            self.0 = self.0.checked_sub(1)?;
            Some(self.0)
        }

        fn nth(&mut self, n: usize) -> Option<u8> {
            self.next().map(|item| item + 50 + n as u8)
        }

        fn count(self) -> usize {
            77
        }

        fn last(self) -> Option<u8> {
            Some(99)
        }

        fn fold<T, F: FnMut(T, u8) -> T>(self, start: T, mut step: F) -> T {
            step(start, 200)
        }
    }
}
use subjects::*;

agree_on_each! {
    exact fn calls(a: u8, b: u8) {} [
        tripled(a), [a, b, 1][..b as usize % 4].total(), through_a_view(&[a, b]), either([a, b], a < 9),
        through_a_view((0..a % 6).collect::<Recent>()), salted(if a < b { Signal::Steady(a) } else { Signal::Silent }),
        match Some((a % 4, b % 4)) { Some((x, _) | (_, x)) if x > 1 => x, _ => 9 },
    ]

    exact fn overrides(a: u8, b: bool) {
        let liar = || Liar(a % 4 + b as u8);
    } [
        liar().max(), liar().enumerate().count(), liar().chain(0..2).count(), (0..2).chain(liar()).last(),
        liar().skip(1).last(), liar().skip(1).sum::<u8>(), spirula_tests::observation::all(liar().skip(1)), liar().take(3).sum::<u8>(),
        liar().take(2).nth(1), liar().peekable().sum::<u8>(), liar().step_by(2).sum::<u8>(),
        Vague(a) != Vague(3), (Vague(a), b) != (Vague(3), b), [Vague(a)] == [Vague(3)], [Vague(a)][..] == [Vague(3)][..],
    ]
}

#[device]
mod less_common {
    use core::hash::Hasher;

    pub extern "C" fn successor(x: u32) -> u32 {
        x + 1
    }

    pub trait Source {
        fn draw(&mut self) -> u32;
    }

    pub struct Sum(pub u32);

    impl Source for Sum {
        fn draw(&mut self) -> u32 {
            self.0 += 1;
            self.0
        }
    }

    impl Hasher for Sum {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |sum, &byte| sum * 31 + byte as u32);
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    pub fn two<R: Source + ?Sized>(source: &mut R) -> u32 {
        source.draw() * source.draw()
    }

    pub fn hashed(start: u32, value: i16) -> u32 {
        let mut sum = Sum(start);
        sum.write_i16(value);
        sum.0
    }

    pub fn power(base: u32, exponent: u32) -> u32 {
        if exponent == 0 { 1 } else { base * power(base, exponent - 1) }
    }

    pub fn non_zero(seed: u32) -> u32 {
        if seed != 0 { seed } else { non_zero((1..4).product()) }
    }

    pub fn width<T>(_: T) -> u32 {
        size_of::<T>() as u32
    }
}

agree! {
    fn another_abi_and_a_parameter_that_may_lack_a_size(a: u32, b: u32) -> u32 {
        less_common::successor(a) ^ less_common::two(&mut less_common::Sum(b))
    }

    fn a_hasher_has_its_provided_methods(a: u32, b: i16) -> u32 {
        less_common::hashed(a, b) + less_common::width((a, b, 0usize))
    }

    fn constants_end_a_recursion(a: u32, b: u32) -> u32 {
        less_common::power(a, 5) ^ less_common::non_zero(b)
    }
}

/// # Safety
///
/// `slot` is below 4.
#[device]
unsafe trait Slotted {
    fn slot(self) -> usize;
}

// SAFETY: it is a remainder of 4.
#[device]
unsafe impl Slotted for u32 {
    fn slot(self) -> usize {
        self as usize % 4
    }
}

agree! {
    fn an_unsafe_trait_has_its_methods(a: u32, b: u32) -> u32 {
        // SAFETY: the trait promises it.
        unsafe { *[a, b, 7, 9].get_unchecked(a.slot()) }
    }

    fn a_variable_in_capitals_is_no_static(a: u32, b: u32) -> u32 {
        #[allow(non_snake_case)]
        let mut TILE = [a, b];
        // SAFETY: it has two elements.
        unsafe { TILE[0] ^= *TILE.get_unchecked(1) };
        TILE[0]
    }
}
