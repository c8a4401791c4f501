//! Buffers as a renderer lays them out and binds them, device addresses, and prints.

use ash::vk::ShaderStageFlags as Stage;
use spirula::ir::Extension;
use spirula::{prelude::*, stages::*};

use crate::host::Data::{Addresses, Input, Output};
use crate::host::Resource::{Storage, Uniform};
use crate::host::{Data, Draw, Gpu, Pass, Work};
use crate::twins::{compare, compare_apart, showing};

fn counting(count: u16) -> Data {
    Input((1..=count).map(f32::from).collect())
}

fn workgroups(count: u32) -> Pass {
    Pass::new(Work::Dispatch([count, 1, 1]))
}

#[kernel(workgroup_size = 8)]
fn stretch(#[binding(0, 2)] x: &[f32], #[binding(1, 0)] y: &mut [f32], #[binding(0, 0)] scale: f32) {
    let i = global_id().x as usize;
    y[i] = x[i] * scale + (x.len() * 100 + y.len()) as f32;
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_kernel_with_pinned_slices_needs_no_push_constants() {
    let kernel = twin!(
        stretch,
        "comp",
        "layout(local_size_x = 8) in;
        layout(set = 0, binding = 2) readonly buffer X { float x[]; };
        layout(set = 1, binding = 0) buffer Y { float y[]; };
        layout(set = 0, binding = 0) uniform Scale { float scale; };
        void main() {
            uint i = gl_GlobalInvocationID.x;
            if (i < x.length()) y[i] = x[i] * scale + x.length() * 100 + y.length();
        }"
    );
    let pass = workgroups(3).bind(0, 0, Uniform(Input(vec![0.5; 4]))).bind(0, 2, Storage(counting(13))).bind(
        1,
        0,
        Storage(Output(16)),
    );
    assert_eq!(compare(Target::VULKAN_1_0, &[pass], &[kernel])[0].0[12..14], [1322.5, 0.0]);
}

#[device]
#[repr(C)]
struct Line {
    slope: f32,
    origin: Vec2,
}

#[kernel(workgroup_size = 4)]
fn plot(
    #[header(x)] line: &Line,
    #[binding(0, 0)] x: &[f32],
    #[header(points)] lengths: &mut Vec2,
    #[binding(0, 1)] points: &mut [Vec4],
) {
    let i = global_id().x as usize;
    points[i] = Vec4::new(x[i], x[i] * line.slope, line.origin.x, line.origin.y);
    if i == 0 {
        *lengths = Vec2::new(x.len() as f32, points.len() as f32);
    }
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_header_comes_before_an_open_array() {
    let kernel = twin!(
        plot,
        "comp",
        "layout(local_size_x = 4) in;
        layout(binding = 0) readonly buffer X { float slope, origin_x, origin_y; float x[]; };
        layout(binding = 1) buffer Points { vec2 lengths; vec4 points[]; };
        void main() {
            uint i = gl_GlobalInvocationID.x;
            points[i] = vec4(x[i], x[i] * slope, origin_x, origin_y);
            if (i == 0) lengths = vec2(x.length(), points.length());
        }"
    );
    let pass = workgroups(1).bind(0, 0, Storage(counting(9))).bind(0, 1, Storage(Output(24)));
    assert_eq!(compare(Target::VULKAN_1_0, &[pass], &[kernel])[0].0[..8], [6.0, 5.0, 0.0, 0.0, 4.0, 4.0, 2.0, 3.0]);
}

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
struct Corner {
    at: Vec2,
    colour: Vec3,
}

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
struct Model {
    corners: Address<Corner>,
    copies: Address<f32>,
}

#[vertex(y_down)]
fn pull(#[push_constant] model: Address<Model>, #[binding(0, 0)] shifts: &[Address<Vec2>]) -> (Vec4, Vec3) {
    let i = vertex_index();
    // SAFETY: The host gives a corner, a shift and room for a copy for each vertex.
    unsafe {
        let model = model.read();
        let corner = model.corners.add(i).read();
        let at = corner.at + shifts[i as usize].read();
        let nulls = Vec2::new(model.copies.is_null() as u32 as f32, Address::<f32>::new(0).is_null() as u32 as f32);
        model.copies.add(4).cast::<Vec4>().add(i).write(Vec4::new(at.x, at.y, nulls.x, nulls.y));
        (at.extend(0.0).extend(1.0), corner.colour)
    }
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn addresses_lead_from_push_constants_and_buffers_to_other_buffers() {
    let vertex = twin!(
        pull,
        "vert",
        "#extension GL_EXT_buffer_reference : require
        #extension GL_EXT_scalar_block_layout : require
        struct Corner { vec2 at; vec3 colour; };
        layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Corners { Corner all[]; };
        layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Copies { vec4 all[]; };
        layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Shift { vec2 by; };
        layout(buffer_reference, buffer_reference_align = 8) buffer Model { Corners corners; Copies copies; };
        layout(push_constant) uniform Constants { Model model; };
        layout(binding = 0) readonly buffer Shifts { Shift shifts[]; };
        layout(location = 0) out vec3 colour;
        void main() {
            int i = gl_VertexIndex;
            vec2 at = model.corners.all[i].at + shifts[i].by;
            model.copies.all[1 + i] = vec4(at, 0, 1);
            gl_Position = vec4(at, 0, 1);
            colour = model.corners.all[i].colour;
        }"
    );
    let corners = [[-1.0, -1.0, 1.0, 0.0, 0.0], [1.0, -1.0, 0.0, 1.0, 0.0], [-1.0, 1.0, 0.0, 0.0, 1.0]].concat();
    let shifts = [[0.25, 0.0], [0.0, 0.5], [0.5, -0.25]].map(|shift| Input(shift.into()));
    let pass = Pass::draw(Draw::vertices(3))
        .push(Stage::VERTEX, 0, Addresses(vec![Addresses(vec![Input(corners), Output(16)])]))
        .bind(0, 0, Storage(Addresses(shifts.into())));
    compare(Target::VULKAN_1_3, &[pass], &[vertex, showing()]);
}

#[kernel(workgroup_size = 16)]
fn chatter(#[binding(0, 0)] y: &mut [f32]) {
    let i = global_id().x;
    y[i as usize] = i as f32;
    if i == 5 {
        debug_printf("at %v2f in %u, %d", (Vec2::new(i as f32, 0.5), i, -3i32));
    }
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn the_layers_show_a_debug_printf() {
    let kernel = twin!(
        chatter,
        "comp",
        r#"#extension GL_EXT_debug_printf : require
        layout(local_size_x = 16) in;
        layout(binding = 0) buffer Y { float y[]; };
        void main() {
            uint i = gl_GlobalInvocationID.x;
            y[i] = i;
            if (i == 5) debugPrintfEXT("at %v2f in %u, %d", vec2(i, 0.5), i, -3);
        }"#
    );
    let gpu = Gpu::for_printing();
    let target = Target::VULKAN_1_1.with_extension(Extension::SPV_KHR_non_semantic_info);
    compare_apart(&gpu, &target, &[workgroups(1).bind(0, 0, Storage(Output(16)))], &[kernel]);
    // One from the GLSL, and one for each target.
    assert_eq!(gpu.prints(), ["at 5.000000, 0.500000 in 5, -3"; 3]);
}
