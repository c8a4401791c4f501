//! `u128`, `i128` and `Wrapping`, whose operators no target has.

use std::num::Wrapping;

agree_on_each! {
    exact fn operators(a: i64, b: i64) {
        let (x, y) = ((a as u128) << 64 | b as u64 as u128, (b as i128) << (a & 64) ^ a as u8 as i128);
        let mut changed = [x, 0xf000_0000_0000_0000_0000_0000_0000_0001];
        changed[b as usize % 2] *= y as u128;
    } [
        x + y as u128, &y - x as i128, changed, -y, !x, x << b, x >> a, y >> b, a << x, x < y as u128, y >= x as i128,
        y == a.into(), x.checked_div(y as u128), (x as i128).checked_rem(y), y.leading_zeros(), x.count_ones(),
        x.swap_bytes(), y.to_be_bytes()[3], i64::try_from(y).ok(), (x >> 1) as f32, y as f32, y as f64,
        match y { i128::MIN => 0, ..=-2 => 1, 0x1_0000_0000_0000_0001 => 2, _ => 3 },
    ]

    exact fn from_floats(a: f64, b: bool) {
        let x = if b { a * 1.5e19 } else { a };
    } [
        x as u128, x as i128, x as f32 as u128, x as f32 as i128,
    ]

    exact fn wrapping(a: i8, b: i8) {
        let (mut x, y) = (Wrapping(a), Wrapping(b | 1));
    } [
        (x / y).0, (x % y).0, (-x * y + !y).0, (Wrapping(a as u8) / Wrapping(b as u8 | 1)).0, (x >> b as usize).0,
        x < y, x == Wrapping::default(), [x, y].iter().sum::<Wrapping<i8>>().0, { x -= b; x ^= &y; x.0 },
    ]
}
