//! Compiles each GLSL baseline in each float mode, so that the benchmarks carry them and need no compiler to run.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The macros that `float_mode.glsl` reads, in the order of `Floats`.
const FLOAT_MODES: [&[&str]; 3] = [&[], &["-DSTRICT"], &["-DSTRICT", "-DPRESERVE"]];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=glsl");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut shaders = String::new();
    let mut compiler = String::new();
    match run(Command::new("glslang").arg("--version")) {
        // The workspace must build without it. The rows that need a baseline then fail, and say why.
        Err(error) if error.kind() == io::ErrorKind::NotFound => println!("cargo::rerun-if-env-changed=PATH"),
        version => {
            compiler = version?.lines().next().and_then(|line| line.rsplit(':').next()).unwrap_or_default().into();
            for entry in fs::read_dir("glsl")? {
                let source = entry?.path();
                if source.extension().is_some_and(|extension| extension == "comp") {
                    writeln!(shaders, "{},", compile(&source, &out)?)?;
                }
            }
        }
    }
    println!("cargo::rustc-env=GLSLANG_VERSION={compiler}");
    Ok(fs::write(out.join("shaders.rs"), format!("&[{shaders}]"))?)
}

/// Gives the Rust for a `Baseline`.
fn compile(source: &Path, out: &Path) -> io::Result<String> {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let modes = if fs::read_to_string(source)?.contains("float_mode.glsl") { FLOAT_MODES.len() } else { 1 };
    let mut binaries = Vec::new();
    for (index, macros) in FLOAT_MODES.into_iter().take(modes).enumerate() {
        let binary = out.join(format!("{name}-{index}.spv"));
        run(Command::new("glslang")
            .args(["--target-env", "vulkan1.3"])
            .args(macros)
            .arg(source)
            .arg("-o")
            .arg(&binary))?;
        run(Command::new("spirv-opt").args(["--target-env=vulkan1.3", "-O"]).arg(&binary).arg("-o").arg(&binary))?;
        binaries.push(format!("include_bytes!({binary:?})"));
    }
    Ok(format!("Baseline {{ name: {name:?}, binaries: &[{}] }}", binaries.join(", ")))
}

fn run(command: &mut Command) -> io::Result<String> {
    let output = command.output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !output.status.success() {
        eprintln!("{text}");
        return Err(io::Error::other(format!("{command:?} failed")));
    }
    Ok(text)
}
