//! Asks a physical device what it has, and says the same to the driver (to enable it) and to the compiler.

use std::ffi::CStr;

use ash::{khr, vk};
use spirula_runtime::ir::{Extension, Version};
use spirula_runtime::{Capability, Error, Target};

use super::batch::{MAX_BINDINGS, MAX_BLOCK_BYTES};
use super::failure;
use super::instance::{Adapter, Instance, lists};
use crate::limits::Limits;

/// The newest Vulkan that this code knows.
pub(super) const NEWEST: u32 = vk::make_api_version(0, 1, 4, 0);

/// The optional parts of a device that kernels can use. A struct that the device doesn't know stays all false.
#[derive(Default)]
pub(super) struct Features {
    version: u32,
    /// The extensions to enable.
    extensions: Vec<&'static CStr>,
    storage_buffer_class: bool,
    core: vk::PhysicalDeviceFeatures,
    storage16: vk::PhysicalDevice16BitStorageFeatures<'static>,
    storage8: vk::PhysicalDevice8BitStorageFeatures<'static>,
    small_types: vk::PhysicalDeviceShaderFloat16Int8Features<'static>,
    float_controls: vk::PhysicalDeviceFloatControlsProperties<'static>,
    allocation: vk::PhysicalDeviceMaintenance3Properties<'static>,
    buffers: vk::PhysicalDeviceMaintenance4Properties<'static>,
}

/// Asks the driver to fill one struct in a chain of features or properties.
struct Query<'a> {
    instance: &'a Instance,
    adapter: &'a Adapter,
    available: Vec<vk::ExtensionProperties>,
    enabled: Vec<&'static CStr>,
}

impl Query<'_> {
    /// Whether the device has what `extension` brought and version `core` absorbed. Enables the extension if need be.
    fn enable(&mut self, extension: &'static CStr, core: u32) -> bool {
        if self.adapter.version >= core {
            return true;
        }
        let can_ask = self.adapter.version >= vk::API_VERSION_1_1 || self.instance.queries.is_some();
        let found = can_ask && lists(&self.available, extension);
        self.enabled.extend(found.then_some(extension));
        found
    }

    fn features(&self, part: &mut impl vk::ExtendsPhysicalDeviceFeatures2) {
        let mut chain = vk::PhysicalDeviceFeatures2::default().push_next(part);
        // SAFETY: callers ask only for what `enable` found, which also saw to it that one of these functions exists.
        unsafe {
            match self.instance.queries.as_ref().filter(|_| self.adapter.version < vk::API_VERSION_1_1) {
                Some(queries) => queries.get_physical_device_features2(self.adapter.raw, &mut chain),
                None => self.instance.raw.get_physical_device_features2(self.adapter.raw, &mut chain),
            }
        }
    }

    fn properties(&self, part: &mut impl vk::ExtendsPhysicalDeviceProperties2) {
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(part);
        // SAFETY: as in `features`.
        unsafe {
            match self.instance.queries.as_ref().filter(|_| self.adapter.version < vk::API_VERSION_1_1) {
                Some(queries) => queries.get_physical_device_properties2(self.adapter.raw, &mut chain),
                None => self.instance.raw.get_physical_device_properties2(self.adapter.raw, &mut chain),
            }
        }
    }
}

impl Features {
    pub(super) fn of(instance: &Instance, adapter: &Adapter) -> Result<Self, Error> {
        // SAFETY: the adapter was listed by this instance.
        let (available, all) = unsafe {
            let available = instance.raw.enumerate_device_extension_properties(adapter.raw);
            (available, instance.raw.get_physical_device_features(adapter.raw))
        };
        let available = available.map_err(failure("listing extensions"))?;
        let mut query = Query { instance, adapter, available, enabled: Vec::new() };

        // Only what kernels use: robust buffer access, for one, costs time and our own checks make it needless.
        let core = vk::PhysicalDeviceFeatures {
            shader_int16: all.shader_int16,
            shader_int64: all.shader_int64,
            shader_float64: all.shader_float64,
            ..Default::default()
        };
        let mut found = Self { version: adapter.version, core, ..Self::default() };
        found.storage_buffer_class = query.enable(khr::storage_buffer_storage_class::NAME, vk::API_VERSION_1_1);
        if found.storage_buffer_class && query.enable(khr::_16bit_storage::NAME, vk::API_VERSION_1_1) {
            query.features(&mut found.storage16);
        }
        if found.storage_buffer_class && query.enable(khr::_8bit_storage::NAME, vk::API_VERSION_1_2) {
            query.features(&mut found.storage8);
        }
        if query.enable(khr::shader_float16_int8::NAME, vk::API_VERSION_1_2) {
            query.features(&mut found.small_types);
        }
        if query.enable(khr::shader_float_controls::NAME, vk::API_VERSION_1_2) {
            query.properties(&mut found.float_controls);
        }
        if query.enable(khr::maintenance3::NAME, vk::API_VERSION_1_1) {
            query.properties(&mut found.allocation);
        }
        if adapter.version >= vk::API_VERSION_1_3 {
            query.properties(&mut found.buffers);
        }
        // A device that lists this one must have it enabled.
        query.enable(khr::portability_subset::NAME, u32::MAX);
        found.extensions = query.enabled;
        Ok(found)
    }

