//! Fits the workgroups that scatter keys to a target.

use super::rank::{BATCH, MASK_LANES, PAIRS, Shared, WIDE_GROUP};
use spirula::{Capability, Target, size_on_device};

/// A tile of this many keys has runs of 16 with one digit, which are long enough to write at full speed.
const LONGEST_TILE: u32 = 4096;

/// A larger tile would leave room for too few workgroups on a GPU's core.
const MOST_STAGE_BYTES: usize = 24 << 10;

/// A wide workgroup needs this much memory for a tile that is worth its while.
const BYTES_FOR_WIDE_GROUP: u32 = 32 << 10;

/// The counters of narrower subgroups would leave no room for the tile.
const NARROWEST_TEAM: u32 = 8;

/// The narrowest subgroups that there are counters for, where the driver chooses among sizes.
const NARROWEST_LIKELY_SUBGROUP: u32 = 16;

/// The workgroup memory that is left for the compiler's own use.
const SPARE_BYTES: usize = 64;

/// The size of a workgroup and of its memory.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// `PAIRS` or `WIDE_GROUP`.
    pub(super) invocations: u32,
    /// The words of all teams' counters.
    pub(super) counters: usize,
    /// The batches of each invocation in the longest tile that fits, which is none if the elements are too large.
    pub(super) batches: u32,
}

impl Shape {
    /// The shape for a tile whose elements each take `staged_bytes` of workgroup memory.
    pub(super) fn new(target: &Target, staged_bytes: usize) -> Self {
        let limits = target.limits();
        let has_ballots = target.has(Capability::GroupNonUniformBallot);
        let subgroup = limits.subgroup_size.unwrap_or(NARROWEST_LIKELY_SUBGROUP);
        let lanes = if has_ballots && subgroup >= NARROWEST_TEAM { subgroup.min(MASK_LANES) } else { MASK_LANES };
        let is_wide = limits.workgroup_invocations.min(limits.workgroup_size[0]) >= WIDE_GROUP
            && limits.workgroup_bytes >= BYTES_FOR_WIDE_GROUP
            && lanes > NARROWEST_TEAM;
        let invocations = if is_wide { WIDE_GROUP } else { PAIRS };
        let counters = (invocations / lanes * PAIRS) as usize;
        let taken = size_on_device::<Shared>() + counters * size_of::<u32>() + SPARE_BYTES;
        let stage_bytes = (limits.workgroup_bytes as usize).saturating_sub(taken).min(MOST_STAGE_BYTES);
        let tile_len = LONGEST_TILE.min((stage_bytes / staged_bytes.max(1)) as u32);
        Self { invocations, counters, batches: tile_len / (invocations * BATCH as u32) }
    }

    /// The keys in one batch of each invocation.
    pub(super) fn batch_len(self) -> u32 {
        self.invocations * BATCH as u32
    }

    /// The keys in the longest tile.
    pub(super) fn tile_len(self) -> usize {
        (self.batches * self.batch_len()) as usize
    }
}
