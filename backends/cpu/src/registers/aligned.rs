//! Words that start at a line of the cache, so that no vector of them lies across two.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

pub(super) struct Aligned<W> {
    words: Vec<W>,
    /// How many at the start are padding.
    skipped: usize,
}

impl<W: Copy> Aligned<W> {
    pub(super) const EMPTY: Self = Self { words: Vec::new(), skipped: 0 };

    pub(super) fn new(word: W, len: usize) -> Self {
        let most = LINE_BYTES / size_of::<W>();
        let mut words = vec![word; most + len];
        let skipped = words.as_ptr().align_offset(LINE_BYTES).min(most);
        words.truncate(skipped + len);
        Self { words, skipped }
    }
}

impl<W> Deref for Aligned<W> {
    type Target = [W];

    #[inline(always)]
    fn deref(&self) -> &[W] {
        &self.words[self.skipped..]
    }
}

impl<W> DerefMut for Aligned<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [W] {
        &mut self.words[self.skipped..]
    }
}
