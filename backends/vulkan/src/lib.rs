//! The Vulkan back end: device-local buffers, and one queue of transfers and dispatches.

mod batch;
mod capacity;
mod context;
mod descriptors;
mod draw_pipeline;
mod failure;
mod features;
mod fence;
mod graphics;
mod hazards;
mod heaps;
mod image;
mod instance;
mod loader;
mod memory;
mod owned;
mod pipeline;
mod queue;
mod rasterizer;
#[cfg(feature = "ray-tracing")]
mod ray_tracing;
mod statistics;
#[cfg(test)]
mod tests;
mod timestamps;
mod transfer;

use std::sync::Arc;

use ash::vk;
use spirula_compiler::{Api, Compiled};
use spirula_hal::{
    AdapterInfo, Address, Backend, Decode, DeviceInfo, Dispatch, Encode, Extent, Handle, Images, Memory, Pipeline,
    Rasterizer, Statistics, Timer, fill_by_copying,
};
use spirula_runtime::Error;

use self::batch::Cost;
use self::context::Context;
use self::features::Features;
use self::graphics::Graphics;
use self::hazards::Access;
use self::heaps::Placement;
use self::instance::Instance;
use self::memory::RawBuffer;
use self::pipeline::ComputePipeline;
use self::queue::Queue;

/// An open Vulkan device.
pub struct Vulkan {
    info: DeviceInfo,
    graphics: Graphics,
    #[cfg(feature = "ray-tracing")]
    builds: ray_tracing::BuildProperties,
    queue: Queue,
    context: Arc<Context>,
}

impl Vulkan {
    /// The devices that can compute, the best first.
    pub fn adapters() -> Result<Vec<AdapterInfo>, Error> {
        let instance = Instance::new(features::NEWEST)?;
        Ok(instance.adapters()?.iter().map(|adapter| features::describe(&instance, adapter)).collect())
    }

    /// Opens the one at `index` among those.
    pub fn open(index: usize) -> Result<Self, Error> {
        Self::open_in(Instance::new(features::NEWEST)?, index, |_| {})
    }

    /// Tests put faults into the driver's functions, in the `instance` and by `adjust`.
    fn open_in(instance: Instance, index: usize, adjust: impl FnOnce(&mut Context)) -> Result<Self, Error> {
        let adapter = instance.adapters()?.into_iter().nth(index);
        let adapter = adapter.ok_or_else(|| Error::NoDevice("the Vulkan device has gone".into()))?;
        let (device, features) = Features::open(&instance, &adapter)?;
        let limits = features.limits(&instance, &adapter);
        let graphics = Graphics::of(&instance, &adapter);
        #[cfg(feature = "ray-tracing")]
        let builds = ray_tracing::BuildProperties::new(&features.structure_properties(&instance, &adapter));
        let mut context = Context::new(instance, &adapter, device, &features)?;
        adjust(&mut context);
        let context = Arc::new(context);
        let info =
            DeviceInfo { name: adapter.name, kind: adapter.kind, api: Api::Vulkan, target: features.target, limits };
        Ok(Self {
            info,
            graphics,
            #[cfg(feature = "ray-tracing")]
            builds,
            queue: Queue::new(&context)?,
            context,
        })
    }

    fn allocate(&self, size: usize, placement: Placement) -> Result<RawBuffer, Error> {
        self.allocate_for(size, placement, vk::BufferUsageFlags::empty())
    }

    /// The same, for a `usage` beyond the usual ones.
    fn allocate_for(&self, size: usize, placement: Placement, usage: vk::BufferUsageFlags) -> Result<RawBuffer, Error> {
        match RawBuffer::with_usage(&self.context, size, placement, usage) {
            // Queued work may be all that keeps dropped buffers alive.
            Err(Error::OutOfMemory) => self.wait()?,
            outcome => return outcome,
        }
        let placement = if placement == Placement::Device { Placement::Anywhere } else { placement };
        RawBuffer::with_usage(&self.context, size, placement, usage)
    }

