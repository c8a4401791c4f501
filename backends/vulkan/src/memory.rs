//! A Vulkan buffer with its memory, on the device or mapped for the host.

use std::ops::Range;
use std::sync::{Arc, RwLock};

use ash::vk;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use gpu_allocator::{AllocationError, MemoryLocation};
use spirula_hal::lock;
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;
use crate::hazards::Uses;
use crate::heaps::Placement;

/// A buffer, destroyed on drop. A batch holds each one that its commands use.
pub(crate) struct RawBuffer {
    pub(crate) raw: vk::Buffer,
    pub(crate) size: u64,
    /// It is locked for writing only under the queue's lock.
    pub(crate) uses: RwLock<Uses>,
    allocation: Allocation,
    context: Arc<Context>,
}

impl RawBuffer {
    /// Allocates `size` bytes, which must be more than none.
    pub(crate) fn new(context: &Arc<Context>, size: usize, placement: Placement) -> Result<Self, Error> {
        Self::with_usage(context, size, placement, vk::BufferUsageFlags::empty())
    }

    /// The same, for a `usage` beyond the usual ones.
    pub(crate) fn with_usage(
        context: &Arc<Context>,
        size: usize,
        placement: Placement,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self, Error> {
        use vk::BufferUsageFlags as Usage;
        let usage = usage | Usage::STORAGE_BUFFER | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let usage = match placement {
            Placement::Device | Placement::Anywhere => usage | Usage::INDIRECT_BUFFER | Usage::INDEX_BUFFER,
            Placement::Host => usage | Usage::UNIFORM_BUFFER,
        };
        let usage = if context.addresses.is_some() { usage | Usage::SHADER_DEVICE_ADDRESS } else { usage };
        let device = &context.device;
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: the size is positive and within the device's limit.
        let raw = unsafe { device.create_buffer(&info, None) }.map_err(failure("creating a buffer"))?;
        let mut buffer = Self {
            raw,
            size: info.size,
            uses: RwLock::default(),
            allocation: Allocation::default(),
            context: context.clone(),
        };
        // SAFETY: the buffer is this device's.
        let requirements = unsafe { device.get_buffer_memory_requirements(raw) };
        buffer.allocation = allocate(context, requirements, placement, true)?;
        // SAFETY: the allocation meets the buffer's requirements and lives as long as the buffer.
        unsafe { device.bind_buffer_memory(raw, buffer.allocation.memory(), buffer.allocation.offset()) }
            .map_err(failure("binding memory"))?;
        Ok(buffer)
    }

    pub(crate) fn address(&self) -> Option<u64> {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.raw);
        // SAFETY: the buffer is bound, and has the usage for this wherever the function exists.
        self.context.addresses.map(|address| unsafe { address(self.context.device.handle(), &info) })
    }

    /// Whether the host can write the memory in place, with no flush.
    pub(crate) fn is_mapped(&self) -> bool {
        let is_coherent = self.allocation.memory_properties().contains(vk::MemoryPropertyFlags::HOST_COHERENT);
        self.context.maps_device_memory && is_coherent && self.allocation.mapped_ptr().is_some()
    }

    /// Whether the host can read it in place too. Without a cache, that is far slower than a copy by the device.
    pub(crate) fn is_cached(&self) -> bool {
        self.is_mapped() && self.allocation.memory_properties().contains(vk::MemoryPropertyFlags::HOST_CACHED)
    }

    /// The bytes of a mapped buffer.
    ///
    /// # Safety
    ///
    /// The device must not write the buffer while the result lives.
    pub(crate) unsafe fn bytes(&self) -> &[u8] {
        self.allocation.mapped_slice().expect("host memory is mapped")
    }

    /// The bytes of a mapped buffer.
    ///
    /// # Safety
    ///
    /// The device must not use the buffer while the result lives.
    pub(crate) unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        self.allocation.mapped_slice_mut().expect("host memory is mapped")
    }
}

impl Drop for RawBuffer {
    fn drop(&mut self) {
        // SAFETY: a batch holds its buffers until its commands are over, so none that uses this one is pending.
        unsafe { self.context.device.destroy_buffer(self.raw, None) };
        // This fails only for an allocation from another allocator.
        let _ = lock(&self.context.allocator).free(std::mem::take(&mut self.allocation));
    }
}

/// Memory for a buffer, which is `linear`, or for an image.
pub(crate) fn allocate(
    context: &Context,
    requirements: vk::MemoryRequirements,
    placement: Placement,
    linear: bool,
) -> Result<Allocation, Error> {
    let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
    let of_type = |index: u32| {
        let requirements = requirements.memory_type_bits(1 << index);
        let location = MemoryLocation::Unknown;
        let request = AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        lock(&context.allocator).allocate(&request).map_err(allocation_failure)
    };
    let mut outcomes = context.heaps.ranked(placement, requirements.memory_type_bits).into_iter().map(of_type);
    outcomes.find(|outcome| !matches!(outcome, Err(Error::OutOfMemory))).unwrap_or(Err(Error::OutOfMemory))
}

fn allocation_failure(error: AllocationError) -> Error {
    match error {
        AllocationError::OutOfMemory | AllocationError::FailedToMap(_) => Error::OutOfMemory,
        // The allocator has no case for this one, and passes on only its name.
        AllocationError::Internal(text) if text.contains("OUT_OF_HOST_MEMORY") => Error::OutOfMemory,
        error => Error::Driver(format!("allocating memory: {error}")),
    }
}

/// The same bytes, as Vulkan counts them.
pub(crate) fn widened(bytes: &Range<usize>) -> Range<u64> {
    bytes.start as u64..bytes.end as u64
}
