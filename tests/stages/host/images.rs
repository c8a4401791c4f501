//! Images and samplers.

use ash::vk::{self, ImageUsageFlags as Usage};

use super::buffers::bits;
use super::{Filter, Gpu, Output, SIZE, Texels};

pub const COLOUR: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
pub const DEPTH: vk::Format = vk::Format::D32_SFLOAT;
pub const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// The side of a sparse image's standard tile, for texels of 16 bytes.
const TILE: u32 = 64;

#[derive(Clone, Copy)]
pub struct Image {
    handle: vk::Image,
    pub view: vk::ImageView,
    format: vk::Format,
    layers: u32,
}

impl Image {
    fn aspect(&self) -> vk::ImageAspectFlags {
        if self.format == DEPTH { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }

    fn range(&self) -> vk::ImageSubresourceRange {
        vk::ImageSubresourceRange::default().aspect_mask(self.aspect()).level_count(1).layer_count(self.layers)
    }

    fn region(&self, side: u32) -> vk::BufferImageCopy {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.aspect()).layer_count(self.layers);
        vk::BufferImageCopy::default().image_subresource(layers).image_extent(square(side))
    }

    fn words(&self) -> u32 {
        SIZE * SIZE * self.layers * if self.format == COLOUR { 4 } else { 1 }
    }
}

fn square(side: u32) -> vk::Extent3D {
    vk::Extent3D { width: side, height: side, depth: 1 }
}

pub fn describe(format: vk::Format, usage: Usage) -> vk::ImageCreateInfo<'static> {
    vk::ImageCreateInfo::default()
        .image_type(vk::ImageType::TYPE_2D)
        .format(format)
        .extent(square(SIZE))
        .mip_levels(1)
        .array_layers(1)
        .samples(vk::SampleCountFlags::TYPE_1)
        .usage(usage | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST)
}

/// A multiple of 1/64 below 1.
fn noise(index: u32, seed: u32) -> f32 {
    let mixed = (index + seed * 4099).wrapping_mul(0x9e37_79b9);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 26) as f32 / 64.0
}

impl Gpu {
    pub(super) fn image(&self, info: vk::ImageCreateInfo) -> Image {
        let device = &self.device;
        // SAFETY: The image is new, and gets memory before its view is made.
        unsafe {
            let handle = self.own(device.create_image(&info, None), ash::Device::destroy_image);
            let needs = device.get_image_memory_requirements(handle);
            if info.flags.contains(vk::ImageCreateFlags::SPARSE_RESIDENCY) {
                self.bind_first_tile(handle, self.allocate(needs.alignment));
            } else {
                device.bind_image_memory(handle, self.allocate(needs.size), 0).unwrap();
            }
            let image = Image { handle, view: vk::ImageView::null(), format: info.format, layers: info.array_layers };
            let barrier =
                vk::ImageMemoryBarrier::default().image(handle).subresource_range(image.range()).new_layout(GENERAL);
            let all = vk::PipelineStageFlags::ALL_COMMANDS;
            self.submit(|commands| {
                device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[barrier])
            });
            let view = vk::ImageViewCreateInfo::default()
                .image(handle)
                .view_type(if image.layers > 1 { vk::ImageViewType::TYPE_2D_ARRAY } else { vk::ImageViewType::TYPE_2D })
                .format(image.format)
                .subresource_range(image.range());
            Image { view: self.own(device.create_image_view(&view, None), ash::Device::destroy_image_view), ..image }
        }
    }

    fn bind_first_tile(&self, image: vk::Image, memory: vk::DeviceMemory) {
        let colour = vk::ImageSubresource::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let tiles = [vk::SparseImageMemoryBind::default().subresource(colour).extent(square(TILE)).memory(memory)];
        let images = [vk::SparseImageMemoryBindInfo::default().image(image).binds(&tiles)];
        let batch = vk::BindSparseInfo::default().image_binds(&images);
        // SAFETY: The memory has the size of a tile, and nothing uses the image yet.
        unsafe {
            self.device.get_image_sparse_memory_requirements(image);
            self.device.queue_bind_sparse(self.queue, &[batch], vk::Fence::null()).unwrap();
            self.device.queue_wait_idle(self.queue).unwrap();
        }
    }

    pub(super) fn texture(&self, texels: Texels, last_target: Option<Image>) -> Image {
        let noisy = |format, seed| {
            let image = self.image(describe(format, Usage::INPUT_ATTACHMENT));
            self.fill(image, SIZE, &Vec::from_iter((0..image.words()).map(|index| noise(index, seed))))
        };
        match texels {
            Texels::Noise(seed) => noisy(COLOUR, seed),
            Texels::DepthNoise => noisy(DEPTH, 0),
            Texels::HalfResident => {
                let info = describe(COLOUR, Usage::empty())
                    .flags(vk::ImageCreateFlags::SPARSE_BINDING | vk::ImageCreateFlags::SPARSE_RESIDENCY)
                    .extent(square(TILE).width(2 * TILE));
                self.fill(self.image(info), TILE, &[1.0, 2.0, 3.0, 4.0].repeat((TILE * TILE) as usize))
            }
            Texels::LastTarget => last_target.expect("an earlier pass has drawn"),
        }
    }

    pub(super) fn storage_image(&self, format: vk::Format) -> Image {
        let image = self.image(describe(format, Usage::STORAGE));
        self.outputs.borrow_mut().push(Output::Image(image));
        self.fill(image, SIZE, &vec![0.0; image.words() as usize])
    }

    fn fill(&self, image: Image, side: u32, numbers: &[f32]) -> Image {
        let source = self.buffer(&bits(numbers)).handle;
        // SAFETY: The layer checks that the buffer covers the region.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_buffer_to_image(commands, source, image.handle, GENERAL, &[image.region(side)]);
        });
        image
    }

    pub(super) fn numbers_of(&self, image: &Image) -> Vec<f32> {
        let buffer = self.zeros(u64::from(image.words()) * 4);
        // SAFETY: The buffer has the size of the image.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_image_to_buffer(commands, image.handle, GENERAL, buffer.handle, &[image.region(SIZE)]);
        });
        let number = |word| if image.format == COLOUR { f32::from_bits(word) } else { word as i32 as f32 };
        self.words_of(&buffer).into_iter().map(number).collect()
    }

    pub(super) fn sampler(&self, filter: Filter) -> vk::Sampler {
        let blend = if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(blend)
            .min_filter(blend)
            .compare_enable(filter == Filter::CompareLess)
            .compare_op(vk::CompareOp::LESS);
        // SAFETY: `info` points to nothing.
        self.own(unsafe { self.device.create_sampler(&info, None) }, ash::Device::destroy_sampler)
    }
}
