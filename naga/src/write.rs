//! Modules as the source of other shading languages.

use std::fmt;

use naga::back::{glsl, hlsl, msl};
use naga::compact::{KeepUnused, compact};
use naga::valid::ModuleInfo;
use naga::{AddressSpace, Binding, BuiltIn, Expression, GlobalVariable, ResourceBinding, SampleLevel, TypeInner};
use spirula_ops::{DemoteToHelperInvocation, EntryPoint};
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Misuse};

use crate::{Language, guarded, sentence, translate, validate};

/// A module in another language. `Display` gives the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The source code.
    pub text: String,
    /// What each entry point is called there. A name changes if the language reserves it, or if it ends in a digit.
    pub entry_points: Vec<String>,
}

/// Writes `module` in `language`.
///
/// # Errors
///
/// The module is invalid, or [`Error::Unsupported`] for what naga or the language can't express.
pub fn to_source(module: &Module, language: Language) -> Result<Source, Error> {
    guarded(|| convert(module, None, language))
}

/// Writes the entry point `name` of `module` in `language`.
///
/// # Errors
///
/// As for [`to_source`], or there is no such entry point.
pub fn entry_point_to_source(module: &Module, name: &str, language: Language) -> Result<Source, Error> {
    guarded(|| convert(module, Some(name), language))
}

fn convert(module: &Module, entry_point: Option<&str>, language: Language) -> Result<Source, Error> {
    module.verify()?;
    let mut entries: Vec<EntryPoint> = module.ops().collect();
    if let Some(name) = entry_point {
        let names = Vec::from_iter(entries.iter().map(|entry| entry.name(module))).join(", ");
        entries.retain(|entry| entry.name(module) == name);
        if entries.is_empty() {
            return Err(Misuse::UnknownName.error(format!("there is no entry point `{name}`; the module has: {names}")));
        }
    }
    let mut translated = translate::translate(module, &entries, language)?;
    let checked = |translated: &naga::Module| {
        validate(translated).map_err(|error| {
            let op = error.spans().filter_map(|&(span, _)| translate::op_of(module, span)).last();
            let innermost =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |it| it.source()).last();
            translate::error(module, language, op, &innermost.map_or(String::new(), ToString::to_string))
        })
    };
    // Compaction needs a valid module.
    checked(&translated)?;
    compact(&mut translated, if entries.is_empty() { KeepUnused::Yes } else { KeepUnused::No });
    let info = checked(&translated)?;
    let written = match language {
        Language::Wgsl => crate::wgsl::write(&translated, &info),
        Language::Msl => write_msl(&translated, &info),
        Language::Hlsl => write_hlsl(&translated, &info),
        Language::Glsl => write_glsl(&translated, &info, module.ops::<DemoteToHelperInvocation>().next().is_some()),
    };
    written.map_err(|why| translate::error(module, language, None, &sentence(&*why)))
}

pub(crate) fn names_in(module: &naga::Module) -> Vec<String> {
    module.entry_points.iter().map(|entry| entry.name.clone()).collect()
}

/// The resources of `module`, in the order of their sets and bindings.
fn resources(module: &naga::Module) -> Vec<(ResourceBinding, &GlobalVariable)> {
    let mut all: Vec<_> = module.global_variables.iter().filter_map(|(_, it)| Some((it.binding?, it))).collect();
    all.sort_by_key(|&(binding, _)| binding);
    all.dedup_by_key(|&mut (binding, _)| binding);
    all
}

/// Why a writer failed.
pub(crate) type Refusal = Box<dyn std::error::Error>;

fn write_msl(module: &naga::Module, info: &ModuleInfo) -> Result<Source, Refusal> {
    let mut slots = msl::EntryPointResources::default();
    let [mut buffers, mut textures, mut samplers] = [0; 3];
    let next = |count: &mut usize| u8::try_from(std::mem::replace(count, *count + 1)).map(Some);
    for (binding, global) in resources(module) {
        let mut target = msl::BindTarget { mutable: true, ..Default::default() };
        match module.types[global.ty].inner {
            TypeInner::Sampler { .. } => target.sampler = next(&mut samplers)?.map(msl::BindSamplerTarget::Resource),
            TypeInner::Image { .. } => target.texture = next(&mut textures)?,
            _ => target.buffer = next(&mut buffers)?,
        }
        slots.resources.insert(binding, target);
    }
    (slots.immediates_buffer, slots.sizes_buffer) = (next(&mut buffers)?, next(&mut buffers)?);
    let options = msl::Options {
        lang_version: (2, 4),
        per_entry_point_map: names_in(module).into_iter().map(|name| (name, slots.clone())).collect(),
        fake_missing_bindings: false,
        ..Default::default()
    };
    let (text, written) = msl::write_string(module, info, &options, &Default::default())?;
    Ok(Source { text, entry_points: written.entry_point_names.into_iter().collect::<Result<_, _>>()? })
}

fn write_hlsl(module: &naga::Module, info: &ModuleInfo) -> Result<Source, Refusal> {
    let space = u8::try_from(resources(module).last().map_or(0, |(binding, _)| binding.group.saturating_add(1)))?;
    let register = |register| hlsl::BindTarget { space, register, ..Default::default() };
    let mut arguments = module.entry_points.iter().flat_map(|entry| &entry.function.arguments);
    let counts_workgroups = arguments.any(|it| it.binding == Some(Binding::BuiltIn(BuiltIn::NumWorkGroups)));
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_0,
        immediates_target: Some(register(0)),
        special_constants_binding: counts_workgroups.then(|| register(1)),
        ..Default::default()
    };
    let mut text = String::new();
    let written = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    Ok(Source { text, entry_points: written.entry_point_names.into_iter().collect::<Result<_, _>>()? })
}

fn write_glsl(module: &naga::Module, info: &ModuleInfo, demotes: bool) -> Result<Source, Refusal> {
    let [entry] = &module.entry_points[..] else {
        return Err(format!("it has one entry point, so choose among: {}", names_in(module).join(", ")).into());
    };
    let is_bound = |global: &GlobalVariable| {
        // A sampler becomes part of the textures that it is used with.
        global.space != AddressSpace::Handle || !matches!(module.types[global.ty].inner, TypeInner::Sampler { .. })
    };
    let bound = resources(module).into_iter().filter(|(_, global)| is_bound(global)).enumerate();
    let options = glsl::Options {
        version: glsl::Version::Desktop(460),
        writer_flags: glsl::WriterFlags::empty(),
        binding_map: bound.map(|(at, (binding, _))| Ok((binding, at.try_into()?))).collect::<Result<_, Refusal>>()?,
        ..Default::default()
    };
    let stage = glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, module, info, &options, &stage, Default::default())?.write()?;
    // After `discard`, the neighbours' derivatives are undefined.
    if demotes && takes_derivatives(module) {
        let line = |line: &str| match line.trim() {
            "discard;" => line.replace("discard", "demote"),
            "#version 460 core" => format!("{line}#extension GL_EXT_demote_to_helper_invocation : require\n"),
            _ => line.to_owned(),
        };
        text = text.split_inclusive('\n').map(line).collect();
    }
    Ok(Source { text, entry_points: vec!["main".into()] })
}

fn takes_derivatives(module: &naga::Module) -> bool {
    let mut expressions = module.functions.iter().flat_map(|(_, function)| function.expressions.iter());
    expressions.any(|(_, it)| {
        matches!(
            it,
            Expression::Derivative { .. }
                | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. }
        )
    })
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wgsl => "WGSL",
            Self::Msl => "MSL",
            Self::Hlsl => "HLSL",
            Self::Glsl => "GLSL",
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
