//! Vulkan's images and samplers.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::vulkan::Allocation;
use spirula_compiler::handle::{Channels, Dimension, Format};
use spirula_hal::{Compare, Filter, FormatFeatures, SamplerState, TextureSize, Wrap, lock};
use spirula_runtime::Error;

use crate::context::Context;
use crate::failure::failure;
use crate::heaps::Placement;
use crate::memory::allocate;
use crate::owned::Owned;

/// An image with its memory and views, destroyed on drop. A batch holds each one that its commands use.
pub(crate) struct RawImage {
    pub(crate) raw: vk::Image,
    /// Every level, for sampling.
    pub(crate) whole: vk::ImageView,
    /// The first level, where a cube is six layers: for storage and for drawing.
    pub(crate) first_level: vk::ImageView,
    pub(crate) format: Format,
    pub(crate) size: TextureSize,
    allocation: Allocation,
    context: Arc<Context>,
}

impl RawImage {
    pub(crate) fn new(
        context: &Arc<Context>,
        format: Format,
        size: TextureSize,
        format_features: FormatFeatures,
    ) -> Result<Self, Error> {
        use vk::ImageUsageFlags as Usage;
        let device = &context.device;
        let failed = failure("creating a texture");
        let dimension = size.dimension();
        // Filled in step by step, so that `drop` cleans up after a failure.
        let (raw, whole, first_level, allocation) = Default::default();
        let mut image = Self { raw, whole, first_level, format, size, allocation, context: context.clone() };
        let mut info = vk::ImageCreateInfo::default()
            .image_type(if dimension == Dimension::D3 { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D })
            .format(raw_format(format))
            .extent(image.extent(0))
            .mip_levels(size.levels() as u32)
            .array_layers(image.level(0).layer_count)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        if format_features.stores {
            info.usage |= Usage::STORAGE;
        }
        if format_features.draws && dimension == Dimension::D2 {
            info.usage |=
                if format == Format::Depth32 { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        }
        if dimension.is_cube() {
            info.flags = vk::ImageCreateFlags::CUBE_COMPATIBLE;
        }
        // SAFETY: the size is within the limits, and the format has these uses. Every device samples our formats.
        image.raw = unsafe { device.create_image(&info, None) }.map_err(failed)?;
        // SAFETY: the image is this device's.
        let requirements = unsafe { device.get_image_memory_requirements(image.raw) };
        image.allocation = allocate(context, requirements, Placement::Anywhere, false)?;
        let kind = match dimension {
            Dimension::D2 => vk::ImageViewType::TYPE_2D,
            Dimension::D2Array => vk::ImageViewType::TYPE_2D_ARRAY,
            Dimension::D3 => vk::ImageViewType::TYPE_3D,
            Dimension::Cube => vk::ImageViewType::CUBE,
            Dimension::CubeArray => vk::ImageViewType::CUBE_ARRAY,
        };
        let whole = vk::ImageViewCreateInfo::default().image(image.raw).view_type(kind).format(info.format);
        let whole = whole.subresource_range(image.all());
        let first_level = (whole.subresource_range(image.all().level_count(1))).view_type(if dimension.is_cube() {
            vk::ImageViewType::TYPE_2D_ARRAY
        } else {
            kind
        });
        // SAFETY: the allocation meets the image's requirements and lives as long, and each view is of its kind.
        unsafe {
            device
                .bind_image_memory(image.raw, image.allocation.memory(), image.allocation.offset())
                .map_err(failed)?;
            image.whole = device.create_image_view(&whole, None).map_err(failed)?;
            image.first_level = device.create_image_view(&first_level, None).map_err(failed)?;
        }
        Ok(image)
    }

    pub(crate) fn extent(&self, level: usize) -> vk::Extent3D {
        let [width, height, depth] = self.size.extent(level).map(|edge| edge as u32);
        vk::Extent3D { width, height, depth: if self.size.dimension() == Dimension::D3 { depth } else { 1 } }
    }

    /// Every layer of one level.
    pub(crate) fn level(&self, level: usize) -> vk::ImageSubresourceLayers {
        let is_depth = self.format.channels() == Channels::Depth;
        vk::ImageSubresourceLayers {
            aspect_mask: if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR },
            mip_level: level as u32,
            base_array_layer: 0,
            layer_count: if self.size.dimension() == Dimension::D3 { 1 } else { self.size.extent(0)[2] as u32 },
        }
    }

