//! A compute pipeline, with the layouts that its kernel's interface implies.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ash::vk;
use spirula_compiler::Compiled;
use spirula_compiler::interface::Interface;
use spirula_runtime::Error;

use crate::context::Context;
use crate::descriptors::handle_type;
use crate::failure::failure;

/// A pipeline, destroyed on drop. A batch holds each one that its commands use.
pub(crate) struct ComputePipeline {
    pub(crate) raw: vk::Pipeline,
    pub(crate) layout: vk::PipelineLayout,
    pub(crate) set_layout: vk::DescriptorSetLayout,
    /// Tells it from every other pipeline, even from one that has gone and had the same handles.
    pub(crate) id: u64,
    pub(crate) block_binding: Option<u32>,
    pub(crate) workgroup_invocations: u64,
    context: Arc<Context>,
}

impl ComputePipeline {
    pub(crate) fn new(context: &Arc<Context>, kernel: &Compiled) -> Result<Self, Error> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let Compiled { module, interface, dump } = kernel;
        let words = module.to_words()?;
        dump.write_binary(&words)?;
        let entry = CString::new(interface.name).expect("a function's name has no NUL");
        let device = &context.device;
        // Filled in step by step, so that `drop` cleans up after a failure.
        let mut this = Self {
            raw: vk::Pipeline::null(),
            layout: vk::PipelineLayout::null(),
            set_layout: vk::DescriptorSetLayout::null(),
            id: MADE.fetch_add(1, Relaxed),
            block_binding: interface.block_binding,
            workgroup_invocations: interface.workgroup_size.into_iter().map(u64::from).product(),
            context: context.clone(),
        };

        let stage = vk::ShaderStageFlags::COMPUTE;
        let bindings = set_bindings(interface, stage);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the compiler numbers bindings apart, and their count was checked against the device's limit.
        this.set_layout =
            unsafe { device.create_descriptor_set_layout(&info, None) }.map_err(failure("creating a layout"))?;

        let pushed = (this.block_binding.is_none() && interface.block_size > 0)
            .then(|| vk::PushConstantRange::default().stage_flags(stage).size(interface.block_size));
        let sets = [this.set_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(pushed.as_slice());
        // SAFETY: a block is pushed only if it fits what every device takes.
        this.layout = unsafe { device.create_pipeline_layout(&info, None) }.map_err(failure("creating a layout"))?;

        // SAFETY: the module is verified, was compiled for this device's target, and has this interface. A pipeline
        // doesn't need its shader module once it is made.
        let pipelines = unsafe {
            let info = vk::ShaderModuleCreateInfo::default().code(&words);
            let shader = device.create_shader_module(&info, None).map_err(failure("loading a kernel"))?;
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(shader).name(&entry);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(this.layout);
            let pipelines = device.create_compute_pipelines(context.pipeline_cache, &[info], None);
            device.destroy_shader_module(shader, None);
            pipelines
        };
        this.raw = pipelines.map_err(|(_, code)| failure(&format!("compiling `{}`", interface.name))(code))?[0];
        Ok(this)
    }
}

/// The layout of the set that holds all that `interface` binds.
pub(crate) fn set_bindings(
    interface: &Interface,
    stage: vk::ShaderStageFlags,
) -> Vec<vk::DescriptorSetLayoutBinding<'static>> {
    let describe = |binding, kind| {
        let descriptor = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(kind);
        descriptor.descriptor_count(1).stage_flags(stage)
    };
    (interface.storage_buffers())
        .map(|buffer| describe(buffer.binding, vk::DescriptorType::STORAGE_BUFFER))
        .chain(interface.block_binding.map(|binding| describe(binding, vk::DescriptorType::UNIFORM_BUFFER)))
        .chain(interface.handles.iter().map(|handle| describe(handle.binding, handle_type(handle.ty))))
        .collect()
}

impl Drop for ComputePipeline {
    fn drop(&mut self) {
        let device = &self.context.device;
        // SAFETY: a batch holds its pipelines until its commands are over. A null handle is ignored.
        unsafe {
            device.destroy_pipeline(self.raw, None);
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
        }
    }
}
