//! A panic goes along with all that is computed from its launch, and is never lost.

use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::thread;

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::process::{Printed, in_own_process};

#[kernel]
fn divide(divisor: u32, #[each] quotient: &mut u32, #[each] remainder: &mut u32) {
    *quotient = 7 / divisor;
    *remainder = 7 % divisor;
}

#[kernel]
fn add(#[each] from: u32, #[each] to: &mut u32) {
    *to += from;
}

#[kernel]
fn mark(out: &mut [u32]) {
    out[global_id().x as usize] = 1;
}

#[kernel]
fn announce(#[each] value: u32) {
    println!("the kernel saw {value}");
}

/// Two zeros, where a launch has panicked before it could write.
fn spoilt(device: &Device) -> Result<Buffer<u32>, Error> {
    let mut quotients = device.zeroed(2)?;
    divide::launch(device, 0, &mut quotients, &mut device.zeroed(2)?).map(|()| quotients)
}

#[track_caller]
fn assert_spoilt(buffer: &BufferSlice<u32>) {
    let outcome = buffer.to_vec();
    assert!(matches!(outcome, Err(Error::Panic { kernel: "divide", .. })), "{outcome:?}");
}

on_backends! {
    [cpu, vulkan];

    fn dropping_a_device_tells_what_nobody_collected(_, backend) {
        let Printed { stdout, stderr } = in_own_process(&[], || {
            let device = backend.open()?;
            assert_spoilt(&spoilt(&device)?);
            mark::launch(&device, 3, &mut device.zeroed(2)?)?;
            announce::launch(&device, &device.upload(&[41])?)
        });
        let printed = stdout + &stderr;
        assert!(printed.contains("the kernel saw 41") && printed.contains("the len is 2 but the index is 2"), "{printed}");
        assert!(!printed.contains("divide by zero"), "{printed}");
    }
}

on_backends! {
    all;

    fn a_read_that_has_begun_keeps_it_when_a_replay_clears_the_buffer(device) {
        let [mut quotients, mut remainders] = [2, 2].map(|len| device.zeroed(len).unwrap());
        let clear = device.record(|| quotients.fill(9))?;
        divide::launch(device, 0, &mut quotients, &mut remainders)?;
        let mut read = pin!(quotients.to_vec_async());
        let outcome = match read.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => clear.replay().and_then(|()| pollster::block_on(read)),
        };
        assert!(matches!(outcome, Err(Error::Panic { kernel: "divide", .. })), "{outcome:?}");
    }

    fn reading_one_panic_does_not_hide_another(device) {
        let [mut quotients, mut remainders] = [2, 2].map(|len| device.zeroed(len).unwrap());
        divide::launch(device, 0, &mut quotients, &mut remainders)?;
        mark::launch(device, 3, &mut quotients)?;
        assert_spoilt(&remainders);
        assert!(matches!(device.wait(), Err(Error::Panic { kernel: "mark", .. })));
    }

    fn a_tuner_leaves_it_with_its_buffer(device) {
        mark::launch(device, 3, &mut device.zeroed(2)?)?;
        let mut source = spoilt(device)?;
        assert!(matches!(device.wait(), Err(Error::Panic { kernel: "mark", .. })));
        let mut copy = device.zeroed(2)?;
        let job = |_: &()| copy.copy_from(&source).and_then(|()| source.fill(3));
        spirula::Tuner::new().run(device, "move", 2, &[(); 2], job)?;
        assert_spoilt(&copy);
    }

    fn it_follows_launches_copies_and_views(device) {
        let [mut before, mut sums, mut copy] = [2, 2, 5].map(|len| device.zeroed(len).unwrap());
        let mut origin = device.upload(&[3, 4])?;
        before.copy_from(&origin)?;
        divide::launch(device, 0, &mut origin, &mut device.zeroed(2)?)?;
        add::launch(device, &origin, &mut sums)?;
        drop(origin);
        copy.slice_mut(4..).copy_from(&sums.slice(1..))?;
        assert_eq!(before.to_vec()?, [3, 4]);
        assert_spoilt(&copy.slice(3..));
        assert_spoilt(&sums);
        assert_eq!((sums.to_vec()?, copy.to_vec()?), (vec![3, 4], vec![0, 0, 0, 0, 4]));
        device.wait()?;
    }

    fn each_result_of_the_launch_has_it(device) {
        let [mut quotients, mut remainders] = [1, 1].map(|len| device.zeroed(len).unwrap());
        divide::launch(device, 0, &mut quotients, &mut remainders)?;
        assert_spoilt(&quotients);
        assert_spoilt(&remainders);
        divide::launch(device, 0, &mut quotients, &mut remainders)?;
        assert_spoilt(&quotients);
        divide::launch(device, 2, &mut quotients, &mut remainders)?;
        assert_eq!((quotients.to_vec()?, remainders.to_vec()?), (vec![3], vec![1]));
    }

    fn it_follows_replays_and_the_size_of_a_launch(device) {
        let counts = spoilt(device)?;
        let mut marks = device.zeroed(2)?;
        let mut sums = device.zeroed(2)?;
        let step = device.record(|| {
            mark::launch(device, IndirectGrid::new(&counts.slice(..1)), &mut marks)?;
            add::launch(device, &marks, &mut sums)
        })?;
        assert_eq!(sums.to_vec()?, [0, 0]);
        step.replay()?;
        assert!(matches!(pollster::block_on(sums.to_vec_async()), Err(Error::Panic { kernel: "divide", .. })));
    }

    fn overwriting_all_of_a_buffer_cleans_it(device) {
        let mut origin = spoilt(device)?;
        let clean = device.upload(&[5, 6])?;
        let mut copies = [(); 4].map(|()| device.zeroed(2).unwrap());
        copies.iter_mut().try_for_each(|copy| copy.copy_from(&origin))?;
        let [filled, written, copied, half] = &mut copies;
        filled.fill(1)?;
        written.write(&[2, 3])?;
        copied.copy_from(&clean)?;
        half.slice_mut(..1).fill(1)?;
        origin.fill(9)?;
        add::launch(device, &origin, filled)?;
        assert_eq!([filled.to_vec()?, written.to_vec()?, copied.to_vec()?, origin.to_vec()?], [[10, 10], [2, 3], [5, 6], [9, 9]]);
        assert_spoilt(half);

        spoilt(device)?.fill(0)?;
        assert!(matches!(device.wait(), Err(Error::Panic { kernel: "divide", .. })));
    }

    fn another_thread_cannot_take_it_away(device) {
        let origin = spoilt(device)?;
        assert!(thread::scope(|scope| scope.spawn(|| device.wait()).join().unwrap()).is_err());
        assert_spoilt(&origin);
        assert_eq!(thread::scope(|scope| scope.spawn(|| origin.to_vec()).join().unwrap())?, [0, 0]);
    }
}
