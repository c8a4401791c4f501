//! The memory that each lane sees of a variable.

use std::ops::Range;

use spirula_runtime::Error;

use crate::bytecode::Source;
use crate::memory::{View, Words};

pub(super) enum VariableMemory<'a> {
    /// All threads have the same.
    Shared(View<'a>),
    /// The machine has a copy for each run of neighbouring lanes.
    Own { copies: Words, lanes_each: usize, words_each: usize },
}

impl<'a> VariableMemory<'a> {
    /// `shared` is for a variable that no workgroup or invocation has to itself.
    pub(super) fn new(source: Source, shared: View<'a>, workgroup_lanes: usize, lanes: usize) -> Result<Self, Error> {
        let (lanes_each, bytes) = match source {
            Source::Workgroup { bytes } => (workgroup_lanes, bytes),
            Source::Invocation { bytes } => (1, bytes),
            _ => return Ok(Self::Shared(shared)),
        };
        let words_each = bytes.div_ceil(4) as usize;
        let copies = Words::zeroed(words_each.saturating_mul(4 * lanes / lanes_each))?;
        Ok(Self::Own { copies, lanes_each, words_each })
    }

    /// How many neighbouring lanes see the same memory.
    #[inline]
    pub(super) fn lanes_each(&self) -> usize {
        if let &Self::Own { lanes_each, .. } = self { lanes_each } else { usize::MAX }
    }

    #[inline]
    pub(super) fn copy(&self, number: usize) -> View<'_> {
        match self {
            Self::Shared(view) => *view,
            Self::Own { copies, words_each, .. } => copies.view().part(number * words_each..(number + 1) * words_each),
        }
    }

    pub(super) fn of(&self, lane: usize) -> View<'_> {
        self.copy(lane / self.lanes_each())
    }

    /// Each copy that `lanes` have, with those of them that share it.
    #[inline]
    pub(super) fn parts(&self, lanes: &Range<usize>) -> impl Iterator<Item = (View<'_>, Range<usize>)> {
        let Range { mut start, end } = lanes.clone();
        let lanes_each = self.lanes_each();
        let mut number = start / lanes_each;
        std::iter::from_fn(move || {
            (start < end).then(|| {
                number += 1;
                let lanes = start..end.min(number * lanes_each);
                start = lanes.end;
                (self.copy(number - 1), lanes)
            })
        })
    }
}
