//! The kernels of one pass over keys that can be bound whole: count, scan and scatter.
//!
//! Each workgroup takes a block of consecutive tiles. `count` gives a table with a row for each block and a column for
//! each digit. `scan` sums down its columns, and adds a row with the totals. From those a block knows where its keys
//! go.
//!
//! The last tile is padded with the greatest key. Stability puts the padding beyond the end of the output, so the test
//! of each write's bounds is all that it takes to drop it.

use super::key::{Digit, RADIX, Words, converted};
use super::rank::{BATCH, DigitPair, PAIRS, Ranker, Shared};
use core::array;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::Element;
use spirula::prelude::*;

/// The invocations in a workgroup of the kernels that don't rank. Every device has so many.
pub(super) const GROUP: u32 = PAIRS;

/// Neighbouring invocations count in different copies of the histogram, which eases contention for a common digit.
const COPIES: u32 = 4;

/// The columns that a workgroup of `scan` takes, which are one 32-byte sector of memory.
const COLUMNS: u32 = 8;

/// The parts that it cuts each column into.
const SEGMENTS: u32 = GROUP / COLUMNS;

/// The workgroups of `scan`.
pub(super) const SCAN_GROUPS: usize = (RADIX / COLUMNS) as usize;

/// What each kernel of a pass is told.
#[device]
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) digit: Digit,
    /// The batches that each invocation has in a tile.
    pub(super) batches: u32,
    /// The keys in a block, which are a whole number of tiles.
    pub(super) block_len: u32,
    pub(super) blocks: u32,
}

impl Pass {
    /// A workgroup for each block.
    pub(super) fn grid(self) -> Grid {
        Grid::workgroups(self.blocks as usize)
    }
}

#[device]
impl Pass {
    /// Cuts this workgroup's block of `len` keys into parts of `batches` for each invocation, and gives their starts.
    fn parts(self, len: usize, batches: u32) -> impl Iterator<Item = u32> {
        let part_len = batches * BATCH as u32 * workgroup_size().x;
        let start = workgroup_id().x * self.block_len;
        let parts = (len as u32 - start).min(self.block_len).div_ceil(part_len.max(1));
        (0..parts).map(move |part| start + part * part_len)
    }

    fn ranker<'a>(self, starts: &[u32], shared: &'a mut Shared, counters: &'a mut [AtomicU32]) -> Ranker<'a> {
        let totals = DigitPair::load(starts, self.blocks);
        let earlier = DigitPair::load(starts, workgroup_id().x);
        Ranker::new(shared, counters, self.digit, self.batches, totals, earlier)
    }
}

/// This invocation's indices in a batch where neighbouring invocations have neighbouring elements.
#[device]
fn striped(batch: u32) -> [u32; BATCH] {
    array::from_fn(|row| (batch * BATCH as u32 + row as u32) * workgroup_size().x + local_id().x)
}

/// Writes `value` unless it is padding.
#[device]
fn put<T: Copy>(output: &mut [T], index: u32, value: T) {
    if let Some(place) = output.get_mut(index as usize) {
        *place = value;
    }
}

/// Every rank is in the `stage`. The `min` lets the compiler see that, and leave out the check.
#[device]
fn at_rank<T: Copy>(stage: &mut [T], rank: u32) -> &mut T {
    let last = stage.len() as u32 - 1;
    &mut stage[rank.min(last) as usize]
}

/// Counts each digit in each block.
#[kernel(workgroup_size = GROUP)]
pub(super) fn count<B: Element + Words>(
    pass: Pass,
    keys: &[B],
    counts: &mut [u32],
    #[workgroup] bins: &mut [[AtomicU32; COPIES as usize]; RADIX as usize],
) {
    let index = local_id().x;
    for start in pass.parts(keys.len(), 1) {
        let own = striped(0).map(|offset| keys.get((start + offset) as usize).copied());
        #[unroll]
        for key in own {
            let Some(key) = key else { continue };
            bins[pass.digit.of(key) as usize][(index % COPIES) as usize].fetch_add(1, Relaxed);
        }
    }
    workgroup_barrier();
    for digit in [index, index + GROUP] {
        let count: u32 = bins[digit as usize].iter_mut().map(|bin| *bin.get_mut()).sum();
        put(counts, workgroup_id().x * RADIX + digit, count);
    }
}

/// Gives each row of `starts` the sum of the rows of `counts` before it. It has one row more.
#[kernel(workgroup_size = GROUP)]
pub(super) fn scan(
    blocks: u32,
    counts: &[u32],
    starts: &mut [u32],
    #[workgroup(uninit)] sums: &mut [[u32; COLUMNS as usize]; SEGMENTS as usize],
) {
    let column = local_id().x % COLUMNS;
    let segment = local_id().x / COLUMNS;
    let digit = workgroup_id().x * COLUMNS + column;
    let count_in = |row: u32| counts.get((row * RADIX + digit) as usize).copied().unwrap_or(0);
    let height = (blocks + 1).div_ceil(SEGMENTS);
    let rows = segment * height..((segment + 1) * height).min(blocks + 1);
    sums[segment as usize][column as usize] = rows.clone().map(count_in).sum();
    workgroup_barrier();
    let mut sum: u32 = (0..segment).map(|earlier| sums[(earlier % SEGMENTS) as usize][column as usize]).sum();
    for row in rows {
        put(starts, row * RADIX + digit, sum);
        sum += count_in(row);
    }
}

