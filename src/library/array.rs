//! Arrays, and `core::array`.

use super::intrinsics::{copy, element, same};
use super::slice::Cursor;
use core::array::IntoIter;
use spirula_macros::library;

#[library(twin)]
impl<T, const N: usize> IntoIterator for [T; N] {
    fn into_iter(self) -> IntoIter<T, N> {
        same(Cursor { items: self, indices: 0..N })
    }
}

#[library(twin)]
impl<T, const N: usize> Iterator for IntoIter<T, N> {
    fn next(&mut self) -> Option<T> {
        let this: &mut Cursor<[T; N]> = same(self);
        if let Some(index) = this.indices.next() { Some(copy(element(&this.items, index))) } else { None }
    }
}
