//! The operations that are correctly rounded, and so give the host's bits.

use crate::samples::Samples;
use crate::width::Width;
use spirula::ir::{Module, Pass, Rewrite, Scalar};
use spirula::prelude::*;
use spirula::{Error, spirv};
use spirula_runtime::__private::Arithmetic;

/// Moves each quotient of `f32` by two places, so that it is up to 2.5 units off, as Vulkan allows.
fn misdivide<const PLACES: i32>(module: &mut Module) -> Result<(), Error> {
    module.rewrite_all(|ir, op| {
        let Some(division) = ir.op_as::<spirv::FDiv>(op) else { return Rewrite::Keep };
        let float = ir.type_of(division.result(ir));
        assert_eq!(ir.scalar(float), Some(Scalar::Float(32)), "Vulkan promises too little of other quotients");
        let operands: Vec<_> = ir.operand_values(op).collect();
        let word = ir.int_type(32);
        let places = ir.constant(PLACES as u32);
        let quotient = spirv::FDiv::build(ir, float, operands[0], operands[1]).result(ir);
        let bits = spirv::Bitcast::build(ir, word, quotient).result(ir);
        let moved = spirv::IAdd::build(ir, word, bits, places).result(ir);
        Rewrite::Replace(spirv::Bitcast::build(ir, float, moved).result(ir))
    })
}

/// The device, compiled for as if nothing were known of its division.
fn as_unknown(device: &Device) -> Device {
    device.restricted_to(&device.target().clone().with_arithmetic(Arithmetic::UNKNOWN)).unwrap()
}

macro_rules! both_widths {
    ($($module:ident $ty:ident;)*) => {$(
        mod $module {
            use super::*;

            const NAMES: [&str; 11] =
                ["x / y", "x / 3", "x / -4", "sqrt", "mul_add", "x * y error", "degrees", "radians", "x * 0", "x + 0", "0 - x"];

            #[device]
            fn operations(x: $ty, y: $ty, z: $ty) -> [$ty; 11] {
                let error = x.mul_add(y, -(x * y));
                [x / y, x / 3.0, x / -4.0, x.sqrt(), x.mul_add(y, z), error, x.to_degrees(), x.to_radians(), x * 0.0, x + 0.0, 0.0 - x]
            }

            #[kernel]
            fn tabulate(#[each] arguments: [$ty; 3], #[each] out: &mut [$ty; 11]) {
                *out = operations(arguments[0], arguments[1], arguments[2]);
            }

            fn agrees_with_the_host(device: &Device, may_flush: bool) {
                let Samples { left, right } = Samples::<$ty>::everywhere();
                let addends = left.iter().cycle().skip(left.len() - 7);
                let arguments: Vec<_> = left.iter().zip(&right).zip(addends).map(|((&x, &y), &z)| [x, y, z]).collect();
                let mut out = device.zeroed(arguments.len()).unwrap();
                tabulate::launch(device, &device.upload(&arguments).unwrap(), &mut out).unwrap();
                let mut faults = Vec::new();
                for (&[x, y, z], seen) in arguments.iter().zip(out.to_vec().unwrap()) {
                    for ((name, seen), expected) in NAMES.into_iter().zip(seen).zip(operations(x, y, z)) {
                        let is_low = |value: $ty| value != 0.0 && value.abs() <= $ty::MIN_POSITIVE;
                        let is_excused = may_flush && [x, y, z, x * y, expected].into_iter().any(is_low);
                        if !seen.is_same(expected) && !is_excused {
                            faults.push(format!("{name} of ({x:e}, {y:e}, {z:e}): {seen:e}, not {expected:e}"));
                        }
                    }
                }
                assert!(faults.is_empty(), "{} are wrong, such as {:#?}", faults.len(), &faults[..faults.len().min(8)]);
                println!("{} rounded operations: 0 ulp in {} samples on {}", $ty::NAME, arguments.len(), device.name());
            }

            on_backends! {
                [cpu, vulkan];

                fn is_correctly_rounded(device, backend) {
                    let may_flush = backend != Backend::Cpu;
                    agrees_with_the_host(device, may_flush);
                    agrees_with_the_host(&as_unknown(device), may_flush);
                }
            }

            #[test]
            fn a_wrong_quotient_is_corrected() {
                for pass in [Pass::new("high", misdivide::<2>), Pass::new("low", misdivide::<-2>)] {
                    agrees_with_the_host(&as_unknown(&Device::cpu()).with_pass(pass), false);
                }
            }

            #[kernel]
            fn divide_and_root(#[each] arguments: [$ty; 2], #[each] out: &mut [$ty; 2]) {
                *out = [arguments[0] / arguments[1], arguments[0].sqrt()];
            }

            #[test]
            fn a_correction_needs_no_wide_integers() {
                let Samples { left, right } = Samples::<$ty>::everywhere();
                let arguments: Vec<_> = left.iter().zip(&right).map(|(&x, &y)| [x, y]).collect();
                let device = Device::cpu().restricted_to(&Target::VULKAN_1_1.with(Capability::Float64)).unwrap();
                let device = as_unknown(&device).with_pass(Pass::new("high", misdivide::<2>));
                let mut out = device.zeroed(arguments.len()).unwrap();
                divide_and_root::launch(&device, &device.upload(&arguments).unwrap(), &mut out).unwrap();
                for ([x, y], [quotient, root]) in arguments.into_iter().zip(out.to_vec().unwrap()) {
                    assert!(quotient.is_same(x / y) && root.is_same(x.sqrt()), "{x:e} and {y:e}");
                }
            }

            #[test]
            #[ignore = "needs spirv-val"]
            fn such_a_correction_is_valid() {
                let words = divide_and_root::spirv(&Target::VULKAN_1_1.with(Capability::Float64)).unwrap();
                spirula_tests::judges::spirv_val(&words, "vulkan1.1");
            }

            judge_kernels!(tabulate);
        }
    )*};
}

both_widths! {
    of_f32 f32;
    of_f64 f64;
}

#[kernel]
fn lengths(#[each] x: &mut f32, y: f32) {
    *x = (*x / y).sqrt();
}

#[kernel(fast_math)]
fn quick_lengths(#[each] x: &mut f32, y: f32) {
    *x = (*x / y).sqrt();
}

#[test]
fn only_a_strict_kernel_on_an_inexact_target_is_corrected() {
    let is_corrected = |module: Result<Module, Error>| module.unwrap().to_string().contains("spirv.ShiftLeftLogical");
    assert!(is_corrected(lengths::module(&Target::VULKAN_1_0)));
    assert!(!is_corrected(lengths::module(Device::cpu().target())));
    assert!(!is_corrected(quick_lengths::module(&Target::VULKAN_1_0)));
}

#[kernel]
fn floors(#[each] x: &mut f64) {
    *x = x.floor();
}

#[test]
fn only_a_driver_that_may_be_faulty_rounds_by_bits() -> Result<(), Error> {
    let is_by_bits = |target: &Target| floors::module(target).map(|module| !module.to_string().contains("Floor"));
    let preset = Target::VULKAN_1_1.with(spirula::Capability::Float64).with(spirula::Capability::Int64);
    assert!(is_by_bits(&preset)?);
    assert!(!is_by_bits(Device::cpu().target())?);
    assert!(!is_by_bits(Device::cpu().restricted_to(&preset)?.target())?);
    Ok(())
}
