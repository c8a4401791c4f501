//! Atomics in buffers and in workgroup memory.

use spirula::prelude::*;
use spirula_tests::devices::WORDS_ONLY;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, AtomicU64, Ordering, fence};

/// Declares a kernel that applies every method in turn, so that the host's atomics can judge it.
macro_rules! sequences {
    ($($name:ident $atomic:ident $value:ident;)*) => {$(
        #[kernel(workgroup_size = 1)]
        fn $name(x: $value, cells: &[$atomic], seen: &mut [$value]) {
            let cell = &cells[1];
            let steps = [
                cell.fetch_add(x, Relaxed),
                cell.fetch_min(!x, Acquire),
                cell.fetch_sub(x << 1, Release),
                cell.fetch_max(x, AcqRel),
                cell.fetch_xor(x >> 3, SeqCst),
                cell.fetch_or(6, Relaxed),
                cell.fetch_and(!2, Relaxed),
                cell.fetch_nand(x, Relaxed),
                cell.swap(x, if x & 1 == 0 { Relaxed } else { AcqRel }),
                cell.compare_exchange(x + 1, 5, AcqRel, Acquire).unwrap_err(),
                cell.compare_exchange(x, 7, Release, Relaxed).unwrap(),
                cell.try_update(Relaxed, Relaxed, |it| it.checked_mul(x)).unwrap_or(1),
                cell.update(SeqCst, SeqCst, |it| it / 3),
                cell.load(Acquire),
            ];
            cells[0].store(x, SeqCst);
            seen.copy_from_slice(&steps);
        }
    )*};
}

sequences! {
    unsigned AtomicU32 u32;
    signed AtomicI32 i32;
    wide AtomicU64 u64;
    wide_signed AtomicI64 i64;
}

macro_rules! agrees {
    ($device:ident, $($kernel:ident $atomic:ident $value:ident),*) => {$(
        for x in [3, $value::MAX / 3, $value::MAX - 4, $value::MIN + 9, !7] {
            let host = [0, 100].map($atomic::new);
            let mut expected = [0; 14];
            $kernel(x, &host, &mut expected);
            let mut cells = $device.upload(&[9, 0, 100])?;
            let mut seen = $device.zeroed(14)?;
            $kernel::launch($device, 1, x, &mut cells.slice_mut(1..), &mut seen)?;
            assert_eq!((seen.to_vec()?, &cells.to_vec()?[1..]), (expected.to_vec(), &host.map($atomic::into_inner)[..]));
        }
    )*};
}

#[kernel]
fn total(values: &[f32], sums: &[AtomicF32], wide: &[AtomicF64], #[workgroup] part: &AtomicF32) {
    let value = values[global_id().x as usize];
    part.fetch_add(value, Relaxed);
    wide[0].fetch_sub(value as f64, Relaxed);
    workgroup_barrier();
    if local_id().x == 0 {
        sums[0].fetch_add(part.load(Relaxed), AcqRel);
    }
}

#[kernel]
fn extremes(#[each] value: f32, ends: &[AtomicF32]) {
    ends[0].fetch_min(value, Relaxed);
    ends[1].fetch_max(value, Relaxed);
}

#[device]
#[derive(Default)]
struct Tally {
    is_used: bool,
    count: AtomicU32,
    sum: AtomicF32,
}

#[kernel]
fn tally(#[each] value: u32, tallies: &mut [Tally]) {
    let Tally { count, sum, is_used } = &tallies[value as usize % tallies.len()];
    if *is_used {
        count.fetch_add(1, Relaxed);
        sum.fetch_add(value as f32, Relaxed);
    }
}

/// The last workgroup to finish adds up what the others left.
#[kernel(workgroup_size = 1)]
fn last_one_sums(parts: &mut [u32], done: &[AtomicU32]) {
    let own = workgroup_id().x;
    parts[own as usize] = own + 1;
    fence(Release);
    if done[0].fetch_add(1, Relaxed) + 1 == num_workgroups().x {
        fence(Acquire);
        done[1].store(parts.iter().sum(), Relaxed);
    }
}

