//! What a renderer fixes for its shaders: push constants, locations, names and specialisation constants.

use ash::vk::ShaderStageFlags as Stage;
use spirula::{prelude::*, stages::*};

use crate::host::{Attribute, Data, Draw, Pass};
use crate::twins::{Twin, compare, covering, showing};

#[device]
fn corner(shift: Vec4) -> (Vec4, Vec2) {
    let uv = Vec2::new((vertex_index() % 2) as f32, (vertex_index() / 2) as f32);
    (uv.extend(0.0).extend(1.0) + shift, uv)
}

#[vertex(y_down)]
fn shift_alone(#[push_constant(offset = 16)] shift: Vec4) -> (Vec4, Vec2) {
    corner(shift)
}

#[fragment]
fn tint_alone(uv: Vec2, #[push_constant(offset = 64)] tint: Vec4) -> Vec4 {
    uv.xyxy() + tint
}

#[device]
#[repr(C)]
struct Constants {
    before: Vec4,
    shift: Vec4,
    between: [f32; 8],
    tint: Vec4,
}

#[vertex(y_down)]
fn shift_shared(#[push_constant] constants: Constants) -> (Vec4, Vec2) {
    corner(constants.shift)
}

#[fragment]
fn tint_shared(uv: Vec2, #[push_constant] constants: Constants) -> Vec4 {
    uv.xyxy() + constants.tint
}

const SHIFT: &str = "
    layout(push_constant) uniform Constants { layout(offset = 16) vec4 shift; };
    layout(location = 0) out vec2 uv;
    void main() {
        uv = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2);
        gl_Position = vec4(uv, 0, 1) + shift;
    }";

const TINT: &str = "
    layout(push_constant) uniform Constants { layout(offset = 64) vec4 tint; };
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 pixel;
    void main() { pixel = uv.xyxy + tint; }";

