//! How a workgroup shares the loading of a slab of a factor: some lines by some depths.
//!
//! Neighbouring invocations take neighbouring packs in either direction of packing, so their loads coalesce. A kernel
//! fetches the next slab into registers before it multiplies the current one, which hides the loads' latency.

use spirula::prelude::*;

use super::Factor;
use super::packs::{Reader, WIDTH};

/// The part of one factor that a workgroup multiplies. It is walked in slabs of `lines` by `depth`.
#[device]
pub(super) struct Panel<'a, T> {
    pub factor: Reader<'a, T>,
    pub first_line: u32,
    pub lines: u32,
    pub depth: u32,
}

/// Where the first element of a pack lies in a slab.
#[device]
pub(super) struct Place {
    pub line: u32,
    pub depth: u32,
}

#[device]
impl<T: Factor> Panel<'_, T> {
    pub fn slabs(&self) -> u32 {
        self.factor.steps().div_ceil(self.depth / 4)
    }

    /// The place of the pack that this invocation takes in its turn number `turn`.
    pub fn place(&self, turn: usize) -> Place {
        let index = turn as u32 * workgroup_size().x + local_id().x;
        if self.factor.is_along_depth {
            let packs = self.depth / 4;
            Place { line: index / packs % self.lines, depth: index % packs * 4 }
        } else {
            let packs = self.lines / 4;
            Place { line: index % packs * 4, depth: index / packs % self.depth }
        }
    }

    /// This invocation's packs of a slab. They are zeros beyond the factor.
    pub fn fetch<const TURNS: usize>(&self, slab: u32) -> [[T; WIDTH]; TURNS] {
        core::array::from_fn(|turn| {
            let place = self.place(turn);
            let line = self.first_line + place.line;
            let depth = slab * self.depth + place.depth;
            if self.factor.is_along_depth {
                self.factor.pack(line, depth / 4)
            } else {
                self.factor.pack(line / 4, depth)
            }
        })
    }
}
