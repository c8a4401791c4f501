//! `usize` and `isize` give what they give on the host, though a device computes them in 32-bit words.

use spirula::prelude::*;
use spirula::{Capability, Error, Target};
use spirula_tests::errors::panic_of;
use spirula_tests::observation::all;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

const WIDTH: u32 = usize::BITS;
const BEYOND: usize = 5 << 32 | 9;
const SQUARES: [usize; 300] = {
    let mut all = [0; 300];
    let mut i = 0;
    while i < all.len() {
        all[i] = (i * i) << 20;
        i += 1;
    }
    all
};
const STEPS: [usize; 10] = [1, 2, BEYOND, 3, usize::MAX, 5, 1 << 32, 8, 13, 21];

type Offset = isize;

/// Large enough, and called often enough, to become a function of the module.
#[device]
fn stirred(mut state: usize, by: u32) -> usize {
    for round in 0..by % 3 {
        state = (state ^ state >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) + round as usize;
    }
    [1, 2, 3, 4, 5, 6, 7, 8]
        .map(|turn| state.rotate_left(turn) ^ state.swap_bytes())
        .into_iter()
        .fold(state, |a, b| a * 3 + b)
}

agree_on_each! {
    exact fn unsigned(a: u64, b: u64) {
        let (x, y) = (a as usize, b as usize);
    } [
        x + y, x - y, x * y, x & y, x | y, x ^ y, !x, x << b, x >> b, x << 7, x >> 7, x >> 32, x << 41, x < y, x == y,
        x.checked_div(y), x.checked_rem(y), x % 8, x / 10, x % 10, x.min(y), x.saturating_sub(y), x.checked_mul(y),
        x.saturating_add(y), WIDTH - x.leading_zeros(), x.count_zeros(), x.rotate_left(b as u32), x.isqrt(),
        x as f32, x as f64, x as u8, u32::try_from(x).ok(), x as u128 as u64, x == usize::MAX, x > BEYOND,
        match x { 0 => 0, 1..BEYOND => 1, usize::MAX => 2, _ => 3 },
    ]

    exact fn signed(a: i64, b: i64) {
        let (x, y) = (a as Offset, b as Offset);
    } [
        x + y, x - y, x * y, -x, x >> b, x >> 5, x < y, x.checked_div(y), x.checked_rem(y), x.checked_rem_euclid(y),
        x.unsigned_abs(), x.clamp(-3, 1 << 31), x as f32, x as f64, x.checked_neg(), x == Offset::MIN, x as i16,
        (b as usize).checked_add_signed(x), a as i32 as isize * 3, a as i8 as usize,
    ]

    exact fn from_words(a: u32, b: u32) {
        let (x, y) = (a as usize, b as usize);
        let items = [10u32, 11, 12, 13, 14];
        let mut kept = [0; 20];
        kept[x % 20] = x * y;
    } [
        x + y, x - y, x * y, x * y / (y + 1), (x + y) / 2, (x + y) % (y | 1), (x - 1) % (y | 1), x * 65537 >> 16 & 0xff_ffff,
        x.wrapping_mul(0x9e37_79b9_7f4a_7c15) % 1000, x.wrapping_sub(1) == usize::MAX, x + 1 < y, x < y - 1, x - 1 < y - 1,
        items.get(x + y), items.get(x * y), items.get(x - 1), items.get(x - y + 2), items.get(x + 1..x + 3), (x + y).min(7),
        if x > y { x - y } else { 0 }, if x != 0 { x - 1 } else { y }, if x + 1 < y { x + 1 } else { y },
        (x * y) as f32, (x + y) as f64, x.next_power_of_two(), x.pow(b % 4), STEPS[y % 10], SQUARES[x % 300], kept[y % 20], 1usize << (b % 64),
        all(x..x + 3), all((x * y..x * y + 2).rev()), all((x..).step_by(y | 1).take(3)), (0..x * y).len(), all((a..).take(0)),
        (0..usize::MAX).position(|i| i == x % 4), all(items.chunks(usize::MAX - x)), all(items.iter().skip(x * y)),
    ]

    exact fn from_floats(a: f64, b: bool) {
        let x = if b { a * 1.7e7 } else { a };
    } [
        x as usize, x as isize, x as f32 as usize, x as f32 as isize,
    ]

    exact fn through_functions(a: u32, b: u32) {
        let first = stirred(stirred(stirred(a as usize, b), a), b);
    } [
        stirred(stirred(stirred(first, a), b), 1), stirred(b as usize, a), stirred(stirred(BEYOND, a), b),
    ]
}

