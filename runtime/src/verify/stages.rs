//! The ops and the memory that only some execution models may reach, through any chain of calls.

use super::Verifier;
use super::calls::{CallGraph, Node};
use super::modes::{INTERLOCKS, Modes};
use crate::analysis::inspect::{image_of, is_decorated, label, parameter};
use crate::analysis::opcode::{self, *};
use crate::analysis::scopes::Scopes;
use crate::availability::one_of;
use crate::builtin::{Decoration, Dim, EntryPoint, ExecutionModel, FPFastMathMode, MemoryModel, Scope, StorageClass};
use crate::ir::{Encoding, Extension, Op, Version};
use ExecutionModel::*;
use std::ops::RangeInclusive;

type Models = &'static [ExecutionModel];

const WITH_WORKGROUPS: Models = &[GLCompute, TaskEXT, MeshEXT, TaskNV, MeshNV];
const WITH_BARRIERS: Models = &[GLCompute, TessellationControl, TaskEXT, MeshEXT, TaskNV, MeshNV];
pub(super) const RAY_TRACING: Models =
    &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR, CallableKHR];
const TRACING: Models = &[RayGenerationKHR, ClosestHitKHR, MissKHR];
const CALLING: Models = &[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR];
/// The opcodes of the ops on hit objects: NVIDIA's, and then those that came of them.
const HIT_OBJECTS: [RangeInclusive<u16>; 3] = [5249..=5278, 5304..=5333, 5347..=5352];

/// All that the rules ask about an entry point. Few differ, so a function is checked only a few times.
#[derive(Clone, Copy, PartialEq)]
struct Stage {
    model: ExecutionModel,
    has_derivative_groups: bool,
    has_interlock: bool,
    has_fast_math_default: bool,
    replaces_depth: bool,
}

