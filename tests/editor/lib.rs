//! A user's crate. `run` explains the comments.

use spirula::{Argument, prelude::*};

#[device]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Particle {
    pub velocity: Vec3,
    pub mass: f32,
}

#[device]
impl Particle {
    pub fn energy(&self) -> f32 {
        // type `self.` for mass energy
        // hover `mass` for pub mass: f32
        0.5 * self.mass * self.velocity.length_squared()
    }
}

#[device]
impl core::ops::Add for Particle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // type `other.` for mass energy
        Self { velocity: self.velocity + other.velocity, mass: self.mass + other.mass }
    }
}

#[device]
pub trait Shape {
    fn area(&self) -> f32;

    fn doubled(&self) -> f32 {
        // type `self.` for area doubled
        // follow `area` to fn area(&self) -> f32;
        2.0 * self.area()
    }
}

#[device]
pub mod shapes {
    // type `use super::` for Shape Particle
    pub enum Figure {
        Square(f32),
        Circle { radius: f32 },
    }

    impl super::Shape for Figure {
        // type `fn ` for doubled
        fn area(&self) -> f32 {
            match *self {
                // follow `squared` to pub fn squared(x: f32) -> f32 {
                Self::Square(side) => squared(side),
                // follow `Circle` to Circle { radius: f32 },
                Self::Circle { radius } => 3.0 * squared(radius),
            }
        }
    }

    pub fn squared(x: f32) -> f32 {
        // type `x.` for sqrt
        // type `squ` for squared
        x * x
    }
}

spirula::device_mod!(
    pub mod marked;
);

#[device]
macro_rules! twice {
    ($x:expr) => {
        $x + $x
    };
}

#[device]
pub fn total<S: Shape, const N: usize>(all: &[S; N]) -> f32 {
    // type `all[0].` for area doubled
    // type `all.iter().map(|shape| shape.‸);` for area
    // hover `shape` for shape: &S
    // follow `doubled` to fn doubled(&self) -> f32 {
    all.iter().map(|shape| shape.doubled()).sum()
}

#[device]
pub struct Matrix<'a> {
    pub data: &'a [f32],
    pub stride: usize,
}

#[kernel(workgroup_size = 64)]
pub fn step(time: f32, matrix: Matrix<'_>, particles: &[Particle], #[each] out: &mut f32) {
    // hover `at` for let at: UVec3
    // follow `global_id` to global_id = GlobalId;
    let at = global_id();
    // hover `particles` for particles: &[Particle]
    let particle = particles[at.x as usize];
    // type `particle.` for mass energy clone
    // type `particle.en` for energy
    // type `let energy = particle.` for energy
    // type `if particle.` for energy
    // type `particle.velocity.` for x dot xy
    // type `matrix.` for data stride
    // type `particles.` for len iter
    // type `shapes::` for Figure squared
    // type `Particle::` for energy default
    // type `let _ = Particle { ‸ };` for mass velocity
    // type `let sum = 1.0 + ` for particle time total global_id
    // type `par` for particle particles
    // spoil `let _: u32 = particle;` for expected u32, found Particle
    // spoil `particle.speed();` for no method `speed`
    #[unroll]
    for _ in 0..2 {
        // hover `energy` for pub fn energy(&self) -> f32
        // follow `energy` to pub fn energy(&self) -> f32 {
        // follow `time` to pub fn step(time: f32, matrix: Matrix<'_>, particles: &[Particle], #[each] out: &mut f32) {
        // follow `particle` to let particle = particles[at.x as usize];
        *out += particle.energy() * time;
    }
    // hover `total` for pub fn total<S, const N: usize>(
    // follow `total` to pub fn total<S: Shape, const N: usize>(all: &[S; N]) -> f32 {
    // follow `Square` to Square(f32),
    *out += total(&[shapes::Figure::Square(matrix.data[matrix.stride])]);
    // hover `half` for pub fn half(x: f32) -> f32
    // hover `time` for time: f32
    *out += twice!(time) + marked::half(1.0);
    assert!(time > 0.0, "{time} is too early");
}

// spoil `#[kernel(size = 1)] pub fn wrong() {}` for workgroup_size
#[kernel]
pub fn map<F: Fn(f32) -> f32>(op: F, #[each] x: &mut f32) {
    // hover `op` for op: F
    *x = op(*x);
}

#[device]
pub struct Surface {
    pub uv: Vec2,
    #[flat]
    pub tint: Vec4,
}

