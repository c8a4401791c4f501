//! A compute pipeline, with the layouts that its kernel's interface implies.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ash::{Device, prelude::VkResult, vk};
use spirula_compiler::Compiled;
use spirula_compiler::interface::Interface;
use spirula_runtime::ir::Version;
use spirula_runtime::{Capability, Error, Target};

use crate::context::Context;
use crate::descriptors::handle_type;
use crate::failure::failure;
use crate::features::{SubgroupRequest, SubgroupSizes};
use crate::owned::Owned;

/// A batch holds each pipeline that its commands use.
pub(crate) struct ComputePipeline {
    pub(crate) object: Owned<vk::Pipeline>,
    pub(crate) layout: Owned<vk::PipelineLayout>,
    pub(crate) set_layout: Owned<vk::DescriptorSetLayout>,
    /// Tells it from every other pipeline, even from one that has gone and had the same handles.
    pub(crate) id: u64,
    pub(crate) block_binding: Option<u32>,
    pub(crate) workgroup_invocations: u64,
    pub(crate) has_loops: bool,
}

impl ComputePipeline {
    pub(crate) fn new(
        context: &Arc<Context>,
        kernel: &Compiled,
        flags: vk::PipelineCreateFlags,
    ) -> Result<Self, Error> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let interface = &kernel.interface;
        let stage = vk::ShaderStageFlags::COMPUTE;
        let set_layout = set_layout(context, interface, stage).map_err(failure("creating a layout"))?;
        let pushed = (interface.block_binding.is_none() && interface.block_size > 0)
            .then(|| vk::PushConstantRange::default().stage_flags(stage).size(interface.block_size));
        let layout = layout(context, &[set_layout.raw], pushed).map_err(failure("creating a layout"))?;

        // A pipeline doesn't need its shader module once it is made.
        let shader = shader_module(context, kernel, "loading a kernel")?;
        let entry = CString::new(interface.name).expect("a function's name has no NUL");
        let mut stage = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(shader.raw).name(&entry);
        let subgroups = subgroups_for(kernel, context.subgroup_sizes)?;
        let mut size = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        if let Some(wanted) = subgroups.size {
            size.required_subgroup_size = wanted;
            stage = stage.push_next(&mut size);
        }
        if subgroups.is_full {
            stage.flags |= vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS;
        }
        let info = vk::ComputePipelineCreateInfo::default().flags(flags).stage(stage).layout(layout.raw);
        // SAFETY: the module has this interface.
        let made = unsafe { context.device.create_compute_pipelines(context.pipeline_cache, &[info], None) };
        let raw = made.map_err(|(_, code)| failure(&format!("compiling `{}`", interface.name))(code))?[0];
        Ok(Self {
            // SAFETY: a batch holds its pipelines until its commands are over.
            object: unsafe { Owned::new(context, raw, Device::destroy_pipeline) },
            layout,
            set_layout,
            id: MADE.fetch_add(1, Relaxed),
            block_binding: interface.block_binding,
            has_loops: kernel.module.all_ops().any(|op| kernel.module.descriptor(op).name == "spirv.LoopMerge"),
            workgroup_invocations: interface.workgroup_size.into_iter().map(u64::from).product(),
        })
    }
}

/// A kernel that uses its subgroups gets full ones where its width allows, and one with matrices must.
fn subgroups_for(
    Compiled { module, interface, .. }: &Compiled,
    sizes: SubgroupSizes,
) -> Result<SubgroupRequest, Error> {
    if let Some(size) = interface.subgroup_size.filter(|_| sizes.least != sizes.most) {
        let invocations: u64 = interface.workgroup_size.into_iter().map(u64::from).product();
        let what = || format!("subgroups in a workgroup of `{}`", interface.name);
        spirula_compiler::check_limit(invocations.div_ceil(size.into()), sizes.most_chosen, what)?;
        let is_full = sizes.can_fill && interface.workgroup_size[0].is_multiple_of(size);
        return Ok(SubgroupRequest { size: Some(size), is_full });
    }
    let declared = module.header.requirements.iter().flat_map(|it| it.capabilities.iter().copied());
    let declared = declared.fold(Target::new(Version::V1_6), Target::with);
    match sizes.filling(interface.workgroup_size) {
        None if declared.has(Capability::CooperativeMatrixKHR) => {
            let message = format!(
                "cooperative matrices need whole subgroups; make the workgroup's width a multiple of {}",
                sizes.most
            );
            let mut uses = module.all_ops().filter(|&op| module.descriptor(op).name.contains("CooperativeMatrix"));
            Err(Error::unsupported(message, uses.find_map(|op| module.source_location(op))))
        }
        Some(request)
            if declared.has(Capability::CooperativeMatrixKHR) || declared.has(Capability::GroupNonUniform) =>
        {
            Ok(request)
        }
        _ => Ok(SubgroupRequest::default()),
    }
}

/// Hands a kernel or a shader to the driver. An error says what it was `doing`.
pub(crate) fn shader_module(
    context: &Arc<Context>,
    code: &Compiled,
    doing: &str,
) -> Result<Owned<vk::ShaderModule>, Error> {
    let words = code.module.to_words()?;
    code.dump.write_binary(&words)?;
    // SAFETY: the module is verified, and was compiled for this device's target. No command uses it.
    unsafe {
        let raw = context.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None);
        Ok(Owned::new(context, raw.map_err(failure(doing))?, Device::destroy_shader_module))
    }
}

/// The layout of a pipeline with one or two `sets`, which every device takes.
pub(crate) fn layout(
    context: &Arc<Context>,
    sets: &[vk::DescriptorSetLayout],
    pushed: Option<vk::PushConstantRange>,
) -> VkResult<Owned<vk::PipelineLayout>> {
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets).push_constant_ranges(pushed.as_slice());
    // SAFETY: a block is pushed only if it fits what every device takes. The pipeline holds its layout.
    unsafe {
        Ok(Owned::new(context, context.device.create_pipeline_layout(&info, None)?, Device::destroy_pipeline_layout))
    }
}

/// The layout of the set that holds all that `interface` binds.
pub(crate) fn set_layout(
    context: &Arc<Context>,
    interface: &Interface,
    stage: vk::ShaderStageFlags,
) -> VkResult<Owned<vk::DescriptorSetLayout>> {
    let describe = |binding, kind| {
        let descriptor = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(kind);
        descriptor.descriptor_count(1).stage_flags(stage)
    };
    let bindings: Vec<_> = (interface.storage_buffers())
        .map(|buffer| describe(buffer.binding, vk::DescriptorType::STORAGE_BUFFER))
        .chain(interface.block_binding.map(|binding| describe(binding, vk::DescriptorType::UNIFORM_BUFFER)))
        .chain(interface.handles.iter().map(|handle| describe(handle.binding, handle_type(handle.ty))))
        .collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: the compiler numbers bindings apart, and their count was checked against the device's limit.
    unsafe {
        let raw = context.device.create_descriptor_set_layout(&info, None)?;
        Ok(Owned::new(context, raw, Device::destroy_descriptor_set_layout))
    }
}