    /// Creates the logical device, with one queue and all of these features.
    pub(super) fn create_device(&self, instance: &Instance, adapter: &Adapter) -> Result<ash::Device, Error> {
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&self.core);
        let Self { mut storage16, mut storage8, mut small_types, .. } = *self;
        if on(storage16.storage_buffer16_bit_access) {
            info = info.push_next(&mut storage16);
        }
        if on(storage8.storage_buffer8_bit_access) {
            info = info.push_next(&mut storage8);
        }
        if on(small_types.shader_int8) {
            info = info.push_next(&mut small_types);
        }
        // SAFETY: the queue family, extensions and features are ones that this adapter reported.
        unsafe { instance.raw.create_device(adapter.raw, &info, None) }.map_err(failure("opening the device"))
    }

    /// What a module may use. It starts from the 1.0 baseline, as a later version's features count only once enabled.
    pub(super) fn target(&self) -> Target {
        let mut target = Target::VULKAN_1_0.with_version(match vk::api_version_minor(self.version) {
            0 => Version::V1_0,
            1 => Version::V1_3,
            2 => Version::V1_5,
            _ => Version::V1_6,
        });
        if self.storage_buffer_class {
            target = target.with_extension(Extension::SPV_KHR_storage_buffer_storage_class);
        }
        let Self { core, storage8, storage16, small_types, float_controls, .. } = self;
        // The compiler asks for this at every width that a kernel uses.
        let preserves = on(float_controls.shader_signed_zero_inf_nan_preserve_float32)
            && (on(float_controls.shader_signed_zero_inf_nan_preserve_float64) || !on(core.shader_float64));
        let capabilities = [
            (Capability::Int8, on(small_types.shader_int8)),
            (Capability::Int16, on(core.shader_int16)),
            (Capability::Int64, on(core.shader_int64)),
            (Capability::Float64, on(core.shader_float64)),
            (Capability::StorageBuffer8BitAccess, on(storage8.storage_buffer8_bit_access)),
            (Capability::StorageBuffer16BitAccess, on(storage16.storage_buffer16_bit_access)),
            (Capability::SignedZeroInfNanPreserve, preserves),
        ];
        capabilities
            .into_iter()
            .filter_map(|(capability, found)| found.then_some(capability))
            .fold(target, Target::with)
    }

    pub(super) fn limits(&self, instance: &Instance, adapter: &Adapter) -> Limits {
        // SAFETY: the adapter was listed by this instance.
        let memory = unsafe { instance.raw.get_physical_device_memory_properties(adapter.raw) };
        let heaps = memory.memory_heaps_as_slice().iter();
        let heap = heaps.filter(|heap| heap.flags.contains(vk::MemoryHeapFlags::DEVICE_LOCAL)).map(|heap| heap.size);
        // An older device doesn't state the last two.
        let sizes = [heap.max().unwrap_or(0), self.allocation.max_memory_allocation_size, self.buffers.max_buffer_size];
        let limits = &adapter.properties.limits;
        Limits {
            dispatch: limits.max_compute_work_group_count,
            workgroup_size: limits.max_compute_work_group_size,
            workgroup_invocations: limits.max_compute_work_group_invocations,
            workgroup_bytes: limits.max_compute_shared_memory_size,
            bindings: (limits.max_per_stage_descriptor_storage_buffers)
                .min(limits.max_descriptor_set_storage_buffers)
                .min(limits.max_per_stage_resources.saturating_sub(1))
                .min(MAX_BINDINGS),
            binding_bytes: limits.max_storage_buffer_range.into(),
            binding_alignment: limits.min_storage_buffer_offset_alignment.max(4),
            buffer_bytes: sizes.into_iter().filter(|&size| size > 0).min().unwrap_or(u64::MAX),
            block_bytes: limits.max_uniform_buffer_range.min(MAX_BLOCK_BYTES),
        }
    }
}

fn on(flag: vk::Bool32) -> bool {
    flag != vk::FALSE
}
