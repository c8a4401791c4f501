//! What the executor finds wrong with a launch, and the words for it.

use spirula_runtime::{Defect, Error, SourceLocation};

use super::bytecode::{Program, Site};
use super::memory::View;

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
    pub(super) arguments: View<'a>,
}

impl Launch<'_> {
    pub(super) fn describe(self, finding: Finding) -> Error {
        let (kind, event, message) = match finding {
            Finding::Deadlock(event) => (
                Defect::Deadlock,
                event,
                "this loop waits forever, as no running invocation can end it; the rest of its subgroup stands still \
                 while it spins, and a later workgroup may not start before it ends"
                    .to_owned(),
            ),
        };
        Error::defect(self.program.interface.name, kind, message, self.location(event), self.global_id(event))
    }

    fn location(self, event: Event) -> SourceLocation {
        let unknown = || SourceLocation { file: "<unknown>".to_owned(), line: 0, column: 0 };
        self.program.locations[event.site.0 as usize].clone().unwrap_or_else(unknown)
    }

    fn global_id(self, Event { invocation, .. }: Event) -> [u32; 3] {
        let interface = &self.program.interface;
        let (size, lanes) = (interface.workgroup_size, self.program.workgroup_lanes() as u64);
        let (workgroup, local) = (position(invocation / lanes, self.workgroups), position(invocation % lanes, size));
        [0, 1, 2].map(|axis| {
            let argument = |at: Option<u32>| at.map_or(0, |at| self.arguments.load_word(at + 4 * axis as u32));
            let workgroup = argument(interface.base_workgroup_offset) + workgroup[axis];
            (workgroup * size[axis] + local[axis]).wrapping_add(argument(interface.global_offset_offset))
        })
    }
}

/// The coordinates of the cell with this `number` in a box of this `size`.
pub(super) fn position(number: u64, size: [u32; 3]) -> [u32; 3] {
    let (width, height) = (u64::from(size[0]), u64::from(size[1]));
    [(number % width) as u32, (number / width % height) as u32, (number / width / height) as u32]
}
