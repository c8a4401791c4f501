//! What a user's debug builds cost, beside CubeCL's and beside our own of a tenth of the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::binary::FOR_TEN_TIMES;
use crate::table::Table;
use crate::timing::{Comparison, Plan};
use crate::usage::{self, Usage};
use crate::{Outcome, programs};

const COLD: f64 = 0.22;
const REBUILD: f64 = 1.0 / 3.0;
const CRATES: f64 = 45.0;

/// The line of both kernels that a rebuild changes.
const EDITED: &str = "y[i] += a * x[i];";

/// A generated kernel, in which literals have no suffixes.
#[derive(Clone, Copy)]
struct Source {
    name: &'static str,
    /// Those of the smaller of the two that are compared.
    lines: usize,
    line: fn(usize) -> String,
}

const SOURCES: [Source; 2] = [
    Source { name: "kernel", lines: 200, line: varied_line },
    Source { name: "hash", lines: 300, line: |_| "hash = hash.wrapping_mul(3) ^ (hash >> 2);".into() },
];

pub fn rows(table: &mut Table) {
    let mut crates = None;
    let cold = table.row("build: cold", "CubeCL", COLD, || {
        let ours = Project::ours()?;
        let theirs = Project::cubecl()?;
        crates = Some([ours.crates()?, theirs.crates()?]);
        let comparison = Plan::exactly(1, "CPU s").compare(|| ours.cold_build(), || theirs.cold_build())?;
        agree(&ours, &theirs).map(|()| comparison)
    });
    if let Some([ours, theirs]) = crates {
        table.limit(&format!("build: crates (CubeCL has {theirs})"), "", ours as f64, CRATES);
    }
    let rebuild = table.row("build: after editing a kernel", "CubeCL", REBUILD, || {
        let mut ours = Project::ours()?;
        let mut theirs = Project::cubecl()?;
        let plan = Plan { warm_up: 1, ..Plan::exactly(9, "CPU s") };
        let comparison = plan.compare(|| ours.rebuild(), || theirs.rebuild())?;
        agree(&ours, &theirs).map(|()| comparison)
    });
    if cold.or(rebuild).is_some() {
        super::cubecl::note_version(table);
        table.note(programs::version("rustc"));
    }
    let figures: [(_, _, Figure); _] = [
        ("rustc", "CPU s", |costs| costs.build.seconds),
        ("rustc, memory", "MB", |costs| costs.build.megabytes),
        ("lowering", "CPU s", |costs| costs.launch.seconds),
        ("lowering, memory", "MB", |costs| costs.launch.megabytes),
    ];
    for source in SOURCES {
        let mut samples = Default::default();
        for (name, unit, figure) in figures {
            let name = format!("build: ten times the {}, {name}", source.name);
            table.row(&name, "ourselves", FOR_TEN_TIMES, || tenfold(source, &mut samples, unit, figure));
        }
    }
}

fn agree(ours: &Project, theirs: &Project) -> Outcome<()> {
    let ours = programs::output(&mut ours.program())?;
    let theirs = programs::output(&mut theirs.program())?;
    if ours == theirs { Ok(()) } else { Err(format!("we print {ours}, and CubeCL prints {theirs}").into()) }
}

/// The two times at which a kernel is compiled.
struct Costs {
    build: Usage,
    launch: Usage,
}

type Figure = fn(&Costs) -> f64;

/// The `samples` of the large kernel and of the small one are taken once, for all rows.
fn tenfold(
    source: Source,
    [large, small]: &mut [Vec<Costs>; 2],
    unit: &'static str,
    figure: Figure,
) -> Outcome<Comparison> {
    let project = Project::ours()?;
    programs::output(&mut project.cargo("build"))?;
    let sample = |samples: &mut Vec<Costs>, pair: &mut usize, lines| {
        if samples.len() == *pair {
            fs::write(project.folder.join("src/main.rs"), long_kernel(source, lines))?;
            // Otherwise rustc would remember some of the work from the last time.
            fs::remove_dir_all(project.target().join("debug/incremental"))?;
            let build = usage::of(&project.cargo("build"))?;
            samples.push(Costs { build, launch: usage::of(&project.program())? });
        }
        *pair += 1;
        Ok(figure(&samples[*pair - 1]))
    };
    let [ours, theirs] = &mut [0; 2];
    Plan::exactly(3, unit).compare(|| sample(large, ours, source.lines * 10), || sample(small, theirs, source.lines))
}

