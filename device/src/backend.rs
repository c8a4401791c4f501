//! The one trait that a back end implements. Everything above it is the same for all of them.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use spirula_compiler::Compiled;
use spirula_runtime::{Error, Target};

use crate::limits::Limits;
use crate::record::Watch;

/// Memory, pipelines and one queue, whose work takes effect in the order of the calls.
///
/// Callers have checked each request against [`Backend::limits`], and pass only this back end's own handles.
pub(crate) trait Backend: Send + Sync {
    /// What the device is called.
    fn name(&self) -> &str;

    /// What a module may use.
    fn target(&self) -> &Target;

    /// How large a request may be.
    fn limits(&self) -> &Limits;

    /// Allocates zeros.
    fn zeroed(&self, extent: Extent) -> Result<Memory, Error>;

    /// Allocates memory, and calls `fill` for the bytes of each run of elements.
    fn upload(&self, extent: Extent, fill: &mut dyn FnMut(Range<usize>, &mut [u8])) -> Result<Memory, Error>;

    /// Waits for the work that writes `memory` and reports its records, then hands `take` runs of elements in order.
    fn download(
        &self,
        memory: &Memory,
        extent: Extent,
        take: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// Makes a kernel ready to run.
    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error>;

    /// Queues a dispatch, and keeps what it uses alive until it is over.
    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error>;

    /// Waits for all queued work and reports its records.
    fn wait(&self) -> Result<(), Error>;
}

/// A back end's own allocation.
pub(crate) type Memory = Handle;

/// A back end's own form of a kernel.
pub(crate) type Pipeline = Handle;

/// A shared object whose type only its back end knows.
pub(crate) struct Handle(Box<dyn Any + Send + Sync>);

impl Handle {
    pub(crate) fn new<T: Any + Send + Sync>(object: T) -> Self {
        Self(Box::new(Arc::new(object)))
    }

    pub(crate) fn get<T: Any>(&self) -> &Arc<T> {
        self.0.downcast_ref().expect("a launch checks that each buffer is from its own device")
    }
}

/// The shape of a buffer. Its size in bytes is known to fit the device, and so `usize`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) len: usize,
    pub(crate) element_size: usize,
}

impl Extent {
    pub(crate) fn bytes(self) -> usize {
        self.len * self.element_size
    }

    /// The bytes to allocate and bind: whole words, as a kernel may reach a byte through its word. Nothing can be
    /// bound without memory, so an empty buffer has a dummy element.
    pub(crate) fn padded_bytes(self) -> usize {
        self.bytes().max(self.element_size).max(1).next_multiple_of(4)
    }

    /// Cuts the elements into runs of about `bytes` each, every one starting on a word.
    pub(crate) fn runs(self, bytes: usize) -> impl Iterator<Item = Run> {
        let step = (bytes / self.element_size.max(1)).max(1).next_multiple_of(4);
        (0..self.len).step_by(step).map(move |start| {
            let end = self.len.min(start.saturating_add(step));
            Run { elements: start..end, bytes: start * self.element_size..end * self.element_size }
        })
    }
}

/// Consecutive elements of a buffer, and where they lie.
pub(crate) struct Run {
    pub(crate) elements: Range<usize>,
    pub(crate) bytes: Range<usize>,
}

/// A box of workgroups that is within the device's limits: a launch, or part of a large one.
pub(crate) struct Dispatch<'a> {
    pub(crate) pipeline: &'a Pipeline,
    pub(crate) workgroups: [u32; 3],
    /// The argument block.
    pub(crate) block: &'a [u8],
    pub(crate) buffers: &'a [Binding<'a>],
    /// Who is given the record, if the kernel has one. A back end binds a zeroed one for this dispatch alone.
    pub(crate) watch: Option<&'a Arc<Watch>>,
}

/// A buffer at its place in the kernel's interface.
pub(crate) struct Binding<'a> {
    pub(crate) binding: u32,
    pub(crate) memory: &'a Memory,
    pub(crate) writable: bool,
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
