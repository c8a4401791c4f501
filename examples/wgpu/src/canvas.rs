//! The renderer: plain wgpu, with a texture in the place of a window.

use spirula::graphics::{WgpuShaders, to_uniform_bytes};
use spirula::prelude::*;
use spirula::{DeviceType, Error};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{TextureFormat, TextureUsages};

pub(crate) const COLOUR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

/// A wgpu device, and the size of the pictures that it draws.
pub struct Canvas {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The same device, for kernels and typed buffers.
    pub(crate) compute: Device,
    pub(crate) size: UVec2,
}

/// How what is drawn meets what is there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Matter {
    /// The nearest hides the rest.
    Solid,
    /// It adds up.
    Light,
}

impl Matter {
    pub(crate) fn depth_test(self) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(self == Self::Solid),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }
}

impl Canvas {
    pub(crate) const MULTISAMPLING: wgpu::MultisampleState =
        wgpu::MultisampleState { count: SAMPLES, mask: !0, alpha_to_coverage_enabled: false };

    /// One for pictures of `size`.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, size: UVec2) -> Self {
        Self { compute: Device::from_wgpu(&device, &queue), device, queue, size }
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    pub(crate) fn pipeline(&self, shaders: &WgpuShaders, matter: Matter) -> wgpu::RenderPipeline {
        let one = wgpu::BlendFactor::One;
        let add = wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Add };
        let blend = (matter == Matter::Light).then_some(wgpu::BlendState { color: add, alpha: add });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&shaders.layout),
            vertex: wgpu::VertexState {
                module: &shaders.vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &shaders.vertex_layouts(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &shaders.fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..COLOUR.into() })],
            }),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(matter.depth_test()),
            multisample: Self::MULTISAMPLING,
            multiview_mask: None,
            cache: None,
        })
    }

    pub(crate) fn uniform(&self, value: &impl DeviceType) -> Result<wgpu::Buffer, Error> {
        let contents = &to_uniform_bytes(value)?;
        let usage = wgpu::BufferUsages::UNIFORM;
        Ok(self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage }))
    }

    /// A group whose bindings count from 0.
    pub(crate) fn group(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &Vec::from_iter((0..).zip(resources.iter().cloned()).map(entry));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    /// Runs one pass over `background`, and gives its pixels, row by row from the top.
    pub(crate) fn paint(
        &self,
        background: Vec3,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<Vec<Rgba8Srgb>, Error> {
        let target = |format, samples, usage| {
            let description = wgpu::TextureDescriptor { sample_count: samples, ..texture(self.size, format, usage) };
            self.device.create_texture(&description).create_view(&Default::default())
        };
        let samples = target(COLOUR, SAMPLES, TextureUsages::RENDER_ATTACHMENT);
        let depth = target(DEPTH, SAMPLES, TextureUsages::RENDER_ATTACHMENT);
        let picture = target(COLOUR, 1, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        let [r, g, b] = background.to_array().map(f64::from);
        let store = wgpu::StoreOp::Discard;

        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&picture),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));

        let row = self.size.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let rows = self.compute.zeroed::<Rgba8Srgb>((row * self.size.y) as usize)?;
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: raw(&rows), layout };
        encoder.copy_texture_to_buffer(picture.texture().as_image_copy(), destination, picture.texture().size());
        self.queue.submit([encoder.finish()]);
        Ok(rows.to_vec()?.chunks(row as usize).flat_map(|row| &row[..self.size.x as usize]).copied().collect())
    }
}

/// The wgpu buffer that `buffer` is.
pub(crate) fn raw<T>(buffer: &Buffer<T>) -> &wgpu::Buffer {
    buffer.as_wgpu().expect("a canvas's device is a wgpu one")
}

pub(crate) fn texture(size: UVec2, format: TextureFormat, usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
