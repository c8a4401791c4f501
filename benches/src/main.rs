//! Measures Spirula beside its peers, and prints a table. `docs/performance.md` has the method of each row.

mod heap;
mod programs;
mod raw;
mod rows;
mod sample;
mod shaders;
mod table;
mod timing;
#[cfg(unix)]
mod usage;

use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use table::{Filter, Table};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: spirula-bench [--standalone] [--trial] [--skip WORD].. [WORD]..

  WORD          measures only the rows with this in their name or their peer's
  --skip WORD   leaves out the rows with this in their name or their peer's
  --standalone  leaves out the rows that need the source tree or another program
  --trial       runs each row once and compares its results, but judges no figure";

fn run() -> Outcome<()> {
    let mut filter = Filter::default();
    let mut is_standalone = false;
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--job" => return rows::job(&arguments.collect::<Vec<_>>()),
            "--standalone" => is_standalone = true,
            "--trial" => timing::IS_TRIAL.store(true, Relaxed),
            "--skip" => filter.skipped.push(arguments.next().ok_or(USAGE)?),
            option if option.starts_with('-') => return Err(USAGE.into()),
            _ => filter.wanted.push(argument),
        }
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean nothing; use `--release`");
    }
    let mut table = Table::start(filter);
    table.note(format!("{} cores ({})", std::thread::available_parallelism()?, std::env::consts::ARCH));
    rows::standalone(&mut table);
    if !is_standalone {
        rows::with_programs(&mut table);
    }
    table.finish()
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
