//! Shares out the workgroups of a dispatch among threads, each with a machine and memory of its own.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spirula_compiler::interface::Record;
use spirula_runtime::Error;

use super::bytecode::{Program, Source};
use super::check::Checker;
use super::machine::{Machine, Region, Stalls};
use super::memory::{View, Words};
use super::report::Launch;

/// Small workgroups run together, up to this many lanes: enough to hide the cost of decoding an instruction, and few
/// enough that a loop's registers stay in the first cache.
const LANES: usize = 256;

/// Runs a dispatch, given the memory of each variable that all of it shares. No lock is held, as the caller may be one
/// of rayon's own threads.
pub(super) fn run(launch: Launch<'_>, shared: &[View<'_>]) -> Result<(), Error> {
    let total = launch.workgroup_count();
    let together = ((LANES / launch.program.workgroup_lanes()) as u64).clamp(1, total);
    let rounds = total.div_ceil(together);
    let threads = if rounds == 1 { 1 } else { rounds.min(rayon::current_num_threads() as u64) };
    // Small enough to even out unequal work, and large enough that threads seldom meet at the counter.
    let share = together * (rounds / (16 * threads)).clamp(1, 64);

    // Workgroups start in order, so one may wait for any earlier one.
    let (next, failure, stalls) = (AtomicU64::new(0), OnceLock::new(), Stalls::default());
    let work = || {
        let own = OwnMemory::new(launch.program, together as usize)?;
        let mut machine = Machine::new(launch, own.regions(shared), together as usize, &stalls);
        while let start = next.fetch_add(share, Relaxed)
            && start < total
            && failure.get().is_none()
        {
            let end = total.min(start + share);
            for first in (start..end).step_by(together as usize) {
                machine.run(first..end.min(first + together)).map_err(|finding| launch.describe(finding))?;
            }
        }
        Ok(())
    };
    let work = || work().unwrap_or_else(|error| drop(failure.set(error)));
    if threads == 1 {
        work();
    } else {
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| work()));
            work();
        });
    }
    failure.into_inner().map_or(Ok(()), Err)
}

/// Runs a dispatch on this thread, one workgroup at a time, and fails with the first thing that the checker finds.
pub(super) fn run_checked(launch: Launch<'_>, shared: &[View<'_>]) -> Result<(), Error> {
    let (own, stalls) = (OwnMemory::new(launch.program, 1)?, Stalls::default());
    let mut machine = Machine::new(launch, own.regions(shared), 1, &stalls);
    machine.checker = Some(Checker::new(launch));
    let outcome = (0..launch.workgroup_count()).try_for_each(|workgroup| machine.run(workgroup..workgroup + 1));
    if let Some(finding) = machine.checker.take().and_then(Checker::into_finding) {
        // A panic that came later may be its doing, and would be reported in its place.
        launch.record.store_word(4 * Record::SITE, 0);
        return Err(launch.describe(finding));
    }
    outcome.map_err(|finding| launch.describe(finding))
}

/// The copies of each variable that the workgroups or invocations of one machine have to themselves.
struct OwnMemory(Vec<Option<Copies>>);

struct Copies {
    memory: Words,
    lanes_each: usize,
    words_each: usize,
}

impl OwnMemory {
    fn new(program: &Program, workgroups: usize) -> Result<Self, Error> {
        let lanes = workgroups * program.workgroup_lanes();
        let copies = program.variables.iter().map(|variable| {
            let (lanes_each, bytes) = match variable.source {
                Source::Workgroup { bytes } => (program.workgroup_lanes(), bytes),
                Source::Invocation { bytes } => (1, bytes),
                _ => return Ok(None),
            };
            let words_each = bytes.div_ceil(4) as usize;
            let memory = Words::zeroed(words_each.saturating_mul(4 * lanes / lanes_each))?;
            Ok(Some(Copies { memory, lanes_each, words_each }))
        });
        copies.collect::<Result<_, _>>().map(Self)
    }

    fn regions<'a>(&'a self, shared: &[View<'a>]) -> Vec<Region<'a>> {
        let region = |(own, &shared): (&'a Option<Copies>, _)| match own {
            Some(copies) => Region::copies(copies.memory.view(), copies.lanes_each, copies.words_each),
            None => Region::shared(shared),
        };
        self.0.iter().zip(shared).map(region).collect()
    }
}
