//! Device code in another crate than the kernels that use it.

use spirula::prelude::*;
use std::ops::{Add, Mul};

/// A constant that kernels read across crates.
pub const SALT: u32 = 0x9e37_79b9;

/// `a * x + b`, for any type that has the operators.
#[device]
pub fn affine<T: Add<Output = T> + Mul<Output = T>>(a: T, x: T, b: T) -> T {
    a * x + b
}

/// Generic helpers that call a private one.
#[device]
pub mod bits {
    fn fold<const BY: u32>(x: u32) -> u32 {
        x ^ x >> BY
    }

    /// Mixes the bits of `x`.
    pub fn scramble<const BY: u32>(x: u32) -> u32 {
        fold::<BY>(fold::<16>(x) * super::SALT)
    }
}

/// A trait that another crate implements.
#[device]
pub trait Step {
    /// How far one step goes.
    const STRIDE: u32;

    /// One step from `x`.
    fn step(&self, x: u32) -> u32;

    /// Two steps, and one stride more.
    fn leap(&self, x: u32) -> u32 {
        self.step(self.step(x)) + Self::STRIDE
    }
}

capabilities! {
    /// A chip is of one family at most.
    pub group Family { Falcon, Heron }
    /// The second Falcon does all that the first does, and has wide integers.
    pub atom Falcon2: Falcon + Int64;
}

/// The high half of a product.
#[device]
#[requires(Int64)]
pub fn wide_high_half(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64) >> 32) as u32
}

/// The high half of `x` times 65,536, in a way that depends on the family.
#[device]
pub fn high_half(x: u32) -> u32 {
    target_switch! { Falcon2 => wide_high_half(x, 1 << 16), _ => x >> 16 }
}
