//! A long run from several threads, with buffers made and dropped. `endurance.rs` watches memory in a longer one.

use spirula::Error;
use spirula::prelude::*;

#[kernel(workgroup_size = 32)]
fn add(from: &[u32], to: &mut [u32]) {
    let i = global_id().x as usize;
    to[i] += from[i];
}

const ROUNDS: u32 = 300;

/// Adds 1 to `ROUNDS` to each element of `totals`, by way of short-lived buffers.
fn count(device: &Device, totals: &mut BufferSlice<u32>) -> Result<(), Error> {
    for round in 1..=ROUNDS {
        let mut scratch = device.zeroed(32)?;
        add::launch(device, 32, &device.upload(&[round; 32])?, &mut scratch)?;
        add::launch(device, 32, &scratch, totals)?;
        if round % 97 == 0 {
            assert_eq!(totals.to_vec()?, [round * (round + 1) / 2; 32]);
        }
    }
    Ok(())
}

on_backends! {
    all;

    fn four_threads_work_on_views_of_one_buffer(device) {
        let mut all = device.zeroed(129)?;
        let mut used = all.slice_mut(1..);
        let (mut front, mut back) = used.split_at_mut(64);
        let (a, b) = front.split_at_mut(32);
        let (c, d) = back.split_at_mut(32);
        std::thread::scope(|scope| {
            let threads = [a, b, c, d].map(|mut totals| scope.spawn(move || count(device, &mut totals)));
            threads.into_iter().try_for_each(|thread| thread.join().unwrap())
        })?;
        assert_eq!(all.to_vec()?, [vec![0], vec![ROUNDS * (ROUNDS + 1) / 2; 128]].concat());
    }
}