impl Verifier<'_> {
    pub(super) fn stages(&mut self, calls: &CallGraph, modes: &Modes, entries: &[EntryPoint]) {
        let module = self.module;
        let mut stages: Vec<(Stage, Vec<_>)> = Vec::new();
        for entry in entries {
            let function = entry.function(module);
            let stage = Stage {
                model: entry.model(module),
                has_derivative_groups: modes.count(function, &["DerivativeGroupQuadsKHR", "DerivativeGroupLinearKHR"])
                    > 0,
                has_interlock: modes.count(function, INTERLOCKS) > 0,
                has_fast_math_default: modes.count(function, &["FPFastMathDefault"]) > 0,
                replaces_depth: modes.count(function, &["DepthReplacing"]) > 0,
            };
            match stages.iter_mut().find(|(known, _)| *known == stage) {
                Some((_, functions)) => functions.push(function),
                None => stages.push((stage, vec![function])),
            }
        }
        for (stage, functions) in stages {
            for node in calls.reached_from(functions) {
                for op in module.ops_within(node.function) {
                    self.op_in_stage(op, stage);
                }
                self.memory_in_stage(node, stage);
            }
        }
    }

    fn limit(&mut self, op: Op, what: &str, allowed: Models, model: ExecutionModel) {
        if !allowed.contains(&model) {
            let allowed = one_of(allowed.iter().map(ExecutionModel::name));
            self.fault(op, format!("{what} is only for {allowed}, and a `{model:?}` entry point reaches it"));
        }
    }

    fn op_in_stage(
        &mut self,
        op: Op,
        Stage { model, has_derivative_groups, has_interlock, has_fast_math_default, .. }: Stage,
    ) {
        let module = self.module;
        let kind = opcode::of(self.module, op);
        let first_type = module.operand_values(op).next().map(|value| module.type_of(value));
        if let Some(allowed) = self.models_of_op(op) {
            self.limit(op, "it", allowed, model);
        }
        // `spirv-val` asks this of an explicit derivative only where the extension is declared.
        let is_excused = matches!(kind, FIRST_DERIVATIVE..=LAST_DERIVATIVE)
            && !self.enabled.has_extension(Extension::SPV_KHR_compute_shader_derivatives);
        if takes_derivatives(kind)
            && !is_excused
            && matches!(model, GLCompute | MeshEXT | TaskEXT)
            && !has_derivative_groups
        {
            self.fault(op, format!("a `{model:?}` entry point that reaches it must have a `DerivativeGroup` mode"));
        }
        if matches!(kind, BEGIN_INTERLOCK | END_INTERLOCK) && model == Fragment && !has_interlock {
            self.fault(op, "an entry point that reaches it must have an interlock mode");
        }
        if has_fast_math_default {
            let overrides = |value| {
                parameter!(module, value, FPFastMathMode).is_some_and(|mode| mode.contains(FPFastMathMode::Fast))
                    || is_decorated(module, value, Decoration::NoContraction)
            };
            let constants = module.operand_values(op).filter(|&value| module.is_global(value));
            if module.results(op).chain(constants).any(overrides) {
                self.fault(
                    op,
                    "under `FPFastMathDefault`, it can't be `NoContraction` or `Fast`, nor take a constant that is",
                );
            }
        }
        match (kind, first_type.and_then(|ty| module.storage_class(ty)), model) {
            (STORE, Some(StorageClass::HitAttributeKHR), AnyHitKHR | ClosestHitKHR) => {
                self.fault(op, format!("a `{model:?}` entry point can only read `HitAttributeKHR` memory"));
            }
            (LOAD, Some(StorageClass::Output), MeshEXT) if self.is_vulkan() => {
                self.fault(op, "in Vulkan, a `MeshEXT` entry point can't read its outputs");
            }
            _ => {}
        }
        if self.is_vulkan() {
            let Scopes { execution, memory } = Scopes::of(module, op);
            if execution == Some(Scope::Workgroup) || memory == Some(Scope::Workgroup) {
                self.limit(op, "in Vulkan, the scope `Workgroup`", WITH_BARRIERS, model);
            }
            let follows_glsl = module.header.memory_model == MemoryModel::GLSL450;
            if memory == Some(Scope::Workgroup) && model == TessellationControl && follows_glsl {
                self.fault(
                    op,
                    "in `TessellationControl`, the memory scope `Workgroup` needs the `Vulkan` memory model",
                );
            }
            if memory == Some(Scope::ShaderCallKHR) {
                self.limit(op, "the scope `ShaderCallKHR`", RAY_TRACING, model);
            }
        }
    }

    fn models_of_op(&self, op: Op) -> Option<Models> {
        const INTERPOLATE_AT: RangeInclusive<u32> = 76..=78;
        let module = self.module;
        if let Encoding::Extended { set: "GLSL.std.450", number } = module.descriptor(op).encoding {
            return INTERPOLATE_AT.contains(&number).then_some(&[Fragment]);
        }
        let dimension = || Some(image_of(module, module.type_of(module.operand_values(op).next()?))?.dim);
        Some(match opcode::of(module, op) {
            kind if takes_derivatives(kind) => &[Fragment, GLCompute, MeshEXT, TaskEXT],
            KILL | TERMINATE_INVOCATION | DEMOTE_TO_HELPER | IS_HELPER_INVOCATION => &[Fragment],
            BEGIN_INTERLOCK | END_INTERLOCK | COLOR_ATTACHMENT_READ..=STENCIL_ATTACHMENT_READ => &[Fragment],
            IMAGE_READ if dimension() == Some(Dim::SubpassData) => &[Fragment],
            EMIT_VERTEX..=END_STREAM_PRIMITIVE => &[Geometry],
            CONTROL_BARRIER if self.version() < Version::V1_3 => {
                &[GLCompute, Kernel, TessellationControl, TaskNV, MeshNV]
            }
            TRACE_RAY => TRACING,
            EXECUTE_CALLABLE => CALLING,
            REPORT_INTERSECTION => &[IntersectionKHR],
            IGNORE_INTERSECTION | TERMINATE_RAY => &[AnyHitKHR],
            kind if reorders(kind) => &[RayGenerationKHR],
            kind if HIT_OBJECTS.iter().any(|opcodes| opcodes.contains(&kind)) => TRACING,
            EMIT_MESH_TASKS => &[TaskEXT],
            SET_MESH_OUTPUTS => &[MeshEXT],
            _ => return None,
        })
    }

    fn memory_in_stage(&mut self, node: &Node, Stage { model, replaces_depth, .. }: Stage) {
        for found in &node.variables {
            let class = found.used.class;
            if self.is_vulkan() {
                self.built_ins_in_stage(found.used, found.by, model, replaces_depth);
            }
            let allowed: Models = match class {
                StorageClass::CallableDataKHR => CALLING,
                StorageClass::IncomingCallableDataKHR => &[CallableKHR],
                StorageClass::RayPayloadKHR
                | StorageClass::HitObjectAttributeEXT
                | StorageClass::HitObjectAttributeNV => TRACING,
                StorageClass::HitAttributeKHR => &[IntersectionKHR, AnyHitKHR, ClosestHitKHR],
                StorageClass::IncomingRayPayloadKHR => &[AnyHitKHR, ClosestHitKHR, MissKHR],
                StorageClass::ShaderRecordBufferKHR => RAY_TRACING,
                StorageClass::TaskPayloadWorkgroupEXT => &[TaskEXT, MeshEXT],
                StorageClass::Workgroup if self.is_vulkan() => WITH_WORKGROUPS,
                StorageClass::TileImageEXT if self.is_vulkan() => &[Fragment],
                StorageClass::Output if self.is_vulkan() => &[
                    Vertex,
                    TessellationControl,
                    TessellationEvaluation,
                    Geometry,
                    Fragment,
                    MeshEXT,
                    TaskEXT,
                    MeshNV,
                    TaskNV,
                ],
                _ => continue,
            };
            let what = format!("the `{class:?}` memory of {}", label(self.module, found.used.value));
            self.limit(found.by, &what, allowed, model);
        }
    }
}

/// Whether the op regroups invocations, by a hint or by what they hit.
fn reorders(kind: u16) -> bool {
    matches!(kind, 5279 | 5280 | 5310..=5312 | 5314 | 5315)
}

fn takes_derivatives(kind: u16) -> bool {
    matches!(
        kind,
        FIRST_DERIVATIVE
            ..=LAST_DERIVATIVE
                | IMAGE_QUERY_LOD
                | SAMPLE_IMPLICIT_LOD
                | SAMPLE_DREF_IMPLICIT_LOD
                | SAMPLE_PROJ_IMPLICIT_LOD
                | SAMPLE_PROJ_DREF_IMPLICIT_LOD
                | SPARSE_SAMPLE_IMPLICIT_LOD
                | SPARSE_SAMPLE_DREF_IMPLICIT_LOD
    )
}
