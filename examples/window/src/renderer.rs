//! Draws the shaders to a window. All but `WgpuShaders` and `to_uniform_bytes` is plain wgpu.

use std::error::Error;
use std::sync::Arc;

use spirula::graphics::{WgpuShaders, to_uniform_bytes};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{CurrentSurfaceTexture as Acquired, TextureFormat};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::shaders::{self, Frame};

const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

pub struct Renderer {
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    device: wgpu::Device,
    queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// `None` while the surface has yet to be configured.
    targets: Option<Targets>,
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// The textures that have the size of the window.
#[derive(Clone)]
struct Targets {
    colour: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Renderer {
    pub async fn new(window: Arc<Window>) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let wanted = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::default().using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&wanted).await?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter can't draw to the window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // The shaders give linear light, which a view of this format encodes.
        config.view_formats = vec![config.format.add_srgb_suffix()];

        let shaders = WgpuShaders::new(&device, shaders::grow::entry(), shaders::shade::entry())?;
        let pipeline = pipeline(&device, &shaders, config.view_formats[0]);
        let uniform = device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: &to_uniform_bytes(&Frame::new(1.0, 0.0))?,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &shaders.bind_group_layouts[0],
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });
        Ok(Self { window, instance, device, queue, surface, config, targets: None, pipeline, uniform, group })
    }

    /// Shows the scene at so many `seconds`, and says whether the window took the frame.
    pub fn draw(&mut self, seconds: f32) -> Result<bool, Box<dyn Error>> {
        let size = self.window.inner_size();
        // A minimised window may have no pixels, and a surface must have some.
        if size.width == 0 || size.height == 0 {
            return Ok(false);
        }
        let targets = self.targets_for(size);
        let Some(picture) = self.acquire()? else { return Ok(false) };
        let frame = Frame::new(size.width as f32 / size.height as f32, seconds);
        self.queue.write_buffer(&self.uniform, 0, &to_uniform_bytes(&frame)?);

        let view = wgpu::TextureViewDescriptor { format: Some(self.config.view_formats[0]), ..Default::default() };
        let [r, g, b] = shaders::WATER.to_array().map(f64::from);
        let store = wgpu::StoreOp::Discard;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &targets.colour,
                depth_slice: None,
                resolve_target: Some(&picture.texture.create_view(&view)),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..shaders::VERTICES, 0..shaders::SHELLS);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.queue.present(picture);
        Ok(true)
    }

    /// Configures the surface and makes new targets, unless they suit a window of this size already.
    fn targets_for(&mut self, size: PhysicalSize<u32>) -> Targets {
        let most = self.device.limits().max_texture_dimension_2d;
        let extent =
            wgpu::Extent3d { width: size.width.min(most), height: size.height.min(most), ..Default::default() };
        self.targets.take_if(|targets| targets.depth.texture().size() != extent);
        let target = |format| {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: extent,
                mip_level_count: 1,
                sample_count: SAMPLES,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        let targets = self.targets.get_or_insert_with(|| {
            self.config.width = extent.width;
            self.config.height = extent.height;
            self.surface.configure(&self.device, &self.config);
            Targets { colour: target(self.config.view_formats[0]), depth: target(DEPTH) }
        });
        targets.clone()
    }

    /// The window's next picture, if it has one now. A stale surface is left to be configured for the next frame.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>, Box<dyn Error>> {
        let acquired = self.surface.get_current_texture();
        if matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost) {
            self.targets = None;
        }
        match acquired {
            Acquired::Success(picture) | Acquired::Suboptimal(picture) => return Ok(Some(picture)),
            Acquired::Lost => self.surface = self.instance.create_surface(self.window.clone())?,
            Acquired::Validation => return Err("wgpu refused to give the window's picture".into()),
            Acquired::Outdated | Acquired::Timeout | Acquired::Occluded => {}
        }
        Ok(None)
    }
}

fn pipeline(device: &wgpu::Device, shaders: &WgpuShaders, format: TextureFormat) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&shaders.layout),
        vertex: wgpu::VertexState {
            module: &shaders.vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &shaders.fragment,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
