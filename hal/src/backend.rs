//! The one trait that a back end implements. Everything above it is the same for all of them.

use std::any::Any;

use spirula_compiler::{Api, Compiled};
use spirula_runtime::{Error, Target};

use crate::dispatch::{Dispatch, Pipeline};
use crate::draw::Rasterizer;
use crate::image::Images;
use crate::limits::DeviceLimits;
use crate::memory::{Address, Decode, Encode, Extent, Memory};
use crate::promise::Promise;
use crate::ray_tracing::RayTracing;
use crate::statistics::Statistics;

/// [`fill_by_copying`] writes about this much from the host.
const SEED_BYTES: usize = 16 << 10;

/// What a device is and takes. It stays the same for as long as the device is open.
pub struct DeviceInfo {
    /// What the device is called.
    pub name: String,
    /// What it is.
    pub kind: crate::DeviceKind,
    /// How its kernels are compiled.
    pub api: Api,
    /// What a module may use.
    pub target: Target,
    /// How large a request may be.
    pub limits: DeviceLimits,
}

/// Memory, pipelines and one queue, whose work takes effect in the order of the calls.
///
/// Callers have checked each request against [`DeviceInfo::limits`], and pass only this back end's own handles. No
/// transfer or dispatch is empty. A transfer may start and end at any byte, and must leave the bytes beside it alone.
/// Other threads may use the same memory meanwhile.
pub trait Backend: Any + Send + Sync {
    /// The device's name, API, target and limits.
    fn info(&self) -> &DeviceInfo;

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

    /// The same, for a caller that wants all the bytes at once.
    fn download_bytes(&self, from: Address<'_>, extent: Extent) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(extent.bytes()).map_err(|_| Error::OutOfMemory)?;
        self.download(from, extent, &mut |run| {
            bytes.extend_from_slice(run);
            Ok(())
        })?;
        Ok(bytes)
    }

    /// Starts to wait for all queued work, and then to read `_from`. Without this, a thread of its own blocks instead.
    fn start_read(&self, _from: Option<(Address<'_>, Extent)>) -> Option<Result<Promise, Error>> {
        None
    }

    /// Makes a kernel ready to run.
    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error>;

    /// What the driver makes of a kernel, if it can be asked.
    fn statistics(&self, _kernel: &Compiled) -> Option<Result<Statistics, Error>> {
        None
    }

    /// The device address of `memory`, if the target has `PhysicalStorageBufferAddresses`.
    fn address(&self, _memory: &Memory) -> Option<u64> {
        None
    }

    /// Queues a dispatch, and keeps what it uses alive until it is over.
    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error>;

    /// Queues a dispatch whose workgroups are counted by the first three words of `counts`, in place of its own. They
    /// are within the limits, and may be zero.
    fn dispatch_indirect(&self, dispatch: &Dispatch<'_>, counts: &Memory) -> Result<(), Error> {
        let bytes = self.download_bytes(Address::start_of(counts), Extent::of_words(3))?;
        let workgroups = std::array::from_fn(|axis| u32::from_ne_bytes(bytes.as_chunks().0[axis]));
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

    /// What builds its acceleration structures, if the target has `RayQueryKHR`.
    fn ray_tracing(&self) -> Option<&dyn RayTracing> {
        None
    }

    /// Waits for all queued work, and reports its panic buffers and times.
    fn wait(&self) -> Result<(), Error>;
}

/// Writes a few elements, and doubles them on the device until there are `len`.
pub fn fill_by_copying(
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
