//! The examples that draw through wgpu, in small.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::{judges, webgpu};
use wgpu_examples::{Canvas, cubes, particles, scene};

const SIZE: UVec2 = UVec2::new(48, 27);

fn canvas(size: UVec2) -> Canvas {
    let (device, queue) = webgpu::barest();
    Canvas::new(device, queue, size)
}

fn to_srgb(light: f32) -> u8 {
    let stored = if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (stored * 255.0).round() as u8
}

#[test]
#[ignore = "needs a Vulkan driver and spirv-val"]
fn the_scene_has_the_pixels_that_its_rust_gives_on_the_host() -> Result<(), Error> {
    let pixels = scene::draw(&canvas(SIZE))?;
    assert_eq!(pixels.len(), SIZE.element_product() as usize);
    for (index, Rgba8Srgb(drawn)) in (0..).zip(pixels) {
        let at = UVec2::new(index % SIZE.x, index / SIZE.x);
        let point = ((at.as_vec2() + 0.5) / SIZE.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let wanted = scene::look(point, SIZE.as_vec2()).to_array().map(to_srgb);
        assert!(drawn.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{at} is {drawn:?}, not {wanted:?}");
    }
    judges::spirv_val(&scene::look::spirv(&Target::VULKAN_1_0)?, "vulkan1.0");
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_cubes_fill_the_middle_and_leave_the_corners() -> Result<(), Error> {
    let pixels = cubes::draw(&canvas(SIZE))?;
    let background = pixels[0];
    let covered = pixels.iter().filter(|&&pixel| pixel != pixels[0]).count();
    assert_eq!(pixels[SIZE.x as usize - 1], background);
    assert!((pixels.len() / 4..3 * pixels.len() / 4).contains(&covered), "{covered}");
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_particles_are_drawn_where_the_kernel_has_moved_them() -> Result<(), Error> {
    let canvas = canvas(UVec2::new(320, 180));
    // They start on a bar that rises to the right, and an arm then passes above the centre.
    let lit_above_the_centre = |steps| {
        let pixels = particles::draw(&canvas, 2000, steps)?;
        let rows = pixels.chunks(320).take(50);
        Ok::<_, Error>(rows.flat_map(|row| &row[160..220]).filter(|&&pixel| pixel != pixels[0]).count())
    };
    assert_eq!(lit_above_the_centre(0)?, 0);
    assert!(lit_above_the_centre(120)? > 30);
    Ok(())
}
