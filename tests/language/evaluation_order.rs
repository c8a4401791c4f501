//! What is evaluated when, how often, and on which place.

use spirula::prelude::*;
use std::ops::{AddAssign, Index, IndexMut};

#[device]
mod subjects {
    use super::*;

    /// It counts the calls of `index_mut`.
    pub struct Shelf<T> {
        pub items: [T; 2],
        pub changes: u8,
    }

    impl<T> Index<u8> for Shelf<T> {
        type Output = T;

        fn index(&self, at: u8) -> &T {
            &self.items[at as usize % 2]
        }
    }

    impl<T> IndexMut<u8> for Shelf<T> {
        fn index_mut(&mut self, at: u8) -> &mut T {
            self.changes += 1;
            &mut self.items[at as usize % 2]
        }
    }

    pub fn counters(start: u8, at: u8) -> [u8; 3] {
        let mut count = start;
        let next = move || {
            count += 1;
            count
        };
        let mut shelf = Shelf { items: [(next, 0); 2], changes: 0 };
        (shelf[at].0)();
        [(shelf[at].0)(), (shelf[1].0)(), shelf.changes]
    }

    pub fn readers(start: u8, at: u8) -> [u8; 2] {
        let shelf = Shelf { items: [|step: u8| start + step; 2], changes: 0 };
        [shelf[at](3), shelf.changes]
    }

    fn bump(number: &mut u8) {
        *number += 1;
    }

    fn peek(number: &u8) -> u8 {
        *number
    }

