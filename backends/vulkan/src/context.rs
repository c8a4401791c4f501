//! The logical device and its allocator, which every other Vulkan object keeps alive.

use std::mem::ManuallyDrop;
use std::sync::Mutex;

use ash::{khr, vk};
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use gpu_allocator::{AllocationSizes, AllocatorDebugSettings};
use spirula_runtime::{Capability, Error};

use crate::failure::failure;
use crate::features::{Features, SubgroupSizes};
use crate::heaps::Heaps;
use crate::instance::{Adapter, Instance};
use crate::timestamps::Clock;

pub(crate) struct Context {
    pub(crate) device: ash::Device,
    pub(crate) allocator: ManuallyDrop<Mutex<Allocator>>,
    /// What the driver has compiled, for all handles to the device and all draws with the same shaders.
    pub(crate) pipeline_cache: vk::PipelineCache,
    pub(crate) queue_family: u32,
    pub(crate) heaps: Heaps,
    pub(crate) subgroup_sizes: SubgroupSizes,
    /// What gives the address of a buffer, if buffers have them.
    pub(crate) addresses: Option<vk::PFN_vkGetBufferDeviceAddress>,
    pub(crate) executables: Option<khr::pipeline_executable_properties::Device>,
    /// The functions of acceleration structures, if the device has ray queries.
    pub(crate) structures: Option<khr::acceleration_structure::Device>,
    pub(crate) clock: Option<Clock>,
    /// Whether the host uses device memory in place where it can. Tests turn this off, to be as a discrete GPU is.
    pub(crate) maps_device_memory: bool,
    _instance: Instance,
}

impl Context {
    pub(crate) fn new(
        instance: Instance,
        adapter: &Adapter,
        device: ash::Device,
        features: &Features,
    ) -> Result<Self, Error> {
        let has_addresses = features.target.has(Capability::PhysicalStorageBufferAddresses);
        let executables = (features.has(khr::pipeline_executable_properties::NAME))
            .then(|| khr::pipeline_executable_properties::Device::new(&instance.raw, &device));
        let structures = (features.target.has(Capability::RayQueryKHR))
            .then(|| khr::acceleration_structure::Device::new(&instance.raw, &device));
        let addresses = has_addresses.then(|| match adapter.version >= vk::API_VERSION_1_2 {
            true => device.fp_v1_2().get_buffer_device_address,
            false => khr::buffer_device_address::Device::new(&instance.raw, &device).fp().get_buffer_device_address_khr,
        });
        const MIB: u64 = 1 << 20;
        // SAFETY: the adapter was listed by this instance.
        let memory = unsafe { instance.raw.get_physical_device_memory_properties(adapter.raw) };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.clone(),
            physical_device: adapter.raw,
            debug_settings: AllocatorDebugSettings::default(),
            buffer_device_address: has_addresses,
            // Blocks start small and double, so that a small program takes little of a shared GPU.
            allocation_sizes: AllocationSizes::new(32 * MIB, 32 * MIB)
                .with_max_device_memblock_size(256 * MIB)
                .with_max_host_memblock_size(128 * MIB),
        });
        let mut context = match allocator {
            Ok(allocator) => Self {
                pipeline_cache: vk::PipelineCache::null(),
                clock: Clock::of(adapter),
                maps_device_memory: true,
                device,
                allocator: ManuallyDrop::new(Mutex::new(allocator)),
                queue_family: adapter.queue_family,
                heaps: Heaps::new(&memory, adapter.kind),
                subgroup_sizes: features.subgroup_sizes,
                addresses,
                executables,
                structures,
                _instance: instance,
            },
            Err(error) => {
                // SAFETY: nothing has been made from the device.
                unsafe { device.destroy_device(None) };
                return Err(Error::Driver(error.to_string()));
            }
        };
        // SAFETY: it starts empty, and the driver locks it.
        let cache = unsafe { context.device.create_pipeline_cache(&Default::default(), None) };
        context.pipeline_cache = cache.map_err(failure("creating a pipeline cache"))?;
        Ok(context)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: every object of the device holds the context, so none is left; the allocator is not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.allocator);
            self.device.destroy_pipeline_cache(self.pipeline_cache, None);
            self.device.destroy_device(None);
        }
    }
}
