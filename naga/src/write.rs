//! Modules as the source of other shading languages.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use naga::back::{glsl, hlsl, msl, pipeline_constants, wgsl};
use naga::compact::{KeepUnused, compact};
use naga::front::spv;
use naga::valid::ModuleInfo;
use naga::{AddressSpace, Binding, BuiltIn, Expression, GlobalVariable, Literal, ResourceBinding, Scalar, TypeInner};
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Misuse};

use crate::blame::{Encoded, sentence};
use crate::{Language, depth, guarded, prepare, validate};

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
    let module = prepare::before_reading(module, language)?;
    let encoded = Encoded::new(&module)?;
    let words = &encoded.words;

    // naga doesn't say where it stopped, but it has read no further than that.
    let taken = Cell::new(0usize);
    let counted = words.iter().copied().inspect(|_| taken.set(taken.get() + 1));
    // An instruction is a better thing to blame than the capability that it needs.
    let options = spv::Options { adjust_coordinate_space: false, strict_capabilities: false, ..Default::default() };
    let mut read = spv::Frontend::new(counted, &options).parse().map_err(|error| {
        let offset = taken.get().checked_sub(1).filter(|_| taken.get() < words.len());
        encoded.blame(offset, &sentence(&error))
    })?;
    prepare::after_reading(&mut read);
    if let Some(name) = entry_point {
        let names = names_in(&read).join(", ");
        read.entry_points.retain(|entry| entry.name == name);
        if read.entry_points.is_empty() {
            return Err(Misuse::UnknownName.error(format!("there is no entry point `{name}`; the module has: {names}")));
        }
    }
    let checked = |read: &naga::Module| {
        validate(read).map_err(|error| {
            let offset = error.spans().filter_map(|(span, _)| span.to_range()).last().map(|bytes| bytes.start / 4);
            encoded.blame(offset, &sentence(error.as_inner()))
        })
    };
    checked(&read)?;
    let unused = if read.entry_points.is_empty() { KeepUnused::Yes } else { KeepUnused::No };
    compact(&mut read, unused);
    depth::limit(&mut read);
    language.write(&read, &checked(&read)?)
}

/// Gives each specialisation constant its default, for a language that has no such thing.
pub(crate) fn with_defaults<'a>(
    module: &'a naga::Module,
    info: &'a ModuleInfo,
) -> Result<(Cow<'a, naga::Module>, Cow<'a, ModuleInfo>), Error> {
    pipeline_constants::process_overrides(module, info, None, &Default::default())
        .map_err(|error| Error::unsupported(sentence(&error), None))
}

fn names_in(module: &naga::Module) -> Vec<String> {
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
type Refusal = Box<dyn std::error::Error>;

impl Language {
    fn write(self, module: &naga::Module, info: &ModuleInfo) -> Result<Source, Error> {
        let settled = |write: fn(&naga::Module, &ModuleInfo) -> Result<Source, Refusal>| {
            with_defaults(module, info).map(|(module, info)| write(&module, &info))
        };
        let written = match self {
            Self::Wgsl => write_wgsl(module, info),
            Self::Msl => settled(write_msl)?,
            Self::Hlsl => settled(write_hlsl)?,
            Self::Glsl => settled(write_glsl)?,
        };
        written
            .map_err(|why| Error::unsupported(format!("{self} can't express this module: {}", sentence(&*why)), None))
    }
}

fn write_wgsl(module: &naga::Module, info: &ModuleInfo) -> Result<Source, Refusal> {
    let mut text = wgsl::write_string(module, info, wgsl::WriterFlags::empty())?;
    // The writer overlooks a type that only a conversion or a literal has.
    let functions = module.functions.iter().map(|it| it.1).chain(module.entry_points.iter().map(|it| &it.function));
    for (_, expression) in functions.flat_map(|function| function.expressions.iter()) {
        let directive = match *expression {
            Expression::As { target: Scalar::F64, .. } | Expression::Literal(Literal::F64(_)) => "enable wgpu_f64;\n",
            Expression::As { target: Scalar::F16, .. } | Expression::Literal(Literal::F16(_)) => "enable f16;\n",
            _ => continue,
        };
        if !text.contains(directive) {
            text.insert_str(0, directive);
        }
    }
    if module.entry_points.iter().any(|entry| entry.stage == naga::ShaderStage::Fragment) {
        // A browser refuses a derivative that it can't prove all neighbours to reach, which SPIR-V leaves to the user.
        text.insert_str(0, "diagnostic(off, derivative_uniformity);\n");
    }
    // The writer doesn't know all of WGSL's rules, nor tell which names it chose.
    let read = naga::front::wgsl::parse_str(&text)?;
    validate(&read).map_err(|error| error.into_inner())?;
    Ok(Source { entry_points: names_in(&read), text })
}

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

fn write_glsl(module: &naga::Module, info: &ModuleInfo) -> Result<Source, Refusal> {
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
    Ok(Source { text, entry_points: vec!["main".into()] })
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
