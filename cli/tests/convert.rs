//! `spirula convert`, as a user runs it.

#![cfg(feature = "naga")]

use std::fs;
use std::path::Path;
use std::process::Command;

const WGSL: &str = "@fragment fn paint2() -> @location(0) vec4f { return vec4f(1); }";

/// The status, the output and the complaints of a conversion in `folder`.
fn convert(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spirula"));
    let output = command.arg("convert").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (output.status.code().unwrap(), out, said)
}

#[test]
fn extensions_choose_the_languages() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wgsl"), WGSL).unwrap();
    for step in ["a.wgsl -o b.spv", "b.spv -o c.mlir", "c.mlir -o d.frag", "d.frag -o e.metal"] {
        assert_eq!(convert(folder.path(), step), (0, String::new(), String::new()), "{step}");
    }
    assert!(fs::read_to_string(folder.path().join("e.metal")).unwrap().contains("fragment "));
    let (status, out, said) = convert(folder.path(), "b.spv --to hlsl --entry paint2");
    assert!(status == 0 && out.contains("SV_Target0"), "{out}");
    assert_eq!(said, "note: `paint2` is called `paint2_` there\n");
}

#[test]
fn bad_input_shows_its_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wgsl"), "fn f() {\n  missing();\n}").unwrap();
    let (status, _, said) = convert(folder.path(), "a.wgsl -o b.spv");
    assert!(status == 1 && said.contains("a.wgsl:2:3") && said.contains("missing();"), "{said}");
    assert!(!folder.path().join("b.spv").exists());
    for usage in ["a.wgsl", "a.wgsl -o b.txt", "a.glsl -o b.spv", "a.wgsl -o b.spv --entry f"] {
        assert_eq!(convert(folder.path(), usage).0, 2, "{usage}");
    }
}
