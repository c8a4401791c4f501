//! The type of each built-in variable in Vulkan, and the stages that read and write it.

use super::Verifier;
use super::stages::RAY_TRACING;
use crate::analysis::inspect::*;
use crate::availability::of_interface::borrowed_with;
use crate::availability::one_of;
use crate::builtin::types::Matrix;
use crate::builtin::{BuiltIn, Decoration, EntryPoint, ExecutionModel, StorageClass};
use crate::ir::{Capability, Module, Op, Scalar, Subject, Type};
use ExecutionModel::*;
use hashbrown::HashSet;

type Models = &'static [ExecutionModel];

#[derive(Clone, Copy)]
enum Shape {
    /// A scalar or a vector with this many components.
    Lanes(Scalar, u32),
    /// An array of scalars or vectors, which may have to have a length.
    Array(Scalar, u32, Option<u64>),
    /// Four columns of three floats.
    Transform,
}

const INT: Scalar = Scalar::Int(32);
const FLOAT: Scalar = Scalar::Float(32);

impl Shape {
    fn fits(self, module: &Module, ty: Type) -> bool {
        match self {
            Self::Lanes(scalar, lanes) => module.lane_scalar(ty) == Some(scalar) && module.lanes(ty) == lanes,
            Self::Array(scalar, lanes, length) => {
                element(module, ty).is_some_and(|element| Self::Lanes(scalar, lanes).fits(module, element))
                    && length.zip(module.member_count(ty)).is_none_or(|(wanted, found)| wanted == found)
            }
            Self::Transform => module
                .type_as::<Matrix>(ty)
                .is_some_and(|matrix| matrix.count == 4 && Self::Lanes(FLOAT, 3).fits(module, matrix.column)),
        }
    }

    fn describe(self) -> String {
        let name = |scalar| match scalar {
            Scalar::Bool => "i1".to_owned(),
            Scalar::Int(width) => format!("i{width}"),
            Scalar::Float(width) => format!("f{width}"),
        };
        match self {
            Self::Lanes(scalar, 1) => format!("`{}`", name(scalar)),
            Self::Lanes(scalar, lanes) => format!("`vector<{lanes}x{}>`", name(scalar)),
            Self::Array(scalar, lanes, length) => {
                let length = length.map_or(String::new(), |length| format!("{length} "));
                format!("an array of {length}{}", Self::Lanes(scalar, lanes).describe())
            }
            Self::Transform => "a matrix of 4 `vector<3xf32>`".to_owned(),
        }
    }
}

struct Contract {
    shape: Shape,
    /// `None` is every model.
    input_of: Option<Models>,
    output_of: Models,
}

