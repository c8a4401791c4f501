//! Finds what a physical device has, and says the same to the driver (to enable it) and to the compiler.

mod floats;
mod newer;
mod query;
mod subgroups;
mod table;
#[cfg(test)]
mod tests;

use std::ffi::CStr;
use std::sync::Mutex;

use ash::{khr, vk};
use spirula_hal::{AdapterInfo, DeviceLimits, lock};
use spirula_runtime::builtin::StorageClass;
use spirula_runtime::ir::Version;
use spirula_runtime::{Capability, Error, MatrixShape, Target};

use self::query::{CoreFlags, Flags, Query};
pub(crate) use self::subgroups::{SubgroupRequest, SubgroupSizes};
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
    pub(crate) subgroup_sizes: SubgroupSizes,
}

/// How much is asked of a device. One that refuses is asked for the next less.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ask {
    All,
    NoExtensions,
    /// Only what drawing reports its panics with, and robust buffer access.
    NoFeatures,
}

pub(crate) fn describe(instance: &Instance, adapter: &Adapter) -> AdapterInfo {
    AdapterInfo { name: adapter.name.clone(), kind: adapter.kind, driver: Query { instance, adapter }.driver_name() }
}

impl Features {
    /// Creates the logical device, with as much as it takes. The error is that of the last try.
    pub(crate) fn open(instance: &Instance, adapter: &Adapter) -> Result<(ash::Device, Self), Error> {
        let open = |ask| {
            let features = Self::of(instance, adapter, ask)?;
            let device = features.create_device(instance, adapter);
            device
                .inspect_err(|error| log::warn!("Vulkan: `{}` refuses {ask:?}: {error}", adapter.name))
                .map(|it| (it, features))
        };
        open(Ask::All).or_else(|_| open(Ask::NoExtensions)).or_else(|_| open(Ask::NoFeatures))
    }

    fn of(instance: &Instance, adapter: &Adapter, ask: Ask) -> Result<Self, Error> {
        let query = Query { instance, adapter };
        let minor_version = vk::api_version_minor(adapter.version);
        let version = [Version::V1_0, Version::V1_3, Version::V1_5, Version::V1_6][minor_version.min(3) as usize];
        // The target starts from 1.0, as what a later version requires counts only once it is enabled.
        let target = Target::VULKAN_1_0.with_version(version).with_driver(query.driver());
        let (parts, structs, enabled, subgroup_sizes) = Default::default();
        let mut found = Self { minor_version, parts, core: [vk::FALSE; _], structs, enabled, target, subgroup_sizes };
        let offered = query.core();
        for feature in table::CORE.iter().filter(|it| ask != Ask::NoFeatures || it.capabilities.is_empty()) {
            let index = feature.offset / size_of::<vk::Bool32>();
            found.core[index] = offered[index];
            found.enabled.extend(on(offered[index]).then_some(feature));
        }
        let listed = if query.takes_chains() { query.extensions()? } else { Vec::new() };
        for part in table::PARTS {
            let is_usable = minor_version >= part.since && part.after.is_none_or(|earlier| found.has(earlier));
            let is_core = minor_version >= part.core;
            let is_wanted = match ask {
                Ask::All => true,
                Ask::NoExtensions => is_core,
                Ask::NoFeatures => is_core && part.features.is_none(),
            };
            if (is_wanted || part.name == khr::portability_subset::NAME)
                && (is_core || is_usable && lists(&listed, part.name))
            {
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

    fn is_on(&self, feature: &str) -> bool {
        self.enabled.iter().any(|it| it.name == feature)
    }

    fn add(&mut self, part: &'static Part, query: Query<'_>) {
        if let Some((tag, features)) = part.features {
            let mut offered = query.features(tag);
            let found: Vec<_> = features.iter().filter(|feature| on(*offered.flag(feature))).collect();
            // With the memory model and without its device scope, no module may have an atomic of that scope.
            let needed = match part.name {
                name if name == khr::vulkan_memory_model::NAME => features.len(),
                name => usize::from(name != khr::portability_subset::NAME),
            };
            if found.len() < needed {
                return;
            }
            let mut wanted = Flags::none(tag);
            found.iter().for_each(|feature| *wanted.flag(feature) = vk::TRUE);
            self.enabled.extend(found);
            self.structs.push(wanted);
        }
        self.parts.push(part);
        self.target = part.extensions.iter().copied().fold(self.target.clone(), Target::with_extension);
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

    /// Creates the logical device, with one queue and all of these features.
    fn create_device(&self, instance: &Instance, adapter: &Adapter) -> Result<ash::Device, Error> {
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

    #[cfg(feature = "ray-tracing")]
    pub(crate) fn structure_properties(
        &self,
        instance: &Instance,
        adapter: &Adapter,
    ) -> vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'static> {
        Query { instance, adapter }.properties(self.has(khr::acceleration_structure::NAME))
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
