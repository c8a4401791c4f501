//! Inner items, imports under other names, and `#[cfg_attr]`.

use spirula::prelude::*;

#[device]
mod subjects {
    pub fn halved(x: u8) -> u8 {
        x / 2
    }

    pub mod limit {
        pub const MOST: u8 = 9;
    }

    #[derive(Clone, Copy)]
    pub struct Point(pub u8, pub [f32; 2]);

    #[derive(Clone, Copy)]
    pub enum Edge {
        Near { at: Point },
        Far { at: Point },
        Open,
    }

    pub enum Side {
        Left(u8, u8),
        Right(u8, u8),
    }

    pub enum Lent<'a> {
        One { item: &'a u8 },
        Many { items: &'a [u8] },
    }

    pub trait Weight {
        fn weight(&self) -> u8 {
            1
        }

        fn size(&self) -> u8 {
            2
        }
    }

    impl Weight for Point {
        #[cfg_attr(all(), allow(unused), cfg_attr(not(any()), cfg(any())))]
        fn weight(&self) -> u8 {
            10
        }

        #[cfg_attr(any(), cfg(any()))]
        fn size(&self) -> u8 {
            20
        }
    }
}
use Edge::{Far as Near, Near as Far, Open as Gap};
use Lent::{Many, One};
use Side::{Left as Right, Right as Left};
use subjects::*;

#[device]
#[allow(non_upper_case_globals, unused_variables, reason = "items hide the variables")]
fn hidden_by_items(a: u8) -> [u8; 6] {
    let scale = |x: u8| x + 1;
    let (offset, halved, limit) = (a, |x: u8| x, 3);
    let by_function = {
        let early = scale(a);
        fn scale(x: u8) -> u8 {
            x * 7
        }
        let scale = |x: u8| scale(x) + 2;
        early ^ scale(a)
    };
    let by_constant = {
        const offset: u8 = 30;
        offset + 1
    };
    let by_static = {
        static offset: u8 = 40;
        offset + 1
    };
    let by_import = {
        use core::cmp::max as scale;
        use subjects::halved;
        scale(halved(a), 5)
    };
    let not_by_a_module = {
        use subjects::limit;
        limit + limit::MOST
    };
    let not_by_what_is_left_out = {
        #[cfg(any())]
        fn scale(_: u8) -> u8 {
            0
        }
        scale(a)
    };
    [by_function, by_constant, by_static, by_import, not_by_a_module, not_by_what_is_left_out]
}

#[device]
#[allow(non_camel_case_types, unused_variables, reason = "a struct hides the variable")]
fn hidden_by_a_struct(a: u8) -> bool {
    let limit = a;
    {
        #[derive(PartialEq)]
        struct limit;
        limit == limit {}
    }
}

#[device]
fn edge(seed: u8) -> Edge {
    let at = Point(seed, [0.0; 2]);
    [Edge::Near { at }, Edge::Far { at }, Edge::Open][seed as usize % 3]
}

#[device]
fn side(a: u8, b: u8) -> Side {
    if a < b { Side::Left(a, b) } else { Side::Right(a, b) }
}

#[device]
fn outer_of((Left(outer, _) | Right(_, outer)): Side) -> u8 {
    outer
}

agree_on_each! {
    exact fn inner_items(a: u8, _b: bool) {} [
        hidden_by_items(a), hidden_by_a_struct(a),
    ]

    exact fn renamed_variants(a: u8, b: u8) {} [
        matches!(Near { at: Point(a, [0.0; 2]) }, Edge::Near { .. }),
        match edge(a) { Near { at } => at.0, Far { .. } => 200, _ => 201 },
        match (&edge(a), Some(edge(b))) { (Far { at }, Some(Near { .. } | Gap)) => at.0, _ => 0 },
        { let (Left(it, _) | Right(_, it)) = side(a, b); it }, outer_of(side(a, b)),
        { let mut sum = 0; for Left(it, _) | Right(_, it) in [side(a, b), side(b, 3)] { sum += it } sum },
        match if a < b { One { item: &a } } else { Many { items: &[4] } } { One { item } => *item, Many { items } => items[0] },
    ]

    exact fn conditions(a: u8, _b: bool) {} [
        Point(a, [0.0; 2]).weight(), Point(a, [0.0; 2]).size(),
    ]
}
