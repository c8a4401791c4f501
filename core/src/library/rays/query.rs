//! Ray queries. Each call has a query of its own, which it runs to the end.

use super::Ray;
use crate::ir::OpHandle;
use crate::ir::constraints::AnyType;
use crate::library::convert::Copied;
use crate::library::op_types::OpArgument;
use crate::shadow::{Intrinsic, OpParameter};
use crate::spirv::{self, RayQueryCandidateIntersectionType, RayQueryCommittedIntersectionType, RayQueryIntersection};
use glam::{Vec2, Vec3};
use spirula_compiler::stage::StageCall;
use spirula_device::AccelerationStructure;
use spirula_macros::{library, op};

const CANDIDATE: u32 = RayQueryIntersection::RayQueryCandidateIntersectionKHR.word();
const COMMITTED: u32 = RayQueryIntersection::RayQueryCommittedIntersectionKHR.word();
const CANDIDATE_TRIANGLE: u32 = RayQueryCandidateIntersectionType::RayQueryCandidateIntersectionTriangleKHR.word();
const COMMITTED_TRIANGLE: u32 = RayQueryCommittedIntersectionType::RayQueryCommittedIntersectionTriangleKHR.word();

/// Where a ray meets a triangle.
#[library]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Hit {
    /// How far along the ray it is.
    pub distance: f32,
    /// The weights of the triangle's second and third corners there.
    pub barycentrics: Vec2,
    /// The index of the triangle in its geometry.
    pub primitive: u32,
    /// The index of that in its bottom-level structure.
    pub geometry: u32,
    /// The index of the instance in the scene.
    pub instance: u32,
    /// The number that the host gave to the instance.
    pub custom_index: u32,
    /// Whether the ray meets the counter-clockwise side, in the object's space.
    pub is_front: bool,
}

/// In a kernel, the index of its variable.
#[derive(Clone, Copy)]
struct Query;

impl Copied for Query {}

#[diagnostic::do_not_recommend]
impl OpArgument for Query {
    type Declared = AnyType;
    const PARAMETER: OpParameter = OpParameter::Query;
}

#[library(intrinsic = Intrinsic::Stage(StageCall::NewQuery))]
#[track_caller]
fn new_query() -> Query {
    panic!("only a launched kernel or shader can trace a ray")
}

#[op(is = spirv::RayQueryInitializeKHR)]
#[allow(clippy::too_many_arguments, reason = "they are the op's")]
fn initialize(
    query: Query,
    scene: &AccelerationStructure,
    flags: u32,
    mask: u32,
    origin: Vec3,
    near: f32,
    direction: Vec3,
    far: f32,
);

#[op(is = spirv::RayQueryProceedKHR)]
fn proceed(query: Query) -> bool;

#[op(is = spirv::RayQueryConfirmIntersectionKHR)]
fn confirm(query: Query);

#[op(is = O)]
fn ask<O: OpHandle, R>(query: Query, intersection: u32) -> R;

#[library]
fn hit_of(query: Query, which: u32) -> Hit {
    Hit {
        distance: ask::<spirv::RayQueryGetIntersectionTKHR, f32>(query, which),
        barycentrics: ask::<spirv::RayQueryGetIntersectionBarycentricsKHR, Vec2>(query, which),
        primitive: ask::<spirv::RayQueryGetIntersectionPrimitiveIndexKHR, u32>(query, which),
        geometry: ask::<spirv::RayQueryGetIntersectionGeometryIndexKHR, u32>(query, which),
        instance: ask::<spirv::RayQueryGetIntersectionInstanceIdKHR, u32>(query, which),
        custom_index: ask::<spirv::RayQueryGetIntersectionInstanceCustomIndexKHR, u32>(query, which),
        is_front: ask::<spirv::RayQueryGetIntersectionFrontFaceKHR, bool>(query, which),
    }
}

#[library]
fn kind_of(query: Query, which: u32) -> u32 {
    ask::<spirv::RayQueryGetIntersectionTypeKHR, u32>(query, which)
}

/// Shows `visit` each candidate that is not opaque.
#[library]
fn traverse(scene: &AccelerationStructure, ray: Ray, mut visit: impl FnMut(Query)) -> Query {
    let query = new_query();
    initialize(query, scene, ray.checked_flags(), ray.mask, ray.origin, ray.near, ray.direction, ray.far);
    while proceed(query) {
        visit(query);
    }
    query
}

#[library]
fn outcome(query: Query) -> Option<Hit> {
    if kind_of(query, COMMITTED) == COMMITTED_TRIANGLE { Some(hit_of(query, COMMITTED)) } else { None }
}

/// The ray queries of an [`AccelerationStructure`]. They see triangles alone, and panic for a ray that Vulkan doesn't allow.
#[library]
pub trait RayQueries {
    /// The closest triangle that `ray` meets.
    fn closest_hit(&self, ray: Ray) -> Option<Hit>;

    /// The closest of those that `accept` is true for. It sees candidates in any order, and may see one twice.
    fn closest_hit_where<F: FnMut(Hit) -> bool>(&self, ray: Ray, accept: F) -> Option<Hit>;

    /// Whether `ray` meets any triangle.
    fn is_hit(&self, ray: Ray) -> bool;
}

#[library]
impl RayQueries for AccelerationStructure {
    #[requires(RayQueryKHR)]
    fn closest_hit(&self, ray: Ray) -> Option<Hit> {
        outcome(traverse(self, ray.opaque(), |_| {}))
    }

    #[requires(RayQueryKHR)]
    fn closest_hit_where<F: FnMut(Hit) -> bool>(&self, ray: Ray, mut accept: F) -> Option<Hit> {
        outcome(traverse(self, ray.transparent(), |query| {
            if kind_of(query, CANDIDATE) == CANDIDATE_TRIANGLE && accept(hit_of(query, CANDIDATE)) {
                confirm(query);
            }
        }))
    }

    #[requires(RayQueryKHR)]
    fn is_hit(&self, ray: Ray) -> bool {
        kind_of(traverse(self, ray.opaque().first_hit(), |_| {}), COMMITTED) == COMMITTED_TRIANGLE
    }
}
