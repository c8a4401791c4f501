//! The iterators over the characters of a string. That over its bytes stands for each.

use super::{continues, part};
use crate::library::alias::alike;
use crate::library::cursor::Cursor;
use crate::library::intrinsics::{cast, same};
use crate::library::iter::nature::QUIET;
use crate::library::iter::{DeviceIterator, SizeHint};
use core::str::{Bytes, CharIndices, Chars};
use spirula_macros::library;

#[library(twin)]
impl Iterator for Chars<'_> {
    const NATURE: u8 = QUIET;

    fn next(&mut self) -> Option<char> {
        let bytes: &mut Bytes = same(self);
        let first = bytes.next()?;
        let mut code = (first & 0x7f >> first.leading_ones()) as u32;
        for _ in 1..first.leading_ones() {
            code = code << 6u32 | (bytes.next()? & 0x3f) as u32;
        }
        Some(cast(code))
    }

    fn size_hint(&self) -> SizeHint {
        let len = same::<_, &Cursor<&[u8]>>(self).indices.len();
        (len.div_ceil(4), Some(len))
    }
}

#[library(twin)]
impl DoubleEndedIterator for Chars<'_> {
    fn next_back(&mut self) -> Option<char> {
        let bytes: &mut Bytes = same(self);
        let mut code = 0;
        let mut shift = 0u32;
        loop {
            let byte = bytes.next_back()?;
            code |= ((byte & 0x7f >> byte.leading_ones()) as u32) << shift;
            if !continues(byte) {
                return Some(cast::<u32, char>(code));
            }
            shift += 6;
        }
    }
}

#[library(twin)]
impl<'a> Iterator for CharIndices<'a> {
    const NATURE: u8 = QUIET;

    fn next(&mut self) -> Option<(usize, char)> {
        let offset = self.offset();
        Some((offset, same::<_, &mut Chars>(self).next()?))
    }

    fn size_hint(&self) -> SizeHint {
        same_as!(<Chars<'a> as DeviceIterator>::size_hint)
    }
}

#[library(twin)]
impl DoubleEndedIterator for CharIndices<'_> {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let character = same::<_, &mut Chars>(&mut *self).next_back()?;
        Some((same::<_, &Cursor<&[u8]>>(self).indices.end, character))
    }
}

alike! {
    impl['a] Chars<'a> = Bytes<'a>: Clone;
    impl['a] CharIndices<'a> = Bytes<'a>: Clone;
}

#[library(methods = CharsMethods)]
impl<'a> Chars<'a> {
    fn as_str(&self) -> &'a str {
        let this: &Cursor<&'a [u8]> = same(self);
        part(this.items, this.indices.start, this.indices.end)
    }
}

#[library(methods = CharIndicesMethods)]
impl<'a> CharIndices<'a> {
    fn as_str(&self) -> &'a str {
        same_as!(<Chars<'a> as CharsMethods<'a>>::as_str)
    }

    fn offset(&self) -> usize {
        same::<_, &Cursor<&[u8]>>(self).indices.start
    }
}
