//! Arithmetic on integers, floats, vectors and matrices.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = IntUnary, arguments(operand: Ints), results(result: Ints),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct IntNegation;

#[op_family(
    family = Unary, arguments(operand: Floats), results(result: Floats),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatNegation;

#[op_family(family = IntBinary, arguments(operand1: Ints, operand2: Ints), results(result: Ints))]
struct IntArithmetic;

#[op_family(family = Binary, arguments(operand1: Floats, operand2: Floats), results(result: Floats))]
struct FloatArithmetic;

#[op_family(family = Binary, arguments(operand1: FloatLike, operand2: FloatLike), results(result: FloatLike))]
struct FloatBinary;

/// A divisor of zero is undefined behaviour, so no division of integers is `Speculatable`.
#[op_family(prefix = "spirv", traits(Pure), assembly_format = "operands attr-dict `:` type($result)")]
struct Division;

#[op_family(
    family = Division, traits(AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: UIntLike, operand2: UIntLike), results(result: UIntLike),
)]
struct UnsignedDivision;

#[op_family(
    family = Division, traits(SameButForSign(result, operand1, operand2)),
    arguments(operand1: IntLike, operand2: IntLike), results(result: IntLike),
)]
struct SignedDivision;

#[op_family(
    family = Core, traits(Pure, Speculatable), availability(capabilities(Matrix)),
    assembly_format = "operands attr-dict `:` type(operands) `->` type($result)", verify = shapes_multiply,
)]
struct Product;

#[op_family(
    family = Core, traits(Pure, Speculatable, AllTypesMatch(operand1, operand2), PairOf(operand1, result)),
    arguments(operand1: UIntLike, operand2: UIntLike), results(result: Struct),
    assembly_format = "attr-dict operands `:` type($result)",
)]
struct Widening;

#[op_family(
    family = Core, traits(Pure, Speculatable, SameButForSign(vector1, vector2)),
    arguments(vector1: IntLike, vector2: IntLike, format: Optional<PackedVectorFormat>), results(result: Integer),
    availability(min_version = V1_6, extensions(SPV_KHR_integer_dot_product), capabilities(DotProduct)),
    assembly_format = "operands attr-dict `:` type($vector1) `->` type($result)", verify = dot_inputs_fit,
    needs = dot_needs,
)]
struct IntDot;

#[op_family(
    family = IntDot, traits(AllTypesMatch(result, accumulator)),
    arguments(vector1: IntLike, vector2: IntLike, accumulator: Integer, format: Optional<PackedVectorFormat>),
)]
struct IntDotAdd;

#[dialect]
mod declared {
    use super::*;

