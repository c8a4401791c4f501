//! A set of lanes that are at the same place in the program.

use std::ops::Range;

use crate::registers::widened;

/// A set of lanes, never empty while it is in use.
pub(crate) struct Mask {
    /// All ones for a member and zero for any other lane, inside `span` and outside it.
    words: Vec<u32>,
    /// From the first member to the last. Instructions skip the lanes outside it.
    span: Range<usize>,
    count: usize,
}

/// What a condition makes of a mask.
pub(crate) enum Split {
    AllTrue(Mask),
    AllFalse(Mask),
    Both { yes: Mask, no: Mask },
}

impl Mask {
    pub(crate) fn span(&self) -> &Range<usize> {
        &self.span
    }

    /// One word for each lane of the span.
    pub(crate) fn words(&self) -> &[u32] {
        &self.words[self.span.clone()]
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn contains(&self, lane: usize) -> bool {
        self.words[lane] != 0
    }

    /// Whether every lane of the span is a member.
    pub(crate) fn is_dense(&self) -> bool {
        self.count == self.span.len()
    }

    pub(crate) fn lanes(&self) -> impl Iterator<Item = usize> {
        self.span.clone().filter(|&lane| self.contains(lane))
    }

    fn shrink_span(&mut self) {
        let is_member = |&word: &u32| word != 0;
        let first = self.words().iter().position(is_member).unwrap_or(0);
        let last = self.words().iter().rposition(is_member).unwrap_or(0);
        self.span = self.span.start + first..self.span.start + last + 1;
    }
}

/// Makes and recycles the masks of one machine, so that running allocates nothing.
pub(crate) struct Masks {
    lanes: usize,
    spare: Vec<Vec<u32>>,
}

impl Masks {
    pub(crate) fn new(lanes: usize) -> Self {
        Self { lanes, spare: Vec::new() }
    }

    fn blank(&mut self) -> Vec<u32> {
        self.spare.pop().unwrap_or_else(|| vec![0; self.lanes])
    }

    /// The first `count` lanes.
    pub(crate) fn first(&mut self, count: usize) -> Mask {
        let mut words = self.blank();
        words[..count].fill(u32::MAX);
        Mask { words, span: 0..count, count }
    }

    pub(crate) fn recycle(&mut self, mut mask: Mask) {
        mask.words[mask.span].fill(0);
        self.spare.push(mask.words);
    }

    /// Divides `mask` by a `condition` that has a word for each lane of its span.
    pub(crate) fn split(&mut self, mask: Mask, condition: &[u32]) -> Split {
        widened(
            #[inline(always)]
            || self.divide(mask, condition),
        )
    }

    #[inline(always)]
    fn divide(&mut self, mut mask: Mask, condition: &[u32]) -> Split {
        let count = mask.words().iter().zip(condition).fold(0, |count, (member, holds)| count + (member & holds & 1));
        let count = count as usize;
        if count == mask.count {
            return Split::AllTrue(mask);
        } else if count == 0 {
            return Split::AllFalse(mask);
        }
        let span = mask.span.clone();
        let mut yes = Mask { words: self.blank(), span: span.clone(), count };
        for ((yes, no), holds) in yes.words[span.clone()].iter_mut().zip(&mut mask.words[span]).zip(condition) {
            *yes = *no & holds;
            *no &= !holds;
        }
        mask.count -= count;
        yes.shrink_span();
        mask.shrink_span();
        Split::Both { yes, no: mask }
    }

    /// Divides `mask` by a test of each lane's number.
    pub(crate) fn split_by(&mut self, mask: Mask, holds: impl Fn(usize) -> bool) -> Split {
        let condition: Vec<_> = mask.span.clone().map(|lane| if holds(lane) { u32::MAX } else { 0 }).collect();
        self.split(mask, &condition)
    }

    /// Adds the lanes of `other`, none of which `mask` has.
    pub(crate) fn join(&mut self, mask: &mut Mask, other: Mask) {
        for (word, other) in mask.words[other.span.clone()].iter_mut().zip(other.words()) {
            *word |= other;
        }
        mask.span = mask.span.start.min(other.span.start)..mask.span.end.max(other.span.end);
        mask.count += other.count;
        self.recycle(other);
    }
}
