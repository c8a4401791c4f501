//! Tells a wait that will end from one that can't. No clock is involved: a dispatch is stuck only when each of its
//! threads has gone round its loops without changing anything, since the last change that any of them made.

use std::sync::Mutex;

use spirula_hal::lock;

use crate::report::Event;

/// How often loops that may be waiting go round before other lanes get a turn.
const TRIPS: u32 = 32;

/// How many rounds without a change show that no lane is still on its way into a wait.
const IDLE_ROUNDS: u32 = 4;

/// What the threads of a dispatch know of each other.
#[derive(Default)]
pub(crate) struct Stalls(Mutex<Threads>);

#[derive(Default)]
struct Threads {
    running: usize,
    /// How many have been idle since the epoch began.
    stalled: usize,
    epoch: u64,
}

impl Threads {
    fn begin_epoch(&mut self) {
        self.stalled = 0;
        self.epoch += 1;
    }
}

/// One thread's watch on itself. A round ends when all its lanes are set aside or held at barriers.
pub(super) struct Patience<'a> {
    stalls: &'a Stalls,
    trips: u32,
    last_wait: Option<Event>,
    /// Whether nothing has changed in this round.
    is_idle: bool,
    /// Whether the other threads have yet to hear of a change.
    has_news: bool,
    epoch: u64,
    idle_rounds: u32,
}

impl<'a> Patience<'a> {
    pub(super) fn new(stalls: &'a Stalls) -> Self {
        lock(&stalls.0).running += 1;
        Self { stalls, trips: 0, last_wait: None, is_idle: false, has_news: true, epoch: 0, idle_rounds: 0 }
    }

    /// Whether it is worth looking for changes.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.is_idle
    }

    pub(super) fn note_progress(&mut self) {
        self.is_idle = false;
    }

    /// Counts a trip round a loop that may be waiting, and says whether its lanes should stand aside.
    pub(super) fn count_trip(&mut self, wait: Event) -> bool {
        self.trips = (self.trips + 1) % TRIPS;
        self.last_wait = Some(wait);
        self.trips == 0
    }

    /// Fails with one of the waits if none can end.
    pub(super) fn end_round(&mut self) -> Result<(), Event> {
        if !std::mem::replace(&mut self.is_idle, true) {
            self.has_news = true;
            return Ok(());
        }
        let mut threads = lock(&self.stalls.0);
        if std::mem::take(&mut self.has_news) {
            threads.begin_epoch();
        }
        if self.epoch != threads.epoch {
            self.epoch = threads.epoch;
            self.idle_rounds = 0;
        }
        self.idle_rounds = self.idle_rounds.saturating_add(1);
        threads.stalled += usize::from(self.idle_rounds == IDLE_ROUNDS);
        let is_stuck = threads.stalled == threads.running;
        drop(threads);
        std::thread::yield_now();
        self.last_wait.filter(|_| is_stuck).map_or(Ok(()), Err)
    }
}

impl Drop for Patience<'_> {
    fn drop(&mut self) {
        let mut threads = lock(&self.stalls.0);
        threads.running -= 1;
        threads.begin_epoch();
    }
}
