//! Reduction: each level replaces every tile by its total, until one element is left.

use spirula::prelude::*;
use spirula::{DeviceFn, Element, Error, IntoDeviceFn, Misuse};

use crate::support::{check_device, or_unrecordable, windows};
use crate::tile::{Tile, Tiling, WIDTH};

/// Combines `initial` and then each element, as [`Iterator::fold`] does, and waits for the result.
///
/// `op` must be associative, and need not be commutative. The grouping depends only on the device and the length, so
/// a sum of floats is the same each time. The scratch memory is an element for each tile, which is under 0.1% of the
/// data for elements of 4 bytes.
///
/// ```
/// use spirula::{algorithms, prelude::*};
///
/// let numbers = Device::new()?.upload(&[3u32, 9, 4])?;
/// assert_eq!(algorithms::reduce(&numbers, 0, device_fn!(|a: u32, b: u32| a.max(b)))?, 9);
/// # Ok::<(), spirula::Error>(())
/// ```
///
/// # Errors
///
/// `op` panics or can't run on the device, or as for [`BufferSlice::to_vec`].
#[track_caller]
pub fn reduce<T, F>(data: &BufferSlice<T>, initial: T, op: impl IntoDeviceFn<Function = F>) -> Result<T, Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    let mut result = data.device().scratch(1)?;
    reduce_into(data, initial, op, &mut result)?;
    let message = "`reduce` waits for its result, so it can't be recorded; use `reduce_into`";
    Ok(or_unrecordable(result.to_vec(), message)?[0])
}

/// As [`reduce`], but it waits for nothing, and leaves the result in the one element of `result`.
///
/// # Errors
///
/// `result` is of another length or on another device, or `op` can't run on the device.
#[track_caller]
pub fn reduce_into<T, F>(
    data: &BufferSlice<T>,
    initial: T,
    op: impl IntoDeviceFn<Function = F>,
    result: &mut BufferSlice<T>,
) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    let op = op.into_device_fn();
    let device = data.device();
    check_device(&device, &result.device(), "the result of a reduction")?;
    let found = result.checked_len()?;
    if found != 1 {
        let message = format!("the result of a reduction is one element, but this buffer has {found}");
        return Err(Misuse::WrongLength { expected: 1, found }.error(message));
    }
    let tiling = Tiling::of::<T>(&device);
    let mut totals = device.scratch(1 + tiling.count(data.checked_len()?))?;
    totals.slice_mut(..1).fill(initial)?;
    total_tiles(data, tiling, &op, &mut totals.slice_mut(1..))?;
    while totals.len() > tiling.len() {
        let mut next = device.scratch(tiling.count(totals.len()))?;
        total_tiles(&totals, tiling, &op, &mut next)?;
        totals = next;
    }
    total_tiles(&totals, tiling, &op, result)
}

/// Writes the total of each tile of `data` to `totals`.
pub(crate) fn total_tiles<T, F>(
    data: &BufferSlice<T>,
    tiling: Tiling,
    op: &DeviceFn<'_, F>,
    totals: &mut BufferSlice<T>,
) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    let device = data.device();
    windows(data.len(), tiling.launch_len).try_for_each(|window| {
        let tiles = tiling.count(window.start)..tiling.count(window.end);
        reduce_tiles::launch(
            &device,
            Grid::workgroups(tiles.len()),
            op.clone(),
            &data.slice(window),
            &mut totals.slice_mut(tiles),
            tiling.run_len,
            tiling.is_staged,
            tiling.staging_len(),
            tiling.runs,
        )
    })
}

#[kernel(workgroup_size = WIDTH)]
fn reduce_tiles<T: Element + Copy, F: Fn(T, T) -> T>(
    op: F,
    data: &[T],
    tile_totals: &mut [T],
    #[spec_constant] run_len: u32,
    #[spec_constant] is_staged: bool,
    #[workgroup(uninit)] staging: &mut [T],
    #[workgroup(uninit)] totals: &mut [T],
) {
    let tile = Tile::new(workgroup_id().x, data.len(), totals.len(), run_len, is_staged);
    let segments = tile.load(data, staging, totals, &op);
    if local_id().x == 0 {
        tile_totals[workgroup_id().x as usize] = segments.prefix(totals, tile.runs(), &op);
    }
}