    fn pick<'a>(shelf: &'a mut Shelf<&mut u8>, at: u8) -> &'a mut u8 {
        if at > 9 {
            return shelf[0];
        }
        match at {
            0 => shelf[1],
            _ => shelf[at],
        }
    }

    pub fn reborrows(mut a: u8, mut b: u8, at: u8) -> [u8; 4] {
        let mut shelf = Shelf { items: [&mut a, &mut b], changes: 0 };
        bump(shelf[at]);
        let first: &mut u8 = shelf[0];
        *first += 2;
        *pick(&mut shelf, at) += 4;
        let seen = peek(shelf[at]);
        [shelf.changes, seen, a, b]
    }

    fn first<'a>(shelf: &'a mut Shelf<&mut u8>) -> &'a mut u8 {
        shelf[0]
    }

    fn lent<'a>(lend: impl FnOnce() -> &'a mut u8) -> &'a mut u8 {
        lend()
    }

    pub fn reborrowed_results(mut a: u8, mut b: u8) -> [u8; 3] {
        let mut shelf = Shelf { items: [&mut a, &mut b], changes: 0 };
        *first(&mut shelf) += 1;
        *lent(|| shelf[1]) += 2;
        [shelf.changes, a, b]
    }

    pub struct FromEnd(pub usize);

    impl Index<FromEnd> for [u8; 3] {
        type Output = u8;

        fn index(&self, at: FromEnd) -> &u8 {
            &self[2 - at.0]
        }
    }

    #[derive(Clone, Copy)]
    pub struct Sum(pub u8);

    impl AddAssign for Sum {
        fn add_assign(&mut self, other: Self) {
            self.0 += other.0;
        }
    }

    pub struct Span {
        pub from: u8,
        pub to: u8,
    }

    pub fn tick(clock: &mut u8) -> u8 {
        *clock += 1;
        *clock
    }

    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    #[repr(u32)]
    pub enum Flag {
        Top = 1 << 31,
        AfterTop,
        Bottom = 1,
        All = !0,
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    #[repr(u64)]
    pub enum Tagged {
        High(u8) = u64::MAX - 1,
        Highest,
        Low = 3,
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    #[cfg_attr(all(), repr(u128))]
    pub enum Vast {
        High = u128::MAX,
        Middle = 1 << 64,
        Low = 1,
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    #[repr(i8)]
    pub enum Signed {
        Zero,
        Least = 1 << 7,
        One = 1,
    }
}
use subjects::*;

#[device]
#[allow(unused_assignments, reason = "rustc reads the reference after the index")]
fn swapped_in_the_index(a: u8, b: u8) -> [u8; 3] {
    let mut grids = ([[a, 1], [2, 3]], [[b, 5], [6, 7]]);
    let mut holder = (&grids.0, 0);
    let read = holder.0[0][{
        holder.0 = &grids.1;
        0
    }];
    let mut target = &mut grids.0;
    target[{
        target = &mut grids.1;
        1
    }][0] = 99;
    [read, grids.0[1][0], grids.1[1][0]]
}

agree_on_each! {
    exact fn index_or_index_mut(a: u8, b: u8) {} [
        counters(a, b), readers(a, b), reborrows(a, 50, b), reborrowed_results(a, b),
    ]

    exact fn own_index_of_an_array(a: u8, b: u8) {} [
        [a, b, 3][FromEnd(b as usize % 3)],
    ]

    exact fn sequence(a: u8, b: u8) {} [
        swapped_in_the_index(a, b),
        { let mut clock = a; let mut sums = [0; 2]; sums[tick(&mut clock) as usize % 2] += tick(&mut clock); sums },
        { let mut clock = a; let mut sums = [Sum(0); 2]; sums[tick(&mut clock) as usize % 2] += Sum(tick(&mut clock)); sums.map(|sum| sum.0) },
        { let mut span = Span { from: a, to: b }; let new = Span { from: tick(&mut span.to), ..span }; (new.from, new.to) },
        { let mut clock = a; let span = Span { to: tick(&mut clock), from: tick(&mut clock) }; (span.from, span.to) },
        { let mut clock = a; clock.wrapping_sub(tick(&mut clock)) },
        { let mut at = 0; let mut items = [0; 2]; (at, items[at]) = (at + b as usize % 2, a); (at, items) },
    ]

    exact fn alternatives(a: u8, b: u8) {} [
        { let mut x = a; match x { ref mut it @ 0 | ref mut it @ 7 => *it += 40, _ => {} } x },
        { let mut x = a; match x { (ref mut it @ 1..5 | ref mut it @ 100) if b > 2 => *it = 9, _ => {} } x },
        { let mut pair = (a, b); match &mut pair { (it, 0) | (_, it) if *it > 4 => *it = 1, _ => {} } pair },
        { let mut runs = 0; match (a, b) { (0..8 | 5..64, 1 | 0..4) if tick(&mut runs) > 3 => 9, _ => runs } },
        { let mut runs = 0; (matches!(Some(a), Some(1 | 2 | 3) if tick(&mut runs) > 1), runs) },
        { let mut runs = 0; (matches!(Some(a), Some(1 | 0x1 | _) if tick(&mut runs) > 2), runs) },
        { let mut runs = 0; (matches!(Some(a), Some(1 | 0x1) if tick(&mut runs) > 2), runs) },
    ]

    exact fn derived_orders(a: u8, b: u8) {
        let [i, j] = [a, b].map(usize::from);
        let flags = [Flag::Top, Flag::AfterTop, Flag::Bottom, Flag::All];
        let tagged = [Tagged::High(a), Tagged::Highest, Tagged::Low];
        let vast = [Vast::High, Vast::Middle, Vast::Low];
        let signed = [Signed::Zero, Signed::Least, Signed::One];
    } [
        flags[i % 4].cmp(&flags[j % 4]), flags[i % 4] < flags[j % 4], tagged[i % 3].partial_cmp(&tagged[j % 3]),
        vast[i % 3] < vast[j % 3], signed[i % 3] < signed[j % 3],
    ]
}

#[device]
fn added(to: usize, from: usize) -> u8 {
    let (mut sums, terms) = ([Sum(0); 2], [Sum(1); 3]);
    sums[to] += terms[from];
    sums[0].0
}

#[test]
fn the_left_side_of_an_overloaded_assignment_panics_first() {
    #[kernel]
    fn add(to: u32, from: u32, out: &mut [u8]) {
        out[0] = added(to as usize, from as usize);
    }
    let expected = spirula_tests::errors::host_panic_of(|| added(5, 7)).unwrap();
    let device = Device::cpu();
    let mut out = device.zeroed(1).unwrap();
    let error = add::launch(&device, 1, 5, 7, &mut out).and_then(|()| out.to_vec()).unwrap_err().to_string();
    assert!(error.contains(&expected), "{error}");
}
