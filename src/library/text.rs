//! `str`. A kernel's strings are all constants, though it may choose among them.

use super::cursor::Cursor;
use super::intrinsics::{bytes_of, cast, same};
use super::iter::SizeHint;
use super::iter::nature::QUIET;
use core::str::{Bytes, Chars};
use spirula_macros::library;

#[library(methods = TextMethods)]
impl str {
    fn len(&self) -> usize {
        bytes_of(self).len()
    }

    fn is_empty(&self) -> bool {
        bytes_of(self).is_empty()
    }

    fn as_bytes(&self) -> &[u8] {
        bytes_of(self)
    }

    fn bytes(&self) -> Bytes<'_> {
        same(bytes_of(self).iter())
    }

    fn chars(&self) -> Chars<'_> {
        same(bytes_of(self).iter())
    }
}

#[library(twin)]
impl PartialEq for str {
    fn eq(&self, other: &str) -> bool {
        bytes_of(self) == bytes_of(other)
    }
}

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
