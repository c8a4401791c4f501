//! The extended instruction set OpenCL.std. Ops have the names that they have there.

use crate::vocabulary::*;

pub use declared::*;

type NumberVector = AnyVectorOf<Either<Integer, Float>>;
type WideFloat = Either<Float32, FloatOfWidth<64>>;

#[op_family(family = Core, prefix = "spirv.CL", extended_set = "OpenCL.std")]
struct OpenCl;

#[op_family(
    family = OpenCl, traits(Pure, Speculatable, AllTypesMatch(result, x)), arguments(x: FloatLike),
    results(result: FloatLike),
    assembly_format = "$x `:` type($result) attr-dict",
)]
struct FloatUnary;

#[op_family(
    family = FloatUnary, traits(AllTypesMatch(result, y)), arguments(x: FloatLike, y: FloatLike),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct FloatBinary;

#[op_family(
    family = FloatBinary, traits(AllTypesMatch(result, z)), arguments(x: FloatLike, y: FloatLike, z: FloatLike),
)]
struct FloatTernary;

#[op_family(family = FloatUnary, arguments(x: IntLike), results(result: IntLike))]
struct IntegerUnary;

#[op_family(family = FloatBinary, arguments(x: IntLike, y: IntLike), results(result: IntLike))]
struct IntegerBinary;

#[op_family(family = FloatTernary, arguments(x: IntLike, y: IntLike, z: IntLike), results(result: IntLike))]
struct IntegerTernary;

#[op_family(
    family = OpenCl, traits(Pure, Speculatable, AllTypesMatch(result, x), SameLanes(x, n)),
    arguments(x: FloatLike, n: Int32Like),
    results(result: FloatLike),
)]
struct WithExponent;

#[op_family(
    family = OpenCl, traits(AllTypesMatch(result, x), PointsTo(out, x)), arguments(x: FloatLike, out: WritablePointer),
    results(result: FloatLike),
)]
struct StoresFloat;

#[op_family(
    family = OpenCl, traits(AllTypesMatch(result, x)), arguments(x: FloatLike, out: WritablePointer),
    results(result: FloatLike), verify = out_holds_integers,
)]
struct StoresInteger;

#[op_family(
    family = OpenCl, traits(Pure, Speculatable, ComponentOf(x, result)), arguments(x: ShortFloats),
    results(result: Float),
)]
struct Norm;

#[op_family(family = Norm, traits(AllTypesMatch(x, y)), arguments(x: ShortFloats, y: ShortFloats))]
struct Gap;

#[op_family(
    family = OpenCl, traits(Pure, Speculatable, AllTypesMatch(hi, lo), SameLanes(hi, result)),
    arguments(hi: IntLike, lo: IntLike),
    results(result: IntLike), verify = width_doubles,
)]
struct Upsample;

#[op_family(
    family = OpenCl, arguments(offset: Size, p: ReadablePointer, n: u32), results(result: AnyVectorOf<Float>),
    verify = load_fits,
)]
struct LoadVector;

#[op_family(
    family = OpenCl, arguments(data: AnyVectorOf<WideFloat>, offset: Size, p: WritablePointer), results(result: Void),
    verify = pointee_fits,
)]
struct StoreVector;

#[op_family(
    family = StoreVector,
    arguments(data: AnyVectorOf<WideFloat>, offset: Size, p: WritablePointer, mode: FPRoundingMode),
)]
struct StoreRounded;

#[op_family(
    family = OpenCl, traits(Pure, Speculatable, SameComponent(result, x), SameBits(result, mask)),
    results(result: NumberVector),
    verify = lengths_are_powers_of_two,
)]
struct Shuffle;

#[dialect]
#[allow(non_camel_case_types)]
mod declared {
    use super::*;

