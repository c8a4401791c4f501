//! What the optimiser concludes about an index or a length is true, even where arithmetic wraps or a path is dead.

use spirula::Error;
use spirula::prelude::*;

/// The bound on `slot` is worked out twice, first in an attempt that fails at the load.
#[kernel(workgroup_size = 1)]
fn count_down(turns: u32, top: u32, noise: &[u32], out: &mut [u32]) {
    for turn in 0..turns {
        let slot = top.wrapping_sub(turn);
        let nudge = slot.wrapping_add(noise[turn as usize]) >> 31;
        out[nudge.wrapping_add(slot) as usize] = 1;
    }
}

#[device]
enum Roots {
    None([u32; 0]),
    One([u32; 1]),
    Two([u32; 2]),
    Three([u32; 3]),
}

/// The first arm is lowered under conditions that contradict each other.
#[device]
fn second_root(degree: u32) -> u32 {
    let roots = if degree == 0 {
        Roots::One([4])
    } else if degree == 1 {
        Roots::Two([5, 60])
    } else {
        Roots::Three([7, 8, 9])
    };
    let all: &[u32] = match &roots {
        Roots::None(all) => all,
        Roots::One(all) => all,
        Roots::Two(all) => all,
        Roots::Three(all) => all,
    };
    match (all.len(), degree + 1) {
        (1, 1) => all[0],
        (2, 2) => all[0] + all.get(1).copied().unwrap_or(0),
        _ => 0,
    }
}

#[kernel]
fn solve(#[each] degree: &mut u32) {
    *degree = second_root(*degree);
}

on_backends! {
    all with also_checked_and_words_only;

    fn a_counter_that_wraps_below_zero_stays_in_its_view(device) {
        let mut all = device.zeroed::<u32>(24)?;
        count_down::launch(device, 1, 9, 3, &device.upload(&[64; 9])?, &mut all.slice_mut(8..16))?;
        assert!(matches!(device.wait(), Err(Error::Panic { .. })));
        let all = all.to_vec()?;
        assert_eq!([&all[..8], &all[16..]], [[0; 8]; 2]);
    }

    fn a_dead_path_teaches_nothing_to_the_code_after_it(device) {
        let mut degrees = device.upload(&[0, 1, 2])?;
        solve::launch(device, &mut degrees)?;
        assert_eq!(degrees.to_vec()?, [0, 1, 2].map(second_root));
    }
}
