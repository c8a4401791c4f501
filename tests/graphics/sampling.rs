//! Sampling: some values worked out by hand, and the CPU executor's sampler against the driver's at many points.

use spirula::Error;
use spirula::graphics::{Compare, Filter, Wrap};
use spirula::prelude::*;

#[kernel]
fn sample_2d(#[each] point: &mut Vec4, texture: &Texture2d, sampler: &Sampler) {
    *point = texture.sample_level(*sampler, point.xy(), point.w);
}

#[kernel]
fn sample_array(#[each] point: &mut Vec4, texture: &Texture2dArray, sampler: Sampler) {
    *point = texture.sample_level(sampler, (point.xy(), (point.z * 2.0) as u32), point.w);
}

#[kernel]
fn sample_3d(#[each] point: &mut Vec4, texture: &Texture3d, sampler: Sampler) {
    *point = texture.sample_level(sampler, point.xyz(), point.w);
}

#[kernel]
fn sample_cube(#[each] point: &mut Vec4, texture: &TextureCube, sampler: Sampler) {
    *point = texture.sample_level(sampler, point.xyz() - 0.5, point.w);
}

#[kernel]
fn sample_gradient(#[each] point: &mut Vec4, texture: &Texture2d, sampler: Sampler) {
    *point = texture.sample_gradient(sampler, point.xy(), Vec2::new(point.z, 0.0), Vec2::new(0.0, point.w));
}

#[kernel]
fn shadow(#[each] point: &mut Vec4, depths: &DepthTexture2d, test: ComparisonSampler, plain: Sampler) {
    let lit = depths.compare(test, point.xy(), point.z);
    *point = Vec4::new(lit, depths.sample_level(plain, point.xy(), 0.0), 0.0, 0.0);
}

judge_kernels!(sample_2d, sample_array, sample_3d, sample_cube, sample_gradient);

fn reds(points: &Buffer<Vec4>) -> Result<Vec<f32>, Error> {
    Ok(points.to_vec()?.iter().map(|point| point.x).collect())
}

on_backends! {
    [cpu, vulkan] with also_checked;

    fn filters_and_wraps_give_known_values(device) {
        let texture = device.upload_texture([2, 1], &[0f32, 8.0])?;
        let cases = [
            (Sampler::NEAREST, [0.0, 0.0, 8.0, 8.0]),
            (Sampler::LINEAR, [0.0, 2.0, 8.0, 8.0]),
            (Sampler::LINEAR.wrap(Wrap::Repeat), [8.0, 2.0, 4.0, 0.0]),
            (Sampler::LINEAR.wrap(Wrap::Mirror), [0.0, 2.0, 8.0, 8.0]),
            (Sampler::LINEAR.magnify(Filter::Nearest).wrap(Wrap::Repeat), [8.0, 0.0, 0.0, 0.0]),
        ];
        for (sampler, wanted) in cases {
            let mut points = device.upload(&[-0.25, 0.375, 1.0, 1.25].map(|x| Vec4::new(x, 0.5, 0.0, 0.0)))?;
            sample_2d::launch(device, &mut points, &texture, &sampler)?;
            assert_eq!(reds(&points)?, wanted, "{sampler:?}");
        }
    }

    fn gradients_choose_the_level(device) {
        let mut texture = device.zeroed_texture(TextureSize::new([4, 4]).mipmapped())?;
        texture.write_level(1, &[1f32; 4])?;
        texture.write_level(2, &[2.0])?;
        let mut points = device.upload(&[(0.25, 0.1), (0.1, 0.5), (1.0, 0.0), (9.0, 9.0)].map(|(x, y)| Vec4::new(0.5, 0.5, x, y)))?;
        sample_gradient::launch(device, &mut points, &texture, Sampler::NEAREST)?;
        assert_eq!(reds(&points)?, [0.0, 1.0, 2.0, 2.0]);
    }

    fn a_comparison_is_filtered(device) {
        let depths = device.upload_texture([2, 1], &[Depth32(0.25), Depth32(0.75)])?;
        let mut points = device.upload(&[0.125, 0.5, 0.875].map(|depth| Vec4::new(0.375, 0.5, depth, 0.0)))?;
        shadow::launch(device, &mut points, &depths, Sampler::LINEAR.comparing(Compare::Less), Sampler::NEAREST)?;
        assert_eq!(points.to_vec()?, [1.0, 0.25, 0.0].map(|lit| Vec4::new(lit, 0.25, 0.0, 0.0)));
    }
}

/// Numbers from 0 to 1.
fn noise(mut seed: u32) -> impl FnMut() -> f32 {
    move || {
        seed = seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        (seed >> 8) as f32 / (1 << 24) as f32
    }
}

type Launch = fn(&Device, &mut Buffer<Vec4>, &Texture<Vec4>, Sampler) -> Result<(), Error>;

fn sampled(device: &Device, size: TextureSize, sampler: Sampler, launch: Launch) -> Result<Vec<Vec4>, Error> {
    let mut next = noise(1);
    let mut texture = device.zeroed_texture(size)?;
    for level in 0..size.levels() {
        let texels = (0..size.extent(level).iter().product()).map(|_: usize| Vec4::new(next(), next(), next(), next()));
        texture.write_level(level, &Vec::from_iter(texels))?;
    }
    let points = (0..500).map(|_| Vec4::new(next(), next(), next(), next()) * 3.0 - 1.0);
    let mut points = device.upload(&Vec::from_iter(points))?;
    launch(device, &mut points, &texture, sampler)?;
    points.to_vec()
}

on_backends! {
    [vulkan];

    fn the_executor_samples_as_the_driver_does(device) {
        let kinds: [(TextureSize, Launch); 4] = [
            ([7, 4].into(), |device, points, texture, sampler| sample_2d::launch(device, points, texture, &sampler)),
            (TextureSize::array([4, 5], 3), |device, points, texture, it| sample_array::launch(device, points, texture, it)),
            ([4, 3, 5].into(), |device, points, texture, sampler| sample_3d::launch(device, points, texture, sampler)),
            (TextureSize::cube(8), |device, points, texture, sampler| sample_cube::launch(device, points, texture, sampler)),
        ];
        let samplers = [
            Sampler::NEAREST.wrap_axes([Wrap::Repeat, Wrap::Mirror, Wrap::Clamp]),
            Sampler::LINEAR.wrap_axes([Wrap::Mirror, Wrap::Clamp, Wrap::Repeat]),
            Sampler::LINEAR.minify(Filter::Nearest).wrap(Wrap::Repeat),
        ];
        for ((size, launch), sampler) in kinds.into_iter().flat_map(|kind| samplers.map(|sampler| (kind, sampler))) {
            let size = size.with_levels(3);
            let ours = sampled(&Device::cpu(), size, sampler, launch)?;
            let theirs = sampled(device, size, sampler, launch)?;
            // A driver may round its weights to 4 bits, pick either texel near an edge, and treat a cube's corner its own way.
            let far = ours.iter().zip(&theirs).filter(|(ours, theirs)| !ours.abs_diff_eq(**theirs, 0.03)).count();
            assert!(far <= 25, "{far} of {} points differ for {size:?} and {sampler:?}", ours.len());
        }
    }
}
