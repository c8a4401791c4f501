//! Says what a text is instead, when it holds no module at all.

/// The line that gives a text away, and the advice for it.
pub(super) fn diagnose(text: &str) -> Option<(&str, &'static str)> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).peekable();
    let Some(&first) = lines.peek() else {
        return Some((text, "the text is empty; a module starts with `spirv.module`"));
    };
    // The start of one of our own files, which may be cut short.
    if first.starts_with(['!', '#']) && first.contains('=') || text.contains("spirv.") {
        return None;
    }
    let known = lines.find_map(|line| Some((line, language_of(line)?)));
    Some(known.unwrap_or((first, "this is no SPIR-V: there is no `spirv.module` here, and it is no binary")))
}

fn language_of(line: &str) -> Option<&'static str> {
    let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
    if has(&["; SPIR-V", "OpCapability ", "OpMemoryModel "]) {
        Some("this is SPIRV-Tools assembly; turn it into a binary with `spirv-as` first")
    } else if has(&["#version", "layout(", "layout (", "gl_"]) {
        Some("this is GLSL source; compile it first, as with `glslang -V`")
    } else if has(&["[numthreads", "SV_", "cbuffer "]) {
        Some("this is HLSL or Slang source; compile it first, as with `dxc -spirv` or `slangc`")
    } else if has(&["@compute", "@vertex", "@fragment"]) {
        Some("this is WGSL source; compile it first, as with `naga`")
    } else {
        None
    }
}
