//! Kernels as other languages, judged by glslang, and other languages as modules, judged by spirv-val.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use spirula::Error;
use spirula::ir::Registry;
use spirula::naga::{Language, entry_point_to_source, from_glsl, from_wgsl, to_source};
use spirula::prelude::*;
use spirula::spirv::ExecutionModel;
use spirula_tests::judges;

#[kernel(workgroup_size = 64)]
fn least2(scale: f32, x: &[f32], least: &[AtomicI32], #[workgroup] shared: &mut [f32; 64]) {
    let lane = local_id().x as usize;
    shared[lane] = x.get(global_id().x as usize).copied().unwrap_or(f32::INFINITY);
    workgroup_barrier();
    if let Some(least) = least.first() {
        least.fetch_min((shared[63 - lane] * scale) as i32 / num_workgroups().x.max(1) as i32, Relaxed);
    }
}

const PAIR: &str = "
@group(1) @binding(3) var<uniform> tint: vec4f;
@vertex fn place(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }
@fragment fn paint() -> @location(0) vec4f { return tint; }
";

#[test]
fn each_language_says_what_the_entry_point_is_called() -> Result<(), Error> {
    for target in [Target::WEBGPU, Target::VULKAN_1_0] {
        for (language, name, start) in [
            (Language::Wgsl, "least2_", "fn "),
            (Language::Msl, "least2_", "kernel void "),
            (Language::Hlsl, "least2_", "void "),
            (Language::Glsl, "main", "void "),
        ] {
            let source = least2::source(&target, language)?;
            assert_eq!(source.entry_points, [name]);
            assert!(source.text.contains(&format!("{start}{name}(")), "{source}");
        }
    }
    Ok(())
}

#[test]
fn bindings_are_where_the_manual_says() -> Result<(), Error> {
    let text = |language| least2::source(&Target::WEBGPU, language).map(|source| source.text);
    assert!(text(Language::Wgsl)?.contains("@group(0) @binding(2)\nvar<uniform> arguments"));
    assert!(text(Language::Msl)?.contains("arguments [[buffer(2)]]"));
    assert!(text(Language::Hlsl)?.contains("least : register(u1)"));
    Ok(())
}

#[test]
#[ignore = "needs glslang"]
fn glslang_compiles_the_glsl_and_the_hlsl() -> Result<(), Error> {
    let hlsl = ["-D", "-V", "-e", "least2_", "-o", "/dev/null"];
    for (language, options) in [(Language::Glsl, &[][..]), (Language::Hlsl, &hlsl)] {
        let source = least2::source(&Target::WEBGPU, language)?;
        let outcome = judges::run("glslang", &[options, &["--stdin", "-S", "comp"]].concat(), source.text.as_bytes());
        assert!(outcome.is_ok(), "{source}");
    }
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn wgsl_and_glsl_become_valid_modules() -> Result<(), Error> {
    let glsl = "#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() { colour = gl_FragCoord; }";
    let kernel = least2::source(&Target::WEBGPU, Language::Wgsl)?.text;
    for module in [from_wgsl(PAIR)?, from_wgsl(&kernel)?, from_glsl(glsl, ExecutionModel::Fragment)?] {
        module.verify()?;
        judges::spirv_val(&module.to_words()?, "vulkan1.1");
    }
    Ok(())
}

#[test]
fn one_entry_point_can_be_chosen() -> Result<(), Error> {
    let module = from_wgsl(PAIR)?;
    assert_eq!(to_source(&module, Language::Wgsl)?.entry_points, ["place", "paint"]);
    assert!(to_source(&module, Language::Glsl).unwrap_err().to_string().ends_with("choose among: place, paint"));
    assert!(entry_point_to_source(&module, "paint", Language::Glsl)?.text.contains("binding = 0"));
    assert!(!entry_point_to_source(&module, "place", Language::Wgsl)?.text.contains("tint"));
    let error = entry_point_to_source(&module, "pain", Language::Wgsl).unwrap_err();
    assert_eq!(error.to_string(), "there is no entry point `pain`; the module has: place, paint");
    Ok(())
}

#[test]
fn bad_source_is_an_error_at_its_line() {
    let line = |outcome: Result<_, Error>| match outcome {
        Err(Error::Text { line, column, .. }) => (line, column),
        other => panic!("{:?}", other.err()),
    };
    assert_eq!(line(from_wgsl("fn f() {\n  /* é */ g();\n}")), (2, 11));
    assert_eq!(line(from_wgsl("\n\nfn f() -> u32 { if true { return 1; } }")).0, 3);
    assert_eq!(line(from_glsl("#version 450\nvoid main() {\n  x = 1;\n}", ExecutionModel::GLCompute)), (3, 3));
    assert!(matches!(from_glsl("", ExecutionModel::Geometry), Err(Error::Argument(_))));
}

#[test]
fn what_a_language_lacks_is_an_error_that_names_the_op_and_its_line() -> Result<(), Error> {
    let text = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %0 = spirv.Constant 1 : i32
    %1 = spirv.IAdd %0, %0 : i32
    spirv.ControlBarrier <Subgroup>, <Subgroup>, <None>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}"#;
    let module = Registry::spirv().parse_located(text, "wait.mlir")?;
    let message = to_source(&module, Language::Wgsl).unwrap_err().to_string();
    assert!(
        message.starts_with("wait.mlir:5:") && message.contains("WGSL can't express `spirv.ControlBarrier`"),
        "{message}"
    );
    Ok(())
}
