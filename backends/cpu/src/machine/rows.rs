//! Moves words between memory and whole workgroups whose indices are [`Affine`], a row at a time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::registers::{Affine, prefetch};

/// The words in a line of the cache. Loops take that many at a time, as the compiler won't unroll one over atomics.
const LINE: usize = 16;

/// How many words ahead a long row asks for memory. The processor's own guess stops at the end of a page.
const AHEAD: usize = 1024;

/// One workgroup's part of an access. No index of it is out of bounds.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub(super) index: Affine,
    pub(super) workgroup: usize,
    pub(super) width: usize,
}

impl Rows {
    #[inline(always)]
    pub(super) fn load<T>(self, words: &[T], read: impl Fn(&T) -> u32, results: &mut [u32]) {
        // A short row is a few instructions if its length is known, and mostly overhead if not.
        match (self.width, self.index.steps[0]) {
            (8, 0 | 1) => self.load_short::<T, 8>(words, read, results),
            (16, 0 | 1) => self.load_short::<T, 16>(words, read, results),
            _ => self.load_long(words, read, results),
        }
    }

    #[inline(always)]
    fn load_short<T, const WIDTH: usize>(self, words: &[T], read: impl Fn(&T) -> u32, results: &mut [u32]) {
        let (mut start, down) = self.starts();
        let is_one_word = self.index.steps[0] == 0;
        for row in results.as_chunks_mut::<WIDTH>().0 {
            if is_one_word {
                *row = [read(&words[start]); WIDTH];
            } else {
                read_all(row, &words[start..][..WIDTH], &read);
            }
            start += down;
        }
    }

    #[inline(always)]
    fn load_long<T>(self, words: &[T], read: impl Fn(&T) -> u32, results: &mut [u32]) {
        let (mut start, down) = self.starts();
        for row in results.chunks_exact_mut(self.width) {
            match self.index.steps[0] as usize {
                0 => row.fill(read(&words[start])),
                1 => {
                    let (lines, rest) = row.as_chunks_mut::<LINE>();
                    let (from, last) = words[start..][..self.width].as_chunks::<LINE>();
                    for (line, from) in lines.iter_mut().zip(from) {
                        prefetch(from.as_ptr().wrapping_add(AHEAD));
                        read_all(line, from, &read);
                    }
                    read_all(rest, last, &read);
                }
                step => row.iter_mut().enumerate().for_each(|(x, result)| *result = read(&words[start + x * step])),
            }
            start += down;
        }
    }

    /// Gives `write` each row of `values`, and the index of its first word. The others come right after that.
    #[inline(always)]
    pub(super) fn store(self, values: &[u32], mut write: impl FnMut(usize, &[u32])) {
        let (first, down) = self.starts();
        if down == self.width {
            return write(first, values);
        }
        values.chunks_exact(self.width).enumerate().for_each(|(y, row)| write(first + y * down, row));
    }

    /// The index at which the first row starts, and how much further on each next one does.
    #[inline(always)]
    fn starts(self) -> (usize, usize) {
        (self.index.row_start(self.workgroup, 0) as usize, self.index.steps[1] as usize)
    }
}

#[inline(always)]
fn read_all<T>(results: &mut [u32], words: &[T], read: &impl Fn(&T) -> u32) {
    for i in 0..results.len().min(words.len()) {
        results[i] = read(&words[i]);
    }
}

pub(super) fn write_all(words: &[AtomicU32], values: &[u32]) {
    let (lines, rest) = values.as_chunks::<LINE>();
    let (to, last) = words[..values.len()].as_chunks::<LINE>();
    for (line, to) in lines.iter().zip(to) {
        line.iter().zip(to).for_each(|(&value, word)| word.store(value, Relaxed));
    }
    rest.iter().zip(last).for_each(|(&value, word)| word.store(value, Relaxed));
}
