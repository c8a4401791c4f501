//! The six stages of a ray-tracing pipeline.

use ash::vk;
use spirula::{prelude::*, ray_tracing::*};

use crate::host::{Data, Pass, Record, Resource, Table, Work};
use crate::twins::{Picture, compare};
use crate::world::{BALLS, GLSL_CAMERA, camera, world};

const TARGET: Target = Target::VULKAN_1_2.with(Capability::RayTracingKHR);

const TRACING: &str = "#extension GL_EXT_ray_tracing : require";

const IMAGE: &str = "layout(binding = 1, rgba32f) uniform image2D image;";

fn to_image(table: Table) -> Pass {
    Pass::new(Work::Trace(table)).bind(0, 0, world()).bind(
        0,
        1,
        Resource::StorageImage(vk::Format::R32G32B32A32_SFLOAT),
    )
}

/// The values that a channel has anywhere in a picture, in order.
fn values_of(picture: &Picture, channel: usize) -> Vec<f32> {
    let mut values = Vec::from_iter(picture.pixels().iter().map(|pixel| pixel[channel]));
    values.sort_by(f32::total_cmp);
    values.dedup();
    values
}

#[device]
struct Path {
    colour: Vec3,
    is_shadowed: bool,
    shader: u32,
}

#[device]
struct Contact {
    normal: Vec3,
    ball: u32,
}

#[device]
#[repr(C)]
struct Material {
    colour: Vec3,
    gain: f32,
}

const VIEW: RayType<Path> = RayType::new().hit_groups(0, 2).miss(0);
const SHADOW: RayType<bool> = RayType::new().hit_groups(1, 2).miss(1);
const FINISH: Callable<Vec3> = Callable::new(1).count(2);

#[ray_generation]
fn look(#[binding(0, 0)] world: &AccelerationStructure, #[binding(0, 1)] image: &mut StorageTexture2d<Vec4>) {
    let mut path = Path { colour: launch_size().as_vec3() / 64.0, is_shadowed: false, shader: 0 };
    world.trace(VIEW, camera(launch_id().xy()), &mut path);
    FINISH.call(&mut path.colour);
    image.store(launch_id().xy(), path.colour.extend((path.shader + path.is_shadowed as u32 * 10) as f32));
}

#[miss]
fn sky(#[payload(VIEW)] path: &mut Path, #[shader_record] blue: f32) {
    path.colour += ray_origin() + ray_direction() * blue;
}

#[miss]
fn unblocked(#[payload(SHADOW)] is_blocked: &mut bool) {
    *is_blocked = false;
}

#[closest_hit]
fn matte(
    #[payload(VIEW)] path: &mut Path,
    #[hit_attributes] weights: Vec2,
    #[shader_record] material: Material,
    #[binding(0, 0)] world: &AccelerationStructure,
) {
    let to_light = Ray::new(ray_origin() + ray_direction() * ray_distance(), Vec3::new(0.3, 0.2, 1.0));
    path.is_shadowed = true;
    world.trace(SHADOW, to_light.between(0.01, 10.0).first_hit().skip_closest_hit(), &mut path.is_shadowed);
    path.colour += material.colour + weights.extend(0.0) * material.gain;
    path.shader = 1;
    FINISH.call_at(primitive_id(), &mut path.colour);
}

#[any_hit]
fn stripes(#[hit_attributes] weights: Vec2) -> Verdict {
    if (weights.y * 4.0).fract() < 0.5 { Verdict::Ignore } else { Verdict::Accept }
}

#[intersection]
fn ball(#[output] hits: Hits<Contact>, #[shader_record] radius: f32) {
    let origin = object_ray_origin() - BALLS[primitive_id() as usize];
    let direction = object_ray_direction();
    let middle = -origin.dot(direction) / direction.dot(direction);
    let nearest = origin + direction * middle;
    let square = (radius * radius - nearest.dot(nearest)) / direction.dot(direction);
    if square > 0.0 {
        let distance = middle - square.sqrt();
        hits.report(distance, 5, Contact { normal: (origin + direction * distance) / radius, ball: primitive_id() });
    }
}

