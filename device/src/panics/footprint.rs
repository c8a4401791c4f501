//! The buffers and textures that a command reads and writes.

use std::thread::ThreadId;

use super::taints::Taints;

/// What a command does with a buffer or a texture, taken as a whole.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Read,
    /// It writes, and what was there may still matter afterwards.
    Change,
    /// It replaces all of it.
    Overwrite,
}

/// All that a command writes depends on all that it reads.
#[derive(Clone, Default)]
pub(crate) struct Footprint(Vec<(Taints, Usage)>);

impl Footprint {
    pub(crate) fn add(&mut self, taints: &Taints, usage: Usage) {
        self.0.push((taints.clone(), usage));
    }

    pub(crate) fn with(mut self, taints: &Taints, usage: Usage) -> Self {
        self.add(taints, usage);
        self
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }

    fn used(&self, test: fn(Usage) -> bool) -> impl Iterator<Item = &Taints> {
        self.0.iter().filter(move |(_, usage)| test(*usage)).map(|(taints, _)| taints)
    }

    pub(super) fn read(&self) -> impl Iterator<Item = &Taints> {
        self.used(|usage| usage != Usage::Overwrite)
    }

    pub(crate) fn written(&self) -> impl Iterator<Item = &Taints> {
        self.used(|usage| usage != Usage::Read)
    }

    pub(super) fn overwritten(&self) -> impl Iterator<Item = &Taints> {
        self.used(|usage| usage == Usage::Overwrite)
    }

    /// Gives what the command writes the taints of what it reads, as `thread` queues it.
    pub(super) fn pass_taints_on(&self, thread: ThreadId) {
        // Whoever writes to a buffer after hearing of a panic is starting again.
        self.written().for_each(|written| written.forget_known(thread));
        let causes: Vec<_> = self.read().flat_map(|read| read.causes(thread)).collect();
        self.overwritten().for_each(Taints::clear);
        for written in self.written() {
            causes.iter().for_each(|cause| written.add(cause, false));
        }
    }
}