/// Moves each key to its place. A tile is put in order in the `stage` first, so that neighbours write to neighbours.
#[kernel(workgroup_size = INVOCATIONS)]
pub(super) fn scatter_keys<const INVOCATIONS: u32, B: Element + Words, S: Element + Words>(
    pass: Pass,
    starts: &[u32],
    keys: &[B],
    sorted_keys: &mut [B],
    #[workgroup(uninit)] shared: &mut Shared,
    #[workgroup(uninit)] counters: &mut [AtomicU32],
    #[workgroup(uninit)] stage: &mut [S],
) {
    let mut ranker = pass.ranker(starts, shared, counters);
    for start in pass.parts(keys.len(), pass.batches) {
        ranker.begin(keys, start);
        for batch in 0..pass.batches {
            let own = ranker.load(keys, ranker.indices(start, batch));
            let ranks = ranker.rank(own);
            for row in 0..BATCH {
                *at_rank(stage, ranks[row]) = converted(own[row]);
            }
        }
        workgroup_barrier();
        for batch in 0..pass.batches {
            for rank in striped(batch) {
                let key = *at_rank(stage, rank);
                put(sorted_keys, ranker.destination(key, rank), converted(key));
            }
        }
    }
}

/// As [`scatter_keys`], with a value for each key.
#[kernel(workgroup_size = INVOCATIONS)]
#[allow(clippy::too_many_arguments, reason = "each part of workgroup memory must be a parameter")]
pub(super) fn scatter_pairs<const INVOCATIONS: u32, B: Element + Words, S: Element + Words, V: Element + Copy>(
    pass: Pass,
    starts: &[u32],
    from: (&[B], &[V]),
    to: (&mut [B], &mut [V]),
    #[workgroup(uninit)] shared: &mut Shared,
    #[workgroup(uninit)] counters: &mut [AtomicU32],
    #[workgroup(uninit)] key_stage: &mut [S],
    #[workgroup(uninit)] value_stage: &mut [V],
) {
    let (keys, values) = from;
    let (sorted_keys, sorted_values) = to;
    let mut ranker = pass.ranker(starts, shared, counters);
    for start in pass.parts(keys.len(), pass.batches) {
        ranker.begin(keys, start);
        for batch in 0..pass.batches {
            let indices = ranker.indices(start, batch);
            let own_keys = ranker.load(keys, indices);
            let own_values = indices.map(|index| values.get(index as usize).copied());
            let ranks = ranker.rank(own_keys);
            for row in 0..BATCH {
                *at_rank(key_stage, ranks[row]) = converted(own_keys[row]);
                if let Some(value) = own_values[row] {
                    *at_rank(value_stage, ranks[row]) = value;
                }
            }
        }
        workgroup_barrier();
        for batch in 0..pass.batches {
            for rank in striped(batch) {
                let key = *at_rank(key_stage, rank);
                let destination = ranker.destination(key, rank);
                put(sorted_keys, destination, converted(key));
                if let Some(place) = sorted_values.get_mut(destination as usize) {
                    *place = *at_rank(value_stage, rank);
                }
            }
        }
    }
}

/// Notes where each key goes, for a device that has too few buffers or too little memory for [`scatter_pairs`].
#[kernel(workgroup_size = INVOCATIONS)]
pub(super) fn find_destinations<const INVOCATIONS: u32, B: Element + Words>(
    pass: Pass,
    starts: &[u32],
    keys: &[B],
    destinations: &mut [u32],
    #[workgroup(uninit)] shared: &mut Shared,
    #[workgroup(uninit)] counters: &mut [AtomicU32],
) {
    let mut ranker = pass.ranker(starts, shared, counters);
    for start in pass.parts(keys.len(), pass.batches) {
        ranker.begin(keys, start);
        for batch in 0..pass.batches {
            let indices = ranker.indices(start, batch);
            let own = ranker.load(keys, indices);
            let ranks = ranker.rank(own);
            for row in 0..BATCH {
                put(destinations, indices[row], ranker.destination(own[row], ranks[row]));
            }
        }
        workgroup_barrier();
    }
}

/// Moves each element to its destination.
#[kernel(workgroup_size = GROUP)]
pub(super) fn permute<T: Element + Copy>(#[each] destination: u32, #[each] element: T, sorted: &mut [T]) {
    put(sorted, destination, element);
}
