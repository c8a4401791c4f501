//! Holds a device to the host.
//!
//! One launch runs all the cases of a program. It shows which of them panic, what each stored and whether the guard
//! words are whole, but it reports only one panic. So for each other line at which the host panics, one case runs alone.

use crate::cases::{Case, Expected, STRIDE, cases};
use crate::group::{Group, Program};
use spirula::__private::kernel::Kernel;
use spirula::{Capability, Device, Error, SourceLocation};
use std::panic::{self, AssertUnwindSafe};
use std::{fs, ops::Range};

/// How many cases run where each needs a launch, besides those for the panics.
const CASES_WITH_VIEWS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Passes {
    On,
    Off,
}

#[derive(Default)]
struct Totals {
    programs: usize,
    launches: usize,
    cases: usize,
    /// Cases that panic on both sides, after the same stores.
    panics: usize,
    /// Panics whose line was compared.
    lines: usize,
    failures: usize,
}

struct Comparison<'a> {
    device: &'a Device,
    passes: Passes,
    label: String,
    totals: Totals,
}

/// One program in a kernel that compiles.
struct Trial<'a> {
    group: &'a Group,
    kernel: &'a Kernel,
    which: usize,
    cases: &'a [Case],
    expected: Vec<Expected>,
    /// The host's panics whose lines the device has matched.
    matched: Vec<SourceLocation>,
}

/// Prints each program that differs and then the totals, in lines that `sweep` reads, and fails if any differed.
pub fn compare<'a>(name: &str, device: &Device, passes: Passes, groups: impl IntoIterator<Item = &'a Group>) {
    let label = if passes == Passes::On { name.to_owned() } else { format!("{name}-without-passes") };
    let mut comparison = Comparison { device, passes, label, totals: Totals::default() };
    groups.into_iter().for_each(|group| comparison.group(group));
    let Totals { programs, launches, cases, panics, lines, failures } = comparison.totals;
    println!(
        "\ntotals {} programs {programs} launches {launches} cases {cases} panics {panics} lines {lines} \
         failures {failures}",
        comparison.label
    );
    assert_eq!(failures, 0, "programs differ from the host");
}

/// Turns a panic of the compiler or the device into a failure of one program.
fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| "Spirula itself panicked".to_owned())
}

