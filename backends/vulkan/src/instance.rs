//! Starts the drivers, and lists their physical devices.

use std::ffi::CStr;

use ash::{khr, vk};
use spirula_hal::DeviceKind;
use spirula_runtime::Error;

use crate::failure::failure;

/// A Vulkan instance, destroyed on drop.
pub(crate) struct Instance {
    pub(crate) raw: ash::Instance,
    version: u32,
    /// How a Vulkan 1.0 device is asked about its extensions' features.
    pub(crate) queries: Option<khr::get_physical_device_properties2::Instance>,
    /// Only for a device that has the extension.
    pub(crate) matrices: khr::cooperative_matrix::Instance,
}

/// A physical device that can compute.
pub(crate) struct Adapter {
    pub(crate) raw: vk::PhysicalDevice,
    pub(crate) name: String,
    pub(crate) kind: DeviceKind,
    pub(crate) properties: vk::PhysicalDeviceProperties,
    /// The version that both it and the instance have, without the patch number.
    pub(crate) version: u32,
    pub(crate) queue_family: u32,
    /// The bits in a timestamp of that family, or 0 if it has none.
    pub(crate) timestamp_bits: u32,
}

impl Instance {
    /// Creates an instance of at most version `newest`.
    pub(crate) fn new(newest: u32) -> Result<Self, Error> {
        let entry = crate::loader::entry()?;
        // SAFETY: the loader is loaded, and these queries have no other requirement.
        let (version, available) =
            unsafe { (entry.try_enumerate_instance_version(), entry.enumerate_instance_extension_properties(None)) };
        let version = without_patch(version.map_err(no_driver)?.unwrap_or(vk::API_VERSION_1_0)).min(newest);
        let available = available.map_err(no_driver)?;

        let has_queries = lists(&available, khr::get_physical_device_properties2::NAME);
        // Without this one the loader hides drivers that are layered on another API, such as MoltenVK.
        let has_portability = lists(&available, khr::portability_enumeration::NAME);
        let mut extensions = Vec::new();
        let mut flags = vk::InstanceCreateFlags::empty();
        if has_queries {
            extensions.push(khr::get_physical_device_properties2::NAME.as_ptr());
        }
        if has_portability {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }
        let application = vk::ApplicationInfo::default().engine_name(c"Spirula").api_version(version);
        let info = vk::InstanceCreateInfo::default()
            .flags(flags)
            .application_info(&application)
            .enabled_extension_names(&extensions);
        // SAFETY: the version and extensions are ones that the loader listed, and the names are static.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(no_driver)?;
        let queries = has_queries.then(|| khr::get_physical_device_properties2::Instance::new(entry, &raw));
        let matrices = khr::cooperative_matrix::Instance::new(entry, &raw);
        Ok(Self { raw, version, queries, matrices })
    }

    /// The devices that can compute, with those of the best kind first.
    pub(crate) fn adapters(&self) -> Result<Vec<Adapter>, Error> {
        // SAFETY: the instance is alive.
        let devices = unsafe { self.raw.enumerate_physical_devices() }.map_err(no_driver)?;
        let mut adapters: Vec<_> = devices.into_iter().filter_map(|device| self.adapter(device)).collect();
        adapters.sort_by_key(|adapter| adapter.kind);
        Ok(adapters)
    }

    fn adapter(&self, raw: vk::PhysicalDevice) -> Option<Adapter> {
        // SAFETY: `raw` was listed by this instance.
        let (properties, families) = unsafe {
            (self.raw.get_physical_device_properties(raw), self.raw.get_physical_device_queue_family_properties(raw))
        };
        let name = properties.device_name_as_c_str().unwrap_or(c"Vulkan").to_string_lossy().into_owned();
        // A family that also draws has the whole GPU, where one that only computes may get a share.
        let family = |flags| families.iter().position(|family| family.queue_flags.contains(flags));
        let compute = vk::QueueFlags::COMPUTE;
        let Some(queue_family) = family(compute | vk::QueueFlags::GRAPHICS).or_else(|| family(compute)) else {
            log::info!("Vulkan: passed over `{name}`, which has no queue that computes");
            return None;
        };
        let version = without_patch(properties.api_version).min(self.version);
        let timestamp_bits = families[queue_family].timestamp_valid_bits;
        let kind = kind(properties.device_type);
        Some(Adapter { raw, name, kind, properties, version, queue_family: queue_family as u32, timestamp_bits })
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a `Context` destroys its device before it drops the instance.
        unsafe { self.raw.destroy_instance(None) }
    }
}

pub(crate) fn lists(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

fn kind(ty: vk::PhysicalDeviceType) -> DeviceKind {
    match ty {
        vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Gpu,
        vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::IntegratedGpu,
        vk::PhysicalDeviceType::VIRTUAL_GPU => DeviceKind::VirtualGpu,
        vk::PhysicalDeviceType::CPU => DeviceKind::Cpu,
        _ => DeviceKind::Other,
    }
}

fn without_patch(version: u32) -> u32 {
    vk::make_api_version(0, vk::api_version_major(version), vk::api_version_minor(version), 0)
}

fn no_driver(code: vk::Result) -> Error {
    match failure("starting Vulkan")(code) {
        Error::OutOfMemory => Error::OutOfMemory,
        _ => Error::NoDevice(format!("no Vulkan driver could be started ({code:?})")),
    }
}
