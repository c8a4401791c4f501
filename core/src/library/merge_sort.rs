//! The algorithm of every sort. It is stable, and works in place with no recursion.
//!
//! The comparison is inlined wherever it is called, so insertion and merging each call it in one place. No position
//! depends on it for staying in the slice, so an inconsistent order only permutes the items.

use super::intrinsics::{copy, element, len};
use spirula_macros::library;

/// `core` sorts this many items by insertion too, so the calls of the comparison are the same. For an array that is no
/// longer, only that code is left.
const MOST_INSERTED: usize = 20;

/// A longer slice is merged from runs of this length, which is a power of two.
const FIRST_RUN: u32 = 8;

/// A bottom-up merge sort, with O(n log n) comparisons and O(n log² n) moves.
#[library]
pub fn merge_sort<T>(items: &mut [T], mut is_less: impl FnMut(&T, &T) -> bool) {
    let is_long = len(items) > MOST_INSERTED;
    for next in 1..len(items) {
        insert(items, if is_long { next & !(FIRST_RUN as usize - 1) } else { 0 }, next, &mut is_less);
    }
    if is_long {
        let mut run = FIRST_RUN;
        while run < len(items) as u32 {
            merge_pairs(items, run, &mut is_less);
            run = run.saturating_mul(2);
        }
    }
}

/// Moves the item at `next` down among the sorted ones from `first` on.
#[library]
fn insert<T>(items: &mut [T], first: usize, next: usize, is_less: &mut impl FnMut(&T, &T) -> bool) {
    let item = copy::<T>(element(&*items, next));
    let mut gap = next;
    while gap > first && is_less(&item, element(&*items, gap - 1)) {
        *element::<_, &mut T>(&mut *items, gap) = copy::<T>(element(&*items, gap - 1));
        gap -= 1;
    }
    *element::<_, &mut T>(items, gap) = item;
}

#[library]
fn at<T>(items: &[T], position: u32) -> &T {
    element(items, position as usize)
}

#[library]
fn exchange<T>(items: &mut [T], left: u32, right: u32) {
    core::mem::swap::<T>(element(&mut *items, left as usize), element(&mut *items, right as usize));
}

/// Merges each sorted run of length `run` with the next.
///
/// A block is a power of two long, starts at a multiple of that, and holds two runs that meet at its `border`. One
/// rotation brings the lesser half of its items to the front, after which each half is such a block. They are visited
/// depth first. A block's start tells its length, so only the borders of the second halves must be remembered.
#[library]
fn merge_pairs<T>(items: &mut [T], run: u32, is_less: &mut impl FnMut(&T, &T) -> bool) {
    let count = len(items) as u32;
    // By the number of zeros that end the block's start.
    let mut borders = [0u32; 32];
    let mut start = 0;
    let mut half = run;
    let mut border = run;
    loop {
        let end = start + half.saturating_mul(2).max(1).min(count - start);
        if (start < border) & (border < end) {
            let middle = start + half.min(end - start);
            // The first run gives the front half what precedes `low`, and the second run gives the rest.
            let mut low = middle.saturating_sub(end - border).max(start);
            let mut high = border.min(middle);
            while low < high {
                let probe = low + (high - low) / 2;
                if is_less(at(items, border + (middle - probe - 1)), at(items, probe)) {
                    high = probe;
                } else {
                    low = probe + 1;
                }
            }
            let later_border = border + (middle - low);
            rotate(items, low, border, later_border);
            borders[middle.trailing_zeros() as usize % 32] = later_border;
            border = low;
            half /= 2;
        } else if end < count {
            start = end;
            let zeros = start.trailing_zeros() % 32;
            half = ((1u32 << zeros) / 2).min(run);
            border = if half == run { start.saturating_add(run) } else { borders[zeros as usize] };
        } else {
            return;
        }
    }
}

/// Lets `start..border` and `border..end` change places.
#[library]
fn rotate<T>(items: &mut [T], mut start: u32, mut border: u32, end: u32) {
    let mut source = border;
    while (start < border) & (border < end) {
        exchange(items, start, source);
        start += 1;
        source += 1;
        // What was displaced lies from `border` to `source`.
        border = if (start == border) & (source < end) { source } else { border };
        source = if source == end { border } else { source };
    }
}
