//! Shifts and other ops on the bits of integers.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, SameButForSign(base, result), SameLanes(base, shift)),
    arguments(base: IntLike, shift: IntLike),
    results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($base) `,` type($shift)",
)]
struct Shift;

#[op_family(
    family = Core, traits(Pure, Speculatable, AllTypesMatch(base, result)),
    arguments(base: IntLike, offset: Integer, count: Integer),
    results(result: IntLike), availability(capabilities(Shader, BitInstructions)),
    assembly_format = "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)",
)]
struct Field;

#[dialect]
mod declared {
    use super::*;

    /// Shifts right, filling with zeros. Undefined from the width of `base` up.
    #[op(family = Shift, opcode = 194, eval = |a: Number, by: u64| fits(a, by).then(|| a.bits >> by))]
    pub struct ShiftRightLogical;
    /// Shifts right, filling with the sign. Undefined from the width of `base` up.
    #[op(family = Shift, opcode = 195, eval = |a: Number, by: u64| fits(a, by).then(|| a.signed() >> by))]
    pub struct ShiftRightArithmetic;
    /// Shifts left. Undefined from the width of `base` up.
    #[op(family = Shift, opcode = 196, eval = |a: Number, by: u64| fits(a, by).then(|| a.bits << by))]
    pub struct ShiftLeftLogical;

    /// The bits that either operand has.
    #[op(family = IntBinary, opcode = 197, traits(Commutative), eval = |a: u64, b: u64| a | b)]
    pub struct BitwiseOr;
    /// The bits that only one operand has.
    #[op(family = IntBinary, opcode = 198, traits(Commutative), eval = |a: u64, b: u64| a ^ b)]
    pub struct BitwiseXor;
    /// The bits that both operands have.
    #[op(family = IntBinary, opcode = 199, traits(Commutative), eval = |a: u64, b: u64| a & b)]
    pub struct BitwiseAnd;
    /// Flips every bit.
    #[op(family = IntUnary, opcode = 200, eval = |a: u64| !a)]
    pub struct Not;
    /// Reverses the order of the bits.
    #[op(
        family = Unary, opcode = 204, arguments(operand: IntLike), results(result: IntLike),
        availability(capabilities(Shader, BitInstructions)), eval = reverse,
    )]
    pub struct BitReverse;

    /// Counts the bits that are set. The result may have another width.
    #[op(
        name = "spirv.BitCount",
        opcode = 205,
        traits(Pure, Speculatable, SameLanesUsuallySameType(operand, result)),
        arguments(operand: IntLike),
        results(result: IntLike),
        assembly_format = "$operand `:` type($operand) attr-dict",
        eval = |a: u64| u64::from(a.count_ones()),
    )]
    pub struct BitCount;

    /// `base`, with the low `count` bits of `insert` put in at `offset`.
    #[op(
        family = Field, opcode = 201, traits(AllTypesMatch(base, insert)),
        arguments(base: IntLike, insert: IntLike, offset: Integer, count: Integer),
    )]
    pub struct BitFieldInsert;
    /// The `count` bits from `offset` up, extended with the highest of them.
    #[op(family = Field, opcode = 202)]
    pub struct BitFieldSExtract;
    /// The `count` bits from `offset` up, extended with zeros.
    #[op(family = Field, opcode = 203)]
    pub struct BitFieldUExtract;
}

/// MLIR's syntax has one type. A result of another width is printed in the generic form.
#[allow(non_upper_case_globals)]
const SameLanesUsuallySameType: Relation = Relation { infer: traits::AllTypesMatch.infer, ..traits::SameLanes };

fn fits(base: Number, shift: u64) -> bool {
    shift < base.ty.width().min(64).into()
}

fn reverse(number: Number) -> Option<u64> {
    number.bits.reverse_bits().checked_shr(64u32.checked_sub(number.ty.width())?)
}
