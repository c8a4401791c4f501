//! Comparisons, and ops on Booleans.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, SameButForSign(operand1, operand2), BoolPerLane(operand1, result)),
    arguments(operand1: IntLike, operand2: IntLike),
    results(result: BoolLike),
    assembly_format = "operands `:` type($operand1) attr-dict",
)]
struct IntCompare;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, AllTypesMatch(operand1, operand2), BoolPerLane(operand1, result)),
    arguments(operand1: FloatLike, operand2: FloatLike),
    results(result: BoolLike),
    assembly_format = "operands `:` type($operand1) attr-dict",
)]
struct FloatCompare;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, BoolPerLane(operand, result)),
    arguments(operand: FloatLike),
    results(result: BoolLike),
    assembly_format = "operands `:` type($operand) attr-dict",
)]
struct FloatTest;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, AllTypesMatch(result, operand)),
    arguments(operand: BoolLike),
    results(result: BoolLike),
    assembly_format = "operands `:` type($result) attr-dict",
)]
struct BoolUnary;

#[op_family(
    prefix = "spirv",
    traits(Pure, Speculatable, AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: BoolLike, operand2: BoolLike),
    results(result: BoolLike),
    assembly_format = "operands `:` type($result) attr-dict",
)]
struct BoolBinary;

#[op_family(family = Core, traits(Pure, Speculatable), arguments(vector: AnyVectorOf<Bool>), results(result: Bool))]
struct Quantifier;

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
        traits(Pure, Speculatable, AllTypesMatch(result, true_value, false_value)),
        arguments(condition: BoolLike, true_value: Object, false_value: Object),
        results(result: Object),
        assembly_format = "operands attr-dict `:` type($condition) `,` type($result)",
        verify = condition_fits,
        needs = select_needs,
        eval = |condition: bool, a: u64, b: u64| if condition { a } else { b },
    )]
    pub struct Select;

    /// Whether some component is true.
    #[op(family = Quantifier, opcode = 154)]
    pub struct Any;
    /// Whether every component is true.
    #[op(family = Quantifier, opcode = 155)]
    pub struct All;

    /// Whether a float is neither infinite nor NaN.
    #[op(family = FloatTest, opcode = 158, availability(capabilities(Kernel)))]
    pub struct IsFinite;
    /// Whether a float is finite, and neither zero nor denormal.
    #[op(family = FloatTest, opcode = 159, availability(capabilities(Kernel)))]
    pub struct IsNormal;
    /// Whether the sign bit of a float is set, even in a zero or a NaN.
    #[op(family = FloatTest, opcode = 160, availability(capabilities(Kernel)))]
    pub struct SignBitSet;
    /// An older spelling of `FOrdNotEqual`.
    #[op(
        family = FloatCompare, opcode = 161, traits(Commutative),
        availability(max_version = V1_5, capabilities(Kernel)),
    )]
    pub struct LessOrGreater;
    /// Whether neither float is NaN.
    #[op(family = FloatCompare, opcode = 162, traits(Commutative), availability(capabilities(Kernel)))]
    pub struct Ordered;
    /// Whether either float is NaN.
    #[op(family = FloatCompare, opcode = 163, traits(Commutative), availability(capabilities(Kernel)))]
    pub struct Unordered;
}

fn unordered(a: f64, b: f64) -> bool {
    a.is_nan() || b.is_nan()
}

fn condition_fits(module: &Module, op: Select) -> Result<(), String> {
    let [condition, result] = [op.condition(module), op.result(module)].map(|value| module.type_of(value));
    let fits = module.type_is::<Bool>(condition) || module.same_shape(condition, result);
    rule(fits, "`condition` must be a scalar or have as many components as `result`")
}

fn select_needs(module: &Module, op: Select) -> Vec<Availability> {
    let [condition, result] = [op.condition(module), op.result(module)].map(|value| module.type_of(value));
    if AnyPointer::accepts(module, result) {
        let needs = Availability::any_of(&[Capability::VariablePointersStorageBuffer, Capability::Addresses]);
        if PhysicalPointer::accepts(module, result) { Vec::new() } else { vec![needs] }
    } else if Either::<Sampler, Either<ImageType, SampledImageType>>::accepts(module, result)
        && has_extension(module, "SPV_NV_bindless_texture")
    {
        Vec::new()
    } else if !Simple::accepts(module, result) || !module.same_shape(condition, result) {
        vec![Availability::since(Version::V1_4)]
    } else {
        Vec::new()
    }
}
