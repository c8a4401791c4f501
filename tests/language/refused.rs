//! What only lowering can see is an error at the user's line, never another meaning.

use spirula::prelude::*;
use std::ops::{Add, Mul};

#[device]
mod subjects {
    use super::*;

    pub fn factorial(n: u32) -> u32 {
        if n == 0 { 1 } else { n * factorial_below(n) }
    }

    fn factorial_below(n: u32) -> u32 {
        factorial(n - 1)
    }

    pub struct Meter(pub u32);

    impl Add<u32> for Meter {
        type Output = u32;

        fn add(self, other: u32) -> u32 {
            self.0 + other
        }
    }

    #[allow(dead_code, reason = "inherent methods hide some of its own")]
    pub trait Gauge {
        fn level(&self) -> u32 {
            1
        }

        fn peak(&self) -> u32 {
            5
        }

        fn plus(&self, other: impl Into<u32>) -> u32 {
            other.into()
        }
    }

    impl Iterator for Meter {
        type Item = u32;

        fn next(&mut self) -> Option<u32> {
            None
        }
    }

    pub type Word = u32;

    impl Mul<(Word, bool)> for Meter {
        type Output = u32;

        fn mul(self, other: (Word, bool)) -> u32 {
            self.0 * other.0
        }
    }

    #[derive(Default)]
    pub struct Dial<T>(pub T);

    impl<T> Gauge for Dial<T> {
        fn level(&self) -> u32 {
            6
        }
    }

    impl Gauge for Meter {
        fn level(&self) -> u32 {
            2
        }
    }

    pub struct Unmarked;

    #[allow(dead_code, reason = "a plain function hides it")]
    pub fn shadowed(x: u32) -> u32 {
        x
    }
}
use subjects::*;

impl Add<i32> for Meter {
    type Output = u32;

    fn add(self, _: i32) -> u32 {
        0
    }
}

impl Meter {
    fn level(&self) -> u32 {
        3
    }

    fn peak(&self) -> u32 {
        7
    }

    fn plus(&self, other: u32) -> u32 {
        other + 1
    }

    fn count(self) -> usize {
        8
    }
}

impl Mul<(i32, bool)> for Meter {
    type Output = u32;

    fn mul(self, _: (i32, bool)) -> u32 {
        0
    }
}

impl<T: From<u8>> Dial<T> {
    fn default() -> Self {
        Self(9.into())
    }
}

impl<T> Dial<T> {
    fn level(&self) -> u32 {
        10
    }
}

impl Gauge for Unmarked {
    fn level(&self) -> u32 {
        4
    }
}

/// Hides the `#[device]` function, but not its twin.
fn shadowed(x: u32) -> u32 {
    x + 1
}

/// Has the name and signature of a function of `core`'s.
fn max(x: u32, _: u32) -> u32 {
    x
}

#[allow(non_snake_case)]
fn Doubled(x: u32) -> Meter {
    Meter(x * 2)
}

refused! {
    recursion(x) { factorial(x) } at "factorial" with "recursion";
    a_literal_that_a_twin_would_steer(x) { Meter(x) + 2 } at "Meter(x) + 2" with "mark that one `#[device]` too";
    a_hidden_trait_method(x) { Meter(x).level() } at "Meter(x).level()" with "an inherent method hides";
    a_hidden_provided_method(x) { Meter(x).peak() } at "Meter(x).peak()" with "an inherent method hides";
    a_hidden_generic_method(x) { Meter(x).plus(x) } at "Meter(x).plus(x)" with "an inherent method hides";
    a_hidden_method_of_cores(x) { Meter(x).count() as u32 } at "Meter(x).count()" with "an inherent method hides";
    a_hidden_method_of_a_generic_type(x) { Dial(x).level() } at "Dial(x).level()" with "an inherent method hides";
    a_hidden_associated_function(x) { Dial::<u32>::default().0 + x } at "::default()" with "::default` is not marked";
    a_literal_that_a_twin_would_steer_to_an_alias(x) { Meter(x) * (2, true) } at "(2, true)" with "mark that one";
    a_plain_impl(x) { Unmarked.level() + x } at "Unmarked.level()" with "not marked `#[device]`";
    a_hidden_function(x) { self::shadowed(x) } at "shadowed(x)" with "refused::shadowed` is not marked";
    a_namesake_of_cores(x) { max(x, 1) } at "max(x, 1)" with "refused::max` is not marked";
    a_function_that_looks_like_a_constructor(x) { Doubled(x).0 } at "Doubled(x)" with "snake_case";
    a_long_array_with_a_variable_index(x) { [x; 2000][x as usize] } at "[x; 2000]" with "keep it in a variable";
    a_print_with_nobody_to_read_it(x) { dbg!(x) } at "dbg!(x)" with "can print";
}
