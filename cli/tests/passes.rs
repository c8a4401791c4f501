//! Runs the compiler's passes on the text in `passes/`, where each file is named after its pass.
//!
//! A line `// N: TEXT` says that the result has `TEXT` `N` times, where ` | ` ends a line.
//! The command verifies each result.

use std::process::Command;

#[test]
fn each_pass_does_what_its_file_says() {
    for pass in spirula_compiler::transform::PASSES.iter().chain(spirula_compiler::passes::ALL) {
        let path = format!("{}/tests/passes/{}.mlir", env!("CARGO_MANIFEST_DIR"), pass.name());
        let arguments = ["opt", &path, "--text", "-o", "-", "--pass", pass.name()];
        let output = Command::new(env!("CARGO_BIN_EXE_spirula")).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let source = std::fs::read_to_string(&path).unwrap();
        let result = String::from_utf8(output.stdout).unwrap();
        let comments = source.lines().filter_map(|line| line.trim().strip_prefix("// ")?.split_once(": "));
        let expected: Vec<(usize, _)> =
            comments.filter_map(|(count, text)| Some((count.parse().ok()?, text))).collect();
        assert!(!expected.is_empty(), "{path} expects nothing");
        let joined = result.lines().map(str::trim).collect::<Vec<_>>().join(" | ");
        for (count, text) in expected {
            assert_eq!(joined.matches(text).count(), count, "`{text}` in\n{result}");
        }
    }
}

#[test]
fn signed_integers_that_are_no_sizes_are_refused() {
    let path = format!("{}/signed.mlir", env!("CARGO_TARGET_TMPDIR"));
    for body in [
        "%sum = spirv.IAdd %narrow, %narrow : si32",
        "%both = spirv.SConvert %narrow : si32 to si64",
        "%low = spirv.SMod %wide, %wide : si64",
    ] {
        let function = format!("spirv.func @f(%narrow: si32, %wide: si64) \"None\" {{\n{body}\nspirv.Return\n}}");
        std::fs::write(&path, format!("spirv.module Logical GLSL450 {{\n{function}\n}}")).unwrap();
        let arguments = ["opt", &path, "--text", "-o", "-", "--pass", "split-sizes"];
        let output = Command::new(env!("CARGO_BIN_EXE_spirula")).args(arguments).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains("stands for a `usize`"), "{error}");
    }
}
