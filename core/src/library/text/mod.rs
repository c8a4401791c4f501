//! `str`. A whole string is a constant, or a choice among constants. A part of one is a window on its bytes.

mod ascii;
mod chars;
mod parse;
mod pattern;
mod pieces;
mod utf8;

use super::intrinsics::{bytes_of, same, window};
use super::slice::DeviceSliceIndex;
use core::cmp::Ordering;
use core::slice::SliceIndex;
use core::str::{Bytes, CharIndices, Chars};
use spirula_macros::library;

/// The traits with the twins of the methods here.
pub mod in_scope {
    pub use super::TextMethods as _;
    pub use super::ascii::{AsciiSliceMethods as _, AsciiTextMethods as _};
    pub use super::chars::{CharIndicesMethods as _, CharsMethods as _};
    pub use super::parse::{DeviceFromStr as _, ParseErrorMethods as _, RadixMethods as _};
    pub use super::pattern::SearchingMethods as _;
    pub use super::pieces::PieceMethods as _;
    pub use super::utf8::{EncodingMethods as _, Utf8ErrorMethods as _};
}

/// The text from one boundary of a character to another, with no check.
#[library(twin)]
fn part(bytes: &[u8], start: usize, end: usize) -> &str {
    window(bytes, start, end - start)
}

/// Whether `byte` is not the first of its character.
#[library]
fn continues(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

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

    fn as_ptr(&self) -> *const u8 {
        bytes_of(self).as_ptr()
    }

    fn bytes(&self) -> Bytes<'_> {
        same(bytes_of(self).iter())
    }

    fn chars(&self) -> Chars<'_> {
        same_as!(<str as TextMethods>::bytes)
    }

    fn char_indices(&self) -> CharIndices<'_> {
        same_as!(<str as TextMethods>::bytes)
    }

    fn is_char_boundary(&self, index: usize) -> bool {
        bytes_of(self).get(index).map_or(index == self.len(), |&byte| !continues(byte))
    }

    fn floor_char_boundary(&self, index: usize) -> usize {
        let mut boundary = index.min(self.len());
        while !self.is_char_boundary(boundary) {
            boundary -= 1;
        }
        boundary
    }

    fn ceil_char_boundary(&self, index: usize) -> usize {
        let mut boundary = index.min(self.len());
        while !self.is_char_boundary(boundary) {
            boundary += 1;
        }
        boundary
    }

    fn get<I: DeviceSliceIndex + SliceIndex<str>>(&self, index: I) -> Option<&I::Output> {
        let (start, end) = index.ends(self.len());
        let is_text = index.fits(self.len()) && self.is_char_boundary(start) && self.is_char_boundary(end);
        if is_text { Some(self.get_unchecked(index)) } else { None }
    }

    fn get_unchecked<I: DeviceSliceIndex + SliceIndex<str>>(&self, index: I) -> &I::Output {
        index.pick(self.len(), bytes_of(self))
    }

    fn split_at(&self, middle: usize) -> (&str, &str) {
        self.split_at_checked(middle).expect(NO_SUBSTRING)
    }

    fn split_at_checked(&self, middle: usize) -> Option<(&str, &str)> {
        if self.is_char_boundary(middle) { Some(same(bytes_of(self).split_at(middle))) } else { None }
    }

    fn parse<F: parse::DeviceFromStr>(&self) -> Result<F, F::Err> {
        F::from_str(self)
    }
}

const NO_SUBSTRING: &str = "byte index is out of bounds, or is not a char boundary";

/// Lowering indexes by itself for a twin of the library's that is called `index`, so this one has another name.
#[library(twin)]
pub trait Substring<I> {
    fn substring(&self, index: I) -> &str;
}

#[library(twin)]
impl<I: DeviceSliceIndex + SliceIndex<str>> Substring<I> for str {
    fn substring(&self, index: I) -> &str {
        same(self.get(index).expect(NO_SUBSTRING))
    }
}

#[library(twin)]
impl<I: DeviceSliceIndex + SliceIndex<str>> Index<I> for str {
    fn index(&self, _: I) -> &Self::Output {
        same_as!(<str as Substring<I>>::substring)
    }
}

#[library(twin)]
impl PartialEq for str {
    fn eq(&self, other: &str) -> bool {
        bytes_of(self) == bytes_of(other)
    }
}

#[library(twin)]
impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

#[library(twin)]
impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        Ord::cmp(bytes_of(self), bytes_of(other))
    }
}

#[library(twin)]
impl Default for &str {
    fn default() -> Self {
        ""
    }
}

#[library(twin)]
impl AsRef<str> for str {
    fn as_ref(&self) -> &str {
        self
    }
}

#[library(twin)]
impl AsRef<[u8]> for str {
    fn as_ref(&self) -> &[u8] {
        bytes_of(self)
    }
}
