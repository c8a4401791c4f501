//! The panics that one buffer or texture depends on, and who has been told of each.
//!
//! Telling one thread excuses only that thread, or it could take another's error. Telling the thread that made the
//! launch excuses all.

use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use spirula_hal::lock;
use spirula_runtime::Error;

/// A read returns only one error, so beyond this many the last taint stands for the rest.
const MOST_TAINTS: usize = 8;

/// Makes the error. It runs the user's formatting code, so it is called with no lock held.
pub(crate) type Describe = Box<dyn Fn() -> Error + Send + Sync>;

/// The panic of one launch or draw.
pub(super) struct Failure {
    pub(super) kernel: &'static str,
    pub(super) launcher: ThreadId,
    /// The ids of all that it could write.
    pub(super) outputs: Vec<usize>,
    error: Describe,
    audience: Mutex<Audience>,
}

#[derive(Default)]
struct Audience {
    /// The threads that a read or a wait has returned it to.
    told: Vec<ThreadId>,
    /// The one whose wait has, which is for all buffers at once.
    waiter: Option<ThreadId>,
    /// Whether a wait has returned an earlier panic in its place.
    is_passed_over: bool,
}

impl Failure {
    pub(super) fn new(kernel: &'static str, error: Describe, launcher: ThreadId, outputs: Vec<usize>) -> Self {
        Self { kernel, launcher, outputs, error, audience: Mutex::default() }
    }

    pub(super) fn error(&self) -> Error {
        (self.error)()
    }

    /// Whether the next wait may return it.
    pub(super) fn awaits_wait(&self) -> bool {
        let audience = lock(&self.audience);
        audience.told.is_empty() && !audience.is_passed_over
    }

    pub(super) fn pass_over(&self) {
        lock(&self.audience).is_passed_over = true;
    }

    pub(super) fn report_to_wait(&self, waiter: ThreadId) {
        lock(&self.audience).waiter = Some(waiter);
        self.tell(waiter);
    }

    fn tell(&self, thread: ThreadId) {
        let told = &mut lock(&self.audience).told;
        if !told.contains(&thread) {
            told.push(thread);
        }
    }

    fn excuses(&self, told: &[ThreadId], thread: ThreadId) -> bool {
        told.contains(&thread) || told.contains(&self.launcher)
    }

    fn is_known_to(&self, thread: ThreadId) -> bool {
        self.excuses(&lock(&self.audience).told, thread)
    }
}

/// The taints of one buffer or texture. A clone is another handle to them. They change only under the log's lock.
#[derive(Clone, Default)]
pub(crate) struct Taints(Arc<Mutex<Vec<Taint>>>);

struct Taint {
    failure: Arc<Failure>,
    /// Whether the launch that failed wrote this very buffer.
    is_own: bool,
    /// The threads that have read these contents and got an error.
    readers: Vec<ThreadId>,
}

impl Taint {
    /// Whether `thread` knows what is wrong with the contents, and so may use them.
    fn is_accepted_by(&self, thread: ThreadId) -> bool {
        let failure = &self.failure;
        failure.excuses(&self.readers, thread) || failure.excuses(lock(&failure.audience).waiter.as_slice(), thread)
    }
}

impl Taints {
    pub(super) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The panic of a launch that wrote this among just these `outputs`, if the next wait or read would return it.
    pub(super) fn waiting_failure(&self, outputs: &[usize]) -> Option<Arc<Failure>> {
        let is_like = |taint: &&Taint| taint.is_own && taint.failure.outputs == outputs && taint.failure.awaits_wait();
        lock(&self.0).iter().find(is_like).map(|taint| taint.failure.clone())
    }

    /// The panics that a command of `thread` passes on by reading this.
    pub(super) fn causes(&self, thread: ThreadId) -> Vec<Arc<Failure>> {
        let taints = lock(&self.0);
        taints.iter().filter(|taint| !taint.is_accepted_by(thread)).map(|taint| taint.failure.clone()).collect()
    }

    pub(super) fn add(&self, failure: &Arc<Failure>, is_own: bool) {
        let mut taints = lock(&self.0);
        let at = taints.iter().position(|taint| Arc::ptr_eq(&taint.failure, failure)).unwrap_or_else(|| {
            if taints.len() < MOST_TAINTS {
                taints.push(Taint { failure: failure.clone(), is_own: false, readers: Vec::new() });
            }
            taints.len() - 1
        });
        taints[at].readers.clear();
        taints[at].is_own |= is_own;
    }

    pub(super) fn forget_known(&self, thread: ThreadId) {
        lock(&self.0).retain(|taint| !taint.failure.is_known_to(thread));
    }

    pub(super) fn clear(&self) {
        lock(&self.0).clear();
    }

    /// The panic that a read by `reader` returns: the first that is new to it. After that it may use the contents.
    pub(super) fn accept(&self, reader: ThreadId) -> Option<Arc<Failure>> {
        let mut taints = lock(&self.0);
        let mut open: Vec<_> = taints.iter_mut().filter(|taint| !taint.is_accepted_by(reader)).collect();
        open.iter_mut().for_each(|taint| taint.readers.push(reader));
        let failure = open.iter().map(|taint| &taint.failure).min_by_key(|failure| failure.is_known_to(reader))?;
        failure.tell(reader);
        Some(failure.clone())
    }
}
