//! Task and mesh shaders.

use spirula::{prelude::*, stages::*};

use crate::host::{Draw, Gpu, Pass};
use crate::rasterisation::Point;
use crate::twins::{compare, compare_apart, showing};

const TARGET: Target = Target::VULKAN_1_2.with(Capability::MeshShadingEXT);

const MESH: &str = "#extension GL_EXT_mesh_shader : require";

#[device]
#[repr(C)]
struct Row {
    shifts: [f32; 4],
    number: u32,
    untouched: u32,
}

#[task(workgroup_size = 4)]
fn rows(#[payload] row: &mut Row, #[workgroup] shifts: &mut [f32; 4]) -> UVec3 {
    let i = local_id().x as usize;
    shifts[i] = i as f32 * 0.5 - 1.0;
    workgroup_barrier();
    row.shifts[i] = shifts[3 - i];
    if i == 2 {
        row.number = workgroup_id().x + draw_index() * 2;
    }
    UVec3::new(2 + workgroup_id().x + local_id().x, 1, 1)
}

#[device]
struct Face {
    #[location(2)]
    tint: Vec2,
    #[built_in(PrimitiveId)]
    number: u32,
    #[built_in(CullPrimitiveEXT)]
    is_culled: bool,
}

/// It has fewer invocations than vertices or primitives.
#[mesh(workgroup_size = 3, y_down)]
fn strip(#[payload] row: &Row, #[output] mesh: Mesh<(Vec4, Vec2), (UVec3, Face), 8, 6>) {
    let origin = Vec2::new(row.shifts[workgroup_id().x as usize], row.number as f32 * 0.5 - 1.0);
    let vertex = |i: u32| {
        let uv = Vec2::new((i % 2) as f32 * 0.375, (i / 2) as f32 * 0.25);
        ((origin + uv).extend(0.0).extend(1.0), uv)
    };
    let face = |i: u32| Face { tint: Vec2::new(i as f32, row.untouched as f32), number: i + 10, is_culled: i == 1 };
    mesh.emit(6, 4, vertex, |i| (UVec3::new(i, i + 1, i + 2), face(i)));
}

#[device]
struct Tint {
    #[location(2)]
    tint: Vec2,
}

