//! The journal of commands through which a panic may yet spread, and the panics that nobody has been told of.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use spirula_hal::lock;
use spirula_runtime::Error;

use super::footprint::{Footprint, Usage};
use super::taints::{Describe, Failure, Taints};

/// The panics of one device, and the commands through which one may yet spread.
#[derive(Default)]
pub(crate) struct PanicLog(Mutex<State>);

#[derive(Default)]
struct State {
    journal: VecDeque<Queued>,
    /// The panics that nobody has been told of, oldest first.
    unreported: Vec<Arc<Failure>>,
    /// Until a launch has failed there are no taints to pass on.
    has_failed: bool,
}

/// A command in the journal. It may still fail for as long as anyone else holds a clone.
#[derive(Clone)]
pub(crate) struct Queued(Arc<Entry>);

struct Entry {
    footprint: Footprint,
    thread: ThreadId,
}

impl Queued {
    fn may_fail(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

fn this_thread() -> ThreadId {
    std::thread::current().id()
}

impl PanicLog {
    /// Notes a command that is about to go to the back end.
    pub(crate) fn queue(&self, footprint: Footprint) -> Queued {
        let thread = this_thread();
        let mut state = lock(&self.0);
        while state.journal.pop_front_if(|oldest| !oldest.may_fail()).is_some() {}
        if state.has_failed {
            footprint.pass_taints_on(thread);
        }
        let queued = Queued(Arc::new(Entry { footprint, thread }));
        state.journal.push_back(queued.clone());
        queued
    }

    /// Gives `to` the taints that `from` has at this point of the queue, in place of its own.
    pub(crate) fn copy_taints(&self, from: &Taints, to: &Taints) {
        self.queue(Footprint::default().with(from, Usage::Read).with(to, Usage::Overwrite));
    }

    /// The taints that `of` has at this point of the queue, whatever later commands do to it.
    pub(crate) fn snapshot(&self, of: &Taints) -> Taints {
        let snapshot = Taints::default();
        self.copy_taints(of, &snapshot);
        snapshot
    }

    /// Whether a queued command has yet to say if it panicked or printed.
    pub(crate) fn is_expecting(&self) -> bool {
        lock(&self.0).journal.iter().any(Queued::may_fail)
    }

    /// Notes that `command` failed, and taints what it wrote and what later commands made of that.
    pub(crate) fn fail(&self, command: &Queued, kernel: &'static str, error: Describe) {
        let outputs: Vec<usize> = command.0.footprint.written().map(Taints::id).collect();
        let failure = Arc::new(Failure::new(kernel, error, command.0.thread, outputs));
        let mut state = lock(&self.0);
        state.has_failed = true;
        let later = state.journal.iter().skip_while(|queued| !Arc::ptr_eq(&queued.0, &command.0)).skip(1);
        let mut is_news = command.0.footprint.written().next().is_none();
        for written in command.0.footprint.written() {
            // Of several launches that fail on the same buffers, the first stands for all.
            let cause = written.waiting_failure(&failure.outputs).unwrap_or_else(|| failure.clone());
            is_news |= Arc::ptr_eq(&cause, &failure);
            trace(written, later.clone()).for_each(|reached| reached.add(&cause, reached.id() == written.id()));
        }
        if is_news {
            state.unreported.push(failure);
            state.forget_repeats();
        }
    }

    /// Fails with a panic that these contents depend on, unless the reader knows. Its next read then succeeds.
    pub(crate) fn take_for(&self, read: &Taints) -> Result<(), Error> {
        let mut state = lock(&self.0);
        let Some(failure) = read.accept(this_thread()) else { return Ok(()) };
        state.unreported.retain(|other| !Arc::ptr_eq(other, &failure));
        drop(state);
        Err(failure.error())
    }

    /// Fails with the first panic since the last wait. Later ones stay with their buffers.
    pub(crate) fn take_any(&self) -> Result<(), Error> {
        let mut state = lock(&self.0);
        let Some(at) = state.unreported.iter().position(|failure| failure.awaits_wait()) else { return Ok(()) };
        let first = state.unreported.remove(at);
        let waiter = this_thread();
        first.report_to_wait(waiter);
        // Those of other threads are left for their own waits.
        let passed_over = state.unreported.iter().filter(|later| [waiter, first.launcher].contains(&later.launcher));
        passed_over.for_each(|later| later.pass_over());
        drop(state);
        Err(first.error())
    }

    /// The panics that nobody has been told of.
    pub(crate) fn take_unreported(&self) -> impl Iterator<Item = Error> + use<> {
        let unreported = std::mem::take(&mut lock(&self.0).unreported);
        unreported.into_iter().map(|failure| failure.error())
    }
}

impl State {
    /// Keeps only each kernel's first panic among those that no buffer has any more, so that the log stays small.
    fn forget_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.unreported
            .retain(|failure| Arc::strong_count(failure) > 1 || seen.insert((failure.kernel, failure.awaits_wait())));
    }
}

/// All that depends on what is in `origin` now, once the `later` commands have run.
fn trace<'a>(origin: &'a Taints, later: impl Iterator<Item = &'a Queued>) -> impl Iterator<Item = &'a Taints> {
    let mut reached = BTreeMap::from([(origin.id(), origin)]);
    for footprint in later.map(|queued| &queued.0.footprint) {
        if footprint.read().any(|read| reached.contains_key(&read.id())) {
            reached.extend(footprint.written().map(|written| (written.id(), written)));
        } else {
            footprint.overwritten().for_each(|overwritten| _ = reached.remove(&overwritten.id()));
        }
    }
    reached.into_values()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue(log: &PanicLog, read: &[&Taints], written: &[&Taints], usage: Usage) -> Queued {
        let mut footprint = Footprint::default();
        read.iter().for_each(|taints| footprint.add(taints, Usage::Read));
        written.iter().for_each(|taints| footprint.add(taints, usage));
        log.queue(footprint)
    }

    fn fail_late(log: &PanicLog, command: &Queued, name: &str) {
        let error = Error::Argument(name.into());
        log.fail(command, "kernel", Box::new(move || error.clone()));
    }

    fn fail(log: &PanicLog, name: &str, written: &[&Taints]) {
        fail_late(log, &queue(log, &[], written, Usage::Change), name);
    }

    fn failed(name: &str) -> Result<(), Error> {
        Err(Error::Argument(name.into()))
    }

    #[test]
    fn a_later_panic_stays_with_its_other_buffers() {
        let log = PanicLog::default();
        let [a, b] = [(); 2].map(|()| Taints::default());
        fail(&log, "first", &[&a]);
        fail(&log, "second", &[&a, &b]);
        assert_eq!([log.take_for(&a), log.take_for(&a)], [failed("first"), Ok(())]);
        assert_eq!([log.take_for(&b), log.take_any()], [failed("second"), Ok(())]);
    }

    #[test]
    fn a_wait_hides_no_panic_from_the_reader_of_another_buffer() {
        let log = PanicLog::default();
        let [a, b] = [(); 2].map(|()| Taints::default());
        fail(&log, "first", &[&a]);
        fail(&log, "second", &[&b]);
        assert_eq!([log.take_any(), log.take_any()], [failed("first"), Ok(())]);
        assert_eq!([log.take_for(&a), log.take_for(&b)], [Ok(()), failed("second")]);
    }

    #[test]
    fn a_panic_that_is_learnt_late_reaches_what_it_would_have_at_once() {
        let log = PanicLog::default();
        let [origin, early, copy, replaced, late] = [(); 5].map(|()| Taints::default());
        queue(&log, &[&origin], &[&early], Usage::Overwrite);
        let command = queue(&log, &[], &[&origin], Usage::Change);
        queue(&log, &[&origin], &[&replaced], Usage::Overwrite);
        queue(&log, &[&replaced], &[&copy], Usage::Change);
        queue(&log, &[], &[&replaced, &origin], Usage::Overwrite);
        fail_late(&log, &command, "late");
        queue(&log, &[&origin], &[&late], Usage::Change);
        let outcomes = [&early, &replaced, &late, &origin, &copy].map(|taints| log.take_for(taints));
        assert_eq!(outcomes, [Ok(()), Ok(()), Ok(()), Ok(()), failed("late")]);
    }

    #[test]
    fn the_log_stays_small_when_nobody_looks() {
        let log = PanicLog::default();
        let [kept, total] = [(); 2].map(|()| Taints::default());
        for i in 0..1000 {
            let dropped = Taints::default();
            fail(&log, &format!("dropped {i}"), &[&dropped]);
            queue(&log, &[&dropped], &[&total], Usage::Change);
            fail(&log, &format!("kept {i}"), &[&kept]);
        }
        let state = lock(&log.0);
        assert!(state.unreported.len() <= 12 && state.journal.len() <= 1);
        drop(state);
        assert_eq!([log.take_any(), log.take_for(&kept)], [failed("dropped 0"), failed("kept 0")]);
        assert_eq!(log.take_for(&total), failed("dropped 1"));
    }
}
