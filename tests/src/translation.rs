//! Takes modules through HLSL and GLSL, and back through glslang, so that a Vulkan driver runs what those would.

use crate::judges;
use spirula::ir::{Module, Registry};
use spirula::naga::{Language, to_source};
use spirula::{Device, Error, Target};
use spirula_compiler::{Api, Compiled, Kernel, LaunchOptions};

/// A handle to a Vulkan `device` that runs each kernel as `Target::WEBGPU` has it, after a [`round_trip`].
pub fn through(language: Language, device: &Device) -> Result<Device, Error> {
    fn compile(language: Language, kernel: &Kernel, options: LaunchOptions<'_>) -> Result<Compiled, Error> {
        let compiled = kernel.compile_with(&Target::WEBGPU, LaunchOptions { api: Api::WebGpu, ..options })?;
        Ok(Compiled { module: round_trip(&compiled.module, language)?, ..compiled })
    }
    let device = device.restricted_to(&Target::WEBGPU)?;
    Ok(match language {
        Language::Hlsl => device.__with_compiler(|kernel, _, options| compile(Language::Hlsl, kernel, options)),
        Language::Glsl => device.__with_compiler(|kernel, _, options| compile(Language::Glsl, kernel, options)),
        other => panic!("glslang doesn't read {other}"),
    })
}

/// What glslang makes of a compute `module` in HLSL or GLSL. Its entry point and its bindings are as they were.
#[track_caller]
pub fn round_trip(module: &Module, language: Language) -> Result<Module, Error> {
    let name = module.entry_points().next().expect("an entry point").name;
    let source = to_source(module, language)?;
    let mut arguments =
        vec!["-V", "--target-env", "vulkan1.1", "--quiet", "--stdin", "-S", "comp", "-o", "/dev/stdout"];
    arguments.extend(["-e", name, "--source-entrypoint", &source.entry_points[0]]);
    let text = if language == Language::Hlsl {
        arguments.push("-D");
        // glslang measures a buffer of bytes in words.
        with_unfolded_casts(&with_lists(&source.text)).replace("GetDimensions(ret);", "GetDimensions(ret); ret *= 4;")
    } else {
        with_first_bindings(&source.text)
    };
    match judges::run("glslang", &arguments, text.as_bytes()) {
        Ok(binary) => Registry::spirv().decode_bytes(&binary),
        Err(complaint) => panic!("{text}\nglslang refuses the text above: {complaint}"),
    }
}

/// GLSL's bindings count from 0, but each variable's name ends in the one that it had.
fn with_first_bindings(glsl: &str) -> String {
    let mut parts = glsl.split("binding = ");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (_, name) = part.split_once("_binding_").expect("a variable follows its layout");
        let (first, _) = name.split_once('_').expect("the stage follows the binding");
        text += &format!("binding = {first}{}", part.trim_start_matches(|it: char| it.is_ascii_digit()));
    }
    text
}

/// glslang takes `asuint` or `asint` of a constant integer for zero, so each becomes a call.
fn with_unfolded_casts(hlsl: &str) -> String {
    let mut text = String::new();
    for lanes in ["", "2", "3", "4"] {
        for to in ["uint", "int"] {
            for from in ["uint", "int", "float"] {
                text += &format!("{to}{lanes} bits_as_{to}({from}{lanes} x) {{ return as{to}(x); }}\n");
            }
        }
    }
    text + &hlsl.replace("asuint(", "bits_as_uint(").replace("asint(", "bits_as_int(")
}

/// glslang can't cast zero to an array, and takes a call in a constant for recursion. It reads a list in their place.
fn with_lists(hlsl: &str) -> String {
    let mend = |line: &str| {
        let (variable, value) = line.split_once(" = ")?;
        if value.starts_with('(') && value.ends_with("])0;") {
            return Some(format!("{variable} = {{}};"));
        }
        let call = value.strip_prefix("Constructarray").filter(|_| variable.starts_with("static const"))?;
        Some(format!("{variable} = {{ {} }};", call.split_once('(')?.1.strip_suffix(");")?))
    };
    hlsl.lines().map(|line| mend(line).unwrap_or(line.into()) + "\n").collect()
}
