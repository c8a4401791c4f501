//! The built-in inputs of a ray-tracing pipeline.

use crate::library::convert::Copied;
use crate::library::op_types::OpValue;
use crate::library::stages::{built_in, built_ins};
use crate::shadow::{OpaqueType, Outcome, ScalarType};
use crate::spirv::{self, BuiltIn, types};
use glam::{Mat4, UVec3, Vec3};
use spirula_macros::{library, op};

built_ins! {
    /// The position of this invocation in the launch of rays.
    launch_id -> UVec3 = LAUNCH_ID LaunchIdKHR
        in RayGenerationStage | IntersectionStage | AnyHitStage | ClosestHitStage | MissStage | CallableStage;
    /// The size of that launch.
    launch_size -> UVec3 = LAUNCH_SIZE LaunchSizeKHR
        in RayGenerationStage | IntersectionStage | AnyHitStage | ClosestHitStage | MissStage | CallableStage;
    /// Where the ray starts, in the world.
    ray_origin -> Vec3 = RAY_ORIGIN WorldRayOriginKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage | MissStage;
    /// Its direction, in the world.
    ray_direction -> Vec3 = RAY_DIRECTION WorldRayDirectionKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage | MissStage;
    /// The least distance at which it can hit.
    ray_near -> f32 = RAY_NEAR RayTminKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage | MissStage;
    /// The distance of the hit, or else the greatest that still counts.
    ray_distance -> f32 = RAY_DISTANCE RayTmaxKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage | MissStage;
    /// Where the ray starts, in the space of the instance.
    object_ray_origin -> Vec3 = OBJECT_RAY_ORIGIN ObjectRayOriginKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage;
    /// Its direction, in that space.
    object_ray_direction -> Vec3 = OBJECT_RAY_DIRECTION ObjectRayDirectionKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage;
    /// The index of the instance in the scene.
    instance_id -> u32 = INSTANCE_ID InstanceId
        in IntersectionStage | AnyHitStage | ClosestHitStage;
    /// The number that the host gave to the instance.
    instance_custom_index -> u32 = INSTANCE_CUSTOM_INDEX InstanceCustomIndexKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage;
    /// The index of the geometry in its bottom-level structure.
    geometry_index -> u32 = GEOMETRY_INDEX RayGeometryIndexKHR
        in IntersectionStage | AnyHitStage | ClosestHitStage;
    /// What the intersection shader reported, or 254 for the front of a triangle and 255 for its back.
    hit_kind -> u32 = HIT_KIND HitKindKHR
        in AnyHitStage | ClosestHitStage;
}

const OBJECT_TO_WORLD: u32 = BuiltIn::ObjectToWorldKHR.word();
const WORLD_TO_OBJECT: u32 = BuiltIn::WorldToObjectKHR.word();
const TRIANGLE: u32 = BuiltIn::HitTriangleVertexPositionsKHR.word();

/// The `N` points of a built-in: an array of three, or a matrix of four.
#[derive(Clone, Copy)]
struct Points<const N: u32>;

impl<const N: u32> Copied for Points<N> {}

impl<const N: u32> OpValue for Points<N> {
    const OUTCOME: Outcome = Outcome::Scalar(ScalarType::Opaque(&OpaqueType::new::<Self>(|module| {
        let point = Vec3::OUTCOME.declare(module);
        let length = module.constant(N);
        match N {
            3 => module.intern(types::Array { element: point, length }),
            _ => module.intern(types::Matrix { column: point, count: N }),
        }
    })));
}

#[op(is = spirv::CompositeExtract)]
fn point<All>(all: All, index: u32) -> Vec3;

#[library]
fn transform(word: u32) -> Mat4 {
    let columns: Points<4> = built_in(word);
    let column = |index: u32, w: f32| point(columns, index).extend(w);
    Mat4::from_cols(column(0, 0.0), column(1, 0.0), column(2, 0.0), column(3, 1.0))
}

/// The transform from the space of the instance to the world.
#[library]
#[requires(IntersectionStage | AnyHitStage | ClosestHitStage)]
#[track_caller]
pub fn object_to_world() -> Mat4 {
    transform(OBJECT_TO_WORLD)
}

/// The transform from the world to the space of the instance.
#[library]
#[requires(IntersectionStage | AnyHitStage | ClosestHitStage)]
#[track_caller]
pub fn world_to_object() -> Mat4 {
    transform(WORLD_TO_OBJECT)
}

/// The corners of the triangle that was hit, in the space of the instance.
#[library]
#[requires((AnyHitStage | ClosestHitStage) + RayTracingPositionFetchKHR)]
#[track_caller]
pub fn hit_triangle() -> [Vec3; 3] {
    let corners: Points<3> = built_in(TRIANGLE);
    [point(corners, 0), point(corners, 1), point(corners, 2)]
}
