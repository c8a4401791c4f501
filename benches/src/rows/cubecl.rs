//! Launches beside CubeCL's, which `cubecl/src/bin/launches.rs` makes in a process of its own.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::{fs, iter};

use spirula::Device;

use super::kernels::{Baseline, Peer};
use super::launches::{Counter, LEN, PATTERNS, PLAN, Pattern};
use crate::table::{Table, locked_version};
use crate::timing::Comparison;
use crate::{Outcome, programs};

pub fn rows(table: &mut Table) {
    super::kernels::cubecl_rows(table);
    for pattern in PATTERNS {
        if table.row(pattern.name, "CubeCL", 1.0, || measure(pattern)).is_some() {
            note_version(table);
        }
    }
}

pub fn note_version(table: &mut Table) {
    table.note(format!("CubeCL {}", locked_version(include_str!("../../cubecl/Cargo.lock"), "cubecl")));
}

fn measure(pattern: Pattern) -> Outcome<Comparison> {
    let device = Device::vulkan()?;
    let mut counter = Counter::new(&device)?;
    let one = 1f32.to_bits();
    let arguments = &[one, LEN as u32];
    let baseline =
        Baseline { name: "saxpy", inputs: &[&[one; LEN]], output: vec![0; LEN], arguments, workgroups: [1; 2] };
    let mut peer = Process::start(&device, Peer::CubeCl, &baseline)?;
    let theirs = || Ok(pattern.each(peer.sample(pattern.waits, pattern.launches_per_wait)?));
    let comparison = PLAN.compare(|| counter.sample(pattern), theirs)?;
    counter.agree(&Vec::from_iter(peer.finish()?.into_iter().map(f32::from_bits))).map(|()| comparison)
}

/// CubeCL with one kernel, ready to launch it.
pub struct Process {
    child: Pausable,
    requests: ChildStdin,
    answers: Lines<BufReader<ChildStdout>>,
    output: PathBuf,
}

impl Process {
    /// Fails unless CubeCL chooses the same device.
    pub fn start(device: &Device, peer: Peer, baseline: &Baseline) -> Outcome<Self> {
        let target = programs::scratch("cubecl")?;
        let [program, features] = if peer == Peer::Cubek { ["cubek", "cubek"] } else { ["launches", ""] };
        let build = ["build", "--release", "--locked", "--bin", program, "--features", features];
        programs::output(programs::cargo(&programs::source("cubecl"), &target).args(build))?;
        let mut files = Vec::new();
        for words in baseline.inputs.iter().copied().chain([&baseline.output[..]]) {
            let file = target.join(format!("buffer{}", files.len()));
            fs::write(&file, spirula::graphics::to_bytes(words))?;
            files.push(file);
        }
        let numbers = iter::chain(baseline.workgroups.map(|count| count as u32), baseline.arguments.iter().copied());
        let mut command = Command::new(target.join("release").join(program));
        command.arg(baseline.name).arg(Vec::from_iter(numbers.map(|it| it.to_string())).join(",")).args(&files);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, answers) = child.stdin.take().zip(child.stdout.take()).ok_or("CubeCL's side has no pipes")?;
        let output = files.swap_remove(baseline.inputs.len());
        let mut this = Self { child: Pausable(child), requests, answers: BufReader::new(answers).lines(), output };
        let found = this.answer()?;
        let wanted = format!("wgpu<spirv> on {}", device.name());
        if found == wanted { Ok(this) } else { Err(format!("CubeCL chose {found}, not {wanted}").into()) }
    }

    fn answer(&mut self) -> Outcome<String> {
        Ok(self.answers.next().ok_or("CubeCL's side has stopped")??)
    }

    /// The milliseconds that all these launches take.
    pub fn sample(&mut self, waits: usize, launches_per_wait: usize) -> Outcome<f64> {
        self.child.set_running(true);
        writeln!(self.requests, "{waits} {launches_per_wait}")?;
        let milliseconds = self.answer()?.parse()?;
        self.child.set_running(false);
        Ok(milliseconds)
    }

    /// The words of the last buffer.
    pub fn finish(mut self) -> Outcome<Vec<u32>> {
        self.child.set_running(true);
        drop(self.requests);
        if !self.child.0.wait()?.success() {
            return Err("CubeCL's side has failed".into());
        }
        Ok(fs::read(self.output)?.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect())
    }
}

/// CubeCL has a thread that polls, which would take time from our samples if its process ran during them.
struct Pausable(Child);

impl Pausable {
    fn set_running(&self, is_running: bool) {
        // SAFETY: the child has not been waited for, so the id is still its own.
        #[cfg(unix)]
        unsafe {
            libc::kill(self.0.id() as libc::pid_t, if is_running { libc::SIGCONT } else { libc::SIGSTOP });
        }
    }
}

impl Drop for Pausable {
    fn drop(&mut self) {
        _ = self.0.kill();
    }
}
