//! What every kind of pipeline has: a layout, and shader stages.

use ash::vk;

use super::buffers::bytes;
use super::descriptors::Sets;
use super::images::Image;
use super::{Gpu, Pass, Shader};

/// A pipeline layout, with all that is bound to it.
pub struct Layout {
    pub handle: vk::PipelineLayout,
    pub sets: Sets,
    push_constants: Vec<(vk::PushConstantRange, Vec<u8>)>,
}

impl Gpu {
    pub(super) fn layout(&self, pass: &Pass, last_target: Option<Image>) -> Layout {
        let sets = self.sets(&pass.bindings, last_target);
        let push_constants = Vec::from_iter(pass.push_constants.iter().map(|&(stage_flags, offset, ref data)| {
            let bytes = bytes(&self.encode(data));
            (vk::PushConstantRange { stage_flags, offset, size: bytes.len() as u32 }, bytes)
        }));
        let ranges = Vec::from_iter(push_constants.iter().map(|(range, _)| *range));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets.layouts).push_constant_ranges(&ranges);
        // SAFETY: All that `info` points to outlives the call.
        let made = unsafe { self.device.create_pipeline_layout(&info, None) };
        Layout { handle: self.own(made, ash::Device::destroy_pipeline_layout), sets, push_constants }
    }

    pub(super) fn with_stages(
        &self,
        shaders: &[Shader],
        spec_constants: &[(u32, u32)],
        then: impl FnOnce(&[vk::PipelineShaderStageCreateInfo]),
    ) {
        let (ids, values): (Vec<_>, Vec<_>) = spec_constants.iter().copied().unzip();
        let entry = |(index, constant_id)| vk::SpecializationMapEntry { constant_id, offset: index * 4, size: 4 };
        let entries = Vec::from_iter((0u32..).zip(ids).map(entry));
        let values = bytes(&values);
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&values);
        then(&Vec::from_iter(shaders.iter().map(|shader| {
            let info = vk::ShaderModuleCreateInfo::default().code(&shader.words);
            // SAFETY: `own` stops the test if the layer refuses the words.
            let made = unsafe { self.device.create_shader_module(&info, None) };
            vk::PipelineShaderStageCreateInfo::default()
                .stage(shader.stage)
                .module(self.own(made, ash::Device::destroy_shader_module))
                .name(&shader.entry)
                .specialization_info(&constants)
        })));
    }

    pub(super) fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
        layout: &Layout,
    ) {
        // SAFETY: The layer checks the commands before they run.
        unsafe {
            self.device.cmd_bind_pipeline(commands, point, pipeline);
            for (index, set) in (0..).zip(&layout.sets.handles) {
                self.device.cmd_bind_descriptor_sets(commands, point, layout.handle, index, &[*set], &[]);
            }
            for (range, bytes) in &layout.push_constants {
                self.device.cmd_push_constants(commands, layout.handle, range.stage_flags, range.offset, bytes);
            }
        }
    }

    pub(super) fn own_pipeline(
        &self,
        made: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> vk::Pipeline {
        self.own(made.map(|all| all[0]).map_err(|(_, error)| error), ash::Device::destroy_pipeline)
    }
}
