//! Ray-tracing pipelines, and their shader binding tables.

use ash::khr;
use ash::vk::{self, RayTracingShaderGroupTypeKHR as GroupType, ShaderStageFlags as Stage};

use super::buffers::bits;
use super::pipeline::Layout;
use super::{Gpu, Record, SIZE, Table};

/// The bytes from one record to the next.
const STRIDE: usize = 128;

fn group(
    record: &Record,
    stages: &[vk::PipelineShaderStageCreateInfo],
) -> vk::RayTracingShaderGroupCreateInfoKHR<'static> {
    let find = |wanted: Stage| record.0.iter().copied().find(|&index| wanted.contains(stages[index as usize].stage));
    let general = find(Stage::RAYGEN_KHR | Stage::MISS_KHR | Stage::CALLABLE_KHR);
    let intersection = find(Stage::INTERSECTION_KHR);
    let ty = match (general, intersection) {
        (Some(_), _) => GroupType::GENERAL,
        (_, Some(_)) => GroupType::PROCEDURAL_HIT_GROUP,
        _ => GroupType::TRIANGLES_HIT_GROUP,
    };
    vk::RayTracingShaderGroupCreateInfoKHR::default()
        .ty(ty)
        .general_shader(general.unwrap_or(vk::SHADER_UNUSED_KHR))
        .intersection_shader(intersection.unwrap_or(vk::SHADER_UNUSED_KHR))
        .any_hit_shader(find(Stage::ANY_HIT_KHR).unwrap_or(vk::SHADER_UNUSED_KHR))
        .closest_hit_shader(find(Stage::CLOSEST_HIT_KHR).unwrap_or(vk::SHADER_UNUSED_KHR))
}

impl Gpu {
    pub(super) fn trace(&self, table: &Table, layout: &Layout, stages: &[vk::PipelineShaderStageCreateInfo]) {
        let api = khr::ray_tracing_pipeline::Device::new(&self.instance, &self.device);
        let sections = [std::slice::from_ref(&table.generation), &table.misses, &table.hit_groups, &table.callables];
        let groups = Vec::from_iter(sections.into_iter().flatten().map(|record| group(record, stages)));
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(2)
            .layout(layout.handle);
        let mut properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        // SAFETY: All that `info` points to outlives the call, and the table has each record that a ray names.
        unsafe {
            let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
            self.instance.get_physical_device_properties2(self.physical, &mut all);
            let size = properties.shader_group_handle_size as usize;
            let made = api.create_ray_tracing_pipelines(Default::default(), Default::default(), &[info], None);
            let pipeline = self.own_pipeline(made);
            let handles = api
                .get_ray_tracing_shader_group_handles(pipeline, 0, groups.len() as u32, groups.len() * size)
                .unwrap();
            let mut handles = handles.chunks(size);
            let [generation, misses, hits, callables] = sections.map(|records| self.section(records, &mut handles));
            self.submit(|commands| {
                self.bind(commands, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline, layout);
                api.cmd_trace_rays(commands, &generation, &misses, &hits, &callables, SIZE, SIZE, 1);
            });
        }
    }

    /// Uploads the records, each after the next of the handles.
    fn section(&self, records: &[Record], handles: &mut std::slice::Chunks<u8>) -> vk::StridedDeviceAddressRegionKHR {
        if records.is_empty() {
            return Default::default();
        }
        let mut words = Vec::new();
        for (record, handle) in records.iter().zip(handles) {
            words.extend(handle.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)));
            words.extend(bits(record.1));
            words.resize(words.len().next_multiple_of(STRIDE / 4), 0);
        }
        let size = (records.len() * STRIDE) as u64;
        vk::StridedDeviceAddressRegionKHR { device_address: self.buffer(&words).address, stride: STRIDE as u64, size }
    }
}
