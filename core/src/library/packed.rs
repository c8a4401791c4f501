//! Dot products of the four bytes in a word. Each is one instruction where the target has it.

use crate::spirv::{self, PackedVectorFormat};
use spirula_macros::{library, op};

const BYTES: PackedVectorFormat = PackedVectorFormat::PackedVectorFormat4x8Bit;

#[op(is = spirv::SDot)]
fn signed(a: u32, b: u32, _: PackedVectorFormat) -> i32 {
    let product = |shift: u32| (a >> shift) as i8 as i32 * (b >> shift) as i8 as i32;
    product(0) + product(8) + product(16) + product(24)
}

#[op(is = spirv::UDot)]
fn unsigned(a: u32, b: u32, _: PackedVectorFormat) -> u32 {
    let product = |shift: u32| (a >> shift & 0xff) * (b >> shift & 0xff);
    product(0) + product(8) + product(16) + product(24)
}

/// The sum of the products of the four `i8`s in `a` with the four in `b`.
#[library]
pub fn dot4_i8(a: u32, b: u32) -> i32 {
    signed(a, b, BYTES)
}

/// The sum of the products of the four `u8`s in `a` with the four in `b`.
#[library]
pub fn dot4_u8(a: u32, b: u32) -> u32 {
    unsigned(a, b, BYTES)
}
