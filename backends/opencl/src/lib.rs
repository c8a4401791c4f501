//! The OpenCL back end: one in-order queue, whose driver keeps alive whatever a queued command uses.

mod adapter;
mod one_barrier;
mod pending;

use std::ptr::{null, null_mut};
use std::sync::Mutex;

use opencl3::command_queue::{CL_QUEUE_PROFILING_ENABLE, CommandQueue};
use opencl3::command_queue::{enqueue_copy_buffer, enqueue_write_buffer};
use opencl3::context::Context;
use opencl3::error_codes::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, ClError};
use opencl3::event::Event;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, ClMem};
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use spirula_compiler::{Compiled, check_limit};
use spirula_hal::{
    AdapterInfo, Address, Backend, Decode, DeviceInfo, Dispatch, Encode, Extent, Handle, Memory, Pipeline, lock,
};
use spirula_runtime::__private::Workaround;
use spirula_runtime::Error;

use self::adapter::Adapter;
use self::pending::{Command, Pending};

/// A transfer goes through this much of the host's memory at a time.
const BOUNCE_BYTES: usize = 4 << 20;

type Bytes = Buffer<u8>;

/// An open OpenCL device.
pub struct OpenCl {
    adapter: Adapter,
    queue: CommandQueue,
    context: Context,
    pending: Mutex<Pending>,
}

/// A kernel whose arguments are its buffers in the order of their bindings, then the words of its argument block.
struct Built {
    /// Setting arguments changes it.
    kernel: Mutex<Kernel>,
    workgroup_size: [usize; 3],
    /// Where the argument block is among the buffers, if it is too large to be arguments.
    block_binding: Option<u32>,
}

fn failure(doing: &str) -> impl Fn(ClError) -> Error {
    move |error| match error.0 {
        CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY => Error::OutOfMemory,
        _ => Error::Driver(format!("{doing}: {error}")),
    }
}

impl OpenCl {
    /// The devices that take SPIR-V, GPUs first.
    pub fn adapters() -> Result<Vec<AdapterInfo>, Error> {
        let describe = |it: Adapter| {
            let driver = it.device.driver_version().unwrap_or_default();
            AdapterInfo { name: it.info.name, kind: it.kind, driver }
        };
        Ok(adapter::all()?.into_iter().map(describe).collect())
    }

    /// Opens the one at `index` among those.
    pub fn open(index: usize) -> Result<Self, Error> {
        let adapter = adapter::all()?.into_iter().nth(index);
        Self::new(adapter.ok_or_else(|| Error::NoDevice("the OpenCL device has gone".into()))?)
    }

    fn new(adapter: Adapter) -> Result<Self, Error> {
        let context = Context::from_device(&adapter.device).map_err(failure("opening the device"))?;
        let queue = CommandQueue::create_default_with_properties(&context, CL_QUEUE_PROFILING_ENABLE, 0);
        Ok(Self { adapter, queue: queue.map_err(failure("making a queue"))?, context, pending: Mutex::default() })
    }

    fn allocate_zeros(&self, bytes: usize) -> Result<(Bytes, Event), ClError> {
        // SAFETY: there is no pointer to the host's memory.
        let mut buffer = unsafe { Bytes::create(&self.context, CL_MEM_READ_WRITE, bytes, null_mut()) }?;
        // SAFETY: the range is the whole buffer, and the driver copies the pattern before it returns.
        let filled = unsafe { self.queue.enqueue_fill_buffer(&mut buffer, &[0], 0, bytes, &[]) }?;
        Ok((buffer, filled))
    }

    fn constant_copy(&self, bytes: &[u8]) -> Result<Bytes, ClError> {
        let flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
        let source = bytes.as_ptr().cast_mut().cast();
        // SAFETY: with these flags the driver only reads the bytes, and does so before it returns.
        unsafe { Bytes::create(&self.context, flags, bytes.len(), source) }
    }

    fn enqueue(&self, dispatch: &Dispatch<'_>) -> Result<Command, ClError> {
        let built = dispatch.pipeline.get::<Built>();
        let panic_buffer =
            dispatch.panic_reader.map(|reader| self.allocate_zeros(reader.buffer().bytes())).transpose()?;
        let panic_buffer = panic_buffer.map(|(buffer, _)| buffer);
        let block = built.block_binding.map(|_| self.constant_copy(dispatch.block)).transpose()?;
        let slices = dispatch.buffers.iter().map(|bound| (bound.binding, &**bound.memory.get::<Bytes>()));
        let panic_buffer_binding = dispatch.panic_reader.map(|reader| reader.buffer().binding);
        let buffers = slices
            .chain(built.block_binding.zip(block.as_ref()))
            .chain(panic_buffer_binding.zip(panic_buffer.as_ref()));

        let kernel = lock(&built.kernel);
        let mut count = 0;
        for (binding, buffer) in buffers {
            // SAFETY: the kernel takes a pointer here, and checks each access against the lengths in the block.
            unsafe { kernel.set_arg(binding, &buffer.get()) }?;
            count += 1;
        }
        for (index, word) in (count..).zip(dispatch.block.as_chunks::<4>().0).filter(|_| block.is_none()) {
            // SAFETY: the kernel takes 32 bits here.
            unsafe { kernel.set_arg(index, word) }?;
        }
        let local = built.workgroup_size;
        let global: [usize; 3] = std::array::from_fn(|axis| dispatch.workgroups[axis] as usize * local[axis]);
        // SAFETY: every argument is set, and both sizes have three dimensions.
        let done = unsafe {
            self.queue.enqueue_nd_range_kernel(kernel.get(), 3, null(), global.as_ptr(), local.as_ptr(), &[])
        };
        let panic_buffer = panic_buffer.zip(dispatch.panic_reader.cloned());
        Ok(Command { done: done?, panic_buffer, timer: dispatch.timer.cloned() })
    }
}

