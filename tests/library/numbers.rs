//! The methods of numbers and characters, against `core`.

use spirula::prelude::*;
use spirula_tests::observation::all;
use std::cmp::Reverse;

macro_rules! integer_pairs {
    ($($unsigned:ident $signed:ident $module:ident;)*) => {$(
        mod $module {
            agree_on_each! {
                exact fn integers(a: $signed, b: $signed) {
                    let (u, v, by) = (a as $unsigned, b as $unsigned, b as u32);
                } [
                    a.wrapping_div(b | 1), a.wrapping_rem(b | 1), u.wrapping_div(v | 1), a.checked_neg(), u.checked_neg(),
                    a.checked_abs(), a.checked_shl(by), u.checked_shr(by), a.checked_pow(by % 70), u.saturating_pow(by % 9),
                    a.saturating_pow(by % 9), a.saturating_neg(), a.saturating_abs(), u.wrapping_add_signed(b),
                    u.checked_add_signed(b), u.saturating_add_signed(b), u.cast_signed(), a.cast_unsigned(),
                    a.is_negative(), a.is_positive(), a.midpoint(b), u.midpoint(v), (u / 2).next_multiple_of(v / 2 | 1),
                    (u / 2).next_power_of_two(), u.checked_next_power_of_two(), (u | 1).ilog2(), a.checked_ilog2(),
                    (u | 1).ilog10(), a.max(1).ilog(b.max(2)), u.isqrt(), a.max(0).isqrt(), a.leading_ones(),
                    u.trailing_ones(), a.to_le_bytes(), u.to_be_bytes(), $signed::from_be_bytes(u.to_ne_bytes()),
                    $unsigned::from_le_bytes(a.to_be_bytes()), $unsigned::from_ne_bytes(b.to_le_bytes()),
                    u8::try_from(a).ok(), i16::try_from(u).ok(), $unsigned::try_from(a).is_ok(), i32::try_from(u).ok(),
                    TryInto::<u64>::try_into(a).unwrap_or(3),
                ]
            }
        }
    )*};
}

integer_pairs! {
    u8 i8 of_8_bits;
    u32 i32 of_32_bits;
    u64 i64 of_64_bits;
}

macro_rules! both_widths {
    ($($ty:ident $module:ident;)*) => {$(
        mod $module {
            agree_on_each! {
                exact fn floats(a: $ty, b: $ty) {} [
                    a.is_normal(), a.total_cmp(&b), a.midpoint(b), a.to_radians(), a.to_degrees(), a.to_be_bytes(),
                    $ty::from_le_bytes(b.to_le_bytes()), (a, 1).partial_cmp(&(b, 0)), (a, b) <= (b, a), [a, b] < [a, 1.0],
                    Some(a) > Some(b), [a, b] == [b, a], a.mul_add(b, -(a * b)), a.mul_add(b, 0.1), a.mul_add(0.1, b),
                    a.mul_add(1.0 + $ty::EPSILON, b), a.mul_add(b, $ty::MIN),
                ]

                close fn elementary(a: $ty, b: $ty) {
                    let (near, tiny) = (a.clamp(-3.0, 3.0), b.clamp(-3.0, 3.0) * 0.004);
                    // The largest number has too little room for an error in the last place, even in `std`.
                    let finite = if a.abs() == $ty::MAX { a / 4.0 } else { a };
                } [
                    near.sin_cos(), near.tan(), a.exp(), a.exp2(), a.ln(), a.log2(),
                    a.asin(), a.acos(), a.atan(), a.atan2(b), a.sinh(), a.cosh(), a.tanh(), finite.asinh(),
                    finite.acosh(), a.atanh(), a.exp_m1(), a.ln_1p(), a.log10(), a.log(b), a.cbrt(), finite.powf(b),
                    a.powf(b).is_sign_negative() & !a.powf(b).is_nan(), a.atan2(b).signum(), tiny.sinh() * 1e3, tiny.tanh() * 1e3,
                    tiny.exp_m1() * 1e3, tiny.ln_1p() * 1e3, tiny.asinh() * 1e3, tiny.atanh() * 1e3,
                ]

                close fn lengths(a: $ty, b: $ty) {} [a.hypot(b), a.clamp(-99.0, 99.0).div_euclid(b.signum() * 0.75),]
            }
        }
    )*};
}

both_widths! {
    f32 of_f32;
    f64 of_f64;
}

agree_on_each! {
    // The first eight digits are cut off, so that the comparison is of the next four.
    close fn digits_of_f64(a: i8, b: u8) {
        let (x, y) = (a as f64 * 0.37, b as f64 * 0.11 + 0.01);
        let digits = |value: f64| (f64::from_bits(value.to_bits() << 12 >> 12 | 1f64.to_bits()) * 1e8 + 0.377).fract();
    } [
        digits(x.sin()), digits((x * 1e4).cos()), digits(x.exp()), digits(x.exp2()), digits(y.ln()), digits(x.atan2(y)),
        digits(y.powf(x * 0.1)), digits((x / 48.0).asin()), digits(x.tanh() * 0.77), digits(x.cbrt()),
    ]

    exact fn characters(a: u8, b: u32) {
        let byte = a.wrapping_mul(3) ^ b as u8;
        let (letter, radix) = (byte as char, b % 35 + 2);
    } [
        byte.is_ascii(), byte.is_ascii_digit(), letter.is_ascii_hexdigit(), letter.is_ascii_lowercase(),
        byte.is_ascii_uppercase(), letter.is_ascii_alphabetic(), byte.is_ascii_alphanumeric(), byte.is_ascii_graphic(),
        letter.is_ascii_punctuation(), letter.is_ascii_whitespace(), byte.is_ascii_control(), letter.to_ascii_lowercase(),
        byte.to_ascii_uppercase(), byte.eq_ignore_ascii_case(&b'Q'), letter.to_digit(radix), letter.is_digit(10),
        char::from_digit(a as u32, radix), char::from_u32(b), char::from_u32(0xd7c0 + 32 * a as u32),
        char::from_u32(b << 5).map(char::len_utf8), 'é'.is_ascii_alphabetic(), '\u{141}'.to_ascii_lowercase(),
    ]

    exact fn less_common(a: i32, b: i32) {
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
}
