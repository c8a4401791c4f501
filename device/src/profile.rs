//! How long launches take, by the device's own clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use spirula_runtime::Error;

use crate::Device;
use crate::device::Shared;
use crate::scope::Scopes;

thread_local!(static PROFILES: Scopes<Arc<Timer>> = const { Scopes::new() });

/// How long one launch took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The name of the kernel.
    pub kernel: &'static str,
    /// The time that the device spent on it, without compiling and waiting in the queue.
    pub duration: Duration,
}

/// Adds up the times of the dispatches of one launch.
pub(crate) struct Timer {
    kernel: &'static str,
    nanoseconds: AtomicU64,
}

impl Timer {
    pub(crate) fn add(&self, duration: Duration) {
        self.nanoseconds.fetch_add(duration.as_nanos() as u64, Relaxed);
    }

    /// Runs `work`, by the host's clock if there is a `timer`.
    pub(crate) fn time<R>(timer: Option<&Arc<Self>>, work: impl FnOnce() -> R) -> R {
        let started = timer.map(|timer| (timer, Instant::now()));
        let outcome = work();
        started.inspect(|(timer, start)| timer.add(start.elapsed()));
        outcome
    }
}

impl Device {
    /// Runs `work`, waits for the device, and returns the time of each launch that this thread made on it, in order.
    ///
    /// # Errors
    ///
    /// The error of `work`, or else as for [`wait`](Self::wait).
    pub fn profile(&self, work: impl FnOnce() -> Result<(), Error>) -> Result<Vec<Timing>, Error> {
        self.shared.check_not_recording("`profile`")?;
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return Err(Error::Argument("a browser can't block or read a clock, so it has no `profile`".into()));
        }
        let (outcome, timers) = Scopes::collect(&PROFILES, &self.shared, work);
        outcome.and_then(|()| self.wait())?;
        let timing = |timer: Arc<Timer>| Timing {
            kernel: timer.kernel,
            duration: Duration::from_nanos(timer.nanoseconds.load(Relaxed)),
        };
        Ok(timers.into_iter().map(timing).collect())
    }
}

impl Shared {
    /// A timer for a launch, if this thread is in a profile.
    pub(crate) fn timer(&self, kernel: &'static str) -> Option<Arc<Timer>> {
        let mut timer = None;
        Scopes::each(&PROFILES, self, |timers| {
            timers.push(timer.get_or_insert_with(|| Arc::new(Timer { kernel, nanoseconds: 0.into() })).clone());
        });
        timer
    }
}
