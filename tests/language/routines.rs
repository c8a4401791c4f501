//! Whole routines, written as for the CPU, with only the attribute added.

use spirula::prelude::*;

#[device]
mod hashes {
    pub fn murmur3(bytes: &[u8], seed: u32) -> u32 {
        let scramble = |word: u32| word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
        let mut words = bytes.chunks_exact(4);
        let mut hash = seed;
        for word in &mut words {
            hash ^= scramble(u32::from_le_bytes(word.try_into().unwrap()));
            hash = hash.rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64);
        }
        hash ^= scramble(words.remainder().iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        hash ^= bytes.len() as u32;
        for (shift, factor) in [(16, 0x85eb_ca6b), (13, 0xc2b2_ae35), (16, 1)] {
            hash = (hash ^ hash >> shift).wrapping_mul(factor);
        }
        hash
    }

    pub fn chacha_block(input: &[u32; 16]) -> [u32; 16] {
        fn quarter_round(state: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
            for (sum, addend, mixed, by) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                state[sum] = state[sum].wrapping_add(state[addend]);
                state[mixed] = (state[mixed] ^ state[sum]).rotate_left(by);
            }
        }
        let mut state = *input;
        for round in 0..4 {
            for column in 0..4 {
                quarter_round(&mut state, std::array::from_fn(|row| 4 * row + (column + row * (round % 2)) % 4));
            }
        }
        state.iter_mut().zip(input).for_each(|(word, start)| *word = word.wrapping_add(*start));
        state
    }
}

#[device]
mod geometry {
    use spirula::prelude::*;

    pub fn value_noise(point: Vec2) -> f32 {
        fn corner(cell: IVec2) -> f32 {
            let mixed = cell.as_uvec2().wrapping_mul(UVec2::new(1_597_334_673, 3_812_015_801));
            ((mixed.x ^ mixed.y).wrapping_mul(1_597_334_673) >> 8) as f32 * 2f32.powi(-24)
        }
        let (cell, within) = (point.floor().as_ivec2(), point.fract_gl());
        let weight = within * within * (3.0 - 2.0 * within);
        let [low, high] = [0, 1].map(|y| Vec2::new(corner(cell + IVec2::new(0, y)), corner(cell + IVec2::new(1, y))));
        low.lerp(high, weight.y).dot(Vec2::new(1.0 - weight.x, weight.x))
    }

    pub fn fractal_noise(point: Vec2, octaves: usize) -> f32 {
        let scales = std::iter::successors(Some((1.0, 0.5)), |&(rate, gain)| Some((rate * 2.0, gain * 0.5)));
        scales.take(octaves).map(|(rate, gain): (f32, f32)| gain * value_noise(point * rate)).sum()
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Bounds {
        pub min: Vec3,
        pub max: Vec3,
    }

    impl Bounds {
        pub fn around(points: &[Vec3]) -> Option<Self> {
            let each = points.iter().map(|&point| Self { min: point, max: point });
            each.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
        }

        pub fn entry(&self, origin: Vec3, inverse_direction: Vec3) -> Option<f32> {
            let (mut near, mut far) = (0.0f32, f32::MAX);
            for axis in 0..3 {
                let mut enters = (self.min[axis] - origin[axis]) * inverse_direction[axis];
                let mut leaves = (self.max[axis] - origin[axis]) * inverse_direction[axis];
                if inverse_direction[axis].is_sign_negative() {
                    std::mem::swap(&mut enters, &mut leaves);
                }
                (near, far) = (near.max(enters), far.min(leaves));
            }
            (near <= far).then_some(near)
        }
    }

    pub struct Line {
        at: IVec2,
        end: IVec2,
        size: IVec2,
        error: i32,
    }

    /// The cells from `start` up to `end`, by Bresenham's algorithm.
    pub fn line(start: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
        let size = (end - start).abs();
        Line { at: start, end, size, error: size.x - size.y }
    }

    impl Iterator for Line {
        type Item = IVec2;

        fn next(&mut self) -> Option<Self::Item> {
            let (cell, step, twice) = (self.at, (self.end - self.at).signum(), 2 * self.error);
            if twice > -self.size.y {
                self.error -= self.size.y;
                self.at.x += step.x;
            }
            if twice < self.size.x {
                self.error += self.size.x;
                self.at.y += step.y;
            }
            (cell != self.end).then_some(cell)
        }
    }
}

#[device]
mod sequences {
    use std::cmp::{max, min};

    pub fn sorting_network<T: Copy + Ord>(mut items: [T; 5]) -> [T; 5] {
        const PAIRS: &[(usize, usize)] = &[(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)];
        for &(i, j) in PAIRS {
            (items[i], items[j]) = (min(items[i], items[j]), max(items[i], items[j]));
        }
        items
    }

