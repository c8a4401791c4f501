//! Checks each device here against the host, and prints a table for a bug report.

mod subjects;
mod table;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, ExitCode, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use spirula::Device;
use spirula_conformance::{Check, Fault};
use subjects::Subject;
use table::{Row, Verdict};

const USAGE: &str = "usage: spirula-conformance [WORD]..

Checks each device whose description has all the words, such as `vulkan` or `radeon`, in any case.";

/// Has a process check the device at this position, so that a driver's crash costs only its own row.
const POSITION: &str = "SPIRULA_CONFORMANCE_POSITION";

const PATIENCE: Duration = Duration::from_secs(600);

fn main() -> ExitCode {
    let subjects = Subject::all();
    if let Some(position) = env::var(POSITION).ok().and_then(|it| it.parse::<usize>().ok()) {
        return match subjects[position].open() {
            Ok(device) => run_checks(&device),
            Err(why) => fail(&why),
        };
    }
    let words = Vec::from_iter(env::args_os().skip(1).map(|word| word.to_string_lossy().to_lowercase()));
    let is_wanted = |subject: &Subject| words.iter().all(|word| subject.to_string().to_lowercase().contains(word));
    let rows = subjects.iter().enumerate().filter(|(_, subject)| is_wanted(subject));
    let rows = Vec::from_iter(rows.map(|(position, subject)| row(position, subject)));
    if rows.is_empty() {
        return fail(&subjects.iter().fold(format!("{USAGE} These are here:"), |text, it| format!("{text}\n  {it}")));
    }
    print!("{}", table::report(&rows));
    if rows.iter().all(Row::is_right) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn fail(why: &str) -> ExitCode {
    eprintln!("{why}");
    ExitCode::FAILURE
}

fn row(position: usize, subject: &Subject) -> Row {
    eprintln!("checking {subject}");
    let start = Instant::now();
    let child = env::current_exe()
        .and_then(|own| Command::new(own).env(POSITION, position.to_string()).stderr(Stdio::inherit()).output());
    let mut row = Row { device: subject.to_string(), time: start.elapsed(), verdicts: Vec::new(), crash: None };
    match child {
        Ok(output) => {
            for line in String::from_utf8_lossy(&output.stdout).lines() {
                match Verdict::parse(line) {
                    Some(verdict) => row.verdicts.push(verdict),
                    // Drivers and their layers write there too.
                    None => eprintln!("{line}"),
                }
            }
            row.crash = (!output.status.success()).then(|| output.status.to_string());
        }
        Err(error) => row.crash = Some(error.to_string()),
    }
    row
}

/// Prints a line for each check. Compiling takes most of the time, so all cores do it.
fn run_checks(device: &Device) -> ExitCode {
    let waiting = Mutex::new(Check::all());
    let next = || waiting.lock().unwrap().pop();
    let work = || {
        while let Some(check) = next() {
            let outcome = catch_unwind(AssertUnwindSafe(|| pollster::block_on(check.run(device))));
            let outcome = outcome.unwrap_or_else(|_| Err(Fault::Wrong("the host panicked".into())));
            println!("{}", Verdict { check: check.name().into(), outcome });
        }
    };
    thread::spawn(|| {
        thread::sleep(PATIENCE);
        eprintln!("the checks have taken {PATIENCE:?}, so the device may have hung");
        // An exit would wait for the driver.
        std::process::abort();
    });
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
    ExitCode::SUCCESS
}
