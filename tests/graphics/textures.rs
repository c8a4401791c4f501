//! Textures in kernels: transfers, formats, storage, handles in arrays and structs, and what is refused.

use spirula::Error;
use spirula::graphics::Texel;
use spirula::prelude::*;
use spirula_tests::errors::message_of;

#[kernel(workgroup_size = [4, 4])]
fn transpose(from: &Texture2d, to: &mut StorageTexture2d<Rgba8>) {
    let at = global_id().xy();
    if at.cmplt(from.size()).all() {
        to.store(at.yx(), from.load(at));
    }
}

#[kernel(workgroup_size = 1)]
fn load_floats(from: &Texture2d, x: u32, level: u32, out: &mut [Vec4]) {
    out[0] = from.load_level(UVec2::new(x, 0), level);
}

#[kernel(workgroup_size = 1)]
fn load_others(unsigned: &Texture2d<UVec4>, signed: &Texture2d<IVec4>, depth: &DepthTexture2d, out: &mut [IVec4]) {
    out[0] = unsigned.load(UVec2::ZERO).as_ivec4();
    out[1] = signed.load(UVec2::ZERO);
    out[2] = IVec4::splat((depth.load(UVec2::ZERO) * 8.0) as i32);
}

#[kernel(workgroup_size = 1)]
fn negate(volume: &mut StorageTexture3d<i32>) {
    let texel = volume.load(global_id());
    volume.store(global_id(), -texel);
}

#[kernel(workgroup_size = 1)]
pub fn number_layers(layers: &mut StorageTexture2dArray<Rgba16Float>) {
    layers.store(global_id(), Vec4::new(global_id().z as f32, layers.size().z as f32, 0.1, -2.0));
}

#[kernel(workgroup_size = 1)]
fn measure(array: &Texture2dArray, cubes: &TextureCubeArray, out: &mut [UVec3]) {
    (out[0], out[1], out[2]) = (array.level_size(1), cubes.size(), UVec3::splat(array.levels()));
}

#[device]
#[derive(Clone)]
struct Material {
    scale: f32,
    layers: [Texture2d; 2],
    sampler: Sampler,
    offset: Vec4,
}

#[kernel(workgroup_size = 4)]
fn choose(#[each] out: &mut Vec4, material: Material, others: (Texture2d, Sampler)) {
    let index = global_id().x as usize;
    let (texture, sampler) = if index < 2 {
        (&material.layers[index], material.sampler)
    } else {
        (&others.0, [material.sampler, others.1][index - 2])
    };
    *out = texture.sample_level(sampler, Vec2::new(0.5 + 1.0 / 64.0, 0.5), 0.0) * material.scale + material.offset;
}

#[kernel(workgroup_size = 1)]
fn copy_through(from: Texture2d, mut to: StorageTexture2d<f32>) {
    to.store(UVec2::ZERO, from.load(UVec2::ZERO));
}

#[kernel]
fn blur(#[each] point: &mut Vec4, from: &Texture2d, sampler: Sampler) {
    *point = from.sample(sampler, point.xy());
}
const LINE_OF_BLUR: u32 = line!() - 2;

judge_kernels!(transpose, load_floats, load_others, negate, choose, copy_through);

fn first_texel<T: Texel>(device: &Device, texel: T) -> Result<Vec4, Error> {
    let mut out = device.zeroed(1)?;
    load_floats::launch(device, 1, &device.upload_texture([1, 1], &[texel])?, 0, 0, &mut out)?;
    Ok(out.to_vec()?[0])
}

