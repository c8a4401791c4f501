//! What a module must say, or do without, for a driver that takes the specification at its word.

use core::sync::atomic::{AtomicU32, Ordering::*};
use spirula::ir::Extension;
use spirula::prelude::*;
use spirula::{Capability, CpuOptions, Error};
use spirula_runtime::__private::{Arithmetic, Driver, Features, Widths};
use spirula_tests::{errors::message_of, judges};

#[device]
struct Mailbox {
    is_full: AtomicU32,
    letter: u32,
}

#[kernel]
fn post(letter: u32, boxes: &mut [Mailbox]) {
    boxes[0].letter = letter;
    boxes[0].is_full.store(1, Release);
}

#[kernel(workgroup_size = 64)]
fn sum_after_a_branch(#[each] x: &mut u32) {
    if *x < 50 {
        if *x % 2 == 1 {
            *x = subgroup_add(*x);
        }
        *x = subgroup_add(*x);
    }
}

#[kernel(workgroup_size = 64)]
fn wide_sum(#[each] x: &mut u64) {
    *x = subgroup_add(*x);
}

#[kernel(workgroup_size = 64)]
fn wait_for_subgroup(out: &mut [u32]) {
    subgroup_barrier();
    out[0] = 1;
}

#[fragment]
fn lane() -> u32 {
    subgroup_lane()
}

#[kernel]
fn floor_unless_nan(#[each] x: &mut f32, #[each] y: &mut f64) {
    *x = if x.is_nan() { 0.0 } else { x.floor() * 3.0 };
    *y += 1.0;
}

#[kernel]
fn negate(#[each] x: &mut bool) {
    *x = !*x;
}

#[kernel]
fn count(rounds: u32, #[each] x: &mut u32) {
    for round in 0..rounds {
        *x = x.wrapping_mul(3) ^ round;
    }
}

const SUBGROUPS: Target = Target::VULKAN_1_1.with(Capability::GroupNonUniformArithmetic).with(Capability::Int64);
const STRICT: Target = Target::VULKAN_1_2.with(Capability::Float64).with(Capability::SignedZeroInfNanPreserve);

fn launched(kernel: spirula_compiler::Kernel, target: &Target) -> Result<String, Error> {
    Ok(kernel.compile(target)?.module.to_string())
}

#[test]
fn a_buffer_with_atomic_and_plain_accesses_is_coherent() -> Result<(), Error> {
    assert!(post::module(&Target::VULKAN_1_1)?.to_string().contains("coherent"));
    assert!(!count::module(&Target::VULKAN_1_1)?.to_string().contains("coherent"));
    Ok(())
}

#[test]
fn reconvergence_is_asked_for_where_it_is_offered_and_needed() -> Result<(), Error> {
    let weak = SUBGROUPS.with_extension(Extension::SPV_KHR_subgroup_uniform_control_flow);
    let strong = weak.clone().with_extension(Extension::SPV_KHR_maximal_reconvergence);
    let modes = ["SubgroupUniformControlFlowKHR", "MaximallyReconvergesKHR"];
    let asked = |text: String| modes.map(|mode| text.contains(mode));
    assert_eq!(asked(sum_after_a_branch::module(&SUBGROUPS)?.to_string()), [false, false]);
    assert_eq!(asked(sum_after_a_branch::module(&weak)?.to_string()), [true, false]);
    assert_eq!(asked(sum_after_a_branch::module(&strong)?.to_string()), [false, true]);
    assert_eq!(asked(count::module(&strong)?.to_string()), [false, false]);
    Ok(())
}

#[test]
fn the_strict_executor_reconverges_only_when_it_is_asked_to() -> Result<(), Error> {
    let sums = |device: &Device| {
        let mut values = device.upload(&Vec::from_iter(0..64))?;
        sum_after_a_branch::launch(device, &mut values).and_then(|()| values.to_vec())
    };
    let strict = Device::cpu_with(CpuOptions::default().strict())?;
    assert_eq!(sums(&strict)?, sums(&Device::cpu())?);
    assert_ne!(sums(&strict.restricted_to(&SUBGROUPS)?)?, sums(&Device::cpu())?);
    Ok(())
}

#[test]
fn the_strict_executor_spoils_only_what_a_kernel_leaves_open() -> Result<(), Error> {
    #[kernel]
    fn exact(by: f32, #[each] x: &mut f32) {
        *x = (*x / by).sqrt() + x.div_euclid(by);
    }

    #[kernel(fast_math)]
    fn fast(by: f32, #[each] x: &mut f32) {
        *x /= by;
    }

    let device = Device::cpu_with(CpuOptions::default().strict())?;
    let values = Vec::from_iter((1..2000).map(|it| it as f32));
    let [mut exactly, mut roughly] = [device.upload(&values)?, device.upload(&values)?];
    exact::launch(&device, 7.0, &mut exactly)?;
    fast::launch(&device, 7.0, &mut roughly)?;
    assert_eq!(exactly.to_vec()?, Vec::from_iter(values.iter().map(|x| (x / 7.0).sqrt() + x.div_euclid(7.0))));
    let errors =
        roughly.to_vec()?.into_iter().zip(values).map(|(seen, x)| seen.to_bits().abs_diff((x / 7.0).to_bits()));
    assert!(matches!(errors.max(), Some(2 | 3)));
    Ok(())
}