    /// Subtracts from zero, wrapping.
    #[op(family = IntNegation, opcode = 126, eval = u64::wrapping_neg)]
    pub struct SNegate;
    /// Adds, wrapping.
    #[op(family = IntArithmetic, opcode = 128, traits(Commutative), eval = u64::wrapping_add)]
    pub struct IAdd;
    /// Subtracts, wrapping.
    #[op(family = IntArithmetic, opcode = 130, eval = u64::wrapping_sub)]
    pub struct ISub;
    /// Multiplies, wrapping.
    #[op(
        family = IntArithmetic, opcode = 132, traits(Commutative), results(result: Factor<Integer>),
        eval = u64::wrapping_mul,
    )]
    pub struct IMul;
    /// Divides as unsigned. Undefined for a zero divisor.
    #[op(
        family = UnsignedDivision, opcode = 134, arguments(operand1: UInts, operand2: UInts), results(result: UInts),
        eval = u64::checked_div,
    )]
    pub struct UDiv;
    /// Divides as signed, towards zero. Undefined for a zero divisor and on overflow.
    #[op(
        family = SignedDivision, opcode = 135, arguments(operand1: Ints, operand2: Ints), results(result: Ints),
        eval = |a: Number, b: i64| divides(a, b).then(|| a.signed() / b),
    )]
    pub struct SDiv;
    /// The unsigned remainder. Undefined for a zero divisor.
    #[op(family = UnsignedDivision, opcode = 137, eval = u64::checked_rem)]
    pub struct UMod;
    /// The signed remainder, with the sign of `operand1`. Undefined where `SDiv` is.
    #[op(family = SignedDivision, opcode = 138, eval = |a: Number, b: i64| divides(a, b).then(|| a.signed() % b))]
    pub struct SRem;
    /// The signed remainder, with the sign of `operand2`. Undefined where `SDiv` is.
    #[op(family = SignedDivision, opcode = 139, eval = signed_modulo)]
    pub struct SMod;

    /// Flips the sign.
    #[op(family = FloatNegation, opcode = 127, eval = |a: Number| a.bits ^ a.ty.sign_bit())]
    pub struct FNegate;
    /// Adds floats.
    #[op(family = FloatArithmetic, opcode = 129, traits(Commutative), eval = |a: f64, b: f64| a + b)]
    pub struct FAdd;
    /// Subtracts floats.
    #[op(family = FloatArithmetic, opcode = 131, eval = |a: f64, b: f64| a - b)]
    pub struct FSub;
    /// Multiplies floats.
    #[op(
        family = FloatArithmetic, opcode = 133, traits(Commutative), results(result: Factor<Float>), eval = |a: f64,
        b: f64| a * b,
    )]
    pub struct FMul;
    /// Divides floats.
    #[op(family = FloatArithmetic, opcode = 136, eval = |a: f64, b: f64| a / b)]
    pub struct FDiv;
    /// The remainder, with the sign of `operand1`. Undefined for a zero divisor.
    #[op(family = FloatBinary, opcode = 140, eval = |a: f64, b: f64| (b != 0.0).then_some(a % b))]
    pub struct FRem;

    /// The remainder, with the sign of `operand2`. Undefined for a zero divisor.
    #[op(family = FloatBinary, opcode = 141)]
    pub struct FMod;
    /// `operand1 * operand2 + operand3`, rounded once.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4427,
        traits(Pure, Speculatable, AllTypesMatch(result, operand1, operand2, operand3)),
        arguments(operand1: FloatLike, operand2: FloatLike, operand3: FloatLike), results(result: FloatLike),
        availability(min_version = None, capabilities(FMAKHR)),
        assembly_format = "operands attr-dict `:` type($result)",
    )]
    pub struct FmaKHR;

    /// The wrapped sum, and the carry.
    #[op(family = Widening, opcode = 149, traits(Commutative))]
    pub struct IAddCarry;
    /// The wrapped difference, and the borrow.
    #[op(family = Widening, opcode = 150)]
    pub struct ISubBorrow;
    /// The low and high halves of an unsigned product.
    #[op(family = Widening, opcode = 151, traits(Commutative))]
    pub struct UMulExtended;
    /// The low and high halves of a signed product.
    #[op(family = Widening, opcode = 152, traits(Commutative), arguments(operand1: IntLike, operand2: IntLike))]
    pub struct SMulExtended;

    /// Scales each component.
    #[op(
        family = Core, opcode = 142,
        traits(Pure, Speculatable, AllTypesMatch(result, vector), ComponentOf(result, scalar)),
        arguments(vector: FloatVector, scalar: Float), results(result: FloatVector),
    )]
    pub struct VectorTimesScalar;
    /// Scales each element.
    #[op(
        family = Core, opcode = 143,
        traits(Pure, Speculatable, AllTypesMatch(matrix, result), ComponentOf(matrix, scalar)),
        arguments(matrix: Either<Matrix, AnyCooperativeMatrix>, scalar: Either<Integer, Float>),
        results(result: Either<Matrix, AnyCooperativeMatrix>), availability(capabilities(Matrix)),
        assembly_format = "operands attr-dict `:` type(operands)",
    )]
    pub struct MatrixTimesScalar;
    /// A row vector times a matrix.
    #[op(
        family = Product, opcode = 144, traits(SameComponent(result, vector, matrix)),
        arguments(vector: FloatVector, matrix: Matrix), results(result: FloatVector),
    )]
    pub struct VectorTimesMatrix;
    /// A matrix times a column vector.
    #[op(
        family = Product, opcode = 145, traits(SameComponent(result, matrix, vector)),
        arguments(matrix: Matrix, vector: FloatVector), results(result: FloatVector),
    )]
    pub struct MatrixTimesVector;
    /// The product of two matrices.
    #[op(
        family = Product, opcode = 146, traits(SameComponent(result, left, right)),
        arguments(left: Matrix, right: Matrix), results(result: Matrix),
    )]
    pub struct MatrixTimesMatrix;
    /// A column vector times a row vector.
    #[op(
        family = Product, opcode = 147, traits(SameComponent(result, vector1, vector2)),
        arguments(vector1: FloatVector, vector2: FloatVector), results(result: Matrix),
    )]
    pub struct OuterProduct;
    /// The sum of the products of the components.
    #[op(
        family = Core, opcode = 148,
        traits(Pure, Speculatable, Commutative, AllTypesMatch(vector1, vector2), ComponentOf(vector1, result)),
        arguments(vector1: FloatVector, vector2: FloatVector), results(result: Float),
        assembly_format = "operands attr-dict `:` type($vector1) `->` type($result)", needs = bfloat_needs,
    )]
    pub struct Dot;

    /// The dot product of signed vectors, wrapping. With `format`, each vector is packed in an integer.
    #[op(family = IntDot, opcode = 4450)]
    pub struct SDot;
    /// The dot product of unsigned vectors, wrapping.
    #[op(family = IntDot, opcode = 4451, results(result: Unsigned<Integer>))]
    pub struct UDot;
    /// The dot product of a signed and an unsigned vector, wrapping.
    #[op(family = IntDot, opcode = 4452)]
    pub struct SUDot;
    /// Adds `SDot` to `accumulator`, saturating.
    #[op(family = IntDotAdd, opcode = 4453)]
    pub struct SDotAccSat;
    /// Adds `UDot` to `accumulator`, saturating.
    #[op(family = IntDotAdd, opcode = 4454, results(result: Unsigned<Integer>))]
    pub struct UDotAccSat;
    /// Adds `SUDot` to `accumulator`, saturating.
    #[op(family = IntDotAdd, opcode = 4455)]
    pub struct SUDotAccSat;
}

