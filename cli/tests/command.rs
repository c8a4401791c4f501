//! The command, run as a user runs it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const SHADER: &str = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %0 = spirv.Constant 1 : i32
    %sum = spirv.IAdd %0, %0 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
"#;

struct Outcome {
    status: i32,
    output: Vec<u8>,
    complaint: String,
}

impl Outcome {
    #[track_caller]
    fn success(self) -> Vec<u8> {
        assert_eq!(self.status, 0, "{}", self.complaint);
        self.output
    }

    #[track_caller]
    fn text(self) -> String {
        String::from_utf8(self.success()).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == status && self.complaint.contains(cause), "{}: {}", self.status, self.complaint);
        assert!(self.output.is_empty());
    }
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spirula"));
    command.args(line.split_whitespace()).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn start(folder: &Path, line: &str) -> std::process::Child {
    command(folder, line).spawn().unwrap()
}

fn finish(mut child: std::process::Child, input: &[u8]) -> Outcome {
    // A command that fails early doesn't read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let done = child.wait_with_output().unwrap();
    Outcome {
        status: done.status.code().unwrap(),
        output: done.stdout,
        complaint: String::from_utf8(done.stderr).unwrap(),
    }
}

fn run(line: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(start(Path::new("."), line), input.as_ref())
}

fn binary() -> Vec<u8> {
    run("asm - -o -", SHADER).success()
}

#[test]
fn a_module_goes_through_pipes_unchanged() {
    let binary = binary();
    assert_eq!(run("dis -", &binary).text(), SHADER);
    assert_eq!(run("opt - -o -", &binary).success(), binary);
    let swapped: Vec<_> = binary.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(run("dis -", swapped).text(), SHADER);
    assert_eq!(run("verify -", &binary).text() + &run("verify - --target vulkan1.1", SHADER).text(), "");
}

#[test]
fn an_error_in_text_shows_its_line_with_a_caret() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.mlir"), SHADER.replace("IAdd", "IAd").replace('\n', "\r\n")).unwrap();
    let expected = "\
error: unknown op `spirv.IAd`; did you mean `spirv.IAdd`?
 --> a.mlir:4:12
  |
4 |     %sum = spirv.IAd %0, %0 : i32
  |            ^
";
    finish(start(folder.path(), "asm a.mlir -o a.spv"), b"").assert_fails(1, expected);
}

#[test]
fn each_fault_in_text_shows_its_line() {
    let wrong = "%a = spirv.FAdd %0, %0 : i32\n    %b = spirv.LogicalNot %0 : i32\n    spirv.Return";
    let outcome = run("verify -", SHADER.replace("spirv.Return", wrong));
    for expected in ["`spirv.FAdd`", "<stdin>:5:5", "`spirv.LogicalNot`", "6 |     %b = spirv.LogicalNot"] {
        outcome.assert_fails(1, expected);
    }
    run("verify - --target vulkan1.0", SHADER).assert_fails(1, "1.3");
}

#[test]
fn an_optional_layout_is_accepted_only_when_it_is_named() {
    let dense = "spirv.GlobalVariable @x bind(0, 0) : \
        !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32, stride=4> [0]), Block>, Uniform>\n  spirv.func";
    let shader = SHADER.replace("spirv.func", dense);
    run("verify - --target vulkan1.1 --layout relaxed", &shader).assert_fails(1, "a multiple of 16");
    assert_eq!(run("verify - --target vulkan1.1 --layout relaxed --layout scalar", &shader).text(), "");
    run("verify - --target vulkan1.1 --layout dense", &shader).assert_fails(2, "uniform-standard");
    run("verify - --layout scalar", &shader).assert_fails(2, "--target");
}

#[test]
fn mlirs_output_becomes_a_binary_only_if_that_is_valid() {
    let faulty = SHADER.replace("IAdd", "FAdd");
    run("asm - -o -", &faulty).success();
    run("asm - -o - --target vulkan1.1", &faulty).assert_fails(1, "spirv.FAdd");
    assert_eq!(run("asm - -o -", format!("module {{ {SHADER} }}")).success(), binary());
    for line in ["asm - -o -", "opt - -o -", "asm - -o - --target vulkan1.1"] {
        run(line, format!("module {{ {faulty} }}")).assert_fails(1, "4 |     %sum = spirv.FAdd");
    }
}

