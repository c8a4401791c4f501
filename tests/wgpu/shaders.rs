//! Pairs of shaders in the user's own pipeline.

use spirula::Error;
use spirula::graphics::{WgpuShaders, to_bytes, to_uniform_bytes};
use spirula::naga::Language;
use spirula::prelude::*;
use spirula_tests::{judges, webgpu};
use wgpu::{BindingType, SamplerBindingType, ShaderStages, TextureSampleType, TextureUsages};

#[device]
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

#[device]
#[derive(Clone, Copy)]
struct Packed {
    bytes: [u8; 4],
    low: i8,
    side: Side,
    wide: [i16; 2],
    half: f16,
    is_on: bool,
    _rest: u16,
}

#[device]
#[derive(Clone, Copy)]
struct Scale {
    by: Vec3,
    shift: i16,
}

/// Covers the upper half.
#[vertex]
fn upper(#[per_instance] packed: Packed, #[binding(2, 1)] shared: Scale) -> (Vec4, (Packed, f32)) {
    let corner = [Vec2::new(-9.0, 0.0), Vec2::new(9.0, 0.0), Vec2::new(0.0, 9.0)][vertex_index() as usize];
    (corner.extend(0.0).extend(1.0), (packed, shared.by.z))
}

#[fragment]
fn unpack(
    passed: (Packed, f32),
    #[binding(2, 1)] scale: Scale,
    #[binding(2, 0)] table: &[[i16; 3]],
    #[push_constant] pushed: IVec3,
    #[spec_constant] extra: i32,
) -> IVec4 {
    let (Packed { bytes, low, side, wide, half, is_on, .. }, z) = passed;
    let flags = 10 * side as i32 + is_on as i32 + 100 * bytes[3] as i32;
    let last = table[table.len() - 1][2] as i32;
    IVec4::new(
        low as i32 + wide[1] as i32,
        flags,
        (half.to_f32() * z).round() as i32 + scale.shift as i32,
        last + pushed.z + extra,
    )
}

#[device]
struct Shadow {
    map: TextureCube<Depth32>,
    test: ComparisonSampler,
}

#[vertex]
fn displace(#[per_vertex] at: Vec2, #[binding(0, 0)] heights: &Texture2dArray) -> (Vec4, Vec3) {
    (heights.load(at.as_uvec2().extend(heights.levels())), at.extend(1.0))
}

#[fragment]
#[expect(clippy::too_many_arguments, reason = "one of each kind")]
fn every_handle(
    at: Vec3,
    #[binding(0, 0)] heights: &Texture2dArray,
    sampler: Sampler,
    shadow: Shadow,
    depths: (DepthTexture2d, Sampler),
    volumes: [Texture3d; 2],
    ids: &Texture2d<UVec4>,
    marks: &mut StorageTexture2d<Rgba8>,
) -> (Vec4, Depth32) {
    let id = ids.load(frag_coord().xy().as_uvec2()).x;
    let colour = heights.sample_bias(sampler, (at.xy(), id), 1.0) + volumes[id as usize].sample(sampler, at);
    if front_facing() {
        marks.store(marks.size() - 1, colour * dpdx(at.x));
    }
    let depth =
        depths.0.sample_level(depths.1, at.xy(), 0.0) + depths.0.sample(depths.1, at.yx()) + depths.0.load(UVec2::ZERO);
    (colour * shadow.map.compare(shadow.test, at, 0.5), Depth32(depth))
}

#[vertex]
fn plain(#[per_vertex] at: Vec4, scale: f32) -> Vec4 {
    at * scale
}

#[vertex]
fn narrow(#[per_vertex] at: [u8; 3]) -> Vec4 {
    Vec4::splat(at[0].into())
}
const LINE_OF_NARROW: u32 = line!() - 3;

#[vertex]
fn writing(counts: &mut [u32]) -> Vec4 {
    counts[0] = 1;
    Vec4::ONE
}

#[fragment]
fn tinted(#[binding(0, 0)] tint: Vec4) -> Vec4 {
    tint
}

#[fragment]
fn far_away(#[binding(u32::MAX, 0)] tint: Vec4) -> Vec4 {
    tint
}

fn texture(device: &wgpu::Device, format: wgpu::TextureFormat, usage: TextureUsages) -> wgpu::TextureView {
    let size = wgpu::Extent3d { width: 1, height: 2, depth_or_array_layers: 1 };
    let dimension = wgpu::TextureDimension::D2;
    let shape = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    device.create_texture(&shape).create_view(&Default::default())
}

