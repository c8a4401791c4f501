//! What the programs are written with.

use spirula::prelude::*;

#[allow(unused_imports, reason = "there may be no seeds")]
pub use marked::*;

#[device]
#[allow(dead_code, reason = "a few seeds use only some of it")]
mod marked {
    use core::cell::Cell;
    use core::ops::{AddAssign, Deref, DerefMut, Index, IndexMut};

    pub const OFFSET: u32 = 12;
    pub const LIMIT: u32 = 3;

    #[derive(Clone, Copy)]
    pub struct Pair {
        pub low: u32,
        pub high: (u16, i64),
    }

    #[derive(Clone, Copy)]
    pub enum Shape {
        Empty,
        Dot(u32),
        Line { from: i8, to: i64 },
    }

    impl Shape {
        pub fn of(x: u32) -> Self {
            match x % 3 {
                0 => Self::Empty,
                1 => Self::Dot(x / 3),
                _ => Self::Line { from: x as i8, to: 5 },
            }
        }
    }

    pub fn start(a: u32, b: u32) -> ([u32; 3], Pair, Shape, Option<u32>) {
        ([1, a, 3], Pair { low: b, high: (7, -9) }, Shape::of(a ^ b), None)
    }

    pub fn digest([x, y, z]: [u32; 3], pair: Pair, shape: Shape, maybe: Option<u32>) -> u32 {
        let size = match shape {
            Shape::Empty => 1,
            Shape::Dot(size) => size,
            Shape::Line { from, to } => from as u32 + to as u32,
        };
        x + 3 * y
            + 5 * z
            + 7 * pair.low
            + 11 * pair.high.0 as u32
            + 13 * pair.high.1 as u32
            + 17 * size
            + 19 * maybe.unwrap_or(2)
    }

    pub fn opaque<T>(value: T) -> T {
        value
    }

    pub fn either<'a, T>(first: bool, left: &'a mut T, right: &'a mut T) -> &'a mut T {
        if first { left } else { right }
    }

    pub fn twice(x: u32, mut f: impl FnMut(u32) -> u32) -> u32 {
        let once = f(x);
        f(once)
    }

    pub fn mix(seen: u32, word: u32) -> u32 {
        seen * 31 + word
    }

    pub fn weighed([x, y, z]: [u32; 3]) -> u32 {
        7 * x + 11 * y + 13 * z
    }

    pub fn tick(state: &mut u32) -> u32 {
        *state = *state * 5 + 1;
        *state
    }

    pub fn raised(x: u32) -> u32 {
        x + 1000
    }

    pub fn lowered(x: u32) -> u32 {
        x / 2
    }

    pub fn halved(x: u32) -> u32 {
        assert!(x % 4 != 3, "{x} is too odd");
        x / 2
    }

    pub struct Cursor<'a> {
        pub rest: &'a [u32],
        pub taken: u32,
    }

    pub fn advance(rest: &mut &[u32]) {
        *rest = &rest[1..];
    }

    #[derive(Clone, Copy)]
    pub enum Side {
        Low { by: u32 },
        High { by: u32 },
        Left(u32),
        Right(u32),
        On,
        Off,
    }

    pub struct Tally(pub u32);

    impl Tally {
        pub fn read(&self) -> u32 {
            self.0
        }

        pub fn bump(&mut self) -> u32 {
            tick(&mut self.0)
        }
    }

    impl AddAssign<u32> for Tally {
        fn add_assign(&mut self, more: u32) {
            self.0 = mix(self.0, more);
        }
    }

    /// `IndexMut` reaches the other item than `Index` does, and counts its calls.
    pub struct Skewed<T> {
        pub items: [T; 2],
        pub writes: u32,
    }

    impl<T> Skewed<T> {
        pub fn of(first: T, second: T) -> Self {
            Self { items: [first, second], writes: 0 }
        }
    }

    impl<T> Index<usize> for Skewed<T> {
        type Output = T;

        fn index(&self, index: usize) -> &T {
            &self.items[index]
        }
    }

    impl<T> IndexMut<usize> for Skewed<T> {
        fn index_mut(&mut self, index: usize) -> &mut T {
            self.writes += 1;
            &mut self.items[index ^ 1]
        }
    }

    /// The same for `DerefMut`.
    pub struct Lopsided<T>(T, T);

    impl<T> Lopsided<T> {
        pub fn of(read: T, changed: T) -> Self {
            Self(read, changed)
        }

        pub fn changed(&self) -> &T {
            &self.1
        }
    }

    impl<T> Deref for Lopsided<T> {
        type Target = T;

        fn deref(&self) -> &T {
            &self.0
        }
    }

    impl<T> DerefMut for Lopsided<T> {
        fn deref_mut(&mut self) -> &mut T {
            &mut self.1
        }
    }

    pub fn read_from(tally: &Tally) -> u32 {
        tally.0
    }

    pub fn bumped(tally: &mut Tally) -> u32 {
        tally.bump()
    }

    pub trait Counter {
        fn level(&self) -> u32;

        fn step(&mut self, by: u32) -> u32;

        fn twice(&mut self) -> u32 {
            self.step(1) + self.step(2)
        }
    }

    impl Counter for Tally {
        fn level(&self) -> u32 {
            self.0 / 2
        }

        fn step(&mut self, by: u32) -> u32 {
            self.bump() + by
        }
    }

    impl Counter for u32 {
        fn level(&self) -> u32 {
            !*self
        }

        fn step(&mut self, by: u32) -> u32 {
            *self ^= by;
            *self
        }

        fn twice(&mut self) -> u32 {
            5
        }
    }

    pub fn stepped(counter: &mut dyn Counter) -> u32 {
        counter.step(counter.level())
    }

    pub fn as_counter(counter: &mut impl Counter) -> &mut dyn Counter {
        counter
    }

    #[derive(Default)]
    pub struct Log(Cell<u32>);

    impl Log {
        pub fn note(&self, event: u32) {
            self.0.set(mix(self.0.get(), event));
        }

        pub fn hash(&self) -> u32 {
            self.0.get()
        }

        pub fn is_odd(&self) -> bool {
            self.hash() % 2 == 1
        }

        pub fn guard(&self, id: u32) -> Guard<'_> {
            Guard { id, log: self }
        }
    }

    pub struct Guard<'a> {
        pub id: u32,
        log: &'a Log,
    }

    impl Guard<'_> {
        pub fn id(&self) -> u32 {
            self.id
        }

        pub fn if_odd(&self) -> Option<u32> {
            (self.id % 2 == 1).then_some(self.id)
        }

        pub fn finish(self) -> u32 {
            self.log.note(0);
            self.id
        }
    }

    impl Drop for Guard<'_> {
        fn drop(&mut self) {
            self.log.note(self.id);
        }
    }

    pub struct Guards<'a> {
        pub first: Guard<'a>,
        pub second: Guard<'a>,
    }
}