fn contract(built_in: BuiltIn) -> Option<Contract> {
    use BuiltIn::*;
    use Shape::*;
    const COMPUTE: Models = &[GLCompute, TaskEXT, MeshEXT, TaskNV, MeshNV];
    const GEOMETRIC: Models = &[Vertex, TessellationControl, TessellationEvaluation, Geometry, MeshEXT, MeshNV];
    const AFTER_VERTEX: Models = &[TessellationControl, TessellationEvaluation, Geometry];
    const HITS: Models = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR];
    const FOUND_HITS: Models = &[AnyHitKHR, ClosestHitKHR];
    const RAYS: Models = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR];
    let both = |shape, input_of, output_of| Contract { shape, input_of: Some(input_of), output_of };
    let input = |shape, models| both(shape, models, &[]);
    let everywhere = |shape| Contract { shape, input_of: None, output_of: &[] };
    Some(match built_in {
        Position => both(Lanes(FLOAT, 4), AFTER_VERTEX, GEOMETRIC),
        PointSize => both(Lanes(FLOAT, 1), AFTER_VERTEX, GEOMETRIC),
        ClipDistance | CullDistance => {
            both(Array(FLOAT, 1, None), &[TessellationControl, TessellationEvaluation, Geometry, Fragment], GEOMETRIC)
        }
        VertexIndex | InstanceIndex | BaseVertex | BaseInstance => input(Lanes(INT, 1), &[Vertex]),
        DrawIndex => input(Lanes(INT, 1), &[Vertex, TaskEXT, MeshEXT, TaskNV, MeshNV]),
        InvocationId => input(Lanes(INT, 1), &[TessellationControl, Geometry]),
        PrimitiveId => both(
            Lanes(INT, 1),
            &[
                TessellationControl,
                TessellationEvaluation,
                Geometry,
                Fragment,
                IntersectionKHR,
                AnyHitKHR,
                ClosestHitKHR,
            ],
            &[Geometry, MeshEXT, MeshNV],
        ),
        Layer | ViewportIndex => {
            both(Lanes(INT, 1), &[Fragment], &[Vertex, TessellationEvaluation, Geometry, MeshEXT, MeshNV])
        }
        PrimitiveShadingRateKHR => both(Lanes(INT, 1), &[], &[Vertex, Geometry, MeshEXT, MeshNV]),
        TessLevelOuter => both(Array(FLOAT, 1, Some(4)), &[TessellationEvaluation], &[TessellationControl]),
        TessLevelInner => both(Array(FLOAT, 1, Some(2)), &[TessellationEvaluation], &[TessellationControl]),
        TessCoord => input(Lanes(FLOAT, 3), &[TessellationEvaluation]),
        PatchVertices => input(Lanes(INT, 1), &[TessellationControl, TessellationEvaluation]),
        FragCoord => input(Lanes(FLOAT, 4), &[Fragment]),
        PointCoord | SamplePosition => input(Lanes(FLOAT, 2), &[Fragment]),
        FrontFacing | HelperInvocation | FullyCoveredEXT => input(Lanes(Scalar::Bool, 1), &[Fragment]),
        SampleId | ShadingRateKHR | FragInvocationCountEXT => input(Lanes(INT, 1), &[Fragment]),
        BaryCoordKHR | BaryCoordNoPerspKHR => input(Lanes(FLOAT, 3), &[Fragment]),
        SampleMask => both(Array(INT, 1, None), &[Fragment], &[Fragment]),
        FragSizeEXT => input(Lanes(INT, 2), &[Fragment]),
        TileOffsetQCOM | TileApronSizeQCOM => input(Lanes(INT, 2), &[Fragment, GLCompute]),
        TileDimensionQCOM => input(Lanes(INT, 3), &[Fragment, GLCompute]),
        FragDepth => both(Lanes(FLOAT, 1), &[], &[Fragment]),
        CullPrimitiveEXT => both(Lanes(Scalar::Bool, 1), &[], &[MeshEXT]),
        PrimitivePointIndicesEXT => both(Lanes(INT, 1), &[], &[MeshEXT]),
        PrimitiveLineIndicesEXT => both(Lanes(INT, 2), &[], &[MeshEXT]),
        PrimitiveTriangleIndicesEXT => both(Lanes(INT, 3), &[], &[MeshEXT]),
        FragStencilRefEXT => both(Lanes(INT, 1), &[], &[Fragment]),
        NumWorkgroups | WorkgroupId | LocalInvocationId | GlobalInvocationId => input(Lanes(INT, 3), COMPUTE),
        LocalInvocationIndex | NumSubgroups | SubgroupId => input(Lanes(INT, 1), COMPUTE),
        SubgroupSize | SubgroupLocalInvocationId | DeviceIndex | ViewIndex => everywhere(Lanes(INT, 1)),
        WarpsPerSMNV | SMCountNV | WarpIDNV | SMIDNV => everywhere(Lanes(INT, 1)),
        CoreIDARM | CoreCountARM | CoreMaxIDARM | WarpIDARM | WarpMaxIDARM => everywhere(Lanes(INT, 1)),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => everywhere(Lanes(INT, 4)),
        LaunchIdKHR | LaunchSizeKHR => input(Lanes(INT, 3), RAY_TRACING),
        WorldRayOriginKHR | WorldRayDirectionKHR => input(Lanes(FLOAT, 3), RAYS),
        ObjectRayOriginKHR | ObjectRayDirectionKHR => input(Lanes(FLOAT, 3), HITS),
        RayTminKHR | RayTmaxKHR => input(Lanes(FLOAT, 1), RAYS),
        IncomingRayFlagsKHR | CullMaskKHR => input(Lanes(INT, 1), RAYS),
        InstanceId | InstanceCustomIndexKHR | RayGeometryIndexKHR => input(Lanes(INT, 1), HITS),
        ObjectToWorldKHR | WorldToObjectKHR => input(Transform, HITS),
        CurrentRayTimeNV => input(Lanes(FLOAT, 1), RAYS),
        HitKindKHR | ClusterIDNV => input(Lanes(INT, 1), FOUND_HITS),
        HitTNV | HitSphereRadiusNV => input(Lanes(FLOAT, 1), FOUND_HITS),
        HitIsSphereNV | HitIsLSSNV => input(Lanes(Scalar::Bool, 1), FOUND_HITS),
        HitSpherePositionNV => input(Lanes(FLOAT, 3), FOUND_HITS),
        HitTriangleVertexPositionsKHR => input(Array(FLOAT, 3, Some(3)), FOUND_HITS),
        HitLSSPositionsNV => input(Array(FLOAT, 3, Some(2)), FOUND_HITS),
        HitLSSRadiiNV => input(Array(FLOAT, 1, Some(2)), FOUND_HITS),
        _ => return None,
    })
}

