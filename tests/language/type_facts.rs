//! The hard cases of asking rustc for types: the literals, constants and callees that the macros really find.

use spirula::__private::kernel::{Fact, Function, UNCHECKED, any, described};
use spirula::prelude::*;
use std::ops::{Add, Mul};

/// A function's facts in source order. A callee that is not `core`'s is followed by its own in braces.
fn outline(function: Function, expanded: &[&str]) -> String {
    let (_, facts) = function.facts().expect("the function has a body");
    let show = |fact| match fact {
        Fact::Scalar(ty) => Some(format!("{ty:?}")),
        Fact::Constant(value) => Some(format!("{:?}", value())),
        Fact::Callee { function, .. } => {
            let (name, _) = function().facts()?;
            Some(if expanded.contains(&name) {
                format!("{name}{{{}}}", outline(function(), expanded))
            } else {
                name.into()
            })
        }
        _ => None,
    };
    facts.into_iter().filter_map(show).collect::<Vec<_>>().join(" ")
}

#[device]
mod subjects {
    use super::*;

    #[derive(Clone, Copy)]
    pub struct Metres(pub f32);

    impl Mul<u8> for Metres {
        type Output = f64;

        fn mul(self, times: u8) -> f64 {
            self.0 as f64 + times as f64
        }
    }

    pub fn scale<T: Mul<K>, K>(value: T, by: K) -> T::Output {
        value * by
    }

    pub fn operators() -> f64 {
        scale(Metres(1.0), 2).add(0.5)
    }

    pub fn length(values: &[u16]) -> usize {
        values.len()
    }

    pub fn widen(x: &i8) -> i64 {
        *x as i64
    }

    pub fn apply<R>(f: impl for<'a> Fn(&'a i8) -> R) -> R {
        f(&1)
    }

    pub fn calls() -> i64 {
        length(&[1, 2]) as i64 + apply(widen) + apply(|x| (x + 3) as i64)
    }

    pub fn foreign(mut a: u64) -> u64 {
        use core::mem::swap;
        swap(&mut a, &mut 1);
        core::cmp::max(a, 2)
    }

    pub mod hiding {
        pub fn swap(a: &mut u64, b: &mut u64) {
            *a = *b;
        }

        pub fn caller(mut a: u64) {
            swap(&mut a, &mut 1);
        }
    }

    pub struct Ticks(pub i16);

    impl Iterator for Ticks {
        type Item = i16;

        fn next(&mut self) -> Option<i16> {
            Some(self.0 ^ 1)
        }
    }

    pub fn iterates() {
        for _ in Ticks(0).enumerate() {}
    }

    pub fn ticks() -> impl Iterator<Item = i16> {
        Ticks(5)
    }

    pub fn adder(n: u8) -> impl Fn(u8) -> u8 {
        move |x| x + n + 1
    }

    pub fn opaque() -> bool {
        ticks().next().is_some() && adder(2)(3) > 4
    }

    pub const LIMIT: u16 = 300;

    pub fn patterns(x: Option<u16>) -> u16 {
        match x {
            Some(LIMIT) | None => 0,
            Some(limit) => limit,
        }
    }
}

macro_rules! outline {
    ($($path:ident)::+($($argument:expr),*), $expanded:expr) => {
        outline(described(|| subjects::$($path)::+::device_version($($argument,)* UNCHECKED)), &$expanded)
    };
}

#[test]
fn an_operator_in_generic_code_finds_the_users_impl() {
    assert_eq!(outline!(operators(), ["scale", "mul"]), "scale{mul{F64 F64 add}} F32 U8 F64 add");
}

#[test]
fn calls_keep_coercions_closures_and_higher_ranked_lifetimes() {
    assert_eq!(
        outline!(calls(), ["widen", "apply"]),
        "I64 length U16 U16 apply{I8} widen{I64} add apply{I8} I64 I8 add add"
    );
}

#[test]
fn a_foreign_function_has_the_librarys_twin_unless_the_users_own_hides_it() {
    assert_eq!(outline!(foreign(any()), ["max"]), "swap U64 max{max{lt}} U64");
    assert_eq!(outline!(hiding::caller(any()), ["swap"]), "swap{} U64");
}

#[test]
fn an_adaptor_leads_through_the_library_to_the_users_next() {
    let expected = "I16 enumerate into_iter run_loop{post_increment run_loop{next{I16 bitxor}}}";
    assert_eq!(outline!(iterates(), ["next", "run_loop"]), expected);
}

#[test]
fn an_impl_trait_result_leads_to_its_hidden_type() {
    let expected = "ticks{I16} next{I16 bitxor} is_some adder{add U8 add} U8 U8 U8 gt";
    assert_eq!(outline!(opaque(), ["ticks", "next", "adder"]), expected);
}

/// `ui/kernels/pattern_guess.rs` has the wrong guesses.
#[test]
fn a_name_in_a_pattern_is_a_constant_or_a_binding() {
    assert_eq!(outline!(patterns(any()), []), "Scalar(U16, 300) U16");
}