#[closest_hit]
fn glossy(#[payload(VIEW)] path: &mut Path, #[hit_attributes] contact: Contact) {
    path.colour = contact.normal;
    path.shader = hit_kind() + contact.ball;
}

#[callable]
fn scale(#[payload(FINISH)] colour: &mut Vec3, #[shader_record] by: f32) {
    *colour *= by;
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn six_stages_share_payloads_attributes_and_records() {
    let types =
        "struct Path { vec3 colour; bool is_shadowed; uint shader; }; struct Contact { vec3 normal; uint ball; };";
    let generation = twin!(
        look,
        "rgen",
        TRACING,
        GLSL_CAMERA,
        IMAGE,
        types,
        "layout(location = 0) rayPayloadEXT Path path;
        layout(location = 0) callableDataEXT vec3 colour;
        void main() {
            path = Path(gl_LaunchSizeEXT / 64.0, false, 0);
            traceRayEXT(world, 0, 255, 0, 2, 0, eye(gl_LaunchIDEXT.xy), 0, DOWN, 100, 0);
            colour = path.colour;
            executeCallableEXT(1, 0);
            imageStore(image, ivec2(gl_LaunchIDEXT.xy), vec4(colour, path.shader + uint(path.is_shadowed) * 10));
        }"
    );
    let view_miss = twin!(
        sky,
        "rmiss",
        TRACING,
        types,
        "rayPayloadInEXT Path path;
        layout(shaderRecordEXT) buffer Record { float blue; };
        void main() { path.colour += gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT * blue; }"
    );
    let shadow_miss =
        twin!(unblocked, "rmiss", TRACING, "rayPayloadInEXT bool is_blocked; void main() { is_blocked = false; }");
    let triangle_hit = twin!(
        matte,
        "rchit",
        TRACING,
        GLSL_CAMERA,
        types,
        "rayPayloadInEXT Path path;
        hitAttributeEXT vec2 weights;
        layout(location = 1) rayPayloadEXT bool is_blocked;
        layout(location = 0) callableDataEXT vec3 colour;
        layout(shaderRecordEXT) buffer Material { vec3 paint; float gain; };
        void main() {
            vec3 at = gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT * gl_HitTEXT;
            uint flags = gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT;
            is_blocked = true;
            traceRayEXT(world, flags, 255, 1, 2, 1, at, 0.01, vec3(0.3, 0.2, 1), 10, 1);
            colour = path.colour + paint + vec3(weights, 0) * gain;
            executeCallableEXT(1 + gl_PrimitiveID, 0);
            path = Path(colour, is_blocked, 1);
        }"
    );
    let any_hit = twin!(
        stripes,
        "rahit",
        TRACING,
        "hitAttributeEXT vec2 weights;
        void main() { if (fract(weights.y * 4) < 0.5) ignoreIntersectionEXT; }"
    );
    let intersection = twin!(
        ball,
        "rint",
        TRACING,
        types,
        "hitAttributeEXT Contact contact;
        layout(shaderRecordEXT) buffer Record { float radius; };
        void main() {
            vec3 origin = gl_ObjectRayOriginEXT - vec3(0.65, gl_PrimitiveID - 0.5, 0.4);
            vec3 direction = gl_ObjectRayDirectionEXT;
            float middle = -dot(origin, direction) / dot(direction, direction);
            vec3 nearest = origin + direction * middle;
            float square = (radius * radius - dot(nearest, nearest)) / dot(direction, direction);
            if (square <= 0) return;
            float t = middle - sqrt(square);
            contact = Contact((origin + direction * t) / radius, gl_PrimitiveID);
            reportIntersectionEXT(t, 5);
        }"
    );
    let ball_hit = twin!(
        glossy,
        "rchit",
        TRACING,
        types,
        "rayPayloadInEXT Path path;
        hitAttributeEXT Contact contact;
        void main() { path.colour = contact.normal, path.shader = gl_HitKindEXT + contact.ball; }"
    );
    let callable = twin!(
        scale,
        "rcall",
        TRACING,
        "callableDataInEXT vec3 colour;
        layout(shaderRecordEXT) buffer Record { float by; };
        void main() { colour *= by; }"
    );
    let twins = [generation, view_miss, shadow_miss, triangle_hit, any_hit, intersection, ball_hit, callable];
    let table = Table {
        generation: Record(&[0], &[]),
        misses: vec![Record(&[1], &[0.75]), Record(&[2], &[])],
        hit_groups: vec![
            Record(&[5, 6], &[0.3]),
            Record(&[5], &[0.3]),
            Record(&[3], &[1.0, 2.0, 3.0, 0.5]),
            Record(&[], &[]),
            Record(&[3, 4], &[4.0, 5.0, 6.0, 2.0]),
            Record(&[4], &[]),
        ],
        callables: vec![Record(&[7], &[0.0]), Record(&[7], &[0.5]), Record(&[7], &[3.0])],
    };
    // The sky, a lit triangle, each ball, and a triangle in shadow.
    assert_eq!(values_of(&compare(TARGET, &[to_image(table)], &twins)[0], 3), [0.0, 1.0, 5.0, 6.0, 11.0]);
}

const SURVEY: RayType<[Vec4; 4]> = RayType::new();

/// The rows take turns at the ways to change a ray.
#[ray_generation]
fn survey(
    #[binding(0, 0)] world: &AccelerationStructure,
    #[binding(0, 1)] out: &mut [[Vec4; 4]],
    #[shader_record] near: f32,
) {
    let pixel = launch_id().xy();
    let ray = camera(pixel).mask(3).between(near, 8.0);
    let ray = match pixel.y % 6 {
        0 => ray.opaque(),
        1 => ray.transparent(),
        2 => ray.cull_back(),
        3 => ray.cull_front(),
        4 => ray.mask(1),
        _ => ray,
    };
    let mut facts = [Vec4::ZERO; 4];
    world.trace(SURVEY, ray, &mut facts);
    out[(pixel.y * launch_size().x + pixel.x) as usize] = facts;
}

#[closest_hit]
fn describe(#[payload(SURVEY)] facts: &mut [Vec4; 4]) {
    let [a, b, c] = hit_triangle();
    let point = object_to_world().transform_point3(Vec3::new(1.0, 2.0, 3.0));
    let back = world_to_object().transform_point3(Vec3::new(3.0, 1.0, 2.0));
    facts[0] += UVec4::new(instance_id(), instance_custom_index(), geometry_index(), primitive_id()).as_vec4();
    facts[1] = (object_ray_origin() + object_ray_direction()).extend(hit_kind() as f32);
    facts[2] = (point + back * 16.0).extend(ray_near());
    facts[3] = (a + b * 2.0 + c * 4.0).extend(ray_distance());
}

/// It lets a ray through the roof and ends one at the floor's second triangle, where nothing else is left to hit.
#[any_hit]
fn sieve(#[payload(SURVEY)] facts: &mut [Vec4; 4]) -> Verdict {
    if primitive_id() == 1 && launch_id().x > 10 {
        facts[0].x = 100.0;
        return Verdict::AcceptAndEnd;
    }
    if instance_id() == 1 || launch_id().x.is_multiple_of(2) { Verdict::Ignore } else { Verdict::Accept }
}

#[miss]
fn describe_miss(#[payload(SURVEY)] facts: &mut [Vec4; 4]) {
    facts[3] = Vec4::new(ray_near(), ray_distance(), 0.0, -1.0);
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_hit_knows_its_ray_instance_and_triangle() {
    let payload = "rayPayloadInEXT vec4 facts[4];";
    let generation = twin!(
        survey,
        "rgen",
        TRACING,
        GLSL_CAMERA,
        "layout(location = 0) rayPayloadEXT vec4 facts[4];
        layout(binding = 1) buffer Out { vec4 all[][4]; };
        layout(shaderRecordEXT) buffer Record { float near; };
        void main() {
            uvec2 pixel = gl_LaunchIDEXT.xy;
            uint flags = uint[](gl_RayFlagsOpaqueEXT, gl_RayFlagsNoOpaqueEXT, gl_RayFlagsCullBackFacingTrianglesEXT,
                gl_RayFlagsCullFrontFacingTrianglesEXT, 0, 0)[pixel.y % 6];
            facts = vec4[](vec4(0), vec4(0), vec4(0), vec4(0));
            traceRayEXT(world, flags, pixel.y % 6 == 4 ? 1 : 3, 0, 0, 0, eye(pixel), near, DOWN, 8, 0);
            all[pixel.y * gl_LaunchSizeEXT.x + pixel.x] = facts;
        }"
    );
    let closest_hit = twin!(
        describe,
        "rchit",
        TRACING,
        "#extension GL_EXT_ray_tracing_position_fetch : require",
        payload,
        "void main() {
            vec3 point = gl_ObjectToWorldEXT * vec4(1, 2, 3, 1), back = gl_WorldToObjectEXT * vec4(3, 1, 2, 1);
            vec3 corners = gl_HitTriangleVertexPositionsEXT[0] + gl_HitTriangleVertexPositionsEXT[1] * 2
                + gl_HitTriangleVertexPositionsEXT[2] * 4;
            facts[0] += vec4(gl_InstanceID, gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID);
            facts[1] = vec4(gl_ObjectRayOriginEXT + gl_ObjectRayDirectionEXT, gl_HitKindEXT);
            facts[2] = vec4(point + back * 16, gl_RayTminEXT);
            facts[3] = vec4(corners, gl_HitTEXT);
        }"
    );
    let any_hit = twin!(
        sieve,
        "rahit",
        TRACING,
        payload,
        "void main() {
            if (gl_PrimitiveID == 1 && gl_LaunchIDEXT.x > 10) {
                facts[0].x = 100;
                terminateRayEXT;
            }
            if (gl_InstanceID == 1 || gl_LaunchIDEXT.x % 2 == 0) ignoreIntersectionEXT;
        }"
    );
    let miss = twin!(
        describe_miss,
        "rmiss",
        TRACING,
        payload,
        "void main() { facts[3] = vec4(gl_RayTminEXT, gl_RayTmaxEXT, 0, -1); }"
    );
    let table = Table {
        generation: Record(&[0], &[0.25]),
        misses: vec![Record(&[3], &[])],
        hit_groups: vec![Record(&[], &[]), Record(&[], &[]), Record(&[1, 2], &[])],
        callables: Vec::new(),
    };
    let pass =
        Pass::new(Work::Trace(table)).bind(0, 0, world()).bind(0, 1, Resource::Storage(Data::Output(16 * 16 * 16)));
    let target = TARGET.with(Capability::RayTracingPositionFetchKHR);
    let pictures = compare(target, &[pass], &[generation, closest_hit, any_hit, miss]);
    for ids in [[0.0, 7.0, 0.0, 0.0], [0.0, 7.0, 1.0, 0.0], [1.0, 9.0, 0.0, 0.0], [100.0, 7.0, 0.0, 1.0]] {
        assert!(pictures[0].pixels().contains(&ids), "no ray has {ids:?}");
    }
}

