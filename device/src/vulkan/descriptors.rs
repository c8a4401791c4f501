//! Binds the buffers of a batch's dispatches: pushed if the device can, or else in sets from a pool.

use std::ops::Range;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;
use spirula_runtime::Error;

use super::batch::{MAX_BINDINGS, MAX_COMMANDS};
use super::context::Context;
use super::failure;
use super::pipeline::ComputePipeline;

/// The lists are kept from one dispatch to the next, so that binding allocates nothing.
pub(super) struct Descriptors {
    /// Null until a set is needed.
    pool: vk::DescriptorPool,
    ranges: Vec<vk::DescriptorBufferInfo>,
    /// One for each range. They point to the ranges only during `bind`.
    writes: Vec<vk::WriteDescriptorSet<'static>>,
    context: Arc<Context>,
}

impl Descriptors {
    pub(super) fn new(context: &Arc<Context>) -> Self {
        Self { pool: vk::DescriptorPool::null(), ranges: Vec::new(), writes: Vec::new(), context: context.clone() }
    }

    /// Starts the list of the next dispatch.
    pub(super) fn clear(&mut self) {
        self.ranges.clear();
        self.writes.clear();
    }

    pub(super) fn add(&mut self, binding: u32, kind: vk::DescriptorType, buffer: vk::Buffer, bytes: Range<u64>) {
        self.ranges.push(vk::DescriptorBufferInfo { buffer, offset: bytes.start, range: bytes.end - bytes.start });
        self.writes
            .push(vk::WriteDescriptorSet::default().dst_binding(binding).descriptor_type(kind).descriptor_count(1));
    }

    /// Binds the list.
    ///
    /// # Safety
    ///
    /// `commands` must be recording and within a batch's limits. The list must follow the layout of `pipeline`, with
    /// each range aligned, inside a live buffer and within the device's limit.
    pub(super) unsafe fn bind(&mut self, commands: vk::CommandBuffer, pipeline: &ComputePipeline) -> Result<(), Error> {
        if self.writes.is_empty() {
            return Ok(());
        }
        let set = if pipeline.is_pushed { vk::DescriptorSet::null() } else { self.allocate(pipeline.set_layout)? };
        for (write, range) in self.writes.iter_mut().zip(&self.ranges) {
            (write.dst_set, write.p_buffer_info) = (set, range);
        }
        let (Context { device, push_descriptors, .. }, point) = (&*self.context, vk::PipelineBindPoint::COMPUTE);
        // SAFETY: the writes point to the ranges, and any set is new. The caller promises the rest.
        unsafe {
            if let Some(pusher) = push_descriptors.as_ref().filter(|_| pipeline.is_pushed) {
                pusher.cmd_push_descriptor_set(commands, point, pipeline.layout, 0, &self.writes);
            } else {
                device.update_descriptor_sets(&self.writes, &[]);
                device.cmd_bind_descriptor_sets(commands, point, pipeline.layout, 0, &[set], &[]);
            }
        }
        Ok(())
    }

    fn allocate(&mut self, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet, Error> {
        let (device, failed, layouts) = (&self.context.device, failure("binding buffers"), [layout]);
        if self.pool == vk::DescriptorPool::null() {
            let sizes = [
                vk::DescriptorPoolSize { ty: vk::DescriptorType::STORAGE_BUFFER, descriptor_count: MAX_BINDINGS },
                vk::DescriptorPoolSize { ty: vk::DescriptorType::UNIFORM_BUFFER, descriptor_count: MAX_COMMANDS },
            ];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(MAX_COMMANDS).pool_sizes(&sizes);
            // SAFETY: the device is alive.
            self.pool = unsafe { device.create_descriptor_pool(&info, None) }.map_err(failed)?;
        }
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pool).set_layouts(&layouts);
        // SAFETY: the pool has room for a whole batch, and no other thread has it.
        Ok(unsafe { device.allocate_descriptor_sets(&info) }.map_err(failed)?[0])
    }

    /// Frees the sets.
    ///
    /// # Safety
    ///
    /// The device must be done with them.
    pub(super) unsafe fn reset(&mut self) -> VkResult<()> {
        if self.pool == vk::DescriptorPool::null() {
            return Ok(());
        }
        // SAFETY: no other thread has the pool, and the caller promises the rest.
        unsafe { self.context.device.reset_descriptor_pool(self.pool, Default::default()) }
    }
}

impl Drop for Descriptors {
    fn drop(&mut self) {
        // SAFETY: a batch is dropped only when it is over. A null handle is ignored.
        unsafe { self.context.device.destroy_descriptor_pool(self.pool, None) }
    }
}
