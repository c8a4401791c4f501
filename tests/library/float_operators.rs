//! Floats: what is exact is compared bit for bit. `tests/floats/` has the other functions.

use spirula::prelude::*;

macro_rules! both_widths {
    ($($ty:ident $module:ident;)*) => {$(
        mod $module {
            agree! {
                fn arithmetic(a: $ty, b: $ty) -> $ty { -(a * b + a) - b }
                fn not_rearranged(a: $ty, b: $ty) -> $ty { (a + b) - b + a * 0.0 + (b - b * 1.0) }
                fn remainder(a: $ty, b: $ty) -> $ty { a % b }
                fn euclidean_remainder(a: $ty, b: $ty) -> $ty { a.rem_euclid(b) }
                fn round(a: $ty, b: bool) -> $ty { if b { a.round() } else { a.round_ties_even() } }
                fn floor_and_ceil(a: $ty, b: bool) -> $ty { if b { a.floor() } else { a.ceil() } }
                fn trunc_and_fract(a: $ty, b: bool) -> $ty { if b { a.trunc() } else { a.fract() } }
                fn signs(a: $ty, b: $ty) -> $ty { if b.is_nan() { a.signum() } else { a.abs().copysign(b) } }
                // Which of two zeros is the smaller is not specified.
                fn extremes(a: $ty, b: $ty) -> $ty { if a == b { a.clamp(-1.0, 2.0) } else { a.min(b) - 2.0 * a.max(b) } }

                fn comparisons(a: $ty, b: $ty) -> u32 {
                    let order = [a < b, a <= b, a > b, a >= b, a == b, a != b, a.partial_cmp(&b).is_some()];
                    let classes = [a.is_nan(), a.is_finite(), a.is_infinite(), a.is_sign_negative(), b.is_sign_positive()];
                    order.iter().fold(classes.iter().fold(0, |bits, &bit| bits * 2 + bit as u32), |bits, &bit| bits * 2 + bit as u32)
                }

                fn to_narrow_integers(a: $ty, b: $ty) -> u64 {
                    a as u8 as u64 | (a as i8 as u8 as u64) << 8 | (b as u16 as u64) << 16 | (b as i16 as u16 as u64) << 32
                }

                fn to_words(a: $ty, b: $ty) -> u64 { a as u32 as u64 | (b as i32 as u64) << 32 }
                fn to_wide_integers(a: $ty, b: bool) -> u64 { if b { a as u64 } else { a as i64 as u64 } }
                fn from_integers(a: i32, b: bool) -> $ty { if b { a as $ty } else { a as u32 as $ty } }
                fn from_wide_integers(a: i64, b: bool) -> $ty { if b { a as $ty } else { a as u64 as $ty } }
            }
        }
    )*};
}

both_widths! {
    f32 of_f32;
    f64 of_f64;
}

agree! {
    fn between_widths(a: f32, b: f64) -> f64 { a as f64 + b as f32 as f64 }

    // In `f32` the first sum is 16777216, and in `f64` it isn't.
    fn inferred_widths(a: f32, b: bool) -> f32 {
        let (mut narrow, mut wide) = (16_777_216.0, 16_777_216.0);
        narrow += 1.0;
        wide += 1.0;
        if b { narrow - a } else { (wide - 16_777_216.0) as f32 }
    }
}

#[kernel]
fn strict(a: f32, y: &mut [f32]) {
    y[0] = a * y[0] + a;
}

#[kernel(fast_math)]
fn fast(a: f32, y: &mut [f32]) {
    y[0] = a * y[0] + a;
}

#[test]
fn floats_are_strict_unless_the_kernel_says_otherwise() {
    use rspirv::{dr::Operand, spirv};
    let marks = |words: Vec<u32>| {
        let module = spirula_tests::judges::rspirv(&words);
        let count = |mark: Operand| module.all_inst_iter().filter(|it| it.operands.contains(&mark)).count();
        [count(spirv::Decoration::NoContraction.into()), count(spirv::ExecutionMode::SignedZeroInfNanPreserve.into())]
    };
    let preserving = Target::VULKAN_1_2.with(Capability::SignedZeroInfNanPreserve);
    assert_eq!(marks(strict::spirv(&preserving).unwrap()), [2, 1]);
    assert_eq!(marks(strict::spirv(&Target::VULKAN_1_2).unwrap()), [2, 0]);
    assert_eq!(marks(fast::spirv(&preserving).unwrap()), [0, 0]);
}

judge_kernels!(strict, fast);
