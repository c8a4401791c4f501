//! Tessellation control and evaluation shaders.

use ash::vk;
use spirula::{prelude::*, stages::*};

use crate::host::{Draw, Pass};
use crate::rasterisation::Point;
use crate::twins::{Twin, compare, showing};

const TARGET: Target = Target::VULKAN_1_1.with(Capability::Tessellation);

pub type Corner = (Vec4, Vec3);

/// Each three vertices are a triangle in the next quarter of the target.
#[vertex(y_down)]
fn quarters() -> Corner {
    let quarter = vertex_index() / 3;
    let corner = vertex_index() % 3;
    let uv = Vec2::new((corner % 2) as f32, (corner / 2) as f32);
    let at = uv * 0.875 + Vec2::new((quarter % 2) as f32, (quarter / 2) as f32) - 1.0;
    (at.extend(0.0).extend(1.0), uv.extend(1.0))
}

pub fn in_quarters() -> Twin {
    twin!(
        quarters,
        "vert",
        "layout(location = 0) out vec3 colour;
        void main() {
            int quarter = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
            colour = vec3(corner % 2, corner / 2, 1);
            gl_Position = vec4(colour.xy * 0.875 + vec2(quarter % 2, quarter / 2) - 1, 0, 1);
            gl_PointSize = 1;
        }"
    )
}

#[device]
struct Patch {
    levels: TessellationLevels,
    #[location(4)]
    tint: Vec3,
    number: u32,
}

#[tessellation_control(vertices = 4, y_down)]
fn complete(#[per_vertex] triangle: [Corner; 3]) -> (Corner, Patch) {
    let [a, b, c] = triangle;
    let i = invocation_id();
    let corner = if i < 3 { triangle[i as usize] } else { (b.0 + c.0 - a.0, b.1 + c.1) };
    let level = (2 + primitive_id() + i * 3) as f32;
    let levels = TessellationLevels { outer: [level, 2.0, 3.5, 6.0], inner: [level + 0.5, 3.0] };
    (corner, Patch { levels, tint: b.1 * (i + 1) as f32, number: primitive_id() * 2 + i })
}

#[tessellation_evaluation(quads, fractional_even, clockwise, y_down)]
fn bend(#[per_vertex] quad: [Corner; 4], #[per_patch] patch: Patch) -> Corner {
    let [a, b, c, d] = quad;
    let uv = tessellation_coord();
    let at = a.0.lerp(b.0, uv.x).lerp(c.0.lerp(d.0, uv.x), uv.y);
    let numbers = Vec3::new(patch.number as f32, primitive_id() as f32, patch.levels.outer[0] + patch.levels.inner[1]);
    (at, d.1 * uv * uv + patch.tint + numbers)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_patch_of_three_becomes_a_quad_with_the_values_of_invocation_0() {
    let control = twin!(
        complete,
        "tesc",
        "layout(vertices = 4) out;
        layout(location = 0) in vec3 given[];
        layout(location = 0) out vec3 colours[];
        layout(location = 4) patch out vec3 tint;
        layout(location = 5) patch out uint number;
        void main() {
            int i = gl_InvocationID;
            vec4 fourth = gl_in[1].gl_Position + gl_in[2].gl_Position - gl_in[0].gl_Position;
            gl_out[gl_InvocationID].gl_Position = i < 3 ? gl_in[i].gl_Position : fourth;
            colours[gl_InvocationID] = i < 3 ? given[i] : given[1] + given[2];
            if (i != 0) return;
            gl_TessLevelOuter = float[](2 + gl_PrimitiveID, 2, 3.5, 6);
            gl_TessLevelInner = float[](2.5 + gl_PrimitiveID, 3);
            tint = given[1], number = gl_PrimitiveID * 2;
        }"
    );
    let evaluation = twin!(
        bend,
        "tese",
        "layout(quads, fractional_even_spacing, cw) in;
        layout(location = 0) in vec3 colours[];
        layout(location = 4) patch in vec3 tint;
        layout(location = 5) patch in uint number;
        layout(location = 0) out vec3 colour;
        void main() {
            vec3 uv = gl_TessCoord;
            vec4 top = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, uv.x);
            gl_Position = mix(top, mix(gl_in[2].gl_Position, gl_in[3].gl_Position, uv.x), uv.y);
            vec3 numbers = vec3(number, gl_PrimitiveID, gl_TessLevelOuter[0] + gl_TessLevelInner[1]);
            colour = colours[3] * uv * uv + tint + numbers;
        }"
    );
    let pass = Pass::draw(Draw { cull: vk::CullModeFlags::FRONT, ..Draw::vertices(12) });
    let pictures = compare(TARGET, &[pass], &[in_quarters(), control, evaluation, showing()]);
    assert_eq!(pictures[0].fragments(), 4.0 * 7.0 * 7.0);
}

#[tessellation_control(vertices = 3, y_down)]
fn comb(#[per_vertex] triangle: [Corner; 3]) -> (Corner, (TessellationLevels, f32)) {
    assert!(primitive_id() != 1 || invocation_id() != 0);
    (triangle[invocation_id() as usize], (TessellationLevels { outer: [2.0, 2.5, 0.0, 0.0], inner: [0.0; 2] }, 2.0))
}

#[tessellation_evaluation(isolines, point_mode, y_down)]
fn beads(#[per_vertex] triangle: [Corner; 3], #[per_patch] patch: (TessellationLevels, f32)) -> (Point, Vec3) {
    let [a, b, c] = triangle;
    let uv = tessellation_coord();
    let at = a.0 + (b.0 - a.0) * uv.x * 0.75 + (c.0 - a.0) * uv.y + Vec4::new(0.14, 0.14, 0.0, 0.0);
    (Point { at, size: patch.1 }, uv + b.1)
}

/// The patch's `f32` has no `#[location]`, so it follows those of a vertex.
#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn isolines_give_points_unless_invocation_0_panics() {
    let control = twin!(
        comb,
        "tesc",
        "layout(vertices = 3) out;
        layout(location = 0) in vec3 given[];
        layout(location = 0) out vec3 colours[];
        layout(location = 1) patch out float size;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            colours[gl_InvocationID] = given[gl_InvocationID];
            gl_TessLevelOuter = float[](gl_PrimitiveID == 1 ? 0 : 2, 2.5, 0, 0);
            size = 2;
        }"
    );
    let evaluation = twin!(
        beads,
        "tese",
        "layout(isolines, point_mode) in;
        layout(location = 0) in vec3 colours[];
        layout(location = 1) patch in float size;
        layout(location = 0) out vec3 colour;
        void main() {
            vec4 a = gl_in[0].gl_Position, b = gl_in[1].gl_Position, c = gl_in[2].gl_Position;
            gl_Position = a + (b - a) * gl_TessCoord.x * 0.75 + (c - a) * gl_TessCoord.y + vec4(0.14, 0.14, 0, 0);
            gl_PointSize = size;
            colour = gl_TessCoord + colours[1];
        }"
    );
    let target = TARGET.with(Capability::TessellationPointSize);
    let pictures = compare(target, &[Pass::draw(Draw::vertices(9))], &[in_quarters(), control, evaluation, showing()]);
    // Two patches are left, of two lines of four points of four pixels.
    assert_eq!(pictures[0].fragments(), 2.0 * 2.0 * 4.0 * 4.0);
}
