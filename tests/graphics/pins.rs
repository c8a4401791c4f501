//! What a shader can state for a renderer that exists, and what the same does on a device.

use spirula::ir::Module;
use spirula::prelude::*;
use spirula::reflect::Resource;
use spirula::stages::*;
use spirula::{Error, graphics::link, spirv};
use spirula_tests::errors::message_of;
use std::sync::atomic::{AtomicU32, Ordering};

#[device]
#[repr(C)]
struct Pushed {
    _unread: Vec3,
    grey: f32,
    _after: Vec4,
}

#[device]
struct Packed {
    #[location(4)]
    uv: Vec2,
    #[location(4, component = 2)]
    fade: f32,
    next: Vec3,
}

#[vertex(name = "main")]
fn placed(
    #[per_vertex]
    #[location(3)]
    uv: Vec2,
    #[per_instance] at: Vec4,
) -> (Vec4, Packed) {
    (at, Packed { uv, fade: uv.x, next: at.xyz() })
}

#[fragment(name = "main")]
fn stated(
    packed: Packed,
    #[push_constant(offset = 64)] pushed: Pushed,
    #[spec_constant] first: u32,
    #[spec_constant(id = 0, default = -1.5)] second: f32,
    #[binding(0, 1)] both: Combined<Texture2d>,
    #[binding(0, 2)] image: &Texture2d,
    #[binding(0, 2)] sampler: Sampler,
) -> Vec4 {
    both.sample(packed.uv) * image.sample(sampler, packed.next.xy()) * pushed.grey * second * packed.fade * first as f32
}

#[device]
struct Overlapping {
    #[location(1)]
    _first: Vec3,
    #[location(1, component = 2)]
    _second: f32,
}

#[fragment]
fn overlaps(_values: Overlapping) {}

