//! The iterators over the items of a slice or an array, and over its chunks and windows.

use super::alias::alike;
use super::intrinsics::{copy, element, len, same, take, window};
use super::iter::SizeHint;
use super::iter::nature::{EXACT, INDEXED, QUIET, SINGLE};
use core::array::IntoIter;
use core::mem::needs_drop;
use core::ops::Range;
use core::slice::{ArrayWindows, Chunks, ChunksExact, ChunksExactMut, ChunksMut, Iter, IterMut, Windows};
use core::slice::{RChunks, RChunksExact, RChunksExactMut, RChunksMut};
use core::str::Bytes;
use spirula_macros::library;

/// Stands for the iterators over items.
#[library]
pub struct Cursor<Items> {
    pub items: Items,
    pub indices: Range<usize>,
}

/// Stands for the iterators over parts. Its indices count the parts. All within a slice fits in a word.
#[library]
pub struct Parts<Items> {
    items: Items,
    indices: Range<usize>,
    stride: u32,
    size: u32,
}

#[library(twin)]
pub fn parts<Items, Made>(items: Items, count: u32, stride: u32, size: u32) -> Made {
    same(Parts { items, indices: 0..count as usize, stride, size })
}

/// Implements an iterator by that of its indices, given what an index leads to.
macro_rules! by_index {
    ($(impl[$($generics:tt)*] $iterator:ty: $nature:expr, |$this:ident: $view:ty, $index:ident| $item:expr;)*) => {$(
        #[library(twin)]
        impl<$($generics)*> Iterator for $iterator {
            const NATURE: u8 = EXACT | if needs_drop::<Self::Item>() { 0 } else { QUIET } | ($nature);

            fn next(&mut self) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                $this.indices.next().map(|$index| $item)
            }

            fn nth(&mut self, n: usize) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                if const { needs_drop::<Self::Item>() } {
                    $this.indices.clone().take(n).for_each(|$index| core::mem::drop::<Self::Item>($item));
                }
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

            fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
                let $this: &mut $view = same(self);
                if const { needs_drop::<Self::Item>() } {
                    let kept = $this.indices.len().saturating_sub(n);
                    $this.indices.clone().skip(kept).for_each(|$index| core::mem::drop::<Self::Item>($item));
                }
                $this.indices.nth_back(n).map(|$index| $item)
            }
        }

        #[library(twin)]
        impl<$($generics)*> ExactSizeIterator for $iterator {}
    )*};
}

by_index! {
    impl[T] Iter<'_, T>: INDEXED, |this: Cursor<&[T]>, index| element(this.items, index);
    impl[T, const N: usize] IntoIter<T, N>: if N <= 1 { SINGLE } else { 0 },
        |this: Cursor<[T; N]>, index| take::<T>(element(&mut this.items, index));
    impl[T] Chunks<'_, T>: INDEXED, |this: Parts<&[T]>, index| chunk(this, index);
    impl[T] ChunksExact<'_, T>: INDEXED, |this: Parts<&[T]>, index| whole_part(this, index);
    impl[T] RChunks<'_, T>: INDEXED, |this: Parts<&[T]>, index| chunk_from_end(this, index);
    impl[T] RChunksExact<'_, T>: INDEXED, |this: Parts<&[T]>, index| whole_part_from_end(this, index);
    impl[] Bytes<'_>: INDEXED, |this: Cursor<&[u8]>, index| *element::<_, &u8>(this.items, index);
}

