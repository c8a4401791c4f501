//! Runs other programs, this one among them, and knows where they work.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::Outcome;

/// A path in the folder of this package.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder for what the benchmarks make. It stays, so that a later run need not build the peers again.
pub fn scratch(name: &str) -> Outcome<PathBuf> {
    let folder = source("../target/bench").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder.canonicalize()?)
}

/// This program in a new process, for one of the jobs in [`crate::rows::job`].
pub fn job(name: &str) -> Outcome<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["--job", name]);
    Ok(command)
}

/// Cargo in `project`, with the settings that a new user has.
pub fn cargo(project: &Path, target: &Path) -> Command {
    let mut command = Command::new("cargo");
    command
        .current_dir(project)
        .env("CARGO_TARGET_DIR", target)
        .env("RUSTC_WRAPPER", "")
        .env_remove("CARGO_INCREMENTAL");
    command
}

/// What the program prints. If it fails, the error holds what it said.
pub fn output(command: &mut Command) -> Outcome<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().map_err(|error| format!("`{program}` did not start: {error}"))?;
    if !output.status.success() {
        let said = [output.stdout, output.stderr].concat();
        return Err(format!("`{program}` failed ({}):\n{}", output.status, String::from_utf8_lossy(&said)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The first line of what a program says its version is.
pub fn version(program: &str) -> String {
    // `spirv-opt` says it on its standard error.
    let said = Command::new(program).arg("--version").output().map(|said| [said.stdout, said.stderr].concat());
    let said = said.map(|said| String::from_utf8_lossy(&said).into_owned());
    said.ok().and_then(|said| said.lines().next().map(String::from)).unwrap_or_else(|| format!("no {program}"))
}
