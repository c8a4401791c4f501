//! Each op's `eval` agrees with Rust, and gives `None` where SPIR-V leaves the result undefined.

use spirula::ir::{Number, OpDescriptor, Scalar};
use spirula::spirv::*;

#[track_caller]
fn check<const N: usize, A: Into<Number>, R: Into<Number> + Default + Copy>(
    op: &OpDescriptor,
    operands: [A; N],
    expected: Option<R>,
) {
    let operands = operands.map(Into::into);
    let found = op.eval.unwrap()(&operands, R::default().into().ty);
    assert_eq!(found, expected.map(|expected| expected.into().bits), "{op:?} of {operands:?}");
}

macro_rules! integer_tests {
    ($($name:ident: $signed:ty, $unsigned:ty;)*) => {$(
        #[test]
        fn $name() {
            let edges = [0, 1, 2, 7, 8, 31, 32, 63, 64, -1, -2, -7, <$signed>::MIN, <$signed>::MAX];
            for (a, b) in edges.into_iter().flat_map(|a: $signed| edges.map(|b| (a, b))) {
                let x = a as $unsigned;
                let y = b as $unsigned;
                let by = u32::try_from(u64::from(y)).unwrap_or(u32::MAX);
                check(IAdd::DESCRIPTOR, [a, b], Some(a.wrapping_add(b)));
                check(ISub::DESCRIPTOR, [a, b], Some(a.wrapping_sub(b)));
                check(IMul::DESCRIPTOR, [a, b], Some(a.wrapping_mul(b)));
                check(SDiv::DESCRIPTOR, [a, b], a.checked_div(b));
                check(SRem::DESCRIPTOR, [a, b], a.checked_rem(b));
                let floored = a.checked_rem(b).map(|rest| ((i128::from(rest) + i128::from(b)) % i128::from(b)) as $signed);
                check(SMod::DESCRIPTOR, [a, b], floored);
                check(UDiv::DESCRIPTOR, [x, y], x.checked_div(y));
                check(UMod::DESCRIPTOR, [x, y], x.checked_rem(y));
                check(ShiftLeftLogical::DESCRIPTOR, [x, y], x.checked_shl(by));
                check(ShiftRightLogical::DESCRIPTOR, [x, y], x.checked_shr(by));
                check(ShiftRightArithmetic::DESCRIPTOR, [a, b], a.checked_shr(by));
                check(SLessThan::DESCRIPTOR, [a, b], Some(a < b));
                check(UGreaterThanEqual::DESCRIPTOR, [a, b], Some(x >= y));
                check(gl::SMin::DESCRIPTOR, [a, b], Some(a.min(b)));
                check(gl::UMax::DESCRIPTOR, [a, b], Some(x.max(y)));
                check(gl::SAbs::DESCRIPTOR, [a], Some(a.wrapping_abs()));
                check(gl::FindUMsb::DESCRIPTOR, [x], Some(x.checked_ilog2().map_or(-1, |bit| bit as $signed)));
                check(SNegate::DESCRIPTOR, [a], Some(a.wrapping_neg()));
                check(Not::DESCRIPTOR, [a], Some(!a));
                check(BitReverse::DESCRIPTOR, [a], Some(a.reverse_bits()));
                check(BitCount::DESCRIPTOR, [a], Some(a.count_ones()));
                check(SConvert::DESCRIPTOR, [a], Some(i64::from(a)));
                check(ConvertSToF::DESCRIPTOR, [a], Some(a as f32));
                check(ConvertUToF::DESCRIPTOR, [x], Some(x as f64));
            }
        }
    )*};
}

integer_tests! {
    integers_of_8_bits: i8, u8;
    integers_of_16_bits: i16, u16;
    integers_of_32_bits: i32, u32;
    integers_of_64_bits: i64, u64;
}

#[test]
fn floats_round_once() {
    let edges = [0.1f32, -3.0, 1e-30, 16_777_216.0, 1.000_000_1, f32::MAX];
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        for (op, expected) in
            [(FAdd::DESCRIPTOR, a + b), (FMul::DESCRIPTOR, a * b), (FDiv::DESCRIPTOR, a / b), (FRem::DESCRIPTOR, a % b)]
        {
            check(op, [a, b], Some(expected));
        }
        check(gl::Fma::DESCRIPTOR, [a, b, -a], Some(a.mul_add(b, -a)));
    }
    let just_above_a_tie = (1u64 << 60) + (1 << 36) + 1;
    check(ConvertUToF::DESCRIPTOR, [just_above_a_tie], Some(just_above_a_tie as f32));
}

#[test]
fn nan_and_range_follow_the_spec() {
    check(FOrdNotEqual::DESCRIPTOR, [f32::NAN, 1.0], Some(false));
    check(FUnordLessThan::DESCRIPTOR, [f32::NAN, 1.0], Some(true));
    check(gl::NMin::DESCRIPTOR, [f32::NAN, 1.0], Some(1f32));
    check(gl::FMin::DESCRIPTOR, [f32::NAN, 1.0], None::<f32>);
    check(gl::Sqrt::DESCRIPTOR, [-1f32], None::<f32>);
    check(FNegate::DESCRIPTOR, [f32::from_bits(0x7f80_0001)], Some(f32::from_bits(0xff80_0001)));
    for (float, unsigned, signed) in [
        (-0.9, Some(0u8), Some(0i8)),
        (255.9, Some(255), None),
        (256.0, None, None),
        (-128.9, None, Some(-128)),
        (f64::NAN, None, None),
    ] {
        check(ConvertFToU::DESCRIPTOR, [float], unsigned);
        check(ConvertFToS::DESCRIPTOR, [float], signed);
    }
    assert_eq!(FAdd::DESCRIPTOR.eval.unwrap()(&[Number::new(Scalar::Float(16), 0); 2], Scalar::Float(16)), None);
}