fn a_range_for_each_stage() -> Pass {
    Pass::draw(Draw::vertices(3)).push(Stage::VERTEX, 16, Data::Input(vec![-0.75, -0.25, 0.0, 0.0])).push(
        Stage::FRAGMENT,
        64,
        Data::Input(vec![1.0, 2.0, 3.0, 4.0]),
    )
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn push_constants_start_at_an_offset() {
    let twins = [twin!(shift_alone, "vert", SHIFT), twin!(tint_alone, "frag", TINT)];
    compare(Target::VULKAN_1_0, &[a_range_for_each_stage()], &twins);
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn stages_with_their_own_ranges_share_a_struct_of_push_constants() {
    let twins = [twin!(shift_shared, "vert", SHIFT), twin!(tint_shared, "frag", TINT)];
    compare(Target::VULKAN_1_0, &[a_range_for_each_stage()], &twins);
}

#[device]
struct Packed {
    #[location(3)]
    uv: Vec2,
    #[location(3, component = 2)]
    shade: f32,
    #[linear]
    follower: f32,
    #[location(1, component = 1)]
    first: u32,
}

#[vertex(name = "main")]
fn pack(
    #[per_vertex]
    #[location(5)]
    at: Vec4,
    #[per_vertex]
    #[location(2)]
    shade: f32,
) -> (Vec4, Packed) {
    (at, Packed { uv: at.xy(), shade, follower: shade * 2.0, first: vertex_index() + 7 })
}

#[fragment(name = "another name")]
fn unpack(packed: Packed) -> Vec4 {
    Vec4::new(packed.uv.x + packed.uv.y * 4.0, packed.shade, packed.follower, packed.first as f32)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn names_locations_and_components_are_the_hosts_and_y_is_up() {
    let corners = vec![-1.0, -1.0, 0.0, 1.0, 2.0, -1.0, 0.0, 2.0, -2.0, 3.0, 0.0, 4.0];
    let attributes = vec![
        Attribute { location: 2, lanes: 1, values: vec![1.0, 2.0, 4.0] },
        Attribute { location: 5, lanes: 4, values: corners },
    ];
    let vertex = twin!(
        pack,
        "vert",
        "layout(location = 5) in vec4 at;
        layout(location = 2) in float given;
        layout(location = 3) out vec2 uv;
        layout(location = 3, component = 2) out float shade;
        layout(location = 4) noperspective out float follower;
        layout(location = 1, component = 1) flat out uint first;
        void main() {
            gl_Position = at * vec4(1, -1, 1, 1);
            uv = at.xy, shade = given, follower = given * 2, first = gl_VertexIndex + 7;
        }"
    );
    let fragment = twin!(
        unpack,
        "frag",
        "layout(location = 3) in vec2 uv;
        layout(location = 3, component = 2) in float shade;
        layout(location = 4) noperspective in float follower;
        layout(location = 1, component = 1) flat in uint first;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(uv.x + uv.y * 4, shade, follower, first); }"
    );
    let twins = [Twin { entry: "main", ..vertex }, Twin { entry: "another name", ..fragment }];
    compare(Target::VULKAN_1_0, &[Pass::draw(Draw { attributes, ..Draw::vertices(3) })], &twins);
}

#[fragment]
fn specialised(
    uv: Vec2,
    #[spec_constant(id = 3, default = 0.5)] scale: f32,
    #[spec_constant] free: u32,
    #[spec_constant(id = 0, default = -2)] bias: i32,
    #[spec_constant(id = 7, default = true)] is_upright: bool,
) -> Vec4 {
    (if is_upright { uv } else { uv.yx() } * scale).extend(bias as f32).extend(free as f32)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn spec_constants_have_their_ids_and_defaults() {
    let fragment = twin!(
        specialised,
        "frag",
        "layout(constant_id = 3) const float scale = 0.5;
        layout(constant_id = 1) const uint free = 0;
        layout(constant_id = 0) const int bias = -2;
        layout(constant_id = 7) const bool is_upright = true;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4((is_upright ? uv : uv.yx) * scale, bias, free); }"
    );
    let twins = [covering(), fragment];
    let plain = || Pass::draw(Draw::vertices(3));
    let changed = plain().specialise(3, 32f32.to_bits()).specialise(1, 9).specialise(0, 5).specialise(7, 0);
    assert_eq!(compare(Target::VULKAN_1_0, &[plain()], &twins)[0].at(0, 1), [1.0 / 64.0, 3.0 / 64.0, -2.0, 0.0]);
    assert_eq!(compare(Target::VULKAN_1_0, &[changed], &twins)[0].at(0, 1), [3.0, 1.0, 5.0, 9.0]);
}

#[vertex(y_down)]
fn numbered() -> (Vec4, Vec3) {
    let corner = vertex_index() - base_vertex();
    let cell = UVec2::new(corner % 2 + instance_index() - base_instance(), corner / 2 + draw_index());
    ((cell.as_vec2() - 1.0).extend(0.0).extend(1.0), UVec3::new(base_vertex(), base_instance(), draw_index()).as_vec3())
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_vertex_shader_knows_its_draw() {
    let vertex = twin!(
        numbered,
        "vert",
        "layout(location = 0) out vec3 colour;
        void main() {
            int corner = gl_VertexIndex - gl_BaseVertex;
            vec2 cell = vec2(corner % 2 + gl_InstanceIndex - gl_BaseInstance, corner / 2 + gl_DrawID);
            gl_Position = vec4(cell - 1, 0, 1);
            colour = vec3(gl_BaseVertex, gl_BaseInstance, gl_DrawID);
        }"
    );
    let pass = Pass::draw(Draw { commands: vec![[3, 2, 5, 3], [3, 1, 10, 6]], ..Draw::vertices(0) });
    let pictures = compare(Target::VULKAN_1_1.with(Capability::DrawParameters), &[pass], &[vertex, showing()]);
    assert_eq!(pictures[0].at(0, 8), [10.0, 6.0, 1.0, 1.0]);
}
