//! The methods of `char` that need Unicode's tables. Lowering fills those by asking the host's `core` about each character.

use super::alias::alike;
use super::cursor::Cursor;
use super::intrinsics::same;
use crate::shadow::{Constant, Data};
use core::array::IntoIter;
use core::char::{ToLowercase, ToUppercase};
use spirula_macros::library;
use std::sync::LazyLock;

/// A constant that a kernel sees as a slice. It is worked out when the first one needs it.
struct Table<T: 'static>(&'static LazyLock<Vec<T>>);

impl<T: Data> Data for Table<T> {
    fn constant(&self) -> Constant {
        Constant::Reference(Box::new(self.0.as_slice().constant()))
    }
}

/// Each character that passes `test` when the one before doesn't, or the other way round.
fn borders(test: fn(char) -> bool) -> Vec<char> {
    let mut last = false;
    (char::MIN..=char::MAX).filter(|&it| std::mem::replace(&mut last, test(it)) != last).collect()
}

/// A character, and the up to three that it becomes. The rest are zeros.
type Mapping = (char, [char; 3]);

/// Those that `convert` changes.
fn mappings<I: Iterator<Item = char>>(convert: fn(char) -> I) -> Vec<Mapping> {
    let mapping = |from: char| {
        let mut to = convert(from);
        (from, std::array::from_fn(|_| to.next().unwrap_or('\0')))
    };
    (char::MIN..=char::MAX).filter(|&it| convert(it).ne([it])).map(mapping).collect()
}

macro_rules! tables {
    ($($name:ident: $entry:ty = $entries:expr;)*) => {$(
        const $name: Table<$entry> = {
            static ENTRIES: LazyLock<Vec<$entry>> = LazyLock::new(|| $entries);
            Table(&ENTRIES)
        };
    )*};
}

tables! {
    ALPHABETIC: char = borders(char::is_alphabetic);
    NUMERIC: char = borders(char::is_numeric);
    LOWERCASE: char = borders(char::is_lowercase);
    UPPERCASE: char = borders(char::is_uppercase);
    TO_LOWERCASE: Mapping = mappings(char::to_lowercase);
    TO_UPPERCASE: Mapping = mappings(char::to_uppercase);
}

#[library(methods = UnicodeMethods)]
impl char {
    fn is_alphabetic(self) -> bool {
        if self.is_ascii() { self.is_ascii_alphabetic() } else { is_within(same(ALPHABETIC), self) }
    }

    fn is_numeric(self) -> bool {
        if self.is_ascii() { self.is_ascii_digit() } else { is_within(same(NUMERIC), self) }
    }

    fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }

    fn is_lowercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_lowercase() } else { is_within(same(LOWERCASE), self) }
    }

    fn is_uppercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_uppercase() } else { is_within(same(UPPERCASE), self) }
    }

    fn to_lowercase(self) -> ToLowercase {
        same(mapped(same(TO_LOWERCASE), self))
    }

    fn to_uppercase(self) -> ToUppercase {
        same(mapped(same(TO_UPPERCASE), self))
    }
}

#[library]
fn is_within(borders: &[char], character: char) -> bool {
    borders.partition_point(|&border| border <= character) % 2 == 1
}

#[library]
fn mapped(mappings: &[Mapping], character: char) -> Cursor<[char; 3]> {
    let found = mappings.binary_search_by_key(&character, |mapping| mapping.0);
    let items = found.map_or([character, '\0', '\0'], |index| mappings[index].1);
    Cursor { items, indices: 0..1 + (items[1] != '\0') as usize + (items[2] != '\0') as usize }
}

alike! {
    impl[] ToLowercase = IntoIter<char, 3>: DoubleEnded ExactSize;
    impl[] ToUppercase = IntoIter<char, 3>: DoubleEnded ExactSize;
}