    pub fn edit_distance(from: &[u8], to: &[u8]) -> usize {
        let mut row: [usize; 9] = std::array::from_fn(|i| i);
        assert!(to.len() < row.len(), "too long");
        for (i, a) in from.iter().enumerate() {
            let mut diagonal = std::mem::replace(&mut row[0], i + 1);
            for (j, b) in (1..).zip(to) {
                let costs = [diagonal + usize::from(a != b), row[j - 1] + 1, row[j] + 1];
                diagonal = std::mem::replace(&mut row[j], *costs.iter().min().unwrap());
            }
        }
        row[to.len()]
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Malformed {
        Ended,
        Byte(u8),
        Surrogate,
    }

    pub fn first_utf8_character(bytes: &[u8]) -> Result<char, Malformed> {
        let (&lead, rest) = bytes.split_first().ok_or(Malformed::Ended)?;
        let more = match lead.leading_ones() {
            0 => return Ok(lead.into()),
            ones @ 2..=4 => ones as usize - 1,
            _ => return Err(Malformed::Byte(lead)),
        };
        let mut tail = rest.get(..more).ok_or(Malformed::Ended)?.iter();
        let code = tail.try_fold(u32::from(lead) & 0x3f >> more, |code, &byte| match byte >> 6 {
            0b10 => Ok(code << 6 | u32::from(byte & 0x3f)),
            _ => Err(Malformed::Byte(byte)),
        })?;
        char::from_u32(code).ok_or(Malformed::Surrogate)
    }

    pub fn longest_run<T: PartialEq>(items: &[T]) -> usize {
        let (mut items, mut longest) = (items.iter().peekable(), 0);
        while let Some(first) = items.next() {
            let mut len = 1;
            while items.next_if_eq(&first).is_some() {
                len += 1;
            }
            longest = len.max(longest);
        }
        longest
    }
}

#[device]
mod numbers {
    pub fn is_prime(n: u32) -> bool {
        let times = |a: u32, b: u32| (u64::from(a) * u64::from(b) % u64::from(n)) as u32;
        let power = |base, exponent: u32| {
            let bits = (0..u32::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
            bits.fold(1, |so_far, is_set| times(times(so_far, so_far), if is_set { base } else { 1 }))
        };
        if n < 3 || n.is_multiple_of(2) {
            return n == 2;
        }
        let twos = (n - 1).trailing_zeros();
        [2, 7, 61].iter().filter(|&base| base % n != 0).all(|&base| {
            let first = power(base, n >> twos);
            first == 1 || std::iter::successors(Some(first), |&x| Some(times(x, x))).take(twos as _).any(|x| x == n - 1)
        })
    }

    /// Solves a linear system by Gaussian elimination.
    pub fn solve<const N: usize>(mut rows: [[f32; N]; N], mut sides: [f32; N]) -> Option<[f32; N]> {
        for i in 0..N {
            let pivot = (i..N).max_by(|&a, &b| rows[a][i].abs().partial_cmp(&rows[b][i].abs()).unwrap())?;
            if rows[pivot][i].abs() < 1e-3 {
                return None;
            }
            rows.swap(i, pivot);
            sides.swap(i, pivot);
            let (above, below) = rows.split_at_mut(i + 1);
            for (row, k) in below.iter_mut().zip(i + 1..) {
                let factor = row[i] / above[i][i];
                row.iter_mut().zip(&above[i]).for_each(|(entry, top)| *entry -= factor * top);
                sides[k] -= factor * sides[i];
            }
        }
        for i in (0..N).rev() {
            let known: f32 = rows[i].iter().zip(&sides).skip(i + 1).map(|(a, x)| a * x).sum();
            sides[i] = (sides[i] - known) / rows[i][i];
        }
        Some(sides)
    }
}

use geometry::Bounds;
use sequences::{Malformed, first_utf8_character};

agree_on_each! {
    exact fn of_bytes(a: u64, b: u8) {
        let (bytes, len) = (a.to_le_bytes(), b as usize % 9);
        let text = [b ^ bytes[0], bytes[1] & 0xbf | 0x80, bytes[2] | 0x80, 0x91];
    } [
        hashes::murmur3(&bytes[..len], b.into()), hashes::chacha_block(&std::array::from_fn(|i| (a >> i) as u32 ^ b as u32)),
        sequences::sorting_network([b, bytes[0], bytes[1], bytes[2], 7]), sequences::edit_distance(&text, &bytes[..len]),
        sequences::longest_run(&bytes[..len]), numbers::is_prime(a as u32 ^ b as u32),
        first_utf8_character(&text[..len % 5]).map_err(|why| (why == Malformed::Ended, why == Malformed::Surrogate)),
        spirula_tests::observation::all(geometry::line(IVec2::new(b as i32 % 9, 2), IVec2::new(a as i8 as i32 / 8, len as i32))),
    ]

    close fn of_points(a: i8, b: i8) {
        let (x, y) = (a as f32 * 0.07, b as f32 * 0.03);
        let bounds = Bounds::around(&[Vec3::new(x, 1.0, 2.0), Vec3::new(3.0, y, 5.0), Vec3::Z]).unwrap_or_default();
    } [
        geometry::fractal_noise(Vec2::new(x, y), 4), bounds.entry(Vec3::splat(-1.0), Vec3::new(1.0, 2.0, 0.5)),
        numbers::solve([[x, 2.0, 11.0], [9.0, y, 1.0], [0.5, 12.0, -1.0]], [1.0, x, y]),
    ]
}
