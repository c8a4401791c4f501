//! The kernels of one pass over keys that can be bound whole: count, scan and scatter.
//!
//! Each workgroup takes a block of consecutive tiles. `count` gives a table with a row for each block and a column for
//! each digit. `scan` sums down its columns, and adds a row with the totals. From those a block knows where its keys go.
//!
//! The last tile is padded with the greatest key. Stability puts the padding beyond the end of the output, so the test
//! of each write's bounds is all that it takes to drop it.

use super::key::{Digit, RADIX, Words};
use super::tile::{DigitPair, GROUP, ROWS, Seat, Shared, TILE};
use core::ops::Range;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::Element;
use spirula::prelude::*;

/// Neighbouring invocations count in different copies of the histogram, which eases contention for a common digit.
const COPIES: u32 = 4;

/// The keys that an invocation of `count` loads before it waits for any. They divide a tile.
const BATCH: u32 = 8;
const _: () = assert!(TILE.is_multiple_of(BATCH * GROUP));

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
    pub(super) tiles: u32,
    pub(super) tiles_per_block: u32,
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
    fn own_tiles(self) -> Range<u32> {
        let first = workgroup_id().x * self.tiles_per_block;
        first..(first + self.tiles_per_block).min(self.tiles)
    }

    /// Where this block's first key with each digit goes.
    fn first_destinations(self, starts: &[u32], shared: &mut Shared) -> DigitPair {
        let lower_digits = shared.exclusive_sums(own_pair(starts, self.blocks));
        let earlier_blocks = own_pair(starts, workgroup_id().x);
        DigitPair { even: lower_digits.even + earlier_blocks.even, odd: lower_digits.odd + earlier_blocks.odd }
    }

    fn load<B: Words>(self, keys: &[B], tile: u32, seat: Seat) -> [B; ROWS] {
        let padding = self.digit.greatest_key();
        core::array::from_fn(|row| keys.get((tile * TILE + seat.index(row)) as usize).copied().unwrap_or(padding))
    }
}

/// This invocation's two entries in a row of a table.
#[device]
pub(super) fn own_pair(table: &[u32], row: u32) -> DigitPair {
    let even = row * RADIX + 2 * local_id().x;
    let entry = |index: u32| table.get(index as usize).copied().unwrap_or(0);
    DigitPair { even: entry(even), odd: entry(even + 1) }
}

/// Writes `value` unless it is padding.
#[device]
fn put<T: Copy>(output: &mut [T], index: u32, value: T) {
    if let Some(place) = output.get_mut(index as usize) {
        *place = value;
    }
}

#[device]
fn reordered<B: Words>(shared: &mut Shared, keys: &[B; ROWS], ranks: &[u32; ROWS]) -> [B; ROWS] {
    let low = shared.reorder(keys.map(|key| key.low()), ranks);
    let high = if B::IS_WIDE { shared.reorder(keys.map(|key| key.high()), ranks) } else { low };
    core::array::from_fn(|row| B::from_words(low[row], high[row]))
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
    let tiles = pass.own_tiles();
    let batches_per_tile = TILE / (BATCH * GROUP);
    for batch in tiles.start * batches_per_tile..tiles.end * batches_per_tile {
        let load = |row: usize| keys.get(((batch * BATCH + row as u32) * GROUP + index) as usize).copied();
        let own: [Option<B>; BATCH as usize] = core::array::from_fn(load);
        for row in 0..BATCH as usize {
            if let Some(key) = own[row] {
                bins[pass.digit.of(key) as usize][(index % COPIES) as usize].fetch_add(1, Relaxed);
            }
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

/// Moves each key to its place. Keys are reordered in workgroup memory first, so that neighbours write to neighbours.
#[kernel(workgroup_size = GROUP)]
pub(super) fn scatter_keys<B: Element + Words>(
    pass: Pass,
    starts: &[u32],
    keys: &[B],
    sorted_keys: &mut [B],
    #[workgroup(uninit)] shared: &mut Shared,
) {
    let seat = Seat::own();
    let mut next = pass.first_destinations(starts, shared);
    for tile in pass.own_tiles() {
        let own = pass.load(keys, tile, seat);
        let ranks = shared.rank(seat, pass.digit, &own, &mut next);
        let own = reordered(shared, &own, &ranks);
        for row in 0..ROWS {
            let destination = shared.destination(pass.digit.of(own[row]), row as u32 * GROUP + local_id().x);
            put(sorted_keys, destination, own[row]);
        }
    }
}

/// As [`scatter_keys`], with a value for each key.
///
/// A value may be too large for workgroup memory, so its index is reordered instead. The reads that follow are
/// scattered only within the tile, which the cache holds.
#[kernel(workgroup_size = GROUP)]
pub(super) fn scatter_pairs<B: Element + Words, V: Element + Copy>(
    pass: Pass,
    starts: &[u32],
    keys: &[B],
    sorted_keys: &mut [B],
    values: &[V],
    sorted_values: &mut [V],
    #[workgroup(uninit)] shared: &mut Shared,
) {
    let seat = Seat::own();
    let mut next = pass.first_destinations(starts, shared);
    for tile in pass.own_tiles() {
        let own = pass.load(keys, tile, seat);
        let ranks = shared.rank(seat, pass.digit, &own, &mut next);
        let own = reordered(shared, &own, &ranks);
        let origins = shared.reorder(core::array::from_fn(|row| seat.index(row)), &ranks);
        for row in 0..ROWS {
            let destination = shared.destination(pass.digit.of(own[row]), row as u32 * GROUP + local_id().x);
            put(sorted_keys, destination, own[row]);
            if let Some(&value) = values.get((tile * TILE + origins[row]) as usize) {
                put(sorted_values, destination, value);
            }
        }
    }
}

/// Notes where each key goes, for a device that can't bind all the buffers of [`scatter_pairs`].
#[kernel(workgroup_size = GROUP)]
pub(super) fn find_destinations<B: Element + Words>(
    pass: Pass,
    starts: &[u32],
    keys: &[B],
    destinations: &mut [u32],
    #[workgroup(uninit)] shared: &mut Shared,
) {
    let seat = Seat::own();
    let mut next = pass.first_destinations(starts, shared);
    for tile in pass.own_tiles() {
        let own = pass.load(keys, tile, seat);
        let ranks = shared.rank(seat, pass.digit, &own, &mut next);
        for row in 0..ROWS {
            put(destinations, tile * TILE + seat.index(row), shared.destination(pass.digit.of(own[row]), ranks[row]));
        }
    }
}

/// Moves each element to its destination.
#[kernel(workgroup_size = GROUP)]
pub(super) fn permute<T: Element + Copy>(#[each] destination: u32, #[each] element: T, sorted: &mut [T]) {
    put(sorted, destination, element);
}
