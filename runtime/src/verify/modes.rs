//! Execution modes: which models take each, and which a model must or can't have together.

use super::Verifier;
use super::decorations::broken_fast_math;
use crate::analysis::inspect::{built_in, is_any_constant, types_in};
use crate::availability::one_of;
use crate::builtin::types::Float;
use crate::builtin::{
    BuiltIn, EntryPoint, ExecutionMode, ExecutionModel, FPFastMathMode, SetExecutionMode, SetExecutionModeId,
};
use crate::ir::{Capability, Module, Op, Operand, Scalar, Value, Version};
use ExecutionModel::*;
use hashbrown::{HashMap, HashSet};

/// The modes of each function, by their names.
pub(super) struct Modes(HashMap<(Value, &'static str), ExecutionMode>);

impl Modes {
    pub fn new(module: &Module) -> Self {
        let settings = module.ops_in(module.body()).filter_map(|op| setting(module, op));
        Self(settings.map(|(function, mode)| ((function, mode.name()), mode)).collect())
    }

    /// How many of the modes with these names `function` has.
    pub fn count(&self, function: Value, names: &[&'static str]) -> usize {
        names.iter().filter(|&&name| self.0.contains_key(&(function, name))).count()
    }

    pub fn get(&self, function: Value, name: &'static str) -> Option<&ExecutionMode> {
        self.0.get(&(function, name))
    }
}

fn setting(module: &Module, op: Op) -> Option<(Value, ExecutionMode)> {
    let with_ids = || module.op_as::<SetExecutionModeId>(op).map(|op| (op.function(module), op.mode(module)));
    module.op_as::<SetExecutionMode>(op).map(|op| (op.function(module), op.mode(module))).or_else(with_ids)
}

pub(super) const INTERLOCKS: &[&str] = &[
    "PixelInterlockOrderedEXT",
    "PixelInterlockUnorderedEXT",
    "SampleInterlockOrderedEXT",
    "SampleInterlockUnorderedEXT",
    "ShadingRateInterlockOrderedEXT",
    "ShadingRateInterlockUnorderedEXT",
];
const TESSELLATION: &[ExecutionModel] = &[TessellationControl, TessellationEvaluation];

/// Modes of which an entry point of these models has at most one.
struct Choice {
    models: &'static [ExecutionModel],
    modes: &'static [&'static str],
    is_required: bool,
}

const fn required(models: &'static [ExecutionModel], modes: &'static [&'static str]) -> Choice {
    Choice { models, modes, is_required: true }
}

const fn optional(models: &'static [ExecutionModel], modes: &'static [&'static str]) -> Choice {
    Choice { models, modes, is_required: false }
}

const CHOICES: &[Choice] = &[
    required(&[Fragment], &["OriginUpperLeft", "OriginLowerLeft"]),
    optional(&[Fragment], &["DepthGreater", "DepthLess", "DepthUnchanged"]),
    optional(&[Fragment], INTERLOCKS),
    optional(&[Fragment], &["StencilRefUnchangedFrontAMD", "StencilRefLessFrontAMD", "StencilRefGreaterFrontAMD"]),
    optional(&[Fragment], &["StencilRefUnchangedBackAMD", "StencilRefLessBackAMD", "StencilRefGreaterBackAMD"]),
    optional(TESSELLATION, &["SpacingEqual", "SpacingFractionalEven", "SpacingFractionalOdd"]),
    optional(TESSELLATION, &["Triangles", "Quads", "Isolines"]),
    optional(TESSELLATION, &["VertexOrderCw", "VertexOrderCcw"]),
    required(
        &[Geometry],
        &["InputPoints", "InputLines", "InputLinesAdjacency", "Triangles", "InputTrianglesAdjacency"],
    ),
    required(&[Geometry], &["OutputPoints", "OutputLineStrip", "OutputTriangleStrip"]),
    required(&[MeshEXT], &["OutputPoints", "OutputLinesEXT", "OutputTrianglesEXT"]),
    required(&[MeshEXT], &["OutputVertices"]),
    required(&[MeshEXT], &["OutputPrimitivesEXT"]),
];

/// The models that take `mode`, unless all do.
fn models_of(mode: &ExecutionMode) -> Option<&'static [ExecutionModel]> {
    use ExecutionMode::*;
    Some(match mode {
        Invocations(_) | InputPoints | InputLines | InputLinesAdjacency | InputTrianglesAdjacency => &[Geometry],
        OutputLineStrip | OutputTriangleStrip => &[Geometry],
        OutputPoints => &[Geometry, MeshEXT, MeshNV],
        SpacingEqual | SpacingFractionalEven | SpacingFractionalOdd | VertexOrderCw | VertexOrderCcw => TESSELLATION,
        PointMode | Quads | Isolines => TESSELLATION,
        Triangles => &[Geometry, TessellationControl, TessellationEvaluation],
        OutputVertices(_) => &[Geometry, TessellationControl, TessellationEvaluation, MeshEXT, MeshNV],
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT(_) => &[MeshEXT, MeshNV],
        QuadDerivativesKHR => &[Fragment, GLCompute],
        PixelCenterInteger | OriginUpperLeft | OriginLowerLeft | EarlyFragmentTests | PostDepthCoverage => &[Fragment],
        DepthReplacing | DepthGreater | DepthLess | DepthUnchanged | StencilRefReplacingEXT => &[Fragment],
        RequireFullQuadsKHR | EarlyAndLateFragmentTestsAMD => &[Fragment],
        StencilRefUnchangedFrontAMD | StencilRefLessFrontAMD | StencilRefGreaterFrontAMD => &[Fragment],
        StencilRefUnchangedBackAMD | StencilRefLessBackAMD | StencilRefGreaterBackAMD => &[Fragment],
        NonCoherentColorAttachmentReadEXT | NonCoherentDepthAttachmentReadEXT => &[Fragment],
        NonCoherentStencilAttachmentReadEXT | NonCoherentTileAttachmentReadQCOM => &[Fragment],
        TileShadingRateQCOM(..) => &[GLCompute],
        _ if INTERLOCKS.contains(&mode.name()) => &[Fragment],
        LocalSizeHint(..) | LocalSizeHintId(..) | VecTypeHint(_) | ContractionOff => &[Kernel],
        LocalSize(..) | LocalSizeId(..) => &[GLCompute, Kernel, TaskEXT, MeshEXT, TaskNV, MeshNV],
        _ => return None,
    })
}

/// Whether a function can have the mode once for each width or type.
fn is_per_type(mode: &ExecutionMode) -> bool {
    use ExecutionMode::*;
    matches!(mode, DenormPreserve(_) | DenormFlushToZero(_) | SignedZeroInfNanPreserve(_) | FPFastMathDefault(..))
        || matches!(mode, RoundingModeRTE(_) | RoundingModeRTZ(_) | RoundingModeRTPINTEL(_) | RoundingModeRTNINTEL(_))
        || matches!(mode, FloatingPointModeALTINTEL(_) | FloatingPointModeIEEEINTEL(_))
}

fn fast_math_default(module: &Module, op: Op, mode: &ExecutionMode) -> Option<&'static str> {
    let ExecutionMode::FPFastMathDefault(_, flags) = *mode else { return None };
    match module.constant_bits(flags).map(|bits| bits as u32) {
        _ if !types_in(module.operands(op)).all(|ty| module.type_is::<Float>(ty)) => Some("must be for a float type"),
        None => Some("must have a plain constant as its flags"),
        Some(flags) if FPFastMathMode::from_word(flags).is_none() => Some("must have an `FPFastMathMode` as its flags"),
        Some(flags) if flags & FPFastMathMode::Fast.word() != 0 => Some("can't have `Fast`"),
        Some(flags) => broken_fast_math(flags),
    }
}

impl Verifier<'_> {
    pub(super) fn execution_modes(&mut self, modes: &Modes, entries: &[EntryPoint]) {
        let module = self.module;
        let mut models = HashMap::<_, Vec<_>>::new();
        let is_sized = |op| module.result(op).and_then(|value| built_in(module, value)) == Some(BuiltIn::WorkgroupSize);
        let size_constant = module.ops_in(module.body()).find(|&op| is_sized(op));
        for &entry in entries {
            let function = entry.function(module);
            let model = entry.model(module);
            let known = models.entry(function).or_default();
            if known.contains(&model) {
                continue;
            }
            known.push(model);
            self.choices(modes, entry);
            if self.is_vulkan() {
                self.workgroup_size(modes, entry, size_constant);
            }
        }
        let mut seen = HashSet::new();
        for op in module.ops_in(module.body()) {
            let Some((function, mode)) = setting(module, op) else { continue };
            let Some(models) = models.get(&function) else {
                self.fault(op, "`function` must be an entry point");
                continue;
            };
            let name = mode.name();
            if let Some(allowed) = models_of(&mode).filter(|allowed| !models.iter().all(|it| allowed.contains(it))) {
                self.fault(op, format!("`{name}` is only for {}", one_of(allowed.iter().map(ExecutionModel::name))));
            }
            let per_type = module.operands(op).get(2).filter(|_| is_per_type(&mode));
            if !seen.insert((function, mode.word(), per_type)) {
                self.fault(op, format!("the entry point already has `{name}`"));
            }
            self.mode_parameters(op, &mode);
            let replaced = ["ContractionOff", "SignedZeroInfNanPreserve"];
            if matches!(mode, ExecutionMode::FPFastMathDefault(..)) && modes.count(function, &replaced) > 0 {
                self.fault(op, format!("`{name}` can't go with {}", one_of(replaced)));
            }
        }
    }

    fn choices(&mut self, modes: &Modes, entry: EntryPoint) {
        let function = entry.function(self.module);
        let model = entry.model(self.module);
        for choice in CHOICES.iter().filter(|choice| choice.models.contains(&model)) {
            let rule = match modes.count(function, choice.modes) {
                0 if choice.is_required => "must have the mode",
                0 | 1 => continue,
                _ => "can have only one of",
            };
            if self.has(Capability::Shader) {
                self.fault(
                    entry.op,
                    format!("a `{model:?}` entry point {rule} {}", one_of(choice.modes.iter().copied())),
                );
            }
        }
    }

    fn mode_parameters(&mut self, op: Op, mode: &ExecutionMode) {
        let module = self.module;
        let name = mode.name();
        let takes_ids =
            module.operands(op)[1..].iter().any(|slot| matches!(slot, Operand::Value(_) | Operand::Type(_)));
        if takes_ids != (module.kind(op) == SetExecutionModeId::KIND) {
            let right = if takes_ids { SetExecutionModeId::DESCRIPTOR } else { SetExecutionMode::DESCRIPTOR };
            self.fault(op, format!("`{name}` must be set with `{}`", right.name));
        }
        let mut ids = module.operand_values(op).skip(1);
        // Nodes of work graphs also name strings and other nodes.
        if !ids.all(|id| is_any_constant(module, id)) && !name.ends_with("AMDX") {
            self.fault(op, format!("the parameters of `{name}` must be constants"));
        }
        let size = match *mode {
            ExecutionMode::LocalSize(x, y, z) => [x, y, z].map(|extent| Some(extent.into())),
            ExecutionMode::LocalSizeId(x, y, z) => [x, y, z].map(|extent| module.constant_bits(extent)),
            _ => [None; 3],
        };
        if size.contains(&Some(0)) {
            self.fault(op, format!("no extent of `{name}` can be 0"));
        }
        if let Some(rule) = fast_math_default(module, op, mode) {
            self.fault(op, format!("`{name}` {rule}"));
        }
        match mode {
            ExecutionMode::TileShadingRateQCOM(x, y, _) if !x.is_power_of_two() || !y.is_power_of_two() => {
                self.fault(op, format!("the width and height of `{name}` must be powers of 2"));
            }
            &ExecutionMode::OpacityMicromapIdKHR(flag) if module.scalar(module.type_of(flag)) != Some(Scalar::Bool) => {
                self.fault(op, format!("the parameter of `{name}` must be a Boolean"));
            }
            _ if !self.is_vulkan() => {}
            ExecutionMode::OutputVertices(0) | ExecutionMode::OutputPrimitivesEXT(0)
                if self.has(Capability::MeshShadingEXT) =>
            {
                self.fault(op, format!("in Vulkan, `{name}` can't be 0"));
            }
            ExecutionMode::OriginLowerLeft | ExecutionMode::PixelCenterInteger => {
                self.fault(op, format!("Vulkan doesn't have `{name}`"));
            }
            ExecutionMode::LocalSizeId(..) if !self.is_vulkan_from(Version::V1_6) => {
                self.fault(op, "`LocalSizeId` needs Vulkan 1.3");
            }
            _ => {}
        }
    }
}
