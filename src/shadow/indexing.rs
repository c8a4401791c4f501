//! `base[index]` in a user's code, where the base may have an `Index` of its own.

use super::facts::{Filled, leaf_of};
use super::{DeviceIndex, DeviceIndexMut, Function, On, Shaped, Slot, UNCHECKED, any, described, never};
use spirula_compiler::syntax::Facts;
use std::marker::PhantomData;

pub struct OfIndexed<B: ?Sized, I, O>(PhantomData<(I, O)>, PhantomData<B>);

impl<B: DeviceIndex<I> + ?Sized, I, O: On> Filled for OfIndexed<B, I, O> {
    const FACTS: &'static Facts = &Facts::Many(&[
        leaf_of(|| B::bounds_of_in_an_impl_marked_device(any(), any(), UNCHECKED)),
        leaf_of(|| B::index_in_an_impl_marked_device(any(), any(), Slot::<O>::new())),
    ]);
}

/// It isn't implemented for references, so a call of its method looks through them, as indexing does.
pub trait Container {
    fn indexed_by_a_kernel<'a, I, O>(&self, _: Slot<OfIndexed<Self, I, O>>) -> &'a mut Self {
        never()
    }
}

impl<T> Container for [T] {}
impl<T, const N: usize> Container for [T; N] {}
impl<T: Shaped> Container for T {}

pub fn index_of<B: DeviceIndex<I> + ?Sized, I, O: On>(_: Slot<OfIndexed<B, I, O>>, _: Slot<O>, index: I) -> I {
    index
}

impl<B: DeviceIndexMut<I>, I> OfIndexed<B, I, ()> {
    pub const INDEX_MUT: Option<fn() -> Function> =
        Some(|| described(|| B::index_mut_in_an_impl_marked_device(any(), any(), UNCHECKED)));
}

pub trait WithoutIndexMut {
    const INDEX_MUT: Option<fn() -> Function> = None;
}

impl<B: ?Sized, I> WithoutIndexMut for OfIndexed<B, I, ()> {}
