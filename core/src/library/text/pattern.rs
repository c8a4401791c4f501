//! Searching a string for a character, for one of several, or for another string.

use super::part;
use crate::library::intrinsics::{bytes_of, same};
use spirula_macros::library;

/// Stands for `core`'s `Pattern`, which is unstable.
#[library(twin)]
pub trait TextPattern {
    /// How many bytes match at the start of `text`, or at its end.
    fn match_len(&mut self, text: &str, is_back: bool) -> Option<usize>;
}

#[library(twin)]
fn char_at_end(text: &str, is_back: bool) -> Option<char> {
    if is_back { text.chars().next_back() } else { text.chars().next() }
}

#[library(twin)]
impl<F: FnMut(char) -> bool> TextPattern for F {
    fn match_len(&mut self, text: &str, is_back: bool) -> Option<usize> {
        let character = char_at_end(text, is_back)?;
        self(character).then_some(character.len_utf8())
    }
}

macro_rules! characters {
    ($(impl[$($generics:tt)*] $ty:ty: |$this:ident, $character:ident| $test:expr;)*) => {$(
        #[library(twin)]
        impl<$($generics)*> TextPattern for $ty {
            fn match_len(&mut self, text: &str, is_back: bool) -> Option<usize> {
                let $this = *self;
                (|$character: char| $test).match_len(text, is_back)
            }
        }
    )*};
}

characters! {
    impl[] char: |this, character| this == character;
    impl[] &[char]: |this, character| this.contains(&character);
    impl[const N: usize] [char; N]: |this, character| this.contains(&character);
}

#[library(twin)]
impl<'a, const N: usize> TextPattern for &'a [char; N] {
    fn match_len(&mut self, _: &str, _: bool) -> Option<usize> {
        same_as!(<&'a [char] as TextPattern>::match_len)
    }
}

#[library(twin)]
impl TextPattern for &str {
    fn match_len(&mut self, text: &str, is_back: bool) -> Option<usize> {
        let wanted = bytes_of(*self);
        let is_there = if is_back { bytes_of(text).ends_with(wanted) } else { bytes_of(text).starts_with(wanted) };
        is_there.then_some(wanted.len())
    }
}

#[library(twin)]
impl TextPattern for &&str {
    fn match_len(&mut self, text: &str, is_back: bool) -> Option<usize> {
        { **self }.match_len(text, is_back)
    }
}

/// Finds the matches in a text one by one, from either end.
#[library]
pub struct Search<'a, P> {
    pub bytes: &'a [u8],
    pattern: P,
    /// The ends of what is yet to be searched. They have crossed once that is nothing, not even an empty string.
    start: usize,
    end: usize,
}

#[library(twin)]
pub fn search<P>(text: &str, pattern: P) -> Search<'_, P> {
    Search { bytes: bytes_of(text), pattern, start: 0, end: text.len() }
}

/// The start and the end of the next match.
#[library(twin)]
pub fn next_match<P: TextPattern>(this: &mut Search<'_, P>, is_back: bool) -> Option<(usize, usize)> {
    while this.start <= this.end {
        let rest = part(this.bytes, this.start, this.end);
        let found = this.pattern.match_len(rest, is_back);
        let span = found.map(|len| if is_back { (this.end - len, this.end) } else { (this.start, this.start + len) });
        // An empty match is not found again in the same place.
        match found.filter(|&len| len > 0).or_else(|| char_at_end(rest, is_back).map(char::len_utf8)) {
            Some(step) if is_back => this.end -= step,
            Some(step) => this.start += step,
            None => this.start = this.end + 1,
        }
        if span.is_some() {
            return span;
        }
    }
    None
}

/// `text` without `count` bytes at one end.
#[library(twin)]
fn shortened(text: &str, count: usize, is_back: bool) -> &str {
    let start = if is_back { 0 } else { count };
    part(bytes_of(text), start, start + (text.len() - count))
}

#[library(twin)]
fn trimmed<'a, P: TextPattern>(text: &'a str, pattern: &mut P, is_back: bool) -> &'a str {
    let mut rest: &str = same(bytes_of(text));
    while let Some(len @ 1..) = pattern.match_len(rest, is_back) {
        rest = shortened(rest, len, is_back);
    }
    rest
}

#[library(twin)]
fn around_match<P: TextPattern>(text: &str, pattern: P, is_back: bool) -> Option<(&str, &str)> {
    let (start, end) = next_match(&mut search(text, pattern), is_back)?;
    Some((part(bytes_of(text), 0, start), shortened(text, end, false)))
}

#[library(methods = SearchingMethods)]
impl str {
    fn contains<P: TextPattern>(&self, pattern: P) -> bool {
        self.find(pattern).is_some()
    }

    fn starts_with<P: TextPattern>(&self, mut pattern: P) -> bool {
        pattern.match_len(self, false).is_some()
    }

    fn ends_with<P: TextPattern>(&self, mut pattern: P) -> bool {
        pattern.match_len(self, true).is_some()
    }

    fn find<P: TextPattern>(&self, pattern: P) -> Option<usize> {
        Some(next_match(&mut search(self, pattern), false)?.0)
    }

    fn rfind<P: TextPattern>(&self, pattern: P) -> Option<usize> {
        Some(next_match(&mut search(self, pattern), true)?.0)
    }

    fn split_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)> {
        around_match(self, pattern, false)
    }

    fn rsplit_once<P: TextPattern>(&self, pattern: P) -> Option<(&str, &str)> {
        around_match(self, pattern, true)
    }

    fn strip_prefix<P: TextPattern>(&self, mut pattern: P) -> Option<&str> {
        Some(shortened(self, pattern.match_len(self, false)?, false))
    }

    fn strip_suffix<P: TextPattern>(&self, mut pattern: P) -> Option<&str> {
        Some(shortened(self, pattern.match_len(self, true)?, true))
    }

    fn trim_start_matches<P: TextPattern>(&self, mut pattern: P) -> &str {
        trimmed(self, &mut pattern, false)
    }

    fn trim_end_matches<P: TextPattern>(&self, mut pattern: P) -> &str {
        trimmed(self, &mut pattern, true)
    }

    fn trim_matches<P: TextPattern>(&self, mut pattern: P) -> &str {
        let rest = trimmed(self, &mut pattern, false);
        // The first character that stays is not asked about again.
        let first = char_at_end(rest, false).map_or(0, char::len_utf8);
        part(bytes_of(rest), 0, first + trimmed(shortened(rest, first, false), &mut pattern, true).len())
    }

    fn trim_start(&self) -> &str {
        self.trim_start_matches(char::is_whitespace)
    }

    fn trim_end(&self) -> &str {
        self.trim_end_matches(char::is_whitespace)
    }

    fn trim(&self) -> &str {
        self.trim_start().trim_end()
    }

    fn trim_left(&self) -> &str {
        same_as!(<str as SearchingMethods>::trim_start)
    }

    fn trim_left_matches<P: TextPattern>(&self, _: P) -> &str {
        same_as!(<str as SearchingMethods>::trim_start_matches::<P>)
    }

    fn trim_right(&self) -> &str {
        same_as!(<str as SearchingMethods>::trim_end)
    }

    fn trim_right_matches<P: TextPattern>(&self, _: P) -> &str {
        same_as!(<str as SearchingMethods>::trim_end_matches::<P>)
    }
}
