//! A meadow with no vertex buffer: a task shader keeps the tufts that are in view, and a mesh shader grows their blades.
//!
//! WGSL can't say these stages for us, so wgpu is handed their SPIR-V as it is. That takes Vulkan.

use std::f32::consts::TAU;
use std::sync::atomic::{AtomicU32, Ordering};

use spirula::Error;
use spirula::glam::camera::rh;
use spirula::prelude::*;
use spirula::stages::*;
use wgpu::ShaderStages;

use crate::canvas::{COLOUR, Canvas, Matter};

/// What the device must be opened with.
pub const FEATURES: wgpu::Features =
    wgpu::Features::EXPERIMENTAL_MESH_SHADER.union(wgpu::Features::PASSTHROUGH_SHADERS);

const SKY: Vec3 = Vec3::new(0.62, 0.74, 0.86);
const ROOTS: Vec3 = Vec3::new(0.0, 0.05, 0.01);
/// The tufts along each side of the meadow, and of the plot that one task workgroup has.
const SIDE: u32 = 96;
const PLOT: usize = 8;
const BLADES: u32 = 8;

/// The tufts of a plot that are in view.
#[device]
struct Visible {
    count: AtomicU32,
    cells: [UVec2; PLOT * PLOT],
}

#[device]
fn noise(cell: UVec2, salt: u32) -> f32 {
    let mixed = cell.x.wrapping_mul(0x9e37_79b1) ^ cell.y.wrapping_mul(0x85eb_ca6b) ^ salt.wrapping_mul(0xc2b2_ae35);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}

#[device]
fn ground(cell: UVec2) -> Vec3 {
    let at = (cell.as_vec2() + Vec2::new(noise(cell, 100), noise(cell, 101)) - SIDE as f32 / 2.0) * 0.25;
    Vec3::new(at.x, (at.x * 0.45).sin() * 0.5 + (at.y * 0.3).cos() * 0.6, at.y)
}

#[task(workgroup_size = [PLOT, PLOT], fast_math)]
fn cull(#[binding(0, 0)] to_clip: Mat4, #[payload] visible: &mut Visible) -> UVec3 {
    let cell = global_id().xy();
    let clip = to_clip * ground(cell).extend(1.0);
    if clip.xy().abs().max_element() < clip.w + 2.0 {
        visible.cells[visible.count.fetch_add(1, Ordering::Relaxed) as usize] = cell;
    }
    workgroup_barrier();
    UVec3::new(visible.count.load(Ordering::Relaxed), 1, 1)
}

/// A blade is a strip of three pairs of vertices and a tip. The first lies flat, and is the soil.
type Tuft = Mesh<(Vec4, Vec3), UVec3, { 7 * BLADES as usize }, { 5 * BLADES as usize }>;

// wgpu turns Vulkan's viewport over by itself, so `y_down` keeps the positions from being turned a second time.
#[mesh(workgroup_size = 64, y_down, fast_math)]
fn grow(#[binding(0, 0)] to_clip: Mat4, #[payload] visible: &Visible, #[output] tuft: Tuft) {
    let cell = visible.cells[workgroup_id().x as usize];
    let vertex = |index: u32| {
        let (blade, corner) = (index / 7, index % 7);
        let along = (corner / 2) as f32 / 3.0;
        if blade == 0 {
            let soil = Vec3::new((corner % 2) as f32 - 0.5, 0.0, along - 0.5) * 0.8;
            return (to_clip * (ground(cell) + soil).extend(1.0), ROOTS);
        }
        let (sin, cos) = (noise(cell, blade) * TAU).sin_cos();
        let height = 0.35 + 0.5 * noise(cell, 10 + blade);
        let lean = Vec3::new(cos + 0.6, 0.0, sin) * (0.08 + 0.3 * along * along * height);
        let width = Vec3::new(-sin, 0.0, cos) * ((corner % 2) as f32 - 0.5) * 0.06 * (1.0 - along * along);
        let clip = to_clip * (ground(cell) + lean + width + Vec3::Y * along * height).extend(1.0);
        let tip = if noise(cell, 20 + blade) < 0.02 { Vec3::new(1.0, 0.1, 0.1) } else { Vec3::new(0.45, 0.6, 0.1) };
        (clip, ROOTS.lerp(tip, along * along).lerp(SKY, (clip.w * clip.w / 600.0).min(1.0)))
    };
    tuft.emit(7 * BLADES, 5 * BLADES, vertex, |index| index / 5 * 7 + index % 5 + UVec3::new(0, 1, 2));
}

#[fragment]
fn paint(colour: Vec3) -> Vec4 {
    colour.extend(1.0)
}

/// Draws it, on a device that has [`FEATURES`].
pub fn draw(canvas: &Canvas) -> Result<Vec<Rgba8Srgb>, Error> {
    let device = &canvas.device;
    let shaders = Shaders::new(cull::entry()).then(grow::entry()).then(paint::entry());
    let module = shaders.module(&Target::VULKAN_1_2.with(Capability::MeshShadingEXT))?;
    let entry_points = module.entry_points().map(|entry| wgpu::PassthroughShaderEntryPoint {
        name: entry.name.into(),
        workgroup_size: entry.workgroup_size.unwrap_or_default().into(),
    });
    let spirv = Some(module.to_words()?.into());
    let source =
        wgpu::ShaderModuleDescriptorPassthrough { entry_points: entry_points.collect(), spirv, ..Default::default() };
    // SAFETY: Spirula has verified the module, and the layout below is the one that its shaders bind.
    let module = &unsafe { device.create_shader_module_passthrough(source) };

    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let entry =
        wgpu::BindGroupLayoutEntry { binding: 0, visibility: ShaderStages::TASK | ShaderStages::MESH, ty, count: None };
    let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
    let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &[Some(&group)], immediate_size: 0 };
    let pipeline = device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        task: Some(wgpu::TaskState { module, entry_point: Some("cull"), compilation_options: Default::default() }),
        mesh: wgpu::MeshState { module, entry_point: Some("grow"), compilation_options: Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("paint"),
            compilation_options: Default::default(),
            targets: &[Some(COLOUR.into())],
        }),
        primitive: Default::default(),
        depth_stencil: Some(Matter::Solid.depth_test()),
        multisample: Canvas::MULTISAMPLING,
        multiview: None,
        cache: None,
    });

    let view = rh::view::look_at_mat4(Vec3::new(0.0, 2.0, 11.0), Vec3::new(0.0, 0.6, 2.0), Vec3::Y);
    let camera = canvas.uniform(&(rh::proj::directx::perspective(0.7, canvas.aspect(), 0.1, 100.0) * view))?;
    let group = canvas.group(&group, &[camera.as_entire_binding()]);
    canvas.paint(SKY, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw_mesh_tasks(SIDE / PLOT as u32, SIDE / PLOT as u32, 1);
    })
}
