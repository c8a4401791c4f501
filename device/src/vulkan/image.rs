//! Vulkan's images and samplers.
//!
//! An image is always in the general layout. Each command that uses one follows a barrier, so none needs tracking.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use spirula_compiler::handle::{Channels, Dimension, Format};
use spirula_runtime::Error;

use super::batch::{Batch, Cost, MAX_BINDINGS};
use super::context::Context;
use super::hazards::Access;
use super::instance::{Adapter, Instance};
use super::memory::{RawBuffer, allocation_failure};
use super::{Vulkan, failure, widened};
use crate::backend::{Address, Handle};
use crate::image::{Abilities, ImageLimits, Images, SamplerState};
use crate::{Compare, Filter, Sampler, TextureSize, Wrap, lock};

/// What a device can do with images, and the samplers that it has made.
pub(super) struct Graphics {
    limits: ImageLimits,
    /// In the order of [`Format::ALL`].
    abilities: Vec<Abilities>,
    samplers: Mutex<HashMap<SamplerState, Handle>>,
    pub(super) device_limits: vk::PhysicalDeviceLimits,
    /// Those that matter here are enabled whenever they are offered.
    pub(super) features: vk::PhysicalDeviceFeatures,
    pub(super) can_draw: bool,
}

impl Graphics {
    pub(super) fn of(instance: &Instance, adapter: &Adapter) -> Self {
        use vk::FormatFeatureFlags as Can;
        // SAFETY: the adapter was listed by this instance.
        let (features, families) = unsafe {
            let families = instance.raw.get_physical_device_queue_family_properties(adapter.raw);
            (instance.raw.get_physical_device_features(adapter.raw), families)
        };
        let can_draw = families[adapter.queue_family as usize].queue_flags.contains(vk::QueueFlags::GRAPHICS);
        let abilities = Format::ALL.iter().map(|&format| {
            // SAFETY: as above.
            let can = unsafe { instance.raw.get_physical_device_format_properties(adapter.raw, raw_format(format)) };
            let can = can.optimal_tiling_features;
            Abilities {
                filters: can.contains(Can::SAMPLED_IMAGE_FILTER_LINEAR),
                stores: can.contains(Can::STORAGE_IMAGE) && !matches!(format, Format::Rgba8Srgb | Format::Depth32),
                reduces: can_draw && can.contains(Can::BLIT_SRC | Can::BLIT_DST),
                draws: can.intersects(Can::COLOR_ATTACHMENT | Can::DEPTH_STENCIL_ATTACHMENT),
                blends: can.contains(Can::COLOR_ATTACHMENT_BLEND),
            }
        });
        // Those of both stages of a draw must fit a batch.
        let all = adapter.properties.limits;
        let most = MAX_BINDINGS / 8;
        let limits = ImageLimits {
            edge_2d: all.max_image_dimension2_d,
            edge_3d: all.max_image_dimension3_d,
            edge_cube: all.max_image_dimension_cube,
            layers: all.max_image_array_layers,
            textures: all.max_per_stage_descriptor_sampled_images.min(most),
            storage_textures: all.max_per_stage_descriptor_storage_images.min(most),
            samplers: all.max_per_stage_descriptor_samplers.min(most),
        };
        let abilities = abilities.collect();
        let samplers = Mutex::default();
        Self { limits, abilities, samplers, device_limits: all, features, can_draw }
    }
}

impl Images for Vulkan {
    fn limits(&self) -> &ImageLimits {
        &self.graphics.limits
    }

    fn abilities(&self, format: Format) -> Abilities {
        self.graphics.abilities[format as usize]
    }

    fn image(&self, format: Format, size: TextureSize) -> Result<Handle, Error> {
        if format == Format::Depth32 && !self.graphics.can_draw {
            return Err(Error::Argument(format!("{} can't draw, so it has no depth textures", self.name)));
        }
        let handle = Handle::new(RawImage::new(&self.context, format, size, self.abilities(format))?);
        self.record_alone(handle.get(), None, |batch| batch.start_image(handle.get())).map(|()| handle)
    }

    fn sampler(&self, state: SamplerState) -> Result<Handle, Error> {
        let mut samplers = lock(&self.graphics.samplers);
        if let Some(sampler) = samplers.get(&state) {
            return Ok(sampler.clone());
        }
        Ok(samplers.entry(state).or_insert(Handle::new(RawSampler::new(&self.context, state)?)).clone())
    }

    fn copy_in(&self, from: Address<'_>, image: &Handle, level: usize) -> Result<(), Error> {
        self.copy_level(image.get(), level, from, false)
    }

    fn copy_out(&self, image: &Handle, level: usize, to: Address<'_>) -> Result<(), Error> {
        self.copy_level(image.get(), level, to, true)
    }

    fn reduce(&self, image: &Handle, level: usize) -> Result<(), Error> {
        let image = image.get::<RawImage>();
        let is_linear = self.abilities(image.format).filters && image.format != Format::Depth32;
        let filter = if is_linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        self.record_alone(image, None, |batch| batch.reduce(image, level, filter))
    }
}

impl Vulkan {
    fn copy_level(&self, image: &Arc<RawImage>, level: usize, at: Address<'_>, is_out: bool) -> Result<(), Error> {
        let buffer = at.memory.get::<RawBuffer>();
        let bytes = widened(&(at.offset..at.offset + image.size.texels(level) * image.format.bytes()));
        let access = Access { buffer, bytes: bytes.clone(), writes: is_out };
        self.record_alone(image, Some(access), |batch| batch.copy_level(image, level, buffer, bytes, is_out))
    }

