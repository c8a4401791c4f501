//! The less common methods and functions of `core`.

use crate::listed::{Observation, Observed, all};
use spirula::prelude::*;
use std::marker::PhantomData;

#[device]
fn after<T: Observed>(mut items: [u8; 5], change: impl FnOnce(&mut [u8]) -> T) -> Observation {
    (change(&mut items), items).observed()
}

#[device]
#[derive(Clone, Copy, Default, PartialEq)]
struct Tagged<Unit>(u8, PhantomData<Unit>);

#[device]
fn unchecked(value: u8) -> u8 {
    // SAFETY: it is `Some`.
    unsafe { Some(value).unwrap_unchecked() }
}

agree_on_each! {
    exact fn numbers(a: i32, b: i32) {} [
        a.unbounded_shl(b as u32), a.unbounded_shr(b as u32), (a as u8).unbounded_shr(b as u32), a.checked_div_euclid(b),
        a.checked_rem_euclid(b), a.checked_ilog10(), a.wrapping_add_unsigned(b as u32), f32::from_bits(a as u32).is_subnormal(),
        (a..).contains(&b), (..a).contains(&b), size_of::<[Vec3; 2]>(), std::mem::size_of::<f16>(), std::convert::identity(a),
    ]

    exact fn sequences(a: u8, b: u8) {
        let (items, len, mut maybe) = ([a, 1, b, 1, a], b as usize % 6, a.checked_sub(9));
        let chain = items[..len].iter().copied().map(|x| x ^ b).filter(|&x| x > 1).rev();
    } [
        after(items, |it| it[..len].split_first_mut().map(|(first, rest)| *first = rest.len() as u8)),
        after(items, |it| it[..len].split_last_mut().map(|(last, rest)| *last = rest.len() as u8)),
        after(items, |it| { let mut n = a; it[..len].fill_with(|| { n += 1; n }) }),
        after(items, |it| { let (left, right) = it.split_at_mut(2); left.swap_with_slice(&mut right[1..]) }),
        after(items, |it| it.copy_within(1..4, len % 3)), items.split_at_checked(a as usize), items.each_ref(),
        items[..len].iter().eq(items[..len].iter().rev()), items.iter().eq(&items[..len]), all(chain.clone()), all(chain),
        all(maybe.iter()), maybe.take_if(|x| *x < b), maybe, all(std::iter::empty::<u8>()), unchecked(a),
        &mut { a } == &mut { b }, Tagged::<u8>(a, PhantomData).clone() == Tagged::default(),
    ]
}
