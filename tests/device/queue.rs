//! The order of launches, and the lives of their buffers.

use spirula::Error;
use spirula::prelude::*;

/// Each cell becomes one more than its left neighbour was.
#[kernel(workgroup_size = 64)]
fn step(from: &[u32], to: &mut [u32]) {
    let i = global_id().x as usize;
    if i < to.len() {
        to[i] = from[(i + from.len() - 1) % from.len()] + 1;
    }
}

#[kernel(workgroup_size = 64)]
fn add(from: &[u32], to: &mut [u32]) {
    let i = global_id().x as usize;
    if i < to.len() {
        to[i] += from[i];
    }
}

/// Passes borrowed buffers more than once, as slices can be.
fn two_steps(device: &Device, cells: &mut Buffer<u32>, spare: &mut Buffer<u32>) -> Result<(), Error> {
    step::launch(device, cells.len(), cells, spare)?;
    step::launch(device, cells.len(), spare, cells)
}

judge_kernels!(step, add);

on_backends! {
    all;

    fn each_launch_sees_the_one_before(device) {
        let start: Vec<u32> = (0..111).map(|i| 10_000 * i).collect();
        let mut cells = device.upload(&start)?;
        let mut spare = device.zeroed(111)?;
        (0..1000).try_for_each(|_| two_steps(device, &mut cells, &mut spare))?;
        let mut expected: Vec<u32> = start.iter().map(|cell| cell + 2000).collect();
        expected.rotate_right(2000 % 111);
        assert_eq!(cells.to_vec()?, expected);
    }

    fn long_runs_of_many_kernels_each_get_their_own_buffers(device) {
        // Each handle compiles the kernel for itself.
        let handles = (0..8).map(|_| device.restricted_to(device.target())).collect::<Result<Vec<_>, _>>()?;
        let terms = [device.upload(&[1])?, device.upload(&[10])?, device.upload(&[100])?];
        let mut total = device.zeroed(1)?;
        for (launch, term) in terms.iter().cycle().take(4800).enumerate() {
            add::launch(&handles[launch / 600], 1, term, &mut total)?;
        }
        assert_eq!(total.to_vec()?, [1600 * 111]);
    }

    fn a_write_waits_for_earlier_reads(device) {
        let ones = device.upload(&[1; 1000])?;
        let mut counter = device.zeroed(1000)?;
        let mut copies = (0..50).map(|_| device.zeroed(1000)).collect::<Result<Vec<_>, _>>()?;
        for copy in &mut copies {
            add::launch(device, 1000, &counter, copy)?;
            add::launch(device, 1000, &ones, &mut counter)?;
        }
        for (i, copy) in (0..).zip(&copies) {
            assert_eq!(copy.to_vec()?, [i; 1000]);
        }
    }

    fn a_dropped_buffer_lasts_until_its_launch_is_over(device) {
        let mut total = device.zeroed(500)?;
        for i in 1..=400 {
            add::launch(device, 500, &device.upload(&[i; 500])?, &mut total)?;
        }
        assert_eq!(total.to_vec()?, [80_200; 500]);
    }

    fn threads_share_a_device(device) {
        let ones = &device.upload(&[1; 700])?;
        let count = |thread: u32| {
            let mut total = device.zeroed(700)?;
            for round in 1..=100 {
                add::launch(device, 700, ones, &mut total)?;
                add::launch(device, 700, &device.upload(&[thread; 700])?, &mut total)?;
                if round % (7 + thread) == 0 {
                    assert_eq!(total.to_vec()?, [round * (1 + thread); 700]);
                    device.wait()?;
                }
            }
            total.to_vec()
        };
        let totals = std::thread::scope(|scope| {
            [0, 1, 2, 3].map(|thread| scope.spawn(move || count(thread))).map(|thread| thread.join().unwrap())
        });
        assert_eq!(totals, [100, 200, 300, 400].map(|total| Ok(vec![total; 700])));
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_vulkan_device_can_be_dropped_with_launches_queued() -> Result<(), Error> {
    let queue_steps = || {
        let device = Device::vulkan()?;
        let mut cells = device.zeroed(50_000)?;
        let mut spare = device.zeroed(50_000)?;
        (0..20).try_for_each(|_| two_steps(&device, &mut cells, &mut spare)).map(|()| cells)
    };
    drop(queue_steps()?);
    assert_eq!(queue_steps()?.to_vec()?, [40; 50_000]);
    Ok(())
}
