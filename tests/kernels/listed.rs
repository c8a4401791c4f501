//! Compares a list of expressions with rustc in one kernel, since each kernel costs build time, and names the one that
//! differs.

use crate::agreement::Sample;
use spirula::prelude::*;
use spirula::{Element, Error};
use std::cmp::Ordering;
use std::fmt::Debug;

/// Declares the tests of each list. An `exact` one must agree bit for bit, and a `close` one to four digits.
macro_rules! agree_on_each {
    ($($measure:ident fn $name:ident($a:ident: $left:ty, $b:ident: $right:ty) { $($setup:tt)* } [$($item:expr,)*])*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            use spirula::prelude::{Device, device, global_id, kernel};
            use $crate::listed::{Observed, compare, $measure::{Outcome, outcome}};

            const ITEMS: &[&str] = &[$(stringify!($item)),*];
            const COUNT: usize = ITEMS.len();

            #[device]
            #[allow(clippy::all, unused_parens, reason = "each way to say a thing is under test")]
            fn case($a: $left, $b: $right) -> [Outcome; COUNT] {
                $($setup)*
                [$(outcome(($item).observed())),*]
            }

            #[kernel]
            fn apply(left: &[$left], right: &[$right], out: &mut [Outcome]) {
                let i = global_id().x as usize;
                if i < left.len() {
                    let mut at = i * COUNT;
                    _ = case(left[i], right[i]).map(|outcome| {
                        out[at] = outcome;
                        at += 1;
                    });
                }
            }

            #[test]
            fn on_the_cpu() {
                compare(&Device::cpu(), ITEMS, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::read_by_others(&apply::__kernel());
            }

            #[test]
            #[ignore = "needs a Vulkan driver and spirv-val"]
            fn on_vulkan() {
                let device = &$crate::agreement::VULKAN;
                compare(device, ITEMS, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::validate(&apply::__kernel());
            }

            #[test]
            #[cfg(feature = "opencl")]
            #[ignore = "needs an OpenCL driver and spirv-val"]
            fn on_opencl() {
                let device = &$crate::agreement::OPENCL;
                compare(device, ITEMS, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::validate_for_opencl(&apply::__kernel());
            }
        }
    )*};
}

pub mod exact {
    pub type Outcome = u32;

    #[spirula::device]
    pub fn outcome(seen: super::Observation) -> u32 {
        seen.hash
    }
}

pub mod close {
    pub type Outcome = f32;

    #[spirula::device]
    pub fn outcome(seen: super::Observation) -> f32 {
        seen.sum
    }
}

pub trait Outcome: Element + Copy + Debug {
    fn agrees_with(self, expected: Self) -> bool;
}

impl Outcome for u32 {
    fn agrees_with(self, expected: Self) -> bool {
        self == expected
    }
}

impl Outcome for f32 {
    fn agrees_with(self, expected: Self) -> bool {
        self.is_same(expected) || expected.is_finite() && (self - expected).abs() <= 1e-4 * expected.abs().max(1.0)
    }
}

pub fn compare<A: Sample, B: Sample, R: Outcome, const N: usize>(
    device: &Device,
    items: &[&str],
    on_host: fn(A, B) -> [R; N],
    launch: impl Fn(&Device, usize, &Buffer<A>, &Buffer<B>, &mut Buffer<R>) -> Result<(), Error>,
) {
    let (left, right) = crate::agreement::every_pair::<A, B>();
    let mut out = device.zeroed(left.len() * N).unwrap();
    launch(device, left.len(), &device.upload(&left).unwrap(), &device.upload(&right).unwrap(), &mut out).unwrap();
    let mut differences = vec![None; N];
    for ((a, b), seen) in left.into_iter().zip(right).zip(out.to_vec().unwrap().chunks(N)) {
        for (i, expected) in on_host(a, b).into_iter().enumerate().filter(|&(i, it)| !seen[i].agrees_with(it)) {
            let (item, seen) = (items[i], seen[i]);
            differences[i].get_or_insert_with(|| format!("`{item}` of ({a:?}, {b:?}) is {seen:?}, not {expected:?}"));
        }
    }
    let differences: Vec<String> = differences.into_iter().flatten().collect();
    assert!(differences.is_empty(), "on {}:\n{}", device.name(), differences.join("\n"));
}

/// A value, boiled down in two ways: a hash of its bits, and a weighted sum of its numbers.
#[device]
#[derive(Clone, Copy)]
pub struct Observation {
    hash: u32,
    sum: f32,
}

#[device]
impl Observation {
    fn of(word: u32) -> Self {
        Self { hash: word, sum: word as f32 }
    }

    pub fn then(self, next: Self) -> Self {
        let hash = (self.hash ^ 0x5bd1_e995).wrapping_mul(0x0100_0193).rotate_left(13) ^ next.hash;
        Self { hash, sum: self.sum * 0.75 + next.sum }
    }
}

#[device]
pub trait Observed {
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
    [] u64, [] i64, [] usize, [] isize: |it| (it as u32, (it >> 32) as u32).observed();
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
    [] Vec2, [] Vec3, [] Vec3A, [] Vec4, [] IVec2, [] IVec3, [] IVec4, [] UVec2, [] UVec3, [] UVec4, [] Quat: |it| it.to_array().observed();
    [] Mat2, [] Mat3, [] Mat4: |it| it.to_cols_array().observed();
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
