//! Acceleration structures, and the commands that build them.
//!
//! A structure is written once. Its build and each command that binds it follow a barrier, so none needs tracking.

use std::sync::Arc;

use ash::{khr, vk};
use spirula_compiler::check_limit;
use spirula_hal::{Handle, RayTracing, RayTracingLimits, SceneInstance};
use spirula_runtime::Error;

use crate::Vulkan;
use crate::batch::Cost;
use crate::capacity::MAX_BINDINGS;
use crate::context::Context;
use crate::failure::failure;
use crate::heaps::Placement;
use crate::memory::RawBuffer;

/// Instances must start at a multiple of this, and positions and indices need less.
const INPUT_ALIGNMENT: u64 = 16;

/// What a device says of its acceleration structures. All is zero if it has none.
pub(crate) struct BuildProperties {
    limits: RayTracingLimits,
    scratch_alignment: u64,
}

impl BuildProperties {
    pub(crate) fn new(stated: &vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'_>) -> Self {
        // A build counts in 32 bits.
        let narrowed = |count: u64| count.try_into().unwrap_or(u32::MAX);
        let limits = RayTracingLimits {
            triangles: narrowed(stated.max_primitive_count),
            instances: narrowed(stated.max_instance_count),
            // Those of both stages of a draw must fit a batch, beside the other handles.
            scenes: stated.max_per_stage_descriptor_acceleration_structures.min(MAX_BINDINGS / 16),
            scenes_in_draw: stated.max_descriptor_set_acceleration_structures,
        };
        Self { limits, scratch_alignment: stated.min_acceleration_structure_scratch_offset_alignment.max(1).into() }
    }
}

/// A structure of either level, destroyed on drop. A batch holds each one that its commands use.
pub(crate) struct RawStructure {
    pub(crate) raw: vk::AccelerationStructureKHR,
    _storage: RawBuffer,
    /// A scene refers to these by their addresses.
    _parts: Vec<Arc<RawStructure>>,
    context: Arc<Context>,
}

impl RawStructure {
    fn address(&self) -> u64 {
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(self.raw);
        // SAFETY: its buffer is bound, and has an address.
        unsafe { functions(&self.context).get_acceleration_structure_device_address(&info) }
    }
}

impl Drop for RawStructure {
    fn drop(&mut self) {
        // SAFETY: no pending command uses it, and no scene is left that refers to it.
        unsafe { functions(&self.context).destroy_acceleration_structure(self.raw, None) }
    }
}

pub(crate) fn functions(context: &Context) -> &khr::acceleration_structure::Device {
    context.structures.as_ref().expect("only a device with ray queries is asked for a structure")
}

/// Memory that a build reaches by an aligned address.
struct Addressed {
    buffer: RawBuffer,
    address: u64,
    /// Where that is in the buffer.
    offset: usize,
}

/// What a structure is built from.
struct Source {
    level: vk::AccelerationStructureTypeKHR,
    geometry: vk::AccelerationStructureGeometryKHR<'static>,
    /// Of triangles or of instances.
    count: u32,
    /// What the geometry points to.
    input: Addressed,
    parts: Vec<Arc<RawStructure>>,
}

impl RayTracing for Vulkan {
    fn limits(&self) -> &RayTracingLimits {
        &self.builds.limits
    }

    fn triangles(&self, positions: &[[f32; 3]], indices: Option<&[u32]>) -> Result<Handle, Error> {
        let coordinates = positions.as_flattened().iter().map(|it| it.to_ne_bytes());
        let corners = indices.unwrap_or_default().iter().map(|it| it.to_ne_bytes());
        let input = self.input(coordinates.len() + corners.len(), coordinates.chain(corners))?;
        let at = |offset: usize| vk::DeviceOrHostAddressConstKHR { device_address: input.address + offset as u64 };
        let mut triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(at(0))
            .vertex_stride(size_of::<[f32; 3]>() as u64)
            .max_vertex(positions.len() as u32 - 1)
            .index_type(vk::IndexType::NONE_KHR);
        if indices.is_some() {
            triangles = triangles.index_type(vk::IndexType::UINT32).index_data(at(size_of_val(positions)));
        }
        // A ray's flags override the opacity. A query that filters its candidates then sees each of them once.
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::TRIANGLES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { triangles })
            .flags(vk::GeometryFlagsKHR::OPAQUE | vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION);
        let count = (indices.map_or(positions.len(), <[u32]>::len) / 3) as u32;
        let level = vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL;
        self.build(Source { level, geometry, count, input, parts: Vec::new() })
    }

    fn scene(&self, instances: &[SceneInstance<'_>]) -> Result<Handle, Error> {
        let input = self.input(instances.len(), instances.iter().map(encode))?;
        let data = vk::DeviceOrHostAddressConstKHR { device_address: input.address };
        let list = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(data);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: list });
        let parts = instances.iter().map(|instance| instance.triangles.get::<RawStructure>().clone()).collect();
        let level = vk::AccelerationStructureTypeKHR::TOP_LEVEL;
        self.build(Source { level, geometry, count: instances.len() as u32, input, parts })
    }
}

