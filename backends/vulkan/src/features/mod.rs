//! Finds what a physical device has, and says the same to the driver (to enable it) and to the compiler.

mod floats;
mod query;
mod table;

use std::ffi::CStr;
use std::sync::Mutex;

use ash::{khr, vk};
use spirula_hal::{DeviceLimits, lock};
use spirula_runtime::builtin::StorageClass;
use spirula_runtime::ir::Version;
use spirula_runtime::{Capability, Error, MatrixShape, Target};

use self::query::{CoreFlags, Flags, Query};
use self::table::{Feature, Part};
use crate::capacity::{MAX_BINDINGS, MAX_BLOCK_BYTES};
use crate::failure::failure;
use crate::instance::{Adapter, Instance, lists};

/// The newest Vulkan that this code knows.
pub(crate) const NEWEST: u32 = vk::make_api_version(0, 1, 4, 0);

/// The optional parts of a device that modules can use.
pub(crate) struct Features {
    minor_version: u32,
    parts: Vec<&'static Part>,
    core: CoreFlags,
    structs: Vec<Flags>,
    /// The features that are set in those.
    enabled: Vec<&'static Feature>,
    /// What a module may use.
    pub(crate) target: Target,
}

impl Features {
    pub(crate) fn of(instance: &Instance, adapter: &Adapter) -> Result<Self, Error> {
        let query = Query { instance, adapter };
        let minor_version = vk::api_version_minor(adapter.version);
        let version = [Version::V1_0, Version::V1_3, Version::V1_5, Version::V1_6][minor_version.min(3) as usize];
        // The target starts from 1.0, as what a later version requires counts only once it is enabled.
        let target = Target::VULKAN_1_0.with_version(version).with_driver(query.driver());
        let (parts, structs, enabled) = Default::default();
        let mut found = Self { minor_version, parts, core: [vk::FALSE; _], structs, enabled, target };
        let offered = query.core();
        for feature in table::CORE {
            let index = feature.offset / size_of::<vk::Bool32>();
            found.core[index] = offered[index];
            found.enabled.extend(on(offered[index]).then_some(feature));
        }
        let listed = if query.takes_chains() { query.extensions()? } else { Vec::new() };
        for part in table::PARTS {
            let is_usable = minor_version >= part.since && part.after.is_none_or(|earlier| found.has(earlier));
            if minor_version >= part.core || is_usable && lists(&listed, part.name) {
                found.add(part, query);
            }
        }
        found.grant_subgroups(query);
        found.grant_features();
        found.grant_float_controls(query);
        if found.target.has(Capability::CooperativeMatrixKHR) {
            found.target = found.target.with_matrix_shapes(interned(query.matrix_shapes()?));
        }
        Ok(found)
    }

    /// Whether the device has what an extension in the table brought, by that extension or by its version.
    pub(crate) fn has(&self, extension: &CStr) -> bool {
        self.parts.iter().any(|part| part.name == extension)
    }

    fn add(&mut self, part: &'static Part, query: Query<'_>) {
        self.parts.push(part);
        self.target = part.extensions.iter().copied().fold(self.target.clone(), Target::with_extension);
        let Some((tag, features)) = part.features else { return };
        let mut offered = query.features(tag);
        let mut wanted = Flags::none(tag);
        for feature in features.iter().filter(|feature| on(*offered.flag(feature))) {
            *wanted.flag(feature) = vk::TRUE;
            self.enabled.push(feature);
        }
        self.structs.push(wanted);
    }

    /// A module that declares a capability also declares those that it implies, so the device must have them too.
    fn grant(&mut self, capability: Capability) {
        if capability.availability().capabilities().iter().all(|&implied| self.target.has(implied)) {
            self.target = self.target.clone().with(capability);
        }
    }

    fn grant_features(&mut self) {
        let of_parts = self.parts.iter().flat_map(|part| part.capabilities);
        let all: Vec<_> =
            self.enabled.iter().flat_map(|feature| feature.capabilities).chain(of_parts).copied().collect();
        // The second round is for those that the table lists before what they imply.
        all.iter().chain(&all).for_each(|&capability| self.grant(capability));

        let by_memory: Vec<_> = self.enabled.iter().filter(|feature| feature.memory.is_some()).collect();
        for &capability in by_memory.iter().flat_map(|feature| feature.capabilities) {
            for class in [StorageClass::StorageBuffer, StorageClass::Workgroup, StorageClass::Image] {
                if !by_memory.iter().any(|it| it.memory == Some(class) && it.capabilities.contains(&capability)) {
                    self.target = self.target.clone().without_in(capability, class);
                }
            }
        }
    }

    fn grant_subgroups(&mut self, query: Query<'_>) {
        let subgroups: vk::PhysicalDeviceSubgroupProperties = query.properties(self.minor_version >= 1);
        for (operations, capability) in table::SUBGROUP_OPERATIONS {
            if subgroups.supported_operations.contains(operations) {
                self.grant(capability);
            }
        }
        // From SPIR-V 1.6 a driver may choose any size in a range.
        let sizes: vk::PhysicalDeviceSubgroupSizeControlProperties = query.properties(self.minor_version >= 3);
        let mut limits = *self.target.limits();
        limits.subgroup_size = Some(subgroups.subgroup_size)
            .filter(|&size| size > 0 && sizes.min_subgroup_size == sizes.max_subgroup_size);
        self.target = self.target.clone().with_limits(limits);
    }

    /// Creates the logical device, with one queue and all of these features.
    pub(crate) fn create_device(&self, instance: &Instance, adapter: &Adapter) -> Result<ash::Device, Error> {
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions = self.parts.iter().filter(|part| self.minor_version < part.core);
        let extensions: Vec<_> = extensions.map(|part| part.name.as_ptr()).collect();
        let core = query::core_features(self.core);
        let mut structs = self.structs.clone();
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&core);
        let info = structs.iter_mut().fold(info, vk::DeviceCreateInfo::push_next);
        // SAFETY: the queue family, extensions and features are ones that this adapter reported.
        unsafe { instance.raw.create_device(adapter.raw, &info, None) }.map_err(failure("opening the device"))
    }

    pub(crate) fn limits(&self, instance: &Instance, adapter: &Adapter) -> DeviceLimits {
        let query = Query { instance, adapter };
        let allocation: vk::PhysicalDeviceMaintenance3Properties = query.properties(self.has(khr::maintenance3::NAME));
        let buffers: vk::PhysicalDeviceMaintenance4Properties = query.properties(self.has(khr::maintenance4::NAME));
        // An older device doesn't state the last two.
        let sizes = [query.heap_bytes(), allocation.max_memory_allocation_size, buffers.max_buffer_size];
        let limits = &adapter.properties.limits;
        DeviceLimits {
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

/// A target is a constant, so each different list is kept, once, for as long as the process runs.
fn interned(shapes: Vec<MatrixShape>) -> &'static [MatrixShape] {
    static LISTS: Mutex<Vec<&'static [MatrixShape]>> = Mutex::new(Vec::new());
    let mut lists = lock(&LISTS);
    lists.iter().copied().find(|&list| list == shapes).unwrap_or_else(|| *lists.push_mut(shapes.leak()))
}
