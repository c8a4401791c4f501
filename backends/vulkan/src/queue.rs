//! The device's one queue: gathers commands into batches, orders those that conflict, and bounds what is in flight.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use ash::vk;
use spirula_hal::lock;
use spirula_runtime::Error;

use crate::batch::{Batch, Cost};
use crate::capacity::MAX_COMMANDS;
use crate::context::Context;
use crate::fence::Fence;
use crate::hazards::{Access, Ticket};

/// With so many full batches on the device the host waits, so that a long run of launches takes bounded memory.
const MAX_IN_FLIGHT: u32 = 4;

/// A batch with little in it counts as this many commands.
const LEAST_LOAD: u32 = MAX_COMMANDS / 8;

/// This much work is worth the tens of microseconds that a submission costs.
const WORTH_SUBMITTING: u64 = 1 << 20;

/// No command is held back for longer than this after a submission, since the device may have run dry.
const PATIENCE: Duration = Duration::from_micros(500);

pub(crate) struct Queue {
    shared: Arc<Shared>,
    /// Submits the last commands of a run, when no further call does.
    submitter: Option<JoinHandle<()>>,
}

struct Shared {
    state: Mutex<State>,
    /// Wakes the submitter.
    held_back: Condvar,
}

struct State {
    raw: vk::Queue,
    recording: Option<Batch>,
    in_flight: VecDeque<Batch>,
    spare: Vec<Batch>,
    retired: u64,
    /// One more than the barriers so far. Commands of one epoch may run at the same time.
    epoch: u64,
    last_submission: Instant,
    /// Set when queued work has been lost, after which no buffer can be trusted.
    lost: bool,
    /// Why the submitter lost it, until a call has said so.
    unheard: Option<Error>,
    /// Whether the submitter must be woken to see that commands are held back.
    is_submitter_idle: bool,
    is_closed: bool,
    context: Arc<Context>,
}

impl Queue {
    pub(crate) fn new(context: &Arc<Context>) -> Result<Self, Error> {
        let state = Mutex::new(State {
            // SAFETY: the device was created with one queue of this family.
            raw: unsafe { context.device.get_device_queue(context.queue_family, 0) },
            recording: None,
            in_flight: VecDeque::new(),
            spare: Vec::new(),
            retired: 0,
            epoch: 1,
            last_submission: Instant::now(),
            lost: false,
            unheard: None,
            is_submitter_idle: false,
            is_closed: false,
            context: context.clone(),
        });
        let shared = Arc::new(Shared { state, held_back: Condvar::new() });
        let own = shared.clone();
        let submitter = std::thread::Builder::new().name("spirula-submit".into()).spawn(move || own.submit_when_due());
        Ok(Self { shared, submitter: Some(submitter.map_err(|_| Error::OutOfMemory)?) })
    }