impl Backend for OpenCl {
    fn info(&self) -> &DeviceInfo {
        &self.adapter.info
    }

    fn zeroed(&self, extent: Extent) -> Result<Memory, Error> {
        let (buffer, filled) = self.allocate_zeros(extent.padded_bytes()).map_err(failure("allocating memory"))?;
        lock(&self.pending).add_transfer(filled, extent.padded_bytes(), &self.queue)?;
        Ok(Handle::new(buffer))
    }

    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        let queue = self.queue.get();
        let buffer = to.memory.get::<Bytes>().get();
        let mut bounce = Vec::new();
        extent.runs(BOUNCE_BYTES).try_for_each(|run| {
            bounce.resize(run.bytes.len(), 0);
            encode(run.elements, &mut bounce);
            let start = to.offset + run.bytes.start;
            let source = bounce.as_ptr().cast();
            // SAFETY: the call blocks until the driver has taken the bytes, and the driver checks the range.
            let done =
                unsafe { enqueue_write_buffer(queue, buffer, CL_BLOCKING, start, bounce.len(), source, 0, null()) };
            done.map(|event| drop(Event::new(event))).map_err(ClError).map_err(failure("writing a buffer"))
        })?;
        // All earlier work is over by now, and its panic buffers would otherwise wait through any number of writes.
        self.wait()
    }

    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error> {
        let [source, destination] = [from, to].map(|address| address.memory.get::<Bytes>().get());
        // SAFETY: both buffers are alive and of this context, and the driver checks the ranges.
        let done = unsafe {
            enqueue_copy_buffer(self.queue.get(), source, destination, from.offset, to.offset, bytes, 0, null())
        };
        let done = done.map_err(ClError).map_err(failure("copying a buffer"))?;
        lock(&self.pending).add_transfer(Event::new(done), 0, &self.queue)
    }

    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        let mut bounce = Vec::new();
        extent.runs(BOUNCE_BYTES).try_for_each(|run| {
            bounce.resize(run.bytes.len(), 0);
            read(&self.queue, from.memory.get::<Bytes>(), from.offset + run.bytes.start, &mut bounce)?;
            // Bytes that a failed launch left must not be decoded as if it had succeeded.
            self.wait()?;
            decode(&bounce)
        })
    }

    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error> {
        let interface = &kernel.interface;
        let device = self.adapter.device.id();
        let failed = failure("building a kernel");
        let needs_one_barrier = self.info().target.needs(Workaround::OneBarrier);
        let words = match needs_one_barrier.then(|| one_barrier::rewritten(&kernel.module)).flatten() {
            Some(module) => module.verify().and_then(|()| module.to_words())?,
            None => kernel.module.to_words()?,
        };
        kernel.dump.write_binary(&words)?;
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_ne_bytes).collect();
        let mut program = Program::create_from_il(&self.context, &bytes).map_err(&failed)?;
        program.build(&[device], self.adapter.build_options).map_err(|error| {
            let log = program.get_build_log(device).unwrap_or_default();
            Error::Driver(format!("building `{}`: {error}\n{}", interface.name, log.trim()))
        })?;
        let kernel = Kernel::create(&program, interface.name).map_err(&failed)?;
        let workgroup_size = interface.workgroup_size.map(|size| size as usize);
        // A kernel that uses many registers fits fewer invocations than the device's limit.
        let most = kernel.get_work_group_size(device).map_err(&failed)?;
        check_limit(workgroup_size.iter().product::<usize>() as u64, most as u64, || {
            format!("invocations in a workgroup of `{}`", interface.name)
        })?;
        Ok(Handle::new(Built { kernel: Mutex::new(kernel), workgroup_size, block_binding: interface.block_binding }))
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        // Held throughout, so that whoever sees what a dispatch wrote also finds its panic buffer.
        let mut pending = lock(&self.pending);
        pending.add_dispatch(self.enqueue(dispatch).map_err(failure("launching a kernel"))?, &self.queue)
    }

    fn wait(&self) -> Result<(), Error> {
        lock(&self.pending).finish(&self.queue)
    }
}

/// Waits for the work before it.
fn read(queue: &CommandQueue, buffer: &Bytes, start: usize, into: &mut [u8]) -> Result<(), Error> {
    // SAFETY: the call blocks until `into` is written, and the driver checks the range.
    let done = unsafe { queue.enqueue_read_buffer(buffer, CL_BLOCKING, start, into, &[]) };
    done.map(drop).map_err(failure("reading a buffer"))
}

impl Drop for OpenCl {
    fn drop(&mut self) {
        // The driver's threads must not outlive the program, and nobody is left to tell of an error.
        let _ = self.queue.finish();
    }
}
