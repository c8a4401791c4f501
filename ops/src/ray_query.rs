//! Tracing a ray step by step, inside any shader.

use crate::ray_tracing::flag_needs;
use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Effect, prefix = "spirv.KHR", arguments(ray_query: PointerTo<RayQuery>),
    availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)),
)]
struct Traversal;

#[op_family(
    family = Core, prefix = "spirv.KHR", arguments(ray_query: PointerTo<RayQuery>), results(result: Int32),
    availability(extensions(SPV_KHR_ray_query), capabilities(RayQueryKHR)),
)]
struct OfRay;

#[op_family(
    family = OfRay, arguments(ray_query: PointerTo<RayQuery>, intersection: ById<RayQueryIntersection>),
    verify = intersection_is_constant,
)]
struct OfHit;

#[dialect]
mod declared {
    use super::*;

    /// Starts a query for a ray.
    #[op(
        family = Traversal, opcode = 4473,
        arguments(
            ray_query: PointerTo<RayQuery>, accel: AccelerationStructure, ray_flags: Int32, cull_mask: Int32,
            ray_origin: Point, ray_t_min: Float32, ray_direction: Point, ray_t_max: Float32,
        ),
        needs = flag_needs,
    )]
    pub struct RayQueryInitializeKHR;
    /// Goes on to the next candidate, and says whether there is one.
    #[op(family = OfRay, opcode = 4477, results(result: Bool))]
    pub struct RayQueryProceedKHR;
    /// Accepts the candidate triangle.
    #[op(family = Traversal, opcode = 4476)]
    pub struct RayQueryConfirmIntersectionKHR;
    /// Accepts a hit in the candidate box, at the distance `hit_t`.
    #[op(family = Traversal, opcode = 4475, arguments(ray_query: PointerTo<RayQuery>, hit_t: Float32))]
    pub struct RayQueryGenerateIntersectionKHR;
    /// Looks for no more candidates.
    #[op(family = Traversal, opcode = 4474)]
    pub struct RayQueryTerminateKHR;

    /// The least distance at which the ray can hit.
    #[op(family = OfRay, opcode = 6016, results(result: Float32))]
    pub struct RayQueryGetRayTMinKHR;
    /// The `RayFlags` of the ray.
    #[op(family = OfRay, opcode = 6017)]
    pub struct RayQueryGetRayFlagsKHR;
    /// The direction of the ray in the world.
    #[op(family = OfRay, opcode = 6029, results(result: Point))]
    pub struct RayQueryGetWorldRayDirectionKHR;
    /// The origin of the ray in the world.
    #[op(family = OfRay, opcode = 6030, results(result: Point))]
    pub struct RayQueryGetWorldRayOriginKHR;
    /// Whether the candidate box is opaque.
    #[op(family = OfRay, opcode = 6026, results(result: Bool))]
    pub struct RayQueryGetIntersectionCandidateAABBOpaqueKHR;

    /// A `RayQueryCandidateIntersectionType` or a `RayQueryCommittedIntersectionType`.
    #[op(family = OfHit, opcode = 4479)]
    pub struct RayQueryGetIntersectionTypeKHR;
    /// The distance to the hit.
    #[op(family = OfHit, opcode = 6018, results(result: Float32))]
    pub struct RayQueryGetIntersectionTKHR;
    /// The index that the application gave to the instance that was hit.
    #[op(family = OfHit, opcode = 6019)]
    pub struct RayQueryGetIntersectionInstanceCustomIndexKHR;
    /// The position of the instance that was hit.
    #[op(family = OfHit, opcode = 6020)]
    pub struct RayQueryGetIntersectionInstanceIdKHR;
    /// The position of the geometry that was hit, in its instance.
    #[op(family = OfHit, opcode = 6022)]
    pub struct RayQueryGetIntersectionGeometryIndexKHR;
    /// The position of the primitive that was hit, in its geometry.
    #[op(family = OfHit, opcode = 6023)]
    pub struct RayQueryGetIntersectionPrimitiveIndexKHR;
    /// The direction of the ray, in the space of the instance.
    #[op(family = OfHit, opcode = 6027, results(result: Point))]
    pub struct RayQueryGetIntersectionObjectRayDirectionKHR;
    /// The origin of the ray, in the space of the instance.
    #[op(family = OfHit, opcode = 6028, results(result: Point))]
    pub struct RayQueryGetIntersectionObjectRayOriginKHR;
    /// The transform from the space of the instance to the world.
    #[op(family = OfHit, opcode = 6031, results(result: Transform))]
    pub struct RayQueryGetIntersectionObjectToWorldKHR;
    /// The transform from the world to the space of the instance.
    #[op(family = OfHit, opcode = 6032, results(result: Transform))]
    pub struct RayQueryGetIntersectionWorldToObjectKHR;
    /// Where the shaders of the instance start in the binding table.
    #[op(family = OfHit, opcode = 6021)]
    pub struct RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR;
    /// The weights of the second and third corners of the triangle at the hit.
    #[op(family = OfHit, opcode = 6024, results(result: VectorOf<Float32, 2>))]
    pub struct RayQueryGetIntersectionBarycentricsKHR;
    /// Whether the ray hit the front of the triangle.
    #[op(family = OfHit, opcode = 6025, results(result: Bool))]
    pub struct RayQueryGetIntersectionFrontFaceKHR;
    /// The corners of the triangle, in the space of the instance.
    #[op(
        family = OfHit, opcode = 5340, results(result: Triangle),
        availability(min_version = None, capabilities(RayQueryPositionFetchKHR)),
    )]
    pub struct RayQueryGetIntersectionTriangleVertexPositionsKHR;
}

pub(crate) fn intersection_is_constant(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "intersection")
}