const RISKY: RayType<Vec4> = RayType::new().hit_groups(0, 1);
const RISKY_CALL: Callable<Vec4> = Callable::new(0);

/// The shaders below panic in the odd rows, each after it has changed something.
#[device]
fn fail() {
    assert!(launch_id().y.is_multiple_of(2));
}

/// The first column has a ray that can't be traced.
#[ray_generation]
fn dare(#[binding(0, 0)] world: &AccelerationStructure, #[binding(0, 1)] image: &mut StorageTexture2d<Vec4>) {
    let mut marks = Vec4::ONE;
    world.trace(RISKY, camera(launch_id().xy()).between(0.0, launch_id().x as f32 * 4.0 - 1.0), &mut marks);
    RISKY_CALL.call(&mut marks);
    image.store(launch_id().xy(), marks);
}

#[miss]
fn failing_miss(#[payload(RISKY)] marks: &mut Vec4) {
    marks.x = 2.0;
    fail();
}

#[closest_hit]
fn failing_hit(#[payload(RISKY)] marks: &mut Vec4) {
    marks.y = ray_distance();
    fail();
}

#[closest_hit]
fn sound_hit(#[payload(RISKY)] marks: &mut Vec4) {
    marks.z = hit_kind() as f32;
}

#[any_hit]
fn failing_any_hit() -> Verdict {
    fail();
    Verdict::Accept
}

