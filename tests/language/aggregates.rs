//! Structs, enums, arrays, references, closures and iterators.

use spirula::prelude::*;

#[device]
mod subjects {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Token {
        End,
        Number(u32),
        Span { from: u8, to: u8 },
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub enum Level {
        High = 70,
        Low = -3,
        Middling,
    }

    #[derive(PartialEq, PartialOrd)]
    pub struct Reading(pub Level, pub f32);

    pub struct Tally {
        pub count: u32,
        pub bins: [u32; 3],
    }

    pub struct View<'a> {
        pub target: &'a u32,
    }

    pub const START: Token = Token::Span { from: 1, to: 2 };

    pub fn token(x: u32) -> Token {
        match x % 4 {
            0 => Token::End,
            1 => Token::Number(x),
            2 => START,
            _ => Token::Span { to: x as u8, from: 9 },
        }
    }

    impl Tally {
        pub fn new() -> Self {
            Self { count: 0, bins: [0; 3] }
        }

        pub fn add(&mut self, x: u32) -> &mut Self {
            self.count += 1;
            self.bins[x as usize % 3] += x;
            self
        }
    }

    pub struct Halving(pub u32);

    impl Iterator for Halving {
        type Item = u32;

        fn next(&mut self) -> Option<u32> {
            self.0 = self.0.checked_sub(1)? / 2;
            Some(self.0)
        }
    }

    pub fn counter(mut from: u32) -> impl FnMut(u32) -> u32 {
        move |step| {
            from += step;
            from
        }
    }

    pub fn halve(x: u32) -> Result<u32, u8> {
        if x & 1 == 0 { Ok(x / 2) } else { Err(x as u8) }
    }

    pub fn quarter(x: u32) -> Result<u32, u32> {
        Ok(halve(halve(x)?)?)
    }
}
use subjects::*;

agree! {
    fn enums(a: u32, b: u32) -> u32 {
        let level = if a > b { Level::Low } else { Level::High };
        let weight = match (token(a), &token(b)) {
            (START, _) => 1,
            (Token::Number(n), _) | (_, &Token::Number(n)) if n > 8 => n,
            (Token::Span { from, .. }, Token::Span { to, .. }) => (from + to) as u32,
            (left, right) => (left == *right) as u32 + 2,
        };
        weight + level as i32 as u32
    }

    fn derived_order(a: u32, b: u32) -> u32 {
        let reading = |x: u32| Reading([Level::High, Level::Low, Level::Middling][x as usize % 3], [0.5, f32::NAN, 2.0, 3.0][x as usize % 4]);
        let (left, right) = (reading(a), reading(b));
        (token(a).cmp(&token(b)) as i32 + 1) as u32 + (left < right) as u32 * 4 + (left >= right) as u32 * 8
    }

    fn taken_apart(a: u32, b: u32) -> u32 {
        let (mut count, mut bins, first, last);
        Tally { count, bins } = Tally { count: a, bins: [b, 2, 3] };
        [first, .., last] = bins;
        let [_, rest @ ..] = &mut bins;
        *rest = [rest[1], a];
        let [head @ .., _] = bins;
        if let [_, tail @ ..] = &bins[a as usize % 4..] { count += tail.len() as u32; }
        count + first * 3 + last * 5 + head[0] * 7 + head[1] * 11 + bins[2] * 13 + matches!(token(b), Token::Number(n) if n > 4) as u32
    }

    fn tables(a: u32, b: u32) -> u64 {
        const TOKENS: [(Token, bool); 9] = {
            let mut all = [(Token::End, false); 9];
            (all[2], all[7]) = ((Token::Number(5), true), (START, true));
            all
        };
        const SQUARES: [[u64; 3]; 2000] = {
            let (mut all, mut i) = ([[0; 3]; 2000], 0);
            while i < 6000 { all[i / 3][i % 3] = (i as u64).pow(4); i += 1; }
            all
        };
        let (found, is_set) = TOKENS[a as usize % 9];
        SQUARES[b as usize % 2000][1] + (found == token(b)) as u64 + is_set as u64 * 2 + SQUARES[7][a as usize % 3]
    }

    fn a_variant_that_a_loop_adds(a: u32, b: u32) -> u32 {
        let mut best = None;
        for i in 0..a % 5 {
            best = match best { Some(old) if old > b ^ i => best, _ => Some(b ^ i) };
        }
        let Some(best) = best else { return 1 };
        best
    }

    fn structs(a: u32, b: u32) -> u32 {
        let mut tally = Tally::new();
        tally.add(a).add(b).add(5);
        let Tally { count, bins: [first, .., last] } = Tally { count: tally.count * 2, ..tally };
        count + first * 3 + last
    }

    fn slices_of_arrays(a: u32, b: u32) -> u32 {
        let mut grid = [[a, 1, 2], [3, b, 4]];
        grid[a as usize % 2].swap(0, b as usize % 3);
        let (head, tail) = grid[1].split_at_mut(a as usize % 3);
        head.fill(8);
        for item in tail.iter_mut().rev() { *item *= 2; }
        let ends = match &grid[0][..=b as usize % 3] { [only] => *only, [first, .., last] => first - last, [] => 0 };
        ends + grid[1].iter().sum::<u32>() + grid[0].get(a as usize).copied().unwrap_or(6)
    }

    // Each coercion drops a level of reference, so what it gives no longer follows `current`.
    #[allow(clippy::needless_borrow)]
    fn coerced_references(a: u32, b: u32) -> u32 {
        let mut current = &a;
        let (plain, view, tuple): (&u32, View, (&u32,)) = (&current, View { target: &current }, (&current,));
        current = &b;
        let chosen = if a < b { plain } else { current };
        *plain + *view.target * 3 + *tuple.0 * 5 + *current * 7 + *chosen * 11
    }

    fn closures(a: u32, b: u32) -> u32 {
        let (mut next, mut total, mut scale) = (counter(a), 0, 2);
        let scaled = move |x: u32| x * scale;
        scale = 5;
        let mut add = |x| { if x % 3 == 0 { return; } total += scaled(x); };
        for i in 0..b % 5 { add(next(i)); }
        total + scale + Some(a).map(Token::Number).map(|it| (it == START) as u32).unwrap()
    }

    fn iterators(a: u32, b: u32) -> u32 {
        let mixed = Halving(a).zip(b % 4..9).enumerate().filter(|(i, _)| i % 3 != 1).map(|(i, (x, y))| x * y + i as u32);
        mixed.fold(Halving(b).count() as u32, |sum, term| sum * 3 + term) + (1..b % 6).product::<u32>() + Halving(a).all(|x| x != 3) as u32
    }

    fn question_marks(a: u32, b: u32) -> u32 {
        match quarter(a) { Ok(x) if quarter(b).is_err() => x, Ok(_) => quarter(b).unwrap_or(0), Err(odd) => odd + 1000 }
    }

    fn moves_in_memory(a: u32, b: u32) -> u32 {
        let mut x = a;
        core::mem::replace(&mut x, b) * 3 + core::mem::take(&mut x) * 5 + x
    }
}
