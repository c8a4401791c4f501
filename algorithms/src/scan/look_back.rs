//! The scan in one pass: Merrill and Garland's decoupled look-back, changed so that no workgroup waits for long.
//!
//! A workgroup publishes the total of its tile, and then combines what earlier tiles have published until it comes to a
//! whole prefix. Vulkan doesn't promise that an earlier workgroup runs meanwhile. So after a fixed number of rounds a
//! workgroup gives up: it leaves its tile unchanged, and puts it on a list. A second launch, which nearly always has no
//! workgroups, scans the tiles on that list. Every total is there by then, so it waits for nothing.
//!
//! - A value is written once, and before the state that announces it. So no read races with a write.
//! - Tiles are handed out by a counter, so the workgroups of earlier tiles have at least begun.
//! - A workgroup that gives up publishes as much as it has combined. Later ones skip all of that in one round, so a
//!   stall costs each of them a bounded time.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use spirula::prelude::*;
use spirula::{DeviceFn, Element, Error, LaunchSize, size_on_device};

use crate::segments::Segments;
use crate::support::windows;
use crate::tile::{Tile, Tiling, WIDTH, after};
use crate::workgroup;

/// A round takes about as long as two reads of memory, so this is many times what loading a tile takes.
const PATIENCE: u32 = 256;

// The words of the control buffer: three counters, and then a state and an entry of the list for each tile.
const TILES_BEGUN: usize = 0;
const TILES_DEFERRED: usize = 1;
const TILES_RESUMED: usize = 2;
const COUNTERS: usize = 3;

// The states of a tile. Each but the first has a value of its own.
const PENDING: u32 = 0;
/// Its value is the total of this tile.
const TOTAL: u32 = 1;
/// Its value takes in everything up to the end of this tile.
const PREFIX: u32 = 2;
/// `PARTIAL + first` has a value that takes in the tiles from `first` to this one.
const PARTIAL: u32 = 3;

/// The value before those of the tiles: all that precedes the launch's first tile.
const CARRY: usize = 0;

/// Where the value is that `tile` announces by `state`.
#[device]
fn value_index(tile: u32, state: u32) -> usize {
    (3 * tile + state.min(PARTIAL)) as usize
}

/// Whether workgroups can pass each other values here, with buffers to spare for what an operator captures.
pub(super) fn suits<T: Element>(device: &Device, tiling: Tiling) -> bool {
    let target = device.target();
    let workgroup_bytes = (tiling.staging_len() + tiling.runs) * size_on_device::<T>() + 1024;
    target.has(Capability::VulkanMemoryModelDeviceScope)
        && target.limits().buffers >= 16
        && workgroup_bytes <= target.limits().workgroup_bytes as usize
}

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
    scan_with(data, tiling, initial, op, |tiles| [FirstPass { tiles, patience: PATIENCE }])
}

/// A launch that begins some tiles.
struct FirstPass {
    tiles: usize,
    patience: u32,
}

/// `plan` shares a number of tiles among launches. Only a test has reason to make several, of different patience.
fn scan_with<T, F, Plan>(
    data: &mut BufferSlice<T>,
    tiling: Tiling,
    initial: Option<T>,
    op: &DeviceFn<'_, F>,
    plan: impl Fn(usize) -> Plan,
) -> Result<(), Error>
where
    T: Element + Copy,
    F: Fn(T, T) -> T + 'static,
    Plan: IntoIterator<Item = FirstPass>,
{
    let device = data.device();
    let most_tiles = tiling.count(data.len().min(tiling.launch_len));
    let mut control = device.scratch::<u32>(COUNTERS + 2 * most_tiles)?;
    let mut values = device.scratch::<T>(1 + 3 * most_tiles)?;
    if let Some(initial) = initial {
        values.slice_mut(CARRY..=CARRY).fill(initial)?;
    }
    for window in windows(data.len(), tiling.launch_len) {
        if window.start > 0 {
            let (mut carry, last_prefix) = values.split_at_mut(value_index(most_tiles as u32 - 1, PREFIX));
            carry.slice_mut(CARRY..=CARRY).copy_from(&last_prefix.slice(..1))?;
        }
        control.fill(0)?;
        let deferred = IndirectGrid::workgroups(&control.slice(TILES_DEFERRED..=TILES_DEFERRED)).into();
        let mut launch = |size: LaunchSize, patience| {
            scan_tiles_once::launch(
                &device,
                size,
                op.clone(),
                patience,
                initial.is_some() || window.start > 0,
                &mut data.slice_mut(window.clone()),
                &mut control,
                &mut values,
                initial.is_some(),
                tiling.run_len,
                tiling.is_staged,
                tiling.staging_len(),
                tiling.runs,
            )
        };
        for FirstPass { tiles, patience } in plan(tiling.count(window.len())) {
            launch(Grid::workgroups(tiles).into(), Some(patience))?;
        }
        launch(deferred, None)?;
    }
    Ok(())
}

