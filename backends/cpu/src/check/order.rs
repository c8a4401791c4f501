//! Which accesses happen before which: by program order, by barriers, and from a release to an acquire.
//!
//! Workgroups run one at a time, and each counts its own time.

use std::ops::Range;

use super::clock::Clock;
use crate::bytecode::Ordering;

/// What the invocations of the running workgroup know to have happened.
pub(super) struct Order {
    workgroup: u64,
    now: u32,
    /// All that the workgroup did before this time is known to each of its lanes.
    last_barrier: u32,
    lanes: Vec<Knowledge>,
}

/// Each clock has, for an invocation or a whole workgroup, the time before which its accesses are covered.
#[derive(Clone, Default)]
struct Knowledge {
    known: Clock,
    /// What a fence would acquire: all that was released to the atomics that the lane has read.
    offered: Clock,
    /// What even a relaxed atomic write releases: all that was known at the last fence.
    fenced: Clock,
}

fn invocation_key(invocation: u64) -> u64 {
    2 * invocation + 1
}

fn workgroup_key(workgroup: u64) -> u64 {
    2 * workgroup
}

impl Order {
    pub(super) fn new(workgroup: u64, lanes: usize) -> Self {
        Self { workgroup, now: 0, last_barrier: 0, lanes: vec![Knowledge::default(); lanes] }
    }

    pub(super) fn now(&self) -> u32 {
        self.now
    }

    pub(super) fn invocation(&self, lane: usize) -> u64 {
        self.workgroup * self.lanes.len() as u64 + lane as u64
    }

    /// Whether what `invocation` did at `time` happens before what `lane` does now.
    pub(super) fn precedes(&self, invocation: u64, time: u32, lane: usize) -> bool {
        let workgroup = invocation / self.lanes.len() as u64;
        let known = &self.lanes[lane].known;
        invocation == self.invocation(lane)
            || workgroup == self.workgroup && time < self.last_barrier
            || time < known.get(invocation_key(invocation))
            || time < known.get(workgroup_key(workgroup))
    }

    /// All that `lane` knows and has done.
    fn past(&mut self, lane: usize) -> Clock {
        self.now += 1;
        let mut past = self.lanes[lane].known.clone();
        past.raise(invocation_key(self.invocation(lane)), self.now);
        past.raise(workgroup_key(self.workgroup), self.last_barrier);
        past
    }

    /// Lets each of `lanes` know what any of them does.
    ///
    /// Fences carry across too. So one lane may publish or acquire for all, as it can on every GPU.
    fn share(&mut self, lanes: impl Iterator<Item = usize> + Clone) {
        let mut all = Knowledge::default();
        for Knowledge { known, offered, fenced } in lanes.clone().map(|lane| &self.lanes[lane]) {
            all.known.join(known);
            all.offered.join(offered);
            all.fenced.join(fenced);
        }
        lanes.for_each(|lane| self.lanes[lane] = all.clone());
    }

    pub(super) fn workgroup_barrier(&mut self) {
        self.now += 1;
        self.last_barrier = self.now;
        self.share(0..self.lanes.len());
    }

    pub(super) fn subgroup_barrier(&mut self, subgroup: Range<usize>, is_running: impl Fn(usize) -> bool) {
        let lanes = subgroup.filter(|&lane| is_running(lane));
        lanes.clone().for_each(|lane| self.lanes[lane].known = self.past(lane));
        self.share(lanes);
    }

    pub(super) fn fence(&mut self, lane: usize, ordering: Ordering) {
        if ordering.acquires {
            let Knowledge { known, offered, .. } = &mut self.lanes[lane];
            known.join(offered);
        }
        if ordering.releases {
            self.lanes[lane].fenced = self.past(lane);
        }
    }

    /// An atomic read of a place to which `released` has been released.
    pub(super) fn read(&mut self, lane: usize, released: &Clock, ordering: Ordering) {
        let Knowledge { known, offered, .. } = &mut self.lanes[lane];
        if ordering.acquires { known } else { offered }.join(released);
    }

    /// What an atomic write releases.
    pub(super) fn write(&mut self, lane: usize, ordering: Ordering) -> Clock {
        if ordering.releases { self.past(lane) } else { self.lanes[lane].fenced.clone() }
    }
}
