//! Divides the workgroups of a dispatch among threads, each with a machine and memory of its own.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spirula_compiler::interface::PanicBuffer;
use spirula_runtime::Error;

use crate::bytecode::{Program, Source};
use crate::check::Checker;
use crate::machine::{Machine, Stalls};
use crate::memory::View;
use crate::report::Launch;

/// Workgroups run together, in at most this many lanes: enough to hide the cost of decoding an instruction, and few
/// enough that its registers stay in the first cache.
const MOST_LANES: u64 = 1024;

/// Fewer than this are not worth a thread.
const FEWEST_LANES: u64 = 256;

/// Above the fewest, a machine has only as many lanes as keep it in a core's cache.
const CACHE_BYTES: u64 = 1 << 20;

/// Runs a dispatch, given the memory of each variable that all of it shares. No lock is held, as the caller may be one
/// of rayon's own threads.
pub(crate) fn run(launch: Launch<'_>, shared: &[View<'_>]) -> Result<(), Error> {
    let total = launch.workgroup_count();
    let pool = if total == 1 { 1 } else { rayon::current_num_threads() as u64 };
    let workgroup_lanes = launch.program.workgroup_lanes() as u64;
    let lanes = (total.saturating_mul(workgroup_lanes) / pool).min(CACHE_BYTES / lane_bytes(launch.program));
    let together = (lanes.clamp(FEWEST_LANES, MOST_LANES) / workgroup_lanes).clamp(1, total);
    let rounds = total.div_ceil(together);
    let threads = rounds.min(pool);
    // Small enough to even out unequal work, and large enough that threads seldom meet at the counter.
    let chunk = together * (rounds / (16 * threads)).clamp(1, 64);

    // Workgroups start in order, so one may wait for any earlier one.
    let next = AtomicU64::new(0);
    let failure = OnceLock::new();
    let stalls = Stalls::default();
    let work = || {
        let mut machine = Machine::new(launch, shared, together as usize, &stalls)?;
        while let start = next.fetch_add(chunk, Relaxed)
            && start < total
            && failure.get().is_none()
        {
            let end = total.min(start + chunk);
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

/// About how much memory a machine takes for each of its lanes.
fn lane_bytes(program: &Program) -> u64 {
    let variables = program.variables.iter().map(|variable| match variable.source {
        Source::Workgroup { bytes } => u64::from(bytes) / program.workgroup_lanes() as u64,
        Source::Invocation { bytes } => bytes.into(),
        _ => 0,
    });
    (program.registers.bytes() + variables.sum::<u64>()).max(1)
}

/// Runs a dispatch on this thread, one workgroup at a time, and fails with the first thing that the checker finds.
pub(crate) fn run_checked(launch: Launch<'_>, shared: &[View<'_>]) -> Result<(), Error> {
    let stalls = Stalls::default();
    let mut machine = Machine::new(launch, shared, 1, &stalls)?;
    machine.checker = Some(Checker::new(launch));
    let outcome = (0..launch.workgroup_count()).try_for_each(|workgroup| machine.run(workgroup..workgroup + 1));
    if let Some(finding) = machine.checker.take().and_then(Checker::into_finding) {
        // A panic that came later may be its doing, and would be reported in its place.
        launch.panic_buffer.store_word(4 * PanicBuffer::SITE, 0);
        return Err(launch.describe(finding));
    }
    outcome.map_err(|finding| launch.describe(finding))
}