#[test]
fn a_file_that_is_no_module_is_named_for_what_it_is() {
    let binary = binary();
    let changed = |word: usize, to: u32| [&binary[..word * 4], &to.to_le_bytes(), &binary[word * 4 + 4..]].concat();
    for (input, cause) in [
        (Vec::new(), "the file is empty"),
        (b" \n// nothing\n".to_vec(), "the text is empty"),
        (b"#version 450\nvoid main() {}\n".to_vec(), "this is GLSL"),
        (b"; SPIR-V\nOpCapability Shader\nOpName %1 \"a\nb\"\n".to_vec(), "SPIRV-Tools assembly"),
        (b"[numthreads(1, 1, 1)] void main() {}".to_vec(), "HLSL"),
        (b"\x89PNG\r\n".to_vec(), "lacks the magic number"),
        (binary[..binary.len() - 2].to_vec(), "cut short"),
        (binary[..binary.len() - 4].to_vec(), "ends inside a function"),
        (changed(5, 2 << 16 | 9999), "word 5: no dialect in the registry has the opcode 9999"),
        (changed(6, 9999), "word 5: `spirv.Capability`"),
        (SHADER.as_bytes()[..SHADER.len() - 2].to_vec(), "the text ends"),
    ] {
        ["dis -", "asm - -o -", "verify -"].into_iter().for_each(|line| run(line, &input).assert_fails(1, cause));
    }
    run("dis missing.spv", "").assert_fails(1, "can't read `missing.spv`");
}

#[test]
fn a_file_is_replaced_only_by_a_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.spv");
    fs::write(&out, "old").unwrap();
    finish(start(folder.path(), "asm - -o out.spv"), b"spirv.module").assert_fails(1, "the text ends");
    assert_eq!(fs::read(&out).unwrap(), b"old");
    finish(start(folder.path(), "asm - -o out.spv"), SHADER.as_bytes()).success();
    finish(start(folder.path(), "opt out.spv -o out.spv"), b"").success();
    assert_eq!(fs::read(&out).unwrap(), binary());
    finish(start(folder.path(), "dis out.spv -o nowhere/a.mlir"), b"").assert_fails(1, "can't write `nowhere/a.mlir`");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let link = folder.path().join("link");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    finish(start(folder.path(), "dis - -o link"), SHADER.as_bytes()).success();
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == SHADER);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start(Path::new("."), "dis -");
    drop(child.stdout.take());
    let outcome = finish(child, SHADER.as_bytes());
    assert_eq!((outcome.status, &*outcome.complaint), (0, ""));
}

#[test]
fn bad_usage_has_its_own_status() {
    run("", "").assert_fails(2, "Examples:");
    run("verfy a", "").assert_fails(2, "'verify'");
    run("asm a.mlir", "").assert_fails(2, "--output");
    run("opt - -o - --pass nothing", SHADER).assert_fails(2, "unknown pass `nothing`");
    run("verify - --target metal", SHADER).assert_fails(2, "vulkan1.1");
    for command in ["", "dis", "asm", "opt", "verify", "explain"] {
        assert!(run(&format!("{command} --help"), "").text().contains(&format!("Examples:\n  spirula {command}")));
    }
}

#[test]
fn text_for_mlir_warns_of_what_it_drops_or_says_what_is_in_the_way() {
    let outcome = run("dis --mlir -", SHADER);
    assert!(outcome.complaint.starts_with("warning: dropped names"), "{}", outcome.complaint);
    assert_eq!(outcome.text(), SHADER.replace("%sum", "%1"));
    run("dis --mlir -", SHADER.replace("IAdd", "KHR.Expect")).assert_fails(1, "no form for the op `spirv.KHR.Expect`");
}

