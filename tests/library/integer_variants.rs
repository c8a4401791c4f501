//! The rarer forms of integer arithmetic, `NonZero` and `Saturating`, against `core`.

use std::num::{NonZero, NonZeroU8, Saturating};

macro_rules! widths {
    ($($unsigned:ident $signed:ident $module:ident;)*) => {$(
        mod $module {
            agree_on_each! {
                exact fn mixed_signs(a: $signed, b: $signed) {
                    let u = a as $unsigned;
                    let v = b as $unsigned;
                    let divisor = if b == 0 { 1 } else { b };
                } [
                    a.checked_sub_unsigned(v), a.saturating_add_unsigned(v), a.saturating_sub_unsigned(v),
                    a.wrapping_sub_unsigned(v), a.overflowing_add_unsigned(v), a.overflowing_sub_unsigned(v),
                    u.checked_sub_signed(b), u.saturating_sub_signed(b), u.wrapping_sub_signed(b), u.overflowing_add_signed(b),
                    u.overflowing_sub_signed(b), u.checked_signed_diff(v), u.carrying_mul_add(v, !u, v), a.overflowing_abs(),
                    a.wrapping_div_euclid(divisor), a.overflowing_div_euclid(divisor), a.overflowing_rem_euclid(divisor),
                    u.overflowing_div_euclid(v | 1), ($signed::min_value(), $unsigned::max_value()),
                    (a / 2).strict_add(b / 2), (u | v).strict_sub(v), (a % 9).strict_mul(b % 9), (a % 4).strict_pow(3),
                    (a | 1).strict_neg(), (a | 1).strict_abs(), u.strict_shl(v as u32 % 8), a.strict_shr(v as u32 % 8),
                    (a | 1).strict_div(divisor), (a | 1).strict_rem(divisor), (a | 1).strict_div_euclid(divisor),
                    (a | 1).strict_rem_euclid(divisor), (a / 2).strict_add_unsigned(v / 4), (a / 2).strict_sub_unsigned(v / 4),
                    (u / 2 + 9).strict_add_signed(b % 9), (u / 2 + 9).strict_sub_signed(b % 9),
                ]
            }
        }
    )*};
}

widths! {
    u8 i8 of_8_bits;
    u64 i64 of_64_bits;
}

#[spirula::device]
fn unchecked(a: i32, b: u32) -> ([i32; 6], u32, char) {
    let small = a % 1000;
    // SAFETY: Nothing here overflows, is zero or is a surrogate.
    unsafe {
        let sums = [small.unchecked_add(7), small.unchecked_sub(9), small.unchecked_mul(small), small.unchecked_neg()];
        let results = [sums[0], sums[1], sums[2], sums[3], a.unchecked_shl(b % 32), a.unchecked_shr(b % 32)];
        (results, NonZero::new_unchecked(b | 1).get(), char::from_u32_unchecked(b % 0xd800))
    }
}

#[spirula::device]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Handle(NonZeroU8);

agree_on_each! {
    exact fn nonzero(a: u8, b: i8) {
        const SEVEN: NonZeroU8 = NonZero::new(7).unwrap();
        let x = NonZeroU8::new(a).unwrap_or(SEVEN);
        let y = NonZero::new(b).unwrap_or(NonZero::<i8>::MIN);
        let z = y.unsigned_abs();
    } [
        NonZero::new(a).map(NonZero::get), NonZero::<i8>::try_from(b).ok().map(i8::from), u8::from(x), a / x, a % z,
        (x | a).get(), (-y.saturating_abs()).get(), x == z, x.cmp(&z), x.max(z).get(), Handle(x).clone() < Handle(z),
        (x.leading_zeros(), x.trailing_zeros(), x.count_ones().get()), (x.ilog2(), x.ilog10(), x.isqrt().get()),
        x.checked_add(a).map(u8::from), x.saturating_add(a).get(), x.checked_mul(z).map(u8::from), x.saturating_mul(z).get(),
        x.checked_pow(3).map(u8::from), y.saturating_pow(3).get(), x.checked_next_power_of_two().map(u8::from),
        x.is_power_of_two(), x.midpoint(z).get(), x.div_ceil(z).get(), x.cast_signed().get(), y.cast_unsigned().get(),
        y.saturating_neg().abs().get(), y.checked_abs().is_some(), y.overflowing_abs().1, y.wrapping_abs().get(),
        y.checked_neg().is_some(), y.overflowing_neg().1, y.wrapping_neg().get(), (y.is_positive(), y.is_negative()),
        matches!(x, SEVEN), unchecked(b as i32 * 77, a as u32),
    ]

    exact fn saturating(a: i8, b: i8) {
        let [x, y, odd] = [a, b, b | 1].map(Saturating);
        let mut total = x;
    } [
        (x + y).0, (x - &y).0, (x * y).0, (x / odd).0, ((x | Saturating(1)) % odd).0, (x & y).0, (x ^ y).0, (-x).0, (!x).0,
        { total += y; total -= a; total *= &y; total /= b | 1; total |= y; total ^= 5; total &= x; total %= 7; total.0 },
        x == y, x < y, x.clone().max(y).0, Saturating::<u8>::default().0,
        [a, b, 9].map(|it| Saturating(it as u8)).into_iter().sum::<Saturating<u8>>().0,
    ]
}