    fn queue_dispatch(&self, dispatch: &Dispatch<'_>, counts: Option<&Arc<RawBuffer>>) -> Result<(), Error> {
        if dispatch.timer.is_some() && self.context.clock.is_none() {
            self.wait()?;
            let untimed = Dispatch { timer: None, ..*dispatch };
            return Timer::time(dispatch.timer, || self.queue_dispatch(&untimed, counts).and_then(|()| self.wait()));
        }
        let accesses = dispatch.buffers.iter().map(Access::of).chain(counts.map(|counts| Access::reading_all(counts)));
        self.queue.record(Cost::of_dispatch(dispatch), accesses, |batch| batch.dispatch(dispatch, counts)).map(drop)
    }
}

impl Backend for Vulkan {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn zeroed(&self, extent: Extent) -> Result<Memory, Error> {
        let memory = Handle::new(self.allocate(extent.padded_bytes(), Placement::Device)?);
        self.fill_words(Address::start_of(&memory), extent.padded_bytes(), 0).map(|()| memory)
    }

    fn upload(&self, extent: Extent, encode: Encode<'_>) -> Result<Memory, Error> {
        let mut buffer = self.allocate(extent.padded_bytes(), Placement::Device)?;
        if buffer.is_mapped() {
            // SAFETY: the buffer is new.
            let (bytes, padding) = unsafe { buffer.bytes_mut() }[..extent.padded_bytes()].split_at_mut(extent.bytes());
            encode(0..extent.len, bytes);
            padding.fill(0);
            return Ok(Handle::new(buffer));
        }
        let memory = Handle::new(buffer);
        let start = Address::start_of(&memory);
        if extent.bytes() < extent.padded_bytes() {
            self.fill_words(start.plus(extent.padded_bytes() - 4), 4, 0)?;
        }
        self.write(start, extent, encode).map(|()| memory)
    }

    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        self.send(to, extent, encode)
    }

    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error> {
        self.transfer(from.memory.get(), from.offset, to.memory.get(), to.offset..to.offset + bytes).map(drop)
    }

    fn fill(&self, to: Address<'_>, len: usize, element: &[u8]) -> Result<(), Error> {
        let bytes = len * element.len();
        let word: [u8; 4] = std::array::from_fn(|at| element[at % element.len()]);
        let repeats = (0..4 * element.len()).all(|at| element[at % element.len()] == word[at % 4]);
        if repeats && (to.offset | bytes).is_multiple_of(4) {
            return self.fill_words(to, bytes, u32::from_ne_bytes(word));
        }
        fill_by_copying(self, to, len, element)
    }

    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        self.receive(from, extent, decode)
    }

    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error> {
        ComputePipeline::new(&self.context, kernel, Default::default()).map(Handle::new)
    }

    fn statistics(&self, kernel: &Compiled) -> Option<Result<Statistics, Error>> {
        self.context.executables.as_ref().map(|executables| statistics::of(&self.context, executables, kernel))
    }

    fn address(&self, memory: &Memory) -> Option<u64> {
        memory.get::<RawBuffer>().address()
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        self.queue_dispatch(dispatch, None)
    }

    fn dispatch_indirect(&self, dispatch: &Dispatch<'_>, counts: &Memory) -> Result<(), Error> {
        self.queue_dispatch(dispatch, Some(counts.get()))
    }

    fn images(&self) -> Option<&dyn Images> {
        Some(self)
    }

    fn rasterizer(&self) -> Option<&dyn Rasterizer> {
        self.graphics.can_draw.then_some(self)
    }

    #[cfg(feature = "ray-tracing")]
    fn ray_tracing(&self) -> Option<&dyn spirula_hal::RayTracing> {
        self.context.structures.is_some().then_some(self)
    }

    fn wait(&self) -> Result<(), Error> {
        self.queue.wait(self.queue.end())
    }
}