#[test]
fn explain_knows_ops_cases_and_capabilities_by_any_of_their_names() {
    for (names, facts) in [
        (
            "spirv.KHR.Expect OpExpectKHR khr.expect",
            &["5631", "$value, $expected", "SPV_KHR_expect_assume", "the type of"][..],
        ),
        ("spirv.GL.Sqrt GL.Sqrt", &["31 in GLSL.std.450"]),
        ("Int64Atomics Capability.Int64Atomics", &["a case of Capability", "Implies      Int64"]),
        ("BufferBlock buffer_block", &["SPIR-V 1.0 to 1.3", "Capability   Shader"]),
        ("Dim2D Dim::2D", &["a case of Dim"]),
        ("OpTypeCooperativeMatrixKHR coopmatrix !spirv.coopmatrix", &["4456", "CooperativeMatrixKHR"]),
        ("OpPhi", &["245", "It is no op"]),
        ("Scope", &["Subgroup = 3"]),
        ("OpSubgroupShuffleINTEL", &["its types are unchecked"]),
    ] {
        for name in names.split(' ') {
            let page = run(&format!("explain {name}"), "").text();
            assert!(facts.iter().all(|fact| page.contains(fact)), "{page}");
        }
    }
    assert!(!run("explain IAdd", "").text().contains("unchecked"));
    run("explain Int64Atomic", "").assert_fails(1, "did you mean `Int64Atomics`?");
}

#[test]
fn needs_says_what_needs_each_thing() {
    let folder = Path::new(".");
    let wide = SHADER.replace("i32", "i64");
    let text = finish(start(folder, "needs -"), wide.as_bytes()).text();
    assert!(text.starts_with("SPIR-V 1.0\ncapabilities: Shader, Int64\nextensions: none\n"), "{text}");
    assert!(text.contains("<stdin>:4:5: an integer of 64 bits needs `Int64`\n"), "{text}");
    finish(start(folder, "needs - --target vulkan1.1"), wide.as_bytes())
        .assert_fails(1, "`Int64`, which the target lacks");
}

#[test]
fn declarations_can_be_inferred_or_chosen_for_a_target() {
    let excess = SHADER.replace("[Shader]", "[Shader, Float64]");
    for (option, version) in [("--infer", "v1.3"), ("--target vulkan1.2", "v1.5")] {
        let text = finish(start(Path::new("."), &format!("opt - -o - --text {option}")), excess.as_bytes()).text();
        assert!(text.contains(&format!("<{version}, [Shader], []>")), "{text}");
    }
}

#[test]
fn a_long_name_is_not_echoed_whole() {
    let name = "x".repeat(1 << 20);
    for (known, cause) in [("spirv.IAdd", "unknown op"), ("@main \"LocalSize", "@xxx"), ("GLCompute", "xxx")] {
        let outcome = run(
            "verify -",
            SHADER.replace(known, &known.replace("IAdd", &name).replace("main", &name).replace("GL", &name)),
        );
        outcome.assert_fails(1, cause);
        assert!(outcome.complaint.len() < 4000, "{}", outcome.complaint.len());
    }
}

#[test]
fn devices_lists_the_cpu_executor_with_its_capabilities() {
    let text = finish(start(Path::new("."), "devices"), &[]).text();
    let (_, cpu) = text.split_once("CPU executor\n").unwrap();
    assert!(cpu.contains("takes: SPIR-V 1.6") && cpu.contains("Float64"), "{text}");
}

#[test]
#[ignore = "needs Mesa's driver for AMD"]
fn stats_shows_registers_and_on_request_the_isa() {
    let module = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
        spirv.func @idle() \"None\" { spirv.Return }
        spirv.EntryPoint \"GLCompute\" @idle
        spirv.ExecutionMode @idle \"LocalSize\", 64, 1, 1
    }";
    let driver = format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", std::env::consts::ARCH);
    let [plain, whole] = ["stats -", "stats --isa -"].map(|arguments| {
        let mut command = command(Path::new("."), arguments);
        command.env("VK_DRIVER_FILES", &driver).env("RADV_FORCE_FAMILY", "navi21");
        finish(command.spawn().unwrap(), module.as_bytes()).text()
    });
    assert!(plain.starts_with("`idle` on ") && plain.contains("VGPRs") && !plain.contains("s_endpgm"), "{plain}");
    assert!(whole.contains("s_endpgm"), "{whole}");
}
