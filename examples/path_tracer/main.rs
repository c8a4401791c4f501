//! Traces paths of light through a few spheres into `path_tracer.png`, on a GPU if there is one and otherwise on the CPU.

mod picture;

use std::error::Error;
use std::fs::File;

use spirula::prelude::*;

const SIZE: UVec2 = UVec2::new(640, 360);
const SAMPLES: u32 = 64;

/// Colours one pixel.
#[kernel(workgroup_size = [8, 8])]
pub fn render(samples: u32, pixels: &mut [u32]) {
    let at = global_id().xy();
    if at.cmplt(SIZE).all() {
        pixels[(at.y * SIZE.x + at.x) as usize] = picture::pixel(at, SIZE, samples);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::new()?;
    let mut pixels = device.zeroed(SIZE.element_product() as usize)?;
    render::launch(&device, [SIZE.x as usize, SIZE.y as usize], SAMPLES, &mut pixels)?;
    let bytes: Vec<u8> = pixels.to_vec()?.into_iter().flat_map(u32::to_le_bytes).collect();

    let mut encoder = png::Encoder::new(File::create("path_tracer.png")?, SIZE.x, SIZE.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    println!("wrote path_tracer.png, drawn by {}", device.name());
    Ok(())
}
