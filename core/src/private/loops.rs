//! A `for` loop in a shadow, which leads to the library's twins for iterators.

use crate::library::twin_traits::{DeviceIntoIterator, DeviceIterator};
use crate::shadow::{CheckMode, Filled, Slot, any, leaf_of};
use spirula_compiler::syntax::Facts;
use std::marker::PhantomData;

/// The callees of a `for` loop.
pub struct OfLoop<I, O>(PhantomData<(I, O)>);

impl<I: DeviceIntoIterator, O: CheckMode> Filled for OfLoop<I, O> {
    const FACTS: &'static Facts = &Facts::Many(&[
        leaf_of(|| I::into_iter_in_an_impl_marked_device(any(), Slot::<O>::new())),
        leaf_of(|| I::IntoIter::run_loop_in_an_impl_marked_device::<fn(I::Item)>(any(), any(), Slot::<O>::new())),
    ]);
}

pub fn iterated<I: DeviceIntoIterator, O: CheckMode>(_: Slot<OfLoop<I, O>>, _: Slot<O>, items: I) -> I {
    items
}