#[vertex]
pub fn place(#[per_vertex] corner: Vec2, tint: Vec4) -> (Vec4, Surface) {
    // type `corner.‸;` for extend x
    // follow `Surface` to pub struct Surface {
    (corner.extend(0.0).extend(1.0), Surface { uv: corner, tint })
}

#[fragment]
pub fn shade(surface: Surface, image: &Texture2d, sampler: Sampler) -> Vec4 {
    // type `image.` for sample size
    // type `surface.` for uv tint
    // hover `surface` for surface: Surface
    image.sample(sampler, surface.uv) * surface.tint
}

spirula::import!(pub base as copy);

#[op(is = spirula::spirv::BitCount)]
pub fn ones(bits: u32) -> u32 {
    // type `bits.` for count_ones
    // hover `bits` for bits: u32
    bits.count_ones()
}

#[device]
#[requires(Int64)]
pub fn high_half(a: u32, b: u32) -> u32 {
    // type `copy::` for step Twice
    // follow `ones` to pub fn ones(bits: u32) -> u32 {
    let a = ones(a) + copy::step();
    target_switch! {
        // hover `a` for let a: u32
        Int64 => ((a as u64 * b as u64) >> 32) as u32,
        // type `Float64 => b.co‸,` for count_ones
        // type `Float64 => b.‸,` for count_ones
        _ => (a >> 16) * (b >> 16),
    }
}

#[kernel]
pub fn weigh(#[cfg(false)] unused: u32, #[each] out: &mut f32) {
    *out = 1.0;
}

#[kernel]
pub fn sum(#[each] pair: &marked::Pair, #[each] out: &mut f32) {
    // type `pair.‸;` for first second
    *out = pair.first + pair.second;
}

pub fn host(device: &Device, particle: Particle, view: Strided<&[f32], 2>) -> Result<f32, spirula::Error> {
    // hover `particles` for let particles: Buffer<Particle>
    let particles = device.upload(&[particle])?;
    let data = device.upload(&[1.0f32])?;
    let mut out = device.zeroed::<f32>(1)?;
    // type `step::` for launch spirv module statistics
    // type `place::` for bind spirv
    // type `total::` for
    // type `particle.` for mass energy
    // type `view.` for shape
    // type `out.` for to_vec
    // type `Sampler::` for LINEAR
    // type `Sampler::LINEAR.` for wrap
    // type `spirula::` for Device
    // type `crate::` for step Particle
    // type `marked::` for half
    // type `Matr` for Matrix
    // type `Device` for Device
    // type `let _ = Argument::<Matrix> { ‸ };` for data stride
    // spoil `weigh::launch(device)?;` for expected 2 arguments, found 1
    // follow `stride` to pub stride: usize,
    // follow `step` to pub fn step(time: f32, matrix: Matrix<'_>, particles: &[Particle], #[each] out: &mut f32) {
    step::launch(device, 1.0, Argument::<Matrix> { data: &data, stride: 0 }, &particles, &mut out)?;
    // follow `squared` to pub fn squared(x: f32) -> f32 {
    map::launch(device, shapes::squared, &mut out)?;
    // type `map::launch(device, device_fn!(|x| particle.‸), &mut out)?;` for mass energy
    // type `map::launch(device, device_fn!(|x| x.sq‸), &mut out)?;` for sqrt
    // type `map::launch(device, device_fn!(|x| x * data.‸), &mut out)?;` for iter
    // type `map::launch(device, device_fn!(|x| x * par‸), &mut out)?;` for particle
    // type `map::launch(device, device_fn!(|x| x * ‸), &mut out)?;` for particle x
    // hover `x` for x: f32
    // follow `energy` to pub fn energy(&self) -> f32 {
    map::launch(device, device_fn!(|x| x * particle.energy() + data[0]), &mut out)?;
    // hover `half` for pub fn half(x: f32) -> f32
    map::launch(device, device_fn!(marked::half), &mut out)?;
    weigh::launch(device, &mut out)?;

    // hover `pairs` for let pairs: Buffer<Pair>
    let pairs = device.upload(&[marked::Pair { first: 1.0, second: 2.0 }])?;
    sum::launch(device, &pairs, &mut out)?;

    let corners = device.upload(&[Vec2::ZERO; 3])?;
    let image = device.zeroed_texture::<Rgba8>([1, 1])?;
    let mut frame = device.zeroed_texture::<Rgba8>([1, 1])?;
    device.draw(&mut frame, Draw::new(place::bind(&corners, Vec4::ONE), shade::bind(&image, Sampler::LINEAR)))?;
    // hover `words` for let words: Vec<u32
    let words = step::spirv(&Target::VULKAN_1_1)?;
    Ok(view[[0, words.len()]])
}
