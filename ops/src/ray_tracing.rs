//! Tracing rays through a pipeline of shaders.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Bare, prefix = "spirv.KHR", traits(Terminator),
    availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR)),
)]
struct Verdict;

#[dialect]
mod declared {
    use super::*;

    /// Traces a ray, and runs the shaders of what it meets. They share `payload`.
    #[op(
        family = Effect, prefix = "spirv.KHR", opcode = 4445,
        arguments(
            accel: AccelerationStructure, ray_flags: Int32, cull_mask: Int32, sbt_offset: Int32, sbt_stride: Int32,
            miss_index: Int32, ray_origin: Point, ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32,
            payload: RayPayload,
        ),
        availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR)), needs = flag_needs,
    )]
    pub struct TraceRayKHR;
    /// Runs the callable shader at `sbt_index` of the binding table.
    #[op(
        family = Effect, prefix = "spirv.KHR", opcode = 4446, arguments(sbt_index: UInt32, callable_data: CallableData),
        availability(extensions(SPV_KHR_ray_tracing), capabilities(RayTracingKHR)),
    )]
    pub struct ExecuteCallableKHR;
    /// The acceleration structure at an address.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4447, traits(Pure),
        arguments(address: Either<Unsigned<IntOfWidth<64>>, VectorOf<UInt32, 2>>),
        results(result: AccelerationStructure),
        availability(extensions(SPV_KHR_ray_tracing, SPV_KHR_ray_query), capabilities(RayTracingKHR, RayQueryKHR)),
    )]
    pub struct ConvertUToAccelerationStructureKHR;
    /// Offers a hit at the distance `hit`, and says whether it was accepted.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 5334, arguments(hit: Float32, hit_kind: UInt32),
        results(result: Bool),
        availability(extensions(SPV_NV_ray_tracing, SPV_KHR_ray_tracing), capabilities(RayTracingNV, RayTracingKHR)),
    )]
    pub struct ReportIntersectionKHR;
    /// Ends an any-hit shader, and rejects the hit.
    #[op(family = Verdict, opcode = 4448)]
    pub struct IgnoreIntersectionKHR;
    /// Ends an any-hit shader, accepts the hit, and looks for no other.
    #[op(family = Verdict, opcode = 4449)]
    pub struct TerminateRayKHR;
}

/// The flags are a plain integer, so only a constant shows that they ask for opacity micromaps.
pub(crate) fn flag_needs(module: &Module, op: Op) -> Vec<Availability> {
    let flag = RayFlags::ForceOpacityMicromap2StateKHR.word();
    let is_set = known(module, op, "ray_flags").is_some_and(|flags| flags & u64::from(flag) != 0);
    if is_set { vec![Availability::any_of(&[Capability::RayTracingOpacityMicromapKHR])] } else { Vec::new() }
}
