//! Which commands need a barrier between them: those that share bytes of a buffer, if one of them writes.

use std::ops::Range;
use std::sync::PoisonError;

use spirula_hal::Binding;

use crate::memory::{RawBuffer, widened};

/// A point in the queue: the number of batches up to it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Ticket(pub(crate) u64);

/// How a command uses a buffer.
#[derive(Clone)]
pub(crate) struct Access<'a> {
    pub(crate) buffer: &'a RawBuffer,
    pub(crate) bytes: Range<u64>,
    pub(crate) writes: bool,
}

/// How commands have used one buffer.
#[derive(Default)]
pub(crate) struct Uses {
    /// The queue's epoch that the two ranges are from. Each is the least that covers all accesses of its kind.
    epoch: u64,
    read: Range<u64>,
    written: Range<u64>,
    /// When the last command that writes the buffer is over.
    pub(crate) last_write: Ticket,
}

impl<'a> Access<'a> {
    pub(crate) fn of(binding: &'a Binding) -> Self {
        let bytes = binding.bytes.start..binding.bytes.end.max(binding.view.end.next_multiple_of(4));
        Self { buffer: binding.memory.get::<RawBuffer>(), bytes: widened(&bytes), writes: binding.writable }
    }

    pub(crate) fn reading_all(buffer: &'a RawBuffer) -> Self {
        Self { buffer, bytes: 0..buffer.size, writes: false }
    }

    /// Whether it must wait for a command of `epoch`.
    pub(crate) fn conflicts(&self, epoch: u64) -> bool {
        let uses = self.buffer.uses.read().unwrap_or_else(PoisonError::into_inner);
        let meets = |used: &Range<u64>| used.start < self.bytes.end && self.bytes.start < used.end;
        uses.epoch == epoch && (meets(&uses.written) || (self.writes && meets(&uses.read)))
    }

    /// Remembers it as that of a command of `epoch`, which is over at `ticket`.
    pub(crate) fn note(self, epoch: u64, ticket: Ticket) {
        let uses = &mut *self.buffer.uses.write().unwrap_or_else(PoisonError::into_inner);
        if uses.epoch != epoch {
            *uses = Uses { epoch, last_write: uses.last_write, ..Uses::default() };
        }
        if self.writes {
            uses.last_write = ticket;
        }
        let used = if self.writes { &mut uses.written } else { &mut uses.read };
        *used =
            if used.is_empty() { self.bytes } else { used.start.min(self.bytes.start)..used.end.max(self.bytes.end) };
    }
}
