//! Compiles the GLSL baselines with `glslang` and `spirv-opt -O`.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use crate::Outcome;

/// Compiles `name`.comp with these macros defined.
pub fn compile(name: &str, macros: &[&str]) -> Outcome<Vec<u32>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/glsl/{name}.comp"));
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}.spv", macros.join("-")));
    let macros = macros.iter().map(|name| format!("-D{name}"));
    run(Command::new("glslang").args(["--target-env", "vulkan1.2"]).args(macros).arg(source).arg("-o").arg(&binary))?;
    run(Command::new("spirv-opt").args(["--target-env=vulkan1.2", "-O"]).arg(&binary).arg("-o").arg(&binary))?;
    Ok(ash::util::read_spv(&mut File::open(binary)?)?)
}

fn run(command: &mut Command) -> Outcome<()> {
    let program = command.get_program().display().to_string();
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            Err(format!("`{program}` failed:\n{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()))
                .into())
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(format!("`{program}` is not on the PATH; the baselines need the packages glslang and spirv-tools")
                .into())
        }
        Err(error) => Err(format!("`{program}` did not start: {error}").into()),
    }
}
