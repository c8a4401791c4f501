//! Where the lanes that are not running stand, and why.

use crate::mask::{Mask, Masks, Split};

#[derive(Default)]
pub(super) struct Schedule {
    pub(super) ready: Queue,
    /// Those that wait for the rest of their workgroup, each at the block after its barrier.
    pub(super) at_barriers: Queue,
    /// Whole subgroups that stand aside, because one of their lanes may be waiting for another invocation.
    pub(super) suspended: Queue,
}

/// Lanes by the block that they will run next, with the earliest block last.
#[derive(Default)]
pub(super) struct Queue(Vec<(usize, Mask)>);

impl Queue {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn lanes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|(_, mask)| mask.lanes())
    }

    #[inline]
    pub(super) fn add(&mut self, block: usize, mask: Mask, masks: &mut Masks) {
        match self.0.binary_search_by(|(other, _)| block.cmp(other)) {
            Ok(at) => masks.join(&mut self.0[at].1, mask),
            Err(at) => self.0.insert(at, (block, mask)),
        }
    }

    #[inline]
    pub(super) fn take_earliest(&mut self) -> Option<(usize, Mask)> {
        self.0.pop()
    }

    pub(super) fn move_all(&mut self, to: &mut Self, masks: &mut Masks) {
        self.0.drain(..).for_each(|(block, mask)| to.add(block, mask, masks));
    }

    /// Moves the lanes that are `chosen`, each to the same block of another queue.
    pub(super) fn move_some(&mut self, to: &mut Self, masks: &mut Masks, chosen: impl Fn(usize) -> bool) {
        for (block, mask) in std::mem::take(&mut self.0) {
            match masks.split_by(mask, &chosen) {
                Split::AllTrue(all) => to.add(block, all, masks),
                Split::AllFalse(all) => self.0.push((block, all)),
                Split::Both { yes, no } => {
                    to.add(block, yes, masks);
                    self.0.push((block, no));
                }
            }
        }
    }
}
