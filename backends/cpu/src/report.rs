//! What the executor finds wrong with a launch, and the words for it.

use std::ops::Range;

use spirula_compiler::interface::ParameterPlace;
use spirula_hal::{Binding, BoundHandle};
use spirula_runtime::{Defect, Error, SourceLocation};

use crate::bytecode::{AccessKind, Program, Site, Source};
use crate::memory::View;
use crate::places::Place;

/// An invocation at a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) site: Site,
    /// Counts through each workgroup in turn.
    pub(crate) invocation: u64,
}

/// An access to a byte of a variable.
pub(crate) struct Touch {
    pub(crate) event: Event,
    pub(crate) kind: AccessKind,
    pub(crate) variable: usize,
    pub(crate) byte: u64,
}

pub(crate) enum Finding {
    Race { touch: Touch, other: Event, other_kind: AccessKind },
    Uninitialized(Touch),
    OutOfBounds(Touch),
    FalseAssumption(Event),
    Unreachable(Event),
    DivergentBarrier { arrived: Event, absent: u64 },
    Deadlock(Event),
}

/// A program, the workgroups that run it, and what they are given.
#[derive(Clone, Copy)]
pub(crate) struct Launch<'a> {
    pub(crate) program: &'a Program,
    pub(crate) workgroups: [u32; 3],
    pub(crate) arguments: View<'a>,
    pub(crate) panic_buffer: View<'a>,
    pub(crate) buffers: &'a [Binding],
    pub(crate) handles: &'a [BoundHandle],
}

/// The part of a variable that a kernel may reach.
pub(crate) struct Bounds {
    pub(crate) bytes: Range<u64>,
    /// That of a slice. Other variables don't say what they hold.
    element_size: Option<u64>,
}

impl Launch<'_> {
    pub(crate) fn workgroup_count(self) -> u64 {
        self.workgroups.into_iter().map(u64::from).fold(1, u64::saturating_mul)
    }

    pub(crate) fn bounds(self, variable: usize) -> Bounds {
        let view = |at: u32| {
            let size = self.buffers.iter().find(|buffer| buffer.binding == at)?.element_size as u64;
            let (start, len) = self.program.interface.parameters.iter().find_map(|slot| match slot.place {
                ParameterPlace::Slice { binding, start_offset, len_offset, .. } if binding == at => {
                    Some((u64::from(self.argument(start_offset)), u64::from(self.argument(Some(len_offset)))))
                }
                _ => None,
            })?;
            Some(Bounds { bytes: start * size..(start + len) * size, element_size: Some(size.max(1)) })
        };
        let bounds = match self.program.variables[variable].source {
            Source::Binding(binding) => view(binding),
            Source::Workgroup { bytes } | Source::Invocation { bytes } => {
                Some(Bounds { bytes: 0..bytes.into(), element_size: None })
            }
            _ => None,
        };
        bounds.unwrap_or(Bounds { bytes: 0..u64::MAX, element_size: None })
    }

    pub(crate) fn describe(self, finding: Finding) -> Error {
        let (kind, event, message) = match finding {
            Finding::Race { touch, other, other_kind } => {
                let lanes = self.program.workgroup_lanes() as u64;
                let advice = match touch.event.invocation / lanes == other.invocation / lanes {
                    true => "put a `workgroup_barrier()` between the two, or use atomics",
                    false => "no barrier orders two workgroups, so use atomics or two launches",
                };
                let location = self.location(other);
                let id = self.global_id(other.invocation);
                let verb = verb(other_kind);
                let message = format!("{}, which invocation {id:?} {verb} at {location}; {advice}", self.deed(&touch));
                (Defect::race(location, id), touch.event, message)
            }
            Finding::Uninitialized(touch) => {
                let message = format!("{}, which nothing has written yet; is a barrier missing?", self.deed(&touch));
                (Defect::Uninitialized, touch.event, message)
            }
            Finding::OutOfBounds(touch) => {
                let Bounds { bytes, element_size } = self.bounds(touch.variable);
                let size = match element_size {
                    Some(size) => format!("whose length is {}", (bytes.end - bytes.start) / size),
                    None => format!("which is beyond the {} bytes of the variable", bytes.end),
                };
                (Defect::OutOfBounds, touch.event, format!("{}, {size}", self.deed(&touch)))
            }
            Finding::FalseAssumption(event) => (Defect::BrokenAssumption, event, "what it assumes is false".into()),
            Finding::Unreachable(event) => {
                (Defect::BrokenAssumption, event, "it comes to code that is said to be unreachable".into())
            }
            Finding::DivergentBarrier { arrived, absent } => {
                let message = format!("invocation {:?} of its workgroup does not come with it", self.global_id(absent));
                (Defect::DivergentBarrier, arrived, message)
            }
            Finding::Deadlock(event) => {
                let message = "this loop waits forever, as no running invocation can end it; the rest of its subgroup \
                               stands still while it spins, and a later workgroup may not start before it ends";
                (Defect::Deadlock, event, message.into())
            }
        };
        Error::defect(
            self.program.interface.name,
            kind,
            message,
            self.location(event),
            self.global_id(event.invocation),
        )
    }

    /// Such as "it reads `x[3]`".
    fn deed(self, &Touch { kind, variable, byte, .. }: &Touch) -> String {
        let Bounds { bytes, element_size } = self.bounds(variable);
        let variable = &self.program.variables[variable];
        let name = variable.name.as_deref().unwrap_or("");
        let place = match (element_size, variable.layout) {
            (Some(size), _) => format!("`{name}[{}]`", (byte as i64 - bytes.start as i64).div_euclid(size as i64)),
            (None, Some(layout)) => format!("`{name}{}`", Place::find(layout, byte as usize).path),
            (None, None) => format!("byte {byte} of a local array"),
        };
        format!("it {} {place}", verb(kind))
    }

    fn argument(self, offset: Option<u32>) -> u32 {
        offset.map_or(0, |offset| self.arguments.load_word(offset))
    }

    fn location(self, event: Event) -> SourceLocation {
        let unknown = || SourceLocation { file: "<unknown>".to_owned(), line: 0, column: 0 };
        self.program.locations[event.site.0 as usize].clone().unwrap_or_else(unknown)
    }

    fn global_id(self, invocation: u64) -> [u32; 3] {
        let interface = &self.program.interface;
        let size = interface.workgroup_size;
        let lanes = self.program.workgroup_lanes() as u64;
        let workgroup = coordinates(invocation / lanes, self.workgroups);
        let local = coordinates(invocation % lanes, size);
        [0, 1, 2].map(|axis| {
            let along = |first: Option<u32>| self.argument(first.map(|first| first + 4 * axis as u32));
            let workgroup = along(interface.base_workgroup_offset) + workgroup[axis];
            (workgroup * size[axis] + local[axis]).wrapping_add(along(interface.global_offset_offset))
        })
    }
}

fn verb(kind: AccessKind) -> &'static str {
    match kind {
        AccessKind::Read => "reads",
        AccessKind::Write => "writes",
        AccessKind::AtomicRead => "atomically reads",
        AccessKind::AtomicWrite => "atomically changes",
    }
}

/// The coordinates of the cell with this `number` in a box of this `size`.
pub(crate) fn coordinates(number: u64, size: [u32; 3]) -> [u32; 3] {
    let width = u64::from(size[0]);
    let height = u64::from(size[1]);
    [(number % width) as u32, (number / width % height) as u32, (number / width / height) as u32]
}
