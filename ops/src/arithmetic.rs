//! Arithmetic on integers and floats.

use crate::families::{IntBinary, IntUnary};
use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(Pure, AllTypesMatch(result, operand)),
    arguments(operand: FloatLike),
    results(result: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatUnary;

#[op_family(
    prefix = "spirv",
    traits(Pure, AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: FloatLike, operand2: FloatLike),
    results(result: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatBinary;

#[dialect]
mod declared {
    use super::*;

    /// Subtracts from zero, wrapping.
    #[op(family = IntUnary, opcode = 126, eval = u64::wrapping_neg)]
    pub struct SNegate;
    /// Adds, wrapping.
    #[op(family = IntBinary, opcode = 128, traits(Commutative), eval = u64::wrapping_add)]
    pub struct IAdd;
    /// Subtracts, wrapping.
    #[op(family = IntBinary, opcode = 130, eval = u64::wrapping_sub)]
    pub struct ISub;
    /// Multiplies, wrapping.
    #[op(family = IntBinary, opcode = 132, traits(Commutative), eval = u64::wrapping_mul)]
    pub struct IMul;
    /// Divides as unsigned. Undefined for a zero divisor.
    #[op(family = IntBinary, opcode = 134, eval = u64::checked_div)]
    pub struct UDiv;
    /// Divides as signed, towards zero. Undefined for a zero divisor and on overflow.
    #[op(family = IntBinary, opcode = 135, eval = |a: Number, b: i64| divides(a, b).then(|| a.signed() / b))]
    pub struct SDiv;
    /// The unsigned remainder. Undefined for a zero divisor.
    #[op(family = IntBinary, opcode = 137, eval = u64::checked_rem)]
    pub struct UMod;
    /// The signed remainder, with the sign of `operand1`. Undefined where `SDiv` is.
    #[op(family = IntBinary, opcode = 138, eval = |a: Number, b: i64| divides(a, b).then(|| a.signed() % b))]
    pub struct SRem;
    /// The signed remainder, with the sign of `operand2`. Undefined where `SDiv` is.
    #[op(family = IntBinary, opcode = 139, eval = signed_modulo)]
    pub struct SMod;

    /// Flips the sign.
    #[op(family = FloatUnary, opcode = 127, eval = |a: Number| a.bits ^ a.ty.sign_bit())]
    pub struct FNegate;
    /// Adds floats.
    #[op(family = FloatBinary, opcode = 129, traits(Commutative), eval = |a: f64, b: f64| a + b)]
    pub struct FAdd;
    /// Subtracts floats.
    #[op(family = FloatBinary, opcode = 131, eval = |a: f64, b: f64| a - b)]
    pub struct FSub;
    /// Multiplies floats.
    #[op(family = FloatBinary, opcode = 133, traits(Commutative), eval = |a: f64, b: f64| a * b)]
    pub struct FMul;
    /// Divides floats.
    #[op(family = FloatBinary, opcode = 136, eval = |a: f64, b: f64| a / b)]
    pub struct FDiv;
    /// The remainder, with the sign of `operand1`. Undefined for a zero divisor.
    #[op(family = FloatBinary, opcode = 140, eval = |a: f64, b: f64| (b != 0.0).then_some(a % b))]
    pub struct FRem;
}

/// Whether signed division is defined.
fn divides(dividend: Number, divisor: i64) -> bool {
    divisor != 0 && !(divisor == -1 && dividend.bits == dividend.ty.sign_bit())
}

fn signed_modulo(dividend: Number, divisor: i64) -> Option<i64> {
    let remainder = divides(dividend, divisor).then(|| dividend.signed() % divisor)?;
    Some(if remainder != 0 && (remainder < 0) != (divisor < 0) { remainder + divisor } else { remainder })
}