    pub(crate) fn all(&self) -> vk::ImageSubresourceRange {
        let vk::ImageSubresourceLayers { aspect_mask, layer_count, .. } = self.level(0);
        vk::ImageSubresourceRange {
            aspect_mask,
            layer_count,
            level_count: self.size.levels() as u32,
            ..Default::default()
        }
    }
}

impl Drop for RawImage {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: a batch holds its images until its commands are over. A null handle is ignored.
        unsafe {
            device.destroy_image_view(self.whole, None);
            device.destroy_image_view(self.first_level, None);
            device.destroy_image(self.raw, None);
        }
        // This fails only for an allocation from another allocator.
        let _ = lock(&self.context.allocator).free(std::mem::take(&mut self.allocation));
    }
}

pub(crate) type RawSampler = Owned<vk::Sampler>;

impl RawSampler {
    pub(crate) fn with_state(context: &Arc<Context>, state: SamplerState) -> Result<Self, Error> {
        let SamplerState { magnify, minify, between_levels, wrap, compare } = state;
        let filter = |filter| if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let [x, y, z] = wrap.map(|wrap| match wrap {
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            other => unreachable!("Vulkan has no `{other:?}`"),
        });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(magnify))
            .min_filter(filter(minify))
            .mipmap_mode(match between_levels {
                Filter::Linear => vk::SamplerMipmapMode::LINEAR,
                _ => vk::SamplerMipmapMode::NEAREST,
            })
            .address_mode_u(x)
            .address_mode_v(y)
            .address_mode_w(z)
            .compare_enable(compare.is_some())
            .compare_op(raw_compare(compare.unwrap_or(Compare::Never)))
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: these settings need no feature.
        let raw = unsafe { context.device.create_sampler(&info, None) }.map_err(failure("creating a sampler"))?;
        // SAFETY: a batch holds its samplers until its commands are over.
        Ok(unsafe { Self::new(context, raw, ash::Device::destroy_sampler) })
    }
}

pub(crate) fn raw_compare(compare: Compare) -> vk::CompareOp {
    match compare {
        Compare::Never => vk::CompareOp::NEVER,
        Compare::Less => vk::CompareOp::LESS,
        Compare::Equal => vk::CompareOp::EQUAL,
        Compare::LessEqual => vk::CompareOp::LESS_OR_EQUAL,
        Compare::Greater => vk::CompareOp::GREATER,
        Compare::NotEqual => vk::CompareOp::NOT_EQUAL,
        Compare::GreaterEqual => vk::CompareOp::GREATER_OR_EQUAL,
        Compare::Always => vk::CompareOp::ALWAYS,
    }
}

pub(crate) fn raw_format(format: Format) -> vk::Format {
    match format {
        Format::R8 => vk::Format::R8_UNORM,
        Format::Rg8 => vk::Format::R8G8_UNORM,
        Format::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        Format::Rgba8Srgb => vk::Format::R8G8B8A8_SRGB,
        Format::Rgba8Uint => vk::Format::R8G8B8A8_UINT,
        Format::R16Float => vk::Format::R16_SFLOAT,
        Format::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
        Format::R32Float => vk::Format::R32_SFLOAT,
        Format::Rg32Float => vk::Format::R32G32_SFLOAT,
        Format::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
        Format::R32Uint => vk::Format::R32_UINT,
        Format::Rgba32Uint => vk::Format::R32G32B32A32_UINT,
        Format::R32Sint => vk::Format::R32_SINT,
        Format::Rgba32Sint => vk::Format::R32G32B32A32_SINT,
        Format::Depth32 => vk::Format::D32_SFLOAT,
    }
}
