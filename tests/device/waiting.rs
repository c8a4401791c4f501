//! The `async` forms of waiting and reading.

use std::task::{Context, Poll, Waker};

use pollster::block_on;
use spirula::Error;
use spirula::prelude::*;

#[kernel]
fn divide(by: u8, #[each] x: &mut u8) {
    *x /= by;
}

fn sendable<F: Future + Send>(future: F) -> F {
    future
}

on_backends! {
    all;

    fn a_read_gives_what_a_blocking_one_would(device) {
        let mut x = device.upload(&[2, 4, 6, 8, 10, 12, 14])?;
        divide::launch(device, 2, &mut x)?;
        assert_eq!(block_on(sendable(x.slice(1..6).to_vec_async()))?, [2, 3, 4, 5, 6]);
        assert_eq!(block_on(x.slice(..0).to_vec_async())?, []);
        assert!(matches!(block_on(x.slice(..8).to_vec_async()), Err(Error::Limit { .. })));
    }

    fn a_panic_comes_once(device) {
        let mut x = device.upload(&[1])?;
        divide::launch(device, 0, &mut x)?;
        assert!(matches!(block_on(sendable(device.wait_async())), Err(Error::Panic { .. })));
        divide::launch(device, 0, &mut x)?;
        assert!(matches!(block_on(x.to_vec_async()), Err(Error::Panic { .. })));
        block_on(device.wait_async())?;
    }

    fn a_future_that_is_dropped_loses_no_panic(device) {
        let mut x = device.upload(&[1])?;
        divide::launch(device, 0, &mut x)?;
        let first = Box::pin(device.wait_async()).as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let outcome = if let Poll::Ready(outcome) = first { outcome } else { device.wait() };
        assert!(matches!(outcome, Err(Error::Panic { .. })));
    }
}
