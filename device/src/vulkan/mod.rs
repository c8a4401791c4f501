//! The Vulkan back end: device-local buffers that are filled and read through staging, and queued dispatches.

mod batch;
mod context;
mod features;
mod instance;
mod memory;
mod pipeline;
mod queue;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use spirula_compiler::Compiled;
use spirula_runtime::{Error, Target};

use self::batch::Cost;
use self::context::Context;
use self::features::Features;
use self::instance::Instance;
use self::memory::{Placement, RawBuffer};
use self::pipeline::ComputePipeline;
use self::queue::{Access, Queue, Ticket};
use crate::backend::{Address, Backend, Decode, Dispatch, Encode, Extent, Handle, Memory, Pipeline};
use crate::limits::Limits;

/// A transfer moves in runs of this size, so that host and device copy at the same time in little memory.
const STAGING_BYTES: usize = 4 << 20;

pub(crate) struct Vulkan {
    name: String,
    target: Target,
    limits: Limits,
    queue: Queue,
    context: Arc<Context>,
}

/// A run of a download that is on its way to the host.
struct Arriving {
    staging: Arc<RawBuffer>,
    ticket: Ticket,
}

impl Vulkan {
    pub(crate) fn open() -> Result<Self, Error> {
        Self::open_with(features::NEWEST, |_| {})
    }

    /// Opens a device as no newer than Vulkan `newest`. Tests use `adjust` to put faults into the driver's functions.
    fn open_with(newest: u32, adjust: impl FnOnce(&mut Context)) -> Result<Self, Error> {
        let instance = Instance::new(newest)?;
        let adapter = instance.best_adapter()?;
        let features = Features::of(&instance, &adapter)?;
        let name = adapter.properties.device_name_as_c_str().unwrap_or(c"Vulkan").to_string_lossy().into_owned();
        let limits = features.limits(&instance, &adapter);
        let mut context = Context::new(instance, &adapter, &features)?;
        adjust(&mut context);
        let context = Arc::new(context);
        Ok(Self { name, target: features.target(), limits, queue: Queue::new(&context), context })
    }

    fn allocate(&self, size: usize, placement: Placement) -> Result<RawBuffer, Error> {
        match RawBuffer::new(&self.context, size, placement) {
            // Queued work may be all that keeps dropped buffers alive.
            Err(Error::OutOfMemory) => self.wait().and_then(|()| RawBuffer::new(&self.context, size, placement)),
            outcome => outcome,
        }
    }

    fn transfer(&self, from: &Arc<RawBuffer>, to: &Arc<RawBuffer>, region: vk::BufferCopy) -> Result<Ticket, Error> {
        let accesses = [Access { buffer: from, writes: false }, Access { buffer: to, writes: true }];
        self.queue.record(Cost::of_transfer(region.size), accesses.into_iter(), |batch| {
            batch.copy(from, to, region);
            Ok(())
        })
    }

    fn fetch(&self, buffer: &Arc<RawBuffer>, bytes: Range<usize>) -> Result<Arriving, Error> {
        let staging = Arc::new(self.allocate(bytes.len(), Placement::Host)?);
        let region = vk::BufferCopy { src_offset: bytes.start as u64, dst_offset: 0, size: staging.size };
        Ok(Arriving { ticket: self.transfer(buffer, &staging, region)?, staging })
    }
}

impl Backend for Vulkan {
    fn name(&self) -> &str {
        &self.name
    }

    fn target(&self) -> &Target {
        &self.target
    }

    fn limits(&self) -> &Limits {
        &self.limits
    }

    fn zeroed(&self, extent: Extent) -> Result<Memory, Error> {
        let memory = Handle::new(self.allocate(extent.padded_bytes(), Placement::Device)?);
        let buffer = memory.get::<RawBuffer>();
        self.queue.record(Cost::of_transfer(buffer.size), [Access { buffer, writes: true }].into_iter(), |batch| {
            batch.zero(buffer);
            Ok(())
        })?;
        Ok(memory)
    }

    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        for run in extent.runs(STAGING_BYTES) {
            let mut staging = self.allocate(run.bytes.len(), Placement::Host)?;
            // SAFETY: the buffer is new.
            encode(run.elements, &mut unsafe { staging.bytes_mut() }[..run.bytes.len()]);
            let dst_offset = (to.offset + run.bytes.start) as u64;
            let region = vk::BufferCopy { src_offset: 0, dst_offset, size: staging.size };
            self.transfer(&Arc::new(staging), to.memory.get(), region)?;
        }
        Ok(())
    }

    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error> {
        let region =
            vk::BufferCopy { src_offset: from.offset as u64, dst_offset: to.offset as u64, size: bytes as u64 };
        self.transfer(from.memory.get(), to.memory.get(), region).map(drop)
    }

    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        let runs = extent.runs(STAGING_BYTES).map(|run| from.offset + run.bytes.start..from.offset + run.bytes.end);
        let mut runs = runs.map(|bytes| self.fetch(from.memory.get(), bytes)).peekable();
        while let Some(run) = runs.next() {
            let Arriving { staging, ticket } = run?;
            // Queues the next run, for the device to copy while the host takes this one.
            runs.peek();
            self.queue.wait(ticket)?;
            // SAFETY: the one command that writes this buffer is over.
            decode(&unsafe { staging.bytes() }[..staging.size as usize])?;
        }
        Ok(())
    }

    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error> {
        ComputePipeline::new(&self.context, kernel).map(Handle::new)
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        let accesses = (dispatch.buffers.iter())
            .map(|binding| Access { buffer: binding.memory.get::<RawBuffer>(), writes: binding.writable });
        self.queue.record(Cost::of_dispatch(dispatch), accesses, |batch| batch.dispatch(dispatch)).map(drop)
    }

    fn wait(&self) -> Result<(), Error> {
        self.queue.wait(self.queue.end())
    }
}

/// Makes an error of the code that the driver gave while `doing` something.
fn failure(doing: &str) -> impl Fn(vk::Result) -> Error + Copy {
    move |code| match code {
        vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => Error::OutOfMemory,
        vk::Result::ERROR_DEVICE_LOST => Error::DeviceLost,
        code => Error::Driver(format!("{code:?} while {doing}")),
    }
}
