//! `Index` and `IndexMut`. Lowering indexes an array, a slice or a vector by itself, so their impls serve
//! only generic bounds and calls by name.

use super::ops::twin_trait;
use super::slice::DeviceSliceIndex;
use core::ops::{Index as RealIndex, IndexMut as RealIndexMut};
use spirula_macros::library;

twin_trait! {
    pub trait DeviceIndex<I>: core::ops::Index<I> {
        fn index(&self, index: I) -> &Self::Output;

        /// The start and the length of a part of a [`Sequence`]. Lowering asks no other type.
        fn bounds_of(_index: I, _len: usize) -> (usize, usize) {
            unreachable!()
        }
    }
}

twin_trait! {
    pub trait DeviceIndexMut<I>: core::ops::IndexMut<I> + DeviceIndex<I> {
        fn index_mut(&mut self, index: I) -> &mut Self::Output;
    }
}

/// What the language indexes, or a type of glam's.
pub trait Sequence {}

impl<T> Sequence for [T] {}
impl<T, const N: usize> Sequence for [T; N] {}
impl<V: super::linear::Lanes> Sequence for V {}

#[library(twin)]
impl<S: Sequence + RealIndex<I> + ?Sized, I: DeviceSliceIndex> Index<I> for S {
    fn index(&self, index: I) -> &Self::Output {
        &self[index]
    }

    fn bounds_of(index: I, len: usize) -> (usize, usize) {
        index.bounds(len)
    }
}

#[library(twin)]
impl<S: Sequence + RealIndexMut<I> + ?Sized, I: DeviceSliceIndex> IndexMut<I> for S {
    fn index_mut(&mut self, index: I) -> &mut Self::Output {
        &mut self[index]
    }
}
