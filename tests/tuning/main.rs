//! What a tuned kernel relies on: each test checks which instructions there are, and that they give the host's results.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
extern crate spirula_tests;

mod arguments;
mod checks;
mod floats;
mod large_buffers;
mod loops;
mod matrices;
mod shifts;
mod statistics;
mod subgroups;
mod wide_accesses;
mod workgroup_slices;

use spirula::ir::{Module, OpHandle};
use spirula::{Buffer, Device, Element, Error};
use std::fmt::Debug;

test_strictly!();
validate_vulkan_tests!("::vulkan");

fn count<O: OpHandle>(module: &Module) -> usize {
    module.ops::<O>().count()
}

/// Has `launch` and `on_host` change a copy of `values` each, and compares them.
#[track_caller]
fn agree<T: Element + Clone + PartialEq + Debug>(
    device: &Device,
    values: impl IntoIterator<Item = T>,
    launch: impl FnOnce(&mut Buffer<T>) -> Result<(), Error>,
    on_host: impl FnMut(&mut T),
) -> Result<(), Error> {
    let mut values = Vec::from_iter(values);
    let mut buffer = device.upload(&values)?;
    launch(&mut buffer)?;
    values.iter_mut().for_each(on_host);
    assert_eq!(buffer.to_vec()?, values);
    Ok(())
}
