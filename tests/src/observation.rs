//! Boils a value of any type down to numbers, so that one kernel can report a whole list of expressions.

use spirula::glam::{Affine2, Affine3, Affine3A, Mat3A};
use spirula::prelude::*;
use std::cmp::Ordering;

/// A value, boiled down in two ways: a hash of its bits, and a weighted sum of its numbers.
#[device]
#[derive(Clone, Copy)]
pub struct Observation {
    pub(crate) hash: u32,
    pub(crate) sum: f32,
}

#[device]
impl Observation {
    fn of(word: u32) -> Self {
        Self { hash: word, sum: word as f32 }
    }

    /// Both, in this order.
    pub fn then(self, next: Self) -> Self {
        let hash = (self.hash ^ 0x5bd1_e995).wrapping_mul(0x0100_0193).rotate_left(13) ^ next.hash;
        Self { hash, sum: self.sum * 0.75 + next.sum }
    }
}

/// A type that a list can hold.
#[device]
pub trait Observed {
    /// Boils the value down.
    fn observed(self) -> Observation;
}

macro_rules! observed {
    ($($([$($generics:tt)*] $ty:ty),*: |$value:pat_param| $body:expr;)*) => {$(
        observed!(@each |$value| $body; $([$($generics)*] $ty),*);
    )*};
    (@each |$value:pat_param| $body:expr; $([$($generics:tt)*] $ty:ty),*) => {$(
        #[device]
        #[allow(clippy::unnecessary_cast)]
        impl<$($generics)*> Observed for $ty {
            fn observed(self) -> Observation {
                let $value = self;
                $body
            }
        }
    )*};
}

observed! {
    [] bool, [] char, [] u8, [] u16, [] u32, [] i8, [] i16, [] i32, [] Ordering: |it| Observation::of(it as u32);
    [] u64, [] i64, [] usize, [] isize: |it| (it as u32, (it as u64 >> 32) as u32).observed();
    [] u128, [] i128: |it| (it as u64, (it >> 64) as u64).observed();
    [] f32: |it| Observation { hash: if it.is_nan() { 1 } else { it.to_bits() }, sum: it };
    [] f64: |it| Observation { sum: it as f32, ..(if it.is_nan() { 1 } else { it.to_bits() }).observed() };
    [] (): |()| Observation::of(0);
    [] Observation: |it| it;
    [T: Observed + Copy] &T: |it| T::observed(*it);
    [A: Observed, B: Observed] (A, B): |(a, b)| a.observed().then(b.observed());
    [A: Observed, B: Observed, C: Observed] (A, B, C): |(a, b, c)| ((a, b), c).observed();
    [T: Observed] Option<T>: |it| if let Some(value) = it { (1u32, value).observed() } else { Observation::of(7) };
    [T: Observed, E: Observed] Result<T, E>: |it| match it { Ok(it) => (1u32, it).observed(), Err(it) => (2u32, it).observed() };
    [T: Observed, const N: usize] [T; N]: |it| { let mut all = Observation::of(0); _ = it.map(|it| all = all.then(it.observed())); all };
    [T: Observed + Copy] &[T]: |it| all(it);
    [] &str: |it| all(it.bytes());
    [] Vec2, [] Vec3, [] Vec3A, [] Vec4, [] IVec2, [] IVec3, [] IVec4, [] UVec2, [] UVec3, [] UVec4, [] Quat: |it| it.to_array().observed();
    [] Mat2, [] Mat3, [] Mat4: |it| it.to_cols_array().observed();
    [] Mat3A, [] Affine2: |it| Mat3::from(it).observed();
    [] Affine3, [] Affine3A: |it| Mat4::from(it).observed();
}

/// Every item, in order.
#[device]
pub fn all<I: IntoIterator<Item: Observed>>(items: I) -> Observation {
    let mut all = Observation::of(0);
    for item in items {
        all = all.then(item.observed());
    }
    all
}

/// Leaves a trace of the call in `log`, and gives `value`.
#[device]
pub fn noting<T>(log: &mut u32, note: u32, value: T) -> T {
    *log = log.wrapping_mul(31).wrapping_add(note ^ 1);
    value
}