    /// The inverse cosine.
    #[op(family = FloatUnary, opcode = 0)]
    pub struct acos;
    /// The inverse hyperbolic cosine.
    #[op(family = FloatUnary, opcode = 1)]
    pub struct acosh;
    /// The inverse cosine, over pi.
    #[op(family = FloatUnary, opcode = 2)]
    pub struct acospi;
    /// The inverse sine.
    #[op(family = FloatUnary, opcode = 3)]
    pub struct asin;
    /// The inverse hyperbolic sine.
    #[op(family = FloatUnary, opcode = 4)]
    pub struct asinh;
    /// The inverse sine, over pi.
    #[op(family = FloatUnary, opcode = 5)]
    pub struct asinpi;
    /// The inverse tangent.
    #[op(family = FloatUnary, opcode = 6)]
    pub struct atan;
    /// The inverse hyperbolic tangent.
    #[op(family = FloatUnary, opcode = 8)]
    pub struct atanh;
    /// The inverse tangent, over pi.
    #[op(family = FloatUnary, opcode = 9)]
    pub struct atanpi;
    /// The cosine.
    #[op(family = FloatUnary, opcode = 14)]
    pub struct cos;
    /// The hyperbolic cosine.
    #[op(family = FloatUnary, opcode = 15)]
    pub struct cosh;
    /// The cosine of pi times `x`.
    #[op(family = FloatUnary, opcode = 16)]
    pub struct cospi;
    /// The sine.
    #[op(family = FloatUnary, opcode = 57)]
    pub struct sin;
    /// The hyperbolic sine.
    #[op(family = FloatUnary, opcode = 59)]
    pub struct sinh;
    /// The sine of pi times `x`.
    #[op(family = FloatUnary, opcode = 60)]
    pub struct sinpi;
    /// The tangent.
    #[op(family = FloatUnary, opcode = 62)]
    pub struct tan;
    /// The hyperbolic tangent.
    #[op(family = FloatUnary, opcode = 63)]
    pub struct tanh;
    /// The tangent of pi times `x`.
    #[op(family = FloatUnary, opcode = 64)]
    pub struct tanpi;
    /// Radians as degrees.
    #[op(family = FloatUnary, opcode = 96)]
    pub struct degrees;
    /// Degrees as radians.
    #[op(family = FloatUnary, opcode = 100)]
    pub struct radians;
    /// The angle of a point, from its ordinate and then its abscissa.
    #[op(family = FloatBinary, opcode = 7)]
    pub struct atan2;
    /// `atan2`, over pi.
    #[op(family = FloatBinary, opcode = 10)]
    pub struct atan2pi;
    /// The sine. Stores the cosine.
    #[op(family = StoresFloat, opcode = 58)]
    pub struct sincos;

