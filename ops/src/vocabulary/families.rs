//! The families that several sections of the spec share.

use spirula_macros::op_family;

/// An op with a result: `%r = spirv.Name %a, %b : (A, B) -> R`.
#[op_family(prefix = "spirv", assembly_format = "operands attr-dict `:` functional-type(operands, results)")]
pub(crate) struct Core;

/// An op with values and no result: `spirv.Name %a, %b : A, B`.
#[op_family(prefix = "spirv", assembly_format = "operands attr-dict `:` type(operands)")]
pub(crate) struct Effect;

/// An op with neither.
#[op_family(prefix = "spirv", assembly_format = "operands attr-dict")]
pub(crate) struct Bare;

#[op_family(family = Core, traits(UncheckedTypes), results(result: AnyType))]
pub(crate) struct Vendor;

#[op_family(family = Effect, traits(UncheckedTypes))]
pub(crate) struct VendorEffect;

#[op_family(family = Bare, traits(UncheckedTypes))]
pub(crate) struct VendorBare;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, AllTypesMatch(result, operand)),
    assembly_format = "$operand `:` type($result) attr-dict"
)]
pub(crate) struct Unary;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, AllTypesMatch(result, operand1, operand2)),
    assembly_format = "operands attr-dict `:` type($result)"
)]
pub(crate) struct Binary;

#[op_family(
    prefix = "spirv", traits(Pure, Speculatable, SameButForSign(result, operand)), arguments(operand: IntLike),
    results(result: IntLike), assembly_format = "$operand `:` type($result) attr-dict",
)]
pub(crate) struct IntUnary;

#[op_family(
    prefix = "spirv", traits(Pure, Speculatable, SameButForSign(result, operand1, operand2)),
    arguments(operand1: IntLike, operand2: IntLike), results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
pub(crate) struct IntBinary;
