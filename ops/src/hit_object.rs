//! Tracing a ray apart from shading its hit, so that the device can regroup invocations in between.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Effect, prefix = "spirv.EXT", availability(min_version = None, capabilities(ShaderInvocationReorderEXT)),
    verify = hint_has_bits,
)]
struct Step;

#[op_family(
    family = Core, prefix = "spirv.EXT", arguments(hit_object: PointerTo<HitObject>), results(result: Int32),
    availability(min_version = None, capabilities(ShaderInvocationReorderEXT)),
)]
struct OfHit;

#[dialect]
mod declared {
    use super::*;

    /// Traces a ray and records the outcome, but runs no closest-hit or miss shader.
    #[op(
        family = Step, opcode = 5316,
        arguments(
            hit_object: PointerTo<HitObject>, acceleration_structure: AccelerationStructure, ray_flags: Int32,
            cull_mask: Int32, sbt_offset: Int32, sbt_stride: Int32, miss_index: Int32, ray_origin: Point,
            ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32, payload: RayPayload,
        ),
    )]
    pub struct HitObjectTraceRayEXT;
    /// A `HitObjectTraceRayEXT` at a time within the frame.
    #[op(
        family = Step, opcode = 5317,
        arguments(
            hit_object: PointerTo<HitObject>, acceleration_structure: AccelerationStructure, ray_flags: Int32,
            cull_mask: Int32, sbt_offset: Int32, sbt_stride: Int32, miss_index: Int32, ray_origin: Point,
            ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32, current_time: Float32, payload: RayPayload,
        ),
        availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)),
    )]
    pub struct HitObjectTraceRayMotionEXT;
    /// Records the hit that a ray query has committed to.
    #[op(
        family = Step, opcode = 5304,
        arguments(
            hit_object: PointerTo<HitObject>, ray_query: PointerTo<RayQuery>, sbt_record_index: Int32,
            hit_object_attributes: HitAttributes, hit_kind: Optional<UInt32>,
        ),
    )]
    pub struct HitObjectRecordFromQueryEXT;
    /// Records a miss, and traces nothing.
    #[op(
        family = Step, opcode = 5305,
        arguments(
            hit_object: PointerTo<HitObject>, ray_flags: Int32, miss_index: Int32, ray_origin: Point, ray_tmin: Float32,
            ray_direction: Point, ray_tmax: Float32,
        ),
    )]
    pub struct HitObjectRecordMissEXT;
    /// A `HitObjectRecordMissEXT` at a time within the frame.
    #[op(
        family = Step, opcode = 5306,
        arguments(
            hit_object: PointerTo<HitObject>, ray_flags: Int32, miss_index: Int32, ray_origin: Point, ray_tmin: Float32,
            ray_direction: Point, ray_tmax: Float32, current_time: Float32,
        ),
        availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)),
    )]
    pub struct HitObjectRecordMissMotionEXT;
    /// Records neither a hit nor a miss.
    #[op(family = Step, opcode = 5318, arguments(hit_object: PointerTo<HitObject>))]
    pub struct HitObjectRecordEmptyEXT;
    /// Changes which shader the object runs.
    #[op(family = Step, opcode = 5309, arguments(hit_object: PointerTo<HitObject>, sbt_record_index: Int32))]
    pub struct HitObjectSetShaderBindingTableRecordIndexEXT;
    /// Copies the attributes of the hit to a variable.
    #[op(
        family = Step, opcode = 5321, arguments(hit_object: PointerTo<HitObject>, hit_object_attribute: HitAttributes),
    )]
    pub struct HitObjectGetAttributesEXT;
    /// Runs the closest-hit or miss shader of the object.
    #[op(family = Step, opcode = 5319, arguments(hit_object: PointerTo<HitObject>, payload: RayPayload))]
    pub struct HitObjectExecuteShaderEXT;

    /// Regroups invocations by the low `bits` bits of `hint`.
    #[op(family = Step, opcode = 5314, arguments(hint: Int32, bits: Int32))]
    pub struct ReorderThreadWithHintEXT;
    /// Regroups invocations by what they hit, and then by the hint.
    #[op(
        family = Step, opcode = 5315,
        arguments(hit_object: PointerTo<HitObject>, hint: Optional<Int32>, bits: Optional<Int32>),
    )]
    pub struct ReorderThreadWithHitObjectEXT;
    /// Regroups invocations, and then runs the shader of the object.
    #[op(
        family = Step, opcode = 5310,
        arguments(hit_object: PointerTo<HitObject>, payload: RayPayload, hint: Optional<Int32>, bits: Optional<Int32>),
    )]
    pub struct HitObjectReorderExecuteShaderEXT;
    /// Traces a ray, regroups invocations, and runs the shader of the outcome.
    #[op(
        family = Step, opcode = 5311,
        arguments(
            hit_object: PointerTo<HitObject>, acceleration_structure: AccelerationStructure, ray_flags: Int32,
            cull_mask: Int32, sbt_offset: Int32, sbt_stride: Int32, miss_index: Int32, ray_origin: Point,
            ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32, payload: RayPayload, hint: Optional<Int32>,
            bits: Optional<Int32>,
        ),
    )]
    pub struct HitObjectTraceReorderExecuteEXT;
    /// A `HitObjectTraceReorderExecuteEXT` at a time within the frame.
    #[op(
        family = Step, opcode = 5312,
        arguments(
            hit_object: PointerTo<HitObject>, acceleration_structure: AccelerationStructure, ray_flags: Int32,
            cull_mask: Int32, sbt_offset: Int32, sbt_stride: Int32, miss_index: Int32, ray_origin: Point,
            ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32, current_time: Float32, payload: RayPayload,
            hint: Optional<Int32>, bits: Optional<Int32>,
        ),
        availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)),
    )]
    pub struct HitObjectTraceMotionReorderExecuteEXT;

    /// Whether the object holds neither a hit nor a miss.
    #[op(family = OfHit, opcode = 5350, results(result: Bool))]
    pub struct HitObjectIsEmptyEXT;
    /// Whether the object holds a hit.
    #[op(family = OfHit, opcode = 5351, results(result: Bool))]
    pub struct HitObjectIsHitEXT;
    /// Whether the object holds a miss.
    #[op(family = OfHit, opcode = 5352, results(result: Bool))]
    pub struct HitObjectIsMissEXT;
    /// The least distance at which the ray can hit.
    #[op(family = OfHit, opcode = 5347, results(result: Float32))]
    pub struct HitObjectGetRayTMinEXT;
    /// The `RayFlags` of the ray.
    #[op(family = OfHit, opcode = 5308)]
    pub struct HitObjectGetRayFlagsEXT;
    /// The direction of the ray in the world.
    #[op(family = OfHit, opcode = 5329, results(result: Point))]
    pub struct HitObjectGetWorldRayDirectionEXT;
    /// The origin of the ray in the world.
    #[op(family = OfHit, opcode = 5330, results(result: Point))]
    pub struct HitObjectGetWorldRayOriginEXT;
    /// The distance to the hit, or else the reach of the ray.
    #[op(family = OfHit, opcode = 5333, results(result: Float32))]
    pub struct HitObjectGetRayTMaxEXT;
    /// The time of the ray within the frame.
    #[op(
        family = OfHit, opcode = 5320, results(result: Float32),
        availability(min_version = None, capabilities(ShaderInvocationReorderEXT, RayTracingMotionBlurNV)),
    )]
    pub struct HitObjectGetCurrentTimeEXT;
    /// The kind of the hit, as the intersection shader or the triangle reported it.
    #[op(family = OfHit, opcode = 5322)]
    pub struct HitObjectGetHitKindEXT;
    /// The index that the application gave to the instance that was hit.
    #[op(family = OfHit, opcode = 5326)]
    pub struct HitObjectGetInstanceCustomIndexEXT;
    /// The position of the instance that was hit.
    #[op(family = OfHit, opcode = 5325)]
    pub struct HitObjectGetInstanceIdEXT;
    /// The position of the geometry that was hit, in its instance.
    #[op(family = OfHit, opcode = 5324)]
    pub struct HitObjectGetGeometryIndexEXT;
    /// The position of the primitive that was hit, in its geometry.
    #[op(family = OfHit, opcode = 5323)]
    pub struct HitObjectGetPrimitiveIndexEXT;
    /// The direction of the ray, in the space of the instance.
    #[op(family = OfHit, opcode = 5328, results(result: Point))]
    pub struct HitObjectGetObjectRayDirectionEXT;
    /// The origin of the ray, in the space of the instance.
    #[op(family = OfHit, opcode = 5327, results(result: Point))]
    pub struct HitObjectGetObjectRayOriginEXT;
    /// The transform from the space of the instance to the world.
    #[op(family = OfHit, opcode = 5331, results(result: Transform))]
    pub struct HitObjectGetObjectToWorldEXT;
    /// The transform from the world to the space of the instance.
    #[op(family = OfHit, opcode = 5332, results(result: Transform))]
    pub struct HitObjectGetWorldToObjectEXT;
    /// The corners of the triangle, in the space of the instance.
    #[op(family = OfHit, opcode = 5307, results(result: Triangle))]
    pub struct HitObjectGetIntersectionTriangleVertexPositionsEXT;
    /// Where the shader of the object is in the binding table.
    #[op(family = OfHit, opcode = 5348)]
    pub struct HitObjectGetShaderBindingTableRecordIndexEXT;
    /// The address of the data that the binding table holds for the shader.
    #[op(family = OfHit, opcode = 5349, results(result: VectorOf<Int32, 2>))]
    pub struct HitObjectGetShaderRecordBufferHandleEXT;
}

pub(crate) fn hint_has_bits(module: &Module, op: Op) -> Result<(), String> {
    let [hint, bits] = ["hint", "bits"].map(|name| named(module, op, name).is_some());
    rule(hint == bits, "`hint` and `bits` must be given together")
}
