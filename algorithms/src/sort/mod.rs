//! A stable radix sort, from the least significant digit.
//!
//! Each pass orders the keys by one digit of 8 bits, keeping the order of those that tie, and moves them between the
//! user's buffer and a spare one. A pass is three launches (`kernels`), so no workgroup waits for another. Keys that
//! can't be bound whole are sorted a window at a time into the spare buffer, and merged back (`merge`).

mod columns;
mod kernels;
mod key;
mod merge;
mod rank;
mod shape;

pub use key::SortKey;

use crate::support::{check_device, most_bound, windows};
use columns::{Columns, Keys, Pairs};
use core::ops::Range;
use kernels::{Pass, SCAN_GROUPS};
use key::{Digit, RADIX};
use merge::Merger;
use shape::Shape;
use spirula::{BufferSlice, BufferViewMut, Device, DeviceKind, Element, Error, Grid, Misuse};

/// Enough workgroups to fill the largest GPU, and few enough that the scan of their counts takes little time.
const MOST_BLOCKS: usize = 2048;

/// A processor has few cores to fill, and is slow to start a workgroup.
const LEAST_TILES_ON_CPU: usize = 4;

/// The entries in a row of a table of counts.
const ROW: usize = RADIX as usize;

/// Sorts `keys` in ascending order. Floats take the order of `total_cmp`, and keep every bit.
///
/// It takes scratch memory for a copy of the keys, and up to 4 MiB for counts.
///
/// ```
/// use spirula::{Device, algorithms};
///
/// let mut keys = Device::new()?.upload(&[2.5, -1.0, f32::INFINITY, 0.0])?;
/// algorithms::sort(&mut keys)?;
/// assert_eq!(keys.to_vec()?, [-1.0, 0.0, 2.5, f32::INFINITY]);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// The view is out of range or has 2³² keys or more, there is no memory, or the device is lost.
pub fn sort<K: SortKey>(keys: &mut BufferSlice<K>) -> Result<(), Error> {
    let len = checked_count(keys)?;
    if len < 2 {
        return Ok(());
    }
    let device = keys.device();
    let mut spare = device.scratch(len)?;
    let windows = Windows::new(len, most_bound::<K::Bits>(&device));
    sort_columns(&device, windows, Digit::all_of::<K>(), Keys(&mut keys.cast_mut::<K::Bits>()), Keys(&mut spare))
}

/// Sorts `keys` as [`sort`] does, and moves each of `values` along with its key. Equal keys keep their order.
///
/// It takes scratch memory for a copy of the keys and of the values, and up to 4 MiB for counts. It takes 4 bytes more
/// for each key if the values are too large for workgroup memory, or the device can't bind six buffers.
///
/// ```
/// use spirula::{Device, algorithms};
///
/// let device = Device::new()?;
/// let mut ages = device.upload(&[40u8, 7, 40, 19])?;
/// let mut initials = device.upload(&['a', 'b', 'c', 'd'])?;
/// algorithms::sort_by_key(&mut ages, &mut initials)?;
/// assert_eq!(initials.to_vec()?, ['b', 'd', 'a', 'c']);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// As for [`sort`], or the lengths or the devices differ. Nothing is written then.
pub fn sort_by_key<K: SortKey, V: Element + Copy>(
    keys: &mut BufferSlice<K>,
    values: &mut BufferSlice<V>,
) -> Result<(), Error> {
    let len = checked_count(keys)?;
    let found = values.checked_len()?;
    let device = keys.device();
    check_device(&device, &values.device(), "the buffer of values")?;
    if found != len {
        let message = format!("can't sort {found} values by {len} keys; each value needs one key");
        return Err(Misuse::WrongLength { expected: len, found }.error(message));
    }
    if len < 2 {
        return Ok(());
    }
    let mut spare_keys = device.scratch(len)?;
    let mut spare_values = device.scratch(len)?;
    let windows = Windows::new(len, columns::most_pairs::<K::Bits, V>(&device));
    let pairs = Pairs { keys: &mut keys.cast_mut::<K::Bits>(), values };
    let spare = Pairs { keys: &mut spare_keys, values: &mut spare_values };
    sort_columns(&device, windows, Digit::all_of::<K>(), pairs, spare)
}

fn sort_columns<C: Columns>(
    device: &Device,
    windows: Windows,
    digits: impl Iterator<Item = Digit>,
    data: C,
    spare: C,
) -> Result<(), Error> {
    let sorter = Sorter::new(device, windows, C::shape(device.target()))?;
    if windows.count() == 1 { sorter.sort_whole(digits, data, spare) } else { sorter.sort_windows(digits, data, spare) }
}

