//! The language tests that compare a kernel with the same Rust on the host.

// The subjects are written to exercise the compiler, and those of the tests that are left out go unused.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf, dead_code, unused_imports, unused_macros)]

macro_rules! left_out {
    ($($name:ident)*; $dollar:tt) => {$(
        macro_rules! $name {
            ($dollar($dollar test:tt)*) => {};
        }
    )*};
}

// These need a judge, or no device.
left_out!(judge_kernels on_backends refused; $);

#[path = "../../tests/language/aggregates.rs"]
mod aggregates;
#[path = "../../tests/language/captures.rs"]
mod captures;
#[path = "../../tests/language/control_flow.rs"]
mod control_flow;
#[path = "../../tests/language/evaluation_order.rs"]
mod evaluation_order;
#[path = "../../tests/language/generics.rs"]
mod generics;
#[path = "../../tests/language/indexing.rs"]
mod indexing;
#[path = "../../tests/language/items.rs"]
mod items;
#[path = "../../tests/language/names/mod.rs"]
mod names;
#[path = "../../tests/language/references.rs"]
mod references;
#[path = "../../tests/language/routines.rs"]
mod routines;
#[path = "../../tests/language/run_time_choices.rs"]
mod run_time_choices;

use crate::{Fault, panics, same};
use spirula::{Error, prelude::*};

#[kernel]
fn look_up(table: &[u32], #[each] index: &mut u32) {
    *index = table[*index as usize];
}

#[kernel]
fn fibonacci(#[each] count: &mut u32) {
    *count = (0..*count).fold((0, 1), |(this, next), _| (next, this + next)).0;
}

checks! {
    fn a_panic_is_reported(device) {
        let mut indices = device.upload(&[1, 7, 0])?;
        look_up::launch(device, &device.upload(&[10, 20])?, &mut indices)?;
        panics(indices.to_vec_async().await, "the len is 2 but the index is 7")?;
        same(&indices.to_vec_async().await?, [20, 7, 10])?;
    }

    fn a_loop_runs_to_its_end(device) {
        for rounds in [10, 100_000] {
            let mut counts = device.upload(&[rounds])?;
            fibonacci::launch(device, &mut counts)?;
            let mut expected = rounds;
            fibonacci(&mut expected);
            match counts.to_vec_async().await {
                Err(Error::Panic { message, .. }) if rounds > 65_535 => return Err(Fault::Lacking(message)),
                seen => same(&seen?, [expected])?,
            }
        }
    }
}
