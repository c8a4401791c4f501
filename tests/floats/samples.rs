//! Seeded arguments: random ones from every binade, and those where a function changes its method or cancels.

use crate::width::Width;
use std::f64::consts::{E, FRAC_PI_2, LN_2, SQRT_2};

/// The arguments of a function. One that takes a single argument ignores `right`.
pub struct Samples<T> {
    pub left: Vec<T>,
    pub right: Vec<T>,
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From -1 to 1.
    fn signed(&mut self) -> f64 {
        self.bits() as i64 as f64 / 2f64.powi(63)
    }

    /// With either sign, and a size from `2^lowest` to `2^highest` that favours no binade.
    fn sized(&mut self, lowest: i32, highest: i32) -> f64 {
        let exponent = f64::from(lowest) + self.signed().abs() * f64::from(highest - lowest);
        exponent.exp2().copysign(self.signed())
    }

    fn near<T: Width>(&mut self, value: f64) -> T {
        T::nearest(value).stepped(self.bits() as i64 % 4)
    }

    fn argument<T: Width>(&mut self) -> T {
        match self.bits() % 9 {
            0 | 1 => T::from_leading_bits(self.bits()),
            2 => T::nearest(self.signed()),
            3 => T::nearest(self.sized(-3, 3)),
            4 => T::nearest(self.sized(-T::DIGITS - 4, T::DIGITS + 8)),
            5 => T::nearest((1.0 + self.sized(-T::DIGITS, 0)).copysign(self.signed())),
            6 => T::nearest(self.signed() * T::MOST.log2() * 1.2),
            7 => T::nearest(self.signed() * T::LEAST_NORMAL * self.sized(-T::DIGITS, 2)),
            _ => {
                let quarters = self.sized(0, 30).round();
                self.near(quarters * FRAC_PI_2)
            }
        }
    }

    /// A second argument, which often makes a power or a quotient with `left` hard.
    fn partner<T: Width>(&mut self, left: f64) -> T {
        let whole = self.sized(0, 8).round();
        match self.bits() % 7 {
            0 | 1 => self.argument(),
            2 => T::nearest(left * self.sized(-4, 4)),
            3 => T::nearest(whole),
            4 => self.near(left / whole),
            5 => T::nearest((self.signed() * T::MOST.log2() / left.abs().log2()).round()),
            _ => T::nearest(self.signed() * 1.2 * T::MOST.log2() / left.abs().log2()),
        }
    }
}

fn count() -> usize {
    std::env::var("SPIRULA_FLOAT_SAMPLES").map_or(20_000, |text| text.parse().expect("a number of samples"))
}

fn least<T: Width>() -> f64 {
    T::nearest(0.0).stepped(1).wide()
}

fn special<T: Width>() -> Vec<T> {
    let whole = 2f64.powi(T::DIGITS);
    let sizes = [0.0, least::<T>(), T::LEAST_NORMAL / 2.0, T::LEAST_NORMAL, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 10.0];
    let large = [whole - 1.0, whole, T::MOST, f64::INFINITY, f64::NAN];
    sizes.into_iter().chain(large).flat_map(|size| [size, -size]).map(T::nearest).collect()
}

fn edges<T: Width>() -> Vec<T> {
    let logarithms = [T::MOST.log2(), T::LEAST_NORMAL.log2(), least::<T>().log2()];
    let thresholds =
        logarithms.into_iter().flat_map(|it| [it, it - 1.0, it * LN_2, (it - 1.0) * LN_2, (it + 1.0) * LN_2]);
    let binades = (least::<T>().log2() as i32..1024).map(|it| f64::from(it).exp2()).filter(|&it| it < T::MOST);
    let steps = (1..200).map(f64::from).flat_map(|it| [it * FRAC_PI_2 / 2.0, it * LN_2 / 2.0, it / 2.0]);
    // The last two are the numbers of each width that come closest to a multiple of π/2.
    let closest = [16_367_173.0 * 2f64.powi(72), 6_381_956_970_095_103.0 * 2f64.powi(797)];
    let centres = thresholds.chain(binades).chain(steps).chain([SQRT_2, SQRT_2 - 1.0, E, T::MOST]).chain(closest);
    let both_signs = centres.flat_map(|it| [it, -it]);
    both_signs.flat_map(|centre| (-2..=2).map(move |steps| T::nearest(centre).stepped(steps))).collect()
}

impl<T: Width> Samples<T> {
    pub fn everywhere() -> Self {
        let mut random = Random(1);
        let mut left = edges::<T>();
        left.extend((0..count()).map(|_| random.argument::<T>()));
        let mut right: Vec<T> = left.iter().map(|it| random.partner(it.wide())).collect();
        for first in special::<T>() {
            for second in special::<T>() {
                left.push(first);
                right.push(second);
            }
        }
        Self { left, right }
    }

    /// Where `fast_math` must do: no huge numbers, and none that is close to a multiple of π/2 on purpose.
    pub fn ordinary() -> Self {
        let mut random = Random(2);
        let left = (0..count() / 10).map(|_| T::nearest(random.sized(-T::DIGITS, 1))).collect();
        let right = (0..count() / 10).map(|_| T::nearest(random.sized(1, 2))).collect();
        Self { left, right }
    }
}
