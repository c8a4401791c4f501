//! Particles in one buffer of the renderer's, which a kernel moves and a vertex shader then reads, with no copy.

use std::f32::consts::TAU;

use spirula::Error;
use spirula::graphics::WgpuShaders;
use spirula::prelude::*;
use wgpu::BufferUsages as Usage;

use crate::canvas::{Canvas, Matter};

/// An element of the buffer.
#[device]
pub struct Particle {
    position: Vec2,
    velocity: Vec2,
}

/// What passes between the shaders.
#[device]
pub struct Spark {
    offset: Vec2,
    #[flat]
    colour: Vec3,
}

/// A number from 0 to 1.
#[device]
fn noise(seed: u32) -> f32 {
    let mixed = (0..3).fold(seed, |bits, _| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d));
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// The pull of a heavy centre.
#[device]
fn gravity(position: Vec2) -> Vec2 {
    -position / (position.length_squared() + 0.05)
}

/// Puts each particle on a straight bar, at the speed of a circular orbit.
#[kernel]
pub fn scatter(#[each] particle: &mut Particle) {
    let random = |index: u32| noise(4 * global_id().x + index) - 0.5;
    let blur = Vec2::from_angle(TAU * random(0)) * 0.9 * random(1) * random(2);
    let position = Vec2::new(3.0 * random(3), 0.0) + blur;
    *particle = Particle { position, velocity: position.perp() / (position.length_squared() + 0.05).sqrt() };
}

/// The inner ones go round sooner, which winds the bar into a spiral.
#[kernel]
pub fn advance(seconds: f32, #[each] particle: &mut Particle) {
    particle.velocity += gravity(particle.position) * seconds;
    particle.position += particle.velocity * seconds;
}

/// A small triangle around each particle.
#[vertex]
pub fn sprite(#[per_instance] particle: Particle, aspect: f32) -> (Vec4, Spark) {
    let offset = [Vec2::new(0.0, 2.0), Vec2::new(-1.74, -1.0), Vec2::new(1.74, -1.0)][vertex_index() as usize];
    let seen = Vec2::from_angle(0.25).rotate(particle.position * Vec2::new(1.05, 0.52)) + 0.009 * offset;
    let colour = Vec3::new(1.0, 0.45, 0.15).lerp(Vec3::new(0.12, 0.3, 1.0), particle.position.length().min(1.0));
    (Vec4::new(seen.x / aspect, seen.y, 0.0, 1.0), Spark { offset, colour })
}

/// A dot that fades towards its edge.
#[fragment]
pub fn glow(spark: Spark) -> Vec4 {
    let brightness = 1.0 - spark.offset.length_squared();
    if brightness <= 0.0 {
        discard();
    }
    (0.05 * brightness * spark.colour).extend(0.0)
}

/// Draws `count` particles after so many `steps`.
pub fn draw(canvas: &Canvas, count: u32, steps: u32) -> Result<Vec<Rgba8Srgb>, Error> {
    let buffer = canvas.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("particles"),
        size: u64::from(count) * size_of::<Particle>() as u64,
        usage: Usage::VERTEX | Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST,
        mapped_at_creation: false,
    });
    let mut particles = canvas.compute.import_wgpu(&buffer)?;
    scatter::launch(&canvas.compute, &mut particles)?;
    for _ in 0..steps {
        advance::launch(&canvas.compute, 0.035, &mut particles)?;
    }

    let shaders = WgpuShaders::new(&canvas.device, sprite::entry(), glow::entry())?;
    let pipeline = canvas.pipeline(&shaders, Matter::Light);
    let aspect = canvas.uniform(&canvas.aspect())?;
    let group = canvas.group(&shaders.bind_group_layouts[0], &[aspect.as_entire_binding()]);
    canvas.paint(Vec3::new(0.001, 0.001, 0.004), |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..3, 0..count);
    })
}
