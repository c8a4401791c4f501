//! Keeps each panic with its launch until someone reads a buffer of that launch, or waits.

use std::sync::{Arc, Mutex, Weak};

use spirula_runtime::Error;

use crate::lock;

/// Tells a buffer from all others, and shows when it has been dropped.
pub(crate) struct BufferId(Arc<()>);

impl BufferId {
    pub(crate) fn new() -> Self {
        Self(Arc::new(()))
    }

    pub(crate) fn downgrade(&self) -> Weak<()> {
        Arc::downgrade(&self.0)
    }
}

/// The panics of one device that nobody has been told of, oldest first.
#[derive(Default)]
pub(crate) struct PanicLog(Mutex<Vec<Failure>>);

/// Makes the error. It runs the user's formatting code, so it is called with no lock held.
type Describe = Box<dyn FnOnce() -> Error + Send>;

struct Failure {
    error: Describe,
    /// The buffers whose next read may return it.
    written: Vec<Weak<()>>,
    /// Whether the next wait may return it.
    awaits_wait: bool,
}

impl PanicLog {
    /// Adds a failure, and forgets those that can never come first, so that the log stays small if nobody looks.
    pub(crate) fn push(&self, error: Describe, written: Vec<Weak<()>>) {
        let (mut failures, failure) = (lock(&self.0), Failure { error, written, awaits_wait: true });
        if !failures.iter().any(|earlier| earlier.awaits_wait && earlier.writes_same_as(&failure)) {
            failures.push(failure);
        }
        let mut first_without_buffers = true;
        failures.retain_mut(|failure| {
            failure.written.retain(|buffer| buffer.strong_count() > 0);
            !failure.written.is_empty() || (failure.awaits_wait && std::mem::take(&mut first_without_buffers))
        });
    }

    /// Fails with the first panic of a launch that could write `buffer`, whose next read then succeeds.
    pub(crate) fn take_for(&self, buffer: &BufferId) -> Result<(), Error> {
        let (buffer, mut failures) = (buffer.downgrade(), lock(&self.0));
        let is_buffer = |written: &Weak<()>| written.ptr_eq(&buffer);
        let Some(at) = failures.iter().position(|failure| failure.written.iter().any(is_buffer)) else { return Ok(()) };
        let first = failures.remove(at);
        failures.retain_mut(|failure| {
            let Some(at) = failure.written.iter().position(is_buffer) else { return true };
            failure.written.remove(at);
            !failure.written.is_empty()
        });
        drop(failures);
        Err((first.error)())
    }

    /// Fails with the first panic since the last wait. Later ones stay with their buffers.
    pub(crate) fn take_any(&self) -> Result<(), Error> {
        let mut failures = lock(&self.0);
        let Some(at) = failures.iter().position(|failure| failure.awaits_wait) else { return Ok(()) };
        let first = failures.remove(at);
        for mut failure in std::mem::take(&mut *failures) {
            failure.awaits_wait = false;
            if !failures.iter().any(|earlier| earlier.writes_same_as(&failure)) {
                failures.push(failure);
            }
        }
        drop(failures);
        Err((first.error)())
    }
}

impl Failure {
    fn writes_same_as(&self, other: &Self) -> bool {
        self.written.iter().map(Weak::as_ptr).eq(other.written.iter().map(Weak::as_ptr))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fail(log: &PanicLog, name: &str, written: &[&BufferId]) {
        let written = written.iter().map(|buffer| buffer.downgrade()).collect();
        let error = Error::Argument(name.into());
        log.push(Box::new(|| error), written);
    }

    fn failed(name: &str) -> Result<(), Error> {
        Err(Error::Argument(name.into()))
    }

    #[test]
    fn a_later_panic_stays_with_its_other_buffers() {
        let (log, a, b) = (PanicLog::default(), BufferId::new(), BufferId::new());
        fail(&log, "first", &[&a]);
        fail(&log, "second", &[&a, &b]);
        assert_eq!([log.take_for(&a), log.take_for(&a)], [failed("first"), Ok(())]);
        assert_eq!([log.take_for(&b), log.take_any()], [failed("second"), Ok(())]);
    }

    #[test]
    fn a_wait_hides_no_panic_from_the_reader_of_another_buffer() {
        let (log, a, b) = (PanicLog::default(), BufferId::new(), BufferId::new());
        fail(&log, "first", &[&a]);
        fail(&log, "second", &[&b]);
        assert_eq!([log.take_any(), log.take_any()], [failed("first"), Ok(())]);
        assert_eq!([log.take_for(&a), log.take_for(&b)], [Ok(()), failed("second")]);
    }

    #[test]
    fn the_log_stays_small_when_nobody_looks() {
        let (log, kept) = (PanicLog::default(), BufferId::new());
        for i in 0..1000 {
            fail(&log, &format!("dropped {i}"), &[&BufferId::new()]);
            fail(&log, &format!("kept {i}"), &[&kept]);
        }
        assert!(lock(&log.0).len() <= 3);
        assert_eq!([log.take_any(), log.take_for(&kept)], [failed("dropped 0"), failed("kept 0")]);
    }
}
