//! Asks the driver for a physical device's features and properties.

use std::ffi::c_void;
use std::mem::offset_of;

use ash::vk;
use spirula_runtime::__private::Driver;
use spirula_runtime::builtin::Scope;
use spirula_runtime::{Error, MatrixElement, MatrixShape};

use super::table::Feature;
use crate::failure::failure;
use crate::instance::{Adapter, Instance};

/// Any one of Vulkan's structs of features, each of which is a header and then only flags.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Flags {
    tag: vk::StructureType,
    next: *mut c_void,
    flags: [vk::Bool32; 20],
}

// SAFETY: it starts with the header of a Vulkan struct, and `tag_of` checks that it has room for the tagged one.
unsafe impl vk::ExtendsPhysicalDeviceFeatures2 for Flags {}
// SAFETY: as above. Each struct that can be asked for can also be given.
unsafe impl vk::ExtendsDeviceCreateInfo for Flags {}

impl Flags {
    pub(super) const fn tag_of<T: vk::TaggedStructure + vk::ExtendsPhysicalDeviceFeatures2>() -> vk::StructureType {
        assert!(size_of::<T>() <= size_of::<Self>());
        T::STRUCTURE_TYPE
    }

    pub(super) fn none(tag: vk::StructureType) -> Self {
        Self { tag, next: std::ptr::null_mut(), flags: [vk::FALSE; _] }
    }

    pub(super) fn flag(&mut self, feature: &Feature) -> &mut vk::Bool32 {
        &mut self.flags[(feature.offset - offset_of!(Self, flags)) / size_of::<vk::Bool32>()]
    }
}

/// The features of Vulkan 1.0, which have no header.
pub(super) type CoreFlags = [vk::Bool32; size_of::<vk::PhysicalDeviceFeatures>() / size_of::<vk::Bool32>()];

pub(super) fn core_features(flags: CoreFlags) -> vk::PhysicalDeviceFeatures {
    // SAFETY: the struct is `repr(C)`, and all of its fields are flags.
    unsafe { std::mem::transmute(flags) }
}

#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) instance: &'a Instance,
    pub(super) adapter: &'a Adapter,
}

impl Query<'_> {
    /// Whether there is a function that fills a chain of structs.
    pub(super) fn takes_chains(self) -> bool {
        self.adapter.version >= vk::API_VERSION_1_1 || self.instance.queries.is_some()
    }

    pub(super) fn extensions(self) -> Result<Vec<vk::ExtensionProperties>, Error> {
        // SAFETY: the adapter was listed by this instance.
        unsafe { self.instance.raw.enumerate_device_extension_properties(self.adapter.raw) }
            .map_err(failure("listing extensions"))
    }

    pub(super) fn core(self) -> CoreFlags {
        // SAFETY: the adapter was listed by this instance, and the struct is as `core_features` says.
        unsafe { std::mem::transmute(self.instance.raw.get_physical_device_features(self.adapter.raw)) }
    }

    pub(super) fn features(self, tag: vk::StructureType) -> Flags {
        let mut flags = Flags::none(tag);
        let mut chain = vk::PhysicalDeviceFeatures2::default().push_next(&mut flags);
        // SAFETY: callers ask only for the parts that the device has, and it has none unless it takes chains.
        unsafe {
            match self.instance.queries.as_ref().filter(|_| self.adapter.version < vk::API_VERSION_1_1) {
                Some(queries) => queries.get_physical_device_features2(self.adapter.raw, &mut chain),
                None => self.instance.raw.get_physical_device_features2(self.adapter.raw, &mut chain),
            }
        }
        flags
    }

    /// A struct of properties, or zeros unless the device `has_it`.
    pub(super) fn properties<T: vk::ExtendsPhysicalDeviceProperties2 + Default>(self, has_it: bool) -> T {
        let mut part = T::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut part);
        // SAFETY: as in `features`.
        unsafe {
            match self.instance.queries.as_ref().filter(|_| self.adapter.version < vk::API_VERSION_1_1) {
                _ if !has_it => {}
                Some(queries) => queries.get_physical_device_properties2(self.adapter.raw, &mut chain),
                None => self.instance.raw.get_physical_device_properties2(self.adapter.raw, &mut chain),
            }
        }
        part
    }

    fn driver_properties(self) -> vk::PhysicalDeviceDriverProperties<'static> {
        self.properties(self.adapter.version >= vk::API_VERSION_1_2)
    }

    /// An older device gives only a number, whose form is its vendor's.
    pub(super) fn driver_name(self) -> String {
        let driver = self.driver_properties();
        let [name, info] =
            [driver.driver_name_as_c_str(), driver.driver_info_as_c_str()].map(Result::unwrap_or_default);
        let said = format!("{} {}", name.to_string_lossy(), info.to_string_lossy());
        if name.is_empty() {
            format!("driver {:#x}", self.adapter.properties.driver_version)
        } else {
            said.trim().to_owned()
        }
    }

    pub(super) fn driver(self) -> Driver {
        let has_id = self.adapter.version >= vk::API_VERSION_1_2;
        let version = vk::api_version_major(self.adapter.properties.driver_version);
        match self.driver_properties().driver_id {
            vk::DriverId::MESA_LLVMPIPE => Driver::Lavapipe { version, via_wgsl: false },
            vk::DriverId::GOOGLE_SWIFTSHADER => Driver::SwiftShader,
            // Venus passes modules on to the driver of a virtual machine's host.
            id if !has_id || id == vk::DriverId::MESA_VENUS => Driver::Unknown,
            _ => Driver::Other,
        }
    }

    /// The size of the largest heap.
    pub(super) fn heap_bytes(self) -> u64 {
        // SAFETY: the adapter was listed by this instance.
        let memory = unsafe { self.instance.raw.get_physical_device_memory_properties(self.adapter.raw) };
        memory.memory_heaps_as_slice().iter().map(|heap| heap.size).max().unwrap_or(0)
    }

    /// The products of a device that has cooperative matrices, but for those of types that Spirula lacks.
    pub(super) fn matrix_shapes(self) -> Result<Vec<MatrixShape>, Error> {
        // SAFETY: the adapter was listed by this instance, and has the extension.
        let listed =
            unsafe { self.instance.matrices.get_physical_device_cooperative_matrix_properties(self.adapter.raw) };
        Ok(listed.map_err(failure("listing cooperative matrices"))?.iter().filter_map(matrix_shape).collect())
    }
}

fn matrix_shape(listed: &vk::CooperativeMatrixPropertiesKHR<'_>) -> Option<MatrixShape> {
    use MatrixElement::*;
    // In the order of `VkComponentTypeKHR`.
    let element = |ty: vk::ComponentTypeKHR| {
        [F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64].get(ty.as_raw() as usize).copied()
    };
    let sizes = [listed.m_size, listed.n_size, listed.k_size];
    let mut shape = MatrixShape::new(sizes, element(listed.a_type)?, element(listed.c_type)?);
    shape.b = element(listed.b_type)?;
    shape.result = element(listed.result_type)?;
    shape.scope = Scope::from_word(listed.scope.as_raw() as u32)?;
    shape.saturates = listed.saturating_accumulation != vk::FALSE;
    Some(shape)
}
