//! One command buffer, with all that its commands need until they are over. Batches are reused.

mod draw;
mod images;
#[cfg(feature = "ray-tracing")]
mod ray_tracing;

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use spirula_hal::{Dispatch, PanicReader};
use spirula_runtime::Error;

use crate::capacity::{MAX_BINDINGS, MAX_BLOCK_BYTES, MAX_COMMANDS};
use crate::context::Context;
use crate::descriptors::Descriptors;
use crate::failure::failure;
use crate::fence::Fence;
use crate::heaps::Placement;
use crate::memory::{RawBuffer, widened};
use crate::owned::Owned;
use crate::pipeline::ComputePipeline;
use crate::timestamps::Timestamps;

/// Vulkan allows no device to ask more of a binding's offset.
const BINDING_ALIGNMENT: usize = 256;

/// Room for the largest block, beside a small block and a panic buffer for every command.
const SCRATCH_BYTES: usize = MAX_BLOCK_BYTES as usize + 2 * BINDING_ALIGNMENT * MAX_COMMANDS as usize;

/// What a command takes from its batch.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) commands: u32,
    bindings: u32,
    scratch_bytes: usize,
    /// Invocations and words moved: a guess at how long the device will be busy.
    pub(crate) work: u64,
    /// The kernels with loops, whose time no size foretells.
    pub(crate) loops: u32,
    /// Whether earlier commands must be over first, so that they aren't timed with it, or since it uses handles.
    pub(crate) runs_alone: bool,
}

impl Cost {
    pub(crate) fn of_transfer(bytes: u64) -> Self {
        Self { commands: 1, work: bytes / 4, ..Self::default() }
    }

    /// Of a write that goes through the scratch buffer.
    pub(crate) fn of_small_write(bytes: usize) -> Self {
        Self { scratch_bytes: bytes.next_multiple_of(BINDING_ALIGNMENT), ..Self::of_transfer(bytes as u64) }
    }

    pub(crate) fn of_dispatch(dispatch: &Dispatch<'_>) -> Self {
        let pipeline = dispatch.pipeline.get::<ComputePipeline>();
        let panic_buffers = usize::from(dispatch.panic_reader.is_some());
        let block = pipeline.block_binding.map_or(0, |_| dispatch.block.len().next_multiple_of(BINDING_ALIGNMENT));
        let invocations =
            dispatch.workgroups.map(u64::from).into_iter().fold(pipeline.workgroup_invocations, u64::saturating_mul);
        // A dispatch with a buffer of its own is submitted at once, so that few such buffers are alive at a time.
        let is_large = dispatch.panic_reader.is_some_and(|reader| reader.buffer().bytes() > BINDING_ALIGNMENT);
        Self {
            commands: 1,
            bindings: (dispatch.buffers.len() + panic_buffers).max(dispatch.handles.len()) as u32,
            scratch_bytes: block + panic_buffers * BINDING_ALIGNMENT,
            work: if is_large { u64::MAX } else { invocations },
            loops: pipeline.has_loops.into(),
            runs_alone: dispatch.timer.is_some() || !dispatch.handles.is_empty(),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            commands: self.commands + other.commands,
            bindings: self.bindings + other.bindings,
            scratch_bytes: self.scratch_bytes + other.scratch_bytes,
            work: self.work.saturating_add(other.work),
            loops: self.loops + other.loops,
            runs_alone: false,
        }
    }
}

/// A batch goes from [`begin`](Self::begin) through commands and [`submit`](Self::submit) to [`retire`](Self::retire).
pub(crate) struct Batch {
    pub(crate) fence: Arc<Fence>,
    pub(crate) spent: Cost,
    command_pool: Owned<vk::CommandPool>,
    commands: vk::CommandBuffer,
    descriptors: Descriptors,
    timestamps: Timestamps,
    bound_pipeline: vk::Pipeline,
    /// Argument blocks, small writes and panic buffers. Only a failed check touches the last, so the host's memory will do.
    scratch: RawBuffer,
    scratch_used: usize,
    panic_buffers: Vec<BoundPanicBuffer>,
    held: Vec<Arc<dyn Any + Send + Sync>>,
    context: Arc<Context>,
}

/// The panic buffer of one dispatch: in the scratch buffer, or if it is large in a buffer of its own.
struct BoundPanicBuffer {
    own: Option<RawBuffer>,
    offset: usize,
    reader: Arc<dyn PanicReader>,
}

