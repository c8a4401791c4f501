//! The accesses to each part of a variable that a later one could still race with.

use crate::bytecode::{AccessKind, Site};
use crate::report::Event;

/// Cells are made this many at a time, when one of them is first reached.
const PAGE: usize = 1024;

/// For each kind of access, the latest entry of a list.
type Cell = [Link; AccessKind::ALL.len()];

/// An index into the entries. The first stands for the end of a list.
type Link = u32;

#[derive(Clone, Copy)]
struct Entry {
    invocation: u64,
    site: Site,
    time: u32,
    earlier: Link,
    /// How many the list has, from this one on.
    len: u32,
}

const END: Entry = Entry { invocation: 0, site: Site(0), time: 0, earlier: 0, len: 0 };

pub(super) struct History {
    pages: Vec<Vec<Cell>>,
    entries: Vec<Entry>,
    free: Vec<Link>,
    /// The most entries in one list. Forgetting one can hide a race, but never invents one.
    longest: u32,
}

impl History {
    pub(super) fn new(longest: u32) -> Self {
        Self { pages: Vec::new(), entries: vec![END], free: Vec::new(), longest }
    }

    pub(super) fn clear(&mut self) {
        self.pages.iter_mut().for_each(|page| page.fill(Cell::default()));
        self.entries.truncate(1);
        self.free.clear();
    }

    fn cell(&mut self, index: usize) -> &mut Cell {
        if self.pages.len() <= index / PAGE {
            self.pages.resize(index / PAGE + 1, Vec::new());
        }
        let page = &mut self.pages[index / PAGE];
        if page.is_empty() {
            *page = vec![Cell::default(); PAGE];
        }
        &mut page[index % PAGE]
    }

    pub(super) fn is_written(&mut self, index: usize) -> bool {
        let cell = *self.cell(index);
        AccessKind::ALL.into_iter().any(|kind| kind.writes() && cell[kind as usize] != 0)
    }

    /// Adds an access to a cell, or fails with an earlier one that it races with.
    pub(super) fn add(
        &mut self,
        index: usize,
        kind: AccessKind,
        Event { site, invocation }: Event,
        time: u32,
        precedes: impl Fn(u64, u32) -> bool,
    ) -> Result<(), (AccessKind, Event)> {
        let mut cell = *self.cell(index);
        for other in AccessKind::ALL {
            let mut link = cell[other as usize];
            while link != 0 && kind.conflicts_with(other) {
                let entry = self.entries[link as usize];
                if !precedes(entry.invocation, entry.time) {
                    return Err((other, Event { site: entry.site, invocation: entry.invocation }));
                }
                link = entry.earlier;
            }
            // A plain write comes after them all, and whatever would race with one of them races with it.
            while kind == AccessKind::Write && cell[other as usize] != 0 {
                self.pop(&mut cell[other as usize]);
            }
        }
        // So too for the earlier accesses of its own kind that it comes after.
        let latest = &mut cell[kind as usize];
        while let entry @ Entry { len: 1.., .. } = self.entries[*latest as usize]
            && (entry.len >= self.longest || precedes(entry.invocation, entry.time))
        {
            self.pop(latest);
        }
        let entry = Entry { invocation, site, time, earlier: *latest, len: self.entries[*latest as usize].len + 1 };
        *latest = self.free.pop().unwrap_or_else(|| {
            self.entries.push(END);
            self.entries.len() as Link - 1
        });
        self.entries[*latest as usize] = entry;
        *self.cell(index) = cell;
        Ok(())
    }

    fn pop(&mut self, latest: &mut Link) {
        self.free.push(std::mem::replace(latest, self.entries[*latest as usize].earlier));
    }
}
