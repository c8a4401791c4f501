//! A kernel as a wgpu pipeline, by way of WGSL.

use spirula_compiler::Compiled;
use spirula_naga::Language;
use spirula_runtime::Error;
use wgpu::BufferBindingType::{Storage, Uniform};

pub(crate) struct ComputePipeline {
    pub(crate) raw: wgpu::ComputePipeline,
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) block_binding: Option<u32>,
    pub(crate) name: &'static str,
}

impl ComputePipeline {
    pub(crate) fn new(device: &wgpu::Device, kernel: &Compiled) -> Result<Self, Error> {
        let interface = &kernel.interface;
        let label = Some(kernel.interface.name);
        let shader = shader_module(device, kernel)?;
        let buffers = interface.storage_buffers().map(|it| (it.binding, Storage { read_only: !it.is_writable }));
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        };
        let block = interface.block_binding.map(|binding| (binding, Uniform));
        let entries: Vec<_> = buffers.chain(block).map(entry).collect();
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
        let groups = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
        let raw = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&groups)),
            module: &shader,
            entry_point: None,
            // A kernel zeroes its own.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        Ok(Self { raw, layout, block_binding: interface.block_binding, name: interface.name })
    }
}

/// The module of a kernel or a shader, with its one entry point.
pub(crate) fn shader_module(device: &wgpu::Device, compiled: &Compiled) -> Result<wgpu::ShaderModule, Error> {
    let name = compiled.interface.name;
    let mut text = spirula_naga::to_source(&compiled.module, Language::Wgsl)?.text;
    if !crate::IS_WEB {
        text = text.replacen(spirula_naga::ENABLE_SUBGROUPS, "", 1);
    }
    compiled.dump.write("driver.wgsl", || &text)?;
    let source = wgpu::ShaderSource::Wgsl(text.into());
    let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source });
    let mut messages =
        crate::errors::if_ready(shader.get_compilation_info()).into_iter().flat_map(|info| info.messages);
    match messages.find(|it| it.message_type == wgpu::CompilationMessageType::Error) {
        Some(error) => Err(Error::Driver(format!("wgpu refuses `{name}`: {}", error.message.trim()))),
        None => Ok(shader),
    }
}
