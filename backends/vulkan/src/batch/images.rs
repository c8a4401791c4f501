//! The commands that clear, copy and scale images. Each comes after a barrier.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use spirula_compiler::handle::Format;

use super::Batch;
use crate::image::RawImage;
use crate::memory::RawBuffer;

const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

impl Batch {
    /// Gives a new image its layout and its zeros.
    pub(crate) fn start_image(&mut self, image: &Arc<RawImage>) {
        use vk::PipelineStageFlags as Stage;
        let device = &self.context.device;
        let commands = self.commands;
        let all = [image.all()];
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image.raw)
            .subresource_range(all[0])
            .new_layout(GENERAL)
            .dst_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
        // SAFETY: the batch is recording and holds the image. A queue that has depth images can draw.
        unsafe {
            let before = Stage::ALL_COMMANDS;
            let after = Stage::TRANSFER;
            device.cmd_pipeline_barrier(commands, before, after, Default::default(), &[], &[], &[barrier]);
            if image.format == Format::Depth32 {
                device.cmd_clear_depth_stencil_image(commands, image.raw, GENERAL, &Default::default(), &all);
            } else {
                device.cmd_clear_color_image(commands, image.raw, GENERAL, &Default::default(), &all);
            }
        }
        self.held.push(image.clone());
    }

    /// Copies between a whole level and `bytes` of a buffer, which start at a texel.
    pub(crate) fn copy_level(
        &mut self,
        image: &Arc<RawImage>,
        level: usize,
        buffer: &Arc<RawBuffer>,
        bytes: Range<u64>,
        is_out: bool,
    ) {
        assert!(bytes.end <= buffer.size && level < image.size.levels());
        let region = vk::BufferImageCopy::default().buffer_offset(bytes.start);
        let regions = [region.image_subresource(image.level(level)).image_extent(image.extent(level))];
        // SAFETY: the batch is recording, and holds the image and the buffer, which both contain the region.
        unsafe {
            if is_out {
                self.context.device.cmd_copy_image_to_buffer(self.commands, image.raw, GENERAL, buffer.raw, &regions);
            } else {
                self.context.device.cmd_copy_buffer_to_image(self.commands, buffer.raw, image.raw, GENERAL, &regions);
            }
        }
        self.held.push(image.clone());
        self.held.push(buffer.clone());
    }

    /// Scales the level before `level` into it.
    pub(crate) fn downsample(&mut self, image: &Arc<RawImage>, level: usize, filter: vk::Filter) {
        assert!((1..image.size.levels()).contains(&level));
        let corners = |level| {
            let vk::Extent3D { width, height, depth } = image.extent(level);
            [vk::Offset3D::default(), vk::Offset3D { x: width as i32, y: height as i32, z: depth as i32 }]
        };
        let blit = vk::ImageBlit {
            src_subresource: image.level(level - 1),
            src_offsets: corners(level - 1),
            dst_subresource: image.level(level),
            dst_offsets: corners(level),
        };
        // SAFETY: the batch is recording and holds the image, which has both levels and a format that can be scaled so.
        unsafe {
            self.context.device.cmd_blit_image(self.commands, image.raw, GENERAL, image.raw, GENERAL, &[blit], filter)
        };
        self.held.push(image.clone());
    }
}
