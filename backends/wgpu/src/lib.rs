//! The wgpu back end, on a device and a queue that the user has. Kernels reach it as WGSL.
//!
//! Each call submits its work before it returns, so that it is in order with what the user submits.

#![forbid(unsafe_code)]

mod dispatch;
mod errors;
mod layouts;
mod pipeline;
mod readback;
mod shaders;
mod target;
mod transfer;

pub use shaders::WgpuShaders;

use std::sync::{Mutex, OnceLock};

use spirula_compiler::Compiled;
use spirula_hal::{Address, Backend, Decode, DeviceInfo, Dispatch, Encode, Extent, Handle, Memory, Pipeline, Promise};
use spirula_runtime::Error;
use wgpu::BufferUsages as Usage;

use self::dispatch::Pages;
use self::errors::Errors;
use self::pipeline::ComputePipeline;
use self::readback::Readbacks;

/// Whether this is a browser, where nothing can block and errors come later.
const IS_WEB: bool = cfg!(target_family = "wasm");

/// What a kernel and a transfer need of a buffer.
const WORKING: Usage = Usage::STORAGE.union(Usage::COPY_SRC).union(Usage::COPY_DST);

/// The user's wgpu device and queue.
pub struct Wgpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    info: DeviceInfo,
    blocks: Mutex<Pages>,
    panic_buffers: Mutex<Pages>,
    readbacks: Readbacks,
    errors: Errors,
    byte_copier: OnceLock<wgpu::ComputePipeline>,
}

impl Wgpu {
    /// Has the features and limits that `device` was opened with.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            info: target::describe(device),
            blocks: Mutex::new(Pages::new(Usage::UNIFORM | Usage::COPY_DST)),
            panic_buffers: Mutex::new(Pages::new(Usage::STORAGE | Usage::COPY_SRC)),
            readbacks: Readbacks::default(),
            errors: Errors::default(),
            byte_copier: OnceLock::new(),
        }
    }

    /// The memory that the user's `buffer` is, or why it can't hold elements of this size.
    pub fn import(buffer: &wgpu::Buffer, element_size: usize) -> Result<(Memory, Extent), String> {
        if !buffer.usage().contains(WORKING) {
            return Err("it needs the usages `STORAGE`, `COPY_SRC` and `COPY_DST`".into());
        }
        let size = usize::try_from(buffer.size()).unwrap_or(usize::MAX);
        let extent = Extent { len: size.checked_div(element_size).unwrap_or(0), element_size };
        if !size.is_multiple_of(4) || extent.len == 0 {
            return Err(format!("it has {size} bytes, and needs a multiple of 4 that is at least {element_size}"));
        }
        Ok((Handle::new(buffer.clone()), extent))
    }

    fn checked<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.errors.checked(&self.device, work)
    }

    /// A buffer of zeros.
    fn buffer(&self, bytes: u64, usage: Usage) -> wgpu::Buffer {
        let label = Some("spirula");
        self.device.create_buffer(&wgpu::BufferDescriptor { label, size: bytes, usage, mapped_at_creation: false })
    }

    /// Submits what `record` records.
    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<(), Error>) -> Result<(), Error> {
        self.checked(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            record(&mut encoder)?;
            self.queue.submit([encoder.finish()]);
            Ok(())
        })
    }
}

impl Backend for Wgpu {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn zeroed(&self, extent: Extent) -> Result<Memory, Error> {
        // The user may draw from it.
        let usage = WORKING | Usage::INDIRECT | Usage::VERTEX | Usage::INDEX | Usage::UNIFORM;
        self.checked(|| Ok(Handle::new(self.buffer(extent.padded_bytes() as u64, usage))))
    }

    fn write(&self, to: Address<'_>, extent: Extent, encode: Encode<'_>) -> Result<(), Error> {
        self.send(to, extent, encode)
    }

    fn copy(&self, from: Address<'_>, to: Address<'_>, bytes: usize) -> Result<(), Error> {
        self.submit(|encoder| {
            self.copy_bytes(encoder, from.into(), to.into(), bytes as u64);
            Ok(())
        })?;
        self.pace(bytes as u64)
    }

    fn download(&self, from: Address<'_>, extent: Extent, decode: Decode<'_>) -> Result<(), Error> {
        decode(&self.read_now(Some((from, extent)))?)
    }

    fn start_read(&self, from: Option<(Address<'_>, Extent)>) -> Option<Result<Promise, Error>> {
        Some(self.read_later(from))
    }

    fn pipeline(&self, kernel: &Compiled) -> Result<Pipeline, Error> {
        self.checked(|| ComputePipeline::new(&self.device, kernel)).map(Handle::new)
    }

    fn dispatch(&self, dispatch: &Dispatch<'_>) -> Result<(), Error> {
        self.queue_dispatch(dispatch, None)
    }

    fn dispatch_indirect(&self, dispatch: &Dispatch<'_>, counts: &Memory) -> Result<(), Error> {
        self.queue_dispatch(dispatch, Some(counts.get::<wgpu::Buffer>()))
    }

    fn wait(&self) -> Result<(), Error> {
        self.read_now(None).map(drop)
    }
}
