//! Compute pipelines.

use ash::vk;

use super::Gpu;
use super::pipeline::Layout;

impl Gpu {
    pub(super) fn dispatch(&self, [x, y, z]: [u32; 3], layout: &Layout, stage: vk::PipelineShaderStageCreateInfo) {
        let device = &self.device;
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout.handle);
        // SAFETY: All that `info` points to outlives the call, and the layer checks the rest before it runs.
        unsafe {
            let pipeline = self.own_pipeline(device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None));
            self.submit(|commands| {
                self.bind(commands, vk::PipelineBindPoint::COMPUTE, pipeline, layout);
                device.cmd_dispatch(commands, x, y, z);
            });
        }
    }
}
