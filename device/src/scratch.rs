//! Memory for temporary results, which a device keeps from one use to the next.
//!
//! A block comes back when the last view or recorded command that has it is gone. Launches that use it may still be
//! queued then, which does no harm: those of its next user take effect after them.

use std::sync::Mutex;

use spirula_hal::{Extent, Memory, lock};
use spirula_runtime::Error;

use crate::device::Device;
use crate::element::Element;
use crate::raw_slice::{RawSlice, Storage};
use crate::view::BufferViewMut;

/// Smaller requests get this much, so that they can share blocks.
const SMALLEST_BLOCK: usize = 4096;

/// The blocks that nobody is using.
#[derive(Default)]
pub(crate) struct ScratchPool(Mutex<Vec<Block>>);

struct Block {
    memory: Memory,
    capacity: usize,
}

impl ScratchPool {
    /// An idle block of at least `bytes`, and less than twice that.
    ///
    /// Failing that, one that is a little too small is freed, since the new block will serve its users too. So sizes
    /// that grow step by step leave no more than a block for each power of two.
    fn take(&self, bytes: usize) -> Option<Block> {
        let mut idle = lock(&self.0);
        let is_similar = |block: &Block| block.capacity.next_power_of_two() == bytes.next_power_of_two();
        let fitting = idle.iter().position(|block| is_similar(block) && block.capacity >= bytes);
        let position = fitting.or_else(|| idle.iter().position(is_similar))?;
        Some(idle.swap_remove(position)).filter(|block| block.capacity >= bytes)
    }

    /// Frees every idle block, and gives their bytes.
    pub(crate) fn release(&self) -> usize {
        let idle = std::mem::take(&mut *lock(&self.0));
        idle.iter().map(|block| block.capacity).sum()
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some(capacity) = self.scratch_capacity {
            lock(&self.device.scratch.0).push(Block { memory: self.memory.clone(), capacity });
        }
    }
}

impl Device {
    /// Memory for `len` temporary elements, whose values are unspecified until they are written.
    ///
    /// Once the view is dropped, the device keeps its memory for a later call. It frees what it keeps when it has no
    /// room for another buffer, and at [`release_scratch`](Self::release_scratch).
    ///
    /// # Errors
    ///
    /// As for [`upload`](Self::upload).
    pub fn scratch<T: Element>(&self, len: usize) -> Result<BufferViewMut<'static, T>, Error> {
        let shared = &self.shared;
        let extent = shared.extent(len, T::LAYOUT.size)?;
        let bytes = extent.padded_bytes().max(SMALLEST_BLOCK);
        let Block { memory, capacity } = match shared.scratch.take(bytes) {
            Some(block) => block,
            None => {
                // Up to an eighth more, so that a slightly larger request needs no new block.
                let capacity = bytes.next_multiple_of(bytes.next_power_of_two() / 16).min(shared.most_bytes());
                Block { memory: shared.allocate(|backend| backend.zeroed(Extent::of_words(capacity / 4)))?, capacity }
            }
        };
        let mut storage = Storage::new(self, memory, extent);
        storage.scratch_capacity = Some(capacity);
        Ok(BufferViewMut::of(RawSlice::whole(storage)))
    }

    /// Frees the [`scratch`](Self::scratch) memory that is not in use, and gives its size in bytes.
    pub fn release_scratch(&self) -> usize {
        self.shared.scratch.release()
    }
}
