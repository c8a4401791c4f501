//! The built-in inputs that a plain pair of shaders seldom needs.

use super::{built_in, built_ins};
use glam::{Vec2, Vec3};
use spirula_macros::library;

built_ins! {
    /// The control point that this invocation makes, or its index among the `invocations` of a geometry shader.
    invocation_id -> u32 = INVOCATION_ID InvocationId in TessellationControlStage | GeometryStage;
    /// Where this vertex is in its patch: the weights of a triangle's corners, or else `x` and `y` from 0 to 1.
    tessellation_coord -> Vec3 = TESS_COORD TessCoord in TessellationEvaluationStage;
    /// The index of this patch or primitive in its draw, or of the primitive that a ray meets in its geometry.
    primitive_id -> u32 = PRIMITIVE_ID PrimitiveId in TessellationControlStage | TessellationEvaluationStage
        | GeometryStage | FragmentStage | IntersectionStage | AnyHitStage | ClosestHitStage;
    /// The view that is being drawn, in a render pass with several.
    view_index -> u32 = VIEW_INDEX ViewIndex in VertexStage | TessellationControlStage | TessellationEvaluationStage
        | GeometryStage | MeshStage | FragmentStage;
    /// The index of this draw among those of one command.
    draw_index -> u32 = DRAW_INDEX DrawIndex in VertexStage | TaskStage | MeshStage;
    /// The first vertex of this draw, or what it adds to each index.
    base_vertex -> u32 = BASE_VERTEX BaseVertex in VertexStage;
    /// The first instance of this draw.
    base_instance -> u32 = BASE_INSTANCE BaseInstance in VertexStage;
    /// Where this fragment is in its point, from 0 to 1 from the top left.
    point_coord -> Vec2 = POINT_COORD PointCoord in FragmentStage;
    /// The sample that is being shaded. A shader that asks runs once for each.
    sample_index -> u32 = SAMPLE_ID SampleId in FragmentStage;
    /// Where that sample is in its pixel, from 0 to 1. A shader that asks runs once for each.
    sample_position -> Vec2 = SAMPLE_POSITION SamplePosition in FragmentStage;
    /// The size of this fragment, as `gl_ShadingRateEXT`: 1 or 2 if it is 2 or 4 pixels high, plus 4 or 8 if as wide.
    shading_rate -> u32 = SHADING_RATE ShadingRateKHR in FragmentStage;
    /// The layer of the targets that this fragment is in.
    layer -> u32 = LAYER Layer in FragmentStage;
    /// The viewport that this fragment is in.
    viewport_index -> u32 = VIEWPORT_INDEX ViewportIndex in FragmentStage;
}
