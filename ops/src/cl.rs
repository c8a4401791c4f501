//! The extended instruction set OpenCL.std.

use crate::vocabulary::*;

pub use declared::*;

#[dialect]
#[allow(non_camel_case_types)]
mod declared {
    use super::*;
    use crate::FPRoundingMode;

    /// `acos`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 0, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct acos;
    /// `acosh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 1, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct acosh;
    /// `acospi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 2, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct acospi;
    /// `asin`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 3, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct asin;
    /// `asinh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 4, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct asinh;
    /// `asinpi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 5, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct asinpi;
    /// `atan`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 6, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct atan;
    /// `atan2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 7, traits(UncheckedTypes), arguments(y: AnyType, x: AnyType), results(result: AnyType))]
    pub struct atan2;
    /// `atanh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 8, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct atanh;
    /// `atanpi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 9, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct atanpi;
    /// `atan2pi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 10, traits(UncheckedTypes), arguments(y: AnyType, x: AnyType), results(result: AnyType))]
    pub struct atan2pi;
    /// `cbrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 11, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct cbrt;
    /// `ceil`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 12, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct ceil;
    /// `copysign`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 13, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct copysign;
    /// `cos`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 14, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct cos;
    /// `cosh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 15, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct cosh;
    /// `cospi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 16, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct cospi;
    /// `erfc`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 17, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct erfc;
    /// `erf`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 18, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct erf;
    /// `exp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 19, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct exp;
    /// `exp2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 20, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct exp2;
    /// `exp10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 21, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct exp10;
    /// `expm1`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 22, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct expm1;
    /// `fabs`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 23, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct fabs;
    /// `fdim`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 24, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fdim;
    /// `floor`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 25, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct floor;
    /// `fma`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 26, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct fma;
    /// `fmax`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 27, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fmax;
    /// `fmin`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 28, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fmin;
    /// `fmod`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 29, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fmod;
    /// `fract`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 30, traits(UncheckedTypes), arguments(x: AnyType, ptr: AnyType), results(result: AnyType))]
    pub struct fract;
    /// `frexp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 31, traits(UncheckedTypes), arguments(x: AnyType, exp: AnyType), results(result: AnyType))]
    pub struct frexp;
    /// `hypot`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 32, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct hypot;
    /// `ilogb`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 33, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct ilogb;
    /// `ldexp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 34, traits(UncheckedTypes), arguments(x: AnyType, k: AnyType), results(result: AnyType))]
    pub struct ldexp;
    /// `lgamma`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 35, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct lgamma;
    /// `lgamma_r`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 36, traits(UncheckedTypes), arguments(x: AnyType, signp: AnyType), results(result: AnyType))]
    pub struct lgamma_r;
    /// `log`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 37, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct log;
    /// `log2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 38, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct log2;
    /// `log10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 39, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct log10;
    /// `log1p`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 40, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct log1p;
    /// `logb`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 41, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct logb;
    /// `mad`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 42, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct mad;
    /// `maxmag`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 43, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct maxmag;
    /// `minmag`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 44, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct minmag;
    /// `modf`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 45, traits(UncheckedTypes), arguments(x: AnyType, iptr: AnyType), results(result: AnyType))]
    pub struct modf;
    /// `nan`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 46, traits(UncheckedTypes), arguments(nancode: AnyType), results(result: AnyType))]
    pub struct nan;
    /// `nextafter`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 47, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct nextafter;
    /// `pow`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 48, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct pow;
    /// `pown`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 49, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct pown;
    /// `powr`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 50, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct powr;
    /// `remainder`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 51, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct remainder;
    /// `remquo`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 52, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, quo: AnyType), results(result: AnyType))]
    pub struct remquo;
    /// `rint`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 53, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct rint;
    /// `rootn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 54, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct rootn;
    /// `round`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 55, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct round;
    /// `rsqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 56, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct rsqrt;
    /// `sin`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 57, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct sin;
    /// `sincos`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 58, traits(UncheckedTypes), arguments(x: AnyType, cosval: AnyType), results(result: AnyType))]
    pub struct sincos;
    /// `sinh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 59, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct sinh;
    /// `sinpi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 60, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct sinpi;
    /// `sqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 61, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct sqrt;
    /// `tan`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 62, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct tan;
    /// `tanh`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 63, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct tanh;
    /// `tanpi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 64, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct tanpi;
    /// `tgamma`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 65, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct tgamma;
    /// `trunc`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 66, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct trunc;
    /// `half_cos`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 67, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_cos;
    /// `half_divide`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 68, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct half_divide;
    /// `half_exp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 69, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_exp;
    /// `half_exp2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 70, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_exp2;
    /// `half_exp10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 71, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_exp10;
    /// `half_log`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 72, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_log;
    /// `half_log2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 73, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_log2;
    /// `half_log10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 74, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_log10;
    /// `half_powr`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 75, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct half_powr;
    /// `half_recip`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 76, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_recip;
    /// `half_rsqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 77, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_rsqrt;
    /// `half_sin`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 78, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_sin;
    /// `half_sqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 79, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_sqrt;
    /// `half_tan`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 80, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct half_tan;
    /// `native_cos`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 81, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_cos;
    /// `native_divide`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 82, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct native_divide;
    /// `native_exp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 83, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_exp;
    /// `native_exp2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 84, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_exp2;
    /// `native_exp10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 85, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_exp10;
    /// `native_log`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 86, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_log;
    /// `native_log2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 87, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_log2;
    /// `native_log10`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 88, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_log10;
    /// `native_powr`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 89, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct native_powr;
    /// `native_recip`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 90, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_recip;
    /// `native_rsqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 91, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_rsqrt;
    /// `native_sin`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 92, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_sin;
    /// `native_sqrt`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 93, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_sqrt;
    /// `native_tan`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 94, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct native_tan;
    /// `fclamp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 95, traits(UncheckedTypes), arguments(x: AnyType, minval: AnyType, maxval: AnyType), results(result: AnyType))]
    pub struct fclamp;
    /// `degrees`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 96, traits(UncheckedTypes), arguments(radians: AnyType), results(result: AnyType))]
    pub struct degrees;
    /// `fmax_common`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 97, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fmax_common;
    /// `fmin_common`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 98, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct fmin_common;
    /// `mix`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 99, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, a: AnyType), results(result: AnyType))]
    pub struct mix;
    /// `radians`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 100, traits(UncheckedTypes), arguments(degrees: AnyType), results(result: AnyType))]
    pub struct radians;
    /// `step`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 101, traits(UncheckedTypes), arguments(edge: AnyType, x: AnyType), results(result: AnyType))]
    pub struct step;
    /// `smoothstep`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 102, traits(UncheckedTypes), arguments(edge0: AnyType, edge1: AnyType, x: AnyType), results(result: AnyType))]
    pub struct smoothstep;
    /// `sign`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 103, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct sign;
    /// `cross`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 104, traits(UncheckedTypes), arguments(p0: AnyType, p1: AnyType), results(result: AnyType))]
    pub struct cross;
    /// `distance`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 105, traits(UncheckedTypes), arguments(p0: AnyType, p1: AnyType), results(result: AnyType))]
    pub struct distance;
    /// `length`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 106, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct length;
    /// `normalize`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 107, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct normalize;
    /// `fast_distance`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 108, traits(UncheckedTypes), arguments(p0: AnyType, p1: AnyType), results(result: AnyType))]
    pub struct fast_distance;
    /// `fast_length`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 109, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct fast_length;
    /// `fast_normalize`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 110, traits(UncheckedTypes), arguments(p: AnyType), results(result: AnyType))]
    pub struct fast_normalize;
    /// `s_abs`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 141, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct s_abs;
    /// `s_abs_diff`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 142, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_abs_diff;
    /// `s_add_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 143, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_add_sat;
    /// `u_add_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 144, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_add_sat;
    /// `s_hadd`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 145, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_hadd;
    /// `u_hadd`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 146, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_hadd;
    /// `s_rhadd`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 147, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_rhadd;
    /// `u_rhadd`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 148, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_rhadd;
    /// `s_clamp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 149, traits(UncheckedTypes), arguments(x: AnyType, minval: AnyType, maxval: AnyType), results(result: AnyType))]
    pub struct s_clamp;
    /// `u_clamp`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 150, traits(UncheckedTypes), arguments(x: AnyType, minval: AnyType, maxval: AnyType), results(result: AnyType))]
    pub struct u_clamp;
    /// `clz`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 151, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct clz;
    /// `ctz`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 152, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct ctz;
    /// `s_mad_hi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 153, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct s_mad_hi;
    /// `u_mad_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 154, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, z: AnyType), results(result: AnyType))]
    pub struct u_mad_sat;
    /// `s_mad_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 155, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, z: AnyType), results(result: AnyType))]
    pub struct s_mad_sat;
    /// `s_max`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 156, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_max;
    /// `u_max`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 157, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_max;
    /// `s_min`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 158, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_min;
    /// `u_min`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 159, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_min;
    /// `s_mul_hi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 160, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_mul_hi;
    /// `rotate`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 161, traits(UncheckedTypes), arguments(v: AnyType, i: AnyType), results(result: AnyType))]
    pub struct rotate;
    /// `s_sub_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 162, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_sub_sat;
    /// `u_sub_sat`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 163, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_sub_sat;
    /// `u_upsample`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 164, traits(UncheckedTypes), arguments(hi: AnyType, lo: AnyType), results(result: AnyType))]
    pub struct u_upsample;
    /// `s_upsample`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 165, traits(UncheckedTypes), arguments(hi: AnyType, lo: AnyType), results(result: AnyType))]
    pub struct s_upsample;
    /// `popcount`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 166, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct popcount;
    /// `s_mad24`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 167, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, z: AnyType), results(result: AnyType))]
    pub struct s_mad24;
    /// `u_mad24`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 168, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, z: AnyType), results(result: AnyType))]
    pub struct u_mad24;
    /// `s_mul24`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 169, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct s_mul24;
    /// `u_mul24`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 170, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_mul24;
    /// `vloadn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 171, traits(UncheckedTypes), arguments(offset: AnyType, p: AnyType, n: u32), results(result: AnyType))]
    pub struct vloadn;
    /// `vstoren`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 172, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType), results(result: AnyType))]
    pub struct vstoren;
    /// `vload_half`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 173, traits(UncheckedTypes), arguments(offset: AnyType, p: AnyType), results(result: AnyType))]
    pub struct vload_half;
    /// `vload_halfn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 174, traits(UncheckedTypes), arguments(offset: AnyType, p: AnyType, n: u32), results(result: AnyType))]
    pub struct vload_halfn;
    /// `vstore_half`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 175, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType), results(result: AnyType))]
    pub struct vstore_half;
    /// `vstore_half_r`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 176, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType, mode: FPRoundingMode), results(result: AnyType))]
    pub struct vstore_half_r;
    /// `vstore_halfn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 177, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType), results(result: AnyType))]
    pub struct vstore_halfn;
    /// `vstore_halfn_r`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 178, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType, mode: FPRoundingMode), results(result: AnyType))]
    pub struct vstore_halfn_r;
    /// `vloada_halfn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 179, traits(UncheckedTypes), arguments(offset: AnyType, p: AnyType, n: u32), results(result: AnyType))]
    pub struct vloada_halfn;
    /// `vstorea_halfn`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 180, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType), results(result: AnyType))]
    pub struct vstorea_halfn;
    /// `vstorea_halfn_r`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 181, traits(UncheckedTypes), arguments(data: AnyType, offset: AnyType, p: AnyType, mode: FPRoundingMode), results(result: AnyType))]
    pub struct vstorea_halfn_r;
    /// `shuffle`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 182, traits(UncheckedTypes), arguments(x: AnyType, shuffle_mask: AnyType), results(result: AnyType))]
    pub struct shuffle;
    /// `shuffle2`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 183, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType, shuffle_mask: AnyType), results(result: AnyType))]
    pub struct shuffle2;
    /// `printf`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 184, traits(UncheckedTypes), arguments(format: AnyType, additional_arguments: Variadic<AnyType>), results(result: AnyType))]
    pub struct printf;
    /// `prefetch`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 185, traits(UncheckedTypes), arguments(ptr: AnyType, num_elements: AnyType), results(result: AnyType))]
    pub struct prefetch;
    /// `bitselect`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 186, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct bitselect;
    /// `select`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 187, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct select;
    /// `u_abs`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 201, traits(UncheckedTypes), arguments(x: AnyType), results(result: AnyType))]
    pub struct u_abs;
    /// `u_abs_diff`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 202, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_abs_diff;
    /// `u_mul_hi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 203, traits(UncheckedTypes), arguments(x: AnyType, y: AnyType), results(result: AnyType))]
    pub struct u_mul_hi;
    /// `u_mad_hi`.
    #[op(prefix = "spirv.CL", extended_set = "OpenCL.std", opcode = 204, traits(UncheckedTypes), arguments(a: AnyType, b: AnyType, c: AnyType), results(result: AnyType))]
    pub struct u_mad_hi;
}