#[kernel]
fn same_ids(#[spec_constant(id = 2)] _first: u32, #[spec_constant(id = 2)] _second: u32) {}

#[kernel]
fn counted(#[header(items)] scale: &f32, #[binding(0, 3)] items: &mut [Vec4]) {
    items[global_id().x as usize] *= *scale;
}

#[kernel]
fn gathered(both: Combined<Texture2d>, out: &mut [Vec4]) {
    let Combined { image, sampler } = &both;
    let centre = Vec2::splat(1.0 / 3.0);
    out[0] = image.gather(*sampler, centre, 0);
    out[1] = image.gather_offset(*sampler, centre, 1, IVec2::new(1, -1));
    out[2] = image.sample_level_offset(*sampler, Vec2::splat(0.5), 0.0, IVec2::new(-1, 1));
    out[3] = both.sample_level(Vec2::splat(0.5), 0.0);
}

#[kernel]
fn shadowed(depths: &DepthTexture2d, test: ComparisonSampler, out: &mut [Vec4]) {
    out[0] = depths.gather_compare(test, Vec2::splat(0.5), 0.4);
}

#[kernel]
fn moves_freely(image: &Texture2d, sampler: Sampler, offset: IVec2, out: &mut [Vec4]) {
    out[0] = image.sample_level_offset(sampler, Vec2::ZERO, 0.0, offset);
}

#[kernel]
fn moves_too_far(image: &Texture2d, sampler: Sampler, out: &mut [Vec4]) {
    out[0] = image.sample_level_offset(sampler, Vec2::ZERO, 0.0, IVec2::new(0, 8));
}

#[kernel]
fn tallied(counts: &mut StorageTexture2d<i32>) {
    let id = global_id().x as i32;
    counts.atomic_add(UVec2::ZERO, id);
    counts.atomic_min(UVec2::X, -id);
}

#[fragment]
fn bindless(index: u32, #[binding(0, 0)] images: OpenDescriptors<Combined<Texture2d>, 64>) -> Vec4 {
    images.at(index).sample(Vec2::ZERO)
}

#[fragment]
fn chosen(_: (), #[binding(0, 0)] images: Descriptors<Combined<Texture2d>, 3>, #[push_constant] index: u32) -> Vec4 {
    images.at(index).sample(Vec2::ZERO)
}

#[vertex]
fn upright(#[per_vertex] at: Vec4) -> Vec4 {
    at
}

#[vertex(y_down)]
fn upside_down(#[per_vertex] at: Vec4) -> Vec4 {
    at
}

#[geometry]
fn passed_on(#[per_vertex] points: [Vec4; 1], #[output] mut out: Points<Vec4, 1>) {
    out.emit(points[0]);
}

#[mesh]
fn sometimes(#[output] mesh: Mesh<Vec4, u32, 1, 1>) {
    if local_id().x == 0 {
        mesh.emit(1, 1, |_| Vec4::W, |_| 0);
    }
}

#[fragment]
fn cubes(direction: Vec3, skies: Combined<TextureCubeArray>) -> Vec4 {
    skies.sample((direction, 1))
}

#[fragment]
fn resolved(
    #[binding(0, 1)] image: Combined<MultisampledTexture2d>,
    #[binding(0, 2)] sparse: Combined<Texture2d>,
) -> Vec4 {
    image.image.load(UVec2::ZERO, 1)
        + sparse.image.sample_bias_sparse(sparse.sampler, Vec2::ZERO, 1.0).unwrap_or(Vec4::ZERO)
}

#[device]
struct Mixed {
    #[location(0)]
    _float: f32,
    #[location(0, component = 1)]
    _integer: u32,
}

#[fragment]
fn mixes(_values: Mixed) {}

#[fragment(early_fragment_tests)]
fn too_late() -> Depth32 {
    Depth32(0.5)
}

#[device]
#[derive(Clone, Copy)]
struct Clipped<const N: usize> {
    #[built_in(Position)]
    at: Vec4,
    #[built_in(ClipDistance)]
    distances: [f32; N],
    #[built_in(Layer)]
    layer: u32,
}

#[vertex]
fn clipped<const N: usize>() -> (Clipped<N>, ()) {
    (Clipped { at: Vec4::W, distances: [1.0; N], layer: 0 }, ())
}

#[geometry]
fn reads_the_layer(#[per_vertex] points: [(Clipped<4>, ()); 1], #[output] mut out: Points<(Clipped<4>, ()), 1>) {
    out.emit(points[0]);
}

#[mesh]
fn counts(#[payload] count: &AtomicU32, #[output] mesh: Mesh<Vec4, u32, 1, 1>) {
    mesh.emit(1, 1, |_| Vec4::W, |_| count.fetch_add(1, Ordering::Relaxed));
}

/// Its payload leaves no room in 16 KiB.
#[mesh]
fn full(#[payload] sizes: &[f32; 4096], #[binding(0, 0)] at: &[Vec4], #[output] mesh: Mesh<Vec4, u32, 1, 1>) {
    let own = at[local_id().x as usize];
    mesh.emit(1, 1, |_| own * sizes[0], |_| 0);
}

#[fragment]
fn lacks_a_value() {
    debug_printf("%f%% of %u", (0.5,));
}

// naga can't read a combined image sampler.
judge_kernels!(counted, shadowed);

#[test]
fn an_exported_shader_has_what_it_states() -> Result<(), Error> {
    let module = stated::module(&Target::VULKAN_1_0)?;
    let pushed = module.push_constants().unwrap();
    assert_eq!(Vec::from_iter(pushed.members.iter().map(|it| (it.name, it.offset))), [("grey", 76)]);
    let constants = module.spec_constants().map(|it| (it.name, it.id, it.default.bits));
    assert_eq!(Vec::from_iter(constants), [("second", 0, (-1.5f32).to_bits().into()), ("first", 1, 0)]);
    let bindings = module.bindings().map(|it| (it.name, it.slot, matches!(it.resource, Resource::SampledTexture(_))));
    assert_eq!(Vec::from_iter(bindings), [("both", 1, true), ("image", 2, true)]);

    let both = link([placed::module(&Target::VULKAN_1_0)?, module])?;
    let [vertex, fragment] = Vec::from_iter(both.entry_points()).try_into().unwrap();
    assert_eq!([vertex.name, fragment.name], ["main"; 2]);
    let locations = |ports: &[spirula::reflect::Port]| Vec::from_iter(ports.iter().map(|it| it.location));
    assert_eq!(
        [&vertex.inputs, &vertex.outputs, &fragment.inputs].map(|it| locations(it)),
        [vec![3, 4], vec![4, 4, 5], vec![4, 4, 5]]
    );
    let attributes = placed::entry().buffers().into_iter().flat_map(|buffer| buffer.attributes);
    assert_eq!(Vec::from_iter(attributes.map(|it| it.location)), [3, 4]);
    Ok(())
}

#[test]
fn a_header_and_its_slice_are_one_block_with_no_push_constants() -> Result<(), Error> {
    let module = counted::module(&Target::VULKAN_1_0)?;
    let bindings = Vec::from_iter(module.bindings());
    let [spirula::reflect::Binding { slot: 3, resource: Resource::Storage(block, _), .. }] = &bindings[..] else {
        panic!("{bindings:?}")
    };
    assert_eq!(Vec::from_iter(block.members.iter().map(|it| (it.name, it.offset))), [("scale", 0), ("items", 16)]);
    assert_eq!(module.push_constants(), None);
    Ok(())
}

#[test]
fn y_is_negated_where_the_target_has_it_the_other_way() -> Result<(), Error> {
    let negates = |module: Module| module.ops::<spirv::FNegate>().next().is_some();
    for (target, wanted) in [(Target::VULKAN_1_0, [true, false]), (Target::WEBGPU, [false, true])] {
        assert_eq!([upright::module(&target)?, upside_down::module(&target)?].map(negates), wanted);
    }
    Ok(())
}

#[test]
fn descriptors_and_arrays_of_cubes_need_their_capabilities() -> Result<(), Error> {
    assert_eq!(Vec::from_iter(chosen::module(&Target::VULKAN_1_4)?.bindings().map(|it| it.count)), [Some(3)]);
    let target = Target::VULKAN_1_2.with(Capability::RuntimeDescriptorArray);
    assert!(message_of(bindless::module(&target)).contains("SampledImageArrayNonUniformIndexing"));
    let module = bindless::module(&target.with(Capability::SampledImageArrayNonUniformIndexing))?;
    assert_eq!(Vec::from_iter(module.bindings().map(|it| it.count)), [None]);
    assert!(message_of(cubes::module(&Target::VULKAN_1_0)).contains("SampledCubeArray"));
    assert!(message_of(chosen::module(&Target::WEBGPU)).contains("needs Vulkan"));
    Ok(())
}

#[test]
fn what_no_pipeline_could_take_is_an_error() -> Result<(), Error> {
    let target = &Target::VULKAN_1_2.with(Capability::Geometry).with(Capability::MeshShadingEXT);
    assert!(message_of(overlaps::module(target)).contains("are both at location 1"));
    assert!(message_of(same_ids::module(target)).contains("both have the id 2"));
    assert!(message_of(moves_freely::module(target)).contains("must be constants"));
    assert!(message_of(moves_too_far::module(target)).contains("from -8 to 7"));
    assert!(message_of(sometimes::module(target)).contains("every invocation of the workgroup must reach"));
    assert!(message_of(passed_on::module(&Target::VULKAN_1_2)).contains("Geometry"));
    assert!(message_of(mixes::module(target)).contains("one type of number"));
    assert!(message_of(too_late::module(target)).contains("would ignore"));
    assert!(message_of(clipped::module::<9>(target)).contains("clip and cull distances"));
    assert!(message_of(reads_the_layer::module(target)).contains("can't read `Layer`"));
    assert!(message_of(counts::module(target)).contains("can only read its payload"));
    assert!(message_of(lacks_a_value::module(target)).contains("shows 2 values, and is given 1"));
    let shorter = Shaders::new(clipped::entry::<2>()).then(reads_the_layer::entry());
    assert!(message_of(shorter.module(target)).contains("takes `ClipDistance`"));
    let twice = Shaders::new(passed_on::entry()).then(passed_on::entry());
    assert!(message_of(twice.module(target)).contains("no pipeline has"));
    assert!(message_of(link([upright::module(target)?, upright::module(target)?])).contains("another entry point"));
    Ok(())
}

#[test]
fn a_multisampled_texture_is_combined_too() -> Result<(), Error> {
    let module = resolved::module(&Target::VULKAN_1_0.with(Capability::SparseResidency))?;
    let bindings = module.bindings().map(|it| (it.slot, matches!(it.resource, Resource::SampledTexture(_))));
    assert_eq!(Vec::from_iter(bindings), [(1, true), (2, true)]);
    Ok(())
}

#[test]
fn a_mesh_workgroup_votes_on_a_panic_however_full_its_memory() -> Result<(), Error> {
    let module = full::module(&Target::VULKAN_1_2.with(Capability::MeshShadingEXT))?;
    assert_eq!(module.ops::<spirv::AtomicLoad>().count(), 1);
    Ok(())
}

on_backends! {
    [cpu, vulkan];

    fn a_header_is_a_buffer_of_its_own(device) {
        let mut items = device.upload(&[Vec4::ONE; 2])?;
        counted::launch(device, 2, &device.upload(&[3.0])?, &mut items)?;
        assert_eq!(items.to_vec()?, [Vec4::splat(3.0); 2]);
        counted::launch(device, 2, &device.zeroed(0)?, &mut items)?;
        assert!(message_of(items.to_vec()).contains("the len is 0 but the index is 0"));
    }

    fn gathers_and_offsets_take_the_neighbours(device) {
        let texels = Vec::from_iter((0..9).map(|at| Vec4::new(at as f32, 10.0 + at as f32, 0.0, 1.0)));
        let texture = device.upload_texture([3, 3], &texels)?;
        let mut out = device.zeroed(4)?;
        gathered::launch(device, 1, Combined { image: Texture2d::new(&texture), sampler: Sampler::NEAREST }, &mut out)?;
        assert_eq!(out.to_vec()?, [Vec4::new(3.0, 4.0, 1.0, 0.0), Vec4::new(11.0, 12.0, 12.0, 11.0), texels[6], texels[4]]);
        let depths = device.upload_texture([2, 2], &[0.1, 0.2, 0.3, 0.5].map(Depth32))?;
        shadowed::launch(device, 1, &depths, Sampler::NEAREST.comparing(spirula::graphics::Compare::Less), &mut out)?;
        assert_eq!(out.to_vec()?[0], Vec4::Y);
    }

    fn a_texel_changes_in_one_step(device, backend) {
        let mut counts = device.zeroed_texture([2, 1])?;
        let outcome = tallied::launch(device, 1000, &mut counts);
        if backend == Backend::Vulkan {
            outcome?;
            assert_eq!(counts.to_vec()?, [499_500, -999]);
        } else {
            assert!(matches!(outcome, Err(Error::Unsupported(_))), "{outcome:?}");
        }
    }
}