/// Whether signed division is defined.
fn divides(dividend: Number, divisor: i64) -> bool {
    divisor != 0 && !(divisor == -1 && dividend.bits == dividend.ty.sign_bit())
}

fn signed_modulo(dividend: Number, divisor: i64) -> Option<i64> {
    let remainder = divides(dividend, divisor).then(|| dividend.signed() % divisor)?;
    Some(if remainder != 0 && (remainder < 0) != (divisor < 0) { remainder + divisor } else { remainder })
}

/// A vector counts as a row or a column, whichever its place in the product calls for.
fn shapes_multiply(module: &Module, op: Op) -> Result<(), String> {
    let [left, right, result] = [operand_type(module, op, 0), operand_type(module, op, 1), result_type(module, op)];
    let shape = |ty, is_row| match module.type_as::<Matrix>(ty) {
        Some(matrix) => [lanes(module, matrix.column), matrix.count],
        None if is_row => [1, lanes(module, ty)],
        None => [lanes(module, ty), 1],
    };
    let starts_with_row = module.kind(op) == VectorTimesMatrix::KIND;
    let [rows, inner] = shape(left, starts_with_row);
    let [depth, columns] = shape(right, module.kind(op) == OuterProduct::KIND);
    rule(inner == depth, "the left operand must have a column for each row of the right one")?;
    rule(
        shape(result, starts_with_row) == [rows, columns],
        "`result` must have the rows of the left operand and the columns of the right one",
    )
}

fn bfloat_needs(module: &Module, op: Op) -> Vec<Availability> {
    match module.type_as::<Float>(result_type(module, op)).and_then(|float| float.encoding) {
        Some(crate::FPEncoding::BFloat16KHR) => vec![Availability::any_of(&[Capability::BFloat16DotProductKHR])],
        _ => Vec::new(),
    }
}

fn dot_inputs_fit(module: &Module, op: Op) -> Result<(), String> {
    let input = operand_type(module, op, 0);
    if module.type_is::<Integer>(input) {
        let has_format = matches!(module.operands(op).last(), Some(Operand::Word(_)));
        return rule(has_format && Int32::accepts(module, input), "a packed vector must have 32 bits and a `format`");
    }
    let is_unsigned = |name| UIntLike::accepts(module, module.type_of(required(module, op, name)));
    match module.kind(op) {
        UDot::KIND | UDotAccSat::KIND => {
            rule(is_unsigned("vector1") && is_unsigned("vector2"), "the components of the vectors must have no sign")?;
        }
        SUDot::KIND | SUDotAccSat::KIND => {
            rule(is_unsigned("vector2"), "the components of `vector2` must have no sign")?
        }
        _ => {}
    }
    rule(
        module.component_width(result_type(module, op)) >= module.component_width(input),
        "`result` must be at least as wide as the components of the vectors",
    )
}

fn dot_needs(module: &Module, op: Op) -> Vec<Availability> {
    let input = operand_type(module, op, 0);
    vec![Availability::any_of(match (lanes(module, input), module.component_width(input)) {
        _ if module.type_is::<Integer>(input) => &[Capability::DotProductInput4x8BitPacked],
        (4, Some(8)) => &[Capability::DotProductInput4x8Bit, Capability::DotProductInputAll],
        _ => &[Capability::DotProductInputAll],
    })]
}
