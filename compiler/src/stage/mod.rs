//! The stages of a pipeline, and the ways in which values pass between them.

mod groups;
mod links;
mod passage;
mod ports;

pub use groups::{Group, locate};
pub use passage::Passage;
pub(crate) use ports::StageVariable;
pub use ports::{MeshOutput, Port, StageCall, StripOutput};

use spirula_ops::{BuiltIn, ExecutionModel};
use spirula_runtime::{Capability, Target};

/// All that differs between stages, but for the values that they take and give.
pub(crate) struct StageRow {
    pub model: ExecutionModel,
    atom: Capability,
    /// A built-in that no driver knows when it compiles the stage, unless the stage has workgroups to count.
    pub unknown: Option<BuiltIn>,
}

macro_rules! stages {
    ($($(#[$doc:meta])* $name:ident: $model:ident, $atom:ident, $unknown:expr;)*) => {
        /// What an entry point is run for. Those of one pipeline are in its order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Stage {$($(#[$doc])* $name,)*}

        impl Stage {
            pub(crate) const fn row(self) -> StageRow {
                use BuiltIn::*;
                match self {$(
                    Self::$name => StageRow { model: ExecutionModel::$model, atom: Capability::$atom, unknown: $unknown },
                )*}
            }
        }
    };
}

stages! {
    /// Each invocation of a launch.
    Compute: GLCompute, ComputeStage, None;
    /// Each vertex.
    Vertex: Vertex, VertexStage, Some(InstanceIndex);
    /// Each control point that a patch gets.
    TessellationControl: TessellationControl, TessellationControlStage, Some(PrimitiveId);
    /// Each vertex that the tessellator makes.
    TessellationEvaluation: TessellationEvaluation, TessellationEvaluationStage, Some(PrimitiveId);
    /// Each primitive.
    Geometry: Geometry, GeometryStage, Some(PrimitiveId);
    /// Each invocation of a workgroup that starts mesh workgroups.
    Task: TaskEXT, TaskStage, None;
    /// Each invocation of a workgroup that makes a mesh.
    Mesh: MeshEXT, MeshStage, None;
    /// Each fragment.
    Fragment: Fragment, FragmentStage, Some(FragCoord);
    /// Each invocation of a launch of rays.
    RayGeneration: RayGenerationKHR, RayGenerationStage, Some(LaunchIdKHR);
    /// Each box that a ray meets.
    Intersection: IntersectionKHR, IntersectionStage, Some(LaunchIdKHR);
    /// Each candidate for a hit.
    AnyHit: AnyHitKHR, AnyHitStage, Some(LaunchIdKHR);
    /// The hit that a ray ends with.
    ClosestHit: ClosestHitKHR, ClosestHitStage, Some(LaunchIdKHR);
    /// A ray that hits nothing.
    Miss: MissKHR, MissStage, Some(LaunchIdKHR);
    /// A call from another shader of a ray-tracing pipeline.
    Callable: CallableKHR, CallableStage, Some(LaunchIdKHR);
}

impl Stage {
    /// The descriptor set of its bindings, unless they are pinned.
    pub const fn group(self) -> u32 {
        matches!(self, Self::Fragment) as u32
    }

    /// The atom that code in this stage has.
    pub const fn atom(self) -> Capability {
        self.row().atom
    }

    /// What `target` has in this stage.
    pub(crate) fn narrow(self, target: &Target) -> Target {
        let has_subgroups = match self {
            Self::Fragment => target.features().fragment_subgroups,
            _ => self.has_workgroups() || target.features().vertex_subgroups,
        };
        if has_subgroups { target.clone() } else { target.clone().without(Capability::GroupNonUniform) }
    }

    pub(crate) const fn is_kernel(self) -> bool {
        matches!(self, Self::Compute)
    }

    pub(crate) const fn has_workgroups(self) -> bool {
        self.row().unknown.is_none()
    }
}
