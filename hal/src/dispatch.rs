//! One dispatch of a kernel: what it binds, and who hears of its panic and its time.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use spirula_compiler::handle::HandleType;
use spirula_compiler::interface::PanicBuffer;

use crate::memory::{Extent, Handle, Memory};

/// A back end's own form of a kernel, or of a pair of shaders.
pub type Pipeline = Handle;

/// A box of workgroups that is within the device's limits: a launch, or part of a large one.
#[derive(Clone, Copy)]
pub struct Dispatch<'a> {
    /// What runs.
    pub pipeline: &'a Pipeline,
    /// How many along each axis.
    pub workgroups: [u32; 3],
    /// The argument block.
    pub block: &'a [u8],
    /// The storage buffers, but for the panic buffer.
    pub buffers: &'a [Binding],
    /// The images, samplers and scenes.
    pub handles: &'a [BoundHandle],
    /// Who is given the panic buffer, if the kernel has one. A back end binds a zeroed one for this dispatch alone.
    pub panic_reader: Option<&'a Arc<dyn PanicReader>>,
    /// Who is told how long the device took, if anyone asks.
    pub timer: Option<&'a Arc<Timer>>,
}

/// A part of a buffer at its place in the kernel's interface. Two of one dispatch may overlap, even if one is
/// writable, but the kernel then keeps to different bytes of them.
#[derive(Clone)]
pub struct Binding {
    /// Its number in the interface.
    pub binding: u32,
    /// The whole buffer.
    pub memory: Memory,
    /// What to bind: whole words, at least one, from a multiple of the limits' `binding_alignment`.
    pub bytes: Range<usize>,
    /// The bytes of the memory that the kernel keeps to. They go beyond those if it has their address.
    pub view: Range<usize>,
    /// The bytes in an element.
    pub element_size: usize,
    /// Whether the kernel may write to it.
    pub writable: bool,
}

impl Binding {
    /// The whole of a buffer of words that the kernel only reads.
    pub fn read_only(binding: u32, memory: Memory, extent: Extent) -> Self {
        let bytes = 0..extent.bytes();
        Self { binding, memory, view: bytes.clone(), bytes, element_size: extent.element_size, writable: false }
    }
}

/// A back end's image, sampler or scene at its place in the kernel's interface.
pub struct BoundHandle {
    /// Its number in the interface.
    pub binding: u32,
    /// What the kernel takes it for.
    pub ty: HandleType,
    /// What [`Images`](crate::Images) or [`RayTracing`](crate::RayTracing) made.
    pub object: Handle,
}

/// Takes the panic and the prints of a dispatch. Until each clone is dropped, the launch counts as one that may fail.
pub trait PanicReader: Send + Sync {
    /// The binding and the layout of the panic buffer.
    fn buffer(&self) -> &PanicBuffer;

    /// Reads the panic buffer of a dispatch that is over, given the `word` at each offset. It runs no code of the
    /// user's, so a back end may hold its locks.
    fn read(&self, word: &dyn Fn(u32) -> u32);
}

/// Adds up the times of the dispatches of one launch, in nanoseconds.
#[derive(Default)]
pub struct Timer(AtomicU64);

impl Timer {
    /// Counts one dispatch.
    pub fn add(&self, duration: Duration) {
        self.0.fetch_add(duration.as_nanos() as u64, Relaxed);
    }

    /// The sum so far.
    pub fn total(&self) -> Duration {
        Duration::from_nanos(self.0.load(Relaxed))
    }

    /// Runs `work`, by the host's clock if there is a `timer`.
    pub fn time<R>(timer: Option<&Arc<Self>>, work: impl FnOnce() -> R) -> R {
        let started = timer.map(|timer| (timer, Instant::now()));
        let outcome = work();
        started.inspect(|(timer, start)| timer.add(start.elapsed()));
        outcome
    }
}
