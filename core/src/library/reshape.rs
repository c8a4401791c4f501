//! Slices that see the same items in other groups: as arrays, as the elements of arrays, or as one value alone.

use super::intrinsics::{alone, flattened, in_chunks, len, window};
use spirula_macros::library;

/// The whole arrays of `size` items, and the items that are left over: at the start if `is_from_end`.
#[library(twin)]
fn chunks_and_rest<T, Chunks, Rest>(items: &[T], size: usize, is_from_end: bool) -> (Chunks, Rest) {
    assert!(size != 0, "chunk size must be non-zero");
    let rest = len(items) % size;
    let used = len(items) - rest;
    let whole: &[T] = window(items, if is_from_end { rest } else { 0 }, used);
    (in_chunks(whole, size), window(items, if is_from_end { 0 } else { used }, rest))
}

#[library(methods = ReshapingMethods)]
impl<T> [T] {
    fn as_chunks<const N: usize>(&self) -> (&[[T; N]], &[T]) {
        chunks_and_rest(self, N, false)
    }

    fn as_chunks_mut<const N: usize>(&mut self) -> (&mut [[T; N]], &mut [T]) {
        chunks_and_rest(self, N, false)
    }

    fn as_rchunks<const N: usize>(&self) -> (&[T], &[[T; N]]) {
        let (chunks, rest) = chunks_and_rest(self, N, true);
        (rest, chunks)
    }

    fn as_rchunks_mut<const N: usize>(&mut self) -> (&mut [T], &mut [[T; N]]) {
        let (chunks, rest) = chunks_and_rest(self, N, true);
        (rest, chunks)
    }

    fn as_chunks_unchecked<const N: usize>(&self) -> &[[T; N]] {
        in_chunks(self, N)
    }

    fn as_chunks_unchecked_mut<const N: usize>(&mut self) -> &mut [[T; N]] {
        in_chunks(self, N)
    }

    fn as_array<const N: usize>(&self) -> Option<&[T; N]> {
        if len(self) == N { self.first_chunk() } else { None }
    }

    fn as_mut_array<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if len(self) == N { self.first_chunk_mut() } else { None }
    }
}

#[library(methods = FlattenMethods)]
impl<T, const N: usize> [[T; N]] {
    fn as_flattened(&self) -> &[T] {
        flattened(self, N)
    }

    fn as_flattened_mut(&mut self) -> &mut [T] {
        flattened(self, N)
    }
}

#[library(twin_of = core::slice::from_ref::<T>)]
fn from_ref<T>(item: &T) -> &[T] {
    alone(item, 1)
}

#[library(twin_of = core::slice::from_mut::<T>)]
fn from_mut<T>(item: &mut T) -> &mut [T] {
    alone(item, 1)
}

#[library(twin_of = core::array::from_ref::<T>)]
fn array_from_ref<T>(item: &T) -> &[T; 1] {
    alone(item, 1)
}

#[library(twin_of = core::array::from_mut::<T>)]
fn array_from_mut<T>(item: &mut T) -> &mut [T; 1] {
    alone(item, 1)
}
