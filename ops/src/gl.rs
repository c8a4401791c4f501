//! The extended instruction set GLSL.std.450.

use crate::vocabulary::*;

pub use declared::*;

type NarrowFloat = ScalarOrVector<Either<FloatOfWidth<16>, FloatOfWidth<32>>>;

#[op_family(
    family = Core, prefix = "spirv.GL", extended_set = "GLSL.std.450", traits(Pure, Speculatable),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct Glsl;

#[op_family(
    family = Glsl, traits(AllTypesMatch(result, operand)), arguments(operand: FloatLike), results(result: FloatLike),
    assembly_format = "$operand `:` type($result) attr-dict",
)]
struct FloatUnary;

#[op_family(
    family = Glsl, traits(AllTypesMatch(result, operand1, operand2)),
    arguments(operand1: FloatLike, operand2: FloatLike), results(result: FloatLike),
)]
struct FloatBinary;

#[op_family(
    family = Glsl, traits(AllTypesMatch(result, x, y, z)), arguments(x: FloatLike, y: FloatLike, z: FloatLike),
    results(result: FloatLike),
)]
struct FloatTernary;

#[op_family(family = FloatUnary, arguments(operand: NarrowFloat), results(result: NarrowFloat))]
struct NarrowUnary;

#[op_family(
    family = FloatBinary, arguments(operand1: NarrowFloat, operand2: NarrowFloat), results(result: NarrowFloat),
)]
struct NarrowBinary;

#[op_family(family = IntUnary, prefix = "spirv.GL", extended_set = "GLSL.std.450")]
struct GlIntUnary;

#[op_family(family = IntBinary, prefix = "spirv.GL", extended_set = "GLSL.std.450")]
struct GlIntBinary;

#[op_family(
    family = Glsl, traits(SameButForSign(result, x, y, z)), arguments(x: IntLike, y: IntLike, z: IntLike),
    results(result: IntLike),
)]
struct IntTernary;

#[op_family(family = Glsl, assembly_format = "attr-dict $operand `:` type($operand) `->` type($result)")]
struct Reshape;

#[op_family(family = Reshape, arguments(operand: VectorOf<Float32, 2>), results(result: Int32))]
struct Pack;

#[op_family(family = Reshape, arguments(operand: Int32), results(result: VectorOf<Float32, 2>))]
struct Unpack;

#[op_family(
    family = Glsl, results(result: Float), assembly_format = "operands attr-dict `:` type(operands) `->` type($result)",
)]
struct Measure;

#[op_family(
    family = Core, prefix = "spirv.GL", extended_set = "GLSL.std.450", traits(AllTypesMatch(result, x)),
    results(result: FloatLike),
)]
struct Split;