/// The bytes of a `VkAccelerationStructureInstanceKHR`. It has no flags: by the specification's "Ray Face Culling",
/// the front of a triangle is then the side that is counter-clockwise in a right-handed space.
fn encode(instance: &SceneInstance<'_>) -> [u8; size_of::<vk::AccelerationStructureInstanceKHR>()] {
    let device_handle = instance.triangles.get::<RawStructure>().address();
    let raw = vk::AccelerationStructureInstanceKHR {
        transform: vk::TransformMatrixKHR { matrix: std::array::from_fn(|at| instance.rows[at / 4][at % 4]) },
        instance_custom_index_and_mask: vk::Packed24_8::new(instance.custom_index, instance.mask),
        instance_shader_binding_table_record_offset_and_flags: vk::Packed24_8::new(0, 0),
        acceleration_structure_reference: vk::AccelerationStructureReferenceKHR { device_handle },
    };
    // SAFETY: it is 14 words and a handle of 64 bits, with no padding.
    unsafe { std::mem::transmute(raw) }
}

impl Vulkan {
    /// Queues the build of a new structure.
    fn build(&self, Source { level, geometry, count, input, parts }: Source) -> Result<Handle, Error> {
        let geometries = [geometry];
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE)
            .mode(vk::BuildAccelerationStructureModeKHR::BUILD)
            .geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        let by = vk::AccelerationStructureBuildTypeKHR::DEVICE;
        // SAFETY: the geometry suits the level, and the count is within the device's limit.
        unsafe { functions(&self.context).get_acceleration_structure_build_sizes(by, &info, &[count], &mut sizes) };
        let structure = Handle::new(self.structure(level, sizes.acceleration_structure_size, parts)?);
        let alignment = self.builds.scratch_alignment;
        let scratch = self.addressed(sizes.build_scratch_size, alignment, Placement::Device, Default::default())?;
        let info = info.scratch_data(vk::DeviceOrHostAddressKHR { device_address: scratch.address });
        let buffers = [input.buffer, scratch.buffer];
        let mut cost = Cost::of_transfer(sizes.acceleration_structure_size + buffers[0].size + buffers[1].size);
        cost.runs_alone = true;
        // SAFETY: the structure and the scratch memory are new, and have the sizes that the driver asked for. The
        // input holds what `RayTracing` promises, and the barrier follows the builds of the parts.
        self.queue.record_transfer(cost, &[], |batch| unsafe { batch.build(structure.get(), info, count, buffers) })?;
        Ok(structure)
    }

    fn structure(
        &self,
        level: vk::AccelerationStructureTypeKHR,
        bytes: u64,
        parts: Vec<Arc<RawStructure>>,
    ) -> Result<RawStructure, Error> {
        let usage = vk::BufferUsageFlags::ACCELERATION_STRUCTURE_STORAGE_KHR;
        let storage = self.allocate_checked(bytes, Placement::Device, usage)?;
        let info = vk::AccelerationStructureCreateInfoKHR::default().buffer(storage.raw).size(bytes).ty(level);
        // SAFETY: the buffer has this size and usage, and outlives the structure.
        let raw = unsafe { functions(&self.context).create_acceleration_structure(&info, None) };
        let raw = raw.map_err(failure("creating an acceleration structure"))?;
        Ok(RawStructure { raw, _storage: storage, _parts: parts, context: self.context.clone() })
    }

    /// Puts `len` `items` where a build can read them.
    fn input<const N: usize>(&self, len: usize, items: impl Iterator<Item = [u8; N]>) -> Result<Addressed, Error> {
        let usage = vk::BufferUsageFlags::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        let mut input = self.addressed(len as u64 * N as u64, INPUT_ALIGNMENT, Placement::Host, usage)?;
        // SAFETY: the buffer is new.
        let places = unsafe { input.buffer.bytes_mut() }[input.offset..].as_chunks_mut().0;
        places.iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Ok(input)
    }

    fn addressed(
        &self,
        bytes: u64,
        alignment: u64,
        placement: Placement,
        usage: vk::BufferUsageFlags,
    ) -> Result<Addressed, Error> {
        let buffer = self.allocate_checked(bytes.saturating_add(alignment), placement, usage)?;
        let start = buffer.address().expect("a device with ray queries has addresses");
        let address = start.next_multiple_of(alignment);
        Ok(Addressed { buffer, address, offset: (address - start) as usize })
    }

    /// Only the driver knows how much a build takes, so no caller has checked it.
    fn allocate_checked(
        &self,
        bytes: u64,
        placement: Placement,
        usage: vk::BufferUsageFlags,
    ) -> Result<RawBuffer, Error> {
        let limit = self.info.limits.buffer_bytes.min(isize::MAX as u64);
        check_limit(bytes, limit, || "bytes in a buffer for an acceleration structure".into())?;
        self.allocate_for(bytes as usize, placement, usage)
    }
}
