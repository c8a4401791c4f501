//! How long launches take, by the device's own clock.

use std::sync::Arc;
use std::time::Duration;

use spirula_hal::Timer;
use spirula_runtime::{Error, Misuse};

use crate::device::Device;
use crate::scope::Scopes;
use crate::shared::Shared;

thread_local!(static PROFILES: Scopes<Timed> = const { Scopes::new() });

/// How long one launch took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The name of the kernel.
    pub kernel: &'static str,
    /// The time that the device spent on it, without compiling and waiting in the queue.
    pub duration: Duration,
}

/// A launch in a profile.
struct Timed {
    kernel: &'static str,
    timer: Arc<Timer>,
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
            return Err(Misuse::Unavailable.error("a browser can't block or read a clock, so it has no `profile`"));
        }
        let (outcome, timers) = Scopes::collect(&PROFILES, &self.shared, work);
        outcome.and_then(|()| self.wait())?;
        Ok(timers.into_iter().map(|Timed { kernel, timer }| Timing { kernel, duration: timer.total() }).collect())
    }
}

impl Shared {
    /// A timer for a launch, if this thread is in a profile.
    pub(crate) fn timer(&self, kernel: &'static str) -> Option<Arc<Timer>> {
        let mut timer: Option<Arc<Timer>> = None;
        Scopes::each(&PROFILES, self, |timers| {
            timers.push(Timed { kernel, timer: timer.get_or_insert_with(Arc::default).clone() });
        });
        timer
    }
}