impl Comparison<'_> {
    fn group(&mut self, group: &Group) {
        let cases = cases(group.number);
        let mut indices = group.indices();
        indices.retain(|&index| !group.programs[index].is_wide || self.device.target().has(Capability::Int64));
        self.totals.programs += indices.len();
        if self.programs(group, &indices, &cases).is_ok() {
            return;
        }
        let failures = self.totals.failures;
        for &index in &indices {
            if let Err(reason) = self.programs(group, &[index], &cases) {
                self.fail(&group.programs[index], &reason);
            }
        }
        if self.totals.failures == failures {
            self.fail(&group.programs[0], "it and the next programs compile alone, but not in one kernel");
        }
    }

    /// Compares these programs in one kernel, or says why that doesn't compile.
    fn programs(&mut self, group: &Group, indices: &[usize], cases: &[Case]) -> Result<(), String> {
        let kernel = group.kernel_of(indices);
        let kernel = &if self.passes == Passes::On { kernel } else { kernel.unoptimised() };
        let no_program = group.programs.len();
        contained(|| group.launch(self.device, kernel, no_program, &cases[..1]))?.map_err(|error| describe(&error))?;
        for &which in indices {
            let program = &group.programs[which];
            let expected = cases.iter().map(|case| case.on_host(program)).collect();
            let trial = Trial { group, kernel, which, cases, expected, matched: Vec::new() };
            if let Err(reason) = contained(|| self.program(trial)).flatten() {
                self.fail(program, &reason);
            }
        }
        Ok(())
    }

    fn program(&mut self, mut trial: Trial) -> Result<(), String> {
        if trial.group.takes_views() {
            (0..CASES_WITH_VIEWS).try_for_each(|case| self.launch(&mut trial, case..case + 1))?;
        } else {
            let all = 0..trial.cases.len();
            self.launch(&mut trial, all)?;
        }
        for case in 0..trial.cases.len() {
            let expected = &trial.expected[case];
            if expected.result.as_ref().is_err_and(|at| !trial.matched.contains(at)) {
                self.launch(&mut trial, case..case + 1)?;
            }
        }
        Ok(())
    }

    fn launch(&mut self, trial: &mut Trial, range: Range<usize>) -> Result<(), String> {
        let seen = trial.group.launch(self.device, trial.kernel, trial.which, &trial.cases[range.clone()]);
        let seen = seen.map_err(|error| describe(&error))?;
        self.totals.launches += 1;
        self.totals.cases += range.len();
        let reported = match &seen.error {
            Some(Error::Panic { invocation, .. }) => Some(range.start + invocation[0] as usize),
            Some(other) => return Err(describe(other)),
            None => None,
        };
        if reported.is_some_and(|case| !range.contains(&case)) || reported.is_some() != seen.results.contains(&None) {
            return Err(format!("the results are {:?}, but the error is {:?}", seen.results, seen.error));
        }
        for ((case, &result), out) in range.zip(&seen.results).zip(seen.out.chunks(STRIDE)) {
            let error = seen.error.as_ref().filter(|_| reported == Some(case));
            self.judge(trial, case, result, out, error)
                .map_err(|reason| format!("{reason}\n  for {}", trial.cases[case]))?;
        }
        Ok(())
    }

    /// `error` is given if the launch's panic is that of this case.
    fn judge(
        &mut self,
        trial: &mut Trial,
        case: usize,
        result: Option<u32>,
        out: &[u32],
        error: Option<&Error>,
    ) -> Result<(), String> {
        let expected = &trial.expected[case];
        if !expected.out.has_guards_of(out) {
            return Err(format!("it wrote outside its slice, which with its guard words is {out:x?}"));
        }
        let is_same = result == expected.result.as_ref().ok().copied() && out == expected.out.words;
        let is_same_line = match (error, &expected.result) {
            (Some(Error::Panic { location, .. }), Err(at)) => {
                trial.matched.push(at.clone());
                // Some of `core`'s functions give a line of their own, which a kernel doesn't have.
                let is_ours = at.file.ends_with("programs.rs") || at.file.ends_with("parts.rs");
                self.totals.lines += usize::from(is_ours);
                !is_ours || (location.file == at.file && location.line == at.line)
            }
            (error, _) => error.is_none(),
        };
        if is_same && is_same_line {
            self.totals.panics += usize::from(result.is_none());
            return Ok(());
        }
        let on_device = match (result, error) {
            (_, Some(error)) => describe(error),
            (Some(value), None) => value.to_string(),
            (None, None) => "a panic".to_owned(),
        };
        let on_host = expected.result.as_ref().map_or_else(|at| format!("a panic{}", quoted(at)), u32::to_string);
        let slice = expected.out.range();
        Err(format!(
            "it gives {on_device}\n  and out = {:?}\n  but the host gives {on_host}\n  and out = {:?}",
            &out[slice.clone()],
            &expected.out.words[slice]
        ))
    }

    fn fail(&mut self, Program { seed, topics, .. }: &Program, reason: &str) {
        self.totals.failures += 1;
        println!(
            "\nfailure seed {seed} ({topics}) on {}: {reason}\n  \
             `cargo run -p spirula-generated-tests --example print {seed}` shows it, and \
             `SPIRULA_SEEDS={seed}..{}` runs it alone, both with the same `SPIRULA_TOPICS`",
            self.label,
            seed + 1
        );
    }
}

fn describe(error: &Error) -> String {
    match error {
        Error::Panic { message, location, .. } => format!("the panic \"{message}\"{}", quoted(location)),
        Error::Kernel { message, location, .. } => format!("the refusal \"{message}\"{}", quoted(location)),
        other => other.to_string(),
    }
}

/// A line's number differs with the range of seeds, so this gives its text too.
fn quoted(at: &SourceLocation) -> String {
    let source = fs::read_to_string(&at.file).unwrap_or_default();
    match source.lines().nth(at.line.saturating_sub(1) as usize) {
        Some(text) => format!(" at line {}, `{}`", at.line, text.trim()),
        None => format!(" at {at}"),
    }
}
