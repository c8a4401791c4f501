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
use crate::owned::Owned;
use crate::pipeline::{layout, set_layout, shader_module};

const STAGES: [vk::ShaderStageFlags; 2] = [vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT];

/// A batch holds each pipeline that its commands use.
pub(crate) struct DrawPipeline {
    pub(crate) object: Owned<vk::Pipeline>,
    pub(crate) layout: Owned<vk::PipelineLayout>,
    pub(crate) sets: [Owned<vk::DescriptorSetLayout>; 2],
    pub(crate) pass: Owned<vk::RenderPass>,
    pub(crate) block_bindings: [Option<u32>; 2],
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
        const DOING: &str = "loading a shader";
        let pass = render_pass(context, formats, colours)?;
        let set = |stage: usize| set_layout(context, &shaders[stage].interface, STAGES[stage]).map_err(failure(DOING));
        let sets = [set(0)?, set(1)?];
        let layout = layout(context, &[sets[0].raw, sets[1].raw], None).map_err(failure(DOING))?;
        let modules = [shader_module(context, &shaders[0], DOING)?, shader_module(context, &shaders[1], DOING)?];
        let names = shaders.each_ref().map(|shader| shader.interface.name);
        let entries = names.map(|name| CString::new(name).expect("a function's name has no NUL"));
        let stages = [0, 1].map(|index| {
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(STAGES[index]);
            stage.module(modules[index].raw).name(&entries[index])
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
            .layout(layout.raw)
            .render_pass(pass.raw);
        // SAFETY: the shaders have this layout, one type passes between them, and the targets suit the second.
        let pipelines = unsafe { context.device.create_graphics_pipelines(context.pipeline_cache, &[info], None) };
        let doing = format!("compiling `{}` and `{}`", names[0], names[1]);
        let raw = pipelines.map_err(|(_, code)| failure(&doing)(code))?[0];
        // SAFETY: a batch holds its pipelines until its commands are over.
        let object = unsafe { Owned::new(context, raw, ash::Device::destroy_pipeline) };
        let block_bindings = shaders.each_ref().map(|it| it.interface.block_binding);
        Ok(Self { object, layout, sets, pass, block_bindings })
    }
}

fn render_pass(context: &Arc<Context>, formats: &[Format], colours: usize) -> Result<Owned<vk::RenderPass>, Error> {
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
    let references: Vec<_> =
        (0..formats.len() as u32).map(|attachment| vk::AttachmentReference { attachment, layout: GENERAL }).collect();
    let subpass = vk::SubpassDescription::default().color_attachments(&references[..colours]);
    let subpasses = [references.get(colours).map_or(subpass, |depth| subpass.depth_stencil_attachment(depth))];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
    // SAFETY: each format can be drawn to, and there are no more colours than the device takes. The pipeline holds it.
    unsafe {
        let raw = context.device.create_render_pass(&info, None).map_err(failure("creating a render pass"))?;
        Ok(Owned::new(context, raw, ash::Device::destroy_render_pass))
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
