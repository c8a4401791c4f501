//! Draws `cubes.png`, `scene.png`, `particles.png` and, with mesh shaders, `meadow.png`:
//! `cargo run --release -p wgpu-examples`.

use std::error::Error;
use std::fs::File;

use spirula::prelude::*;
use wgpu_examples::{Canvas, cubes, meadow, particles, scene};

const SIZE: UVec2 = UVec2::new(640, 360);

fn main() -> Result<(), Box<dyn Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let has_meshes =
        adapter.get_info().backend == wgpu::Backend::Vulkan && adapter.features().contains(meadow::FEATURES);
    let mut wanted = wgpu::DeviceDescriptor::default();
    if has_meshes {
        wanted.required_features = meadow::FEATURES;
        wanted.required_limits = adapter.limits();
        // SAFETY: This only accepts that wgpu's mesh shaders are new, and may have faults.
        wanted.experimental_features = unsafe { wgpu::ExperimentalFeatures::enabled() };
    }
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    let canvas = Canvas::new(device, queue, SIZE);
    save("cubes.png", &cubes::draw(&canvas)?)?;
    save("scene.png", &scene::draw(&canvas)?)?;
    save("particles.png", &particles::draw(&canvas, 100_000, 120)?)?;
    println!("wrote cubes.png, scene.png and particles.png, drawn by {}", adapter.get_info().name);
    if has_meshes {
        save("meadow.png", &meadow::draw(&canvas)?)?;
        println!("wrote meadow.png");
    } else {
        println!("meadow.png needs a Vulkan driver with mesh shaders");
    }
    Ok(())
}

fn save(path: &str, pixels: &[Rgba8Srgb]) -> Result<(), Box<dyn Error>> {
    let bytes: Vec<u8> = pixels.iter().flat_map(|&Rgba8Srgb([red, green, blue, _])| [red, green, blue]).collect();
    let mut encoder = png::Encoder::new(File::create(path)?, SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}
