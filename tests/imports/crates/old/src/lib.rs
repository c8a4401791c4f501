//! A crate of the first edition that knows nothing of Spirula.

#[macro_use]
pub extern crate base;
pub extern crate counting;

#[macro_use]
mod macros;
pub mod parts;

mod gen {
    pub const SALT: u32 = 3;
}

pub mod sums {
    // The function hides the module of its name.
    use parts::{base::step, gen};
    use *;

    pub fn salted(x: u32) -> u32 {
        gen(x) + step() + LEVEL + ::gen::SALT
    }
}

use parts::scale;

#[cfg(feature = "loud")]
pub const LEVEL: u32 = 11;
#[cfg(not(feature = "loud"))]
pub const LEVEL: u32 = 1;

dial!(Dial);

pub fn blend(x: u32) -> u32 {
    let step = 2;
    stepped!(x + step) + ::parts::gen(scale(x)) + cfg!(feature = "loud") as u32
}

pub fn shared(whole: u32, parts: u32) -> u32 {
    whole / parts
}

pub fn spelt(x: u32) -> u32 {
    format!("{}", x).len() as u32
}

pub fn escaped() -> u32 {
    "a\n".escape_default().count() as u32
}

pub trait Order: Ord + std::hash::Hash {
    fn first(pair: Pair<u32>) -> u32;
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Backwards {}

impl Order for Backwards {
    fn first(pair: Pair<u32>) -> u32 {
        Clone::clone(&pair).1
    }
}

#[derive(Copy)]
pub struct Pair<T>(pub T, pub T);

impl<T: Clone> Clone for Pair<T> {
    fn clone(&self) -> Self {
        Pair(self.0.clone(), self.1.clone())
    }
}
