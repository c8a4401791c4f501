//! A value that a callback or another thread will give, as a future that needs no particular executor.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use spirula_runtime::Error;

use crate::lock::lock;

/// The bytes of a read, once they are there.
pub struct Promise(Arc<Mutex<State>>);

/// Resolves a [`Promise`]. Dropped unused, it makes that an error, so that nobody waits for ever.
pub struct Resolver(Option<Arc<Mutex<State>>>);

type Outcome = Result<Vec<u8>, Error>;

#[derive(Default)]
struct State {
    outcome: Option<Outcome>,
    waker: Option<Waker>,
}

impl Promise {
    /// A promise, and what resolves it.
    pub fn new() -> (Self, Resolver) {
        let state = Arc::<Mutex<State>>::default();
        (Self(state.clone()), Resolver(Some(state)))
    }

    /// What `work` gives, on a thread of its own where there are threads.
    pub fn of_blocking(work: impl FnOnce() -> Outcome + Send + 'static) -> Result<Self, Error> {
        let (promise, resolver) = Self::new();
        if cfg!(target_family = "wasm") {
            resolver.resolve(work());
        } else {
            std::thread::Builder::new().spawn(|| resolver.resolve(work())).map_err(|_| Error::OutOfMemory)?;
        }
        Ok(promise)
    }

    /// The outcome, if it is there. It is given once.
    pub fn take(&self, waker: Option<&Waker>) -> Option<Outcome> {
        let mut state = lock(&self.0);
        state.waker = waker.cloned();
        state.outcome.take()
    }
}

impl Future for Promise {
    type Output = Outcome;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Outcome> {
        self.take(Some(context.waker())).map_or(Poll::Pending, Poll::Ready)
    }
}

impl Resolver {
    /// Gives the outcome, and wakes the task that waits for it.
    pub fn resolve(mut self, outcome: Outcome) {
        self.give(outcome);
    }

    fn give(&mut self, outcome: Outcome) {
        let Some(state) = self.0.take() else { return };
        let before = std::mem::replace(&mut *lock(&state), State { outcome: Some(outcome), waker: None });
        before.waker.into_iter().for_each(Waker::wake);
    }
}

impl Drop for Resolver {
    fn drop(&mut self) {
        self.give(Err(Error::DeviceLost));
    }
}