fn varied_line(line: usize) -> String {
    let shift = line % 31 + 1;
    let number = line + 3;
    match line % 5 {
        0 => format!("hash = hash.wrapping_mul({number}) ^ (hash >> {shift});"),
        1 => format!("sum = sum * 0.5 + x[(hash % {number}) as usize].abs();"),
        2 => format!("if sum > {number}.0 {{ hash ^= hash << {shift}; }} else {{ sum += 1.0; }}"),
        3 => format!("let step{line} = mix(sum, hash as f32, 0.25); sum = sum.min(step{line});"),
        _ => format!("for k in 0..hash % 4 {{ sum += (k + {number}) as f32; }}"),
    }
}

/// A program that compiles one kernel of this many lines.
fn long_kernel(source: Source, lines: usize) -> String {
    let body = Vec::from_iter((0..lines).map(source.line)).join("\n");
    format!(
        "use spirula::prelude::*;
         #[device]
         fn mix(a: f32, b: f32, t: f32) -> f32 {{ a + (b - a) * t }}
         #[kernel]
         fn long(x: &[f32], y: &mut [f32]) {{
             let (mut hash, mut sum) = (global_id().x, x[0]);
             {body}
             y[global_id().x as usize] = sum + hash as f32;
         }}
         fn main() {{ long::spirv(&Target::VULKAN_1_2).unwrap(); }}"
    )
}

/// A user's package with one kernel in `src/saxpy.rs`. It is a copy, so that it can be edited.
struct Project {
    name: &'static str,
    folder: PathBuf,
    kernel: String,
    edits: usize,
}

impl Project {
    fn ours() -> Outcome<Self> {
        let project = Self::copy("spirula-user", "user", "../Cargo.lock")?;
        let root = programs::source("..").canonicalize()?;
        let manifest =
            fs::read_to_string(programs::source("user/Cargo.toml"))?.replace("\"../..\"", &format!("{root:?}"));
        fs::write(project.folder.join("Cargo.toml"), manifest)?;
        Ok(project)
    }

    fn cubecl() -> Outcome<Self> {
        Self::copy("cubecl-peer", "cubecl", "cubecl/Cargo.lock")
    }

    fn copy(name: &'static str, source: &str, lock: &str) -> Outcome<Self> {
        let source = programs::source(source);
        let folder = programs::scratch(name)?;
        fs::create_dir_all(folder.join("src"))?;
        for file in ["Cargo.toml", "src/main.rs", "src/saxpy.rs"] {
            fs::write(folder.join(file), fs::read(source.join(file))?)?;
        }
        fs::copy(programs::source(lock), folder.join("Cargo.lock"))?;
        Ok(Self { name, folder, kernel: fs::read_to_string(source.join("src/saxpy.rs"))?, edits: 0 })
    }

    fn target(&self) -> PathBuf {
        self.folder.join("target")
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = programs::cargo(&self.folder, &self.target());
        command.arg(subcommand);
        command
    }

    fn program(&self) -> Command {
        Command::new(self.target().join("debug").join(self.name))
    }

    /// Those that a build compiles, without the user's own.
    fn crates(&self) -> Outcome<usize> {
        let tree = programs::output(self.cargo("tree").args(["--prefix", "none", "--edges", "normal,build"]))?;
        Ok(tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect::<BTreeSet<_>>().len())
    }

    /// Counting the crates has downloaded them.
    fn cold_build(&self) -> Outcome<f64> {
        if self.target().exists() {
            fs::remove_dir_all(self.target())?;
        }
        Ok(usage::of(self.cargo("build").arg("--offline"))?.seconds)
    }

    fn rebuild(&mut self) -> Outcome<f64> {
        if !self.kernel.contains(EDITED) {
            return Err(format!("the kernel of {} lacks the line to edit", self.name).into());
        }
        self.edits += 1;
        let edited = format!("y[i] += a * x[i] + {}.0;", self.edits);
        fs::write(self.folder.join("src/saxpy.rs"), self.kernel.replace(EDITED, &edited))?;
        Ok(usage::of(&self.cargo("build"))?.seconds)
    }
}