/// The second launch has no `patience`, since it needs none.
#[kernel(workgroup_size = WIDTH)]
#[allow(clippy::too_many_arguments, reason = "a parameter with an attribute can't be a field")]
fn scan_tiles_once<T: Element + Copy, F: Fn(T, T) -> T>(
    op: F,
    patience: Option<u32>,
    has_carry: bool,
    data: &mut [T],
    control: &[AtomicU32],
    values: &mut [T],
    #[spec_constant] is_exclusive: bool,
    #[spec_constant] run_len: u32,
    #[spec_constant] is_staged: bool,
    #[workgroup(uninit)] staging: &mut [T],
    #[workgroup(uninit)] totals: &mut [T],
    #[workgroup(uninit)] words: &mut [u32; WIDTH],
    #[workgroup(uninit)] ticket: &mut u32,
) {
    let mut board = Board { control, values };
    let is_leader = local_id().x == 0;
    if is_leader {
        *ticket = if patience.is_some() { board.begin() } else { board.resume() };
    }
    workgroup_barrier();
    let number = *ticket;
    let tile = Tile::new(number, data.len(), totals.len(), run_len, is_staged);
    let segments = tile.load(data, staging, totals, &op);
    let total = segments.prefix(totals, tile.runs(), &op);
    let within = tile.before_run(None, segments, totals, &op);
    if is_leader && number > 0 && patience.is_some() {
        board.publish(number, TOTAL, total);
    }

    let carry = if has_carry && number == 0 { Some(board.values[CARRY]) } else { None };
    let mut found = Combined { first: number, value: carry };
    // On a processor few tiles are under way at once, so the nearest usually has its prefix, which saves a costly round.
    if !is_staged && number > 0 && patience != Some(0) {
        let nearest = board.state(number - 1);
        if is_leader {
            *ticket = nearest.load(Relaxed);
        }
        workgroup_barrier();
        if *ticket == PREFIX {
            // The state is final, so each invocation sees it again, and so acquires the value.
            nearest.load(Acquire);
            found = Combined { first: 0, value: Some(board.values[value_index(number - 1, PREFIX)]) };
        }
    }
    let found = board.look_back(found, patience, totals, words, &op);
    if found.first > 0 {
        // In the second launch, only a tile whose operator has panicked can be missing.
        if is_leader && patience.is_some() {
            board.publish(number, PARTIAL + found.first, after(found.value, total, &op));
            board.defer(number);
        }
        return;
    }
    if is_leader {
        board.publish(number, PREFIX, after(found.value, total, &op));
    }
    let before = match within {
        Some(within) => Some(after(found.value, within, &op)),
        None => found.value,
    };
    tile.scan(data, staging, before, is_exclusive, &op);
}

/// The tiles from `first` up to a workgroup's own, and what they come to.
#[device]
struct Combined<T> {
    first: u32,
    value: Option<T>,
}

/// What the workgroups of a scan tell each other.
#[device]
struct Board<'a, T> {
    control: &'a [AtomicU32],
    values: &'a mut [T],
}

