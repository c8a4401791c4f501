//! Five stages together: with y up, in one module, and on a target that lacks them.

use spirula::graphics::link;
use spirula::{Error, prelude::*, stages::*};
use spirula_tests::errors::message_of;

use crate::host::{Draw, Gpu, Pass};
use crate::tessellation::Corner;
use crate::twins::{RICHEST, Reference, Twin, compare, in_module, show, showing};

const TARGET: Target = Target::VULKAN_1_1.with(Capability::Tessellation).with(Capability::Geometry);

/// Each stage moves a vertex up, and adds the height that it was given to the colour.
#[device]
fn raise((at, colour): Corner) -> Corner {
    (at + Vec4::Y * 0.125, colour + at.y)
}

#[vertex]
fn place() -> Corner {
    let uv = Vec2::new((vertex_index() % 2) as f32, (vertex_index() / 2) as f32);
    ((uv * 1.5 - 1.0).extend(0.0).extend(1.0), uv.extend(0.0))
}

#[tessellation_control(vertices = 3)]
fn divide(#[per_vertex] patch: [Corner; 3]) -> (Corner, TessellationLevels) {
    (raise(patch[invocation_id() as usize]), TessellationLevels { outer: [2.5; 4], inner: [3.5; 2] })
}

#[tessellation_evaluation(triangles, fractional_odd)]
fn spread(#[per_vertex] patch: [Corner; 3]) -> Corner {
    let [a, b, c] = patch;
    let at = tessellation_coord();
    raise((a.0 * at.x + b.0 * at.y + c.0 * at.z, a.1 + at * at))
}

#[geometry]
fn relay(#[per_vertex] triangle: [Corner; 3], #[output] mut out: TriangleStrip<Corner, 3>) {
    for corner in triangle {
        out.emit(raise(corner));
    }
}

/// Vulkan has y down, so the signs are the other way round.
fn twins() -> [Twin; 5] {
    let vertex = twin!(
        place,
        "vert",
        "layout(location = 0) out vec3 colour;
        void main() {
            colour = vec3(gl_VertexIndex % 2, gl_VertexIndex / 2, 0);
            gl_Position = vec4((colour.xy * 1.5 - 1) * vec2(1, -1), 0, 1);
        }"
    );
    let control = twin!(
        divide,
        "tesc",
        "layout(vertices = 3) out;
        layout(location = 0) in vec3 given[];
        layout(location = 0) out vec3 colours[];
        void main() {
            vec4 at = gl_in[gl_InvocationID].gl_Position;
            gl_out[gl_InvocationID].gl_Position = at - vec4(0, 0.125, 0, 0);
            colours[gl_InvocationID] = given[gl_InvocationID] - at.y;
            gl_TessLevelOuter = float[](2.5, 2.5, 2.5, 2.5);
            gl_TessLevelInner = float[](3.5, 3.5);
        }"
    );
    let evaluation = twin!(
        spread,
        "tese",
        "layout(triangles, fractional_odd_spacing) in;
        layout(location = 0) in vec3 colours[];
        layout(location = 0) out vec3 colour;
        void main() {
            vec3 w = gl_TessCoord;
            precise vec4 at = gl_in[0].gl_Position * w.x + gl_in[1].gl_Position * w.y + gl_in[2].gl_Position * w.z;
            gl_Position = at - vec4(0, 0.125, 0, 0);
            colour = colours[0] + w * w - at.y;
        }"
    );
    let geometry = twin!(
        relay,
        "geom",
        "layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) in vec3 colours[];
        layout(location = 0) out vec3 colour;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position - vec4(0, 0.125, 0, 0);
                colour = colours[i] - gl_in[i].gl_Position.y;
                EmitVertex();
            }
        }"
    );
    [vertex, control, evaluation, geometry, showing()]
}

/// Culling tells whether the tessellator winds its triangles the same way.
fn scene() -> [Pass; 1] {
    [Pass::draw(Draw { cull: ash::vk::CullModeFlags::FRONT, ..Draw::vertices(3) })]
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn each_stage_reads_and_writes_positions_with_y_up() {
    compare(TARGET, &scene(), &twins());
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_chain_of_shaders_gives_one_module_or_one_for_each() -> Result<(), Error> {
    let shaders = Shaders::new(place::entry())
        .then(divide::entry())
        .then(spread::entry())
        .then(relay::entry())
        .then(show::entry());
    let whole = shaders.module(&TARGET)?;
    let linked = link(shaders.modules(&RICHEST)?)?;
    let scene = scene();
    let twins = twins();
    Gpu::with(|gpu| {
        let reference = Reference::new(gpu, &scene, &twins);
        reference.assert_same("`module`", &in_module(&whole, &twins));
        reference.assert_same("`modules`", &in_module(&linked, &twins));
    });
    Ok(())
}

#[test]
fn an_error_names_the_capability_of_a_stage() {
    let bare = Target::VULKAN_1_3;
    for (refusal, capability) in [
        (divide::spirv(&bare), "Tessellation"),
        (spread::spirv(&bare), "Tessellation"),
        (relay::spirv(&bare), "Geometry"),
    ] {
        let message = message_of(refusal);
        assert!(message.contains(&format!("`{capability}`")), "{message}");
    }
}
