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
    /// `FSign`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 6, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct FSign;
    /// `SSign`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 7, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct SSign;
    /// `Fract`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 10, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Fract;
    /// `Radians`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 11, traits(UncheckedTypes), arguments(degrees: AnyType), results(result: AnyType))]
    pub struct Radians;
    /// `Degrees`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 12, traits(UncheckedTypes), arguments(radians: AnyType), results(result: AnyType))]
    pub struct Degrees;
    /// `Asinh`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 22, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Asinh;
    /// `Acosh`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 23, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Acosh;
    /// `Atanh`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 24, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Atanh;
    /// `Determinant`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 33, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Determinant;
    /// `MatrixInverse`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 34, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct MatrixInverse;
    /// `Modf`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 35, traits(UncheckedTypes), arguments(x: AnyType, i: AnyType), results(result: AnyType))]
    pub struct Modf;
    /// `ModfStruct`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 36, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct ModfStruct;
    /// `FClamp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 43, traits(UncheckedTypes), arguments(x: AnyType, min_val: AnyType, max_val: AnyType), results(result: AnyType))]
    pub struct FClamp;
    /// `UClamp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 44, traits(UncheckedTypes), arguments(x: AnyType, min_val: AnyType, max_val: AnyType), results(result: AnyType))]
    pub struct UClamp;
    /// `SClamp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 45, traits(UncheckedTypes), arguments(x: AnyType, min_val: AnyType, max_val: AnyType), results(result: AnyType))]
    pub struct SClamp;
    /// `FMix`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 46, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, a: AnyType), results(result: AnyType))]
    pub struct FMix;
    /// `IMix`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 47, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, a: AnyType), results(result: AnyType))]
    pub struct IMix;
    /// `Step`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 48, traits(UncheckedTypes), arguments(edge: AnyType, x: AnyType), results(result: AnyType))]
    pub struct Step;
    /// `SmoothStep`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 49, traits(UncheckedTypes), arguments(edge0: AnyType, edge1: AnyType, x: AnyType), results(result: AnyType))]
    pub struct SmoothStep;
    /// `Frexp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 51, traits(UncheckedTypes), arguments(x: AnyType, exp: AnyType), results(result: AnyType))]
    pub struct Frexp;
    /// `FrexpStruct`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 52, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct FrexpStruct;
    /// `Ldexp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 53, traits(UncheckedTypes), arguments(x: AnyType, exp: AnyType), results(result: AnyType))]
    pub struct Ldexp;
    /// `PackSnorm4x8`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 54, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct PackSnorm4x8;
    /// `PackUnorm4x8`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 55, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct PackUnorm4x8;
    /// `PackSnorm2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 56, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct PackSnorm2x16;
    /// `PackUnorm2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 57, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct PackUnorm2x16;
    /// `PackHalf2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 58, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct PackHalf2x16;
    /// `PackDouble2x32`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 59, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType), availability(capabilities(Float64)))]
    pub struct PackDouble2x32;
    /// `UnpackSnorm2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 60, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct UnpackSnorm2x16;
    /// `UnpackUnorm2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 61, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct UnpackUnorm2x16;
    /// `UnpackHalf2x16`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 62, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType))]
    pub struct UnpackHalf2x16;
    /// `UnpackSnorm4x8`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 63, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct UnpackSnorm4x8;
    /// `UnpackUnorm4x8`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 64, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct UnpackUnorm4x8;
    /// `UnpackDouble2x32`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 65, traits(UncheckedTypes), arguments(v: AnyType), results(result: AnyType), availability(capabilities(Float64)))]
    pub struct UnpackDouble2x32;
    /// `Length`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 66, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Length;
    /// `Distance`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 67, traits(UncheckedTypes), arguments(p0: AnyType, p1: AnyType), results(result: AnyType))]
    pub struct Distance;
    /// `Cross`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 68, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct Cross;
    /// `Normalize`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 69, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct Normalize;
    /// `FaceForward`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 70, traits(UncheckedTypes), arguments(n: AnyType, i: AnyType, nref: AnyType), results(result: AnyType))]
    pub struct FaceForward;
    /// `Reflect`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 71, traits(UncheckedTypes), arguments(i: AnyType, n: AnyType), results(result: AnyType))]
    pub struct Reflect;
    /// `Refract`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 72, traits(UncheckedTypes), arguments(i: AnyType, n: AnyType, eta: AnyType), results(result: AnyType))]
    pub struct Refract;
    /// `FindSMsb`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 74, traits(UncheckedTypes), arguments(value: AnyType), results(result: AnyType))]
    pub struct FindSMsb;
    /// `InterpolateAtCentroid`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 76, traits(UncheckedTypes), arguments(interpolant: AnyType), results(result: AnyType), availability(capabilities(InterpolationFunction)))]
    pub struct InterpolateAtCentroid;
    /// `InterpolateAtSample`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 77, traits(UncheckedTypes), arguments(interpolant: AnyType, sample: AnyType), results(result: AnyType), availability(capabilities(InterpolationFunction)))]
    pub struct InterpolateAtSample;
    /// `InterpolateAtOffset`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 78, traits(UncheckedTypes), arguments(interpolant: AnyType, offset: AnyType), results(result: AnyType), availability(capabilities(InterpolationFunction)))]
    pub struct InterpolateAtOffset;
    /// `NClamp`.
    #[op(prefix = "spirv.GL", extended_set = "GLSL.std.450", opcode = 81, traits(UncheckedTypes), arguments(x: AnyType, min_val: AnyType, max_val: AnyType), results(result: AnyType))]
    pub struct NClamp;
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
