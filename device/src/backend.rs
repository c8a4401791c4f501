//! The one trait that a back end implements. Everything above it is the same for all of them.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use spirula_compiler::Compiled;
use spirula_runtime::{Error, Target};

use crate::Element;
use crate::draw::Rasterizer;
use crate::image::{BoundHandle, Images};
use crate::limits::Limits;
use crate::profile::Timer;
use crate::promise::Promise;
use crate::record::Watch;

/// [`fill_by_copying`] writes about this much from the host.
const SEED_BYTES: usize = 16 << 10;

/// Memory, pipelines and one queue, whose work takes effect in the order of the calls.
///
/// Callers have checked each request against [`Backend::limits`], and pass only this back end's own handles. No
/// transfer or dispatch is empty. A transfer may start and end at any byte, and must leave the bytes beside it alone.
/// Other threads may use the same memory meanwhile.
pub(crate) trait Backend: Any + Send + Sync {
    /// What the device is called.
    fn name(&self) -> &str;

    /// What a module may use.
    fn target(&self) -> &Target;

    /// How large a request may be.
    fn limits(&self) -> &Limits;

    /// Whether it reports races. It runs one invocation at a time, and must see atomics as the user wrote them.
    fn finds_races(&self) -> bool {
        false
    }

    /// Allocates [`Extent::padded_bytes`] zeros.
    fn zeroed(&self, extent: Extent) -> Result<Memory, Error>;

    /// Allocates memory that holds what `encode` gives.
    fn upload(&self, extent: Extent, encode: Encode<'_>) -> Result<Memory, Error> {
        let memory = self.zeroed(extent)?;
        self.write(Address::start_of(&memory), extent, encode).map(|()| memory)
    }

    /// Queues a write of what `encode` gives.
    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error>;

    /// Queues a copy. The two ranges may be in one memory, but don't overlap.
    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error>;

    /// Queues a write of `len` copies of `element`.
    fn fill(&self, to: Address<'_>, len: usize, element: &[u8]) -> Result<(), Error> {
        fill_by_copying(self, to, len, element)
    }

    /// Waits for the work that writes the memory and reports its panic buffers, then hands `decode` the elements.
    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error>;

    /// Starts to wait for all queued work, and then to read `_from`. Without this, a thread of its own blocks instead.
    fn start_read(&self, _from: Option<(Address<'_>, Extent)>) -> Option<Result<Promise, Error>> {
        None
    }

    /// Makes a kernel ready to run.
    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error>;

    /// Queues a dispatch, and keeps what it uses alive until it is over.
    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error>;

    /// Queues a dispatch whose workgroups are counted by the first three words of `counts`, in place of its own. They
    /// are within the limits, and may be zero.
    fn dispatch_indirect(&self, dispatch: &Dispatch<'_>, counts: &Memory) -> Result<(), Error> {
        let mut words = Vec::new();
        self.download(Address::start_of(counts), Extent::COUNTS, &mut |bytes| u32::decode(bytes, &mut words))?;
        let workgroups = std::array::from_fn(|axis| words[axis]);
        if workgroups.contains(&0) { Ok(()) } else { self.dispatch(&Dispatch { workgroups, ..*dispatch }) }
    }

    /// Its textures and samplers, if it has any.
    fn images(&self) -> Option<&dyn Images> {
        None
    }

    /// What draws for it, if it can.
    fn rasterizer(&self) -> Option<&dyn Rasterizer> {
        None
    }

    /// Waits for all queued work, and reports its panic buffers and times.
    fn wait(&self) -> Result<(), Error>;
}

/// Writes a run of elements, counted from the first of the transfer, over the bytes that they take.
pub(crate) type Encode<'a> = &'a mut dyn FnMut(Range<usize>, &mut [u8]);

/// Takes the bytes of the next run of whole elements.
pub(crate) type Decode<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Error>;

/// Writes a few elements, and doubles them on the device until there are `len`.
pub(crate) fn fill_by_copying(
    backend: &(impl Backend + ?Sized),
    to: Address<'_>,
    len: usize,
    element: &[u8],
) -> Result<(), Error> {
    let element_size = element.len();
    let seed = Extent { len: len.min(SEED_BYTES.div_ceil(element_size).next_multiple_of(4)), element_size };
    backend.write(to, seed, &mut |_, bytes| {
        bytes.chunks_exact_mut(element_size).for_each(|bytes| bytes.copy_from_slice(element));
    })?;
    let mut done = seed.bytes();
    let total = len * element_size;
    while done < total {
        let bytes = done.min(total - done);
        backend.copy(to, to.plus(done), bytes)?;
        done += bytes;
    }
    Ok(())
}

/// A back end's own allocation.
pub(crate) type Memory = Handle;

/// A back end's own form of a kernel.
pub(crate) type Pipeline = Handle;

/// A shared object whose type only its back end knows.
#[derive(Clone)]
pub(crate) struct Handle(Arc<dyn Any + Send + Sync>);

impl Handle {
    pub(crate) fn new<T: Any + Send + Sync>(object: T) -> Self {
        Self(Arc::new(Arc::new(object)))
    }

