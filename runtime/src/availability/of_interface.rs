//! What a shader needs for the way that it uses its interface, which the grammar doesn't say.

use crate::analysis::inspect::{Variable, built_in, is_decorated};
use crate::builtin::types::{Image, RuntimeArray};
use crate::builtin::{BuiltIn, Decoration, Dim, EntryPoint, ExecutionModel, StorageClass};
use crate::ir::{Availability, Capability, Module, Op, Type};

pub(super) struct Need {
    pub availability: Availability,
    pub what: &'static str,
    pub by: Op,
}

/// The capabilities, one of which a stage needs for a built-in that is another stage's by origin.
pub(crate) fn borrowed_with(built_in: BuiltIn, model: ExecutionModel) -> &'static [Capability] {
    use ExecutionModel::*;
    match (built_in, model) {
        (BuiltIn::PrimitiveId, Fragment) => {
            &[Capability::Geometry, Capability::Tessellation, Capability::MeshShadingEXT, Capability::MeshShadingNV]
        }
        (BuiltIn::Layer, Vertex | TessellationEvaluation) => {
            &[Capability::ShaderLayer, Capability::ShaderViewportIndexLayerEXT]
        }
        (BuiltIn::ViewportIndex, Vertex | TessellationEvaluation) => {
            &[Capability::ShaderViewportIndex, Capability::ShaderViewportIndexLayerEXT]
        }
        _ => &[],
    }
}

pub(super) fn needs(module: &Module) -> Vec<Need> {
    let mut needs = Vec::new();
    let mut add = |capabilities: &'static [_], what, by| {
        needs.extend((!capabilities.is_empty()).then(|| Need {
            availability: Availability::any_of(capabilities),
            what,
            by,
        }));
    };
    let body = || module.ops_in(module.body());
    let entries = body().filter_map(|op| module.op_as::<EntryPoint>(op));
    for entry in entries.filter(|it| !matches!(it.model(module), ExecutionModel::GLCompute | ExecutionModel::Kernel)) {
        let model = entry.model(module);
        for global in module.globals_reached_from(entry.function(module)) {
            let capabilities = match (built_in(module, global), model) {
                (Some(BuiltIn::PointSize), ExecutionModel::Geometry) => &[Capability::GeometryPointSize],
                (
                    Some(BuiltIn::PointSize),
                    ExecutionModel::TessellationControl | ExecutionModel::TessellationEvaluation,
                ) => &[Capability::TessellationPointSize],
                (Some(built_in), _) => borrowed_with(built_in, model),
                _ => continue,
            };
            add(capabilities, "a built-in of this stage", entry.op);
        }
    }
    let descriptors = |value| {
        let variable = Variable::behind(module, value).filter(|it| it.class == StorageClass::UniformConstant)?;
        let is_bound = module.decorations(value).any(|it| matches!(it, Decoration::Binding(_)));
        variable.data.filter(|&ty| is_bound && module.member_type(ty, 0).is_some())
    };
    let mut has_arrays = false;
    for op in body() {
        let Some(array) = module.result(op).and_then(descriptors) else { continue };
        has_arrays = true;
        if module.type_is::<RuntimeArray>(array) {
            add(&[Capability::RuntimeDescriptorArray], "an array of descriptors with no length", op);
        }
    }
    for op in module.all_ops().take_while(|_| has_arrays) {
        let is_marked = module.result(op).is_some_and(|it| is_decorated(module, it, Decoration::NonUniform));
        let array = module.operand_values(op).next().filter(|_| is_marked).and_then(descriptors);
        if let Some(element) = array.and_then(|array| module.member_type(array, 0)) {
            add(non_uniform_indexing(module, element), "an index of descriptors that differs between invocations", op);
        }
    }
    needs
}

fn non_uniform_indexing(module: &Module, descriptor: Type) -> &'static [Capability] {
    match module.type_as(descriptor) {
        Some(Image { dim: Dim::SubpassData, .. }) => &[Capability::InputAttachmentArrayNonUniformIndexing],
        Some(Image { dim: Dim::Buffer, sampled: 2, .. }) => &[Capability::StorageTexelBufferArrayNonUniformIndexing],
        Some(Image { dim: Dim::Buffer, .. }) => &[Capability::UniformTexelBufferArrayNonUniformIndexing],
        Some(Image { sampled: 2, .. }) => &[Capability::StorageImageArrayNonUniformIndexing],
        _ if module.type_is::<crate::builtin::types::AccelerationStructure>(descriptor) => &[],
        _ => &[Capability::SampledImageArrayNonUniformIndexing],
    }
}
