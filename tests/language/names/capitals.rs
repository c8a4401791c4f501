//! Variables and functions that are named as in a paper.

#![allow(non_snake_case)]

use spirula::prelude::*;

#[device]
struct Unit;

#[device]
struct Pair(u32, u32);

#[device]
fn Sigma0(X: u32, Unit: Unit) -> Pair {
    Pair(X.rotate_right(7), X >> 3)
}

#[device]
mod rounds {
    pub struct State(pub u32);

    impl State {
        pub fn G(Xn: u32) -> Self {
            Self(F(Xn, 3))
        }
    }

    fn F(B: u32, C: u32) -> u32 {
        B & !C
    }

    pub fn mixed(x: u32) -> u32 {
        State::G(x).0
    }
}

agree! {
    fn capitalised_names_are_variables_and_functions(a: u32, b: u32) -> u32 {
        let Pair(A, B0) = Sigma0(a, Unit);
        let mut total = 0;
        for (N, Xk) in [(1, A), (2, B0)] {
            total += (|M: u32| M * N)(Xk);
        }
        total ^ rounds::mixed(b)
    }
}
