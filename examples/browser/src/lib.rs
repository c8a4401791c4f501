//! Waves on a pond, in a web page: one kernel drops stones, another moves the water, and a shader lights it.

#![cfg(target_family = "wasm")]

use spirula::graphics::WgpuShaders;
use spirula::prelude::*;
use wasm_bindgen::prelude::*;

/// The cells along each side of the pond.
const SIDE: u32 = 256;

/// The water is still beyond the edge.
#[device]
fn height(heights: &[f32], cell: IVec2) -> f32 {
    let cell = cell.as_uvec2();
    if cell.max_element() < SIDE { heights[(cell.y * SIDE + cell.x) as usize] } else { 0.0 }
}

#[device]
fn own_cell() -> IVec2 {
    UVec2::new(global_id().x % SIDE, global_id().x / SIDE).as_ivec2()
}

#[kernel]
fn splash(centre: Vec2, #[each] now: &mut f32, #[each] before: &mut f32) {
    let dent = 8.0 * (-own_cell().as_vec2().distance_squared(centre) / 12.0).exp();
    *now -= dent;
    *before -= dent;
}

/// One step of the wave equation, which turns the heights of the step `before` into those of the next.
#[kernel]
fn ripple(now: &[f32], #[each] before: &mut f32) {
    let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| height(now, own_cell() + step));
    *before = 0.995 * (around.iter().sum::<f32>() / 2.0 - *before);
}

/// A triangle that covers the canvas.
#[vertex]
fn cover() -> (Vec4, Vec2) {
    let uv = UVec2::new(vertex_index() & 1, vertex_index() >> 1).as_vec2() * 2.0;
    (Vec4::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv)
}

#[fragment]
fn light(uv: Vec2, heights: &[f32]) -> Vec4 {
    let cell = (uv * SIDE as f32).as_ivec2();
    let slope = height(heights, cell + IVec2::ONE) - height(heights, cell - IVec2::ONE);
    (Vec3::new(0.05, 0.3, 0.45) + slope * Vec3::new(0.9, 0.9, 0.8)).extend(1.0)
}

/// What the page's script holds.
#[wasm_bindgen]
pub struct Pond {
    surface: wgpu::Surface<'static>,
    gpu: wgpu::Device,
    queue: wgpu::Queue,
    device: Device,
    now: Buffer<f32>,
    before: Buffer<f32>,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

#[wasm_bindgen]
impl Pond {
    /// Still water, which will be drawn on `canvas`.
    pub async fn open(canvas: web_sys::HtmlCanvasElement) -> Result<Pond, JsError> {
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (gpu, queue) = adapter.request_device(&Default::default()).await?;
        let config =
            surface.get_default_config(&adapter, SIDE, SIDE).ok_or_else(|| JsError::new("no canvas format"))?;
        surface.configure(&gpu, &config);

        let device = Device::from_wgpu(&gpu, &queue);
        let now = device.zeroed((SIDE * SIDE) as usize)?;
        let before = device.zeroed(now.len())?;
        let shaders = WgpuShaders::new(&gpu, cover::entry(), light::entry())?;
        let pipeline = pipeline(&gpu, &shaders, config.format);
        let heights = now.as_wgpu().ok_or_else(|| JsError::new("not a wgpu buffer"))?;
        let group = gpu.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &shaders.bind_group_layouts[1],
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: heights.as_entire_binding() }],
        });
        Ok(Self { surface, gpu, queue, device, now, before, pipeline, group })
    }

    /// Drops a stone. Each coordinate goes from 0 to 1.
    pub fn splash(&mut self, x: f32, y: f32) -> Result<(), JsError> {
        Ok(splash::launch(&self.device, Vec2::new(x, y) * SIDE as f32, &mut self.now, &mut self.before)?)
    }

    /// Moves the water on, and draws it.
    pub fn frame(&mut self) -> Result<(), JsError> {
        ripple::launch(&self.device, &self.now, &mut self.before)?;
        ripple::launch(&self.device, &self.before, &mut self.now)?;

        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else { return Ok(()) };
        let mut encoder = self.gpu.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }

    /// The height of the highest wave. Any error so far comes with this read.
    pub async fn crest(&self) -> Result<f32, JsError> {
        Ok(self.now.to_vec_async().await?.into_iter().fold(0.0, f32::max))
    }
}

fn pipeline(gpu: &wgpu::Device, shaders: &WgpuShaders, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    gpu.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
