//! The iterators over the items of a slice or an array, and over its chunks and windows.

use super::intrinsics::{copy, element, len, same, window};
use super::iter::SizeHint;
use super::iter::nature::{EXACT, INDEXED, QUIET, SINGLE};
use core::array::IntoIter;
use core::ops::Range;
use core::slice::{Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterMut, Windows};
use spirula_macros::library;

/// Stands for the iterators over items.
#[library]
pub struct Cursor<Items> {
    pub items: Items,
    pub indices: Range<usize>,
}

/// Stands for the iterators over parts. Its indices count the parts.
#[library]
pub struct Parts<Items> {
    items: Items,
    indices: Range<usize>,
    stride: usize,
    size: usize,
}

#[library(twin)]
pub fn parts<Items, Made>(items: Items, count: usize, stride: usize, size: usize) -> Made {
    same(Parts { items, indices: 0..count, stride, size })
}

/// Implements an iterator by that of its indices, given what an index leads to.
macro_rules! by_index {
    ($(impl[$($generics:tt)*] $iterator:ty: $nature:expr, |$this:ident: $view:ty, $index:ident| $item:expr;)*) => {$(
        #[library(twin)]
        impl<$($generics)*> Iterator for $iterator {
            const NATURE: u8 = EXACT | QUIET | ($nature);

            fn next(&mut self) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                $this.indices.next().map(|$index| $item)
            }

            fn nth(&mut self, n: usize) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                $this.indices.nth(n).map(|$index| $item)
            }

            fn size_hint(&self) -> SizeHint {
                same::<_, &$view>(self).indices.size_hint()
            }
        }

        #[library(twin)]
        impl<$($generics)*> DoubleEndedIterator for $iterator {
            fn next_back(&mut self) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                $this.indices.next_back().map(|$index| $item)
            }
        }

        #[library(twin)]
        impl<$($generics)*> ExactSizeIterator for $iterator {}
    )*};
}

by_index! {
    impl[T] Iter<'_, T>: INDEXED, |this: Cursor<&[T]>, index| element(this.items, index);
    impl[T] IterMut<'_, T>: INDEXED, |this: Cursor<&[T]>, index| element(this.items, index);
    impl[T, const N: usize] IntoIter<T, N>: if N <= 1 { SINGLE } else { 0 },
        |this: Cursor<[T; N]>, index| copy::<T>(element(&this.items, index));
    impl[T] Chunks<'_, T>: INDEXED, |this: Parts<&[T]>, index| chunk(this, index);
    impl[T] ChunksMut<'_, T>: INDEXED, |this: Parts<&[T]>, index| chunk(this, index);
    impl[T] ChunksExact<'_, T>: INDEXED, |this: Parts<&[T]>, index| whole_part(this, index);
    impl[T] ChunksExactMut<'_, T>: INDEXED, |this: Parts<&[T]>, index| whole_part(this, index);
    impl[T] Windows<'_, T>: INDEXED, |this: Parts<&[T]>, index| whole_part(this, index);
}

#[library(twin)]
fn whole_part<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    window(parts.items, index * parts.stride, parts.size)
}

#[library(twin)]
fn chunk<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    let start = index * parts.stride;
    window(parts.items, start, parts.size.min(len(parts.items) - start))
}

#[library(methods = ChunksExactMethods)]
impl<'a, T> ChunksExact<'a, T> {
    fn remainder(&self) -> &'a [T] {
        let this: &Parts<&[T]> = same(self);
        let rest = len(this.items) % this.size;
        window(this.items, len(this.items) - rest, rest)
    }
}

#[library(twin)]
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        copy(self)
    }
}

#[library(twin)]
impl<T, const N: usize> IntoIterator for [T; N] {
    const FIXED_LEN: Option<usize> = Some(N);

    fn into_iter(self) -> IntoIter<T, N> {
        same(Cursor { items: self, indices: 0..N })
    }
}

macro_rules! borrowed {
    ($($iterator:ident $($mutable:ident)?, $make:ident;)*) => {$(
        #[library(twin)]
        impl<'a, T> IntoIterator for &'a $($mutable)? [T] {
            fn into_iter(self) -> $iterator<'a, T> {
                self.$make()
            }
        }

        #[library(twin)]
        impl<'a, T, const N: usize> IntoIterator for &'a $($mutable)? [T; N] {
            const FIXED_LEN: Option<usize> = Some(N);

            fn into_iter(self) -> $iterator<'a, T> {
                self.$make()
            }
        }
    )*};
}

borrowed! {
    Iter, iter;
    IterMut mut, iter_mut;
}