/// wgpu checks the layouts against the modules here.
fn pipeline(
    device: &wgpu::Device,
    shaders: &WgpuShaders,
    format: wgpu::TextureFormat,
    depth_stencil: Option<wgpu::DepthStencilState>,
    constants: &[(&str, f64)],
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&shaders.layout),
        vertex: wgpu::VertexState {
            module: &shaders.vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &shaders.vertex_layouts(),
        },
        fragment: Some(wgpu::FragmentState {
            module: &shaders.fragment,
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

const INTEGERS: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Sint;

/// The two pixels of a target of [`INTEGERS`], from the top, after `draw`.
fn drawn(
    raw: &wgpu::Device,
    queue: &wgpu::Queue,
    draw: impl FnOnce(&mut wgpu::RenderPass),
) -> Result<Vec<IVec4>, Error> {
    let view = &texture(raw, INTEGERS, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
    let mut encoder = raw.create_command_encoder(&Default::default());
    draw(
        &mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        }),
    );
    let rows = Device::from_wgpu(raw, queue).zeroed::<[IVec4; 16]>(2)?;
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: rows.as_wgpu().unwrap(), layout };
    encoder.copy_texture_to_buffer(view.texture().as_image_copy(), destination, view.texture().size());
    queue.submit([encoder.finish()]);
    Ok(rows.to_vec()?.iter().map(|row| row[0]).collect())
}

/// Whether each of two results that a driver likes to take for zero is NaN.
#[device]
fn vanishing(x: f32) -> IVec2 {
    let is_nan = |value: f32| (value.to_bits() << 1 > f32::INFINITY.to_bits() << 1) as i32;
    let same = x;
    IVec2::new(is_nan(x - same), is_nan(x * 0.0))
}

#[vertex]
fn strict_corner(#[per_instance] bits: u32) -> (Vec4, (u32, IVec2)) {
    let corner = [Vec2::new(-9.0, -9.0), Vec2::new(9.0, -9.0), Vec2::new(0.0, 9.0)][vertex_index() as usize];
    (corner.extend(0.0).extend(1.0), (bits, vanishing(f32::from_bits(bits))))
}

