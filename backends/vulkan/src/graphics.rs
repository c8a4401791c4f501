//! What the device can do with images, and the commands that it queues for them.
//!
//! An image is always in the general layout. Each command that uses one follows a barrier, so none needs tracking.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ash::vk;
use spirula_compiler::handle::Format;
use spirula_hal::{Address, FormatFeatures, Handle, ImageLimits, Images, SamplerState, TextureSize, lock};
use spirula_runtime::{Error, Misuse};

use crate::Vulkan;
use crate::batch::{Batch, Cost};
use crate::capacity::MAX_BINDINGS;
use crate::hazards::Access;
use crate::image::{RawImage, RawSampler, raw_format};
use crate::instance::{Adapter, Instance};
use crate::memory::{RawBuffer, widened};

/// What a device can do with images, and the samplers that it has made.
pub(crate) struct Graphics {
    limits: ImageLimits,
    /// In the order of [`Format::ALL`].
    format_features: Vec<FormatFeatures>,
    samplers: Mutex<HashMap<SamplerState, Handle>>,
    pub(crate) device_limits: vk::PhysicalDeviceLimits,
    /// Those that matter here are enabled whenever they are offered.
    pub(crate) features: vk::PhysicalDeviceFeatures,
    pub(crate) can_draw: bool,
}

impl Graphics {
    pub(crate) fn of(instance: &Instance, adapter: &Adapter) -> Self {
        use vk::FormatFeatureFlags as Can;
        // SAFETY: the adapter was listed by this instance.
        let (features, families) = unsafe {
            let families = instance.raw.get_physical_device_queue_family_properties(adapter.raw);
            (instance.raw.get_physical_device_features(adapter.raw), families)
        };
        let can_draw = families[adapter.queue_family as usize].queue_flags.contains(vk::QueueFlags::GRAPHICS);
        let format_features = Format::ALL.iter().map(|&format| {
            // SAFETY: as above.
            let can = unsafe { instance.raw.get_physical_device_format_properties(adapter.raw, raw_format(format)) };
            let can = can.optimal_tiling_features;
            FormatFeatures {
                filters: can.contains(Can::SAMPLED_IMAGE_FILTER_LINEAR),
                stores: can.contains(Can::STORAGE_IMAGE) && !matches!(format, Format::Rgba8Srgb | Format::Depth32),
                downsamples: can_draw && can.contains(Can::BLIT_SRC | Can::BLIT_DST),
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
        let format_features = format_features.collect();
        let samplers = Mutex::default();
        Self { limits, format_features, samplers, device_limits: all, features, can_draw }
    }
}

impl Images for Vulkan {
    fn limits(&self) -> &ImageLimits {
        &self.graphics.limits
    }

    fn format_features(&self, format: Format) -> FormatFeatures {
        self.graphics.format_features[format as usize]
    }

    fn image(&self, format: Format, size: TextureSize) -> Result<Handle, Error> {
        if format == Format::Depth32 && !self.graphics.can_draw {
            let name = &self.info.name;
            return Err(Misuse::Unavailable.error(format!("{name} can't draw, so it has no depth textures")));
        }
        let handle = Handle::new(RawImage::new(&self.context, format, size, self.format_features(format))?);
        self.record_alone(handle.get(), None, |batch| batch.start_image(handle.get())).map(|()| handle)
    }

    fn sampler(&self, state: SamplerState) -> Result<Handle, Error> {
        let mut samplers = lock(&self.graphics.samplers);
        if let Some(sampler) = samplers.get(&state) {
            return Ok(sampler.clone());
        }
        Ok(samplers.entry(state).or_insert(Handle::new(RawSampler::with_state(&self.context, state)?)).clone())
    }

    fn copy_in(&self, from: Address<'_>, image: &Handle, level: usize) -> Result<(), Error> {
        self.copy_level(image.get(), level, from, false)
    }

    fn copy_out(&self, image: &Handle, level: usize, to: Address<'_>) -> Result<(), Error> {
        self.copy_level(image.get(), level, to, true)
    }

    fn downsample(&self, image: &Handle, level: usize) -> Result<(), Error> {
        let image = image.get::<RawImage>();
        let is_linear = self.format_features(image.format).filters && image.format != Format::Depth32;
        let filter = if is_linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        self.record_alone(image, None, |batch| batch.downsample(image, level, filter))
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
        self.queue.record_transfer(cost, access.as_slice(), command).map(drop)
    }
}
