//! Operators, casts and methods of every integer type, and of `bool` and `char`.

use spirula::prelude::*;

/// Folds one more result into a hash, so that a function can stand for many operations.
#[device]
fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x0100_0000_01b3).rotate_left(29)
}

#[device]
fn digest<const N: usize>(values: [u64; N]) -> u64 {
    let mut hash = 0;
    for value in values {
        hash = mix(hash, value);
    }
    hash
}

macro_rules! every_width {
    ($($ty:ident $unsigned:ident $module:ident;)*) => {$(
        mod $module {
            use super::*;

            agree! {
                fn arithmetic(a: $ty, b: $ty) -> $ty { (a + b) * (a - b) ^ !a & (b | 5) }

                fn division(a: $ty, b: $ty) -> u64 {
                    if a.checked_div(b).is_none() { return 7; }
                    digest([(a / b) as u64, (a % b) as u64, a.div_euclid(b) as u64, a.rem_euclid(b) as u64])
                }

                fn shifts(a: $ty, b: $ty) -> u64 {
                    digest([(a << b) as u64, (a >> b) as u64, a.wrapping_shl(b as u32) as u64, (a >> 3u64) as u64])
                }

                fn comparisons(a: $ty, b: $ty) -> u32 {
                    (a < b) as u32 | ((a <= b) as u32) << 1 | ((a > b) as u32) << 2 | ((a >= b) as u32) << 3
                        | ((a == b) as u32) << 4 | ((a != b) as u32) << 5 | ((a.cmp(&b) as i32 + 1) as u32) << 6
                }

                fn compound_assignment(a: $ty, b: $ty) -> $ty {
                    let mut x = a;
                    x += b; x *= 3; x -= 1; x ^= b; x <<= 1; x |= 4; x >>= 1; x &= !2; x /= 3; x %= 101;
                    x
                }

                #[allow(clippy::unnecessary_cast)]
                fn casts(a: $ty, b: $ty) -> u64 {
                    let narrow = [a as u8 as u64, a as i8 as u64, a as u16 as u64, a as i16 as u64, b as i8 as u16 as u64];
                    let floats = [(a as i16 as f32).to_bits() as u64, (b as u32 as f64).to_bits()];
                    digest([digest(narrow), digest(floats), a as u32 as u64, a as i32 as u64, a as i64 as u64])
                }

                fn overflow(a: $ty, b: $ty) -> u64 {
                    let (sum, carry) = a.overflowing_add(b);
                    let checked = [a.checked_sub(b).unwrap_or(9) as u64, a.checked_mul(b).unwrap_or(9) as u64];
                    let saturated = [a.saturating_add(b) as u64, a.saturating_sub(b) as u64, a.saturating_mul(b) as u64];
                    let wrapped = [a.wrapping_neg() as u64, a.wrapping_pow(b as u32 % 70) as u64, a.abs_diff(b) as u64];
                    digest([sum as u64, carry as u64, digest(checked), digest(saturated), digest(wrapped)])
                }

                fn bits(a: $ty, b: $ty) -> u64 {
                    let counts = [a.count_ones(), a.count_zeros(), a.leading_zeros(), a.trailing_zeros()];
                    let turned = [a.rotate_left(b as u32), a.rotate_right(b as u32), a.reverse_bits(), a.swap_bytes()];
                    let counts = counts.iter().fold(0, |hash, &count| mix(hash, count as u64));
                    turned.iter().fold(counts, |hash, &value| mix(hash, value as u64))
                }

                fn order(a: $ty, b: $ty) -> u64 {
                    let (a_up, b_up) = (a as $unsigned, b as $unsigned);
                    let unsigned = [a_up.div_ceil(b_up | 1) as u64, a_up.is_power_of_two() as u64, a_up.is_multiple_of(b_up) as u64];
                    digest([a.min(b) as u64, core::cmp::max(a, b) as u64, a.clamp(3, 90) as u64, digest(unsigned)])
                }
            }
        }
    )*};
}

every_width! {
    u8 u8 of_u8;
    u16 u16 of_u16;
    u32 u32 of_u32;
    u64 u64 of_u64;
    i8 u8 of_i8;
    i16 u16 of_i16;
    i32 u32 of_i32;
    i64 u64 of_i64;
}

agree! {
    fn signs(a: i32, b: i8) -> i32 { -a + a.abs() * 3 + a.signum() * 5 + (-b) as i32 * 7 + b.unsigned_abs() as i32 }

    #[allow(clippy::bool_comparison)]
    fn booleans(a: bool, b: bool) -> u32 {
        let all = [a & b, a | b, a ^ b, !a, a == b, a != b, a < b, a >= b, a && !b, a || b];
        all.iter().fold(0, |bits, &bit| bits * 2 + u32::from(bit))
    }

    fn characters(a: u8, b: u8) -> u32 {
        let letter = a as char;
        letter as u32 + (letter > 'Z') as u32 * 1000 + (b == b'!') as u32 * 2000 + 'é' as u32 + char::from(b) as u8 as u32
    }

    // Each literal takes its type from far away, and wraps differently in any other.
    fn inferred_literals(a: u8, b: u64) -> u64 {
        let (mut narrow, mut wide, fallback) = (200, 4_000_000_000, 2_000_000_000);
        for _ in 0..2 {
            narrow += 100;
            wide *= 3;
        }
        (narrow ^ a) as u64 + (wide ^ b) + (fallback + a as i32 + fallback) as u64
    }

    #[allow(clippy::unnecessary_cast, unused_braces, unused_parens)]
    fn literals_in_casts(a: u64, b: u32) -> u64 {
        let floats = 16_777_217 as f32 as u64 + 16_777_217.0 as f32 as u64 + 16_777_217.0 as u64;
        a ^ 5_000_000_000 as u64 ^ !0 as u64 >> 1 ^ -(3_000_000_000) as i64 as u64 ^ { 1 } as u64 ^ floats ^ (65 as char as u32 + b) as u64
    }

    fn extremes(a: i32, b: i32) -> i32 { (a == -2147483648) as i32 + (b as i8 == -128) as i32 * 2 + (i64::MIN >> 62) as i32 }

    fn operands_by_reference(a: u32, b: u32) -> u32 {
        let (left, right) = (&a, &b);
        let mut sum = left * right + (left ^ 3);
        sum -= right;
        sum + !left + (left < right) as u32
    }
}
