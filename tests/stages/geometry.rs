//! Geometry shaders.

use ash::vk;
use spirula::{prelude::*, stages::*};

use crate::host::{Draw, Pass};
use crate::rasterisation::{Point, points};
use crate::tessellation::{Corner, in_quarters};
use crate::twins::{compare, showing};

const TARGET: Target = Target::VULKAN_1_1.with(Capability::Geometry);

#[device]
struct Routed {
    #[built_in(Position)]
    at: Vec4,
    #[built_in(Layer)]
    layer: u32,
    #[built_in(ViewportIndex)]
    viewport: u32,
    #[built_in(PrimitiveId)]
    number: u32,
}

#[geometry(invocations = 2, y_down)]
fn copy(#[per_vertex] triangle: [Corner; 3], #[output] mut out: TriangleStrip<(Routed, Vec3), 6>) {
    for viewport in 0..2 {
        for (at, colour) in triangle {
            let number = primitive_id() * 10 + viewport;
            out.emit((Routed { at, layer: invocation_id(), viewport, number }, colour));
        }
        out.end_strip();
    }
}

#[fragment]
fn show_route(colour: Vec3) -> Vec4 {
    (colour + UVec3::new(layer(), viewport_index(), primitive_id()).as_vec3()).extend(1.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn invocations_send_strips_to_layers_and_viewports() {
    let geometry = twin!(
        copy,
        "geom",
        "layout(triangles, invocations = 2) in;
        layout(triangle_strip, max_vertices = 6) out;
        layout(location = 0) in vec3 colours[];
        layout(location = 0) out vec3 colour;
        void main() {
            for (int viewport = 0; viewport < 2; viewport++) {
                for (int i = 0; i < 3; i++) {
                    gl_Position = gl_in[i].gl_Position, colour = colours[i];
                    gl_Layer = gl_InvocationID, gl_ViewportIndex = viewport;
                    gl_PrimitiveID = gl_PrimitiveIDIn * 10 + viewport;
                    EmitVertex();
                }
                EndPrimitive();
            }
        }"
    );
    let fragment = twin!(
        show_route,
        "frag",
        "layout(location = 0) in vec3 colour;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(colour + vec3(gl_Layer, gl_ViewportIndex, gl_PrimitiveID), 1); }"
    );
    let pass = Pass::draw(Draw { layers: 2, ..Draw::vertices(12) });
    let pictures = compare(TARGET.with(Capability::MultiViewport), &[pass], &[in_quarters(), geometry, fragment]);
    assert_eq!(pictures[0].at(9, 16 + 9)[2..], [31.0, 1.0]);
}

#[geometry(y_down)]
fn dashes(#[per_vertex] point: [Corner; 1], #[output] mut out: LineStrip<Corner, 4>) {
    let row = primitive_id() as f32 * 0.25 - 0.9375;
    for i in 0..primitive_id() + 2 {
        assert!(primitive_id() != 1 || i != 2);
        out.emit((Vec4::new(i as f32 * 0.25 - 1.0, row, 0.0, 1.0), point[0].1 + i as f32));
    }
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_panic_or_a_vertex_too_many_keeps_what_was_emitted() {
    let geometry = twin!(
        dashes,
        "geom",
        "layout(points) in;
        layout(line_strip, max_vertices = 4) out;
        layout(location = 0) in vec3 colours[];
        layout(location = 0) out vec3 colour;
        void main() {
            for (int i = 0; i < int[](2, 2, 4, 4, 4)[gl_PrimitiveIDIn]; i++) {
                gl_Position = vec4(i * 0.25 - 1, gl_PrimitiveIDIn * 0.25 - 0.9375, 0, 1);
                colour = colours[0] + i;
                EmitVertex();
            }
        }"
    );
    let pictures = compare(TARGET, &[Pass::draw(points(5))], &[in_quarters(), geometry, showing()]);
    assert_eq!(pictures[0].fragments(), 2.0 * (1.0 + 1.0 + 3.0 + 3.0 + 3.0));
}

#[geometry(y_down)]
fn dots(#[per_vertex] line: [Corner; 4], #[output] mut out: Points<(Point, Vec3), 4>) {
    for (at, colour) in line {
        out.emit((Point { at: at + Vec4::new(0.125, 0.125, 0.0, 0.0), size: 2.0 }, colour));
    }
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_line_with_adjacency_becomes_four_points() {
    let geometry = twin!(
        dots,
        "geom",
        "layout(lines_adjacency) in;
        layout(points, max_vertices = 4) out;
        layout(location = 0) in vec3 colours[];
        layout(location = 0) out vec3 colour;
        void main() {
            for (int i = 0; i < 4; i++) {
                gl_Position = gl_in[i].gl_Position + vec4(0.125, 0.125, 0, 0), gl_PointSize = 2, colour = colours[i];
                EmitVertex();
            }
        }"
    );
    let pass = Pass::draw(Draw { topology: vk::PrimitiveTopology::LINE_LIST_WITH_ADJACENCY, ..Draw::vertices(4) });
    let pictures = compare(TARGET.with(Capability::GeometryPointSize), &[pass], &[in_quarters(), geometry, showing()]);
    assert_eq!(pictures[0].fragments(), 16.0);
}
