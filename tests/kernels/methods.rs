//! The methods of numbers, characters, `Option`, `Result`, `Ordering`, tuples and arrays, against `core`.

use spirula::prelude::*;
use std::cmp::{self, Ordering, Reverse};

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
}

#[device]
fn even(x: u32) -> Option<u32> {
    x.is_multiple_of(2).then_some(x / 2)
}

#[device]
fn small(x: u32) -> Result<u32, i32> {
    if x < 50 { Ok(x) } else { Err(x as i32) }
}

/// Leaves a trace of the call in `log`, and gives `value`.
#[device]
pub fn noting<T>(log: &mut u32, note: u32, value: T) -> T {
    *log = log.wrapping_mul(31).wrapping_add(note ^ 1);
    value
}

agree_on_each! {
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

    exact fn options(a: u32, b: u32) {
        let (x, y, log) = (even(a), even(b), &mut 0);
        let (mut slot, mut other) = (x, y);
    } [
        x.is_some_and(|x| x > 3), x.is_none_or(|x| x > 3), x.unwrap_or_else(|| noting(log, 1, b)), x.unwrap_or_default(),
        x.map_or(b, |x| noting(log, 2, x)), x.map_or_else(|| 9, |x| x ^ b), x.inspect(|&x| noting(log, x, ())),
        x.filter(|&x| noting(log, 3, x < b)), x.ok_or(b), x.ok_or_else(|| noting(log, 4, -1)), x.and(y), x.or(y),
        x.or_else(|| noting(log, 5, y)), x.xor(y), x.zip(y), x.as_ref().cloned(), x.map(even).flatten(), x.clone(),
        slot.as_mut().map(|x| *x ^= 1), slot.replace(b), other.take(), *other.get_or_insert(a), *slot.insert(4) + 1,
        *y.clone().get_or_insert_with(|| noting(log, 6, 8)), (slot, other), x.cmp(&y), x < y, x.max(y),
        Option::<u8>::default(), (a < b).then(|| noting(log, 7, a)), x.into_iter().chain(y).sum::<u32>(), *log,
    ]

    exact fn results(a: u32, b: u32) {
        let (x, y, log) = (small(a), small(b), &mut 0);
    } [
        x.err(), x.is_ok_and(|x| x > 3), x.is_err_and(|x| x < 0), small(a % 50).unwrap(), small(b | 64).unwrap_err(),
        small(b % 50).expect("it is small"),
        x.unwrap_or_else(|x| noting(log, 1, x as u32)), x.unwrap_or_default(), x.map_or(1, |x| x + 2),
        x.map_or_else(|x| x, |x| -(x as i32)), x.map(|x| noting(log, 2, x < 3)), x.map_err(|x| noting(log, 3, x as u8)),
        x.and_then(|x| small(x * 2)), x.or_else(|_| y), x.and(y), x.or(y), x.as_ref(), x == y, x.clone(), *log,
    ]

    exact fn orders(a: u32, b: u32) {
        let (order, other) = (a.cmp(&b), (a % 3).cmp(&(b % 3)));
        let (left, right) = ((a % 2, a % 3, a), (b % 2, b % 3, b));
    } [
        [order.is_lt(), order.is_le(), order.is_eq(), order.is_ne(), order.is_ge(), order.is_gt()], order.reverse(),
        other.then(order), other.then_with(|| order.clone()), order == Ordering::Less, Reverse(a).cmp(&Reverse(b)),
        Reverse(a) < Reverse(b), cmp::min_by(a, b, |a, b| (a % 3).cmp(&(b % 3))), cmp::max_by(a, b, |_, _| other),
        cmp::min_by_key(a, b, |x| x % 3), cmp::max_by_key(a, b, |x| x % 3), left == right, left.cmp(&right), left > right,
        left.clone().max(right), <(u8, bool)>::default(), (a, b, 1, 2) != (b, a, 1, 2), [a % 2, a].cmp(&[b % 2, b]),
        [a, b].clone(), <[i32; 3]>::default(), [a, b].map(|x| x < 9), std::array::from_fn::<u32, 0, _>(|_| a),
        std::array::from_fn::<u32, 70, _>(|i| a >> (i % 32))[b as usize % 70], [a; 70] == [b; 70],
    ]
}

/// Names that `core` and glam have, but on other types. With a twin of ours in the way, the calls would be ambiguous.
#[device]
trait Namesakes: Sized {
    fn abs(self) -> u32 {
        7
    }

    fn xyz(self) -> u32 {
        8
    }
}

#[device]
impl Namesakes for u32 {}

#[device]
impl Namesakes for UVec2 {}

#[device]
#[allow(clippy::wrong_self_convention)]
trait SignedPowers {
    fn is_power_of_two(self) -> bool;
}

#[device]
impl SignedPowers for i32 {
    fn is_power_of_two(self) -> bool {
        self.unsigned_abs().is_power_of_two()
    }
}

agree_on_each! {
    exact fn methods_of_our_own(a: u32, b: i32) {} [a.abs(), UVec2::ONE.abs(), UVec2::ONE.xyz(), b.is_power_of_two(),]
}
