//! Buffers and views without their types, as commands hold them.

use std::fmt;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use spirula_hal::{Address, Extent, Memory};
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::panics::{Footprint, Taints, Usage};
use crate::pipelines::Pipelines;
use crate::shared::Shared;

/// A buffer without its type.
pub(crate) struct Storage {
    pub(crate) memory: Memory,
    pub(crate) extent: Extent,
    pub(crate) taints: Taints,
    /// The bytes of the memory, if it goes back to the device's pool.
    pub(crate) scratch_capacity: Option<usize>,
    /// Those of the handle that made it.
    pub(crate) pipelines: Arc<Pipelines>,
    pub(crate) device: Arc<Shared>,
}

impl Storage {
    pub(crate) fn new(device: &Device, memory: Memory, extent: Extent) -> Self {
        let Device { shared: device, pipelines } = device.clone();
        Self { memory, extent, taints: Taints::default(), scratch_capacity: None, pipelines, device }
    }
}

/// A view without its type.
#[derive(Clone)]
pub(crate) struct RawSlice {
    pub(crate) storage: Arc<Storage>,
    /// After a cast it is not the storage's.
    pub(crate) element_size: usize,
    /// In steps of that size from the start of the storage.
    elements: Result<Range<usize>, Flaw>,
}

/// Why a view can't be used.
#[derive(Clone, Copy)]
enum Flaw {
    /// One end lies beyond `limit`.
    OutOfRange { end: &'static str, index: usize, limit: usize },
    /// It is cast from these bytes of the buffer, which `element_size` doesn't divide.
    Indivisible { start: usize, end: usize, element_size: usize },
}

impl RawSlice {
    pub(crate) fn whole(storage: Storage) -> Self {
        let Extent { len, element_size } = storage.extent;
        Self { storage: Arc::new(storage), element_size, elements: Ok(0..len) }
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
                Err(Flaw::OutOfRange { end: "end", index: end, limit: outer.len() })
            } else if start > end {
                Err(Flaw::OutOfRange { end: "start", index: start, limit: end })
            } else {
                Ok(outer.start + start..outer.start + end)
            }
        });
        Self { storage: self.storage.clone(), element_size: self.element_size, elements }
    }

    /// The same bytes, as elements of another size.
    pub(crate) fn cast(&self, element_size: usize) -> Self {
        let elements = self.elements.clone().and_then(|own| {
            let [start, end] = [own.start, own.end].map(|index| index * self.element_size);
            if start.is_multiple_of(element_size) && end.is_multiple_of(element_size) {
                Ok(start / element_size..end / element_size)
            } else {
                Err(Flaw::Indivisible { start, end, element_size })
            }
        });
        Self { storage: self.storage.clone(), element_size, elements }
    }

    pub(crate) fn len(&self) -> usize {
        self.elements.as_ref().map_or(0, Range::len)
    }

    /// Its place in the buffer. An error says that it is `what`.
    pub(crate) fn elements(&self, what: impl FnOnce() -> String) -> Result<Range<usize>, Error> {
        self.elements.clone().map_err(|flaw| match flaw {
            Flaw::OutOfRange { end, index, limit } => {
                Error::limit(format!("elements before the {end} of {}", what()), index as u64, limit as u64)
            }
            Flaw::Indivisible { start, end, element_size } => Misuse::Mismatch.error(format!(
                "{} is cast from bytes {start}..{end} of its buffer, and both must be multiples of {element_size}, \
                 the size of its elements",
                what()
            )),
        })
    }

    /// Its first byte and its shape.
    pub(crate) fn locate(&self) -> Result<(Address<'_>, Extent), Error> {
        let elements = self.elements(|| "a view".into())?;
        let element_size = self.element_size;
        let start = Address { memory: &self.storage.memory, offset: elements.start * element_size };
        Ok((start, Extent { len: elements.len(), element_size }))
    }

    /// `footprint`, for a command that also reads this.
    pub(crate) fn read_in(&self, footprint: Footprint) -> Footprint {
        footprint.with(&self.storage.taints, Usage::Read)
    }

    /// `footprint`, for a transfer that also writes every element of this.
    pub(crate) fn written_in(&self, footprint: Footprint) -> Footprint {
        let is_whole = self.len() * self.element_size == self.storage.extent.bytes();
        footprint.with(&self.storage.taints, if is_whole { Usage::Overwrite } else { Usage::Change })
    }

    pub(crate) fn check_device(&self, device: &Shared, what: impl FnOnce() -> String) -> Result<(), Error> {
        device.check_owns(&self.storage.device, "upload it to", what)
    }

    pub(crate) fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(name).field("len", &self.len()).field("device", &self.storage.device.name()).finish()
    }
}
