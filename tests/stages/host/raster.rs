//! Graphics pipelines of any list of stages, and their render passes.

use ash::{ext, vk};

use super::buffers::bits;
use super::images::{COLOUR, DEPTH, GENERAL, Image, describe};
use super::pipeline::Layout;
use super::{Draw, Gpu, Output, SIZE};

const AREA: vk::Rect2D =
    vk::Rect2D { offset: vk::Offset2D { x: 0, y: 0 }, extent: vk::Extent2D { width: SIZE, height: SIZE } };

fn has(stages: &[vk::PipelineShaderStageCreateInfo], stage: vk::ShaderStageFlags) -> bool {
    stages.iter().any(|it| it.stage == stage)
}

impl Gpu {
    /// Draws to a new target.
    pub(super) fn draw(&self, draw: &Draw, layout: &Layout, stages: &[vk::PipelineShaderStageCreateInfo]) -> Image {
        let target =
            |format, usage| self.image(describe(format, usage).samples(draw.samples).array_layers(draw.layers));
        let colour = target(COLOUR, vk::ImageUsageFlags::COLOR_ATTACHMENT);
        let depth = target(DEPTH, vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        if draw.samples == vk::SampleCountFlags::TYPE_1 {
            self.outputs.borrow_mut().push(Output::Image(colour));
        }
        let views = [&[colour.view, depth.view], &layout.sets.input_attachments[..]].concat();
        let render_pass = self.render_pass(draw, views.len() as u32);
        let pipeline = self.graphics_pipeline(draw, layout, stages, render_pass);
        let frame = vk::FramebufferCreateInfo::default()
            .render_pass(render_pass)
            .attachments(&views)
            .width(SIZE)
            .height(SIZE)
            .layers(if draw.is_multiview { 1 } else { draw.layers });
        let far = vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: draw.depth, stencil: 0 } };
        let clears = [vk::ClearValue::default(), far];
        let begin = vk::RenderPassBeginInfo::default().render_pass(render_pass).render_area(AREA).clear_values(&clears);
        let vertex_buffers = Vec::from_iter(draw.attributes.iter().map(|it| self.buffer(&bits(&it.values)).handle));
        let indirect = self.buffer(draw.commands.as_flattened()).handle;
        let count = draw.commands.len() as u32;
        let device = &self.device;
        // SAFETY: All that the structures point to outlives the calls, and the layer checks the rest before it runs.
        unsafe {
            let frame = self.own(device.create_framebuffer(&frame, None), ash::Device::destroy_framebuffer);
            self.submit(|commands| {
                device.cmd_begin_render_pass(commands, &begin.framebuffer(frame), vk::SubpassContents::INLINE);
                self.bind(commands, vk::PipelineBindPoint::GRAPHICS, pipeline, layout);
                for (index, buffer) in (0..).zip(vertex_buffers) {
                    device.cmd_bind_vertex_buffers(commands, index, &[buffer], &[0]);
                }
                if has(stages, vk::ShaderStageFlags::MESH_EXT) {
                    let mesh = ext::mesh_shader::Device::new(&self.instance, device);
                    mesh.cmd_draw_mesh_tasks_indirect(commands, indirect, 0, count, 16);
                } else {
                    device.cmd_draw_indirect(commands, indirect, 0, count, 16);
                }
                device.cmd_end_render_pass(commands);
            });
        }
        colour
    }

    /// The attachments are the colour, the depth, and then the inputs.
    fn render_pass(&self, draw: &Draw, count: u32) -> vk::RenderPass {
        let attachments = Vec::from_iter((0..count).map(|index| {
            vk::AttachmentDescription::default()
                .format(if index == 1 { DEPTH } else { COLOUR })
                .samples(draw.samples)
                .load_op(if index < 2 { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD })
                .initial_layout(GENERAL)
                .final_layout(GENERAL)
        }));
        let uses = Vec::from_iter((0..count).map(|attachment| vk::AttachmentReference { attachment, layout: GENERAL }));
        let subpasses = [vk::SubpassDescription::default()
            .color_attachments(&uses[..1])
            .depth_stencil_attachment(&uses[1])
            .input_attachments(&uses[2..])];
        let masks = [if draw.is_multiview { (1 << draw.layers) - 1 } else { 0 }];
        let mut views = vk::RenderPassMultiviewCreateInfo::default().view_masks(&masks);
        let info =
            vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses).push_next(&mut views);
        // SAFETY: All that `info` points to outlives the call.
        self.own(unsafe { self.device.create_render_pass(&info, None) }, ash::Device::destroy_render_pass)
    }

    /// Viewport 0 is the whole target, and viewport 1 its top left quarter.
    fn graphics_pipeline(
        &self,
        draw: &Draw,
        layout: &Layout,
        stages: &[vk::PipelineShaderStageCreateInfo],
        render_pass: vk::RenderPass,
    ) -> vk::Pipeline {
        let (buffers, attributes) = vertex_input(draw);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let has_patches = has(stages, vk::ShaderStageFlags::TESSELLATION_CONTROL);
        let topology = if has_patches { vk::PrimitiveTopology::PATCH_LIST } else { draw.topology };
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(draw.patch_size);
        let viewports =
            [SIZE, SIZE / 2].map(|side| vk::Viewport::default().width(side as f32).height(side as f32).max_depth(1.0));
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&[AREA; 2]);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(draw.cull).line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(draw.samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_compare_op(vk::CompareOp::LESS);
        let add = [vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(true)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE)
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&add);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout.handle)
            .render_pass(render_pass);
        // SAFETY: All that `info` points to outlives the call.
        self.own_pipeline(unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) })
    }
}

fn vertex_input(draw: &Draw) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let formats = [vk::Format::R32_SFLOAT, vk::Format::R32G32_SFLOAT, vk::Format::R32G32B32_SFLOAT, COLOUR];
    let described = (0..).zip(&draw.attributes).map(|(binding, it)| {
        let buffer = vk::VertexInputBindingDescription::default().binding(binding).stride(it.lanes as u32 * 4);
        let format = formats[it.lanes - 1];
        (buffer, vk::VertexInputAttributeDescription { location: it.location, binding, format, offset: 0 })
    });
    described.unzip()
}
