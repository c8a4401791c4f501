//! The families that several sections of the spec share.

use spirula_macros::op_family;

#[op_family(
    prefix = "spirv",
    traits(Pure, SameButForSign(result, operand)),
    arguments(operand: IntLike),
    results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
pub(crate) struct IntUnary;

#[op_family(
    prefix = "spirv",
    traits(Pure, SameButForSign(result, operand1, operand2)),
    arguments(operand1: IntLike, operand2: IntLike),
    results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
pub(crate) struct IntBinary;
