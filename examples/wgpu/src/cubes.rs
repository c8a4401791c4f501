//! A lit and textured cube, drawn many times by instancing, with a depth test.

use spirula::Error;
use spirula::glam::camera::rh;
use spirula::graphics::{WgpuShaders, to_bytes};
use spirula::prelude::*;
use wgpu::util::{DeviceExt, TextureDataOrder};

use crate::canvas::{Canvas, Matter, raw, texture};

const EYE: Vec3 = Vec3::new(5.5, 5.0, 8.0);

/// A vertex of the mesh.
#[device]
pub struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

/// One copy of the mesh.
#[device]
pub struct Cube {
    turn: Quat,
    centre: Vec3,
    tint: Vec3,
}

/// What passes between the shaders.
#[device]
pub struct Surface {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    #[flat]
    tint: Vec3,
}

/// What is the same for every fragment.
#[device]
pub struct Lighting {
    eye: Vec3,
    to_sun: Vec3,
    ambient: Vec3,
}

/// Puts a corner where its cube is.
#[vertex]
pub fn place(#[per_vertex] corner: Corner, #[per_instance] cube: Cube, to_clip: Mat4) -> (Vec4, Surface) {
    let position = cube.centre + cube.turn * corner.position;
    let surface = Surface { position, normal: cube.turn * corner.normal, uv: corner.uv, tint: cube.tint };
    (to_clip * position.extend(1.0), surface)
}

/// Lights the tiles.
#[fragment]
pub fn shade(surface: Surface, lighting: Lighting, tiles: &Texture2d, sampler: Sampler) -> Vec4 {
    let paint = tiles.sample(sampler, surface.uv).truncate() * surface.tint;
    let normal = surface.normal.normalize();
    let halfway = ((lighting.eye - surface.position).normalize() + lighting.to_sun).normalize();
    let diffuse = normal.dot(lighting.to_sun).max(0.0);
    let gloss = normal.dot(halfway).max(0.0).powi(48);
    (paint * (lighting.ambient + diffuse) + 0.25 * gloss).extend(1.0)
}

/// Draws the picture.
pub fn draw(canvas: &Canvas) -> Result<Vec<Rgba8Srgb>, Error> {
    let shaders = WgpuShaders::new(&canvas.device, place::entry(), shade::entry())?;
    let pipeline = canvas.pipeline(&shaders, Matter::Solid);

    let indices: Vec<u16> = (0..6).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| 4 * face + corner)).collect();
    let corners = canvas.compute.upload(&corners())?;
    let cubes = canvas.compute.upload(&cubes())?;
    let indices = canvas.compute.upload(&indices)?;

    let view = rh::view::look_at_mat4(EYE, Vec3::new(0.0, -0.8, 0.0), Vec3::Y);
    let to_clip = canvas.uniform(&(rh::proj::directx::perspective(0.7, canvas.aspect(), 0.1, 100.0) * view))?;
    let to_sun = Vec3::new(-0.3, 0.8, 0.6).normalize();
    let lighting = canvas.uniform(&Lighting { eye: EYE, to_sun, ambient: Vec3::new(0.08, 0.1, 0.16) })?;
    let filter = wgpu::FilterMode::Linear;
    let sampler = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
    let tiles = tiles(canvas);
    let sampler = canvas.device.create_sampler(&sampler);

    // With no `#[binding]`, a vertex shader's parameters are group 0 and a fragment shader's are group 1.
    let camera = canvas.group(&shaders.bind_group_layouts[0], &[to_clip.as_entire_binding()]);
    let tiles = wgpu::BindingResource::TextureView(&tiles);
    let sampler = wgpu::BindingResource::Sampler(&sampler);
    let material = canvas.group(&shaders.bind_group_layouts[1], &[lighting.as_entire_binding(), tiles, sampler]);
    canvas.paint(Vec3::new(0.01, 0.013, 0.025), |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &camera, &[]);
        pass.set_bind_group(1, &material, &[]);
        pass.set_vertex_buffer(0, raw(&corners).slice(..));
        pass.set_vertex_buffer(1, raw(&cubes).slice(..));
        pass.set_index_buffer(raw(&indices).slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..indices.len() as u32, 0, 0..cubes.len() as u32);
    })
}

/// Four for each face, counter-clockwise from outside.
fn corners() -> Vec<Corner> {
    let face = |normal: Vec3| {
        let right = normal.yzx();
        let up = normal.cross(normal.yzx());
        let position = move |uv: Vec2| 0.5 * normal + (uv.x - 0.5) * right + (uv.y - 0.5) * up;
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| Corner { position: position(uv), normal, uv })
    };
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(face).collect()
}

/// The nearest come first, so only the depth test keeps the others from covering them.
fn cubes() -> Vec<Cube> {
    let cube = |index: i32| {
        let at = IVec2::new(2 - index % 5, 2 - index / 5).as_vec2();
        let hue = Vec3::new(0.0, 2.1, 4.2) + 0.5 * at.x + 0.9 * at.y;
        Cube {
            turn: Quat::from_scaled_axis(Vec3::new(0.2 * at.y, 0.3 * at.x, 0.1 * at.x)),
            centre: Vec3::new(1.6 * at.x, 0.5 * (1.5 * at.length()).cos(), 1.6 * at.y),
            tint: (0.6 + 0.38 * hue.cos()).powf(2.0),
        }
    };
    (0..25).map(cube).collect()
}

/// A chequerboard in a dark frame.
fn tiles(canvas: &Canvas) -> wgpu::TextureView {
    const EDGE: u32 = 56;
    let texel = |index| {
        let at = UVec2::new(index % EDGE, index / EDGE);
        let is_frame = at.min_element() < 4 || at.max_element() >= EDGE - 4;
        let grey = if is_frame { 90 } else { [255, 185][((at + 8) / 12).element_sum() as usize % 2] };
        Rgba8Srgb([grey, grey, grey, 255])
    };
    let bytes = to_bytes(&Vec::from_iter((0..EDGE * EDGE).map(texel)));
    let shape = texture(UVec2::splat(EDGE), wgpu::TextureFormat::Rgba8UnormSrgb, wgpu::TextureUsages::TEXTURE_BINDING);
    let texture = canvas.device.create_texture_with_data(&canvas.queue, &shape, TextureDataOrder::default(), &bytes);
    texture.create_view(&Default::default())
}
