//! The commands of one draw: a render pass that loads its targets and stores them.

use std::sync::Arc;

use ash::vk;
use spirula_hal::{DrawCall, Indices};
use spirula_runtime::Error;

use super::{BINDING_ALIGNMENT, Batch, Cost};
use crate::draw_pipeline::DrawPipeline;
use crate::failure::failure;
use crate::image::RawImage;
use crate::memory::RawBuffer;
use crate::owned::Owned;

impl Cost {
    pub(crate) fn of_draw(call: &DrawCall<'_>) -> Self {
        let stages = call.stages.iter().map(|stage| Self {
            commands: 1,
            bindings: (stage.buffers.len() + 1).max(stage.handles.len()) as u32,
            scratch_bytes: stage.block.len().next_multiple_of(BINDING_ALIGNMENT) + BINDING_ALIGNMENT,
            ..Self::default()
        });
        // Nothing says how much a draw covers, so it is submitted at once.
        Self { work: u64::MAX, runs_alone: true, ..stages.fold(Self::default(), Self::plus) }
    }
}

impl Batch {
    pub(crate) fn draw(&mut self, call: &DrawCall<'_>) -> Result<(), Error> {
        let pipeline = call.stages[0].pipeline.get::<DrawPipeline>();
        let [width, height] = call.extent;
        let context = self.context.clone();
        let commands = self.commands;
        let device = &context.device;
        let views: Vec<_> = call.targets.iter().map(|target| target.get::<RawImage>().first_level).collect();
        let info = vk::FramebufferCreateInfo::default().render_pass(pipeline.pass.raw).attachments(&views);
        // SAFETY: the views have the formats of the pass and this size, which is within the limits.
        let raw = unsafe { device.create_framebuffer(&info.width(width).height(height).layers(1), None) };
        let raw = raw.map_err(failure("creating a framebuffer"))?;
        // SAFETY: the batch holds it.
        self.held.push(Arc::new(unsafe { Owned::new(&context, raw, ash::Device::destroy_framebuffer) }));
        self.held.push(pipeline.clone());
        self.held.extend(call.targets.iter().map(|target| target.get::<RawImage>().clone() as _));
        self.held.extend(call.indices.map(|indices| indices.start.memory.get::<RawBuffer>().clone() as _));
        for (set, stage) in call.stages.iter().enumerate() {
            self.describe(pipeline.block_bindings[set], stage)?;
            // SAFETY: the batch is recording, and the list follows the layout of this stage's set.
            unsafe { self.descriptors.bind_stage(commands, pipeline, set) }?;
        }
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        let pass = vk::RenderPassBeginInfo::default().render_pass(pipeline.pass.raw).framebuffer(raw).render_area(area);
        let vertices = &call.vertices;
        let instances = &call.instances;
        let count = vertices.end - vertices.start;
        let copies = instances.end - instances.start;
        // SAFETY: the batch is recording, and holds all that is used. The range lies within any indices, and the
        // vertex shader reads its buffers by itself, checking each index.
        unsafe {
            self.timestamps.around(commands, call.stages[0].timer, || {
                device.cmd_begin_render_pass(commands, &pass, vk::SubpassContents::INLINE);
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.object.raw);
                device.cmd_set_viewport(commands, 0, &[viewport]);
                device.cmd_set_scissor(commands, 0, &[area]);
                if let Some(Indices { start, element_size }) = call.indices {
                    let ty = if element_size == 2 { vk::IndexType::UINT16 } else { vk::IndexType::UINT32 };
                    let buffer = start.memory.get::<RawBuffer>();
                    device.cmd_bind_index_buffer(commands, buffer.raw, start.offset as u64, ty);
                    device.cmd_draw_indexed(commands, count, copies, vertices.start, 0, instances.start);
                } else {
                    device.cmd_draw(commands, count, copies, vertices.start, instances.start);
                }
                device.cmd_end_render_pass(commands);
            })
        }
    }
}