    /// The cube root.
    #[op(family = FloatUnary, opcode = 11)]
    pub struct cbrt;
    /// The square root.
    #[op(family = FloatUnary, opcode = 61)]
    pub struct sqrt;
    /// One over the square root.
    #[op(family = FloatUnary, opcode = 56)]
    pub struct rsqrt;
    /// A power of e.
    #[op(family = FloatUnary, opcode = 19)]
    pub struct exp;
    /// A power of 2.
    #[op(family = FloatUnary, opcode = 20)]
    pub struct exp2;
    /// A power of 10.
    #[op(family = FloatUnary, opcode = 21)]
    pub struct exp10;
    /// A power of e, less 1, accurate near zero.
    #[op(family = FloatUnary, opcode = 22)]
    pub struct expm1;
    /// The natural logarithm.
    #[op(family = FloatUnary, opcode = 37)]
    pub struct log;
    /// The logarithm to base 2.
    #[op(family = FloatUnary, opcode = 38)]
    pub struct log2;
    /// The logarithm to base 10.
    #[op(family = FloatUnary, opcode = 39)]
    pub struct log10;
    /// The natural logarithm of `1 + x`, accurate near zero.
    #[op(family = FloatUnary, opcode = 40)]
    pub struct log1p;
    /// The exponent of `x`, as a float.
    #[op(family = FloatUnary, opcode = 41)]
    pub struct logb;
    /// The error function.
    #[op(family = FloatUnary, opcode = 18)]
    pub struct erf;
    /// 1 less the error function.
    #[op(family = FloatUnary, opcode = 17)]
    pub struct erfc;
    /// The gamma function.
    #[op(family = FloatUnary, opcode = 65)]
    pub struct tgamma;
    /// The logarithm of the magnitude of the gamma function.
    #[op(family = FloatUnary, opcode = 35)]
    pub struct lgamma;
    /// `lgamma`. Stores the sign of the gamma function.
    #[op(family = StoresInteger, opcode = 36)]
    pub struct lgamma_r;
    /// `x` to the power `y`.
    #[op(family = FloatBinary, opcode = 48)]
    pub struct pow;
    /// `pow`, for an `x` that is not negative.
    #[op(family = FloatBinary, opcode = 50)]
    pub struct powr;
    /// The length of the vector of `x` and `y`, with no overflow on the way.
    #[op(family = FloatBinary, opcode = 32)]
    pub struct hypot;
    /// `x` to a whole power.
    #[op(family = WithExponent, opcode = 49)]
    pub struct pown;
    /// The `n`th root.
    #[op(family = WithExponent, opcode = 54)]
    pub struct rootn;
    /// `x` times 2 to the power `n`.
    #[op(family = WithExponent, opcode = 34)]
    pub struct ldexp;
    /// The significand, from 0.5 up to 1. Stores the power of 2.
    #[op(family = StoresInteger, opcode = 31)]
    pub struct frexp;
    /// The exponent of `x`, as an integer.
    #[op(
        family = OpenCl, opcode = 33, traits(Pure, Speculatable, SameLanes(x, result)), arguments(x: FloatLike),
        results(result: Int32Like),
    )]
    pub struct ilogb;
    /// A quiet NaN, which may carry `code`.
    #[op(
        family = OpenCl, opcode = 46, traits(Pure, Speculatable, SameBits(code, result)), arguments(code: IntLike),
        results(result: FloatLike),
    )]
    pub struct nan;

    /// Rounds up.
    #[op(family = FloatUnary, opcode = 12)]
    pub struct ceil;
    /// Rounds down.
    #[op(family = FloatUnary, opcode = 25)]
    pub struct floor;
    /// Rounds towards zero.
    #[op(family = FloatUnary, opcode = 66)]
    pub struct trunc;
    /// The nearest whole number, and the even one for a half.
    #[op(family = FloatUnary, opcode = 53)]
    pub struct rint;
    /// The nearest whole number, and the one further from zero for a half.
    #[op(family = FloatUnary, opcode = 55)]
    pub struct round;
    /// Clears the sign.
    #[op(family = FloatUnary, opcode = 23)]
    pub struct fabs;
    /// 1 or -1 by the sign, a zero for a zero, and 0 for a NaN.
    #[op(family = FloatUnary, opcode = 103)]
    pub struct sign;
    /// `x` less its floor, kept below 1. Stores the floor.
    #[op(family = StoresFloat, opcode = 30)]
    pub struct fract;
    /// The fraction, with the sign of `x`. Stores the whole part.
    #[op(family = StoresFloat, opcode = 45)]
    pub struct modf;
    /// `x` with the sign of `y`.
    #[op(family = FloatBinary, opcode = 13)]
    pub struct copysign;
    /// `x - y` if that is positive, and otherwise 0.
    #[op(family = FloatBinary, opcode = 24)]
    pub struct fdim;
    /// The greater, or the one that is not NaN.
    #[op(family = FloatBinary, opcode = 27)]
    pub struct fmax;
    /// The lesser, or the one that is not NaN.
    #[op(family = FloatBinary, opcode = 28)]
    pub struct fmin;
    /// The greater. Undefined for an infinity or a NaN.
    #[op(family = FloatBinary, opcode = 97)]
    pub struct fmax_common;
    /// The lesser. Undefined for an infinity or a NaN.
    #[op(family = FloatBinary, opcode = 98)]
    pub struct fmin_common;
    /// The one of greater magnitude.
    #[op(family = FloatBinary, opcode = 43)]
    pub struct maxmag;
    /// The one of lesser magnitude.
    #[op(family = FloatBinary, opcode = 44)]
    pub struct minmag;
    /// The remainder, with the sign of `x`.
    #[op(family = FloatBinary, opcode = 29)]
    pub struct fmod;
    /// The remainder from the nearest multiple of `y`.
    #[op(family = FloatBinary, opcode = 51)]
    pub struct remainder;
    /// The next float after `x` in the direction of `y`.
    #[op(family = FloatBinary, opcode = 47)]
    pub struct nextafter;
    /// 0 if `y` is below `x`, and otherwise 1.
    #[op(family = FloatBinary, opcode = 101)]
    pub struct step;
    /// `remainder`. Stores the sign and the low bits of the quotient.
    #[op(
        family = StoresInteger, opcode = 52, traits(AllTypesMatch(result, y)),
        arguments(x: FloatLike, y: FloatLike, out: WritablePointer),
    )]
    pub struct remquo;
    /// `x * y + z`, rounded once.
    #[op(family = FloatTernary, opcode = 26)]
    pub struct fma;
    /// `x * y + z`, as fast as the device can and with any accuracy.
    #[op(family = FloatTernary, opcode = 42)]
    pub struct mad;
    /// `x`, kept from `y` to `z`.
    #[op(family = FloatTernary, opcode = 95)]
    pub struct fclamp;
    /// `x + (y - x) * z`.
    #[op(family = FloatTernary, opcode = 99)]
    pub struct mix;
    /// Eases from 0 to 1 as `z` goes from `x` to `y`.
    #[op(family = FloatTernary, opcode = 102)]
    pub struct smoothstep;

    /// `cos`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 67)]
    pub struct half_cos;
    /// `x / y`, to about the accuracy of a 16-bit float.
    #[op(family = FloatBinary, opcode = 68)]
    pub struct half_divide;
    /// `exp`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 69)]
    pub struct half_exp;
    /// `exp2`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 70)]
    pub struct half_exp2;
    /// `exp10`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 71)]
    pub struct half_exp10;
    /// `log`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 72)]
    pub struct half_log;
    /// `log2`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 73)]
    pub struct half_log2;
    /// `log10`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 74)]
    pub struct half_log10;
    /// `powr`, to about the accuracy of a 16-bit float.
    #[op(family = FloatBinary, opcode = 75)]
    pub struct half_powr;
    /// `1 / x`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 76)]
    pub struct half_recip;
    /// `rsqrt`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 77)]
    pub struct half_rsqrt;
    /// `sin`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 78)]
    pub struct half_sin;
    /// `sqrt`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 79)]
    pub struct half_sqrt;
    /// `tan`, to about the accuracy of a 16-bit float.
    #[op(family = FloatUnary, opcode = 80)]
    pub struct half_tan;

    /// `cos`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 81)]
    pub struct native_cos;
    /// `x / y`, with whatever range and accuracy the device has for it.
    #[op(family = FloatBinary, opcode = 82)]
    pub struct native_divide;
    /// `exp`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 83)]
    pub struct native_exp;
    /// `exp2`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 84)]
    pub struct native_exp2;
    /// `exp10`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 85)]
    pub struct native_exp10;
    /// `log`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 86)]
    pub struct native_log;
    /// `log2`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 87)]
    pub struct native_log2;
    /// `log10`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 88)]
    pub struct native_log10;
    /// `powr`, with whatever range and accuracy the device has for it.
    #[op(family = FloatBinary, opcode = 89)]
    pub struct native_powr;
    /// `1 / x`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 90)]
    pub struct native_recip;
    /// `rsqrt`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 91)]
    pub struct native_rsqrt;
    /// `sin`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 92)]
    pub struct native_sin;
    /// `sqrt`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 93)]
    pub struct native_sqrt;
    /// `tan`, with whatever range and accuracy the device has for it.
    #[op(family = FloatUnary, opcode = 94)]
    pub struct native_tan;

    /// The cross product. A fourth component comes out as 0.
    #[op(family = FloatBinary, opcode = 104, results(result: Either<VectorOf<Float, 3>, VectorOf<Float, 4>>))]
    pub struct cross;
    /// The Euclidean length.
    #[op(family = Norm, opcode = 106)]
    pub struct length;
    /// The length of the difference.
    #[op(family = Gap, opcode = 105)]
    pub struct distance;
    /// The vector of length 1 in the same direction.
    #[op(family = FloatUnary, opcode = 107, results(result: ShortFloats))]
    pub struct normalize;
    /// `length`, by `half_sqrt`.
    #[op(family = Norm, opcode = 109)]
    pub struct fast_length;
    /// `distance`, by `half_sqrt`.
    #[op(family = Gap, opcode = 108)]
    pub struct fast_distance;
    /// `normalize`, by `half_rsqrt`.
    #[op(family = FloatUnary, opcode = 110, results(result: ShortFloats))]
    pub struct fast_normalize;

    /// The magnitude, as signed.
    #[op(family = IntegerUnary, opcode = 141)]
    pub struct s_abs;
    /// The magnitude, as unsigned.
    #[op(family = IntegerUnary, opcode = 201)]
    pub struct u_abs;
    /// The magnitude of the difference, with no overflow, as signed.
    #[op(family = IntegerBinary, opcode = 142)]
    pub struct s_abs_diff;
    /// The magnitude of the difference, with no overflow, as unsigned.
    #[op(family = IntegerBinary, opcode = 202)]
    pub struct u_abs_diff;
    /// The sum, saturating, as signed.
    #[op(family = IntegerBinary, opcode = 143)]
    pub struct s_add_sat;
    /// The sum, saturating, as unsigned.
    #[op(family = IntegerBinary, opcode = 144)]
    pub struct u_add_sat;
    /// The difference, saturating, as signed.
    #[op(family = IntegerBinary, opcode = 162)]
    pub struct s_sub_sat;
    /// The difference, saturating, as unsigned.
    #[op(family = IntegerBinary, opcode = 163)]
    pub struct u_sub_sat;
    /// The mean, rounded down, as signed.
    #[op(family = IntegerBinary, opcode = 145)]
    pub struct s_hadd;
    /// The mean, rounded down, as unsigned.
    #[op(family = IntegerBinary, opcode = 146)]
    pub struct u_hadd;
    /// The mean, rounded up, as signed.
    #[op(family = IntegerBinary, opcode = 147)]
    pub struct s_rhadd;
    /// The mean, rounded up, as unsigned.
    #[op(family = IntegerBinary, opcode = 148)]
    pub struct u_rhadd;
    /// The greater, as signed.
    #[op(family = IntegerBinary, opcode = 156)]
    pub struct s_max;
    /// The greater, as unsigned.
    #[op(family = IntegerBinary, opcode = 157)]
    pub struct u_max;
    /// The lesser, as signed.
    #[op(family = IntegerBinary, opcode = 158)]
    pub struct s_min;
    /// The lesser, as unsigned.
    #[op(family = IntegerBinary, opcode = 159)]
    pub struct u_min;
    /// `x`, kept from `y` to `z`, as signed.
    #[op(family = IntegerTernary, opcode = 149)]
    pub struct s_clamp;
    /// `x`, kept from `y` to `z`, as unsigned.
    #[op(family = IntegerTernary, opcode = 150)]
    pub struct u_clamp;
    /// The high half of the product, as signed.
    #[op(family = IntegerBinary, opcode = 160)]
    pub struct s_mul_hi;
    /// The high half of the product, as unsigned.
    #[op(family = IntegerBinary, opcode = 203)]
    pub struct u_mul_hi;
    /// The high half of `x * y`, plus `z`, as signed.
    #[op(family = IntegerTernary, opcode = 153)]
    pub struct s_mad_hi;
    /// The high half of `x * y`, plus `z`, as unsigned.
    #[op(family = IntegerTernary, opcode = 204)]
    pub struct u_mad_hi;
    /// `x * y + z`, saturating, as signed.
    #[op(family = IntegerTernary, opcode = 155)]
    pub struct s_mad_sat;
    /// `x * y + z`, saturating, as unsigned.
    #[op(family = IntegerTernary, opcode = 154)]
    pub struct u_mad_sat;
    /// The product of two numbers that fit in 24 bits, as signed.
    #[op(family = IntegerBinary, opcode = 169, results(result: Int32Like))]
    pub struct s_mul24;
    /// The product of two numbers that fit in 24 bits, as unsigned.
    #[op(family = IntegerBinary, opcode = 170, results(result: Int32Like))]
    pub struct u_mul24;
    /// `x * y + z`, where `x` and `y` fit in 24 bits, as signed.
    #[op(family = IntegerTernary, opcode = 167, results(result: Int32Like))]
    pub struct s_mad24;
    /// `x * y + z`, where `x` and `y` fit in 24 bits, as unsigned.
    #[op(family = IntegerTernary, opcode = 168, results(result: Int32Like))]
    pub struct u_mad24;
    /// Joins two halves into an integer of twice the width, as signed.
    #[op(family = Upsample, opcode = 165)]
    pub struct s_upsample;
    /// Joins two halves into an integer of twice the width, as unsigned.
    #[op(family = Upsample, opcode = 164)]
    pub struct u_upsample;
    /// Counts the zeros above the highest bit that is set.
    #[op(family = IntegerUnary, opcode = 151)]
    pub struct clz;
    /// Counts the zeros below the lowest bit that is set.
    #[op(family = IntegerUnary, opcode = 152)]
    pub struct ctz;
    /// Counts the bits that are set.
    #[op(family = IntegerUnary, opcode = 166)]
    pub struct popcount;
    /// Rotates the bits of `x` left by `y`.
    #[op(family = IntegerBinary, opcode = 161)]
    pub struct rotate;
    /// Each bit from `y` where `z` has it set, and otherwise from `x`.
    #[op(family = FloatTernary, opcode = 186, arguments(x: Numeric, y: Numeric, z: Numeric), results(result: Numeric))]
    pub struct bitselect;
    /// `b` where `c` isn't 0, or in a vector where its top bit is set, and otherwise `a`.
    #[op(
        family = OpenCl, opcode = 187, traits(Pure, Speculatable, AllTypesMatch(result, a, b), SameBits(result, c)),
        arguments(a: Numeric, b: Numeric, c: IntLike), results(result: Numeric),
    )]
    pub struct select;
    /// The components of `x` that `mask` picks.
    #[op(family = Shuffle, opcode = 182, arguments(x: NumberVector, mask: IntLike))]
    pub struct shuffle;
    /// The components of `x` and `y`, counted in a row, that `mask` picks.
    #[op(
        family = Shuffle, opcode = 183, traits(AllTypesMatch(x, y)),
        arguments(x: NumberVector, y: NumberVector, mask: IntLike),
    )]
    pub struct shuffle2;

    /// Reads `n` scalars from `p + offset * n`.
    #[op(family = LoadVector, opcode = 171, results(result: NumberVector))]
    pub struct vloadn;
    /// Reads the 16-bit float at `p + offset`, and widens it.
    #[op(family = LoadVector, opcode = 173, arguments(offset: Size, p: ReadablePointer), results(result: Float))]
    pub struct vload_half;
    /// Reads `n` 16-bit floats from `p + offset * n`, and widens them.
    #[op(family = LoadVector, opcode = 174)]
    pub struct vload_halfn;
    /// A `vload_halfn` that is aligned to the vector, where 3 components take the room of 4.
    #[op(family = LoadVector, opcode = 179)]
    pub struct vloada_halfn;
    /// Writes a vector of `n` scalars to `p + offset * n`.
    #[op(family = StoreVector, opcode = 172, arguments(data: NumberVector, offset: Size, p: WritablePointer))]
    pub struct vstoren;
    /// Narrows a float to 16 bits, and writes it to `p + offset`.
    #[op(family = StoreVector, opcode = 175, arguments(data: WideFloat, offset: Size, p: WritablePointer))]
    pub struct vstore_half;
    /// A `vstore_half` that says how to round.
    #[op(
        family = StoreRounded, opcode = 176,
        arguments(data: WideFloat, offset: Size, p: WritablePointer, mode: FPRoundingMode),
    )]
    pub struct vstore_half_r;
    /// Narrows `n` floats to 16 bits, and writes them to `p + offset * n`.
    #[op(family = StoreVector, opcode = 177)]
    pub struct vstore_halfn;
    /// A `vstore_halfn` that says how to round.
    #[op(family = StoreRounded, opcode = 178)]
    pub struct vstore_halfn_r;
    /// A `vstore_halfn` that is aligned to the vector, where 3 components take the room of 4.
    #[op(family = StoreVector, opcode = 180)]
    pub struct vstorea_halfn;
    /// A `vstorea_halfn` that says how to round.
    #[op(family = StoreRounded, opcode = 181)]
    pub struct vstorea_halfn_r;

    /// Prints as C does. Gives 0, or -1 on failure.
    #[op(
        family = OpenCl, opcode = 184, arguments(format: AnyPointer, arguments: Variadic<Object>),
        results(result: Int32), assembly_format = "$format $arguments attr-dict `:` type(operands) `->` type($result)",
        verify = format_is_text,
    )]
    pub struct printf;
    /// Hints that `count` elements are about to be used.
    #[op(
        family = OpenCl, opcode = 185, arguments(p: GlobalPointer, count: Size), results(result: Void),
        verify = pointee_fits,
    )]
    pub struct prefetch;
}

