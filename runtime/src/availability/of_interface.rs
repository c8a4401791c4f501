//! What a shader needs for the way that it uses its interface, which the grammar doesn't say.

use crate::analysis::inspect::{Variable, built_in, is_decorated};
use crate::builtin::types::{Image, RuntimeArray, SampledImage, Sampler};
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
    let handles = |value| {
        let variable = Variable::behind(module, value).filter(|it| it.class == StorageClass::UniformConstant)?;
        variable.data.filter(|_| module.decorations(value).any(|it| matches!(it, Decoration::Binding(_))))
    };
    let mut has_arrays = false;
    for op in body() {
        let Some(ty) = module.result(op).and_then(handles) else { continue };
        let element = module.member_type(ty, 0);
        has_arrays |= element.is_some();
        if module.type_is::<RuntimeArray>(ty) {
            add(&[Capability::RuntimeDescriptorArray], "an array of descriptors with no length", op);
        }
        if let Some(Image { dim: Dim::Cube, arrayed: true, sampled: 1, .. }) = image_of(module, element.unwrap_or(ty)) {
            add(&[Capability::SampledCubeArray], "an array of cubes", op);
        }
    }
    for op in module.all_ops().take_while(|_| has_arrays) {
        let mut operands = module.operand_values(op);
        let element = operands.next().and_then(handles).and_then(|array| module.member_type(array, 0));
        let Some((element, index)) = element.zip(operands.next()) else { continue };
        let [dynamic, non_uniform] = indexing(module, element);
        if module.result(op).is_some_and(|it| is_decorated(module, it, Decoration::NonUniform)) {
            add(non_uniform, "an index of descriptors that differs between invocations", op);
        } else if module.constant_bits(index).is_none() && module.result(op).is_some() && !module.is_global(index) {
            add(dynamic, "an index of descriptors that is no constant", op);
        }
    }
    needs
}

fn image_of(module: &Module, descriptor: Type) -> Option<Image> {
    module.type_as(module.type_as::<SampledImage>(descriptor).map_or(descriptor, |pair| pair.image))
}

/// What an index into an array of `descriptor` needs if it is the same for all invocations, and if it is not.
fn indexing(module: &Module, descriptor: Type) -> [&'static [Capability]; 2] {
    use Capability as C;
    match image_of(module, descriptor) {
        Some(Image { dim: Dim::SubpassData, .. }) => {
            [&[C::InputAttachmentArrayDynamicIndexing], &[C::InputAttachmentArrayNonUniformIndexing]]
        }
        Some(Image { dim: Dim::Buffer, sampled: 2, .. }) => {
            [&[C::StorageTexelBufferArrayDynamicIndexing], &[C::StorageTexelBufferArrayNonUniformIndexing]]
        }
        Some(Image { dim: Dim::Buffer, .. }) => {
            [&[C::UniformTexelBufferArrayDynamicIndexing], &[C::UniformTexelBufferArrayNonUniformIndexing]]
        }
        Some(Image { sampled: 2, .. }) => {
            [&[C::StorageImageArrayDynamicIndexing], &[C::StorageImageArrayNonUniformIndexing]]
        }
        None if !module.type_is::<Sampler>(descriptor) => [&[], &[]],
        _ => [&[C::SampledImageArrayDynamicIndexing], &[C::SampledImageArrayNonUniformIndexing]],
    }
}
