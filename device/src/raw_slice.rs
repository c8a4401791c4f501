//! Buffers and views without their types, as commands hold them.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use spirula_hal::{Address, Extent, Memory};
use spirula_runtime::Error;

use crate::panics::{Footprint, Taints, Usage};
use crate::shared::Shared;

/// A buffer without its type.
pub(crate) struct Storage {
    pub(crate) memory: Memory,
    pub(crate) extent: Extent,
    pub(crate) taints: Taints,
    pub(crate) device: Arc<Shared>,
}

/// A view without its type.
#[derive(Clone)]
pub(crate) struct RawSlice {
    pub(crate) storage: Arc<Storage>,
    elements: Result<Range<usize>, OutOfRange>,
}

/// One end of a view lies beyond `limit`.
#[derive(Clone, Copy)]
struct OutOfRange {
    end: &'static str,
    index: usize,
    limit: usize,
}

impl RawSlice {
    pub(crate) fn whole(storage: Storage) -> Self {
        Self { elements: Ok(0..storage.extent.len), storage: Arc::new(storage) }
    }

    pub(crate) fn part(&self, range: impl RangeBounds<usize>) -> Self {
        let elements = self.elements.clone().and_then(|outer| {
            let start = match range.start_bound() {
                Bound::Included(&start) => start,
                Bound::Excluded(&before) => before.saturating_add(1),
                Bound::Unbounded => 0,
            };
            let end = match range.end_bound() {
                Bound::Included(&last) => last.saturating_add(1),
                Bound::Excluded(&end) => end,
                Bound::Unbounded => outer.len(),
            };
            if end > outer.len() {
                Err(OutOfRange { end: "end", index: end, limit: outer.len() })
            } else if start > end {
                Err(OutOfRange { end: "start", index: start, limit: end })
            } else {
                Ok(outer.start + start..outer.start + end)
            }
        });
        Self { storage: self.storage.clone(), elements }
    }

    pub(crate) fn len(&self) -> usize {
        self.elements.as_ref().map_or(0, Range::len)
    }

    /// Its place in the buffer. An error says that it is `what`.
    pub(crate) fn elements(&self, what: impl FnOnce() -> String) -> Result<Range<usize>, Error> {
        self.elements.clone().map_err(|OutOfRange { end, index, limit }| {
            Error::limit(format!("elements before the {end} of {}", what()), index as u64, limit as u64)
        })
    }

    /// Its first byte and its shape.
    pub(crate) fn locate(&self) -> Result<(Address<'_>, Extent), Error> {
        let elements = self.elements(|| "a view".into())?;
        let element_size = self.storage.extent.element_size;
        let start = Address { memory: &self.storage.memory, offset: elements.start * element_size };
        Ok((start, Extent { len: elements.len(), element_size }))
    }

    /// `footprint`, for a command that also reads this.
    pub(crate) fn read_in(&self, footprint: Footprint) -> Footprint {
        footprint.with(&self.storage.taints, Usage::Read)
    }

    /// `footprint`, for a transfer that also writes every element of this.
    pub(crate) fn written_in(&self, footprint: Footprint) -> Footprint {
        let is_whole = self.len() == self.storage.extent.len;
        footprint.with(&self.storage.taints, if is_whole { Usage::Overwrite } else { Usage::Change })
    }

    pub(crate) fn check_device(&self, device: &Shared, what: impl FnOnce() -> String) -> Result<(), Error> {
        device.check_owns(&self.storage.device, "upload it to", what)
    }

    pub(crate) fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("len", &self.len()).field("device", &self.storage.device.name()).finish()
    }
}