#[fragment]
fn strict_pixel(passed: (u32, IVec2)) -> IVec4 {
    let own = vanishing(f32::from_bits(passed.0));
    IVec4::new(passed.1.x, passed.1.y, own.x, own.y)
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn floats_are_strict_in_both_stages() -> Result<(), Error> {
    let (raw, queue) = webgpu::barest();
    let shaders = WgpuShaders::new(&raw, strict_corner::entry(), strict_pixel::entry())?;
    for value in [f32::INFINITY, 1.5] {
        let bits = Device::from_wgpu(&raw, &queue).upload(&[value.to_bits()])?;
        let column = drawn(&raw, &queue, |pass| {
            pass.set_pipeline(&pipeline(&raw, &shaders, INTEGERS, None, &[]));
            pass.set_vertex_buffer(0, bits.as_wgpu().unwrap().slice(..));
            pass.draw(0..3, 0..1);
        })?;
        assert_eq!(column, [vanishing(value).xyxy(); 2]);
    }
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_kind_of_value_reaches_a_shader_and_y_is_up() -> Result<(), Error> {
    let (raw, queue) = webgpu::open(wgpu::Features::IMMEDIATES, true);
    let device = Device::from_wgpu(&raw, &queue);
    let shaders = WgpuShaders::new(&raw, upper::entry(), unpack::entry())?;
    assert_eq!(Vec::from_iter(shaders.bind_group_entries.iter().map(Vec::len)), [0, 0, 2]);

    let first =
        Packed { bytes: [0; 4], low: 0, side: Side::Left, wide: [0; 2], half: f16::ZERO, is_on: false, _rest: 0 };
    let second = Packed {
        bytes: [1, 2, 3, 200],
        low: -5,
        side: Side::Right,
        wide: [7, -300],
        half: f16::from_f32(-1.5),
        is_on: true,
        _rest: 0,
    };
    let packed = device.upload(&[first, second])?;
    let scale = device.upload(&to_uniform_bytes(&Scale { by: Vec3::Z * 4.0, shift: -1000 })?)?;
    let table = device.upload(&to_bytes(&[[1i16, 2, 3], [4, 5, -6]]))?;
    let entries = &[(0, &table), (1, &scale)].map(|(binding, buffer)| wgpu::BindGroupEntry {
        binding,
        resource: buffer.as_wgpu().unwrap().as_entire_binding(),
    });
    let group = raw.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &shaders.bind_group_layouts[2],
        entries,
    });

    let pushed = to_uniform_bytes(&IVec3::new(0, 0, 50))?;
    let column = drawn(&raw, &queue, |pass| {
        pass.set_pipeline(&pipeline(&raw, &shaders, INTEGERS, None, &[("0", 7000.0)]));
        pass.set_bind_group(2, &group, &[]);
        pass.set_vertex_buffer(0, packed.as_wgpu().unwrap().slice(..));
        pass.set_immediates(0, &pushed);
        pass.draw(0..3, 1..2);
    })?;
    assert_eq!(column, [IVec4::new(-305, 20_011, -1006, 7044), IVec4::ZERO]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn wgpu_takes_the_layout_of_every_kind_of_handle() -> Result<(), Error> {
    let (raw, _) = webgpu::barest();
    let shaders = WgpuShaders::new(&raw, displace::entry(), every_handle::entry())?;
    let depth = wgpu::DepthStencilState {
        format: wgpu::TextureFormat::Depth32Float,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    };
    pipeline(&raw, &shaders, wgpu::TextureFormat::Rgba8Unorm, Some(depth), &[]);

    let [shared] = shaders.bind_group_entries[0][..] else { panic!("both stages have `heights`") };
    assert_eq!(shared.visibility, ShaderStages::VERTEX_FRAGMENT);
    assert!(matches!(
        shared.ty,
        BindingType::Texture { sample_type: TextureSampleType::Float { filterable: true }, .. }
    ));
    let samplers = [0, 2, 4].map(|slot| shaders.bind_group_entries[1][slot].ty);
    let kinds = [SamplerBindingType::Filtering, SamplerBindingType::Comparison, SamplerBindingType::NonFiltering];
    assert_eq!(samplers, kinds.map(BindingType::Sampler));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn what_webgpu_cannot_bind_is_an_error_at_its_parameter() {
    let (raw, _) = webgpu::barest();
    let refusal = |outcome: Result<WgpuShaders, Error>| outcome.unwrap_err().to_string();
    let message = refusal(WgpuShaders::new(&raw, narrow::entry(), tinted::entry()));
    assert!(message.starts_with(&format!("{}:{LINE_OF_NARROW}:", file!())), "{message}");
    for (message, wanted) in [
        (message, "`at` of `narrow` has 3 bytes, and WebGPU needs a multiple of 4"),
        (refusal(WgpuShaders::new(&raw, upper::entry(), unpack::entry())), "`pushed` of `unpack` is a push constant"),
        (refusal(WgpuShaders::new(&raw, writing::entry(), tinted::entry())), "`counts` of `writing` can't be bound"),
        (
            refusal(WgpuShaders::new(&raw, plain::entry(), far_away::entry())),
            "is in group 4294967295, and the device has 4",
        ),
        (
            refusal(WgpuShaders::new(&raw, plain::entry(), tinted::entry())),
            "as the vertex shader's `scale` is; move one",
        ),
    ] {
        assert!(message.starts_with(file!()) && message.contains(wanted), "{message}");
    }
}

#[test]
fn shaders_become_each_language() -> Result<(), Error> {
    for target in [Target::WEBGPU, Target::VULKAN_1_1] {
        for source in [upper::source, unpack::source, displace::source] {
            for language in [Language::Wgsl, Language::Msl, Language::Hlsl, Language::Glsl] {
                let source = source(&target, language)?;
                assert!(source.text.contains(&format!(" {}(", source.entry_points[0])), "{source}");
            }
        }
    }
    assert!(displace::source(&Target::WEBGPU, Language::Wgsl)?.text.contains("textureNumLayers(heights)"));
    assert!(every_handle::source(&Target::WEBGPU, Language::Msl)?.text.contains("sample_compare"));
    assert!(every_handle::source(&Target::WEBGPU, Language::Hlsl)?.text.contains("SampleCmpLevelZero"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn an_image_operand_is_kept_or_is_an_error() -> Result<(), Error> {
    let convert = |expression| {
        let glsl = format!(
            "#version 450
            layout(binding = 0) uniform texture2D image;
            layout(binding = 1) uniform sampler plain;
            layout(binding = 2) uniform samplerShadow test;
            layout(location = 0) out vec4 colour;
            void main() {{ colour = vec4({expression}); }}"
        );
        spirula::naga::to_source(&judges::glslang("frag", &glsl)?, Language::Wgsl)
    };
    convert("textureOffset(sampler2D(image, plain), vec2(0), ivec2(1))")?;
    let refusal = |expression| convert(expression).unwrap_err().to_string();
    assert!(convert("texelFetchOffset(sampler2D(image, plain), ivec2(0), 0, ivec2(7))")?.text.contains("7i"));
    assert!(refusal("textureLod(sampler2DShadow(image, test), vec3(0), 2.0)").ends_with("the constant level 0"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn glslang_compiles_the_glsl_of_shaders() -> Result<(), Error> {
    let glsl = |source: fn(&Target, Language) -> Result<_, Error>| source(&Target::WEBGPU, Language::Glsl);
    for (source, stage) in
        [(glsl(upper::source)?, "vert"), (glsl(displace::source)?, "vert"), (glsl(unpack::source)?, "frag")]
    {
        assert!(judges::run("glslang", &["--stdin", "-S", stage], source.text.as_bytes()).is_ok(), "{source}");
    }
    Ok(())
}
