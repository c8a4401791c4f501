//! Conversions between numeric types.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(Pure, SameLanes(operand, result)),
    arguments(operand: FloatLike),
    results(result: IntLike),
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
)]
struct FloatToInt;

#[op_family(
    prefix = "spirv",
    traits(Pure, SameLanes(operand, result)),
    arguments(operand: IntLike),
    results(result: FloatLike),
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
)]
struct IntToFloat;

#[op_family(
    prefix = "spirv",
    traits(Pure, NarrowStorage, SameLanes(operand, result)),
    arguments(operand: IntLike),
    results(result: IntLike),
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
    verify = width_changes,
)]
struct IntResize;

#[op_family(
    prefix = "spirv",
    traits(Pure, NarrowStorage, SameLanes(operand, result)),
    arguments(operand: FloatLike),
    results(result: FloatLike),
    assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
    verify = width_changes,
)]
struct FloatResize;

#[dialect]
mod declared {
    use super::*;

    /// Rounds towards zero, to an unsigned integer. Undefined if that doesn't fit.
    #[op(family = FloatToInt, opcode = 109, eval = float_to_unsigned)]
    pub struct ConvertFToU;
    /// Rounds towards zero, to a signed integer. Undefined if that doesn't fit.
    #[op(family = FloatToInt, opcode = 110, eval = float_to_signed)]
    pub struct ConvertFToS;
    /// The float nearest to a signed integer.
    #[op(family = IntToFloat, opcode = 111, eval = |a: i64, to: Scalar| nearest(a.into(), to))]
    pub struct ConvertSToF;
    /// The float nearest to an unsigned integer.
    #[op(family = IntToFloat, opcode = 112, eval = |a: u64, to: Scalar| nearest(a.into(), to))]
    pub struct ConvertUToF;
    /// Truncates, or extends with zeros.
    #[op(family = IntResize, opcode = 113, eval = |a: u64| a)]
    pub struct UConvert;
    /// Truncates, or extends with the sign.
    #[op(family = IntResize, opcode = 114, eval = |a: i64| a)]
    pub struct SConvert;
    /// The nearest float of another width.
    #[op(family = FloatResize, opcode = 115, eval = |a: f64| a)]
    pub struct FConvert;

    /// The same bits as another type. The first components of a vector are the low bits.
    #[op(
        name = "spirv.Bitcast",
        opcode = 124,
        traits(Pure),
        arguments(operand: Either<Numeric, Pointer>),
        results(result: Either<Numeric, Pointer>),
        assembly_format = "$operand attr-dict `:` type($operand) `to` type($result)",
        verify = size_stays,
        eval = |a: Number, to: Scalar| (a.ty.width() == to.width()).then_some(a.bits),
    )]
    pub struct Bitcast;
}

fn float_to_unsigned(float: f64, to: Scalar) -> Option<u64> {
    (0.0..2.0 * to.sign_bit() as f64).contains(&float.trunc()).then_some(float as u64)
}

fn float_to_signed(float: f64, to: Scalar) -> Option<i64> {
    let limit = to.sign_bit() as f64;
    (-limit..limit).contains(&float.trunc()).then_some(float as i64)
}

/// A 64-bit integer would round twice on its way through `f64` to `f32`.
fn nearest(integer: i128, to: Scalar) -> f64 {
    if to == Scalar::Float(32) { f64::from(integer as f32) } else { integer as f64 }
}

fn width_changes(module: &Module, op: Op) -> Result<(), String> {
    let scalars: Vec<_> = module
        .operand_values(op)
        .chain(module.results(op))
        .map(|value| module.lane_scalar(module.type_of(value)))
        .collect();
    rule(scalars[0].is_none() || scalars[0] != scalars[1], "`result` must have another width than `operand`")
}

fn size_stays(module: &Module, op: Bitcast) -> Result<(), String> {
    let types = [op.operand(module), op.result(module)].map(|value| module.type_of(value));
    match types.map(|ty| module.lane_scalar(ty).map(|scalar| u64::from(scalar.width()) * u64::from(module.lanes(ty)))) {
        [Some(from), Some(to)] if from != to => {
            Err(format!("`result` must have the {from} bits of `operand`, not {to}"))
        }
        _ => Ok(()),
    }
}
