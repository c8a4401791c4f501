//! Which commands need a barrier between them: those that share bytes of a buffer, if one of them writes.

use std::ops::Range;
use std::sync::PoisonError;

use super::memory::RawBuffer;
use super::queue::Ticket;

/// How a command uses a buffer.
#[derive(Clone)]
pub(super) struct Access<'a> {
    pub(super) buffer: &'a RawBuffer,
    pub(super) bytes: Range<u64>,
    pub(super) writes: bool,
}

/// How commands have used one buffer.
#[derive(Default)]
pub(super) struct Uses {
    /// The queue's epoch that the two ranges are from. Each is the least that covers all accesses of its kind.
    epoch: u64,
    read: Range<u64>,
    written: Range<u64>,
    /// When the last command that writes the buffer is over.
    pub(super) last_write: Ticket,
}

impl Access<'_> {
    /// Whether it must wait for a command of `epoch`.
    pub(super) fn conflicts(&self, epoch: u64) -> bool {
        let uses = self.buffer.uses.read().unwrap_or_else(PoisonError::into_inner);
        let meets = |used: &Range<u64>| used.start < self.bytes.end && self.bytes.start < used.end;
        uses.epoch == epoch && (meets(&uses.written) || (self.writes && meets(&uses.read)))
    }

    /// Remembers it as that of a command of `epoch`, which is over at `ticket`.
    pub(super) fn note(self, epoch: u64, ticket: Ticket) {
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