/// Whether the built-in can't be a member of a struct.
pub(super) fn needs_variable(built_in: BuiltIn) -> bool {
    use BuiltIn::*;
    matches!(built_in, SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask)
        || matches!(built_in, SubgroupSize | SubgroupLocalInvocationId | SubgroupId | NumSubgroups)
        || matches!(built_in, SamplerHeapEXT | ResourceHeapEXT)
}

/// A built-in that a variable is, or has as a member.
pub(super) struct Found {
    pub built_in: BuiltIn,
    ty: Type,
    pub subject: Subject,
}

pub(super) fn built_ins_of(module: &Module, variable: Variable) -> Vec<Found> {
    let Some(data) = variable.data else { return Vec::new() };
    let whole =
        built_in(module, variable.value).map(|built_in| Found { built_in, ty: data, subject: variable.value.into() });
    let in_members = members(module, without_array(module, data)).map_while(|member| {
        Some(Found { built_in: built_in(module, member.subject)?, ty: member.ty, subject: member.subject })
    });
    whole.into_iter().chain(in_members).collect()
}

impl Verifier<'_> {
    pub(super) fn built_in_types(&mut self, variable: Variable) {
        let module = self.module;
        for Found { built_in, ty, subject } in built_ins_of(module, variable) {
            let is_member = matches!(subject, Subject::Member(..));
            if built_in == BuiltIn::VertexId {
                self.fault(variable.op, "Vulkan doesn't have `VertexId`; use `VertexIndex`");
            }
            let Some(Contract { shape, input_of, output_of }) = contract(built_in) else { continue };
            // What a stage writes for each vertex or primitive can be an array with an element for each.
            let can_be_arrayed = !is_member && output_of.contains(&MeshEXT);
            if !(shape.fits(module, ty) || can_be_arrayed && shape.fits(module, without_array(module, ty))) {
                self.fault(variable.op, format!("in Vulkan, `{built_in:?}` must be {}", shape.describe()));
            } else if !variable.is_input_or_output() && !is_member {
                self.fault(variable.op, format!("in Vulkan, `{built_in:?}` must be an input or output"));
            } else if variable.class == StorageClass::Input && input_of.is_some_and(<[_]>::is_empty) {
                self.fault(variable.op, format!("in Vulkan, `{built_in:?}` must be an output"));
            } else if variable.class == StorageClass::Output && output_of.is_empty() {
                self.fault(variable.op, format!("in Vulkan, `{built_in:?}` must be an input"));
            }
            let is_patch =
                [subject, variable.value.into()].iter().any(|&it| is_decorated(module, it, Decoration::Patch));
            if matches!(built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner) && !is_patch {
                self.fault(variable.op, format!("in Vulkan, `{built_in:?}` must be a `Patch`"));
            }
        }
    }

    pub(super) fn built_ins_in_stage(
        &mut self,
        variable: Variable,
        user: Op,
        model: ExecutionModel,
        replaces_depth: bool,
    ) {
        for Found { built_in, .. } in built_ins_of(self.module, variable) {
            let Some(Contract { input_of, output_of, .. }) = contract(built_in) else { continue };
            let (is_allowed, role) = match variable.class {
                StorageClass::Input if built_in == BuiltIn::ViewIndex => (model != GLCompute, "an input"),
                // A direction that no stage has is a fault of the variable.
                StorageClass::Input => (input_of.is_none_or(|it| it.is_empty() || it.contains(&model)), "an input"),
                StorageClass::Output => (output_of.is_empty() || output_of.contains(&model), "an output"),
                _ => continue,
            };
            let capabilities = borrowed_with(built_in, model);
            if !is_allowed {
                self.fault(user, format!("in Vulkan, `{built_in:?}` is not {role} of `{model:?}`"));
            } else if !capabilities.is_empty() && !capabilities.iter().any(|&capability| self.has(capability)) {
                let names = one_of(capabilities.iter().map(Capability::name));
                self.fault(user, format!("in Vulkan, `{built_in:?}` in `{model:?}` needs the capability {names}"));
            } else if built_in == BuiltIn::FragDepth && !replaces_depth {
                self.fault(user, "in Vulkan, an entry point that uses `FragDepth` must have the mode `DepthReplacing`");
            }
        }
    }

    pub(super) fn built_ins_once(&mut self, entry: EntryPoint, interface: &[Variable]) {
        let mut seen = HashSet::new();
        for &variable in interface.iter().filter(|variable| variable.is_input_or_output()) {
            for Found { built_in, .. } in built_ins_of(self.module, variable) {
                if !seen.insert((variable.class.word(), built_in.word())) {
                    self.fault(entry.op, format!("in Vulkan, `interface` can have `{built_in:?}` only once each way"));
                }
            }
        }
    }
}