alike! {
    impl['a, T] IterMut<'a, T> = Iter<'a, T>: Indexed;
    impl['a, T] ChunksMut<'a, T> = Chunks<'a, T>: Indexed;
    impl['a, T] ChunksExactMut<'a, T> = ChunksExact<'a, T>: Indexed;
    impl['a, T] RChunksMut<'a, T> = RChunks<'a, T>: Indexed;
    impl['a, T] RChunksExactMut<'a, T> = RChunksExact<'a, T>: Indexed;
    impl['a, T] Windows<'a, T> = ChunksExact<'a, T>: Indexed Clone;
    impl['a, T, const N: usize] ArrayWindows<'a, T, N> = ChunksExact<'a, T>: Indexed Clone;
    impl['a, T] Chunks<'a, T> = ChunksExact<'a, T>: Clone;
    impl['a, T] RChunks<'a, T> = ChunksExact<'a, T>: Clone;
    impl['a, T] RChunksExact<'a, T> = ChunksExact<'a, T>: Clone;
}

#[library(twin)]
fn whole_part<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    window(parts.items, (index as u32 * parts.stride) as usize, parts.size as usize)
}

#[library(twin)]
fn chunk<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    let start = index as u32 * parts.stride;
    window(parts.items, start as usize, parts.size.min(len(parts.items) as u32 - start) as usize)
}

#[library(twin)]
fn chunk_from_end<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    let end = len(parts.items) as u32 - index as u32 * parts.stride;
    window(parts.items, end.saturating_sub(parts.size) as usize, parts.size.min(end) as usize)
}

#[library(twin)]
fn whole_part_from_end<T, Part>(parts: &Parts<&[T]>, index: usize) -> Part {
    window(parts.items, (len(parts.items) as u32 - (index as u32 + 1) * parts.stride) as usize, parts.size as usize)
}

#[library(methods = CursorMethods)]
impl<'a, T> Iter<'a, T> {
    fn as_slice(&self) -> &'a [T] {
        let this: &Cursor<&[T]> = same(self);
        window(this.items, this.indices.start, this.indices.end - this.indices.start)
    }
}

#[library(methods = CursorMutMethods)]
impl<'a, T> IterMut<'a, T> {
    fn as_slice(&self) -> &[T] {
        same_as!(<Iter<'a, T> as CursorMethods<'a, T>>::as_slice)
    }

    fn into_slice(self) -> &'a mut [T] {
        same(same::<_, Iter<'a, T>>(self).as_slice())
    }
}

#[library(methods = ArrayCursorMethods)]
impl<T, const N: usize> IntoIter<T, N> {
    fn as_slice(&self) -> &[T] {
        let this: &Cursor<[T; N]> = same(self);
        window(&this.items, this.indices.start, this.indices.end - this.indices.start)
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        let this: &mut Cursor<[T; N]> = same(self);
        window(&mut this.items, this.indices.start, this.indices.end - this.indices.start)
    }
}

#[library(methods = RChunksExactMethods)]
impl<'a, T> RChunksExact<'a, T> {
    fn remainder(&self) -> &'a [T] {
        let this: &Parts<&[T]> = same(self);
        window(this.items, 0, len(this.items) % this.size as usize)
    }
}

#[library(methods = RChunksExactMutMethods)]
impl<'a, T> RChunksExactMut<'a, T> {
    fn into_remainder(self) -> &'a mut [T] {
        same(same::<_, RChunksExact<'a, T>>(self).remainder())
    }
}

#[library(methods = ChunksExactMethods)]
impl<'a, T> ChunksExact<'a, T> {
    fn remainder(&self) -> &'a [T] {
        let this: &Parts<&[T]> = same(self);
        let rest = len(this.items) % this.size as usize;
        window(this.items, len(this.items) - rest, rest)
    }
}

#[library(methods = ChunksExactMutMethods)]
impl<'a, T> ChunksExactMut<'a, T> {
    fn into_remainder(self) -> &'a mut [T] {
        same(same::<_, ChunksExact<'a, T>>(self).remainder())
    }
}

macro_rules! copies {
    ($([$($generics:tt)*] $iterator:ty,)*) => {$(
        #[library(twin)]
        impl<$($generics)*> Clone for $iterator {
            fn clone(&self) -> Self {
                copy(self)
            }
        }
    )*};
}

copies! {
    [T] Iter<'_, T>,
    [T] ChunksExact<'_, T>,
    [T: Copy, const N: usize] IntoIter<T, N>,
    [] Bytes<'_>,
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
