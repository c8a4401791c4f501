//! Binds the buffers and handles of a batch's commands. A kernel's sets are written again in the batch's next
//! turn, since making a set or pushing descriptors costs some drivers as much as a dispatch.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use spirula_compiler::handle::HandleType;
use spirula_hal::BoundHandle;
use spirula_runtime::Error;

use crate::capacity::{MAX_BINDINGS, MAX_COMMANDS};
use crate::context::Context;
use crate::draw_pipeline::DrawPipeline;
use crate::failure::failure;
use crate::image::{RawImage, RawSampler};
use crate::owned::Owned;
use crate::pipeline::ComputePipeline;
#[cfg(feature = "ray-tracing")]
use crate::ray_tracing::RawStructure;

/// A pool has room for this many batches. It is emptied when another might not fit.
const BATCHES_IN_A_POOL: u32 = 3;

/// The sets of one kernel.
#[derive(Default)]
struct Sets {
    all: Vec<vk::DescriptorSet>,
    /// How many of them the batch's commands have.
    used: usize,
}

/// The lists are kept from one dispatch to the next, so that binding allocates nothing.
pub(crate) struct Descriptors {
    /// It is made when a set is first needed.
    pool: Option<Owned<vk::DescriptorPool>>,
    /// By the id of their pipeline.
    by_pipeline: BTreeMap<u64, Sets>,
    /// What has been taken from the pool.
    sets_taken: u32,
    descriptors_taken: u32,
    ranges: Vec<vk::DescriptorBufferInfo>,
    handles: Vec<vk::DescriptorImageInfo>,
    scenes: Vec<vk::AccelerationStructureKHR>,
    /// One for each range, handle and scene. They point to those only while they are being bound.
    writes: Vec<vk::WriteDescriptorSet<'static>>,
    context: Arc<Context>,
}

impl Descriptors {
    pub(crate) fn new(context: &Arc<Context>) -> Self {
        Self {
            pool: None,
            by_pipeline: BTreeMap::new(),
            sets_taken: 0,
            descriptors_taken: 0,
            ranges: Vec::new(),
            handles: Vec::new(),
            scenes: Vec::new(),
            writes: Vec::new(),
            context: context.clone(),
        }
    }

    /// Starts the list of the next dispatch.
    pub(crate) fn clear(&mut self) {
        self.ranges.clear();
        self.handles.clear();
        self.scenes.clear();
        self.writes.clear();
    }

    pub(crate) fn add(&mut self, binding: u32, kind: vk::DescriptorType, buffer: vk::Buffer, bytes: Range<u64>) {
        self.ranges.push(vk::DescriptorBufferInfo { buffer, offset: bytes.start, range: bytes.end - bytes.start });
        self.writes
            .push(vk::WriteDescriptorSet::default().dst_binding(binding).descriptor_type(kind).descriptor_count(1));
    }

    /// Adds an image, a sampler or a scene, which the caller must keep alive.
    pub(crate) fn add_handle(&mut self, handle: &BoundHandle) -> Arc<dyn Any + Send + Sync> {
        let kind = handle_type(handle.ty);
        let info = vk::DescriptorImageInfo::default();
        self.writes.push(
            vk::WriteDescriptorSet::default().dst_binding(handle.binding).descriptor_type(kind).descriptor_count(1),
        );
        #[cfg(feature = "ray-tracing")]
        if kind == vk::DescriptorType::ACCELERATION_STRUCTURE_KHR {
            let scene = handle.object.get::<RawStructure>();
            self.scenes.push(scene.raw);
            return scene.clone();
        }
        if kind == vk::DescriptorType::SAMPLER {
            let sampler = handle.object.get::<RawSampler>();
            self.handles.push(info.sampler(sampler.raw));
            return sampler.clone();
        }
        let image = handle.object.get::<RawImage>();
        let view = if kind == vk::DescriptorType::STORAGE_IMAGE { image.first_level } else { image.whole };
        self.handles.push(info.image_view(view).image_layout(vk::ImageLayout::GENERAL));
        image.clone()
    }

    /// Binds the list for a kernel.
    ///
    /// # Safety
    ///
    /// `commands` must be recording and within a batch's limits. The list must follow the layout of `pipeline`, with
    /// each range aligned, inside a live buffer and within the device's limit.
    pub(crate) unsafe fn bind(&mut self, commands: vk::CommandBuffer, pipeline: &ComputePipeline) -> Result<(), Error> {
        if self.writes.is_empty() {
            return Ok(());
        }
        let spare = self.by_pipeline.get(&pipeline.id).and_then(|sets| sets.all.get(sets.used)).copied();
        let set = spare.map_or_else(|| self.allocate(pipeline.set_layout.raw), Ok)?;
        let sets = self.by_pipeline.entry(pipeline.id).or_default();
        sets.all.extend(spare.is_none().then_some(set));
        sets.used += 1;
        // SAFETY: the set has the pipeline's layout, and no command has it yet. The caller promises the rest.
        unsafe { self.write_and_bind(commands, vk::PipelineBindPoint::COMPUTE, pipeline.layout.raw, 0, set) };
        Ok(())
    }

