//! Launches beside CubeCL's, which `cubecl/src/bin/launches.rs` makes in a process of its own.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use spirula::Device;

use super::launches::{Counter, PATTERNS, PLAN, Pattern};
use crate::table::{Table, locked_version};
use crate::timing::Comparison;
use crate::{Outcome, programs};

pub fn rows(table: &mut Table) {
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
    let target = programs::scratch("cubecl")?;
    let build = ["build", "--release", "--locked", "--bin", "launches"];
    programs::output(programs::cargo(&programs::source("cubecl"), &target).args(build))?;
    let device = Device::vulkan()?;
    let mut counter = Counter::new(&device)?;

    let mut peer =
        Command::new(target.join("release/launches")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut requests, answers) = peer.stdin.take().zip(peer.stdout.take()).ok_or("CubeCL's side has no pipes")?;
    let mut answers = BufReader::new(answers).lines();
    let mut answer = || Outcome::Ok(answers.next().ok_or("CubeCL's side has stopped")??);
    let found = answer()?;
    let wanted = format!("wgpu<spirv> on {}", device.name());
    if found != wanted {
        return Err(format!("CubeCL chose {found}, not {wanted}").into());
    }
    let comparison = PLAN.compare(
        || counter.sample(pattern),
        || {
            writeln!(requests, "{} {}", pattern.waits, pattern.launches_per_wait)?;
            Ok(pattern.each(answer()?.parse()?))
        },
    )?;
    drop(requests);
    let results = answers.map(|line| Ok(line?.parse()?)).collect::<Outcome<Vec<f32>>>()?;
    peer.wait()?;
    counter.agree(&results).map(|()| comparison)
}
