//! Ends a pass over more keys than can be bound at once.
//!
//! Each window of the keys has been sorted by the digit, so it is a run of keys for each digit. The output has the runs
//! by digit, and those of one digit by window. Places in the output rise along a window, so the keys that one window
//! gives to another are consecutive, and a search finds them. There is a launch for each pair of windows, but each key
//! is read and written only once.

use super::kernels::GROUP;
use super::key::{DIGIT_BITS, RADIX};
use super::rank::{DigitPair, DigitScan};
use super::{Columns, ROW, Windows};
use spirula::prelude::*;
use spirula::{BufferViewMut, Element, Error};

/// The keys of a window that have one digit.
#[device]
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// Where they are in the window.
    start: u32,
    len: u32,
    /// Where they go in the whole output.
    destination: u32,
}

/// The tables from which the runs are planned.
pub(super) struct Merger {
    device: Device,
    /// A row for each window, with its count of each digit.
    totals: BufferViewMut<'static, u32>,
    /// For each digit, its count in all windows, and then where its next run goes.
    next: BufferViewMut<'static, u32>,
    runs: BufferViewMut<'static, Run>,
}

impl Merger {
    pub(super) fn new(device: &Device, windows: Windows) -> Result<Self, Error> {
        Ok(Self {
            device: device.clone(),
            totals: device.scratch(windows.count() * ROW)?,
            next: device.scratch(ROW)?,
            runs: device.scratch(ROW)?,
        })
    }

    /// Keeps a window's count of each digit.
    pub(super) fn set_totals(&mut self, window: usize, totals: &BufferSlice<u32>) -> Result<(), Error> {
        self.totals.slice_mut(window * ROW..(window + 1) * ROW).copy_from(totals)
    }

    /// Merges the sorted windows of `from` into `to`.
    pub(super) fn merge<C: Columns>(&mut self, windows: Windows, from: &C, to: &mut C) -> Result<(), Error> {
        let device = &self.device;
        let totals_of = |window: usize| self.totals.slice(window * ROW..(window + 1) * ROW);
        self.next.fill(0)?;
        for window in 0..windows.count() {
            accumulate::launch(device, &totals_of(window), &mut self.next)?;
        }
        scan_digits::launch(device, Grid::workgroups(1), &mut self.next)?;
        for (window, range) in windows.ranges().enumerate() {
            plan_runs::launch(device, Grid::workgroups(1), &totals_of(window), &mut self.next, &mut self.runs)?;
            from.move_runs(&Moves { device, windows, source: range, runs: &self.runs }, to)?;
        }
        Ok(())
    }
}

/// The runs of one window, ready to be moved.
pub(super) struct Moves<'a> {
    device: &'a Device,
    windows: Windows,
    source: core::ops::Range<usize>,
    runs: &'a BufferSlice<Run>,
}

impl Moves<'_> {
    /// An invocation moves about this many elements if each window gets an equal part, which pays for its searches.
    const USUAL_TURNS: usize = 64;

    /// An invocation moves at most this many, since an old lavapipe ends longer loops.
    const MOST_TURNS: usize = 4096;

    /// Moves the window's elements of `from` to their places in `to`.
    pub(super) fn apply<T: Element + Copy>(&self, from: &BufferSlice<T>, to: &mut BufferSlice<T>) -> Result<(), Error> {
        let source = from.slice(self.source.clone());
        let turns = (Self::USUAL_TURNS * self.windows.count()).min(Self::MOST_TURNS);
        let grid = Grid::workgroups(source.len().div_ceil(turns * GROUP as usize));
        for range in self.windows.ranges() {
            move_runs::launch(self.device, grid, range.start as u32, self.runs, &source, &mut to.slice_mut(range))?;
        }
        Ok(())
    }
}

#[kernel]
fn accumulate(#[each] count: u32, #[each] sum: &mut u32) {
    *sum += count;
}

/// Replaces each digit's count with the sum of those of the lower digits.
#[kernel(workgroup_size = GROUP)]
fn scan_digits(counts: &mut [u32], #[workgroup(uninit)] scan: &mut DigitScan) {
    let starts = scan.exclusive_sums(DigitPair::load(counts, 0));
    let even = 2 * local_id().x as usize;
    counts[even] = starts.even;
    counts[even + 1] = starts.odd;
}

/// Describes the runs of a window that has these `counts`, and moves `next` past them.
#[kernel(workgroup_size = GROUP)]
fn plan_runs(counts: &[u32], next: &mut [u32], runs: &mut [Run], #[workgroup(uninit)] scan: &mut DigitScan) {
    let starts = scan.exclusive_sums(DigitPair::load(counts, 0));
    let even = 2 * local_id().x as usize;
    for (digit, start) in [(even, starts.even), (even + 1, starts.odd)] {
        runs[digit] = Run { start, len: counts[digit], destination: next[digit] };
        next[digit] += counts[digit];
    }
}

/// The last of the runs that `is_reached`, or else the first.
#[device]
fn last_run(runs: &[Run], is_reached: impl Fn(Run) -> bool) -> Run {
    let mut found = 0;
    #[unroll]
    for level in 1..DIGIT_BITS + 1 {
        let candidate = found + (RADIX >> level);
        found = if is_reached(runs[candidate as usize]) { candidate } else { found };
    }
    runs[found as usize]
}

/// Moves those elements of `source` that belong in `window`, which starts at `window_start` in the whole output.
#[kernel(workgroup_size = GROUP)]
fn move_runs<T: Element + Copy>(window_start: u32, runs: &[Run], source: &[T], window: &mut [T]) {
    let elements_before = |place: u32| {
        let run = last_run(runs, |run| run.destination <= place);
        run.start + place.saturating_sub(run.destination).min(run.len)
    };
    let first = elements_before(window_start);
    let end = elements_before(window_start + window.len() as u32);
    // A workgroup takes consecutive elements, so it seldom has to search for another run.
    let share = (end - first).div_ceil(num_workgroups().x).next_multiple_of(GROUP);
    let own_first = first + workgroup_id().x * share;
    let own_end = end.min(own_first + share);
    let mut run = Run { start: 0, len: 0, destination: 0 };
    let mut index = own_first + local_id().x;
    while index < own_end {
        if index - run.start >= run.len {
            run = last_run(runs, |run| run.start <= index);
        }
        window[(run.destination + (index - run.start) - window_start) as usize] = source[index as usize];
        index += GROUP;
    }
}