    /// Binds the list as the set of one `stage` of a draw.
    ///
    /// # Safety
    ///
    /// As for [`bind`](Self::bind), with the layout of that stage's set.
    pub(crate) unsafe fn bind_stage(
        &mut self,
        commands: vk::CommandBuffer,
        pipeline: &DrawPipeline,
        stage: usize,
    ) -> Result<(), Error> {
        if self.writes.is_empty() {
            return Ok(());
        }
        let set = self.allocate(pipeline.sets[stage].raw)?;
        // SAFETY: the set is new. The caller promises the rest.
        unsafe {
            self.write_and_bind(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.layout.raw, stage as u32, set)
        };
        Ok(())
    }

    /// # Safety
    ///
    /// As for [`bind`](Self::bind), and no command that is still to run may have `set`.
    unsafe fn write_and_bind(
        &mut self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        layout: vk::PipelineLayout,
        index: u32,
        set: vk::DescriptorSet,
    ) {
        let mut ranges = self.ranges.iter();
        let mut handles = self.handles.iter();
        let link = |scene| vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(scene);
        let links: Vec<_> = self.scenes.chunks(1).map(link).collect();
        let mut scenes = links.iter();
        for write in &mut self.writes {
            const LISTED: &str = "each write has its entry";
            write.dst_set = set;
            match write.descriptor_type {
                vk::DescriptorType::STORAGE_BUFFER | vk::DescriptorType::UNIFORM_BUFFER => {
                    write.p_buffer_info = ranges.next().expect(LISTED);
                }
                vk::DescriptorType::ACCELERATION_STRUCTURE_KHR => {
                    write.p_next = std::ptr::from_ref(scenes.next().expect(LISTED)).cast();
                }
                _ => write.p_image_info = handles.next().expect(LISTED),
            }
        }
        // SAFETY: the writes point to the list. The caller promises the rest.
        unsafe {
            self.context.device.update_descriptor_sets(&self.writes, &[]);
            self.context.device.cmd_bind_descriptor_sets(commands, point, layout, index, &[set], &[]);
        }
    }

    fn allocate(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet, Error> {
        let failed = failure("binding buffers");
        let pool = self.pool.take().map_or_else(|| new_pool(&self.context), Ok).map_err(failed)?;
        let layouts = [layout];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.raw).set_layouts(&layouts);
        self.pool = Some(pool);
        self.sets_taken += 1;
        self.descriptors_taken += self.writes.len() as u32;
        // SAFETY: the pool has room for a whole batch, and no other thread has it.
        Ok(unsafe { self.context.device.allocate_descriptor_sets(&info) }.map_err(failed)?[0])
    }

    /// Makes room for the sets of another batch.
    ///
    /// # Safety
    ///
    /// The device must be done with them.
    pub(crate) unsafe fn reset(&mut self) -> VkResult<()> {
        const MOST_KEPT: u32 = BATCHES_IN_A_POOL - 1;
        if self.sets_taken <= MOST_KEPT * MAX_COMMANDS && self.descriptors_taken <= MOST_KEPT * MAX_BINDINGS {
            self.by_pipeline.values_mut().for_each(|sets| sets.used = 0);
            return Ok(());
        }
        (self.by_pipeline, self.sets_taken, self.descriptors_taken) = Default::default();
        let Some(pool) = &self.pool else { return Ok(()) };
        // SAFETY: no other thread has the pool, and the caller promises the rest.
        unsafe { self.context.device.reset_descriptor_pool(pool.raw, Default::default()) }
    }
}

pub(crate) fn handle_type(ty: HandleType) -> vk::DescriptorType {
    match ty {
        HandleType::Texture(..) => vk::DescriptorType::SAMPLED_IMAGE,
        HandleType::Storage(..) => vk::DescriptorType::STORAGE_IMAGE,
        HandleType::AccelerationStructure => vk::DescriptorType::ACCELERATION_STRUCTURE_KHR,
        _ => vk::DescriptorType::SAMPLER,
    }
}

fn new_pool(context: &Arc<Context>) -> VkResult<Owned<vk::DescriptorPool>> {
    let sizes = [
        (vk::DescriptorType::STORAGE_BUFFER, MAX_BINDINGS),
        (vk::DescriptorType::UNIFORM_BUFFER, MAX_COMMANDS),
        (vk::DescriptorType::SAMPLED_IMAGE, MAX_BINDINGS),
        (vk::DescriptorType::STORAGE_IMAGE, MAX_BINDINGS),
        (vk::DescriptorType::SAMPLER, MAX_BINDINGS),
    ];
    let scenes = context.structures.is_some().then_some((vk::DescriptorType::ACCELERATION_STRUCTURE_KHR, MAX_BINDINGS));
    let size = |(ty, most)| vk::DescriptorPoolSize { ty, descriptor_count: BATCHES_IN_A_POOL * most };
    let sizes: Vec<_> = sizes.into_iter().chain(scenes).map(size).collect();
    let info = vk::DescriptorPoolCreateInfo::default().max_sets(BATCHES_IN_A_POOL * MAX_COMMANDS).pool_sizes(&sizes);
    // SAFETY: the device is alive, and a batch is dropped only when it is over.
    unsafe {
        Ok(Owned::new(
            context,
            context.device.create_descriptor_pool(&info, None)?,
            ash::Device::destroy_descriptor_pool,
        ))
    }
}
