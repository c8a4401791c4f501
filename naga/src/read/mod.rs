//! WGSL and GLSL as modules.

mod glsl;
mod layouts;
mod misreadings;

use naga::back::{pipeline_constants, spv};
use naga::front::{glsl::Frontend, wgsl};
use naga::{ShaderStage, Span};
use spirula_ops::{ExecutionModel, Registry};
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Misuse};

use crate::{ENABLE_SUBGROUPS, guarded, sentence, validate};

/// Compiles WGSL to a module for Vulkan 1.1, with all its entry points. An `override` takes its default.
///
/// # Errors
///
/// [`Error::Text`] with the line, if the text is not valid WGSL.
pub fn from_wgsl(text: &str) -> Result<Module, Error> {
    guarded(|| {
        let parsed = wgsl::parse_str(&text.replace(ENABLE_SUBGROUPS, &" ".repeat(ENABLE_SUBGROUPS.len())));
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
        let parsed = Frontend::default().parse(&stage.into(), text).map_err(|found| match found.errors.first() {
            Some(error) => blame(text, Some(error.meta), &error.kind.to_string()),
            None => blame(text, None, "this is not GLSL"),
        });
        let mut parsed = parsed?;
        if let Some(found) = misreadings::find(&parsed, text) {
            return Err(blame(text, Some(found.span), found.why));
        }
        glsl::mend(&mut parsed);
        lower(&parsed, text)
    })
}

fn lower(module: &naga::Module, text: &str) -> Result<Module, Error> {
    let info = validate(module);
    let info = info.map_err(|error| blame(text, error.spans().last().map(|it| it.0), &sentence(error.as_inner())))?;
    let settled = pipeline_constants::process_overrides(module, &info, None, &Default::default());
    let (module, info) = settled.map_err(|error| Error::unsupported(sentence(&error), None))?;
    let flags = spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS;
    let options = spv::Options { lang_version: (1, 3), flags, ..Default::default() };
    let words = spv::write_vec(&module, &info, &options, None);
    let mut module = Registry::spirv().decode(&words.map_err(|error| blame(text, None, &sentence(&error)))?)?;
    layouts::drop_from_workgroups(&mut module);
    module.verify()?;
    Ok(module)
}

fn blame(text: &str, span: Option<Span>, message: &str) -> Error {
    let start = span.and_then(Span::to_range).map_or(0, |range| range.start);
    let before = text.get(..start).unwrap_or(text);
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    Error::text(message.to_owned(), before.matches('\n').count() as u32 + 1, column as u32)
}
