//! Runs Rust as a kernel and on the host, on every pair of edge values, and compares the results.
//!
//! `spirula-conformance` includes this file, and has a `compared!` of its own.

use crate::samples::Sample;
use spirula::{Buffer, Device, Error};

/// Declares the tests of each function, in a module of its name.
#[macro_export]
macro_rules! agree {
    ($($(#[$attribute:meta])* fn $name:ident($a:ident: $left:ty, $b:ident: $right:ty) -> $result:ty $body:block)*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            use spirula::prelude::{device, global_id, kernel};

            #[device]
            $(#[$attribute])*
            fn case($a: $left, $b: $right) -> $result $body

            #[kernel]
            fn apply(left: &[$left], right: &[$right], out: &mut [$result]) {
                let i = global_id().x as usize;
                if i < out.len() {
                    out[i] = case(left[i], right[i]);
                }
            }

            $crate::compared!(all, apply, $crate::agreement::Comparison {
                items: &[stringify!($name)],
                on_host: |a, b| vec![case(a, b)],
                launch: |device, len, a, b, out| apply::launch(device, len, a, b, out),
                agrees: $crate::samples::Sample::is_same,
            });
        }
    )*};
}

/// Declares the tests of each list of expressions. A list is one kernel, since each kernel costs build time, and a
/// failure names the expressions that differ. A list is [`exact`] or [`close`].
#[macro_export]
macro_rules! agree_on_each {
    ($($measure:ident fn $name:ident($a:ident: $left:ty, $b:ident: $right:ty) { $($setup:tt)* } [$($item:expr,)*])*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            use spirula::prelude::{device, global_id, kernel};
            use $crate::agreement::$measure::{Outcome, outcome};
            use $crate::observation::Observed;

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

            $crate::compared!([cpu, vulkan, opencl], apply, $crate::agreement::Comparison {
                items: ITEMS,
                on_host: |a, b| case(a, b).to_vec(),
                launch: |device, len, a, b, out| apply::launch(device, len, a, b, out),
                agrees: $crate::agreement::$measure::agrees,
            });
        }
    )*};
}

/// Values must agree bit for bit.
pub mod exact {
    use crate::observation::Observation;

    /// A hash of a value's bits.
    pub type Outcome = u32;

    /// What is compared of a value.
    #[spirula::device]
    pub fn outcome(seen: Observation) -> u32 {
        seen.hash
    }

    /// Whether a device's outcome passes.
    pub fn agrees(seen: u32, expected: u32) -> bool {
        seen == expected
    }
}

/// Values must agree to four digits.
pub mod close {
    use crate::observation::Observation;
    use crate::samples::Sample;

    /// A weighted sum of a value's numbers.
    pub type Outcome = f32;

    /// What is compared of a value.
    #[spirula::device]
    pub fn outcome(seen: Observation) -> f32 {
        seen.sum
    }

    /// Whether a device's outcome passes.
    pub fn agrees(seen: f32, expected: f32) -> bool {
        seen.is_same(expected) || expected.is_finite() && (seen - expected).abs() <= 1e-4 * expected.abs().max(1.0)
    }
}

/// Launches a kernel on so many pairs of arguments.
pub type Launch<A, B, R> = fn(&Device, usize, &Buffer<A>, &Buffer<B>, &mut Buffer<R>) -> Result<(), Error>;

/// A function of two arguments that gives a result for each item, on the host and as a kernel.
pub struct Comparison<A, B, R> {
    /// What a failure calls each result.
    pub items: &'static [&'static str],
    /// The judge.
    pub on_host: fn(A, B) -> Vec<R>,
    /// Writes the results of each pair side by side.
    pub launch: Launch<A, B, R>,
    /// Takes the device's result and then the host's.
    pub agrees: fn(R, R) -> bool,
}

impl<A: Sample, B: Sample, R: Sample> Comparison<A, B, R> {
    /// Panics with the first difference of each item.
    pub fn run(&self, device: &Device) -> Result<(), Error> {
        let differences = pollster::block_on(self.differences(device))?;
        assert!(differences.is_empty(), "on {}:\n{}", device.name(), differences.join("\n"));
        Ok(())
    }

    /// Describes the first difference of each item.
    pub async fn differences(&self, device: &Device) -> Result<Vec<String>, Error> {
        let pairs = A::samples().into_iter().flat_map(|a| B::samples().into_iter().map(move |b| (a, b)));
        let (left, right): (Vec<A>, Vec<B>) = pairs.clone().unzip();
        let count = self.items.len();
        let mut out = device.zeroed(left.len() * count)?;
        (self.launch)(device, left.len(), &device.upload(&left)?, &device.upload(&right)?, &mut out)?;

        let mut differences = vec![None; count];
        for ((a, b), results) in pairs.zip(out.to_vec_async().await?.chunks(count)) {
            for (index, (&seen, expected)) in results.iter().zip((self.on_host)(a, b)).enumerate() {
                if !(self.agrees)(seen, expected) {
                    let item = self.items[index];
                    let describe = || format!("`{item}` of ({a:?}, {b:?}) is {seen:?}, not {expected:?}");
                    differences[index].get_or_insert_with(describe);
                }
            }
        }
        Ok(differences.into_iter().flatten().collect())
    }
}
