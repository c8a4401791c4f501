//! Textures in kernels, and a draw. The numbers are such that every filter gives them exactly.

use crate::same;
use spirula::graphics::Wrap;
use spirula::prelude::*;

#[kernel]
fn sample(#[each] x: &mut f32, texture: &Texture2d, sampler: Sampler) {
    *x = texture.sample_level(sampler, Vec2::new(*x, 0.5), 0.0).x;
}

#[kernel]
fn number(texture: &mut StorageTexture2d<u32>) {
    let at = global_id().xy();
    texture.store(at, texture.load(at) + 10 * at.y + at.x);
}

/// Covers the upper half of the target, or the lower on a device that has y the wrong way.
#[vertex]
fn upper_half() -> (Vec4, f32) {
    let corner = [Vec2::new(-3.0, 0.0), Vec2::new(3.0, 0.0), Vec2::new(0.0, 6.0)][vertex_index() as usize];
    (corner.extend(0.0).extend(1.0), corner.x)
}

#[fragment]
fn column(x: f32) -> u32 {
    (2.0 * x + 3.0) as u32
}

checks! {
    fn filters_and_wraps(device) {
        let texture = device.upload_texture([2, 1], &[0.0, 8.0].map(f16::from_f32))?;
        for (sampler, expected) in [
            (Sampler::NEAREST, [0.0, 0.0, 8.0, 8.0]),
            (Sampler::LINEAR, [0.0, 2.0, 8.0, 8.0]),
            (Sampler::LINEAR.wrap(Wrap::Repeat), [8.0, 2.0, 4.0, 0.0]),
        ] {
            let mut points = device.upload(&[-0.25, 0.375, 1.0, 1.25])?;
            sample::launch(device, &mut points, &texture, sampler)?;
            same(&points.to_vec_async().await?, expected)?;
        }
    }

    fn texels_are_loaded_and_stored(device) {
        let mut texture = device.upload_texture([3, 2], &[100u32; 6])?;
        number::launch(device, [3, 2], &mut texture)?;
        same(&texture.to_vec()?, [100, 101, 102, 110, 111, 112])?;
    }

    fn a_triangle_is_drawn_upright(device) {
        let mut frame = device.zeroed_texture::<u32>([4, 2])?;
        device.draw(&mut frame, Draw::new(upper_half::bind(), column::bind()).vertices(0..3))?;
        same(&frame.to_vec()?, [1, 2, 3, 4, 0, 0, 0, 0])?;
    }
}
