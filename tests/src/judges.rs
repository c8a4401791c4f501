//! Programs and crates that we did not write, as judges of what we produce. Each panics with the judge's complaint.

use std::io::Write;
use std::process::{Command, Stdio};

/// Has `spirv-val` check `words` for an environment such as `vulkan1.1` or `spv1.6`.
/// A test that calls this is marked `#[ignore = "needs spirv-val"]`.
#[track_caller]
pub fn spirv_val(words: &[u32], environment: &str) {
    if let Err(complaint) = run("spirv-val", &["--target-env", environment, "-"], &bytes(words)) {
        let listing = run("spirv-dis", &["-"], &bytes(words)).unwrap_or_default();
        panic!("{}\nspirv-val refuses the module above: {complaint}", String::from_utf8_lossy(&listing));
    }
}

/// Loads `words` with `rspirv`.
#[track_caller]
pub fn rspirv(words: &[u32]) -> rspirv::dr::Module {
    rspirv::dr::load_words(words).expect("rspirv loads the module")
}

/// Reads and validates `words` with `naga`, which has only the features of WebGPU and a few more.
#[track_caller]
pub fn naga(words: &[u32]) {
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    let module = naga::front::spv::parse_u8_slice(&bytes(words), &Default::default()).expect("naga reads the module");
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).expect("naga accepts the module");
}

/// The module that `glslang` makes of the GLSL of a `stage` such as `frag`.
#[track_caller]
pub fn glslang(stage: &str, source: &str) -> Result<spirula::ir::Module, spirula::Error> {
    let arguments = ["-V", "--quiet", "--stdin", "-S", stage, "-o", "/dev/stdout"];
    let binary = run("glslang", &arguments, source.as_bytes()).expect("the GLSL is valid");
    spirula::ir::Registry::spirv().decode_bytes(&binary)
}

/// The bytes of a `.spv` file.
pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Gives `input` to a program. The answer is its output, or its complaint if it fails.
#[track_caller]
pub fn run(program: &str, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("`{program}` must be on PATH: {error}"));
    let mut stdin = child.stdin.take().expect("the input is piped");
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the judge runs to its end")
    });
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned())
}
