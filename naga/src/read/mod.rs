//! WGSL and GLSL as modules.

mod expanded;
mod glsl;
mod layouts;
mod misreadings;

use naga::back::{pipeline_constants, spv};
use naga::front::{glsl::Frontend, wgsl};
use naga::{ShaderStage, Span};
use spirula_ops::{ExecutionModel, FOrdNotEqual, FUnordNotEqual, Registry};
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Misuse};

use self::expanded::Expanded;
use crate::{ENABLE_SUBGROUPS, guarded, sentence, validate};

/// Compiles WGSL to a module for Vulkan 1.1, with all its entry points. An `override` takes its default.
///
/// # Errors
///
/// [`Error::Text`] with the line, if the text is not valid WGSL.
pub fn from_wgsl(text: &str) -> Result<Module, Error> {
    guarded(|| {
        let parsed = wgsl::parse_str(&text.replace(ENABLE_SUBGROUPS, &" ".repeat(ENABLE_SUBGROUPS.len())));
        let blame =
            |span: Option<Span>, message: &str| blame(text, span.and_then(|it| Some(it.to_range()?.start)), message);
        lower(&parsed.map_err(|error| blame(error.labels().next().map(|it| it.0), error.message()))?, blame)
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
        let expanded = Expanded::of(text).map_err(|(error, at)| {
            blame(text, Some(at.start as usize), &format!("the preprocessor fails: {error:?}"))
        })?;
        let blame = |span: Option<Span>, message: &str| blame(text, span.and_then(|it| expanded.origin(it)), message);
        let parsed = Frontend::default().parse(&stage.into(), &expanded.text);
        let mut parsed = parsed.map_err(|found| match found.errors.first() {
            Some(error) => blame(Some(error.meta), &error.kind.to_string()),
            None => blame(None, "this is not GLSL"),
        })?;
        if let Some(found) = misreadings::find(&parsed, &expanded.text) {
            return Err(blame(Some(found.span), found.why));
        }
        glsl::mend(&mut parsed, &expanded.text);
        lower(&parsed, blame)
    })
}

fn lower(module: &naga::Module, blame: impl Fn(Option<Span>, &str) -> Error) -> Result<Module, Error> {
    let info = validate(module);
    let info = info.map_err(|error| blame(error.spans().last().map(|it| it.0), &sentence(error.as_inner())))?;
    let settled = pipeline_constants::process_overrides(module, &info, None, &Default::default());
    let (module, info) = settled.map_err(|error| Error::unsupported(sentence(&error), None))?;
    let flags = spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS;
    let options = spv::Options { lang_version: (1, 3), flags, ..Default::default() };
    let words = spv::write_vec(&module, &info, &options, None);
    let mut module = Registry::spirv().decode(&words.map_err(|error| blame(None, &sentence(&error)))?)?;
    layouts::drop_from_workgroups(&mut module);
    // naga's `!=` is false for NaN.
    module.rewrite(|ir, op: FOrdNotEqual| {
        let operands = Vec::from_iter(ir.operand_values(op.op));
        let ty = ir.type_of(op.result(ir));
        Some(ir.compute(FUnordNotEqual::DESCRIPTOR, ty, &operands))
    })?;
    module.verify()?;
    Ok(module)
}

fn blame(text: &str, start: Option<usize>, message: &str) -> Error {
    let before = text.get(..start.unwrap_or(0)).unwrap_or(text);
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    Error::text(message.to_owned(), before.matches('\n').count() as u32 + 1, column as u32)
}
