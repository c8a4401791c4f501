//! Comparisons, and ops on Booleans.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(Pure, SameButForSign(operand1, operand2), BoolPerLane(operand1, result)),
    arguments(operand1: IntLike, operand2: IntLike),
    results(result: BoolLike),
    assembly_format = "operands attr-dict `:` type($operand1)",
)]
struct IntCompare;

#[op_family(
    prefix = "spirv",
    traits(Pure, AllTypesMatch(operand1, operand2), BoolPerLane(operand1, result)),
    arguments(operand1: FloatLike, operand2: FloatLike),
    results(result: BoolLike),
    assembly_format = "operands attr-dict `:` type($operand1)",
)]
struct FloatCompare;

#[op_family(
    prefix = "spirv",
    traits(Pure, BoolPerLane(operand, result)),
    arguments(operand: FloatLike),
    results(result: BoolLike),
    assembly_format = "operands attr-dict `:` type($operand)",
)]
struct FloatTest;

#[op_family(
    prefix = "spirv",
    traits(Pure, AllTypesMatch(result, operand)),
    arguments(operand: BoolLike),
    results(result: BoolLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct BoolUnary;

#[op_family(
    prefix = "spirv",
    traits(Pure, AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: BoolLike, operand2: BoolLike),
    results(result: BoolLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct BoolBinary;

#[dialect]
mod declared {
    use super::*;

    /// Whether a float is NaN.
    #[op(family = FloatTest, opcode = 156, eval = f64::is_nan)]
    pub struct IsNan;
    /// Whether a float is infinite.
    #[op(family = FloatTest, opcode = 157, eval = f64::is_infinite)]
    pub struct IsInf;

    /// Whether two Booleans are equal.
    #[op(family = BoolBinary, opcode = 164, traits(Commutative), eval = |a: bool, b: bool| a == b)]
    pub struct LogicalEqual;
    /// Whether two Booleans differ.
    #[op(family = BoolBinary, opcode = 165, traits(Commutative), eval = |a: bool, b: bool| a != b)]
    pub struct LogicalNotEqual;
    /// Whether either is true.
    #[op(family = BoolBinary, opcode = 166, traits(Commutative), eval = |a: bool, b: bool| a || b)]
    pub struct LogicalOr;
    /// Whether both are true.
    #[op(family = BoolBinary, opcode = 167, traits(Commutative), eval = |a: bool, b: bool| a && b)]
    pub struct LogicalAnd;
    /// Whether it is false.
    #[op(family = BoolUnary, opcode = 168, eval = |a: bool| !a)]
    pub struct LogicalNot;

    /// `==` on integers.
    #[op(family = IntCompare, opcode = 170, traits(Commutative), eval = |a: u64, b: u64| a == b)]
    pub struct IEqual;
    /// `!=` on integers.
    #[op(family = IntCompare, opcode = 171, traits(Commutative), eval = |a: u64, b: u64| a != b)]
    pub struct INotEqual;
    /// Unsigned `>`.
    #[op(family = IntCompare, opcode = 172, eval = |a: u64, b: u64| a > b)]
    pub struct UGreaterThan;
    /// Signed `>`.
    #[op(family = IntCompare, opcode = 173, eval = |a: i64, b: i64| a > b)]
    pub struct SGreaterThan;
    /// Unsigned `>=`.
    #[op(family = IntCompare, opcode = 174, eval = |a: u64, b: u64| a >= b)]
    pub struct UGreaterThanEqual;
    /// Signed `>=`.
    #[op(family = IntCompare, opcode = 175, eval = |a: i64, b: i64| a >= b)]
    pub struct SGreaterThanEqual;
    /// Unsigned `<`.
    #[op(family = IntCompare, opcode = 176, eval = |a: u64, b: u64| a < b)]
    pub struct ULessThan;
    /// Signed `<`.
    #[op(family = IntCompare, opcode = 177, eval = |a: i64, b: i64| a < b)]
    pub struct SLessThan;
    /// Unsigned `<=`.
    #[op(family = IntCompare, opcode = 178, eval = |a: u64, b: u64| a <= b)]
    pub struct ULessThanEqual;
    /// Signed `<=`.
    #[op(family = IntCompare, opcode = 179, eval = |a: i64, b: i64| a <= b)]
    pub struct SLessThanEqual;

    /// `==`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 180, traits(Commutative), eval = |a: f64, b: f64| a == b)]
    pub struct FOrdEqual;
    /// `==`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 181, traits(Commutative), eval = |a: f64, b: f64| a == b || unordered(a, b))]
    pub struct FUnordEqual;
    /// `!=`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 182, traits(Commutative), eval = |a: f64, b: f64| a != b && !unordered(a, b))]
    pub struct FOrdNotEqual;
    /// `!=`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 183, traits(Commutative), eval = |a: f64, b: f64| a != b)]
    pub struct FUnordNotEqual;
    /// `>`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 186, eval = |a: f64, b: f64| a > b)]
    pub struct FOrdGreaterThan;
    /// `>`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 187, eval = |a: f64, b: f64| a > b || unordered(a, b))]
    pub struct FUnordGreaterThan;
    /// `>=`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 190, eval = |a: f64, b: f64| a >= b)]
    pub struct FOrdGreaterThanEqual;
    /// `>=`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 191, eval = |a: f64, b: f64| a >= b || unordered(a, b))]
    pub struct FUnordGreaterThanEqual;
    /// `<`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 184, eval = |a: f64, b: f64| a < b)]
    pub struct FOrdLessThan;
    /// `<`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 185, eval = |a: f64, b: f64| a < b || unordered(a, b))]
    pub struct FUnordLessThan;
    /// `<=`, and false for a NaN.
    #[op(family = FloatCompare, opcode = 188, eval = |a: f64, b: f64| a <= b)]
    pub struct FOrdLessThanEqual;
    /// `<=`, and true for a NaN.
    #[op(family = FloatCompare, opcode = 189, eval = |a: f64, b: f64| a <= b || unordered(a, b))]
    pub struct FUnordLessThanEqual;

    /// One of two values. A vector condition chooses for each component.
    #[op(
        name = "spirv.Select",
        opcode = 169,
        traits(Pure, AllTypesMatch(result, true_value, false_value)),
        arguments(condition: BoolLike, true_value: NonVoid, false_value: NonVoid),
        results(result: NonVoid),
        assembly_format = "operands attr-dict `:` type($condition) `,` type($result)",
        verify = condition_fits,
        needs = select_needs,
        eval = |condition: bool, a: u64, b: u64| if condition { a } else { b },
    )]
    pub struct Select;
}

fn unordered(a: f64, b: f64) -> bool {
    a.is_nan() || b.is_nan()
}

fn condition_fits(module: &Module, op: Select) -> Result<(), String> {
    let [condition, result] =
        [op.condition(module), op.result(module)].map(|value| module.lanes(module.type_of(value)));
    rule(condition == 1 || condition == result, "`condition` must be a scalar or have as many components as `result`")
}

fn select_needs(module: &Module, op: Select) -> Vec<Availability> {
    let [condition, result] = [op.condition(module), op.result(module)].map(|value| module.type_of(value));
    if module.type_is::<Pointer>(result) {
        vec![Availability::any_of(&[Capability::VariablePointersStorageBuffer, Capability::Addresses])]
    } else if module.lane_scalar(result).is_none() || module.lanes(condition) != module.lanes(result) {
        vec![Availability::since(Version::V1_4)]
    } else {
        Vec::new()
    }
}