    fn record_alone(
        &self,
        image: &Arc<RawImage>,
        access: Option<Access<'_>>,
        command: impl FnOnce(&mut Batch),
    ) -> Result<(), Error> {
        let mut cost = Cost::of_transfer((image.size.texels(0) * image.format.bytes()) as u64);
        cost.runs_alone = true;
        let recorded = self.queue.record(cost, access.into_iter(), |batch| {
            command(batch);
            Ok(())
        });
        recorded.map(drop)
    }
}

/// An image with its memory and views, destroyed on drop. A batch holds each one that its commands use.
pub(super) struct RawImage {
    pub(super) raw: vk::Image,
    /// Every level, for sampling.
    pub(super) whole: vk::ImageView,
    /// The first level, where a cube is six layers: for storage and for drawing.
    pub(super) first_level: vk::ImageView,
    pub(super) format: Format,
    pub(super) size: TextureSize,
    allocation: Allocation,
    context: Arc<Context>,
}

impl RawImage {
    fn new(context: &Arc<Context>, format: Format, size: TextureSize, abilities: Abilities) -> Result<Self, Error> {
        use vk::ImageUsageFlags as Usage;
        let device = &context.device;
        let failed = failure("creating a texture");
        let dimension = size.dimension;
        // Filled in step by step, so that `drop` cleans up after a failure.
        let (raw, whole, first_level, allocation) = Default::default();
        let mut image = Self { raw, whole, first_level, format, size, allocation, context: context.clone() };
        let mut info = vk::ImageCreateInfo::default()
            .image_type(if dimension == Dimension::D3 { vk::ImageType::TYPE_3D } else { vk::ImageType::TYPE_2D })
            .format(raw_format(format))
            .extent(image.extent(0))
            .mip_levels(size.levels as u32)
            .array_layers(image.level(0).layer_count)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        if abilities.stores {
            info.usage |= Usage::STORAGE;
        }
        if abilities.draws && dimension == Dimension::D2 {
            info.usage |=
                if format == Format::Depth32 { Usage::DEPTH_STENCIL_ATTACHMENT } else { Usage::COLOR_ATTACHMENT };
        }
        if dimension.is_cube() {
            info.flags = vk::ImageCreateFlags::CUBE_COMPATIBLE;
        }
        // SAFETY: the size is within the limits, and the format has these uses. Every device samples our formats.
        image.raw = unsafe { device.create_image(&info, None) }.map_err(failed)?;
        let request = AllocationCreateDesc {
            name: "",
            // SAFETY: the image is this device's.
            requirements: unsafe { device.get_image_memory_requirements(image.raw) },
            location: MemoryLocation::GpuOnly,
            linear: false,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        };
        image.allocation = lock(&context.allocator).allocate(&request).map_err(allocation_failure)?;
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

    pub(super) fn extent(&self, level: usize) -> vk::Extent3D {
        let [width, height, depth] = self.size.extent(level).map(|edge| edge as u32);
        vk::Extent3D { width, height, depth: if self.size.dimension == Dimension::D3 { depth } else { 1 } }
    }

    /// Every layer of one level.
    pub(super) fn level(&self, level: usize) -> vk::ImageSubresourceLayers {
        let is_depth = self.format.channels() == Channels::Depth;
        vk::ImageSubresourceLayers {
            aspect_mask: if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR },
            mip_level: level as u32,
            base_array_layer: 0,
            layer_count: if self.size.dimension == Dimension::D3 { 1 } else { self.size.extent[2] as u32 },
        }
    }

    pub(super) fn all(&self) -> vk::ImageSubresourceRange {
        let vk::ImageSubresourceLayers { aspect_mask, layer_count, .. } = self.level(0);
        vk::ImageSubresourceRange {
            aspect_mask,
            layer_count,
            level_count: self.size.levels as u32,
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

pub(super) struct RawSampler {
    pub(super) raw: vk::Sampler,
    context: Arc<Context>,
}

impl RawSampler {
    fn new(context: &Arc<Context>, SamplerState { sampler, compare }: SamplerState) -> Result<Self, Error> {
        let Sampler { magnify, minify, between_levels, wrap } = sampler;
        let filter = |filter| if filter == Filter::Linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let [x, y, z] = wrap.map(|wrap| match wrap {
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter(magnify))
            .min_filter(filter(minify))
            .mipmap_mode(match between_levels {
                Filter::Nearest => vk::SamplerMipmapMode::NEAREST,
                Filter::Linear => vk::SamplerMipmapMode::LINEAR,
            })
            .address_mode_u(x)
            .address_mode_v(y)
            .address_mode_w(z)
            .compare_enable(compare.is_some())
            .compare_op(raw_compare(compare.unwrap_or(Compare::Never)))
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: these settings need no feature.
        let raw = unsafe { context.device.create_sampler(&info, None) }.map_err(failure("creating a sampler"))?;
        Ok(Self { raw, context: context.clone() })
    }
}

impl Drop for RawSampler {
    fn drop(&mut self) {
        // SAFETY: a batch holds its samplers until its commands are over.
        unsafe { self.context.device.destroy_sampler(self.raw, None) }
    }
}

pub(super) fn raw_compare(compare: Compare) -> vk::CompareOp {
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

pub(super) fn raw_format(format: Format) -> vk::Format {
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