    /// Has `command` record one command, behind a barrier if it conflicts with an earlier one.
    pub(crate) fn record<'a>(
        &self,
        cost: Cost,
        accesses: impl Iterator<Item = Access<'a>> + Clone,
        command: impl FnOnce(&mut Batch) -> Result<(), Error>,
    ) -> Result<Ticket, Error> {
        let mut state = lock(&self.shared.state);
        state.check()?;
        let mut batch = state.batch_with_room(cost)?;
        if cost.runs_alone || accesses.clone().any(|access| access.conflicts(state.epoch)) {
            batch.barrier();
            state.epoch += 1;
        }
        let ticket = Ticket(state.end().0 + 1);
        accesses.for_each(|access| access.note(state.epoch, ticket));
        let outcome = command(&mut batch);
        let is_due = batch.spent.work >= WORTH_SUBMITTING || state.last_submission.elapsed() >= PATIENCE;
        state.recording = Some(batch);
        outcome?;
        if is_due || state.in_flight.is_empty() {
            state.submit()?;
        } else if std::mem::take(&mut state.is_submitter_idle) {
            self.shared.held_back.notify_one();
        }
        Ok(ticket)
    }

    /// The same for a command that can't fail.
    pub(crate) fn record_transfer(
        &self,
        cost: Cost,
        accesses: &[Access<'_>],
        command: impl FnOnce(&mut Batch),
    ) -> Result<Ticket, Error> {
        self.record(cost, accesses.iter().cloned(), |batch| {
            command(batch);
            Ok(())
        })
    }

    #[cfg(test)]
    pub(crate) fn holds_commands_back(&self) -> bool {
        lock(&self.shared.state).recording.is_some()
    }

    /// The point after all commands so far.
    pub(crate) fn end(&self) -> Ticket {
        lock(&self.shared.state).end()
    }

    /// Waits for the commands up to `ticket`, and reports their panics. Other threads can record meanwhile.
    pub(crate) fn wait(&self, ticket: Ticket) -> Result<(), Error> {
        let Some(fence) = lock(&self.shared.state).fence_for(ticket)? else { return Ok(()) };
        let outcome = fence.wait();
        drop(fence);
        let mut state = lock(&self.shared.state);
        state.lose_on_error(outcome)?;
        state.check()?;
        while Ticket(state.retired) < ticket {
            state.retire_oldest()?;
        }
        Ok(())
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        lock(&self.shared.state).is_closed = true;
        self.shared.held_back.notify_one();
        self.submitter.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn submit_when_due(&self) {
        let mut state = lock(&self.state);
        while !state.is_closed {
            let left = PATIENCE.saturating_sub(state.last_submission.elapsed());
            state.is_submitter_idle = state.recording.is_none() || state.lost;
            if state.is_submitter_idle {
                state = self.held_back.wait(state).unwrap_or_else(PoisonError::into_inner);
            } else if left.is_zero() {
                state.unheard = state.submit().err();
            } else {
                state = self.held_back.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
    }
}

impl State {
    /// How much is on the device, in commands. A batch with much work may hold much memory, and so counts as full.
    fn load(&self) -> u32 {
        let load = |it: &Batch| {
            if it.spent.work >= WORTH_SUBMITTING { MAX_COMMANDS } else { it.spent.commands.max(LEAST_LOAD) }
        };
        self.in_flight.iter().map(load).sum()
    }

    fn check(&mut self) -> Result<(), Error> {
        if self.lost { Err(self.unheard.take().unwrap_or(Error::DeviceLost)) } else { Ok(()) }
    }

    fn lose_on_error<T>(&mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        self.lost |= outcome.is_err();
        outcome
    }

    fn end(&self) -> Ticket {
        Ticket(self.retired + self.in_flight.len() as u64 + u64::from(self.recording.is_some()))
    }

    /// Takes the batch that is recording if `cost` fits it, or else submits that one and begins another.
    fn batch_with_room(&mut self, cost: Cost) -> Result<Batch, Error> {
        if let Some(batch) = self.recording.take_if(|batch| batch.reserve(cost)) {
            return Ok(batch);
        }
        self.submit()?;
        while let Some(oldest) = self.in_flight.front() {
            let is_over = oldest.fence.is_signalled();
            if !self.lose_on_error(is_over)? && self.load() < MAX_IN_FLIGHT * MAX_COMMANDS {
                break;
            }
            self.retire_oldest()?;
        }
        let mut batch = self.spare.pop().map_or_else(|| Batch::new(&self.context), Ok)?;
        batch.begin()?;
        assert!(batch.reserve(cost), "the device's limits are such that any command fits an empty batch");
        Ok(batch)
    }

    fn submit(&mut self) -> Result<(), Error> {
        let Some(mut batch) = self.recording.take() else { return Ok(()) };
        // SAFETY: the queue is behind the lock. The batch stays in `in_flight` until its fence has been waited for,
        // or `drop` has waited for the whole device.
        let outcome = unsafe { batch.submit(self.raw) };
        self.in_flight.push_back(batch);
        self.last_submission = Instant::now();
        self.lose_on_error(outcome)
    }

    /// The fence that follows `ticket`, unless that point has been passed.
    fn fence_for(&mut self, ticket: Ticket) -> Result<Option<Arc<Fence>>, Error> {
        self.check()?;
        self.submit()?;
        let index = ticket.0.checked_sub(self.retired + 1);
        Ok(index.and_then(|index| self.in_flight.get(index as usize)).map(|batch| batch.fence.clone()))
    }

    fn retire_oldest(&mut self) -> Result<(), Error> {
        let outcome = self.in_flight[0].fence.wait();
        self.lose_on_error(outcome)?;
        if let Some(mut batch) = self.in_flight.pop_front() {
            // SAFETY: its fence has just been waited for.
            let outcome = unsafe { batch.retire() };
            self.spare.push(batch);
            self.retired += 1;
            self.lose_on_error(outcome)?;
        }
        Ok(())
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // A driver that only compiles, for a GPU that isn't there, can't be asked to wait.
        if self.in_flight.is_empty() {
            return;
        }
        // SAFETY: nothing else has the queue. This fails if the device is lost, and then its work is over too.
        let _ = unsafe { self.context.device.device_wait_idle() };
    }
}
