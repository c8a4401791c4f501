//! Neighbouring invocations that take different paths, which the CPU executor runs together under masks.

use spirula::prelude::*;

/// Leaves loops at different times, by different ways, with values from inside them.
#[device]
fn wander(seed: u32, table: &[u32]) -> u64 {
    let mut a = seed;
    let mut b = 1;
    let mut total = 0u64;
    let found = loop {
        let entry = table[a as usize % table.len()];
        let mixed = entry ^ b;
        if mixed % 7 == 1 || b > 40_000 {
            break mixed;
        }
        for k in 0..entry % 5 {
            if (a + k) % 3 == 1 {
                continue;
            } else if (a + k) % 31 == 1 {
                return total;
            }
            total = total * 1_000_003 + k as u64;
        }
        a = a / 2 + entry;
        b += b / 2 + 1;
    };
    total ^ found as u64
}

/// Block arguments that change places.
#[device]
fn rotate(turns: u32) -> u64 {
    let mut a = 1;
    let mut b = 20;
    let mut c = 300;
    for _ in 0..turns % 11 {
        (a, b, c) = (b, c, a);
    }
    a + 2 * b + 4 * c
}

#[kernel(workgroup_size = 48)]
fn diverge(table: &[u32], out: &mut [u64]) {
    let i = global_id().x;
    if (i as usize) < out.len() && i % 13 != 5 {
        out[i as usize] = wander(i, table) + rotate(i);
    }
}

judge_kernels!(diverge);

on_backends! {
    all;

    fn each_invocation_gets_what_the_host_does(device) {
        let table: Vec<u32> = (0..97u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> 12).collect();
        let mut out = device.zeroed(5000)?;
        diverge::launch(device, 5000, &device.upload(&table)?, &mut out)?;
        for (i, found) in (0..).zip(out.to_vec()?) {
            assert_eq!(found, if i % 13 == 5 { 0 } else { wander(i, &table) + rotate(i) }, "invocation {i}");
        }
    }
}
