//! The built-ins and modes that steer the rasteriser, and that tell a fragment what it did.

use ash::vk;
use spirula::{prelude::*, stages::*};

use crate::host::{Data, Draw, Filter, Pass, Resource, Texels};
use crate::twins::{compare, covering, listing, showing};

/// The built-ins of a point, for any stage.
#[device]
pub struct Point {
    #[built_in(Position)]
    pub at: Vec4,
    #[built_in(PointSize)]
    pub size: f32,
}

pub fn points(count: u32) -> Draw {
    Draw { topology: vk::PrimitiveTopology::POINT_LIST, ..Draw::vertices(count) }
}

#[vertex(y_down)]
fn sprite() -> (Point, f32) {
    let i = vertex_index() as f32;
    (Point { at: Vec4::new(i * 0.625 - 0.75, i * 0.25 - 0.5, 0.0, 1.0), size: 2.0 + i * 2.0 }, i)
}

#[fragment]
fn sprite_texel(number: f32) -> Vec4 {
    point_coord().extend(number).extend(1.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_point_has_a_size_and_coordinates() {
    let vertex = twin!(
        sprite,
        "vert",
        "layout(location = 0) out float i;
        void main() {
            i = gl_VertexIndex;
            gl_Position = vec4(i * 0.625 - 0.75, i * 0.25 - 0.5, 0, 1);
            gl_PointSize = 2 + i * 2;
        }"
    );
    let fragment = twin!(
        sprite_texel,
        "frag",
        "layout(location = 0) in float number;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(gl_PointCoord, number, 1); }"
    );
    let pictures = compare(Target::VULKAN_1_0, &[Pass::draw(points(3))], &[vertex, fragment]);
    assert_eq!(pictures[0].fragments(), 4.0 + 16.0 + 36.0);
}

#[device]
struct Clipped {
    #[built_in(Position)]
    at: Vec4,
    #[built_in(ClipDistance)]
    planes: [f32; 2],
    #[built_in(CullDistance)]
    cull: f32,
}

#[vertex(y_down)]
fn clip() -> (Clipped, Vec3) {
    let at = Vec2::new((vertex_index() % 2) as f32, (vertex_index() / 2) as f32) * 4.0 - 1.0;
    let planes = [at.x + 0.5, 0.25 - at.y];
    (Clipped { at: at.extend(0.0).extend(1.0), planes, cull: 0.5 - instance_index() as f32 }, at.extend(0.0))
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn distances_clip_and_cull() {
    let vertex = twin!(
        clip,
        "vert",
        "out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; float gl_CullDistance[1]; };
        layout(location = 0) out vec3 colour;
        void main() {
            vec2 at = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 4 - 1;
            gl_Position = vec4(at, 0, 1);
            gl_ClipDistance = float[](at.x + 0.5, 0.25 - at.y);
            gl_CullDistance[0] = 0.5 - gl_InstanceIndex;
            colour = vec3(at, 0);
        }"
    );
    let pass = Pass::draw(Draw { commands: vec![[3, 2, 0, 0]], ..Draw::vertices(0) });
    let target = Target::VULKAN_1_0.with(Capability::ClipDistance).with(Capability::CullDistance);
    assert_eq!(compare(target, &[pass], &[vertex, showing()])[0].fragments(), 12.0 * 10.0);
}

#[vertex(y_down)]
fn eye() -> Vec4 {
    Vec4::new((vertex_index() % 2 + view_index()) as f32 - 1.0, (vertex_index() / 2) as f32, 0.0, 1.0)
}

#[fragment]
fn eye_colour() -> Vec4 {
    Vec4::new(view_index() as f32, 0.0, 0.0, 1.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn each_view_knows_its_index() {
    let multiview = "#extension GL_EXT_multiview : require";
    let vertex = twin!(
        eye,
        "vert",
        multiview,
        "void main() { gl_Position = vec4(gl_VertexIndex % 2 + gl_ViewIndex - 1, gl_VertexIndex / 2, 0, 1); }"
    );
    let fragment = twin!(
        eye_colour,
        "frag",
        multiview,
        "layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(gl_ViewIndex, 0, 0, 1); }"
    );
    let pass = Pass::draw(Draw { layers: 2, is_multiview: true, ..Draw::vertices(3) });
    let pictures = compare(Target::VULKAN_1_1.with(Capability::MultiView), &[pass], &[vertex, fragment]);
    assert_eq!(pictures[0].at(8, 16 + 8), [1.0, 0.0, 0.0, 1.0]);
}

#[fragment(early_fragment_tests)]
fn mark(uv: Vec2, #[binding(0, 0)] marks: &mut [Vec4]) -> Vec4 {
    let pixel = uv.extend(0.0).extend(1.0);
    marks[frag_coord().y as usize * 16 + frag_coord().x as usize] = pixel;
    pixel
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn early_tests_keep_hidden_fragments_from_writing() {
    let fragment = twin!(
        mark,
        "frag",
        "layout(early_fragment_tests) in;
        layout(binding = 0) buffer Marks { vec4 marks[]; };
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 pixel;
        void main() { marks[int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)] = pixel = vec4(uv, 0, 1); }"
    );
    let pass =
        Pass::draw(Draw { depth: 0.25, ..Draw::vertices(3) }).bind(0, 0, Resource::Storage(Data::Output(16 * 16 * 4)));
    assert_eq!(compare(Target::VULKAN_1_0, &[pass], &[covering(), fragment])[0].fragments(), 8.0 * 16.0);
}

#[device]
struct Masked {
    colour: Vec4,
    #[built_in(SampleMask)]
    mask: u32,
}

#[fragment]
fn each_sample(uv: Vec2) -> Masked {
    Masked { colour: sample_position().extend(sample_index() as f32 + uv.y).extend(1.0), mask: frag_coord().x as u32 }
}

#[fragment]
fn resolve(
    uv: Vec2,
    #[binding(0, 0)] plain: &MultisampledTexture2d,
    #[binding(0, 1)] combined: &MultisampledTexture2d,
) -> Vec4 {
    let at = (uv * plain.size().as_vec2()).as_uvec2();
    let mut sum = combined.load(at.yx(), 2) * 16.0;
    for sample in 0..plain.samples() {
        sum += plain.load(at, sample) * (1 << sample) as f32;
    }
    sum
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn samples_are_written_and_read_one_by_one() {
    let write = twin!(
        each_sample,
        "frag",
        "layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 pixel;
        void main() {
            pixel = vec4(gl_SamplePosition, gl_SampleID + uv.y, 1);
            gl_SampleMask[0] = int(gl_FragCoord.x);
        }"
    );
    let read = twin!(
        resolve,
        "frag",
        "#extension GL_EXT_samplerless_texture_functions : require
        layout(binding = 0) uniform texture2DMS plain;
        layout(binding = 1) uniform sampler2DMS combined;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 pixel;
        void main() {
            ivec2 at = ivec2(uv * textureSize(plain));
            pixel = texelFetch(combined, at.yx, 2) * 16;
            for (int i = 0; i < textureSamples(plain); i++) pixel += texelFetch(plain, at, i) * (1 << i);
        }"
    );
    let passes = [
        Pass::draw(Draw { samples: vk::SampleCountFlags::TYPE_4, ..Draw::vertices(3) }),
        Pass::draw(Draw::vertices(3)).bind(0, 0, Resource::Texture(Texels::LastTarget)).bind(
            0,
            1,
            Resource::Combined(Texels::LastTarget, Filter::Nearest),
        ),
    ];
    let target = Target::VULKAN_1_0.with(Capability::SampleRateShading);
    let pictures = compare(target, &passes, &[covering(), write, covering(), read]);
    assert_eq!(pictures[0].at(11, 0)[3], 11.0);
}

#[device]
struct Coarse {
    #[built_in(Position)]
    at: Vec4,
    #[built_in(PrimitiveShadingRateKHR)]
    rate: u32,
}

#[vertex]
fn ask_for_rate(#[per_vertex] at: Vec4) -> (Coarse, ()) {
    (Coarse { at, rate: instance_index() }, ())
}

#[fragment]
fn show_rate() -> u32 {
    shading_rate()
}

/// lavapipe has no `VK_KHR_fragment_shading_rate`.
#[test]
#[ignore = "needs glslang and spirv-val"]
fn shading_rates_are_the_built_ins_of_glsl() {
    let extension = "#extension GL_EXT_fragment_shading_rate : require";
    let vertex =
        twin!(ask_for_rate, "vert", extension, "void main() { gl_PrimitiveShadingRateEXT = gl_InstanceIndex; }");
    let fragment = twin!(
        show_rate,
        "frag",
        extension,
        "layout(location = 0) out uint rate;
        void main() { rate = gl_ShadingRateEXT; }"
    );
    let target = Target::VULKAN_1_1.with(Capability::FragmentShadingRateKHR);
    for (twin, built_in) in [(vertex, "BuiltIn PrimitiveShadingRateKHR"), (fragment, "BuiltIn ShadingRateKHR")] {
        assert!(listing(&twin.glsl).contains(built_in));
        assert!(listing(&twin.in_rust(&target)).contains(built_in));
    }
}
