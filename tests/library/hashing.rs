//! `Hash`, against `core`, with a hasher that tells each method and each length of a write from the others.

use spirula::prelude::*;
use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::marker::PhantomData;
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::Bound;

#[device]
mod subjects {
    use super::*;

    #[derive(Default)]
    pub struct Trace(u32);

    impl Trace {
        fn note(&mut self, word: u32) {
            self.0 = (self.0 ^ word).wrapping_mul(0x0100_0193).rotate_left(7);
        }
    }

    impl Hasher for Trace {
        fn finish(&self) -> u64 {
            self.0 as u64
        }

        fn write(&mut self, bytes: &[u8]) {
            self.note(bytes.len() as u32 + 0x100);
            bytes.iter().for_each(|&byte| self.note(byte as u32));
        }

        fn write_u8(&mut self, value: u8) {
            self.note(value as u32 + 0x200);
        }

        fn write_usize(&mut self, value: usize) {
            self.note(value as u32 ^ 0x300);
        }

        fn write_isize(&mut self, value: isize) {
            self.note(value as u32 ^ 0x400);
        }
    }

    pub struct Seeded(pub u32);

    impl BuildHasher for Seeded {
        type Hasher = Trace;

        fn build_hasher(&self) -> Trace {
            Trace(self.0)
        }
    }

    #[derive(Hash)]
    pub struct Labelled<'a, T>(pub &'a str, pub T, pub PhantomData<T>);

    #[derive(Hash)]
    pub enum Figure {
        Dot,
        Line(u8),
        Box { width: u16, height: i8 },
    }

    #[derive(Hash)]
    #[repr(i16)]
    pub enum Coded {
        Low(u8) = -300,
        Next,
        High = 1 << 9,
    }

    #[derive(Hash)]
    pub enum Only {
        One(u32),
    }

    pub struct Parity(pub u32);

    impl Hash for Parity {
        fn hash<H: Hasher>(&self, mut state: &mut H) {
            (self.0 % 2).hash(&mut state);
        }

        fn hash_slice<H: Hasher>(items: &[Self], state: &mut H) {
            u32::hash(&(items.len() as u32), state);
        }
    }

    pub fn hashed<T: Hash + ?Sized>(value: &T) -> u32 {
        let mut state = Trace::default();
        value.hash(&mut state);
        state.0
    }
}

use subjects::*;

#[device]
trait Noise {
    fn hash(&self) -> u32;
}

#[device]
impl Noise for u16 {
    fn hash(&self) -> u32 {
        *self as u32 * 7
    }
}

mod without_the_import {
    use super::{Noise, Trace};
    use spirula::prelude::*;

    trait Salted {
        fn hash(&self, _: &mut Trace) {}
    }

    impl Salted for u32 {}

    agree_on_each! {
        exact fn a_hash_of_our_own(a: u16, b: bool) {} [a.hash() + b as u32,]
    }

    refused! {
        a_plain_hash_is_not_taken_for_cores(x) {
            let mut state = Trace::default();
            x.hash(&mut state);
            std::hash::Hasher::finish(&state) as u32
        } at "x.hash" with "not marked `#[device]`";
    }
}

agree_on_each! {
    exact fn of_cores_types(a: u32, b: i8) {
        let len = b as usize % 4;
        let text = if b < 0 { "één" } else { "" };
    } [
        hashed(&a), hashed(&b), hashed(&(a as u16, a as i64, (a as u128) << 70)), hashed(&(a as usize, b as isize)),
        hashed(&(a < 9, 'é', ())), hashed(text), hashed(&&mut [b, 1, 2][..len]), hashed(&[a, 1, !a][len..]), hashed(&[a as u8; 2]),
        hashed(&[a as u64 * 999_999]), hashed(&[-(a as i128), 5]), hashed(&[b as usize]), hashed([[a as i16, 3], [4, 5]].as_flattened()),
        hashed(&[(a, b), (1, 2)]), hashed(&[[a < 9; 2]; 2]), hashed(&a.checked_sub(9)), hashed(&a.checked_sub(9).ok_or(b)), hashed(&b.cmp(&0)),
        hashed(&(a..7, 3..=b)), hashed(&(Reverse(a), Wrapping(b), Saturating(b))), hashed(&NonZero::new(a)), hashed(&[Bound::Excluded(a), Bound::Unbounded]),
    ]

    exact fn of_our_own_types(a: u32, b: i8) {
        let figure = match a % 3 {
            0 => Figure::Dot,
            1 => Figure::Line(b as u8),
            _ => Figure::Box { width: a as u16, height: b },
        };
    } [
        hashed(&figure), hashed(&Labelled("a", b, PhantomData)), hashed(&[Coded::Low(b as u8), Coded::Next, Coded::High]),
        hashed(&Only::One(a)), hashed(&Parity(a)), hashed(&[Parity(a), Parity(1)]), Seeded(a).hash_one((b, &figure)),
        BuildHasherDefault::<Trace>::default().hash_one(a), BuildHasherDefault::<Trace>::new().build_hasher().finish(),
        { let mut state = Trace::default(); a.hash(&mut state); Hash::hash_slice(&[a, 7], &mut state); state.finish() },
    ]
}

#[device]
#[derive(Hash)]
struct Mixer(u32);

#[device]
impl Mixer {
    fn hash(&self, seed: u32) -> u32 {
        self.0 ^ seed
    }
}

agree! {
    fn a_slice_that_may_be_empty(a: u32, _b: u32) -> u32 {
        let items: &[u32] = if a > 2 { &[1, 2] } else { &[] };
        let mut state = subjects::Trace::default();
        items.hash(&mut state);
        state.finish() as u32
    }
}

mod without_the_trait {
    use super::Mixer;

    agree! {
        fn a_method_of_that_name(a: u32, b: u32) -> u32 {
            [Mixer(a), Mixer(b)].iter().filter(|mixer| mixer.hash(1) > 2).count() as u32
        }
    }
}
