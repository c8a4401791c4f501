//! What a sort moves: keys alone, or keys with values. A program gets the kernels only of those that it uses.

use super::Scanned;
use super::kernels::{find_destinations, permute, scatter_keys, scatter_pairs};
use super::key::Bits;
use super::merge::Moves;
use super::rank::{PAIRS, WIDE_GROUP};
use super::shape::Shape;
use crate::support::most_bound;
use spirula::{BufferSlice, Device, Element, Error, Target, size_on_device};

/// The buffers of `scatter_pairs`, with the panic buffer.
const BUFFERS_FOR_PAIRS: u32 = 6;

/// Launches the instance of a kernel that has the invocations of a `Shape`.
macro_rules! launch_in {
    ($shape:ident, $kernel:ident::<$($ty:ty),+> $arguments:tt) => {
        if $shape.invocations == WIDE_GROUP {
            $kernel::launch::<WIDE_GROUP, $($ty),+> $arguments
        } else {
            $kernel::launch::<PAIRS, $($ty),+> $arguments
        }
    };
}

/// Buffers of one length, whose elements are moved together.
pub(super) trait Columns {
    type Bits: Bits;

    /// The shape that [`scatter`](Self::scatter) takes.
    fn shape(target: &Target) -> Shape;

    fn keys(&self) -> &BufferSlice<Self::Bits>;

    /// Moves the elements of `window` to their places in the same window of `to`.
    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error>;

    fn move_runs(&self, moves: &Moves, to: &mut Self) -> Result<(), Error>;

    fn copy_to(&self, to: &mut Self) -> Result<(), Error>;
}

pub(super) struct Keys<'a, B>(pub(super) &'a mut BufferSlice<B>);

impl<B: Bits> Columns for Keys<'_, B> {
    type Bits = B;

    fn shape(target: &Target) -> Shape {
        Shape::new(target, size_on_device::<B::Staged>())
    }

    fn keys(&self) -> &BufferSlice<B> {
        self.0
    }

    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error> {
        let &Scanned { device, shape, pass, ref range, starts } = window;
        let keys = self.0.slice(range.clone());
        let mut sorted = to.0.slice_mut(range.clone());
        launch_in!(
            shape,
            scatter_keys::<B, B::Staged>(
                device,
                pass.grid(),
                pass,
                starts,
                &keys,
                &mut sorted,
                shape.counters,
                shape.tile_len()
            )
        )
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

impl<B: Bits, V: Element> Pairs<'_, B, V> {
    /// The shape of `scatter_pairs`, if the target has the buffers and the workgroup memory for it.
    fn staged_shape(target: &Target) -> Option<Shape> {
        let shape = Shape::new(target, size_on_device::<B::Staged>() + size_on_device::<V>());
        (target.limits().buffers >= BUFFERS_FOR_PAIRS && shape.batches > 0).then_some(shape)
    }
}

impl<B: Bits, V: Element + Copy> Columns for Pairs<'_, B, V> {
    type Bits = B;

    fn shape(target: &Target) -> Shape {
        Self::staged_shape(target).unwrap_or_else(|| Shape::new(target, 0))
    }

    fn keys(&self) -> &BufferSlice<B> {
        self.keys
    }

    fn scatter(&self, window: &Scanned, to: &mut Self) -> Result<(), Error> {
        let &Scanned { device, shape, pass, ref range, starts } = window;
        let grid = pass.grid();
        let keys = self.keys.slice(range.clone());
        let values = self.values.slice(range.clone());
        let mut sorted_keys = to.keys.slice_mut(range.clone());
        let mut sorted_values = to.values.slice_mut(range.clone());
        if Self::staged_shape(device.target()).is_some() {
            let from = (&*keys, &*values);
            let to = (&mut *sorted_keys, &mut *sorted_values);
            let stage = shape.tile_len();
            return launch_in!(
                shape,
                scatter_pairs::<B, B::Staged, V>(device, grid, pass, starts, from, to, shape.counters, stage, stage)
            );
        }
        let mut destinations = device.scratch(range.len())?;
        launch_in!(
            shape,
            find_destinations::<B>(device, grid, pass, starts, &keys, &mut destinations, shape.counters)
        )?;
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
