//! A type's own `Deref`, wherever rustc calls it.

#![allow(clippy::explicit_auto_deref)]

use core::ops::{Deref, DerefMut};
use pointers::*;
use spirula::prelude::*;

#[device]
mod pointers {
    use core::ops::{Deref, DerefMut};

    #[derive(Clone, Copy)]
    pub struct Point {
        pub x: u32,
        pub uses: u32,
    }

    impl Point {
        pub fn sum(&self) -> u32 {
            self.x + self.uses
        }

        pub fn shift(&mut self, by: u32) {
            self.x += by;
        }

        pub fn into_x(self) -> u32 {
            self.x
        }

        pub fn name(&self) -> u32 {
            1
        }
    }

    /// It counts its mutable uses in a field that is out of sight.
    pub struct Counted<T> {
        value: T,
        uses: u32,
    }

    impl<T> Counted<T> {
        pub fn new(value: T) -> Self {
            Self { value, uses: 0 }
        }

        pub fn name(&self) -> u32 {
            2 + 10 * self.uses
        }
    }

    impl<T> Deref for Counted<T> {
        type Target = T;

        fn deref(&self) -> &T {
            &self.value
        }
    }

    impl<T> DerefMut for Counted<T> {
        fn deref_mut(&mut self) -> &mut T {
            self.uses += 1;
            &mut self.value
        }
    }

    pub struct List<const N: usize> {
        pub items: [u32; N],
        pub len: usize,
    }

    impl<const N: usize> Deref for List<N> {
        type Target = [u32];

        fn deref(&self) -> &[u32] {
            &self.items[..self.len]
        }
    }

    impl<const N: usize> DerefMut for List<N> {
        fn deref_mut(&mut self) -> &mut [u32] {
            &mut self.items[..self.len]
        }
    }

    pub enum Either<'a> {
        Borrowed(&'a Point),
        Owned(Point),
    }

    impl Deref for Either<'_> {
        type Target = Point;

        fn deref(&self) -> &Point {
            match self {
                Self::Borrowed(point) => point,
                Self::Owned(point) => point,
            }
        }
    }

    pub fn x_of(point: &Point) -> u32 {
        point.x
    }

    pub fn inside(counted: &mut Counted<Point>) -> &mut Point {
        counted
    }
}

#[device]
fn through_any<P: DerefMut<Target = Point>>(mut pointer: P) -> u32 {
    pointer.x += 1;
    pointer.shift(2);
    (*pointer).sum() + x_of(&pointer)
}

agree! {
    fn fields_and_methods_are_found_behind_it(a: u32, b: u32) -> u32 {
        let mut point = Counted::new(Point { x: a, uses: b });
        point.x ^= 5;
        let by = point.uses;
        point.shift(by);
        (*point).uses += 1;
        let shared = &point;
        shared.sum() + point.into_x() + 1000 * point.name() + (*point).name() + point.deref().x
    }

    fn references_are_coerced_through_it(a: u32, b: u32) -> u32 {
        let mut twice = Counted::new(Counted::new(Point { x: a, uses: 7 }));
        let plain = Point { x: b, uses: 9 };
        inside(&mut twice).x += 1;
        let typed: &Point = &twice;
        let joined = if a > b { &plain } else { &twice };
        x_of(&twice) + typed.uses + joined.name() + joined.uses + twice.sum() + (*twice).name() + twice.x
    }

    fn a_list_is_a_slice(a: u32, b: u32) -> u32 {
        let mut list = List { items: [a, b, 3, 4], len: 1 + b as usize % 4 };
        list[0] += 1;
        list.reverse();
        let mut array = Counted::new([a, b, 5]);
        array[b as usize % 3] = list[list.len() - 1];
        array.swap(0, 2);
        list.iter().sum::<u32>() + list[..1].len() as u32 + array.iter().fold(array.name(), |sum, item| sum * 3 + item)
    }

    fn generic_code_needs_no_mark(a: u32, b: u32) -> u32 {
        let mut point = Point { x: a, uses: b };
        let either = if a > b { Either::Borrowed(&point) } else { Either::Owned(Point { x: 1, uses: 2 }) };
        either.sum() + through_any(Counted::new(point)) + through_any(&mut point) + Counted::new(a).count_ones()
    }

    fn a_closure_captures_the_pointer(a: u32, b: u32) -> u32 {
        let mut point = Counted::new(Point { x: a, uses: 3 });
        let mut step = || point.x += b;
        step();
        step();
        let mut total = 0;
        let mut add = Counted::new((|| total += 1,));
        (add.0)();
        let calls = add.name();
        let read = move || point.uses + point.name();
        read() + calls + total
    }
}

#[device]
struct Plain(u32);

impl Deref for Plain {
    type Target = u32;

    fn deref(&self) -> &u32 {
        &self.0
    }
}

refused! {
    a_plain_impl(x) { *Plain(x) } at "*Plain(x)" with "mark that impl";
}

agree! {
    fn options_and_results_look_through(a: u32, b: u32) -> u32 {
        let mut counted = (a % 2 == 0).then(|| Counted::new(b));
        if let Some(value) = counted.as_deref_mut() {
            *value += 1;
        }
        let mut own = a;
        let mut lent: Result<&mut u32, u32> = if b % 3 > 0 { Ok(&mut own) } else { Err(4) };
        *lent.as_deref_mut().unwrap_or_else(|error| error) += 2;
        let seen = *lent.as_deref().unwrap_or_else(|error| error);
        counted.as_deref().copied().unwrap_or(9) + 3 * counted.map_or(0, |it| it.name()) + 5 * seen + 7 * own
    }
}
