//! `base[index]` in a shadow, which leads to the library's twins for indices.

use crate::library::twin_traits::{DeviceIndex, DeviceIndexMut, DeviceSliceIndex};
use crate::shadow::{CheckMode, Filled, Function, OfIndexed, Slot, UNREACHED, any, described, leaf_of};
use spirula_compiler::syntax::Facts;
use std::marker::PhantomData;

/// An index in the library, where the base has no `Index` of its own.
pub struct OfIndex<I>(PhantomData<I>);

impl<I: DeviceSliceIndex> Filled for OfIndex<I> {
    const FACTS: &'static Facts = leaf_of(|| I::bounds_in_an_impl_marked_device(any(), any(), UNREACHED));
}

pub fn index<I: DeviceSliceIndex>(_: Slot<OfIndex<I>>, index: I) -> I {
    index
}

impl<B: DeviceIndex<I> + ?Sized, I, O: CheckMode> Filled for OfIndexed<B, I, O> {
    const FACTS: &'static Facts = &Facts::Many(&[
        leaf_of(|| B::bounds_of_in_an_impl_marked_device(any(), any(), UNREACHED)),
        leaf_of(|| B::index_in_an_impl_marked_device(any(), any(), Slot::<O>::new())),
    ]);
}

pub fn index_of<B: DeviceIndex<I> + ?Sized, I, O: CheckMode>(_: Slot<OfIndexed<B, I, O>>, _: Slot<O>, index: I) -> I {
    index
}

impl<B: DeviceIndexMut<I>, I> OfIndexed<B, I, ()> {
    pub const INDEX_MUT: Option<fn() -> Function> =
        Some(|| described(|| B::index_mut_in_an_impl_marked_device(any(), any(), UNREACHED)));
}

pub trait WithoutIndexMut {
    const INDEX_MUT: Option<fn() -> Function> = None;
}

impl<B: ?Sized, I> WithoutIndexMut for OfIndexed<B, I, ()> {}