#[fragment]
fn facet(uv: Vec2, #[per_primitive] face: Tint) -> Vec4 {
    (uv + face.tint).extend(primitive_id() as f32).extend(1.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_task_hands_its_payload_to_meshes_with_values_for_each_primitive() {
    let payload = "taskPayloadSharedEXT uint row[6];";
    let task = twin!(
        rows,
        "task",
        MESH,
        payload,
        "layout(local_size_x = 4) in;
        void main() {
            uint i = gl_LocalInvocationID.x;
            row[i] = floatBitsToUint((3 - i) * 0.5 - 1);
            if (i == 2) row[4] = gl_WorkGroupID.x + gl_DrawID * 2, row[5] = 0;
            EmitMeshTasksEXT(2 + gl_WorkGroupID.x, 1, 1);
        }"
    );
    let mesh = twin!(
        strip,
        "mesh",
        MESH,
        payload,
        "layout(local_size_x = 6) in;
        layout(triangles, max_vertices = 8, max_primitives = 6) out;
        layout(location = 0) out vec2 uvs[];
        layout(location = 2) perprimitiveEXT out vec2 tints[];
        void main() {
            uint i = gl_LocalInvocationID.x;
            SetMeshOutputsEXT(6, 4);
            vec2 origin = vec2(uintBitsToFloat(row[gl_WorkGroupID.x]), row[4] * 0.5 - 1);
            vec2 uv = vec2(i % 2 * 0.375, i / 2 * 0.25);
            gl_MeshVerticesEXT[i].gl_Position = vec4(origin + uv, 0, 1), uvs[i] = uv;
            if (i >= 4) return;
            gl_PrimitiveTriangleIndicesEXT[i] = uvec3(i, i + 1, i + 2), tints[i] = vec2(i, row[5]);
            gl_MeshPrimitivesEXT[i].gl_PrimitiveID = int(i) + 10;
            // lavapipe 26.2 aborts unless what is stored here is a constant.
            if (i == 1) gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = true;
            else gl_MeshPrimitivesEXT[i].gl_CullPrimitiveEXT = false;
        }"
    );
    let fragment = twin!(
        facet,
        "frag",
        MESH,
        "layout(location = 0) in vec2 uv;
        layout(location = 2) perprimitiveEXT in vec2 tint;
        layout(location = 0) out vec4 pixel;
        void main() { pixel = vec4(uv + tint, gl_PrimitiveID, 1); }"
    );
    let pass = Pass::draw(Draw { commands: vec![[2, 1, 1, 0]; 2], ..Draw::workgroups(0) });
    let target = TARGET.with(Capability::DrawParameters);
    // If these were linked, the layer 1.4.341 would blame the mesh shader for the task's `DrawIndex` (VUID 09631).
    let pictures = Gpu::with(|gpu| compare_apart(gpu, &target, &[pass], &[task, mesh, fragment]).pictures);
    assert_eq!(pictures[0].fragments(), 10.0 * 9.0);
}

#[mesh(workgroup_size = 8)]
fn rungs(#[output] mesh: Mesh<(Vec4, Vec3), UVec2, 4, 2>) {
    let height = workgroup_id().x as f32 * 0.5 + 0.0625;
    let vertex = |i: u32| {
        let uv = Vec2::new((i % 2) as f32, (i / 2) as f32 * 0.25 + height);
        (uv.extend(0.0).extend(1.0), uv.extend(0.0))
    };
    mesh.emit(4, 2, vertex, |i| UVec2::new(i * 2, i * 2 + 1));
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_mesh_of_lines_needs_no_task_and_has_y_up() {
    let mesh = twin!(
        rungs,
        "mesh",
        MESH,
        "layout(local_size_x = 4) in;
        layout(lines, max_vertices = 4, max_primitives = 2) out;
        layout(location = 0) out vec3 colours[];
        void main() {
            uint i = gl_LocalInvocationID.x;
            SetMeshOutputsEXT(4, 2);
            vec2 uv = vec2(i % 2, i / 2 * 0.25 + gl_WorkGroupID.x * 0.5 + 0.0625);
            gl_MeshVerticesEXT[i].gl_Position = vec4(uv.x, -uv.y, 0, 1), colours[i] = vec3(uv, 0);
            if (i < 2) gl_PrimitiveLineIndicesEXT[i] = uvec2(i * 2, i * 2 + 1);
        }"
    );
    let pictures = compare(TARGET, &[Pass::draw(Draw::workgroups(2))], &[mesh, showing()]);
    assert_eq!(pictures[0].at(8, 1)[3], 1.0);
}

/// Of five workgroups, 1 panics in its first invocation, 2 and 3 ask for too many, and 4 panics in its second.
#[task(workgroup_size = 2)]
fn failing_task(#[payload] row: &mut u32) -> UVec3 {
    let id = workgroup_id().x;
    if local_id().x == 0 {
        *row = id;
    }
    assert!([(1, 0), (4, 1)].iter().all(|&failing| failing != (id, local_id().x)));
    match id {
        2 => UVec3::new(65_536, 1, 1),
        3 => UVec3::new(2048, 2048, 2),
        _ => UVec3::new(6, 1, 1),
    }
}

/// Workgroups 1 and 2 ask for too much. In 3 a point names a missing vertex, and in 4 its invocation panics.
/// In 5 an invocation panics before `emit`.
#[mesh(workgroup_size = 2, y_down)]
fn failing_mesh(#[payload] row: &u32, #[output] mesh: Mesh<(Point, Vec3), u32, 3, 2>) {
    let id = workgroup_id().x;
    let vertex = |i: u32| {
        let cell = UVec2::new(id * 2 + i, *row).as_vec2();
        (Point { at: ((cell + 0.5) / 8.0 - 1.0).extend(0.0).extend(1.0), size: 1.0 }, cell.extend(0.0))
    };
    let point = |i: u32| {
        assert!(id != 4 || i != 1);
        if id == 3 { i * 2 } else { i }
    };
    assert!(id != 5 || local_id().x != 1);
    mesh.emit(if id == 1 { 4 } else { 2 }, if id == 2 { 3 } else { 2 }, vertex, point);
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_task_that_panics_starts_nothing_and_a_bad_primitive_has_vertex_0() {
    let payload = "taskPayloadSharedEXT uint row[1];";
    let task = twin!(
        failing_task,
        "task",
        MESH,
        payload,
        "layout(local_size_x = 1) in;
        void main() {
            row[0] = gl_WorkGroupID.x;
            EmitMeshTasksEXT(gl_WorkGroupID.x % 4 == 0 ? 6 : 0, 1, 1);
        }"
    );
    let mesh = twin!(
        failing_mesh,
        "mesh",
        MESH,
        payload,
        "layout(local_size_x = 2) in;
        layout(points, max_vertices = 3, max_primitives = 2) out;
        layout(location = 0) out vec3 colours[];
        void main() {
            uint id = gl_WorkGroupID.x, i = gl_LocalInvocationID.x, count = id == 1 || id == 2 || id == 5 ? 0 : 2;
            SetMeshOutputsEXT(count, count);
            if (i >= count) return;
            vec2 cell = vec2(id * 2 + i, row[0]);
            gl_MeshVerticesEXT[i].gl_Position = vec4((cell + 0.5) / 8 - 1, 0, 1);
            gl_MeshVerticesEXT[i].gl_PointSize = 1, colours[i] = vec3(cell, 0);
            gl_PrimitivePointIndicesEXT[i] = id >= 3 ? 0 : i;
        }"
    );
    let pictures = compare(TARGET, &[Pass::draw(Draw::workgroups(5))], &[task, mesh, showing()]);
    let last_row = Vec::from_iter((0..10).map(|x| pictures[0].at(x, 4)[3]));
    assert_eq!(last_row, [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 2.0, 0.0]);
    assert_eq!(pictures[0].fragments(), 12.0);
}
