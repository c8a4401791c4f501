//! Reduce, then scan: the way that asks nothing of a device, and reads the data twice.

use spirula::prelude::*;
use spirula::{DeviceFn, Element, Error};

use crate::reduce::total_tiles;
use crate::support::windows;
use crate::tile::{Tile, Tiling, WIDTH};

/// `data` is not empty.
pub(super) fn scan<T, F>(
    data: &mut BufferSlice<T>,
    tiling: Tiling,
    initial: Option<T>,
    op: &DeviceFn<'_, F>,
) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
{
    let device = data.device();
    let is_exclusive = initial.is_some();
    let count = tiling.count(data.len());
    // What precedes each tile. In an inclusive scan, nothing precedes the first.
    let mut seeds = device.scratch(count)?;
    if let Some(initial) = initial {
        seeds.slice_mut(..1).fill(initial)?;
    }
    if count > 1 {
        total_tiles(&data.slice(..(count - 1) * tiling.len()), tiling, op, &mut seeds.slice_mut(1..))?;
        scan(&mut seeds.slice_mut(usize::from(!is_exclusive)..), tiling, None, op)?;
    }
    windows(data.len(), tiling.launch_len).try_for_each(|window| {
        let tiles = tiling.count(window.start)..tiling.count(window.end);
        scan_tiles::launch(
            &device,
            Grid::workgroups(tiles.len()),
            op.clone(),
            is_exclusive || window.start > 0,
            &seeds.slice(tiles),
            &mut data.slice_mut(window),
            is_exclusive,
            tiling.run_len,
            tiling.is_staged,
            tiling.staging_len(),
            tiling.runs,
        )
    })
}

#[kernel(workgroup_size = WIDTH)]
#[allow(clippy::too_many_arguments, reason = "a parameter with an attribute can't be a field")]
fn scan_tiles<T: Element + Copy, F: Fn(T, T) -> T>(
    op: F,
    has_first_seed: bool,
    seeds: &[T],
    data: &mut [T],
    #[spec_constant] is_exclusive: bool,
    #[spec_constant] run_len: u32,
    #[spec_constant] is_staged: bool,
    #[workgroup(uninit)] staging: &mut [T],
    #[workgroup(uninit)] totals: &mut [T],
) {
    let number = workgroup_id().x;
    let tile = Tile::new(number, data.len(), totals.len(), run_len, is_staged);
    let segments = tile.load(data, staging, totals, &op);
    let seed = if has_first_seed || number > 0 { Some(seeds[number as usize]) } else { None };
    tile.scan(data, staging, tile.before_run(seed, segments, totals, &op), is_exclusive, &op);
}
