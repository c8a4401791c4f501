//! Draws the Mandelbrot set to `mandelbrot.png`, on a GPU if there is one and otherwise on the CPU.

use std::error::Error;
use std::fs::File;

use spirula::prelude::*;

const WIDTH: u32 = 1200;
const HEIGHT: u32 = 900;
const MAX_STEPS: u32 = 256;

/// Colours one pixel.
#[kernel(workgroup_size = [8, 8])]
pub fn mandelbrot(width: u32, height: u32, pixels: &mut [u32]) {
    let column = global_id().x;
    let row = global_id().y;
    if column < width && row < height {
        let scale = 3.2 / width as f32;
        let re = (column as f32 - 0.5 * width as f32) * scale - 0.65;
        let im = (row as f32 - 0.5 * height as f32) * scale;
        pixels[(row * width + column) as usize] = colour(escape_time(re, im));
    }
}

/// How many steps `z = z * z + c` takes to leave the circle of radius 2.
#[device]
fn escape_time(re: f32, im: f32) -> u32 {
    let mut x = 0.0;
    let mut y = 0.0;
    let mut steps = 0;
    while steps < MAX_STEPS && x * x + y * y <= 4.0 {
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
        steps += 1;
    }
    steps
}

/// `0xRRGGBBAA`: from dark blue far from the set to gold at its edge, and black inside.
#[device]
fn colour(steps: u32) -> u32 {
    if steps == MAX_STEPS {
        return 0xff;
    }
    let t = steps as f32 / (steps as f32 + 16.0);
    let red = (330.0 * t * t * t) as u8;
    let green = (270.0 * t * t) as u8;
    let blue = (30.0 + 600.0 * t * (1.0 - t)) as u8;
    (red as u32) << 24 | (green as u32) << 16 | (blue as u32) << 8 | 0xff
}

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::new()?;
    let mut pixels = device.zeroed((WIDTH * HEIGHT) as usize)?;
    mandelbrot::launch(&device, [WIDTH as usize, HEIGHT as usize], WIDTH, HEIGHT, &mut pixels)?;
    let bytes: Vec<u8> = pixels.to_vec()?.into_iter().flat_map(u32::to_be_bytes).collect();

    let mut encoder = png::Encoder::new(File::create("mandelbrot.png")?, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    println!("wrote mandelbrot.png, drawn by {}", device.name());
    Ok(())
}
