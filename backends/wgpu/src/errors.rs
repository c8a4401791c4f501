//! Catches what wgpu refuses. It says so at once, but in a browser, where the answer comes with the next read.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use spirula_hal::Promise;
use spirula_runtime::Error;

/// Runs `work`, and gives wgpu's first complaint about it, which would otherwise be a panic or go unheard.
fn scoped<T>(
    device: &wgpu::Device,
    work: impl FnOnce() -> T,
) -> (T, impl Future<Output = Result<(), Error>> + 'static) {
    let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let outcome = work();
    let answers: Vec<_> = scopes.into_iter().rev().map(|scope| scope.pop()).collect();
    let verdict = async {
        for answer in answers {
            match answer.await {
                None => {}
                Some(wgpu::Error::OutOfMemory { .. }) => return Err(Error::OutOfMemory),
                Some(error) => {
                    return Err(Error::Driver(error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")));
                }
            }
        }
        Ok(())
    };
    (outcome, verdict)
}

/// For what the user goes on to use with wgpu. In a browser its errors go to the device's own handler.
pub(crate) fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    if crate::IS_WEB {
        return work();
    }
    let (outcome, verdict) = scoped(device, work);
    outcome.and_then(|made| if_ready(verdict).unwrap_or(Ok(())).map(|()| made))
}

/// What wgpu answers at once, as it does everywhere but in a browser.
pub(crate) fn if_ready<F: Future>(answer: F) -> Option<F::Output> {
    match pin!(answer).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    }
}

/// The errors of one back end's own commands.
#[derive(Default)]
pub(crate) struct Errors {
    /// Resolved once the browser has judged all commands so far, with the first error among them.
    #[cfg(target_family = "wasm")]
    verdict: std::sync::Mutex<Option<Promise>>,
}

#[cfg(not(target_family = "wasm"))]
impl Errors {
    pub(crate) fn checked<T>(
        &self,
        device: &wgpu::Device,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        checked(device, work)
    }

    pub(crate) fn vouch_for(&self, read: Promise) -> Promise {
        read
    }
}

/// Nothing says which buffers a refused command should have written, so its error spoils every later read.
#[cfg(target_family = "wasm")]
impl Errors {
    pub(crate) fn checked<T>(
        &self,
        device: &wgpu::Device,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (outcome, verdict) = scoped(device, work);
        self.after_verdict(async |earlier| earlier.and(verdict.await));
        outcome
    }

    /// What `read` gives, unless a command before it was refused.
    pub(crate) fn vouch_for(&self, read: Promise) -> Promise {
        let (promise, resolver) = Promise::new();
        self.after_verdict(async |earlier| {
            resolver.resolve(earlier.clone().and(read.await));
            earlier
        });
        promise
    }

    /// Has `next` make the new verdict of the one so far.
    fn after_verdict(&self, next: impl AsyncFnOnce(Result<(), Error>) -> Result<(), Error> + 'static) {
        let (promise, resolver) = Promise::new();
        let earlier = spirula_hal::lock(&self.verdict).replace(promise);
        wasm_bindgen_futures::spawn_local(async {
            let earlier = if let Some(earlier) = earlier { earlier.await.map(drop) } else { Ok(()) };
            resolver.resolve(next(earlier).await.map(|()| Vec::new()));
        });
    }
}