#[kernel(workgroup_size = 1)]
fn load_in_order(is_wrong: bool, cells: &[AtomicU32]) {
    cells[0].load(if is_wrong { Ordering::Release } else { Ordering::Acquire });
}

#[device]
struct Mixed {
    count: AtomicU64,
    weight: f32,
}

#[kernel]
fn count_mixed(all: &mut [Mixed]) {
    all[0].count.fetch_add(all[0].weight as u64, Relaxed);
}

#[test]
fn a_wide_atomic_among_other_types_is_refused() {
    let message = count_mixed::spirv(&WORDS_ONLY).unwrap_err().to_string();
    assert!(message.contains("atomics.rs") && message.contains("a parameter of its own"), "{message}");
}

#[test]
fn floats_are_added_by_one_instruction_where_there_is_one() {
    let target = WORDS_ONLY.with(Capability::AtomicFloat32AddEXT).with(Capability::AtomicFloat64AddEXT);
    let has = |target, op| total::module(target).unwrap().to_string().contains(op);
    assert!(has(&target, "AtomicFAdd") && !has(&target, "CompareExchange"));
    assert!(!has(&WORDS_ONLY, "AtomicFAdd"));
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_kernels() {
    let kernels =
        [unsigned::__kernel, wide_signed::__kernel, total::__kernel, tally::__kernel, last_one_sums::__kernel];
    let native = WORDS_ONLY.with(Capability::AtomicFloat32AddEXT);
    for (kernel, target) in kernels.iter().flat_map(|kernel| [(kernel, &WORDS_ONLY), (kernel, &native)]) {
        spirula_tests::judges::spirv_val(&kernel().compile(target).unwrap().module.to_words().unwrap(), "vulkan1.0");
    }
}

on_backends! {
    all with also_checked_and_words_only;

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn integers_agree_with_the_host(device) {
        agrees!(device, unsigned AtomicU32 u32, signed AtomicI32 i32, wide AtomicU64 u64, wide_signed AtomicI64 i64);
    }

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn floats_lose_no_update(device) {
        let values: Vec<f32> = (0..1024).map(|i| (i * 37 % 101) as f32 - 20.0).collect();
        let input = device.upload(&values)?;
        let mut sums = device.zeroed(1)?;
        let mut wide = device.zeroed(1)?;
        total::launch(device, values.len(), &input, &mut sums, &mut wide)?;
        let sum: f32 = values.iter().sum();
        assert_eq!((sums.to_vec()?, wide.to_vec()?), (vec![sum], vec![-f64::from(sum)]));
        let mut ends = device.upload(&[f32::INFINITY, 0.0])?;
        extremes::launch(device, &input, &mut ends)?;
        assert_eq!(ends.to_vec()?, [-20.0, 80.0]);
    }

    fn atomics_in_a_struct(device) {
        let mut tallies = device.upload(&[true, false].map(|is_used| Tally { is_used, ..Tally::default() }))?;
        tally::launch(device, &device.upload(&Vec::from_iter(0..1000))?, &mut tallies)?;
        let seen = tallies.to_vec()?.into_iter().map(|it| (it.count.into_inner(), it.sum.load(Relaxed)));
        assert_eq!(Vec::from_iter(seen), [(500, 249_500.0), (0, 0.0)]);
    }

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn fences_publish_plain_writes(device) {
        let mut parts = device.zeroed(100)?;
        let mut done = device.zeroed(2)?;
        last_one_sums::launch(device, 100, &mut parts, &mut done)?;
        assert_eq!(done.to_vec()?, [100, 5050]);
    }

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn a_wrong_ordering_panics_as_in_rust(device) {
        let mut cells = device.zeroed(1)?;
        load_in_order::launch(device, 1, false, &mut cells)?;
        device.wait()?;
        load_in_order::launch(device, 1, true, &mut cells)?;
        assert!(device.wait().unwrap_err().to_string().contains("there is no such thing as a release load"));
    }
}