#[device]
impl<T: Copy> Board<'_, T> {
    fn state(&self, tile: u32) -> &AtomicU32 {
        &self.control[COUNTERS + 2 * tile as usize]
    }

    fn list_entry(&self, position: u32) -> &AtomicU32 {
        &self.control[COUNTERS + 2 * position as usize + 1]
    }

    /// The next tile that nobody has begun.
    fn begin(&self) -> u32 {
        self.control[TILES_BEGUN].fetch_add(1, Relaxed)
    }

    fn defer(&self, tile: u32) {
        self.list_entry(self.control[TILES_DEFERRED].fetch_add(1, Relaxed)).store(tile, Relaxed);
    }

    /// The next tile on the list.
    fn resume(&self) -> u32 {
        self.list_entry(self.control[TILES_RESUMED].fetch_add(1, Relaxed)).load(Relaxed)
    }

    fn publish(&mut self, tile: u32, state: u32, value: T) {
        self.values[value_index(tile, state)] = value;
        self.state(tile).store(state, Release);
    }

    /// Extends `found` towards the first tile. In each round, each invocation looks at one tile, the nearest first.
    fn look_back(
        &self,
        mut found: Combined<T>,
        patience: Option<u32>,
        window: &mut [T],
        words: &mut [u32; WIDTH],
        op: &impl Fn(T, T) -> T,
    ) -> Combined<T> {
        let own = local_id().x;
        let backwards = |later, earlier| op(earlier, later);
        let mut rounds = patience.unwrap_or(u32::MAX);
        while found.first > 0 && rounds > 0 {
            rounds -= 1;
            let farthest = found.first.min(window.len() as u32) - 1;
            let tile = found.first - 1 - own.min(farthest);
            let state = self.state(tile).load(Acquire);
            // The round ends at the nearest tile that has more or less than a total.
            let stop =
                if own <= farthest && (state != TOTAL || own == farthest) { own << 24 | state } else { u32::MAX };
            let stop = workgroup::reduce(stop, words, |a, b| a.min(b));
            let last_state = stop & 0xff_ffff;
            let count = (stop >> 24) + u32::from(last_state != PENDING);
            if count > 0 {
                if own < count {
                    window[own as usize] = self.values[value_index(tile, state)];
                }
                let value =
                    Segments::scan(window, count as usize, &backwards).prefix(window, count as usize, &backwards);
                found.value = Some(after(found.value, value, &backwards));
                found.first = match last_state {
                    PENDING | TOTAL => found.first - count,
                    PREFIX => 0,
                    _ => last_state - PARTIAL,
                };
            } else if patience.is_none() {
                break;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[device]
    fn then(first: [u32; 2], second: [u32; 2]) -> [u32; 2] {
        [first[0].wrapping_mul(second[0]), first[1].wrapping_mul(second[0]).wrapping_add(second[1])]
    }

    /// With no patience a tile is deferred at once, and with one round it gets only past its deferred neighbour.
    #[test]
    fn tiles_that_give_up_are_scanned_by_the_second_launch() -> Result<(), Error> {
        let tiling = Tiling { runs: 4, run_len: 3, is_staged: false, launch_len: 12 * 20 };
        let maps = Vec::from_iter((0..12 * 50 - 5u32).map(|i| [(i * 7919) | 1, i]));
        let mut expected = maps.clone();
        (1..expected.len()).for_each(|i| expected[i] = then(expected[i - 1], expected[i]));
        for device in [Device::cpu(), Device::cpu_checked()] {
            for patiences in [[0, 0, 0, 0, 0], [9, 0, 1, 1, 9], [0, 0, 2, 0, 1]] {
                let mut data = device.upload(&maps)?;
                let plan = |tiles: usize| patiences.map(|patience| FirstPass { tiles: tiles / 5, patience });
                scan_with(&mut data, tiling, None, &device_fn!(then), plan)?;
                assert!(data.to_vec()? == expected, "{patiences:?} on {}", device.name());
            }
        }
        Ok(())
    }
}
