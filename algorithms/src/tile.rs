//! How a reduction or a scan shares out its elements: a tile to each workgroup, and a run of that to each invocation.
//!
//! A run is consecutive, so the operator need not be commutative. A GPU wants neighbouring invocations to touch
//! neighbouring addresses, so there a tile is staged in workgroup memory on its way in and out. A processor has caches
//! instead, and barriers cost it much, so there runs are long and stay in the buffer.

use spirula::prelude::*;
use spirula::{DeviceKind, Element, size_on_device};

use crate::segments::Segments;
use crate::support::most_bound;

/// The invocations in a workgroup: as many as every device allows.
pub(crate) const WIDTH: usize = 128;

/// Lengths of runs are odd, which spreads the invocations over the banks of workgroup memory and the sets of a cache.
const LONGEST_STAGED_RUN: usize = 23;
const LONGEST_RUN: usize = 511;

/// A run is read in batches of this many, since a round of a loop costs a processor as much as a load.
const BATCH: usize = 8;

/// Several workgroups of this size fit in a compute unit. The rest of Vulkan's 16 KiB is for a kernel's other needs.
const WORKGROUP_BYTES: usize = 15 << 10;

/// The shape of the tiles, for one type of element on one device.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    /// The invocations that have a run, which is all of them unless the elements are huge.
    pub(crate) runs: usize,
    pub(crate) run_len: u32,
    pub(crate) is_staged: bool,
    /// The most elements in one launch, which is a whole number of tiles.
    pub(crate) launch_len: usize,
}

impl Tiling {
    pub(crate) fn of<T: Element>(device: &Device) -> Self {
        let room = WORKGROUP_BYTES / size_on_device::<T>().max(1);
        // An element is the total of each run, and one more is there for staging even if that is not used.
        let runs = room.saturating_sub(1).clamp(1, WIDTH);
        let staged_len = (room / WIDTH).saturating_sub(1).min(LONGEST_STAGED_RUN);
        let is_cpu = device.kind() == DeviceKind::Cpu;
        let is_staged = !is_cpu && staged_len >= 3;
        let wanted = match (is_staged, is_cpu) {
            (true, _) => staged_len,
            (false, true) => LONGEST_RUN,
            (false, false) => 3,
        };
        let bound = most_bound::<T>(device);
        let run_len = (wanted.min(bound / runs).max(3) - 1) | 1;
        // The second pass of a scan is an indirect launch, which can't be split.
        let tiles = (bound / (runs * run_len)).clamp(1, 65_535);
        Self { runs, run_len: run_len as u32, is_staged, launch_len: tiles * runs * run_len }
    }

    pub(crate) fn len(self) -> usize {
        self.runs * self.run_len as usize
    }

    /// The number of tiles in `len` elements.
    pub(crate) fn count(self, len: usize) -> usize {
        len.div_ceil(self.len())
    }

    pub(crate) fn staging_len(self) -> usize {
        if self.is_staged { self.len() } else { 1 }
    }
}

/// A workgroup's part of a buffer. It is never empty.
#[device]
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    start: u32,
    len: u32,
    run_len: u32,
    is_staged: bool,
}

#[device]
impl Tile {
    pub(crate) fn new(number: u32, data_len: usize, runs: usize, run_len: u32, is_staged: bool) -> Self {
        let full_len = runs as u32 * run_len;
        let start = number * full_len;
        Self { start, len: (data_len as u32 - start).min(full_len), run_len, is_staged }
    }

    /// The number of runs that are not empty.
    pub(crate) fn runs(self) -> usize {
        self.len.div_ceil(self.run_len) as usize
    }

    /// Where this invocation's run is, in the staged tile or else in the buffer.
    fn run(self) -> core::ops::Range<usize> {
        let origin = if self.is_staged { 0 } else { self.start };
        let start = (local_id().x * self.run_len).min(self.len);
        let end = (start + self.run_len).min(self.len);
        (origin + start) as usize..(origin + end) as usize
    }

    /// Reads the tile, and leaves the scanned totals of its runs in `totals`.
    pub(crate) fn load<T: Copy>(
        self,
        data: &[T],
        staging: &mut [T],
        totals: &mut [T],
        op: &impl Fn(T, T) -> T,
    ) -> Segments {
        if self.is_staged {
            for round in 0..self.run_len {
                // With no branch around them, all of these loads can be under way at once.
                let at = round * WIDTH as u32 + local_id().x;
                staging[at as usize] = data[(self.start + at.min(self.len - 1)) as usize];
            }
            workgroup_barrier();
        }
        let run = if self.is_staged { &staging[self.run()] } else { &data[self.run()] };
        if let [first, rest @ ..] = run {
            let (batches, last) = rest.as_chunks::<BATCH>();
            let mut total = *first;
            for batch in batches {
                #[unroll]
                for &next in batch {
                    total = op(total, next);
                }
            }
            totals[local_id().x as usize] = last.iter().fold(total, |total, &next| op(total, next));
        }
        Segments::scan(totals, self.runs(), op)
    }

    /// Scans the tile that was loaded, and writes it back. `before` is all that precedes this invocation's run.
    pub(crate) fn scan<T: Copy>(
        self,
        data: &mut [T],
        staging: &mut [T],
        before: Option<T>,
        is_exclusive: bool,
        op: &impl Fn(T, T) -> T,
    ) {
        let run = if self.is_staged { &mut staging[self.run()] } else { &mut data[self.run()] };
        scan_run(run, before, is_exclusive, op);
        if self.is_staged {
            workgroup_barrier();
            for round in 0..self.run_len {
                let at = round * WIDTH as u32 + local_id().x;
                if at < self.len {
                    data[(self.start + at) as usize] = staging[at as usize];
                }
            }
        }
    }

    /// What precedes this invocation's run, given what precedes the tile and what [`load`](Self::load) left.
    pub(crate) fn before_run<T: Copy>(
        self,
        before_tile: Option<T>,
        segments: Segments,
        totals: &[T],
        op: &impl Fn(T, T) -> T,
    ) -> Option<T> {
        let own = local_id().x as usize;
        if own == 0 || own >= self.runs() {
            return before_tile;
        }
        Some(after(before_tile, segments.prefix(totals, own, op), op))
    }
}

/// `value`, combined with what is `before` it if anything is.
#[device]
pub(crate) fn after<T: Copy>(before: Option<T>, value: T, op: &impl Fn(T, T) -> T) -> T {
    match before {
        Some(before) => op(before, value),
        None => value,
    }
}

/// An exclusive scan always has something `before`.
#[device]
fn scan_run<T: Copy>(run: &mut [T], before: Option<T>, is_exclusive: bool, op: &impl Fn(T, T) -> T) {
    let [first, rest @ ..] = run else { return };
    if is_exclusive {
        let Some(mut prefix) = before else { return };
        let mut previous = core::mem::replace(first, prefix);
        for_each_mut(rest, |element| {
            prefix = op(prefix, previous);
            previous = core::mem::replace(element, prefix);
        });
    } else {
        let mut prefix = after(before, *first, op);
        *first = prefix;
        for_each_mut(rest, |element| {
            prefix = op(prefix, *element);
            *element = prefix;
        });
    }
}

#[device]
fn for_each_mut<T>(elements: &mut [T], mut visit: impl FnMut(&mut T)) {
    let (batches, last) = elements.as_chunks_mut::<BATCH>();
    for batch in batches {
        #[unroll]
        for element in batch {
            visit(element);
        }
    }
    last.iter_mut().for_each(visit);
}