/// The number of keys, which kernels count in a `u32`.
fn checked_count<K>(keys: &BufferSlice<K>) -> Result<usize, Error> {
    let len = keys.checked_len()?;
    if u32::try_from(len).is_err() {
        return Err(Misuse::TooWide.error(format!("can't sort {len} keys at once; the most is {}", u32::MAX)));
    }
    Ok(len)
}

/// The parts of the keys that are each bound whole.
#[derive(Clone, Copy)]
struct Windows {
    len: usize,
    window_len: usize,
}

impl Windows {
    fn new(len: usize, most_bound: usize) -> Self {
        Self { len, window_len: len.min(most_bound) }
    }

    fn count(self) -> usize {
        self.len.div_ceil(self.window_len)
    }

    fn ranges(self) -> impl Iterator<Item = Range<usize>> {
        windows(self.len, self.window_len)
    }
}

/// A window whose digits have been counted and scanned, so that it can be scattered.
struct Scanned<'a> {
    device: &'a Device,
    shape: Shape,
    pass: Pass,
    range: Range<usize>,
    starts: &'a BufferSlice<u32>,
}

/// Queues the passes of one sort, and has their tables.
struct Sorter<'a> {
    device: &'a Device,
    windows: Windows,
    shape: Shape,
    most_blocks: usize,
    counts: BufferViewMut<'static, u32>,
    starts: BufferViewMut<'static, u32>,
}

impl<'a> Sorter<'a> {
    fn new(device: &'a Device, windows: Windows, shape: Shape) -> Result<Self, Error> {
        if shape.batches == 0 {
            return Err(Misuse::Unavailable.error(format!("{} has too little workgroup memory to sort", device.name())));
        }
        let least_tiles = if device.kind() == DeviceKind::Cpu { LEAST_TILES_ON_CPU } else { 1 };
        let bound_rows = (most_bound::<u32>(device) / ROW).max(2);
        let most_blocks =
            windows.window_len.div_ceil(least_tiles * shape.tile_len()).min(MOST_BLOCKS).min(bound_rows - 1);
        let counts = device.scratch(most_blocks * ROW)?;
        let starts = device.scratch((most_blocks + 1) * ROW)?;
        Ok(Self { device, windows, shape, most_blocks, counts, starts })
    }

    fn sort_whole<C: Columns>(mut self, digits: impl Iterator<Item = Digit>, data: C, spare: C) -> Result<(), Error> {
        let mut from = data;
        let mut to = spare;
        let mut is_in_spare = false;
        for digit in digits {
            self.sort_window(digit, 0..self.windows.len, &from, &mut to)?;
            core::mem::swap(&mut from, &mut to);
            is_in_spare = !is_in_spare;
        }
        if is_in_spare { from.copy_to(&mut to) } else { Ok(()) }
    }

    fn sort_windows<C: Columns>(
        mut self,
        digits: impl Iterator<Item = Digit>,
        mut data: C,
        mut spare: C,
    ) -> Result<(), Error> {
        let mut merger = Merger::new(self.device, self.windows)?;
        for digit in digits {
            for (window, range) in self.windows.ranges().enumerate() {
                let totals = self.sort_window(digit, range, &data, &mut spare)?;
                merger.set_totals(window, &self.starts.slice(totals))?;
            }
            merger.merge(self.windows, &spare, &mut data)?;
        }
        Ok(())
    }

    /// Cuts a window of `len` keys into tiles and blocks.
    fn plan(&self, digit: Digit, len: u32) -> Pass {
        let batches = len.div_ceil(self.shape.batch_len()).min(self.shape.batches);
        let tile_len = batches * self.shape.batch_len();
        let block_len = len.div_ceil(self.most_blocks as u32).next_multiple_of(tile_len);
        Pass { digit, batches, block_len, blocks: len.div_ceil(block_len) }
    }

    /// Sorts a `range` of `from` by `digit` into the same range of `to`, and gives the place of its totals in `starts`.
    fn sort_window<C: Columns>(
        &mut self,
        digit: Digit,
        range: Range<usize>,
        from: &C,
        to: &mut C,
    ) -> Result<Range<usize>, Error> {
        let device = self.device;
        let pass = self.plan(digit, range.len() as u32);
        let table_len = pass.blocks as usize * ROW;
        let mut counts = self.counts.slice_mut(..table_len);
        let keys = from.keys().slice(range.clone());
        kernels::count::launch(device, pass.grid(), pass, &keys, &mut counts)?;
        kernels::scan::launch(device, Grid::workgroups(SCAN_GROUPS), pass.blocks, &counts, &mut self.starts)?;
        from.scatter(&Scanned { device, shape: self.shape, pass, range, starts: &self.starts }, to)?;
        Ok(table_len..table_len + ROW)
    }
}
