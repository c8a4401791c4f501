//! What the executor finds wrong with a launch, and the words for it.

use spirula_runtime::{Error, SourceLocation};

use super::bytecode::{Program, Site};

/// An invocation at a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub(super) site: Site,
    /// Counts through each workgroup in turn.
    pub(super) invocation: u64,
}

pub(super) enum Finding {
    Deadlock(Event),
}

/// A program and the workgroups that run it.
#[derive(Clone, Copy)]
pub(super) struct Launch<'a> {
    pub(super) program: &'a Program,
    pub(super) workgroups: [u32; 3],
}

impl Launch<'_> {
    pub(super) fn describe(self, Finding::Deadlock(Event { site, invocation }): Finding) -> Error {
        let unknown = || SourceLocation { file: "<unknown>".to_owned(), line: 0, column: 0 };
        let message = format!("invocation {invocation} of `{}` waits forever in this loop", self.program.name);
        Error::kernel(message, self.program.locations[site.0 as usize].clone().unwrap_or_else(unknown))
    }
}

/// The coordinates of the cell with this `number` in a box of this `size`.
pub(super) fn position(number: u64, size: [u32; 3]) -> [u32; 3] {
    let (width, height) = (u64::from(size[0]), u64::from(size[1]));
    [(number % width) as u32, (number / width % height) as u32, (number / width / height) as u32]
}
