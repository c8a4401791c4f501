//! Competing methods and namesakes among items that are marked one by one, so that no impl can see the others.

#![allow(dead_code, reason = "one of each two methods is passed over")]

use spirula::prelude::*;
use std::ops::{Index, Mul};

#[device]
#[derive(Clone, Copy)]
struct Boxed<T>(T);

#[device]
trait Cost {
    fn rank(&self) -> u32 {
        1
    }

    fn scaled(&self) -> u32 {
        2
    }
}

#[device]
trait Worth {
    fn rank(&self) -> u32 {
        3
    }
}

#[device]
impl Cost for u32 {}

#[device]
impl<T: Cost> Cost for Boxed<T> {}

#[device]
impl<T: Cost> Worth for Boxed<T> {}

#[device]
impl<T> Boxed<T> {
    fn scaled<U>(&self, by: U) -> U {
        by
    }
}

#[device]
impl<T: Mul<Output = T>> Mul for Boxed<T> {
    type Output = T;

    fn mul(self, other: Self) -> T {
        self.0 * other.0
    }
}

#[device]
impl<T: Mul<Output = T>> Mul<T> for Boxed<T> {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        Boxed(self.0 * other)
    }
}

#[device]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Level(u32);

#[device]
impl Level {
    fn max() -> Self {
        Level(100)
    }
}

#[device]
trait Gauge: Sized {
    fn read(self) -> u32 {
        4
    }

    fn spelt_out(self: Self) -> u32 {
        5
    }
}

#[device]
impl Gauge for &Level {}

impl Level {
    fn read(&mut self) -> u32 {
        10
    }

    fn spelt_out(&self) -> u32 {
        20
    }
}

#[device]
struct Dial(u32);

type Seen<'a> = &'a Dial;

#[device]
impl Gauge for Seen<'_> {}

impl Dial {
    fn read(&self) -> u32 {
        30
    }
}

#[device]
trait Count {
    fn total(&self) -> u32 {
        6
    }
}

#[device]
struct Row<const N: usize>([u32; N]);

#[device]
impl<const N: usize> Count for Row<N> {}

impl Row<3> {
    fn total(&self) -> u32 {
        40
    }
}

#[device]
struct Flag<const IS_SET: bool>;

#[device]
impl<const IS_SET: bool> Count for Flag<IS_SET> {}

impl Flag<false> {
    fn total(&self) -> u32 {
        50
    }
}

#[device]
struct Lazy<F>(F);

#[device]
impl<F: Fn(u8, bool) -> u32> Count for Lazy<F> {}

impl<F> Lazy<F> {
    fn total(&self) -> u32 {
        60
    }
}

/// With an argument, its impl can't ask under its own bounds.
#[device]
trait CountOf<T> {
    fn total_of(&self, _: T) -> u32 {
        9
    }
}

#[device]
impl<F: Fn(u8, bool) -> u32> CountOf<u32> for Lazy<F> {}

impl<F> Lazy<F> {
    fn total_of(&self, _: u32) -> u32 {
        80
    }
}

#[device]
struct Walk<I>(I);

#[device]
impl<I: Iterator> Count for Walk<I> {}

impl<I> Walk<I> {
    fn total(&self) -> u32 {
        90
    }
}

#[device]
impl<T> Count for Boxed<T> {}

impl Boxed<i32> {
    fn total(&self) -> u32 {
        100
    }
}

#[device]
impl Count for Dial {}

impl Dial {
    unsafe fn total(&self) -> u32 {
        110
    }
}

#[device]
fn unchecked_total(dial: Dial) -> u32 {
    // SAFETY: The method asks for nothing.
    unsafe { dial.total() }
}

#[device]
#[derive(Clone)]
struct Pair(u32, u32);

#[device]
impl Index<usize> for Pair {
    type Output = u32;

    fn index(&self, _: usize) -> &u32 {
        &self.0
    }
}

impl Index<usize> for &Pair {
    type Output = u32;

    fn index(&self, _: usize) -> &u32 {
        &self.1
    }
}

#[device]
trait Anything {
    fn weight(&self) -> u32 {
        7
    }
}

#[device]
impl<T> Anything for T {}

trait Plain {
    fn weight(&self) -> u32 {
        70
    }
}

impl Plain for u32 {}

#[device]
fn by_a_plain_bound<T: Plain>(value: T) -> u32 {
    T::weight(&value)
}

#[device]
fn by_a_marked_bound<T: Anything>(value: T) -> u32 {
    T::weight(&value)
}

refused! {
    a_receiver_whose_type_is_spelt_out(x) { Level(x).spelt_out() } at "Level(x).spelt_out()" with "inherent method hides";
    a_reference_behind_an_alias(x) { Dial(x).read() } at "Dial(x).read()" with "inherent method hides";
    a_method_of_one_length(x) { Row([x; 3]).total() } at "Row([x; 3])" with "inherent method hides";
    a_method_of_one_truth(x) { Flag::<false>.total() + x } at "Flag::<false>" with "inherent method hides";
    a_method_beside_a_closures_bound(x) { Lazy(|_: u8, _: bool| x).total() } at "Lazy(|_: u8" with "inherent method hides";
    one_beside_a_generic_trait(x) { Lazy(|_: u8, _: bool| x).total_of(x) } at "total_of(x)" with "method hides";
    a_method_beside_an_iterators_bound(x) { Walk(0..x).total() } at "Walk(0..x)" with "inherent method hides";
    a_method_of_the_signed_instance(x) { Boxed(x as i32).total() } at "Boxed(x as i32)" with "inherent method hides";
    an_unsafe_method(x) { unchecked_total(Dial(x)) } at "dial.total()" with "inherent method hides";
    the_index_of_a_reference(x) { (&Pair(x, 1))[0] } at "(&Pair(x, 1))[0]" with "`Index` for a reference";
    a_path_to_a_plain_bound(x) { by_a_plain_bound(x) } at "T::weight(&value)" with "Plain>::weight` is not marked";
}

agree_on_each! {
    exact fn unrivalled(a: u8, _b: bool) {
        let x = a as u32;
        let items = [a, 3];
    } [
        Cost::rank(&Boxed(x)), Worth::rank(&Boxed(x)), Boxed(x).scaled(a), Boxed(x) * Boxed(x), (Boxed(x) * x).0,
        Level(x).max(Level::max()).0, Level(x).read(), Dial(x).spelt_out(), Row([x; 4]).total(), Flag::<true>.total(),
        Pair(x, 1).clone()[0], by_a_marked_bound(x), (&&Dial(x)).weight(),
        [&items, &[1, 2]].iter().filter(|row| row.len() > 1 && row.contains(&3)).count(),
        [&&items].iter().filter(|row| row.contains(&7)).count(),
    ]
}

mod other_derives {
    pub use std::clone::Clone;
}

#[device]
#[derive(other_derives::Clone)]
struct Foreign;

/// The macro can't see that this one is `std`'s after all.
#[test]
fn a_derive_from_elsewhere_gets_no_twin() {
    struct Asked<T>(T);
    impl<T: spirula::__private::kernel::DeviceClone> Asked<T> {
        fn has_twin(&self) -> bool {
            true
        }
    }
    trait Otherwise {
        fn has_twin(&self) -> bool {
            false
        }
    }
    impl<T> Otherwise for Asked<T> {}
    assert!(Asked(Level(0)).has_twin() && !Asked(Foreign).has_twin());
}
