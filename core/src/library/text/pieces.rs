//! The iterators over the matches in a string, and over the pieces between them.
//!
//! Stable Rust can't write an impl for those of `core` that have a pattern, so a kernel sees types from here instead.

use super::part;
use super::pattern::{Search, TextPattern, next_match, search};
use crate::library::alias::alike;
use crate::library::intrinsics::{bytes_of, same};

use crate::shadow::never;
use core::iter::{Filter, Rev};
use core::marker::PhantomData;
use core::slice::Split;
use core::str::{Lines, SplitAsciiWhitespace, SplitWhitespace};
use spirula_macros::library;

#[library]
pub struct Pieces<'a, P> {
    search: Search<'a, P>,
    /// The ends of the text that has not been given.
    start: usize,
    end: usize,
    /// How many more pieces there may be.
    count: usize,
    /// Whether a piece keeps the match that ends it.
    is_inclusive: bool,
    /// Whether the piece at the end of the text is left out if it is empty, and is yet to come.
    drops_empty_end: bool,
}

#[library(twin)]
fn pieces<P>(text: &str, pattern: P, count: usize, is_inclusive: bool, drops_empty_end: bool) -> Pieces<'_, P> {
    Pieces { search: search(text, pattern), start: 0, end: text.len(), count, is_inclusive, drops_empty_end }
}

#[library(twin)]
fn next_piece<'a, P: TextPattern>(this: &mut Pieces<'a, P>, is_back: bool) -> Option<&'a str> {
    loop {
        this.count = this.count.checked_sub(1)?;
        let found = if this.count > 0 { next_match(&mut this.search, is_back) } else { None };
        let mut start = this.start;
        let mut end = this.end;
        match found.map(|(before, after)| (if this.is_inclusive { after } else { before }, after)) {
            Some((before, after)) if is_back => (this.end, start) = (before, after),
            Some((before, after)) => (end, this.start) = (before, after),
            None => this.count = 0,
        }
        let may_be_dropped = (is_back | found.is_none()) && core::mem::take(&mut this.drops_empty_end);
        if !may_be_dropped || start < end {
            return Some(part(this.search.bytes, start, end));
        }
    }
}

/// A [`Search`] stands for this and the next.
pub struct MatchIndices<'a, P>(PhantomData<(&'a str, P)>);

pub struct Matches<'a, P>(PhantomData<(&'a str, P)>);

#[library(twin)]
fn next_found<'a, P: TextPattern>(this: &mut Search<'a, P>, is_back: bool) -> Option<(usize, &'a str)> {
    let (start, end) = next_match(this, is_back)?;
    Some((start, part(this.bytes, start, end)))
}

/// Implements the twins of an iterator, given its next item from either end.
macro_rules! from_both_ends {
    ($(impl[$($generics:tt)*] $iterator:ty: |$this:ident, $is_back:ident| $next:expr;)*) => {$(
        #[library(twin)]
        impl<$($generics)*> Iterator for $iterator {
            fn next(&mut self) -> Option<Self::Item> {
                let $this = same(self);
                let $is_back = false;
                $next
            }
        }

        #[library(twin)]
        impl<$($generics)*> DoubleEndedIterator for $iterator {
            fn next_back(&mut self) -> Option<Self::Item> {
                let $this = same(self);
                let $is_back = true;
                $next
            }
        }
    )*};
}

from_both_ends! {
    impl['a, P: TextPattern] Pieces<'a, P>: |this, is_back| next_piece::<P>(this, is_back);
    impl['a, P: TextPattern] MatchIndices<'a, P>: |this, is_back| next_found::<P>(this, is_back);
    impl['a, P: TextPattern] Matches<'a, P>: |this, is_back| Some(next_found::<P>(this, is_back)?.1);
    impl['a] Lines<'a>: |this, is_back| next_piece::<char>(this, is_back).map(without_line_ending);
    impl['a] SplitWhitespace<'a>: |this, is_back| next_word(this, is_back);
}

/// A twin trait has the real one as a supertrait.
macro_rules! never_run {
    ($($iterator:ident: $item:ty),*) => {$(
        impl<'a, P> Iterator for $iterator<'a, P> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                never()
            }
        }

        impl<'a, P> DoubleEndedIterator for $iterator<'a, P> {
            fn next_back(&mut self) -> Option<$item> {
                never()
            }
        }
    )*};
}

never_run!(Pieces: &'a str, MatchIndices: (usize, &'a str), Matches: &'a str);

#[library]
fn without_line_ending(line: &str) -> &str {
    line.strip_suffix('\n').map_or(line, |line| line.strip_suffix('\r').unwrap_or(line))
}

#[library(twin)]
fn next_word<'a>(this: &mut Pieces<'a, fn(char) -> bool>, is_back: bool) -> Option<&'a str> {
    core::iter::from_fn(|| next_piece(this, is_back)).find(|piece| !piece.is_empty())
}

/// What stands for `SplitAsciiWhitespace`.
type AsciiWords<'a> = Filter<Split<'a, u8, fn(&u8) -> bool>, fn(&&'a [u8]) -> bool>;

alike!(impl['a] SplitAsciiWhitespace<'a> = AsciiWords<'a>: DoubleEnded;);

#[library(methods = PieceMethods)]
impl str {
    fn split<P: TextPattern>(&self, pattern: P) -> Pieces<'_, P> {
        self.splitn(usize::MAX, pattern)
    }

    fn rsplit<P: TextPattern>(&self, pattern: P) -> Rev<Pieces<'_, P>> {
        self.split(pattern).rev()
    }

    fn splitn<P: TextPattern>(&self, count: usize, pattern: P) -> Pieces<'_, P> {
        pieces(self, pattern, count, false, false)
    }

    fn rsplitn<P: TextPattern>(&self, count: usize, pattern: P) -> Rev<Pieces<'_, P>> {
        self.splitn(count, pattern).rev()
    }

    fn split_terminator<P: TextPattern>(&self, pattern: P) -> Pieces<'_, P> {
        pieces(self, pattern, usize::MAX, false, true)
    }

    fn rsplit_terminator<P: TextPattern>(&self, pattern: P) -> Rev<Pieces<'_, P>> {
        self.split_terminator(pattern).rev()
    }

    fn split_inclusive<P: TextPattern>(&self, pattern: P) -> Pieces<'_, P> {
        pieces(self, pattern, usize::MAX, true, true)
    }

    fn lines(&self) -> Lines<'_> {
        same(self.split_inclusive('\n'))
    }

    fn split_whitespace(&self) -> SplitWhitespace<'_> {
        same(self.split(char::is_whitespace))
    }

    fn split_ascii_whitespace(&self) -> SplitAsciiWhitespace<'_> {
        same(bytes_of(self).split(u8::is_ascii_whitespace).filter(|piece| !piece.is_empty()))
    }

    fn match_indices<P: TextPattern>(&self, pattern: P) -> MatchIndices<'_, P> {
        same(search(self, pattern))
    }

    fn rmatch_indices<P: TextPattern>(&self, pattern: P) -> Rev<MatchIndices<'_, P>> {
        self.match_indices(pattern).rev()
    }

    fn matches<P: TextPattern>(&self, pattern: P) -> Matches<'_, P> {
        same(search(self, pattern))
    }

    fn rmatches<P: TextPattern>(&self, pattern: P) -> Rev<Matches<'_, P>> {
        self.matches(pattern).rev()
    }
}
