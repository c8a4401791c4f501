//! The less common methods and functions of `core` and glam.

use crate::listed::{Observation, Observed, all};
use spirula::prelude::*;
use std::{cmp::Reverse, marker::PhantomData, mem::discriminant, ops::ControlFlow};

#[device]
fn after<T: Observed>(mut items: [u8; 5], change: impl FnOnce(&mut [u8]) -> T) -> Observation {
    (change(&mut items), items).observed()
}

#[device]
#[derive(Clone, Copy, Default, PartialEq)]
struct Tagged<Unit>(u8, PhantomData<Unit>);

#[device]
fn unchecked(value: u8) -> u8 {
    // SAFETY: the sum fits.
    unsafe { (value / 2).checked_add(9).unwrap_unchecked() }
}

agree_on_each! {
    exact fn numbers(a: i32, b: i32) {
        const DIGITS: std::ops::RangeInclusive<i32> = 0..=9;
        let (x, y, letter) = (a as u32, b as u32, char::from_u32(a as u32 % 0x1_3000).unwrap_or('\u{2028}'));
        let float = if a == b { f32::from_bits(x << 23) } else { a as f32 };
    } [
        a.unbounded_shl(b as u32), a.unbounded_shr(b as u32), (a as u8).unbounded_shr(b as u32), a.checked_div_euclid(b),
        a.checked_rem_euclid(b), a.checked_ilog10(), a.wrapping_add_unsigned(b as u32), f32::from_bits(a as u32).is_subnormal(),
        (a..).contains(&b), (..a).contains(&b), size_of::<[Vec3; 2]>(), std::mem::size_of::<f16>(), std::convert::identity(a),
        a.overflowing_neg(), a.overflowing_div(b | 1), a.overflowing_rem(b | 1), a.overflowing_shl(b as u32),
        a.overflowing_shr(b as u32), a.overflowing_pow(b as u32 % 9), a.wrapping_rem_euclid(b | 1), a.saturating_div(b | 1),
        a.checked_ilog(b), a.checked_isqrt(), a.checked_add_unsigned(b as u32), (a.to_be(), a.to_le()),
        (i32::from_be(a), i32::from_le(a)), x.checked_next_multiple_of(y), x.carrying_add(y, a < 9),
        x.borrowing_sub(y, a < 9), x.carrying_mul(y, !x), (x as u8).carrying_mul(y as u8, 255), float.classify() as u32,
        float.next_up().to_bits(), float.next_down().to_bits(), align_of::<Vec3A>(), std::hint::black_box(a), char::try_from(x).ok(),
        (letter.is_whitespace(), letter.is_control(), letter.len_utf16()), u8::try_from(letter).ok(),
        { let mut both = (letter, x as u8); both.0.make_ascii_uppercase(); both.1.make_ascii_lowercase(); both },
        all(('\u{d7fd}'..=letter.max('\u{e001}')).take(5)), ('a'..=letter).size_hint(), (a.cmp(&b)).max(b.cmp(&3)),
        (a, 1, 2, 3, 4, b) < (b, 1, 2, 3, 4, a), (a..b) == (0..b), DIGITS.contains(&a), Reverse(a).clone().0,
    ]

    exact fn outcomes(a: u8, b: u8) {
        let (mut maybe, mut seen) = (a.checked_sub(b), 0);
        let mut result = maybe.ok_or(b);
        let flow = (0..5).try_fold(a, |sum, i| if sum > b { ControlFlow::Break(i) } else { ControlFlow::Continue(sum + i) });
    } [
        result.map(|it| if it > 5 { Err(b) } else { Ok(it) }).flatten(),
        maybe.zip(Some(b)).unzip(), Some(result).transpose(), result.map(Some).transpose(), result < Ok(3), result > Err(7),
        result.as_ref().copied().ok(), result.as_mut().map(|it| *it += 1).is_ok(), all(result), all(&maybe),
        result.inspect(|it| seen += it).inspect_err(|it| seen -= it), seen, Err::<u8, u8>(a).expect_err("it is one"),
        (&mut maybe).into_iter().for_each(|it| *it += 1), maybe.as_mut().copied(), *maybe.get_or_insert_default(), Option::<u8>::from(a),
        discriminant(&result) == discriminant(&Ok(0)), (flow.is_continue(), flow.break_value(), flow.continue_value()),
        [a, b].iter().map(|x| x.checked_sub(2)).sum::<Option<u8>>(), [result, Ok(3)].into_iter().product::<Result<u8, u8>>(),
    ]

    exact fn parts(a: u8, b: u8) {
        let items = [a, 1, b, 1, a];
        let some = &items[..b as usize % 6];
    } [
        after(items, |it| it.sort()), after(items, |it| it.sort_by_key(|x| x % 2)), after(items, |it| it.sort_by(|x, y| y.cmp(x))),
        after(items, |it| it[1..3].clone_from_slice(&[b, a])), some.first_chunk::<2>(), some.last_chunk::<2>(),
        some.split_first_chunk::<1>(), <&[u8; 3]>::try_from(some).ok(), all(some.rchunks(2)), all(some.split(|&x| x == 1)),
        after(items, |it| <&mut [u8; 2]>::try_from(&mut it[3..]).map(|pair| *pair = [b, 9]).is_ok()),
        some.is_sorted_by(|x, y| x >= y), some.is_sorted_by_key(|x| x / 4), [1, 4, 9].binary_search_by_key(&a, |x| x * 2),
        some.iter().cmp(&[a, 1]), some.iter().ne(&[a]), all(some.iter().fuse()), all(std::iter::repeat_n(a, some.len())),
        all(some.iter().zip(1u8..).skip(1).chain([(&7, 7)]).cycle().take(4)), { let mut pair = [a, b]; *pair.each_mut()[1] = 0; pair },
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

agree_on_each! {
    close fn glam(a: u8, b: u8) {
        let (v, w) = (Vec3::new(a as f32 / 64.0 - 1.0, b as f32 / 64.0, -1.0), Vec3::new(0.6, 0.0, 0.8));
        let (q, cells) = (Quat::from_rotation_arc(w, Vec3::new(0.0, v.x.cos(), v.x.sin())), UVec2::new(a.into(), b.into()));
        let mut m = Mat3::from_diagonal(v.abs() + 1.0);
        m.col_mut(b as usize % 3).z = 0.5;
    } [
        v.dot_into_vec(w), v.is_finite_mask().bitmask(), v.is_negative_bitmask(), v.normalize_and_length(),
        Vec2::ZERO.normalize_and_length(), v.project_onto_normalized(w), v.reject_from_normalized(w), v.move_towards(w, 2.0),
        Vec2::new(v.x, 1.0).angle_to(Vec2::X), v.rotate_x(1.0), v.rotate_y(1.0), v.rotate_z(1.0), v.rotate_axis(w, 1.0),
        v.to_homogeneous(), v.any_orthogonal_vector(), cells.checked_sub(UVec2::ONE), cells.checked_div(cells.yx()),
        cells.checked_add(UVec2::MAX).is_some(), cells.checked_mul(cells), cells.chebyshev_distance(UVec2::splat(9)),
        m.to_cols_array_2d(), m.diagonal(), m.mul_scalar(v.x), m.try_inverse(), Mat2::ZERO.try_inverse(), q,
        q.to_axis_angle(), q.to_scaled_axis(), q.angle_between(Quat::IDENTITY), (q.is_normalized(), q.is_finite()),
        q.abs_diff_eq(Quat::IDENTITY, 0.5),
    ]
}

#[test]
fn a_part_of_a_buffer_can_be_an_array() {
    #[kernel(workgroup_size = 1)]
    fn shift(bytes: &mut [u8]) {
        let word = u32::from_le_bytes(*bytes[1..].first_chunk().unwrap());
        *<&mut [u8; 4]>::try_from(&mut bytes[2..]).unwrap() = word.to_be_bytes();
    }

    let device = Device::cpu();
    let mut bytes = device.upload(&[1, 2, 3, 4, 5, 6]).unwrap();
    shift::launch(&device, 1, &mut bytes).unwrap();
    assert_eq!(bytes.to_vec().unwrap(), [1, 2, 5, 4, 3, 2]);
}
