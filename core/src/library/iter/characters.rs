//! Iteration over ranges of characters, by way of the ranges of their ranks.

use super::SizeHint;
use super::nature::{EXACT, QUIET};
use super::range::Inclusive;
use crate::library::intrinsics::{cast, same};
use core::ops::{Range, RangeInclusive};
use spirula_macros::library;

/// The codes that are no characters.
const SURROGATES: Range<u32> = 0xd800..0xe000;
const GAP: u32 = SURROGATES.end - SURROGATES.start;

/// How many characters come before this one.
#[library]
fn rank(character: char) -> u32 {
    if (character as u32) < SURROGATES.start { character as u32 } else { character as u32 - GAP }
}

#[library(twin)]
fn with_rank(rank: u32) -> char {
    cast(if rank < SURROGATES.start { rank } else { rank + GAP })
}

/// The character whose rank `take` takes. Either kind of range has the fields that are changed here.
#[library(twin)]
fn taken<Ranks>(
    ends: &mut Range<char>,
    ranks: &mut Ranks,
    take: impl FnOnce(&mut Ranks) -> Option<u32>,
) -> Option<char> {
    let item = take(ranks);
    let left: &Range<u32> = same(ranks);
    ends.start = with_rank(left.start);
    ends.end = with_rank(left.end);
    item.map(with_rank)
}

#[library(twin)]
impl Iterator for Range<char> {
    const NATURE: u8 = EXACT | QUIET;

    fn next(&mut self) -> Option<char> {
        let mut ranks = rank(self.start)..rank(self.end);
        taken(self, &mut ranks, |ranks| ranks.next())
    }

    fn size_hint(&self) -> SizeHint {
        (rank(self.start)..rank(self.end)).size_hint()
    }
}

#[library(twin)]
impl DoubleEndedIterator for Range<char> {
    fn next_back(&mut self) -> Option<char> {
        let mut ranks = rank(self.start)..rank(self.end);
        taken(self, &mut ranks, |ranks| ranks.next_back())
    }
}

#[library(twin)]
fn ranks_of(this: &Inclusive<char>) -> RangeInclusive<u32> {
    same(Inclusive { start: rank(this.start), end: rank(this.end), exhausted: this.exhausted })
}

#[library(twin)]
fn taken_inclusively(this: &mut Inclusive<char>, is_back: bool) -> Option<char> {
    let mut ranks = ranks_of(this);
    let item = taken(same(&mut *this), &mut ranks, |ranks| if is_back { ranks.next_back() } else { ranks.next() });
    this.exhausted = same::<_, Inclusive<u32>>(ranks).exhausted;
    item
}

#[library(twin)]
impl Iterator for RangeInclusive<char> {
    const NATURE: u8 = EXACT | QUIET;

    fn next(&mut self) -> Option<char> {
        taken_inclusively(same(self), false)
    }

    fn size_hint(&self) -> SizeHint {
        ranks_of(same(self)).size_hint()
    }
}

#[library(twin)]
impl DoubleEndedIterator for RangeInclusive<char> {
    fn next_back(&mut self) -> Option<char> {
        taken_inclusively(same(self), true)
    }
}
