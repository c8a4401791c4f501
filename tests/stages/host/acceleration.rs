//! Acceleration structures.

use ash::khr;
use ash::vk::{self, AccelerationStructureTypeKHR as Level};

use super::buffers::{bits, halves};
use super::{Geometry, Gpu, Instance};

/// A geometry, and how many primitives it has.
type Part = (vk::AccelerationStructureGeometryKHR<'static>, u32);

impl Gpu {
    pub(super) fn world(&self, instances: &[Instance]) -> vk::AccelerationStructureKHR {
        let mut words = Vec::new();
        for instance in instances {
            let parts = Vec::from_iter(instance.geometries.iter().map(|geometry| self.part(geometry)));
            let (_, address) = self.build(Level::BOTTOM_LEVEL, &parts);
            // The layout of `VkAccelerationStructureInstanceKHR`.
            words.extend(bits(instance.transform.as_flattened()));
            words.extend([instance.custom_index | u32::from(instance.mask) << 24, instance.first_hit_group]);
            words.extend(halves(address));
        }
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(self.input(&words));
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: data });
        self.build(Level::TOP_LEVEL, &[(geometry, instances.len() as u32)]).0
    }

    fn input(&self, words: &[u32]) -> vk::DeviceOrHostAddressConstKHR {
        vk::DeviceOrHostAddressConstKHR { device_address: self.buffer(words).address }
    }

    fn part(&self, geometry: &Geometry) -> Part {
        let flags = match geometry {
            Geometry::Opaque(_) => vk::GeometryFlagsKHR::OPAQUE,
            _ => vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION,
        };
        let (ty, data, count) = match geometry {
            Geometry::Opaque(all) | Geometry::Transparent(all) => {
                let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                    .vertex_format(vk::Format::R32G32B32_SFLOAT)
                    .vertex_data(self.input(&bits(all.as_flattened().as_flattened())))
                    .vertex_stride(12)
                    .max_vertex(all.len() as u32 * 3 - 1)
                    .index_type(vk::IndexType::NONE_KHR);
                (vk::GeometryTypeKHR::TRIANGLES, vk::AccelerationStructureGeometryDataKHR { triangles }, all.len())
            }
            Geometry::Boxes(all) => {
                let corners = self.input(&bits(all.as_flattened().as_flattened()));
                let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default().data(corners).stride(24);
                (vk::GeometryTypeKHR::AABBS, vk::AccelerationStructureGeometryDataKHR { aabbs }, all.len())
            }
        };
        (vk::AccelerationStructureGeometryKHR::default().geometry_type(ty).geometry(data).flags(flags), count as u32)
    }

    /// The answer is the structure and its address.
    fn build(&self, level: Level, parts: &[Part]) -> (vk::AccelerationStructureKHR, u64) {
        let api = khr::acceleration_structure::Device::new(&self.instance, &self.device);
        let (geometries, counts): (Vec<_>, Vec<_>) = parts.iter().copied().unzip();
        let range = |count: &u32| vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(*count);
        let ranges = Vec::from_iter(counts.iter().map(range));
        let build = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::ALLOW_DATA_ACCESS)
            .geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        // SAFETY: The buffers have the sizes that the driver asks for, and outlive the structure.
        unsafe {
            api.get_acceleration_structure_build_sizes(
                vk::AccelerationStructureBuildTypeKHR::DEVICE,
                &build,
                &counts,
                &mut sizes,
            );
            let size = sizes.acceleration_structure_size;
            let info =
                vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(self.zeros(size).handle).size(size);
            let handle = api.create_acceleration_structure(&info, None).unwrap();
            let scratch = vk::DeviceOrHostAddressKHR { device_address: self.zeros(sizes.build_scratch_size).address };
            let build = build.dst_acceleration_structure(handle).scratch_data(scratch);
            self.submit(|commands| api.cmd_build_acceleration_structures(commands, &[build], &[&ranges]));
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(handle);
            let address = api.get_acceleration_structure_device_address(&info);
            self.defer(move |_| api.destroy_acceleration_structure(handle, None));
            (handle, address)
        }
    }
}