#[test]
fn subgroups_keep_to_the_stages_and_types_that_the_device_has() -> Result<(), Error> {
    let lesser = SUBGROUPS.with_features(Features {
        fragment_subgroups: false,
        extended_subgroup_types: false,
        ..Features::ALL
    });
    assert!(message_of(lane::module(&lesser)).contains("GroupNonUniform"));
    assert!(message_of(wide_sum::module(&lesser)).contains("shaderSubgroupExtendedTypes"));
    assert!(message_of(wait_for_subgroup::module(&Target::VULKAN_1_0)).contains("GroupNonUniform"));
    sum_after_a_branch::module(&lesser).map(drop)
}

#[test]
#[ignore = "needs spirv-val"]
fn a_fragment_shader_reads_its_lane_flat() -> Result<(), Error> {
    judges::spirv_val(&lane::spirv(&SUBGROUPS)?, "vulkan1.1");
    Ok(())
}

#[test]
fn each_width_of_float_is_as_strict_as_the_device_lets_it_be() -> Result<(), Error> {
    let single = Widths { single: true, ..Widths::NONE };
    let arithmetic =
        Arithmetic { keeps_specials: single, rounds_to_even: single, keeps_denormals: single, ..Arithmetic::UNKNOWN };
    let target = STRICT.with(Capability::RoundingModeRTE).with(Capability::DenormPreserve).with_arithmetic(arithmetic);
    let text = launched(floor_unless_nan::__kernel(), &target)?;
    for mode in ["SignedZeroInfNanPreserve", "RoundingModeRTE", "DenormPreserve"] {
        assert_eq!([32, 64].map(|width| text.contains(&format!("\"{mode}\", {width}"))), [true, false], "{text}");
    }
    Ok(())
}

#[test]
fn nan_is_found_by_its_bits_where_a_driver_may_assume_that_there_is_none() -> Result<(), Error> {
    let text = launched(floor_unless_nan::__kernel(), &Target::VULKAN_1_0.with(Capability::Float64))?;
    assert!(!text.contains("FUnordNotEqual") && !text.contains("IsNan"), "{text}");
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn the_newer_float_controls_cover_the_extended_instructions() -> Result<(), Error> {
    let arithmetic = Arithmetic { controls_functions: true, ..Arithmetic::UNKNOWN };
    let target = Target::VULKAN_1_4.with(Capability::Float64).with(Capability::SignedZeroInfNanPreserve);
    let target = target.with(Capability::FloatControls2).with_arithmetic(arithmetic);
    let module = floor_unless_nan::__kernel().compile(&target)?.module;
    assert!(module.to_string().contains("FPFastMathDefault"));
    judges::spirv_val(&module.to_words()?, "vulkan1.4");
    let plain = target.clone().with_arithmetic(Arithmetic::UNKNOWN);
    assert_eq!(floor_unless_nan::spirv(&target)?, floor_unless_nan::spirv(&plain)?, "an export keeps its guards");
    Ok(())
}

#[test]
fn intel_gets_no_logical_negation() -> Result<(), Error> {
    let negates = |driver| launched(negate::__kernel(), &Target::OPENCL_1_2.with_driver(driver));
    assert!(!negates(Driver::IntelOpenCl)?.contains("LogicalNot "));
    assert!(!negates(Driver::Unknown)?.contains("LogicalNot "));
    Ok(())
}

#[test]
fn intel_gets_no_disjunction() -> Result<(), Error> {
    #[kernel]
    fn either(#[each] x: &mut u32, #[each] y: u32) {
        *x = u32::from((*x < y) | (y * y < 7));
    }

    let chooses = |driver| launched(either::__kernel(), &Target::OPENCL_1_2.with_driver(driver));
    assert!(chooses(Driver::Pocl)?.contains("LogicalOr"));
    assert!(!chooses(Driver::IntelOpenCl)?.contains("LogicalOr"));
    assert!(!either::module(&Target::OPENCL_1_2)?.to_string().contains("LogicalOr"));
    Ok(())
}

#[test]
fn discriminants_that_fit_a_word_need_no_wider_integer() -> Result<(), Error> {
    #[device]
    #[repr(u32)]
    enum Flag {
        Top = 1 << 31,
        Bottom = 1,
    }

    #[kernel]
    fn flag(#[each] x: &mut u32) {
        let flag = if *x > 0 { Flag::Top } else { Flag::Bottom };
        *x = flag as u32;
    }

    let device = Device::cpu().restricted_to(&Target::VULKAN_1_0)?;
    let mut flags = device.upload(&[0, 7])?;
    flag::launch(&device, &mut flags)?;
    assert_eq!(flags.to_vec()?, [1, 1 << 31]);
    Ok(())
}

on_backends! {
    all;

    fn a_long_loop_is_run_to_its_end_or_is_an_error(device) {
        for rounds in [1000, 70_000] {
            let mut expected = 1;
            count(rounds, &mut expected);
            let mut x = device.upload(&[1])?;
            count::launch(device, rounds, &mut x)?;
            match x.to_vec() {
                Err(error) => assert!(rounds > 65_535 && error.to_string().contains("65,535 rounds"), "{error}"),
                seen => assert_eq!(seen?, [expected]),
            }
        }
    }
}

#[test]
fn bytes_beyond_two_gibibytes_are_reached() -> Result<(), Error> {
    #[kernel]
    fn mark(at: usize, bytes: &mut [u8]) {
        bytes[at] = 7;
    }

    // Zeroed pages that nothing touches take no memory.
    let at = (1 << 31) + 5;
    let device = Device::cpu();
    let mut bytes = device.zeroed::<u8>(at + 2)?;
    mark::launch(&device, 1, at, &mut bytes)?;
    assert_eq!(bytes.slice(at - 1..).to_vec()?, [0, 7, 0]);
    Ok(())
}
