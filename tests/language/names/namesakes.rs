//! A function with the name of a module, and a trait's method with the name of a primitive's.

use spirula::prelude::*;

#[device]
mod subjects {
    mod triple {
        pub fn triple(x: u32) -> u32 {
            x * 3
        }

        pub fn ninefold(x: u32) -> u32 {
            triple(triple(x))
        }
    }
    pub use self::triple::{ninefold, triple};

    pub fn halve(x: u32) -> u32 {
        x >> halve::shift()
    }

    mod halve {
        pub fn shift() -> u32 {
            1
        }
    }

    pub trait Bytes {
        fn to_le_bytes(self) -> [u8; 4];
    }

    impl Bytes for u32 {
        fn to_le_bytes(self) -> [u8; 4] {
            u32::to_le_bytes(!self)
        }
    }
}

use subjects::{Bytes, halve};

agree! {
    fn a_function_shares_its_name_with_a_module(a: u32, b: u32) -> u32 {
        subjects::triple(a) + subjects::ninefold(b) + halve(a)
    }

    fn a_trait_forwards_to_the_inherent_method(a: u32, b: u32) -> u32 {
        Bytes::to_le_bytes(a)[1] as u32 + b.to_le_bytes()[2] as u32
    }
}
