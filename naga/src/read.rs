//! WGSL and GLSL as modules.

use std::collections::HashSet;

use naga::back::spv;
use naga::front::{glsl, wgsl};
use naga::{ShaderStage, Span};
use spirula_ops::{Decoration, ExecutionModel, Registry, StorageClass, types::Struct};
use spirula_runtime::ir::{Module, Operand, Subject, Type};
use spirula_runtime::{Error, Misuse};

use crate::blame::sentence;
use crate::{guarded, validate};

/// Compiles WGSL to a module for Vulkan 1.1, with all its entry points. An `override` takes its default.
///
/// # Errors
///
/// [`Error::Text`] with the line, if the text is not valid WGSL.
pub fn from_wgsl(text: &str) -> Result<Module, Error> {
    guarded(|| {
        let parsed = wgsl::parse_str(text);
        lower(&parsed.map_err(|error| blame(text, error.labels().next().map(|it| it.0), error.message()))?, text)
    })
}

/// Compiles Vulkan's GLSL to a module for Vulkan 1.1, whose entry point `main` is of this `stage`.
///
/// # Errors
///
/// [`Error::Text`] with the line, if naga can't read the text. It reads vertex, fragment and compute shaders.
pub fn from_glsl(text: &str, stage: ExecutionModel) -> Result<Module, Error> {
    let stage = match stage {
        ExecutionModel::Vertex => ShaderStage::Vertex,
        ExecutionModel::Fragment => ShaderStage::Fragment,
        ExecutionModel::GLCompute => ShaderStage::Compute,
        other => return Err(Misuse::Unavailable.error(format!("naga reads no GLSL for the stage {other:?}"))),
    };
    guarded(|| {
        let parsed = glsl::Frontend::default().parse(&stage.into(), text).map_err(|found| match found.errors.first() {
            Some(error) => blame(text, Some(error.meta), &error.kind.to_string()),
            None => blame(text, None, "this is not GLSL"),
        });
        lower(&parsed?, text)
    })
}

fn lower(module: &naga::Module, text: &str) -> Result<Module, Error> {
    let info = validate(module);
    let info = info.map_err(|error| blame(text, error.spans().last().map(|it| it.0), &sentence(error.as_inner())))?;
    let (module, info) = crate::write::with_defaults(module, &info)?;
    let flags = spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS;
    let options = spv::Options { lang_version: (1, 3), flags, ..Default::default() };
    let words = spv::write_vec(&module, &info, &options, None);
    let mut module = Registry::spirv().decode(&words.map_err(|error| blame(text, None, &sentence(&error)))?)?;
    drop_needless_layouts(&mut module);
    Ok(module)
}

/// naga lays out every array and struct, which Vulkan forbids in memory that the host never sees.
fn drop_needless_layouts(module: &mut Module) {
    let mut shared = HashSet::new();
    let mut hidden = HashSet::new();
    for ty in module.all_ops().filter_map(|op| module.result(op)).map(|value| module.type_of(value)) {
        match module.storage_class(ty) {
            Some(StorageClass::Workgroup) => add_parts(module, ty, &mut hidden),
            Some(StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant) => {
                add_parts(module, ty, &mut shared);
            }
            _ => {}
        }
    }
    let is_layout = |decoration| {
        use Decoration::{ArrayStride, ColMajor, MatrixStride, Offset};
        matches!(decoration, ArrayStride(_) | Offset(_) | MatrixStride(_) | ColMajor)
    };
    for &ty in hidden.difference(&shared) {
        let members = module.type_as::<Struct>(ty).map_or(0, |it| it.members.len() as u32);
        for subject in (0..members).map(|index| Subject::Member(ty, index)).chain([ty.into()]) {
            module.retain_decorations(subject, |it| !is_layout(it));
        }
    }
}

fn add_parts(module: &Module, ty: Type, found: &mut HashSet<Type>) {
    if found.insert(ty) {
        for operand in module.type_operands(ty) {
            if let &Operand::Type(part) = operand {
                add_parts(module, part, found);
            }
        }
    }
}

fn blame(text: &str, span: Option<Span>, message: &str) -> Error {
    let start = span.and_then(Span::to_range).map_or(0, |range| range.start);
    let before = text.get(..start).unwrap_or(text);
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    Error::text(message.to_owned(), before.matches('\n').count() as u32 + 1, column as u32)
}
