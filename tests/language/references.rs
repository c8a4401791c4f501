//! References whose target is chosen at run time.

use spirula::prelude::*;

#[device]
fn larger<'a>(x: &'a mut u32, y: &'a mut u32) -> &'a mut u32 {
    if *x > *y { x } else { y }
}

#[device]
struct Pair {
    left: u32,
    right: [u32; 2],
}

agree! {
    fn among_variables(a: u32, b: u32) -> u32 {
        let (mut x, mut y, mut pair) = (a, b, Pair { left: 9, right: [a ^ b, 40] });
        *larger(larger(&mut x, &mut pair.left), larger(&mut y, &mut pair.right[a as usize % 2])) /= 2;
        x + 3 * y + 5 * pair.left + 7 * pair.right[0] + 11 * pair.right[1]
    }

    fn swapped_in_a_loop(a: u32, b: u32) -> u32 {
        let (mut first, mut second) = ([a, 1, 2], [0; 3]);
        let (mut from, mut to) = (&mut first, &mut second);
        for _ in 0..b % 4 {
            for i in 0..3 { to[i] = from[(i + 1) % 3] * 3 + 1; }
            core::mem::swap(&mut from, &mut to);
        }
        from[0] += 100;
        first[0] + 3 * first[2] + 5 * second[0] + 7 * second[1]
    }

    fn slices_of_different_lengths(a: u32, b: u32) -> u32 {
        let (mut short, mut long) = ([a, b], [1, 2, 3, 4]);
        let chosen: &mut [u32] = if a < b { &mut short } else { &mut long[1..] };
        chosen[b as usize % chosen.len()] += 9;
        let seen: &[u32] = match a % 3 { 0 => &short, 1 => &long, _ => &[] };
        seen.iter().fold(seen.len() as u32, |sum, item| sum * 3 + item)
    }

    fn kept_in_an_option(a: u32, b: u32) -> u32 {
        let (mut x, mut y) = (a, b);
        let mut best: Option<&mut u32> = None;
        for candidate in [&mut x, &mut y] {
            if *candidate % 3 != 0 { best = Some(candidate); }
        }
        if let Some(best) = best { *best = 0; }
        x + 2 * y
    }
}

#[kernel(workgroup_size = 8)]
fn route(evens: &mut [u32], odds: &mut [u32]) {
    let (i, mut spare) = (global_id().x as usize, 0);
    let side = if i % 2 == 0 { evens } else { odds };
    *side.get_mut(i / 2).unwrap_or(&mut spare) += i as u32;
}

on_backends! {
    [cpu, vulkan];

    fn among_buffers(device) {
        let (mut evens, mut odds) = (device.upload(&[10; 4])?, device.upload(&[20; 2])?);
        route::launch(device, 8, &mut evens, &mut odds)?;
        assert_eq!([evens.to_vec()?, odds.to_vec()?], [vec![10, 12, 14, 16], vec![21, 23]]);
    }
}

judge_kernels!(route);
