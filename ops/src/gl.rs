//! The extended instruction set GLSL.std.450.

use crate::vocabulary::*;

pub use declared::*;

type NarrowFloat = ScalarOrVector<Either<FloatOfWidth<16>, FloatOfWidth<32>>>;
type Int32 = ScalarOrVector<IntOfWidth<32>>;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, AllTypesMatch(result, operand)),
    arguments(operand: FloatLike),
    results(result: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatUnary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: FloatLike, operand2: FloatLike),
    results(result: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatBinary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, AllTypesMatch(result, operand)),
    arguments(operand: NarrowFloat),
    results(result: NarrowFloat),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct NarrowUnary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: NarrowFloat, operand2: NarrowFloat),
    results(result: NarrowFloat),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct NarrowBinary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, SameButForSign(result, operand)),
    arguments(operand: IntLike),
    results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct IntUnary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, SameButForSign(result, operand1, operand2)),
    arguments(operand1: IntLike, operand2: IntLike),
    results(result: IntLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct IntBinary;

#[op_family(
    prefix = "spirv.GL",
    extended_set = "GLSL.std.450",
    traits(Pure, AllTypesMatch(result, x, y, z)),
    arguments(x: FloatLike, y: FloatLike, z: FloatLike),
    results(result: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatTernary;

#[dialect]
mod declared {
    use super::*;

    /// The nearest whole number. The device chooses which way a half goes.
    #[op(family = FloatUnary, opcode = 1, eval = f64::round)]
    pub struct Round;
    /// The nearest whole number, and the even one for a half.
    #[op(family = FloatUnary, opcode = 2, eval = f64::round_ties_even)]
    pub struct RoundEven;
    /// Rounds towards zero.
    #[op(family = FloatUnary, opcode = 3, eval = f64::trunc)]
    pub struct Trunc;
    /// Clears the sign.
    #[op(family = FloatUnary, opcode = 4, eval = |x: Number| x.bits & !x.ty.sign_bit())]
    pub struct FAbs;
    /// The magnitude of a signed integer, wrapping.
    #[op(family = IntUnary, opcode = 5, eval = i64::wrapping_abs)]
    pub struct SAbs;
    /// Rounds down.
    #[op(family = FloatUnary, opcode = 8, eval = f64::floor)]
    pub struct Floor;
    /// Rounds up.
    #[op(family = FloatUnary, opcode = 9, eval = f64::ceil)]
    pub struct Ceil;

    /// The sine of an angle in radians.
    #[op(family = NarrowUnary, opcode = 13, eval = f64::sin)]
    pub struct Sin;
    /// The cosine of an angle in radians.
    #[op(family = NarrowUnary, opcode = 14, eval = f64::cos)]
    pub struct Cos;
    /// The tangent of an angle in radians.
    #[op(family = NarrowUnary, opcode = 15, eval = f64::tan)]
    pub struct Tan;
    /// The inverse sine. Undefined outside -1 to 1.
    #[op(family = NarrowUnary, opcode = 16, eval = |x: f64| unless(x.abs() > 1.0, x.asin()))]
    pub struct Asin;
    /// The inverse cosine. Undefined outside -1 to 1.
    #[op(family = NarrowUnary, opcode = 17, eval = |x: f64| unless(x.abs() > 1.0, x.acos()))]
    pub struct Acos;
    /// The inverse tangent.
    #[op(family = NarrowUnary, opcode = 18, eval = f64::atan)]
    pub struct Atan;
    /// The hyperbolic sine.
    #[op(family = NarrowUnary, opcode = 19, eval = f64::sinh)]
    pub struct Sinh;
    /// The hyperbolic cosine.
    #[op(family = NarrowUnary, opcode = 20, eval = f64::cosh)]
    pub struct Cosh;
    /// The hyperbolic tangent.
    #[op(family = NarrowUnary, opcode = 21, eval = f64::tanh)]
    pub struct Tanh;
    /// The angle of a point, from its y and then its x. Undefined at the origin.
    #[op(family = NarrowBinary, opcode = 25, eval = |y: f64, x: f64| unless(x == 0.0 && y == 0.0, y.atan2(x)))]
    pub struct Atan2;

    /// A power. Undefined for a negative base, and for zero to a power that isn't positive.
    #[op(family = NarrowBinary, opcode = 26, eval = |x: f64, y: f64| unless(x < 0.0 || x == 0.0 && y <= 0.0, x.powf(y)))]
    pub struct Pow;
    /// A power of e.
    #[op(family = NarrowUnary, opcode = 27, eval = f64::exp)]
    pub struct Exp;
    /// The natural logarithm. Undefined from zero down.
    #[op(family = NarrowUnary, opcode = 28, eval = |x: f64| unless(x <= 0.0, x.ln()))]
    pub struct Log;
    /// A power of 2.
    #[op(family = NarrowUnary, opcode = 29, eval = f64::exp2)]
    pub struct Exp2;
    /// The logarithm to base 2. Undefined from zero down.
    #[op(family = NarrowUnary, opcode = 30, eval = |x: f64| unless(x <= 0.0, x.log2()))]
    pub struct Log2;
    /// The square root. Undefined below zero.
    #[op(family = FloatUnary, opcode = 31, eval = |x: f64| unless(x < 0.0, x.sqrt()))]
    pub struct Sqrt;
    /// One over the square root. Undefined from zero down.
    #[op(family = FloatUnary, opcode = 32, eval = |x: f64| unless(x <= 0.0, x.sqrt().recip()))]
    pub struct InverseSqrt;

    /// The lesser float. Undefined for a NaN.
    #[op(family = FloatBinary, opcode = 37, eval = |x: f64, y: f64| unless(x.is_nan() || y.is_nan(), lesser(x, y)))]
    pub struct FMin;
    /// The lesser unsigned integer.
    #[op(family = IntBinary, opcode = 38, traits(Commutative), eval = u64::min)]
    pub struct UMin;
    /// The lesser signed integer.
    #[op(family = IntBinary, opcode = 39, traits(Commutative), eval = i64::min)]
    pub struct SMin;
    /// The greater float. Undefined for a NaN.
    #[op(family = FloatBinary, opcode = 40, eval = |x: f64, y: f64| unless(x.is_nan() || y.is_nan(), greater(x, y)))]
    pub struct FMax;
    /// The greater unsigned integer.
    #[op(family = IntBinary, opcode = 41, traits(Commutative), eval = u64::max)]
    pub struct UMax;
    /// The greater signed integer.
    #[op(family = IntBinary, opcode = 42, traits(Commutative), eval = i64::max)]
    pub struct SMax;
    /// The lesser float, or the one that isn't NaN.
    #[op(family = FloatBinary, opcode = 79, eval = lesser)]
    pub struct NMin;
    /// The greater float, or the one that isn't NaN.
    #[op(family = FloatBinary, opcode = 80, eval = greater)]
    pub struct NMax;
    /// `x * y + z`, which the device may round once or twice.
    #[op(family = FloatTernary, opcode = 50, eval = fused)]
    pub struct Fma;

    /// The index of the lowest bit that is set, or -1.
    #[op(family = IntUnary, opcode = 73, eval = |x: u64| if x == 0 { -1 } else { i64::from(x.trailing_zeros()) })]
    pub struct FindILsb;
    /// The index of the highest bit that is set, or -1.
    #[op(family = IntUnary, opcode = 75, arguments(operand: Int32), eval = |x: u64| 63 - i64::from(x.leading_zeros()))]
    pub struct FindUMsb;
}

fn unless(is_undefined: bool, result: f64) -> Option<f64> {
    (!is_undefined).then_some(result)
}

fn lesser(x: f64, y: f64) -> f64 {
    if y < x || x.is_nan() { y } else { x }
}

fn greater(x: f64, y: f64) -> f64 {
    if x < y || x.is_nan() { y } else { x }
}

fn fused(x: f64, y: f64, z: f64, ty: Scalar) -> f64 {
    if ty == Scalar::Float(32) { (x as f32).mul_add(y as f32, z as f32).into() } else { x.mul_add(y, z) }
}
