//! Why the command stops, and with which status.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

/// The bytes that are kept at each end of a long message.
const KEPT: usize = 1000;

pub(crate) struct Failure {
    report: String,
    status: u8,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::rendered(format!("error: {}", shortened(message)))
    }

    pub fn usage(message: impl Display) -> Self {
        Self { status: BAD_USAGE, ..Self::new(message) }
    }

    /// Bad input, with a report that is ready to show.
    pub fn rendered(report: String) -> Self {
        Self { report, status: BAD_INPUT }
    }

    pub fn report(self) -> ExitCode {
        tell(&self.report);
        self.status.into()
    }
}

/// `message` without its middle if it is long, since it may quote a name of any length. Its ends say what is wrong.
pub(crate) fn shortened(message: impl Display) -> String {
    let message = message.to_string();
    if message.len() <= 3 * KEPT {
        return message;
    }
    let middle = message.floor_char_boundary(KEPT)..message.floor_char_boundary(message.len() - KEPT);
    format!("{}[.. {} bytes ..]{}", &message[..middle.start], middle.len(), &message[middle.end..])
}

/// Writes a line to standard error. If that is closed, nobody is left to tell.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