fn out_holds_integers(module: &Module, op: Op) -> Result<(), String> {
    let fits = |ty| Int32Like::accepts(module, ty) && module.same_shape(ty, result_type(module, op));
    let pointee = module.pointee(module.type_of(required(module, op, "out")));
    rule(pointee.is_none_or(fits), "`out` must point to a 32-bit integer for each component of `result`")
}

fn width_doubles(module: &Module, op: Op) -> Result<(), String> {
    let [half, whole] = [operand_type(module, op, 0), result_type(module, op)].map(|ty| module.component_width(ty));
    rule(half.and_then(|half| half.checked_mul(2)) == whole, "`result` must be twice as wide as `hi`")
}

fn load_fits(module: &Module, op: Op) -> Result<(), String> {
    if let Some(&Operand::Word(count)) = module.operands(op).last() {
        rule(count == lanes(module, result_type(module, op)), "`result` must have `n` components")?;
    }
    pointee_fits(module, op)
}

fn pointee_fits(module: &Module, op: Op) -> Result<(), String> {
    let pointer = module.type_of(required(module, op, "p"));
    rule(PhysicalPointer::accepts(module, pointer), "`p` must have an address, which logical addressing doesn't give")?;
    let Some(pointee) = module.pointee(pointer) else { return Ok(()) };
    let moved = match module.kind(op) {
        prefetch::KIND => return rule(Numeric::accepts(module, pointee), "`p` must point to a number or a vector"),
        vloadn::KIND => result_type(module, op),
        vstoren::KIND => operand_type(module, op, 0),
        _ => return rule(FloatOfWidth::<16>::accepts(module, pointee), "`p` must point to a 16-bit float"),
    };
    rule(pointee == module.component(moved), "`p` must point to a component of the vector")
}

fn lengths_are_powers_of_two(module: &Module, op: Op) -> Result<(), String> {
    let types = [operand_type(module, op, 0), result_type(module, op)];
    rule(types.iter().all(|&ty| lanes(module, ty).is_power_of_two()), "the vectors must have 2, 4, 8 or 16 components")
}

fn format_is_text(module: &Module, op: printf) -> Result<(), String> {
    let format = module.type_of(op.format(module));
    let is_text = |ty| IntOfWidth::<8>::accepts(module, module.type_as::<Array>(ty).map_or(ty, |array| array.element));
    rule(module.pointee(format).is_none_or(is_text), "`format` must point to bytes")?;
    let is_constant = module.storage_class(format) == Some(StorageClass::UniformConstant);
    rule(
        is_constant || has_extension(module, "SPV_EXT_relaxed_printf_string_address_space"),
        "`format` must point into `UniformConstant` memory",
    )
}
