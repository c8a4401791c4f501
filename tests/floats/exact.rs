//! Results that programs compare with `==`: those that a float can hold, those of constants, and those of vectors.

use spirula::prelude::*;

macro_rules! both_widths {
    ($($module:ident $ty:ident;)*) => {$(
        mod $module {
            use super::*;
            use std::$ty::consts::{E, FRAC_PI_2, FRAC_PI_4, LN_2, PI};

            #[device]
            fn all_of(x: $ty, y: $ty) -> [$ty; 16] {
                let (sin, cos) = x.sin_cos();
                [
                    x.powf(y), x.log2(), x.log10(), x.cbrt(), x.exp2(), x.hypot(y), x.exp(), x.ln(),
                    x.atan2(y), x.asin(), x.acos(), x.atan(), x.cosh(), x.tanh(), sin, cos,
                ]
            }

            const POWF: usize = 0;
            const LOG2: usize = 1;
            const LOG10: usize = 2;
            const CBRT: usize = 3;
            const EXP2: usize = 4;
            const HYPOT: usize = 5;
            const EXP: usize = 6;
            const LN: usize = 7;
            const ATAN2: usize = 8;
            const ASIN: usize = 9;
            const ACOS: usize = 10;
            const ATAN: usize = 11;
            const COSH: usize = 12;
            const TANH: usize = 13;
            const SIN: usize = 14;
            const COS: usize = 15;

            #[kernel]
            fn tabulate(#[each] arguments: [$ty; 2], #[each] out: &mut [$ty; 16]) {
                *out = all_of(arguments[0], arguments[1]);
            }

            fn tabulated(device: &Device, arguments: &[[$ty; 2]]) -> Vec<[$ty; 16]> {
                let mut out = device.zeroed(arguments.len()).unwrap();
                tabulate::launch(device, &device.upload(arguments).unwrap(), &mut out).unwrap();
                out.to_vec().unwrap()
            }

            #[derive(Debug)]
            struct Case {
                function: usize,
                arguments: [$ty; 2],
                result: $ty,
            }

            fn cases() -> Vec<Case> {
                let mut cases = Vec::new();
                let mut add = |function, x, y, result| cases.push(Case { function, arguments: [x, y], result });
                let mut power = (0.0 as $ty).next_up();
                for exponent in ($ty::MIN_EXP - $ty::MANTISSA_DIGITS as i32..$ty::MAX_EXP).map(|it| it as $ty) {
                    add(POWF, 2.0, exponent, power);
                    add(POWF, 0.25, exponent / -2.0, power);
                    add(EXP2, exponent, 0.0, power);
                    add(LOG2, power, 0.0, exponent);
                    power *= 2.0;
                }
                for base in 2..400u128 {
                    let x = base as $ty;
                    let fits = |power: &u128| power >> power.trailing_zeros() < 1 << $ty::MANTISSA_DIGITS;
                    let powers = std::iter::successors(Some(base), |power| power.checked_mul(base).filter(fits));
                    for (exponent, power) in (1..100u8).zip(powers) {
                        add(POWF, x, exponent.into(), power as $ty);
                        add(POWF, -x, exponent.into(), power as $ty * if exponent % 2 == 0 { 1.0 } else { -1.0 });
                        match (base, exponent) {
                            (10, _) => add(LOG10, power as $ty, 0.0, exponent.into()),
                            (_, 2) => add(POWF, power as $ty, 0.5, x),
                            (_, 3) => add(CBRT, -(power as $ty), 0.0, -x),
                            _ => {}
                        }
                    }
                    add(HYPOT, x * x - 1.0, 2.0 * x, x * x + 1.0);
                    add(POWF, 1.0 / x, 1.0, 1.0 / x);
                    add(POWF, (x / 5.0).exp(), 1.0, (x / 5.0).exp());
                }
                for (function, x, result) in [
                    (EXP, 0.0, 1.0), (EXP, 1.0, E), (LN, 1.0, 0.0), (LN, 2.0, LN_2), (LOG10, 0.001, -3.0),
                    (ASIN, 1.0, FRAC_PI_2), (ACOS, 1.0, 0.0), (ACOS, 0.0, FRAC_PI_2), (ACOS, -1.0, PI),
                    (ATAN, 1.0, FRAC_PI_4), (ATAN, $ty::INFINITY, FRAC_PI_2), (COSH, 0.0, 1.0), (TANH, 30.0, 1.0),
                    (SIN, FRAC_PI_2, 1.0), (COS, 0.0, 1.0), (COS, PI, -1.0),
                ] {
                    add(function, x, 0.0, result);
                }
                add(ATAN2, 0.0, -1.0, PI);
                add(ATAN2, -3.0, 0.0, -FRAC_PI_2);
                add(ATAN2, 7.0, 7.0, FRAC_PI_4);
                cases
            }

            const CONSTANTS: [[$ty; 2]; 4] = [[0.7, -2.5], [1e9, 0.3], [-80.5, 3.0], [$ty::MIN_POSITIVE / 8.0, 1.0]];

            #[kernel]
            fn fold(out: &mut [[$ty; 16]]) {
                [out[0], out[1], out[2], out[3]] = CONSTANTS.map(|[x, y]| all_of(x, y));
            }

            on_backends! {
                [cpu, vulkan];

                fn whole_results_are_exact(device) {
                    let cases = cases();
                    let seen = tabulated(device, &cases.iter().map(|case| case.arguments).collect::<Vec<_>>());
                    for (case, seen) in cases.iter().zip(seen) {
                        assert_eq!(seen[case.function], case.result, "{case:?}");
                    }
                }

                fn constants_give_the_same(device) {
                    let mut folded = device.zeroed(CONSTANTS.len())?;
                    fold::launch(device, 1, &mut folded)?;
                    assert_eq!(format!("{:?}", folded.to_vec()?), format!("{:?}", tabulated(device, &CONSTANTS)));
                }
            }

            #[test]
            fn constants_are_folded() {
                let text = fold::module(&Device::cpu().target()).unwrap().to_string();
                assert!(!text.contains("FMul"), "the constants were not folded");
            }
        }
    )*};
}

both_widths! {
    of_f32 f32;
    of_f64 f64;
}

#[device]
fn of_vector(v: Vec4) -> [Vec4; 7] {
    [v.sin(), v.cos(), v.exp(), v.exp2(), v.ln(), v.log2(), v.powf(-1.7)]
}

#[kernel]
fn vectors(#[each] v: Vec4, #[each] out: &mut [Vec4; 7]) {
    *out = of_vector(v);
}

on_backends! {
    [cpu, vulkan];

    fn vectors_are_as_exact(device) {
        use crate::width::Width;
        let inputs = [Vec4::new(1e9, 0.99999, -3e30, 1e-40), Vec4::new(80.0, -0.0, f32::NAN, 355.0)];
        let mut out = device.zeroed(inputs.len())?;
        vectors::launch(device, &device.upload(&inputs)?, &mut out)?;
        for (input, seen) in inputs.into_iter().zip(out.to_vec()?) {
            for (seen, expected) in seen.into_iter().zip(of_vector(input)) {
                assert!((0..4).all(|lane| seen[lane].error_from(expected[lane].into()) <= 4.0), "{seen}, not {expected}");
            }
        }
    }
}
