//! Moves bytes between host and device: in place where they share memory, and otherwise through staging buffers.

use std::ops::Range;
use std::sync::{Arc, PoisonError};

use ash::vk;
use spirula_hal::{Address, Decode, Encode, Extent};
use spirula_runtime::Error;

use crate::Vulkan;
use crate::batch::{Batch, Cost};
use crate::hazards::{Access, Ticket};
use crate::heaps::Placement;
use crate::memory::{RawBuffer, widened};

/// A transfer moves in runs of this size, so that host and device copy at the same time in little memory.
const STAGING_BYTES: usize = 4 << 20;

/// A write of up to this size travels with its batch, and needs no staging buffer.
const SMALL_WRITE_BYTES: usize = 32 << 10;

/// A run of a download that is on its way to the host.
struct Arriving {
    staging: Arc<RawBuffer>,
    ticket: Ticket,
}

impl Vulkan {
    /// Queues a copy to `bytes` of `to`, of as many from byte `start` of `from`.
    pub(crate) fn transfer(
        &self,
        from: &Arc<RawBuffer>,
        start: usize,
        to: &Arc<RawBuffer>,
        bytes: Range<usize>,
    ) -> Result<Ticket, Error> {
        let read = widened(&(start..start + bytes.len()));
        let written = widened(&bytes);
        let region = vk::BufferCopy { src_offset: read.start, dst_offset: written.start, size: bytes.len() as u64 };
        let accesses =
            [Access { buffer: from, bytes: read, writes: false }, Access { buffer: to, bytes: written, writes: true }];
        self.queue.record_transfer(Cost::of_transfer(region.size), &accesses, |batch| batch.copy(from, to, region))
    }

    pub(crate) fn fill_words(&self, to: Address<'_>, bytes: usize, word: u32) -> Result<(), Error> {
        let access = writing(to, bytes);
        let words = access.bytes.clone();
        let fill = |batch: &mut Batch| batch.fill(to.memory.get(), words, word);
        self.queue.record_transfer(Cost::of_transfer(bytes as u64), &[access], fill).map(drop)
    }

    pub(crate) fn send(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        if extent.bytes() <= SMALL_WRITE_BYTES {
            let access = writing(to, extent.bytes());
            let bytes = access.bytes.clone();
            let write = |batch: &mut Batch| batch.write(to.memory.get(), bytes, |bytes| encode(0..extent.len, bytes));
            return self.queue.record_transfer(Cost::of_small_write(extent.bytes()), &[access], write).map(drop);
        }
        for run in extent.runs(STAGING_BYTES) {
            let mut staging = self.allocate(run.bytes.len(), Placement::Host)?;
            // SAFETY: the buffer is new.
            encode(run.elements, &mut unsafe { staging.bytes_mut() }[..run.bytes.len()]);
            let bytes = to.offset + run.bytes.start..to.offset + run.bytes.end;
            self.transfer(&Arc::new(staging), 0, to.memory.get(), bytes)?;
        }
        Ok(())
    }

    pub(crate) fn receive(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        let buffer = from.memory.get::<RawBuffer>();
        if buffer.is_cached() {
            let ticket = self.queue.end();
            self.queue.wait(ticket)?;
            let uses = buffer.uses.read().unwrap_or_else(PoisonError::into_inner);
            // Another thread may have queued a write meanwhile, by a replay or to another view.
            if uses.last_write <= ticket {
                // SAFETY: every command that writes the buffer is over, and none can be queued while `uses` is locked.
                return decode(&unsafe { buffer.bytes() }[from.offset..][..extent.bytes()]);
            }
        }
        let fetch = |bytes: Range<usize>| -> Result<Arriving, Error> {
            let staging = Arc::new(self.allocate(bytes.len(), Placement::Host)?);
            Ok(Arriving {
                ticket: self.transfer(buffer, from.offset + bytes.start, &staging, 0..bytes.len())?,
                staging,
            })
        };
        let mut runs = extent.runs(STAGING_BYTES).map(|run| fetch(run.bytes)).peekable();
        while let Some(run) = runs.next() {
            let Arriving { staging, ticket } = run?;
            // Queues the next run, for the device to copy while the host takes this one.
            runs.peek();
            self.queue.wait(ticket)?;
            // SAFETY: the one command that writes this buffer is over.
            decode(&unsafe { staging.bytes() }[..staging.size as usize])?;
        }
        Ok(())
    }
}

fn writing(to: Address<'_>, bytes: usize) -> Access<'_> {
    Access { buffer: to.memory.get::<RawBuffer>(), bytes: widened(&(to.offset..to.offset + bytes)), writes: true }
}
