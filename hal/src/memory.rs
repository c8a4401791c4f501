//! A back end's objects, and the places and shapes of transfers.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use spirula_runtime::Error;

/// Writes a run of elements, counted from the first of the transfer, over the bytes that they take.
pub type Encode<'a> = &'a mut dyn FnMut(Range<usize>, &mut [u8]);

/// Takes the bytes of the next run of whole elements.
pub type Decode<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Error>;

/// A back end's own allocation.
pub type Memory = Handle;

/// A shared object whose type only its back end knows.
#[derive(Clone)]
pub struct Handle(Arc<dyn Any + Send + Sync>);

impl Handle {
    /// Hides the type of `object`.
    pub fn new<T: Any + Send + Sync>(object: T) -> Self {
        Self(Arc::new(Arc::new(object)))
    }

    /// The object, which must be a `T`.
    pub fn get<T: Any>(&self) -> &Arc<T> {
        self.try_get().expect("a launch checks that each buffer is from its own device")
    }

    /// The object, if it is a `T`.
    pub fn try_get<T: Any>(&self) -> Option<&Arc<T>> {
        self.0.downcast_ref()
    }

    /// Whether both are handles to one object.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A byte of a back end's memory.
#[derive(Clone, Copy)]
pub struct Address<'a> {
    /// The allocation.
    pub memory: &'a Memory,
    /// The bytes before it.
    pub offset: usize,
}

impl<'a> Address<'a> {
    /// The first byte.
    pub fn start_of(memory: &'a Memory) -> Self {
        Self { memory, offset: 0 }
    }

    /// The byte that is so much further on.
    pub fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

/// The shape of a buffer, or of a part of one. Its size in bytes is known to fit the device, and so `usize`.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The number of elements.
    pub len: usize,
    /// The bytes in each.
    pub element_size: usize,
}

impl Extent {
    /// That of so many `u32`.
    pub const fn of_words(len: usize) -> Self {
        Self { len, element_size: 4 }
    }

    /// The bytes in all.
    pub fn bytes(self) -> usize {
        self.len * self.element_size
    }

    /// The bytes to allocate and bind: whole words, as a kernel may reach a byte through its word. Nothing can be
    /// bound without memory, so an empty buffer has a dummy element.
    pub fn padded_bytes(self) -> usize {
        self.bytes().max(self.element_size).max(1).next_multiple_of(4)
    }

    /// Cuts the elements into runs of about `bytes` each, each a whole number of words after the first.
    pub fn runs(self, bytes: usize) -> impl Iterator<Item = Run> {
        let step = (bytes / self.element_size.max(1)).max(1).next_multiple_of(4);
        (0..self.len).step_by(step).map(move |start| {
            let end = self.len.min(start.saturating_add(step));
            Run { elements: start..end, bytes: start * self.element_size..end * self.element_size }
        })
    }
}

/// Consecutive elements of a buffer, and where they lie.
pub struct Run {
    /// Their indices.
    pub elements: Range<usize>,
    /// Their bytes.
    pub bytes: Range<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_cover_the_buffer_and_start_on_words() {
        let runs: Vec<_> = Extent { len: 21, element_size: 3 }.runs(20).map(|run| (run.elements, run.bytes)).collect();
        assert_eq!(runs, [(0..8, 0..24), (8..16, 24..48), (16..21, 48..63)]);
    }

    #[test]
    fn padding_gives_whole_words_and_a_dummy_element() {
        let padded = |len, element_size| Extent { len, element_size }.padded_bytes();
        assert_eq!([padded(0, 1), padded(0, 8), padded(5, 1), padded(3, 4)], [4, 8, 8, 12]);
    }
}
