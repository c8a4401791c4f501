//! `SeqCst` gives one order of all operations, and costs nothing where no other order could show.

use spirula::prelude::*;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, fence};

const ROUNDS: usize = 20_000;

/// Gives the other workgroup a moment to come to the same round.
#[device]
fn meet(arrivals: &AtomicU32) {
    arrivals.fetch_add(1, Relaxed);
    for _ in 0..200 {
        if arrivals.load(Relaxed) == 2 {
            break;
        }
    }
}

/// Each of two raises its flag and then looks at the other's, so they can't both miss.
#[device]
fn raise_and_look<const WAY: u32>(flags: &[AtomicU32], own: usize) -> u32 {
    flags[own].store(1, if WAY == 1 { Relaxed } else { SeqCst });
    match WAY {
        0 => flags[own ^ 1].load(SeqCst),
        1 => {
            fence(SeqCst);
            flags[own ^ 1].load(Relaxed)
        }
        _ => flags[own ^ 1].compare_exchange(5, 6, SeqCst, SeqCst).unwrap_or_else(|flag| flag),
    }
}

#[kernel(workgroup_size = 1)]
fn once<const WAY: u32>(flags: &[AtomicU32], #[each] seen: &mut u32) {
    *seen = raise_and_look::<WAY>(flags, global_id().x as usize);
}

#[kernel(workgroup_size = 1)]
fn often<const WAY: u32>(arrivals: &[AtomicU32], flags: &[AtomicU32], seen: &mut [u32]) {
    for (round, arrivals) in arrivals.iter().enumerate() {
        let own = 2 * round + global_id().x as usize;
        meet(arrivals);
        seen[own] = raise_and_look::<WAY>(flags, own);
    }
}

#[kernel(workgroup_size = 1)]
fn shuffle(floats: &[AtomicF32], words: &[AtomicU32], order_is_strong: bool) {
    floats[1].store(floats[0].load(SeqCst) * 2.0, SeqCst);
    floats[0].fetch_add(0.25, SeqCst);
    let order = if order_is_strong { SeqCst } else { Relaxed };
    words[1].store(words[0].load(order) + 1, order);
    words[0].store(words[1].compare_exchange(8, 20, SeqCst, SeqCst).unwrap_or(0), Relaxed);
}

#[kernel]
fn count(#[each] bin: u32, bins: &[AtomicU32], limits: &[AtomicU32]) {
    if bin < limits[0].load(SeqCst) {
        bins[bin as usize].fetch_add(1, SeqCst);
    }
}

judge_kernels!(shuffle, once<0>, once<1>, once<2>);

/// The atomic instructions and barriers of a module, without their prefix.
fn atomics(module: Result<spirula::ir::Module, spirula::Error>) -> Vec<String> {
    let text = module.unwrap().to_string();
    let names = text.split_whitespace().filter_map(|word| word.strip_prefix("spirv."));
    names.filter(|name| name.starts_with("Atomic") || name.ends_with("Barrier")).map(str::to_owned).collect()
}

#[test]
fn no_flag_is_only_loaded_or_stored() {
    let target = &Target::VULKAN_1_1;
    assert_eq!(atomics(once::module::<0>(target)), ["AtomicExchange", "AtomicOr"]);
    assert_eq!(atomics(once::module::<1>(target)), ["AtomicExchange", "MemoryBarrier", "AtomicOr"]);
    assert_eq!(atomics(once::module::<2>(target)), ["AtomicExchange", "AtomicOr", "AtomicCompareExchange"]);
}

#[test]
fn a_counter_costs_what_it_would_without() {
    assert_eq!(atomics(count::module(&Target::VULKAN_1_1)), ["AtomicLoad", "AtomicIAdd"]);
}

on_backends! {
    all with also_checked_and_words_only;

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn one_of_two_sees_the_others_store(device) {
        // Only a driver is fast enough for the many rounds that it takes to catch a reordering.
        let rounds = if device.target().has(Capability::Vulkan) { ROUNDS } else { ROUNDS / 100 };
        for launch in [often::launch::<0>, often::launch::<1>, often::launch::<2>] {
            let [mut arrivals, mut flags, mut seen] = [1, 2, 2].map(|each| device.zeroed(each * rounds).unwrap());
            launch(device, 2, &mut arrivals, &mut flags, &mut seen)?;
            assert_eq!(seen.to_vec()?.chunks(2).filter(|pair| pair == &[0, 0]).count(), 0);
        }
    }

    #[refused_by(Wgpu, "use `Ordering::Relaxed`")]
    fn sequential_operations_keep_their_values(device) {
        for order_is_strong in [false, true] {
            let mut floats = device.upload(&[1.5, 0.0])?;
            let mut words = device.upload(&[7, 0])?;
            shuffle::launch(device, 1, &mut floats, &mut words, order_is_strong)?;
            assert_eq!((floats.to_vec()?, words.to_vec()?), (vec![1.75, 3.0], vec![8, 20]));
        }
    }
}
