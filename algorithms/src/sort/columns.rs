//! What a sort moves: keys alone, or keys with values. A program gets the kernels only of those that it uses.

use super::Scanned;
use super::kernels::{find_destinations, permute, scatter_keys, scatter_pairs};
use super::key::Words;
use super::merge::Moves;
use crate::support::most_bound;
use spirula::{BufferSlice, Device, Element, Error};

/// The buffers of `scatter_pairs`, with the panic buffer.
const BUFFERS_FOR_PAIRS: u32 = 6;

/// Buffers of one length, whose elements are moved together.
pub(super) trait Columns {
    type Bits: Element + Words;

    fn keys(&self) -> &BufferSlice<Self::Bits>;

    /// Moves the elements of `window` to their places in the same window of `to`.
    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error>;

    fn move_runs(&self, moves: &Moves, to: &mut Self) -> Result<(), Error>;

    fn copy_to(&self, to: &mut Self) -> Result<(), Error>;
}

pub(super) struct Keys<'a, B>(pub(super) &'a mut BufferSlice<B>);

impl<B: Element + Words> Columns for Keys<'_, B> {
    type Bits = B;

    fn keys(&self) -> &BufferSlice<B> {
        self.0
    }

    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error> {
        let &Scanned { device, pass, ref range, starts } = window;
        let keys = self.0.slice(range.clone());
        scatter_keys::launch(device, pass.grid(), pass, starts, &keys, &mut to.0.slice_mut(range.clone()))
    }

    fn move_runs(&self, moves: &Moves, to: &mut Self) -> Result<(), Error> {
        moves.apply(self.0, to.0)
    }

    fn copy_to(&self, to: &mut Self) -> Result<(), Error> {
        to.0.copy_from(self.0)
    }
}

pub(super) struct Pairs<'a, B, V> {
    pub(super) keys: &'a mut BufferSlice<B>,
    pub(super) values: &'a mut BufferSlice<V>,
}

/// The most pairs that one window can have.
pub(super) fn most_pairs<B: Element, V: Element>(device: &Device) -> usize {
    // A window may need a `u32` for the destination of each pair.
    most_bound::<B>(device).min(most_bound::<V>(device)).min(most_bound::<u32>(device))
}

impl<B: Element + Words, V: Element + Copy> Columns for Pairs<'_, B, V> {
    type Bits = B;

    fn keys(&self) -> &BufferSlice<B> {
        self.keys
    }

    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error> {
        let &Scanned { device, pass, ref range, starts } = window;
        let grid = pass.grid();
        let keys = self.keys.slice(range.clone());
        let values = self.values.slice(range.clone());
        let mut sorted_keys = to.keys.slice_mut(range.clone());
        let mut sorted_values = to.values.slice_mut(range.clone());
        if device.target().limits().buffers >= BUFFERS_FOR_PAIRS {
            return scatter_pairs::launch(
                device,
                grid,
                pass,
                starts,
                &keys,
                &mut sorted_keys,
                &values,
                &mut sorted_values,
            );
        }
        let mut destinations = device.scratch(range.len())?;
        find_destinations::launch(device, grid, pass, starts, &keys, &mut destinations)?;
        permute::launch(device, &destinations, &keys, &mut sorted_keys)?;
        permute::launch(device, &destinations, &values, &mut sorted_values)
    }

    fn move_runs(&self, moves: &Moves, to: &mut Self) -> Result<(), Error> {
        moves.apply(self.keys, to.keys)?;
        moves.apply(self.values, to.values)
    }

    fn copy_to(&self, to: &mut Self) -> Result<(), Error> {
        to.keys.copy_from(self.keys)?;
        to.values.copy_from(self.values)
    }
}