/// The second report is beyond the first, so it is refused.
#[intersection]
fn failing_box(#[output] hits: Hits<Vec2>) {
    let first = hits.report(0.7, 3, Vec2::ZERO);
    let second = hits.report(0.8, 4, Vec2::ZERO);
    fail();
    hits.report(0.6, 10 + first as u32 + second as u32 * 2, Vec2::ZERO);
}

#[callable]
fn failing_call(#[payload(RISKY_CALL)] marks: &mut Vec4) {
    marks.w = 5.0;
    fail();
}

#[test]
#[ignore = "needs lavapipe 26, glslang and the validation layers"]
fn a_panic_keeps_the_payload_and_earlier_reports_and_ignores_a_hit() {
    let common = "#extension GL_EXT_ray_tracing : require
        #define FAILS (gl_LaunchIDEXT.y % 2 == 1)";
    let payload = "rayPayloadInEXT vec4 marks;";
    let generation = twin!(
        dare,
        "rgen",
        common,
        GLSL_CAMERA,
        IMAGE,
        "layout(location = 0) rayPayloadEXT vec4 marks;
        layout(location = 0) callableDataEXT vec4 data;
        void main() {
            if (gl_LaunchIDEXT.x == 0) return;
            marks = vec4(1);
            traceRayEXT(world, 0, 255, 0, 1, 0, eye(gl_LaunchIDEXT.xy), 0, DOWN, 100, 0);
            data = marks;
            executeCallableEXT(0, 0);
            imageStore(image, ivec2(gl_LaunchIDEXT.xy), data);
        }"
    );
    let intersection = twin!(
        failing_box,
        "rint",
        common,
        "void main() {
            bool first = reportIntersectionEXT(0.7, 3), second = reportIntersectionEXT(0.8, 4);
            if (!FAILS) reportIntersectionEXT(0.6, 10 + uint(first) + uint(second) * 2);
        }"
    );
    let twins = [
        generation,
        twin!(failing_miss, "rmiss", common, payload, "void main() { if (!FAILS) marks.x = 2; }"),
        twin!(failing_hit, "rchit", common, payload, "void main() { if (!FAILS) marks.y = gl_HitTEXT; }"),
        twin!(sound_hit, "rchit", common, payload, "void main() { marks.z = gl_HitKindEXT; }"),
        twin!(failing_any_hit, "rahit", common, "void main() { if (FAILS) ignoreIntersectionEXT; }"),
        intersection,
        twin!(failing_call, "rcall", common, "callableDataInEXT vec4 marks; void main() { if (!FAILS) marks.w = 5; }"),
    ];
    let table = Table {
        generation: Record(&[0], &[]),
        misses: vec![Record(&[1], &[])],
        hit_groups: vec![Record(&[3, 5], &[]), Record(&[], &[]), Record(&[2], &[]), Record(&[3, 4], &[])],
        callables: vec![Record(&[6], &[])],
    };
    let picture = &compare(TARGET, &[to_image(table)], &twins)[0];
    // The first column, what is unchanged, the first and the last report, and the front of the pane.
    assert_eq!(values_of(picture, 2), [0.0, 1.0, 3.0, 11.0, 254.0]);
    assert_eq!([14, 15].map(|y| picture.at(15, y)), [[2.0, 1.0, 1.0, 5.0], [1.0; 4]]);
}