#[op_family(
    family = Core, prefix = "spirv.GL", extended_set = "GLSL.std.450", traits(PointsTo(interpolant, result)),
    results(result: FloatLike), availability(capabilities(InterpolationFunction)), verify = is_single_precision,
)]
struct Interpolate;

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
    #[op(family = GlIntUnary, opcode = 5, eval = i64::wrapping_abs)]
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
    #[op(
        family = NarrowBinary, opcode = 26,
        eval = |x: f64, y: f64| unless(x < 0.0 || x == 0.0 && y <= 0.0, x.powf(y)),
    )]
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
    #[op(family = GlIntBinary, opcode = 38, traits(Commutative), eval = u64::min)]
    pub struct UMin;
    /// The lesser signed integer.
    #[op(family = GlIntBinary, opcode = 39, traits(Commutative), eval = i64::min)]
    pub struct SMin;
    /// The greater float. Undefined for a NaN.
    #[op(family = FloatBinary, opcode = 40, eval = |x: f64, y: f64| unless(x.is_nan() || y.is_nan(), greater(x, y)))]
    pub struct FMax;
    /// The greater unsigned integer.
    #[op(family = GlIntBinary, opcode = 41, traits(Commutative), eval = u64::max)]
    pub struct UMax;
    /// The greater signed integer.
    #[op(family = GlIntBinary, opcode = 42, traits(Commutative), eval = i64::max)]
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
    #[op(family = GlIntUnary, opcode = 73, eval = |x: u64| if x == 0 { -1 } else { i64::from(x.trailing_zeros()) })]
    pub struct FindILsb;
    /// The index of the highest bit that is set, or -1.
    #[op(
        family = GlIntUnary, opcode = 75, arguments(operand: Int32Like),
        eval = |x: u64| 63 - i64::from(x.leading_zeros()),
    )]
    pub struct FindUMsb;

    /// The index of the highest bit that differs from the sign, or -1.
    #[op(family = GlIntUnary, opcode = 74, arguments(operand: Int32Like))]
    pub struct FindSMsb;

    /// 1, 0 or -1, by the sign of a float.
    #[op(family = FloatUnary, opcode = 6)]
    pub struct FSign;
    /// 1, 0 or -1, by the sign of an integer.
    #[op(family = GlIntUnary, opcode = 7)]
    pub struct SSign;
    /// The operand less its floor.
    #[op(family = FloatUnary, opcode = 10)]
    pub struct Fract;
    /// Degrees as radians.
    #[op(family = NarrowUnary, opcode = 11)]
    pub struct Radians;
    /// Radians as degrees.
    #[op(family = NarrowUnary, opcode = 12)]
    pub struct Degrees;
    /// The inverse hyperbolic sine.
    #[op(family = NarrowUnary, opcode = 22)]
    pub struct Asinh;
    /// The inverse hyperbolic cosine. Undefined below 1.
    #[op(family = NarrowUnary, opcode = 23)]
    pub struct Acosh;
    /// The inverse hyperbolic tangent. Undefined unless it is strictly between -1 and 1.
    #[op(family = NarrowUnary, opcode = 24)]
    pub struct Atanh;

    /// The float `x`, kept from `y` to `z`. Undefined if `y > z`.
    #[op(family = FloatTernary, opcode = 43)]
    pub struct FClamp;
    /// An `FClamp` by `NMax` and `NMin`, so that a NaN gives `y`.
    #[op(family = FloatTernary, opcode = 81)]
    pub struct NClamp;
    /// The unsigned `x`, kept from `y` to `z`. Undefined if `y > z`.
    #[op(family = IntTernary, opcode = 44)]
    pub struct UClamp;
    /// The signed `x`, kept from `y` to `z`. Undefined if `y > z`.
    #[op(family = IntTernary, opcode = 45)]
    pub struct SClamp;
    /// `x * (1 - z) + y * z`.
    #[op(
        family = FloatTernary, opcode = 46,
        assembly_format = "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $z `:` type($z) `->` type($result)",
    )]
    pub struct FMix;
    /// A number that the set reserves and gives no meaning.
    #[op(family = IntTernary, opcode = 47)]
    pub struct IMix;
    /// 0 if `operand2` is below `operand1`, and otherwise 1.
    #[op(family = FloatBinary, opcode = 48)]
    pub struct Step;
    /// Eases from 0 to 1 as `z` goes from `x` to `y`.
    #[op(family = FloatTernary, opcode = 49)]
    pub struct SmoothStep;

    /// The fraction of `x`. Stores the whole part. Prefer `ModfStruct`.
    #[op(family = Split, opcode = 35, traits(PointsTo(whole, x)), arguments(x: FloatLike, whole: AnyPointer))]
    pub struct Modf;
    /// The fraction and the whole part, both with the sign of the operand.
    #[op(
        family = Reshape, opcode = 36, traits(PairOf(operand, result)), arguments(operand: FloatLike),
        results(result: Struct),
    )]
    pub struct ModfStruct;
    /// The significand of `x`, from 0.5 up to 1. Stores the power of 2. Prefer `FrexpStruct`.
    #[op(family = Split, opcode = 51, arguments(x: FloatLike, exponent: PointerTo<IntLike>), verify = exponent_fits)]
    pub struct Frexp;
    /// The significand, from 0.5 up to 1, and the power of 2.
    #[op(family = Reshape, opcode = 52, arguments(operand: FloatLike), results(result: Struct), verify = parts_fit)]
    pub struct FrexpStruct;
    /// `x` times a power of 2.
    #[op(
        family = Glsl, opcode = 53, traits(AllTypesMatch(result, x), SameLanes(x, exponent)),
        arguments(x: FloatLike, exponent: IntLike), results(result: FloatLike),
        assembly_format = "attr-dict $x `:` type($x) `,` $exponent `:` type($exponent) `->` type($result)",
    )]
    pub struct Ldexp;

    /// Four floats from -1 to 1 as bytes, the first lowest.
    #[op(family = Pack, opcode = 54, arguments(operand: VectorOf<Float32, 4>))]
    pub struct PackSnorm4x8;
    /// Four floats from 0 to 1 as bytes, the first lowest.
    #[op(family = Pack, opcode = 55, arguments(operand: VectorOf<Float32, 4>))]
    pub struct PackUnorm4x8;
    /// Two floats from -1 to 1 as 16-bit integers, the first lowest.
    #[op(family = Pack, opcode = 56)]
    pub struct PackSnorm2x16;
    /// Two floats from 0 to 1 as 16-bit integers, the first lowest.
    #[op(family = Pack, opcode = 57)]
    pub struct PackUnorm2x16;
    /// Two floats as 16-bit floats, the first lowest.
    #[op(family = Pack, opcode = 58)]
    pub struct PackHalf2x16;
    /// The 64-bit float with these bits, low word first.
    #[op(
        family = Pack, opcode = 59, arguments(operand: VectorOf<Int32, 2>), results(result: FloatOfWidth<64>),
        availability(capabilities(Float64)),
    )]
    pub struct PackDouble2x32;
    /// Undoes `PackSnorm2x16`.
    #[op(family = Unpack, opcode = 60)]
    pub struct UnpackSnorm2x16;
    /// Undoes `PackUnorm2x16`.
    #[op(family = Unpack, opcode = 61)]
    pub struct UnpackUnorm2x16;
    /// Undoes `PackHalf2x16`.
    #[op(family = Unpack, opcode = 62)]
    pub struct UnpackHalf2x16;
    /// Undoes `PackSnorm4x8`.
    #[op(family = Unpack, opcode = 63, results(result: VectorOf<Float32, 4>))]
    pub struct UnpackSnorm4x8;
    /// Undoes `PackUnorm4x8`.
    #[op(family = Unpack, opcode = 64, results(result: VectorOf<Float32, 4>))]
    pub struct UnpackUnorm4x8;
    /// Undoes `PackDouble2x32`.
    #[op(
        family = Unpack, opcode = 65, arguments(operand: FloatOfWidth<64>), results(result: VectorOf<Int32, 2>),
        availability(capabilities(Float64)),
    )]
    pub struct UnpackDouble2x32;

    /// The determinant.
    #[op(family = Measure, opcode = 33, traits(ComponentOf(operand, result)), arguments(operand: SquareMatrix))]
    pub struct Determinant;
    /// The inverse. Undefined for a singular matrix.
    #[op(family = FloatUnary, opcode = 34, arguments(operand: SquareMatrix), results(result: SquareMatrix))]
    pub struct MatrixInverse;
    /// The Euclidean length.
    #[op(family = Measure, opcode = 66, traits(ComponentOf(operand, result)), arguments(operand: FloatLike))]
    pub struct Length;
    /// The length of the difference.
    #[op(
        family = Measure, opcode = 67, traits(AllTypesMatch(p0, p1), ComponentOf(p0, result)),
        arguments(p0: FloatLike, p1: FloatLike),
    )]
    pub struct Distance;
    /// The cross product.
    #[op(family = FloatBinary, opcode = 68, results(result: VectorOf<Float, 3>))]
    pub struct Cross;
    /// The vector of length 1 in the same direction.
    #[op(family = FloatUnary, opcode = 69)]
    pub struct Normalize;
    /// `x` if the dot product of `y` and `z` is negative, and otherwise `-x`.
    #[op(family = FloatTernary, opcode = 70)]
    pub struct FaceForward;
    /// The direction `operand1` after it bounces off a surface whose normal is `operand2`.
    #[op(family = FloatBinary, opcode = 71)]
    pub struct Reflect;
    /// The direction after it enters a surface, where `eta` is the ratio of the indices of refraction.
    #[op(
        family = Glsl, opcode = 72, traits(AllTypesMatch(result, incident, normal)),
        arguments(incident: FloatLike, normal: FloatLike, eta: Float), results(result: FloatLike),
        assembly_format = "operands attr-dict `:` type(operands) `->` type($result)",
    )]
    pub struct Refract;

    /// An input, at a point inside both the fragment and its primitive.
    #[op(family = Interpolate, opcode = 76, arguments(interpolant: InputPointer))]
    pub struct InterpolateAtCentroid;
    /// An input, at one sample of the fragment.
    #[op(family = Interpolate, opcode = 77, arguments(interpolant: InputPointer, sample: Int32))]
    pub struct InterpolateAtSample;
    /// An input, at an offset from the centre of the fragment.
    #[op(family = Interpolate, opcode = 78, arguments(interpolant: InputPointer, offset: VectorOf<Single, 2>))]
    pub struct InterpolateAtOffset;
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

/// `SPV_AMD_gpu_shader_int16` adds exponents of 16 bits.
fn check_exponent(module: &Module, float: Type, exponent: Type) -> Result<(), String> {
    let is_short = module.component_width(exponent) == Some(16) && has_extension(module, "SPV_AMD_gpu_shader_int16");
    let is_integer = Int32Like::accepts(module, exponent) || is_short && IntLike::accepts(module, exponent);
    rule(is_integer && module.same_shape(float, exponent), "the exponent must have a 32-bit integer for each component")
}

fn exponent_fits(module: &Module, op: Frexp) -> Result<(), String> {
    let exponent = module.pointee(module.type_of(op.exponent(module)));
    exponent.map_or(Ok(()), |exponent| check_exponent(module, result_type(module, op.op), exponent))
}

fn parts_fit(module: &Module, op: FrexpStruct) -> Result<(), String> {
    let float = module.type_of(op.operand(module));
    match module.type_as::<Struct>(result_type(module, op.op)).map(|fields| fields.members).as_deref() {
        Some(&[significand, exponent]) if significand == float => check_exponent(module, float, exponent),
        _ => Err("`result` must hold the type of `operand` and then an exponent".to_owned()),
    }
}
