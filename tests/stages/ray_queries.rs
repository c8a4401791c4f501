//! Ray queries in a kernel and in a fragment shader.

use spirula::{prelude::*, ray_tracing::*};

use crate::host::{Data, Draw, Pass, Resource, Work};
use crate::twins::{compare, covering};
use crate::world::{GLSL_CAMERA, camera, eye, world};

const TARGET: Target = Target::VULKAN_1_2.with(Capability::RayQueryKHR);

const QUERY: &str = "#extension GL_EXT_ray_query : require";

#[device]
fn summary(hit: Option<Hit>) -> Vec4 {
    let Some(hit) = hit else { return Vec4::NEG_ONE };
    let ids = hit.custom_index * 1000 + hit.instance * 100 + hit.geometry * 10 + hit.primitive;
    hit.barycentrics.extend(if hit.is_front { hit.distance } else { -hit.distance }).extend(ids as f32)
}

/// Each layer of the output has another kind of query.
#[kernel(workgroup_size = [8, 8])]
fn probe(#[binding(0, 0)] world: &AccelerationStructure, #[binding(0, 1)] out: &mut [Vec4]) {
    let pixel = global_id().xy();
    let ray = camera(pixel);
    let hit = match global_id().z {
        0 => world.closest_hit(ray),
        1 => world.closest_hit(ray.mask(1).cull_back()),
        2 => world.closest_hit(ray.cull_front()),
        3 => world.closest_hit(ray.between(0.6, 0.9)),
        _ => world.closest_hit_where(ray, |hit| hit.barycentrics.x < 0.4 || hit.primitive == 1),
    };
    out[((global_id().z * 16 + pixel.y) * 16 + pixel.x) as usize] = summary(hit);
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_kernel_finds_the_closest_triangle_that_counts() {
    let kernel = twin!(
        probe,
        "comp",
        QUERY,
        GLSL_CAMERA,
        "layout(local_size_x = 8, local_size_y = 8) in;
        layout(binding = 1) buffer Out { vec4 hits[]; };
        void main() {
            uvec3 id = gl_GlobalInvocationID;
            uint flags = id.z == 4 ? gl_RayFlagsNoOpaqueEXT : gl_RayFlagsOpaqueEXT;
            if (id.z == 1) flags |= gl_RayFlagsCullBackFacingTrianglesEXT;
            if (id.z == 2) flags |= gl_RayFlagsCullFrontFacingTrianglesEXT;
            vec2 range = id.z == 3 ? vec2(0.6, 0.9) : vec2(0, 100);
            rayQueryEXT query;
            rayQueryInitializeEXT(query, world, flags, id.z == 1 ? 1 : 3, eye(id.xy), range.x, DOWN, range.y);
            while (rayQueryProceedEXT(query)) {
                bool is_near = rayQueryGetIntersectionBarycentricsEXT(query, false).x < 0.4;
                if (is_near || rayQueryGetIntersectionPrimitiveIndexEXT(query, false) == 1) {
                    rayQueryConfirmIntersectionEXT(query);
                }
            }
            vec4 hit = vec4(-1);
            if (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT) {
                float side = rayQueryGetIntersectionFrontFaceEXT(query, true) ? 1 : -1;
                hit.xy = rayQueryGetIntersectionBarycentricsEXT(query, true);
                hit.z = rayQueryGetIntersectionTEXT(query, true) * side;
                hit.w = rayQueryGetIntersectionInstanceCustomIndexEXT(query, true) * 1000
                    + rayQueryGetIntersectionInstanceIdEXT(query, true) * 100
                    + rayQueryGetIntersectionGeometryIndexEXT(query, true) * 10
                    + rayQueryGetIntersectionPrimitiveIndexEXT(query, true);
            }
            hits[(id.z * 16 + id.y) * 16 + id.x] = hit;
        }"
    );
    let pass = Pass::new(Work::Dispatch([2, 2, 5])).bind(0, 0, world()).bind(
        0,
        1,
        Resource::Storage(Data::Output(5 * 16 * 16 * 4)),
    );
    let pictures = compare(TARGET, &[pass], &[kernel]);
    // The floor's first triangle is counter-clockwise from above, and its second is not.
    assert_eq!(pictures[0].at(12, 1)[2..], [1.0, 7000.0]);
    assert_eq!(pictures[0].at(13, 8)[2..], [-1.0, 7001.0]);
}

/// Columns 0 to 2 have rays that can't be traced.
#[fragment]
fn shadowed(uv: Vec2, #[binding(0, 0)] world: &AccelerationStructure) -> Vec4 {
    let pixel = frag_coord().xy().as_uvec2();
    let ray = match pixel.x {
        0 => Ray::new(eye(pixel), Vec3::splat(f32::INFINITY)),
        1 => camera(pixel).between(uv.x + 1.0, 1.0),
        2 => camera(pixel).between(-uv.x, 1.0),
        _ => camera(pixel).between(0.0, 0.9),
    };
    uv.extend(world.is_hit(ray) as u32 as f32).extend(1.0)
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_fragment_asks_for_any_hit_and_panics_at_a_bad_ray() {
    let fragment = twin!(
        shadowed,
        "frag",
        QUERY,
        GLSL_CAMERA,
        "layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 pixel;
        void main() {
            if (gl_FragCoord.x < 3) discard;
            rayQueryEXT query;
            rayQueryInitializeEXT(query, world, gl_RayFlagsOpaqueEXT, 3, eye(uvec2(gl_FragCoord.xy)), 0, DOWN, 0.9);
            while (rayQueryProceedEXT(query)) {}
            bool is_hit = rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT;
            pixel = vec4(uv, is_hit, 1);
        }"
    );
    let pictures = compare(TARGET, &[Pass::draw(Draw::vertices(3)).bind(0, 0, world())], &[covering(), fragment]);
    assert_eq!([3, 13].map(|x| pictures[0].at(x, 4)[2]), [1.0, 0.0]);
}