on_backends! {
    [cpu, vulkan] with also_checked;

    fn texels_survive_a_round_trip(device) {
        let bytes: Vec<_> = (0..30).map(R8).collect();
        for size in [TextureSize::new([5, 6]), [5, 3, 2].into(), TextureSize::array([3, 5], 2)] {
            assert_eq!(device.upload_texture(size, &bytes)?.to_vec()?, bytes);
        }
        assert_eq!(device.upload_texture(TextureSize::cube(2), &bytes[..24])?.to_vec()?, bytes[..24]);
        let mut depths = device.zeroed_texture([2, 1])?;
        assert_eq!(depths.to_vec()?, [Depth32(0.0); 2]);
        depths.fill(Depth32(0.75))?;
        assert_eq!(depths.to_vec()?, [Depth32(0.75); 2]);
    }

    fn copies_take_views_of_buffers(device) {
        let mut buffer = device.upload(&[1, 2, 3, 4, 5, 6, 7].map(R8))?;
        let mut texture = device.zeroed_texture([3, 1])?;
        texture.copy_from(0, &buffer.slice(1..4))?;
        texture.copy_to(0, &mut buffer.slice_mut(3..6))?;
        assert_eq!(buffer.to_vec()?, [1, 2, 3, 2, 3, 4, 7].map(R8));
    }

    fn a_kernel_loads_and_stores(device) {
        let texels: Vec<_> = (0..15).map(|i| Rgba8([i, 17 * i, 255 - i, 3])).collect();
        let from = device.upload_texture([5, 3], &texels)?;
        let mut to = device.zeroed_texture([3, 5])?;
        transpose::launch(device, [5, 3], &from, &mut to)?;
        assert_eq!(to.to_vec()?, Vec::from_iter((0..15).map(|i| texels[i % 3 * 5 + i / 3])));

        let mut volume = device.upload_texture([2, 1, 2], &[1, -2, i32::MAX, 0])?;
        negate::launch(device, [2, 1, 2], &mut volume)?;
        assert_eq!(volume.to_vec()?, [-1, 2, -i32::MAX, 0]);

        let mut cube = device.zeroed_texture(TextureSize::cube(1))?;
        number_layers::launch(device, [1, 1, 6], &mut cube)?;
        assert_eq!(cube.to_vec()?[5], Rgba16Float([5.0, 6.0, 0.1, -2.0].map(f16::from_f32)));
    }

    fn each_format_gives_its_channels(device) {
        let near = |found: Vec4, wanted: [f32; 4]| assert!(found.abs_diff_eq(wanted.into(), 2e-3), "{found} {wanted:?}");
        near(first_texel(device, R8(51))?, [0.2, 0.0, 0.0, 1.0]);
        near(first_texel(device, Rg8([51, 255]))?, [0.2, 1.0, 0.0, 1.0]);
        near(first_texel(device, Rgba8Srgb([188, 0, 255, 51]))?, [0.503, 0.0, 1.0, 0.2]);
        near(first_texel(device, f16::from_f32(-1.5))?, [-1.5, 0.0, 0.0, 1.0]);
        near(first_texel(device, Vec2::new(7.0, -8.0))?, [7.0, -8.0, 0.0, 1.0]);
        near(first_texel(device, Vec4::new(1.0, 2.0, 3.0, 4.0))?, [1.0, 2.0, 3.0, 4.0]);

        let unsigned = device.upload_texture([1, 1], &[Rgba8Uint([1, 2, 3, 250])])?;
        let signed = device.upload_texture([1, 1], &[-9])?;
        let depth = device.upload_texture([1, 1], &[Depth32(0.5)])?;
        let mut out = device.zeroed(3)?;
        load_others::launch(device, 1, &unsigned, &signed, &depth, &mut out)?;
        assert_eq!(out.to_vec()?, [IVec4::new(1, 2, 3, 250), IVec4::new(-9, 0, 0, 1), IVec4::splat(4)]);
    }

    fn mip_levels_are_averages(device) {
        let mut texture = device.upload_texture(TextureSize::new([4, 2]).mipmapped(), &[0., 2., 4., 6., 8., 10., 12., 14f32])?;
        assert_eq!([texture.level_to_vec(1)?, texture.level_to_vec(2)?], [vec![5.0, 9.0], vec![7.0]]);
        texture.write_level(1, &[-1.0, -2.0])?;
        let mut out = device.zeroed(1)?;
        load_floats::launch(device, 1, &texture, 1, 1, &mut out)?;
        assert_eq!(out.to_vec()?[0].x, -2.0);

        let array = device.zeroed_texture::<R8>(TextureSize::array([7, 2], 3).with_levels(2))?;
        let cubes = device.zeroed_texture::<R8>(TextureSize::cube_array(4, 2))?;
        let mut out = device.zeroed(3)?;
        measure::launch(device, 1, &array, &cubes, &mut out)?;
        assert_eq!(out.to_vec()?, [UVec3::new(3, 1, 3), UVec3::new(4, 4, 2), UVec3::splat(2)]);
    }

    fn a_texel_out_of_range_is_a_panic(device) {
        let texture = device.zeroed_texture::<f32>(TextureSize::new([4, 1]).with_levels(2))?;
        let mut out = device.zeroed(1)?;
        load_floats::launch(device, 1, &texture, 2, 1, &mut out)?;
        assert!(message_of(out.to_vec()).ends_with("texel out of bounds: the size is [2, 1] but the position is [2, 0]"));
        load_floats::launch(device, 1, &texture, 0, 2, &mut out)?;
        assert!(message_of(out.to_vec()).ends_with("level out of bounds: the texture has 2 but the level is 2"));

        let mut small = device.zeroed_texture([1, 3])?;
        transpose::launch(device, [4, 1], &texture, &mut small)?;
        let Err(Error::Panic { location, invocation, .. }) = small.to_vec() else { panic!("the store is out of range") };
        assert_eq!((location.file.as_str(), invocation), (file!(), [3, 0, 0]));
    }

    fn a_panic_goes_through_textures_until_one_is_filled(device) {
        let blank = device.zeroed_texture::<f32>([1, 1])?;
        let mut texels = device.zeroed(1)?;
        load_floats::launch(device, 1, &blank, 1, 0, &mut texels)?;
        let mut first = device.zeroed_texture([1, 1])?;
        let mut second = device.zeroed_texture([1, 1])?;
        first.copy_from(0, &texels)?;
        transpose::launch(device, 1, &first, &mut second)?;
        let mut copy = device.zeroed(1)?;
        second.copy_to(0, &mut copy)?;
        first.fill(Vec4::ONE)?;
        assert_eq!(first.to_vec()?, [Vec4::ONE]);
        assert!(message_of(copy.to_vec()).contains("texel out of bounds"));
        assert!(message_of(second.to_vec()).contains("texel out of bounds"));
        assert_eq!(second.to_vec()?.len(), 1);
    }

    fn handles_are_chosen_at_run_time(device) {
        let texture = |left: u8| device.upload_texture([2, 1], &[R8(left), R8(left + 64)]).map(|it| Texture2d::new(&it));
        let layers = [texture(0)?, texture(10)?];
        let material = Material { scale: 255.0, layers, sampler: Sampler::NEAREST, offset: Vec4::splat(100.0) };
        let mut out = device.zeroed(4)?;
        choose::launch(device, &mut out, material, (texture(20)?, Sampler::LINEAR))?;
        assert_eq!(Vec::from_iter(out.to_vec()?.iter().map(|it| it.x.round())), [164.0, 174.0, 184.0, 154.0]);
    }

    fn a_recording_replays_transfers_of_textures(device) {
        let mut source = device.upload(&[1f32])?;
        let mut texture = device.zeroed_texture([1, 1])?;
        let copy = device.record(|| texture.copy_from(0, &source))?;
        source.write(&[2.0])?;
        assert_eq!(texture.to_vec()?, [0.0]);
        copy.replay()?;
        assert_eq!(texture.to_vec()?, [2.0]);
    }

    fn a_kernel_has_no_implicit_level(device) {
        let texture = device.zeroed_texture::<R8>([1, 1])?;
        let message = message_of(blur::launch(device, &mut device.zeroed(1)?, &texture, Sampler::NEAREST));
        assert!(message.starts_with(&format!("{}:{LINE_OF_BLUR}:", file!())) && message.contains("FragmentStage"), "{message}");
        assert!(message.contains("`sample_level`"), "{message}");
    }

    fn a_wrong_size_is_an_error(device) {
        let zeroed = |size| message_of(device.zeroed_texture::<f32>(size));
        assert_eq!(message_of(device.upload_texture([2, 2], &[0f32; 3])), "level 0 of the texture is [2, 2, 1]: 4 texels, not 3");
        assert!(zeroed([0, 4].into()).starts_with("a texture can't be empty"));
        assert!(zeroed([usize::MAX, usize::MAX].into()).starts_with("too many texels along an edge"));
        assert!(zeroed(TextureSize::cube_array(1, usize::MAX)).starts_with("too many layers"));
        assert!(zeroed(TextureSize::new([4, 4]).with_levels(4)).ends_with("4, and the limit is 3"));
        assert_eq!(message_of(device.zeroed_texture::<f32>([1, 1])?.level_to_vec(1)), "there is no level 1 in a texture with 1");
        assert_eq!(message_of(device.upload_texture([1, 1], &[Depth32(1.5)])), "a depth must be from 0 to 1, not 1.5");
    }

    fn a_wrong_texture_is_an_error(device) {
        let mut out = device.zeroed(1)?;
        let mut load = |texture| message_of(load_floats::launch(device, 1, texture, 0, 0, &mut out));
        let words = device.zeroed_texture::<u32>([1, 1])?;
        let volume = device.zeroed_texture::<f32>([1, 1, 1])?;
        let foreign = Device::cpu().zeroed_texture::<f32>([1, 1])?;
        assert_eq!(load(&words), "`from` of `load_floats` is a `Texture2d` of floats, but was given a `Texture<u32>`");
        assert_eq!(load(&volume), "`from` of `load_floats` is a `Texture2d`, but was given what a `Texture3d` takes");
        assert!(load(&foreign).starts_with("the texture `from` of `load_floats` is from another device"));

        let mut both = device.zeroed_texture([1, 1])?;
        let aliased = copy_through::launch(device, 1, Texture2d::new(&both), StorageTexture2d::new(&mut both));
        assert_eq!(message_of(aliased), "`copy_through` writes the texture `to`, and is given it twice");
    }
}