impl Batch {
    pub(crate) fn new(context: &Arc<Context>) -> Result<Self, Error> {
        let device = &context.device;
        let failed = failure("creating a command buffer");
        let info = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::TRANSIENT);
        // SAFETY: the queue family is the device's own. Whoever submits a batch keeps it until it is over.
        let command_pool = unsafe {
            let raw = device.create_command_pool(&info.queue_family_index(context.queue_family), None);
            Owned::new(context, raw.map_err(failed)?, ash::Device::destroy_command_pool)
        };
        let info = vk::CommandBufferAllocateInfo::default().command_pool(command_pool.raw).command_buffer_count(1);
        Ok(Self {
            fence: Fence::unsignalled(context)?,
            spent: Cost::default(),
            // SAFETY: nothing else has the new pool.
            commands: unsafe { device.allocate_command_buffers(&info) }.map_err(failed)?[0],
            command_pool,
            descriptors: Descriptors::new(context),
            timestamps: Timestamps::new(context),
            bound_pipeline: vk::Pipeline::null(),
            scratch: RawBuffer::new(context, SCRATCH_BYTES, Placement::Host)?,
            scratch_used: 0,
            panic_buffers: Vec::new(),
            held: Vec::new(),
            context: context.clone(),
        })
    }

    /// Starts recording into a batch that is new or retired.
    pub(crate) fn begin(&mut self) -> Result<(), Error> {
        if Arc::get_mut(&mut self.fence).is_none() {
            // Another thread has yet to wake from it.
            self.fence = Fence::unsignalled(&self.context)?;
        }
        self.spent = Cost::default();
        self.scratch_used = 0;
        self.bound_pipeline = vk::Pipeline::null();
        let device = &self.context.device;
        let info = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the device is done with the batch, and no other thread has its fence or its pools.
        unsafe {
            (device.reset_fences(&[self.fence.raw]))
                .and_then(|()| self.descriptors.reset())
                .and_then(|()| device.reset_command_pool(self.command_pool.raw, Default::default()))
                .and_then(|()| device.begin_command_buffer(self.commands, &info))
        }
        .map_err(failure("starting a command buffer"))
    }

    /// Makes room for one command, if there is any.
    pub(crate) fn reserve(&mut self, cost: Cost) -> bool {
        let total = self.spent.plus(cost);
        // A system's watchdog times each submission, so kernels that are each short enough must not add up.
        let fits = total.loops <= 1
            && total.commands <= MAX_COMMANDS
            && total.bindings <= MAX_BINDINGS
            && total.scratch_bytes <= SCRATCH_BYTES;
        if fits {
            self.spent = total;
        }
        fits
    }

    /// Orders all earlier commands on the queue before all later ones.
    pub(crate) fn barrier(&mut self) {
        self.publish_writes(
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
    }

    fn publish_writes(&mut self, stages: vk::PipelineStageFlags, accesses: vk::AccessFlags) {
        let earlier = vk::PipelineStageFlags::ALL_COMMANDS;
        let writes = vk::AccessFlags::MEMORY_WRITE;
        let barriers = [vk::MemoryBarrier::default().src_access_mask(writes).dst_access_mask(accesses)];
        let device = &self.context.device;
        // SAFETY: the batch is recording, and every queue has these stages.
        unsafe { device.cmd_pipeline_barrier(self.commands, earlier, stages, Default::default(), &barriers, &[], &[]) }
    }

    /// Repeats `word` over `bytes`, which are whole words.
    pub(crate) fn fill(&mut self, buffer: &Arc<RawBuffer>, bytes: Range<u64>, word: u32) {
        assert!(bytes.end <= buffer.size && (bytes.start | bytes.end).is_multiple_of(4));
        let size = bytes.end - bytes.start;
        // SAFETY: the batch is recording, and holds the buffer, which contains the words.
        unsafe { self.context.device.cmd_fill_buffer(self.commands, buffer.raw, bytes.start, size, word) };
        self.held.push(buffer.clone());
    }

    /// Has `encode` give a few `bytes` of the buffer.
    pub(crate) fn write(&mut self, to: &Arc<RawBuffer>, bytes: Range<u64>, encode: impl FnOnce(&mut [u8])) {
        assert!(bytes.end <= to.size);
        let size = bytes.end - bytes.start;
        let src_offset = self.stash(size as usize, encode).start;
        let region = vk::BufferCopy { src_offset, dst_offset: bytes.start, size };
        // SAFETY: the batch is recording, and holds both buffers, which contain the region.
        unsafe { self.context.device.cmd_copy_buffer(self.commands, self.scratch.raw, to.raw, &[region]) };
        self.held.push(to.clone());
    }

    pub(crate) fn copy(&mut self, from: &Arc<RawBuffer>, to: &Arc<RawBuffer>, region: vk::BufferCopy) {
        assert!(region.src_offset + region.size <= from.size && region.dst_offset + region.size <= to.size);
        // SAFETY: the batch is recording, and holds both buffers, which contain the region.
        unsafe { self.context.device.cmd_copy_buffer(self.commands, from.raw, to.raw, &[region]) };
        self.held.push(from.clone());
        self.held.push(to.clone());
    }

    /// Records `dispatch`, whose workgroups are counted by the first words of `counts` if that is given.
    pub(crate) fn dispatch(&mut self, dispatch: &Dispatch<'_>, counts: Option<&Arc<RawBuffer>>) -> Result<(), Error> {
        let pipeline = dispatch.pipeline.get::<ComputePipeline>();
        self.describe(pipeline.block_binding, dispatch)?;
        let device = &self.context.device;
        let commands = self.commands;
        let [x, y, z] = dispatch.workgroups;
        // SAFETY: the batch is recording, and holds the pipeline and the buffers. The descriptors and the block follow
        // the pipeline's layout, the counts are within the limits, and the kernel checks its own indices.
        unsafe {
            if std::mem::replace(&mut self.bound_pipeline, pipeline.object.raw) != pipeline.object.raw {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline.object.raw);
                self.held.push(pipeline.clone());
            }
            self.descriptors.bind(commands, pipeline)?;
            if pipeline.block_binding.is_none() && !dispatch.block.is_empty() {
                let stage = vk::ShaderStageFlags::COMPUTE;
                device.cmd_push_constants(commands, pipeline.layout.raw, stage, 0, dispatch.block);
            }
            self.held.extend(counts.map(|counts| counts.clone() as _));
            self.timestamps.around(commands, dispatch.timer, || match counts {
                Some(counts) => device.cmd_dispatch_indirect(commands, counts.raw, 0),
                None => device.cmd_dispatch(commands, x, y, z),
            })
        }
    }

    /// Lists all that `dispatch` binds.
    fn describe(&mut self, block_binding: Option<u32>, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;
        self.descriptors.clear();
        for binding in dispatch.buffers {
            let buffer = binding.memory.get::<RawBuffer>();
            self.descriptors.add(binding.binding, STORAGE, buffer.raw, widened(&binding.bytes));
            self.held.push(buffer.clone());
        }
        self.held.extend(dispatch.handles.iter().map(|handle| self.descriptors.add_handle(handle)));
        if let Some(binding) = block_binding {
            let bytes = self.stash(dispatch.block.len(), |bytes| bytes.copy_from_slice(dispatch.block));
            self.descriptors.add(binding, vk::DescriptorType::UNIFORM_BUFFER, self.scratch.raw, bytes);
        }
        if let Some(reader) = dispatch.panic_reader {
            let size = reader.buffer().bytes();
            let reader = reader.clone();
            // Bound alone, a panic buffer makes no conflict between launches.
            let (own, bytes) = if size > BINDING_ALIGNMENT {
                let mut own = RawBuffer::new(&self.context, size, Placement::Host)?;
                // SAFETY: the buffer is new.
                unsafe { own.bytes_mut() }.fill(0);
                (Some(own), 0..size as u64)
            } else {
                (None, self.stash(size, |bytes| bytes.fill(0)))
            };
            let buffer = own.as_ref().unwrap_or(&self.scratch).raw;
            self.descriptors.add(reader.buffer().binding, STORAGE, buffer, bytes.clone());
            self.panic_buffers.push(BoundPanicBuffer { own, offset: bytes.start as usize, reader });
        }
        Ok(())
    }

    /// Has `write` fill `len` bytes of the scratch buffer, and says which.
    fn stash(&mut self, len: usize, write: impl FnOnce(&mut [u8])) -> Range<u64> {
        let start = self.scratch_used;
        self.scratch_used += len.next_multiple_of(BINDING_ALIGNMENT);
        // SAFETY: only this batch uses its scratch buffer, and it is recording.
        write(&mut unsafe { self.scratch.bytes_mut() }[start..][..len]);
        // A driver may read a uniform block 16 bytes at a time.
        widened(&(start..start + len.next_multiple_of(16)))
    }

    /// Ends the recording and hands it to the device.
    ///
    /// # Safety
    ///
    /// No other thread may use `queue`, and the batch must be neither changed nor dropped until its fence is signalled
    /// or the device is lost.
    pub(crate) unsafe fn submit(&mut self, queue: vk::Queue) -> Result<(), Error> {
        self.publish_writes(vk::PipelineStageFlags::HOST, vk::AccessFlags::HOST_READ);
        let device = &self.context.device;
        let commands = [self.commands];
        let submissions = [vk::SubmitInfo::default().command_buffers(&commands)];
        // SAFETY: the batch is recording and its fence is unsignalled; the caller promises the rest.
        unsafe {
            device
                .end_command_buffer(self.commands)
                .and_then(|()| device.queue_submit(queue, &submissions, self.fence.raw))
        }
        .map_err(failure("submitting commands"))
    }

    /// Reports the panic buffers and times, and lets go of what the commands used.
    ///
    /// # Safety
    ///
    /// The fence must be signalled.
    pub(crate) unsafe fn retire(&mut self) -> Result<(), Error> {
        for BoundPanicBuffer { own, offset, reader } in self.panic_buffers.drain(..) {
            // SAFETY: the device is done with the batch.
            let words = unsafe { own.as_ref().unwrap_or(&self.scratch).bytes() }[offset..].as_chunks().0;
            reader.read(&|offset| u32::from_ne_bytes(words[offset as usize]));
        }
        self.held.clear();
        // SAFETY: as above.
        unsafe { self.timestamps.report() }
    }
}
