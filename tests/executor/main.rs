//! What only the CPU executor does: its checks, waits between invocations, and its own ways to run instructions.

mod barriers;
mod instructions;
mod memory;
mod orderings;
mod shapes;
mod waits;

use spirula::prelude::*;
use spirula::{Defect, Error};
use spirula_tests::errors::line_at;

/// The parts of an [`Error::Defect`].
#[derive(Debug)]
struct Report {
    kind: Defect,
    /// The text of its line.
    line: String,
    invocation: [u32; 3],
    text: String,
}

/// What the launches so far did wrong.
#[track_caller]
fn report(device: &Device) -> Report {
    let error = device.wait().expect_err("a launch has a defect");
    let text = error.to_string();
    let Error::Defect { kind, location, invocation, .. } = error else { panic!("{text}") };
    Report { kind, line: line_at(&location), invocation, text }
}

#[track_caller]
fn race(device: &Device) -> Report {
    let report = report(device);
    assert!(matches!(report.kind, Defect::Race { .. }), "{}", report.text);
    report
}
