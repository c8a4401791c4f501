//! The ways to bind a texture, and to read or change one.

use ash::vk::{self, ShaderStageFlags as Stage};
use spirula::graphics::Combined;
use spirula::{prelude::*, stages::*};
use spirula_tests::errors::message_of;

use crate::host::Filter::{CompareLess, Linear, Nearest};
use crate::host::Texels::{DepthNoise, HalfResident, Noise};
use crate::host::{Data, Draw, Pass, Resource, Work};
use crate::twins::{compare, covering};

const PORTS: &str = "
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 pixel;";

fn whole_target() -> Pass {
    Pass::draw(Draw::vertices(3))
}

#[fragment]
fn combined(
    uv: Vec2,
    #[binding(0, 1)] first: Combined<Texture2d>,
    #[binding(1, 2)] second: &Texture2d,
    #[binding(1, 2)] sampler: Sampler,
) -> Vec4 {
    let texel = first.image.load(first.image.size() - 1 - frag_coord().xy().as_uvec2());
    first.sample(uv * 0.5)
        + first.sample_level(uv.yx(), 0.0) * 2.0
        + texel * 4.0
        + second.sample(sampler, uv * 0.75) * 8.0
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_combined_image_sampler_is_one_parameter_or_two() {
    let fragment = twin!(
        combined,
        "frag",
        PORTS,
        "layout(set = 0, binding = 1) uniform sampler2D first;
        layout(set = 1, binding = 2) uniform sampler2D second;
        void main() {
            vec4 texel = texelFetch(first, textureSize(first, 0) - 1 - ivec2(gl_FragCoord.xy), 0);
            pixel = texture(first, uv * 0.5) + textureLod(first, uv.yx, 0) * 2 + texel * 4;
            pixel += texture(second, uv * 0.75) * 8;
        }"
    );
    let pass = whole_target().bind(0, 1, Resource::Combined(Noise(1), Linear)).bind(
        1,
        2,
        Resource::Combined(Noise(2), Nearest),
    );
    compare(Target::VULKAN_1_0, &[pass], &[covering(), fragment]);
}

#[fragment]
fn gathered(
    uv: Vec2,
    #[binding(0, 0)] image: &Texture2d,
    #[binding(0, 1)] sampler: Sampler,
    #[binding(0, 2)] depths: &DepthTexture2d,
    #[binding(0, 3)] less: ComparisonSampler,
) -> Vec4 {
    let at = uv + 1.0 / 64.0;
    image.gather(sampler, at, 2)
        + image.gather_offset(sampler, at, 1, IVec2::new(-8, 7)) * 2.0
        + image.sample_offset(sampler, at, IVec2::new(3, -1)) * 4.0
        + image.sample_level_offset(sampler, at, 0.0, IVec2::new(-2, 5)) * 8.0
        + depths.gather_compare(less, at, uv.x) * 16.0
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn gathers_and_offsets_take_the_same_texels() {
    let fragment = twin!(
        gathered,
        "frag",
        PORTS,
        "layout(binding = 0) uniform texture2D image;
        layout(binding = 1) uniform sampler linear;
        layout(binding = 2) uniform texture2D depths;
        layout(binding = 3) uniform samplerShadow less;
        void main() {
            vec2 at = uv + 1.0 / 64;
            pixel = textureGather(sampler2D(image, linear), at, 2)
                + textureGatherOffset(sampler2D(image, linear), at, ivec2(-8, 7), 1) * 2
                + textureOffset(sampler2D(image, linear), at, ivec2(3, -1)) * 4
                + textureLodOffset(sampler2D(image, linear), at, 0, ivec2(-2, 5)) * 8
                + textureGather(sampler2DShadow(depths, less), at, uv.x) * 16;
        }"
    );
    let pass = whole_target()
        .bind(0, 0, Resource::Texture(Noise(1)))
        .bind(0, 1, Resource::Sampler(Linear))
        .bind(0, 2, Resource::Texture(DepthNoise))
        .bind(0, 3, Resource::Sampler(CompareLess));
    compare(Target::VULKAN_1_0, &[pass], &[covering(), fragment]);
}

/// The uniform index comes first, since lavapipe 26.2 crashes if another access follows a first that is not uniform.
#[fragment]
fn chosen(
    uv: Vec2,
    #[binding(0, 0)] images: Descriptors<Texture2d, 3>,
    #[binding(0, 1)] samplers: Descriptors<Sampler, 2>,
    #[binding(0, 2)] open: OpenDescriptors<Combined<Texture2d>, 64>,
    #[push_constant] same_for_all: f32,
) -> Vec4 {
    let cell = frag_coord().xy().as_uvec2();
    images.at(same_for_all as u32).load(cell) * 4.0
        + images.at(cell.x % 4).sample_level(samplers.at(cell.y % 2), uv * 0.75, 0.0)
        + open.at((cell.x + cell.y) % 5).sample_level(uv, 0.0) * 2.0
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn each_fragment_chooses_from_arrays_of_descriptors_and_panics_beyond_them() {
    let fragment = twin!(
        chosen,
        "frag",
        "#extension GL_EXT_nonuniform_qualifier : require
        #extension GL_EXT_samplerless_texture_functions : require",
        PORTS,
        "layout(binding = 0) uniform texture2D images[3];
        layout(binding = 1) uniform sampler samplers[2];
        layout(binding = 2) uniform sampler2D open[];
        layout(push_constant) uniform Constants { float same_for_all; };
        void main() {
            ivec2 cell = ivec2(gl_FragCoord.xy);
            pixel = texelFetch(images[int(same_for_all)], cell, 0) * 4;
            if (cell.x % 4 == 3) discard;
            pixel += textureLod(nonuniformEXT(sampler2D(images[cell.x % 4], samplers[cell.y % 2])), uv * 0.75, 0)
                + textureLod(open[nonuniformEXT((cell.x + cell.y) % 5)], uv, 0) * 2;
        }"
    );
    let pass = whole_target()
        .bind_array(0, 0, (0..3).map(|seed| Resource::Texture(Noise(seed))))
        .bind_array(0, 1, [Nearest, Linear].map(Resource::Sampler))
        .bind_array(0, 2, (3..8).map(|seed| Resource::Combined(Noise(seed), Nearest)))
        .push(Stage::FRAGMENT, 0, Data::Input(vec![2.0]));
    let target = Target::VULKAN_1_2
        .with(Capability::RuntimeDescriptorArray)
        .with(Capability::SampledImageArrayDynamicIndexing)
        .with(Capability::SampledImageArrayNonUniformIndexing);
    compare(target, &[pass], &[covering(), fragment]);
}

#[fragment]
fn by_draw(_: (), #[push_constant] index: u32, #[binding(0, 0)] images: Descriptors<Texture2d, 4>) -> Vec4 {
    images.at(index).load(UVec2::ZERO)
}

#[fragment]
fn by_primitive(index: u32, #[binding(0, 0)] images: Descriptors<Texture2d, 4>) -> Vec4 {
    images.at(index).load(UVec2::ZERO)
}

#[test]
fn an_index_needs_a_capability_by_how_it_varies() {
    let dynamic = Target::VULKAN_1_2.with(Capability::SampledImageArrayDynamicIndexing);
    assert!(by_draw::spirv(&dynamic).is_ok());
    assert!(message_of(by_primitive::spirv(&dynamic)).contains("SampledImageArrayNonUniformIndexing"));
    assert!(message_of(by_draw::spirv(&Target::VULKAN_1_2)).contains("SampledImageArrayDynamicIndexing"));
}

#[fragment]
fn composed(
    uv: Vec2,
    #[binding(0, 0)] second: &InputAttachment<1>,
    #[binding(0, 3)] first: &InputAttachment<0>,
) -> Vec4 {
    first.load() * uv.x + second.load() * 2.0
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn input_attachments_give_the_fragments_own_texel() {
    let fragment = twin!(
        composed,
        "frag",
        PORTS,
        "layout(binding = 3, input_attachment_index = 0) uniform subpassInput first;
        layout(binding = 0, input_attachment_index = 1) uniform subpassInput second;
        void main() { pixel = subpassLoad(first) * uv.x + subpassLoad(second) * 2; }"
    );
    let pass =
        whole_target().bind(0, 3, Resource::InputAttachment(Noise(1))).bind(0, 0, Resource::InputAttachment(Noise(2)));
    compare(Target::VULKAN_1_0.with(Capability::InputAttachment), &[pass], &[covering(), fragment]);
}

#[fragment]
fn sparse(uv: Vec2, #[binding(0, 0)] image: &Texture2d, #[binding(0, 1)] sampler: Sampler) -> Vec4 {
    let across = image.sample_sparse(sampler, uv);
    let down = image.sample_level_sparse(sampler, uv.yx(), 0.0);
    across.unwrap_or(Vec4::splat(10.0)) + down.map_or(Vec4::splat(100.0), |texel| texel * 2.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_texel_that_is_not_resident_is_none() {
    let fragment = twin!(
        sparse,
        "frag",
        "#extension GL_ARB_sparse_texture2 : require",
        PORTS,
        "layout(binding = 0) uniform texture2D image;
        layout(binding = 1) uniform sampler nearest;
        void main() {
            vec4 across, down;
            bool has_across = sparseTexelsResidentARB(sparseTextureARB(sampler2D(image, nearest), uv, across));
            bool has_down = sparseTexelsResidentARB(sparseTextureLodARB(sampler2D(image, nearest), uv.yx, 0, down));
            pixel = (has_across ? across : vec4(10)) + (has_down ? down * 2 : vec4(100));
        }"
    );
    let pass = whole_target().bind(0, 0, Resource::Texture(HalfResident)).bind(0, 1, Resource::Sampler(Nearest));
    let pictures = compare(Target::VULKAN_1_0.with(Capability::SparseResidency), &[pass], &[covering(), fragment]);
    assert_eq!(pictures[0].at(12, 3), [12.0, 14.0, 16.0, 18.0]);
    assert_eq!(pictures[0].at(3, 12), [101.0, 102.0, 103.0, 104.0]);
}

/// The invocations race on the first row, with operations whose order doesn't matter. Each has a texel of the second.
#[kernel(workgroup_size = 16)]
fn tally(#[binding(0, 0)] unsigned: &mut StorageTexture2d<u32>, #[binding(0, 1)] signed: &mut StorageTexture2d<i32>) {
    let i = global_id().x;
    let centred = i as i32 - 5;
    unsigned.atomic_add(UVec2::new(0, 0), i);
    unsigned.atomic_max(UVec2::new(1, 0), centred as u32);
    unsigned.atomic_min(UVec2::new(2, 0), centred as u32);
    unsigned.atomic_or(UVec2::new(3, 0), i * 6);
    unsigned.atomic_xor(UVec2::new(4, 0), i * i);
    signed.atomic_max(UVec2::new(1, 0), centred);
    signed.atomic_min(UVec2::new(2, 0), centred);
    let own = UVec2::new(i, 1);
    unsigned.atomic_swap(own, i + 20);
    let swapped = unsigned.atomic_and(own, 13);
    let masked = unsigned.atomic_compare_exchange(own, 4, 99);
    signed.atomic_add(own, (swapped * 100 + masked) as i32);
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn image_atomics_change_a_texel_and_give_what_it_was() {
    let kernel = twin!(
        tally,
        "comp",
        "layout(local_size_x = 16) in;
        layout(binding = 0, r32ui) uniform uimage2D naturals;
        layout(binding = 1, r32i) uniform iimage2D integers;
        void main() {
            uint i = gl_GlobalInvocationID.x;
            int centred = int(i) - 5;
            imageAtomicAdd(naturals, ivec2(0, 0), i);
            imageAtomicMax(naturals, ivec2(1, 0), uint(centred));
            imageAtomicMin(naturals, ivec2(2, 0), uint(centred));
            imageAtomicOr(naturals, ivec2(3, 0), i * 6);
            imageAtomicXor(naturals, ivec2(4, 0), i * i);
            imageAtomicMax(integers, ivec2(1, 0), centred);
            imageAtomicMin(integers, ivec2(2, 0), centred);
            ivec2 own = ivec2(i, 1);
            imageAtomicExchange(naturals, own, i + 20);
            uint swapped = imageAtomicAnd(naturals, own, 13u);
            uint masked = imageAtomicCompSwap(naturals, own, 4u, 99u);
            imageAtomicAdd(integers, own, int(swapped * 100 + masked));
        }"
    );
    let pass = Pass::new(Work::Dispatch([1, 1, 1])).bind(0, 0, Resource::StorageImage(vk::Format::R32_UINT)).bind(
        0,
        1,
        Resource::StorageImage(vk::Format::R32_SINT),
    );
    let pictures = compare(Target::VULKAN_1_0, &[pass], &[kernel]);
    assert_eq!(pictures[0].0[..3], [120.0, -1.0, 0.0]);
    assert_eq!(pictures[1].0[..3], [0.0, 10.0, -5.0]);
}