#[kernel(workgroup_size = 1)]
fn sum_row(row: usize, width: usize, len: usize, data: &[u32], out: &mut [u32]) {
    #[expect(clippy::needless_range_loop, reason = "the counter is the subject")]
    for i in row * width..row * width + len {
        out[0] += data[i];
    }
}

#[kernel(workgroup_size = 1)]
fn share(left: usize, right: usize, out: &mut [u64], #[workgroup] slots: &mut ([usize; 2], [isize; 2])) {
    *slots = ([usize::MAX, left * right], [isize::MIN, -(left as isize)]);
    out[0] = slots.0[left % 2] as u64;
    out[1] = slots.1[left % 2] as u64;
}

#[kernel(workgroup_size = 4)]
fn count(step: usize, out: &mut [u64], #[workgroup] counters: &[AtomicUsize; 2]) {
    counters[0].fetch_sub(usize::from(local_id().x == 0), Relaxed);
    counters[1].fetch_add(step, Relaxed);
    workgroup_barrier();
    out[local_id().x as usize] = counters[local_id().x as usize % 2].load(Relaxed) as u64;
}

#[kernel(workgroup_size = 2)]
fn combine(each: usize, out: &mut [[u64; 4]]) {
    let own = each + local_id().x as usize;
    let results = [subgroup_add(own), subgroup_broadcast_first(own << 8), subgroup_min(own), subgroup_mul(own / 1000)];
    out[local_id().x as usize] = results.map(|result| result as u64);
}

on_backends! {
    [cpu, vulkan];

    fn what_has_only_a_word_is_right_or_panics(device) {
        let data = device.upload(&[1, 2, 3, 4, 5, 6])?;
        let sum = |row, width, len| {
            let mut out = device.zeroed(1)?;
            sum_row::launch(device, 1, row, width, len, &data, &mut out).and_then(|()| out.to_vec())
        };
        assert_eq!(sum(1, 3, 3)?, [15]);
        assert_eq!(sum(1 << 20, 1 << 20, 0)?, [0]);
        assert!(panic_of(sum(1 << 16, 1 << 16, 2)).contains("the len is 6 but the index is 4294967296"));

        let shared = |left, right| {
            let mut out = device.zeroed(2)?;
            share::launch(device, 1, left, right, &mut out).and_then(|()| out.to_vec())
        };
        assert_eq!(shared(2, 3)?, [u64::MAX, i64::MIN as u64]);
        assert_eq!(shared(3, 1 << 30)?, [3 << 30, -3i64 as u64]);
        assert!(panic_of(shared(5, 1 << 30)).contains("32 bits"));

        let counted = |step| {
            let mut out = device.zeroed(4)?;
            count::launch(device, 4, step, &mut out).and_then(|()| out.to_vec())
        };
        assert_eq!(counted(1 << 29)?, [u64::MAX, 1 << 31, u64::MAX, 1 << 31]);
        assert!(panic_of(counted(1 << 30)).contains("32 bits"));

        let combined = |each| {
            let mut out = device.zeroed(2)?;
            combine::launch(device, 2, each, &mut out).and_then(|()| out.to_vec())
        };
        assert_eq!(combined(60_000_000)?, [[120_000_001, 60_000_000 << 8, 60_000_000, 3_600_000_000]; 2]);
        assert!(panic_of(combined(70_000_000)).contains("32 bits"));
    }
}

#[kernel]
fn high_half(#[each] value: &mut u32) {
    *value = (*value as usize * 0xfedc_ba98 / (*value as usize * 5 + 3) >> 1) as u32;
}

#[test]
fn a_wide_product_asks_for_no_capability() -> Result<(), Error> {
    let module = high_half::module(&Target::VULKAN_1_1.with(Capability::Int64))?;
    assert!(!module.to_string().contains("Int64"));

    let device = Device::cpu().restricted_to(&Target::VULKAN_1_1)?;
    let inputs = [0, 1, 2, 0xffff, 0x1_0000, 0x89ab_cdef, u32::MAX];
    let mut values = device.upload(&inputs)?;
    high_half::launch(&device, &mut values)?;
    assert_eq!(
        values.to_vec()?,
        inputs.map(|input| (u64::from(input) * 0xfedc_ba98 / (u64::from(input) * 5 + 3) >> 1) as u32)
    );
    Ok(())
}
