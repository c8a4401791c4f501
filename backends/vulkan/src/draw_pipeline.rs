//! A graphics pipeline. Each stage has a descriptor set of its own, and there is no vertex input: the vertex shader
//! reads its buffers as any others, so an index that is out of range is a panic.

use std::ffi::CString;
use std::sync::Arc;

use ash::vk;
use spirula_compiler::Compiled;
use spirula_compiler::handle::Format;
use spirula_hal::{Blend, Compare, DrawSettings, Face, Topology};
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;
use crate::image::{raw_compare, raw_format};
use crate::pipeline::set_bindings;

const STAGES: [vk::ShaderStageFlags; 2] = [vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT];

/// A pipeline, destroyed on drop. A batch holds each one that its commands use.
pub(crate) struct DrawPipeline {
    pub(crate) raw: vk::Pipeline,
    pub(crate) layout: vk::PipelineLayout,
    pub(crate) sets: [vk::DescriptorSetLayout; 2],
    pub(crate) pass: vk::RenderPass,
    pub(crate) block_bindings: [Option<u32>; 2],
    modules: [vk::ShaderModule; 2],
    context: Arc<Context>,
}

impl DrawPipeline {
    /// The first `colours` of the `formats` are those of colour targets.
    pub(crate) fn new(
        context: &Arc<Context>,
        shaders: &[Compiled; 2],
        settings: DrawSettings,
        formats: &[Format],
        colours: usize,
    ) -> Result<Self, Error> {
        let context = context.clone();
        let block_bindings = shaders.each_ref().map(|it| it.interface.block_binding);
        // Filled in step by step, so that `drop` cleans up after a failure.
        let (raw, layout, sets, pass, modules) = Default::default();
        let mut pipeline = Self { raw, layout, sets, pass, modules, block_bindings, context };
        pipeline.make_pass(formats, colours)?;
        pipeline.load(shaders)?;
        pipeline.link(shaders, settings, colours).map(|()| pipeline)
    }

    fn make_pass(&mut self, formats: &[Format], colours: usize) -> Result<(), Error> {
        const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
        let attachment = |&format| {
            let attachment = vk::AttachmentDescription::default().format(raw_format(format));
            (attachment.samples(vk::SampleCountFlags::TYPE_1).initial_layout(GENERAL).final_layout(GENERAL))
                .load_op(vk::AttachmentLoadOp::LOAD)
                .store_op(vk::AttachmentStoreOp::STORE)
                .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
                .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
        };
        let attachments: Vec<_> = formats.iter().map(attachment).collect();
        let references: Vec<_> = (0..formats.len() as u32)
            .map(|attachment| vk::AttachmentReference { attachment, layout: GENERAL })
            .collect();
        let subpass = vk::SubpassDescription::default().color_attachments(&references[..colours]);
        let subpasses = [references.get(colours).map_or(subpass, |depth| subpass.depth_stencil_attachment(depth))];
        let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        // SAFETY: each format can be drawn to, and there are no more colours than the device takes.
        self.pass = unsafe { self.context.device.create_render_pass(&info, None) }
            .map_err(failure("creating a render pass"))?;
        Ok(())
    }

    fn load(&mut self, shaders: &[Compiled; 2]) -> Result<(), Error> {
        let device = &self.context.device;
        let failed = failure("loading a shader");
        for (index, Compiled { module, interface, dump }) in shaders.iter().enumerate() {
            let bindings = set_bindings(interface, STAGES[index]);
            let words = module.to_words()?;
            dump.write_binary(&words)?;
            // SAFETY: the module is verified for this device. Its bindings are numbered apart and within the limits.
            unsafe {
                let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
                self.sets[index] = device.create_descriptor_set_layout(&info, None).map_err(failed)?;
                let info = vk::ShaderModuleCreateInfo::default().code(&words);
                self.modules[index] = device.create_shader_module(&info, None).map_err(failed)?;
            }
        }
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&self.sets);
        // SAFETY: every device takes two sets.
        self.layout = unsafe { device.create_pipeline_layout(&info, None) }.map_err(failed)?;
        Ok(())
    }

    fn link(&mut self, shaders: &[Compiled; 2], settings: DrawSettings, colours: usize) -> Result<(), Error> {
        let names = shaders.each_ref().map(|shader| shader.interface.name);
        let entries = names.map(|name| CString::new(name).expect("a function's name has no NUL"));
        let stages = [0, 1].map(|index| {
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(STAGES[index]);
            stage.module(self.modules[index]).name(&entries[index])
        });
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match settings.topology {
            Topology::Points => vk::PrimitiveTopology::POINT_LIST,
            Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
            Topology::LineStrip => vk::PrimitiveTopology::LINE_STRIP,
            Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
            Topology::TriangleStrip => vk::PrimitiveTopology::TRIANGLE_STRIP,
            other => unreachable!("Vulkan has no `{other:?}`"),
        });
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let raster = raster.front_face(vk::FrontFace::COUNTER_CLOCKWISE).cull_mode(match settings.cull {
            None => vk::CullModeFlags::NONE,
            Some(Face::Front) => vk::CullModeFlags::FRONT,
            Some(Face::Back) => vk::CullModeFlags::BACK,
        });
        // A pass with no depth target ignores this.
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(!settings.keeps_depth)
            .depth_compare_op(raw_compare(settings.depth_test.unwrap_or(Compare::Less)));
        let blends = vec![blending(settings.blend); colours];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .render_pass(self.pass);
        // SAFETY: the shaders have this layout, one type passes between them, and the targets suit the second.
        let pipelines =
            unsafe { self.context.device.create_graphics_pipelines(self.context.pipeline_cache, &[info], None) };
        let doing = format!("compiling `{}` and `{}`", names[0], names[1]);
        self.raw = pipelines.map_err(|(_, code)| failure(&doing)(code))?[0];
        Ok(())
    }
}

fn blending(blend: Option<Blend>) -> vk::PipelineColorBlendAttachmentState {
    use vk::BlendFactor as By;
    let (new_colour, new_alpha, old) = match blend {
        None => (By::ONE, By::ONE, By::ZERO),
        Some(Blend::Alpha) => (By::SRC_ALPHA, By::ONE, By::ONE_MINUS_SRC_ALPHA),
        Some(Blend::Premultiplied) => (By::ONE, By::ONE, By::ONE_MINUS_SRC_ALPHA),
        Some(Blend::Add) => (By::ONE, By::ONE, By::ONE),
        Some(Blend::Multiply) => (By::DST_COLOR, By::DST_ALPHA, By::ZERO),
        Some(other) => unreachable!("Vulkan has no `{other:?}`"),
    };
    vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(blend.is_some())
        .src_color_blend_factor(new_colour)
        .src_alpha_blend_factor(new_alpha)
        .dst_color_blend_factor(old)
        .dst_alpha_blend_factor(old)
        .color_write_mask(vk::ColorComponentFlags::RGBA)
}

impl Drop for DrawPipeline {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: a batch holds its pipelines until its commands are over. A null handle is ignored.
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_render_pass(self.pass, None);
            self.sets.into_iter().for_each(|set| device.destroy_descriptor_set_layout(set, None));
            self.modules.into_iter().for_each(|module| device.destroy_shader_module(module, None));
        }
    }
}