    pub(crate) fn get<T: Any>(&self) -> &Arc<T> {
        self.try_get().expect("a launch checks that each buffer is from its own device")
    }

    pub(crate) fn try_get<T: Any>(&self) -> Option<&Arc<T>> {
        self.0.downcast_ref()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A byte of a back end's memory.
#[derive(Clone, Copy)]
pub(crate) struct Address<'a> {
    pub(crate) memory: &'a Memory,
    pub(crate) offset: usize,
}

impl<'a> Address<'a> {
    pub(crate) fn start_of(memory: &'a Memory) -> Self {
        Self { memory, offset: 0 }
    }

    pub(crate) fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

/// The shape of a buffer, or of a part of one. Its size in bytes is known to fit the device, and so `usize`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) len: usize,
    pub(crate) element_size: usize,
}

impl Extent {
    /// The counts of an indirect dispatch.
    pub(crate) const COUNTS: Self = Self { len: 3, element_size: 4 };

    pub(crate) fn bytes(self) -> usize {
        self.len * self.element_size
    }

    /// The bytes to allocate and bind: whole words, as a kernel may reach a byte through its word. Nothing can be
    /// bound without memory, so an empty buffer has a dummy element.
    pub(crate) fn padded_bytes(self) -> usize {
        self.bytes().max(self.element_size).max(1).next_multiple_of(4)
    }

    /// Cuts the elements into runs of about `bytes` each, each a whole number of words after the first.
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
#[derive(Clone, Copy)]
pub(crate) struct Dispatch<'a> {
    pub(crate) pipeline: &'a Pipeline,
    pub(crate) workgroups: [u32; 3],
    /// The argument block.
    pub(crate) block: &'a [u8],
    pub(crate) buffers: &'a [Binding],
    pub(crate) handles: &'a [BoundHandle],
    /// Who is given the panic buffer, if the kernel has one. A back end binds a zeroed one for this dispatch alone.
    pub(crate) watch: Option<&'a Arc<Watch>>,
    /// Who is told how long the device took, if anyone asks.
    pub(crate) timer: Option<&'a Arc<Timer>>,
}

/// A part of a buffer at its place in the kernel's interface. Two of one dispatch may overlap, even if one is
/// writable, but the kernel then keeps to different bytes of them.
#[derive(Clone)]
pub(crate) struct Binding {
    pub(crate) binding: u32,
    pub(crate) memory: Memory,
    /// Whole words, at least one, from a multiple of [`Limits::binding_alignment`].
    pub(crate) bytes: Range<usize>,
    /// Those of the memory that the kernel keeps to.
    pub(crate) view: Range<usize>,
    pub(crate) element_size: usize,
    pub(crate) writable: bool,
}

impl Binding {
    /// The whole of a buffer of words that the kernel only reads.
    pub(crate) fn read_only(binding: u32, memory: Memory, extent: Extent) -> Self {
        let bytes = 0..extent.bytes();
        Self { binding, memory, view: bytes.clone(), bytes, element_size: extent.element_size, writable: false }
    }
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
