//! The command that builds an acceleration structure. It comes after a barrier.

use std::sync::Arc;

use ash::vk;

use super::Batch;
use crate::memory::RawBuffer;
use crate::ray_tracing::{RawStructure, functions};

impl Batch {
    /// Builds `structure` from `count` triangles or instances.
    ///
    /// # Safety
    ///
    /// `info` must be a valid build of `structure` from one geometry, and point only into `buffers`.
    pub(crate) unsafe fn build(
        &mut self,
        structure: &Arc<RawStructure>,
        info: vk::AccelerationStructureBuildGeometryInfoKHR<'_>,
        count: u32,
        buffers: [RawBuffer; 2],
    ) {
        let infos = [info.dst_acceleration_structure(structure.raw)];
        let ranges = [vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count)];
        // SAFETY: the batch is recording, and holds the structure and the buffers. The caller promises the rest.
        unsafe { functions(&self.context).cmd_build_acceleration_structures(self.commands, &infos, &[&ranges]) };
        self.held.push(structure.clone());
        self.held.push(Arc::new(buffers));
    }
}
