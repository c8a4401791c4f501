//! `target_switch!`, and kernels that the build must accept for their target.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::elsewhere::{self, Falcon2};

const BARE: Target = Target::VULKAN_1_0;
const INTEGERS: Target = BARE.with(Capability::Int64);
const BOTH: Target = INTEGERS.with(Capability::Float64);

#[device]
fn rank() -> u32 {
    target_switch! {
        _ => 0,
        Int64 + Float64 => { 3 }
        Int64 | Float64 => 1,
        Int64 => 2
    }
}

#[device]
fn twice<T: Copy + std::ops::Add<Output = T>>(x: T) -> T {
    x + x
}

#[kernel(workgroup_size = 1, target = BARE)]
fn chosen(out: &mut [u32]) {
    out[0] = rank();
    let mut total = 0;
    for step in 0..3 {
        // Each arm holds what only its own targets can do, and may leave the loop.
        spirula::target_switch! {
            Int64 => total += target_switch! {
                Float64 => twice(step as f64) as u32 * 100,
                _ => twice(step as u64) as u32 * 10,
            },
            _ => if step == 2 { break } else { total += 1 }
        }
    }
    out[1] = total;
    out[2] = target_switch! { VertexStage => 1, ComputeStage + Vulkan => 2, _ => 3 };
}

on_backends! {
    [cpu, vulkan];

    fn the_best_arm_runs_whatever_the_order(device) {
        let floats = BARE.with(Capability::Float64);
        for (target, expected) in [(BARE, [0, 2, 2]), (floats, [1, 2, 2]), (INTEGERS, [2, 60, 2]), (BOTH, [3, 600, 2])] {
            let mut out = device.zeroed(3)?;
            chosen::launch(&device.restricted_to(&target)?, 1, &mut out)?;
            assert_eq!(out.to_vec()?, expected);
        }
    }
}

#[test]
fn the_host_takes_the_default_arm() {
    let mut out = [9; 3];
    chosen(&mut out);
    assert_eq!(out, [0, 2, 3]);
}

#[test]
#[should_panic = "this `target_switch!` has no `_` arm"]
fn the_host_panics_without_a_default_arm() {
    target_switch! { Int64 => () }
}

#[kernel(workgroup_size = 1, target = BARE.with(Falcon2))]
fn across_crates(out: &mut [u32]) {
    out[0] = elsewhere::high_half(out[0]);
}

#[test]
fn another_crates_atom_chooses_another_crates_arm() -> Result<(), Error> {
    for (target, is_wide) in [(INTEGERS, false), (BARE.with(Falcon2), true)] {
        assert_eq!(across_crates::module(&target)?.to_string().contains("Int64"), is_wide);
        let device = Device::cpu().restricted_to(&target)?;
        let mut out = device.upload(&[0x1234_5678])?;
        across_crates::launch(&device, 1, &mut out)?;
        assert_eq!(out.to_vec()?, [0x1234]);
    }
    Ok(())
}

const TURN: f64 = std::f64::consts::TAU;

#[device]
#[derive(Clone, Copy)]
struct Sample {
    exact: f64,
    rough: f32,
}

#[kernel(workgroup_size = 1, target = BARE)]
fn folded(samples: &[Sample], out: &mut [f32]) {
    let quarter = 0.25;
    let shifted = 1u64 << 40;
    out[0] = samples[0].rough * (TURN * quarter) as f32 + (shifted >> 38) as f32 + 1.5 as u64 as f32;
}

#[test]
fn wide_constants_and_unused_fields_need_nothing() -> Result<(), Error> {
    let device = Device::cpu().restricted_to(&BARE)?;
    let samples = [Sample { exact: 1.0, rough: 2.0 }];
    let mut out = device.zeroed(1)?;
    let mut expected = [0.0];
    folded::launch(&device, 1, &device.upload(&samples)?, &mut out)?;
    folded(&samples, &mut expected);
    assert_eq!(out.to_vec()?, expected);
    Ok(())
}

#[kernel(workgroup_size = 1, target = BARE)]
fn halved<const IS_EXACT: bool>(out: &mut [u32]) {
    out[0] = if IS_EXACT { elsewhere::wide_high_half(out[0], 1 << 31) } else { out[0] / 2 };
    match IS_EXACT {
        true => out[1] = (out[1] as f64 * 0.5) as u32,
        false => out[1] /= 2,
    }
}

#[test]
fn a_branch_that_a_constant_rules_out_needs_nothing() {
    assert!(halved::spirv::<false>(&BARE).is_ok());
    assert!(matches!(halved::spirv::<true>(&BARE), Err(Error::Unsupported(_))));
}

/// Each way to meet the requirement takes an arm of its own.
#[requires(Int64 | Float64)]
#[device]
fn third(x: u32) -> u32 {
    let x = x + global_id().x;
    target_switch! { Int64 + Float64 => x / 3, Int64 => (x as u64 / 3) as u32, Float64 => (x as f64 / 3.0) as u32, _ => x / 3 }
}

#[kernel(workgroup_size = 1, target = INTEGERS)]
fn generic<T: Scalar>(unused: &[T], out: &mut [u32]) {
    out[0] = third(out[0]) + unused.len() as u32;
}

#[test]
fn a_requirement_with_alternatives_is_met_by_either() -> Result<(), Error> {
    for target in [INTEGERS, BARE.with(Capability::Float64)] {
        let device = Device::cpu().restricted_to(&target)?;
        let mut out = device.upload(&[21])?;
        generic::launch::<f32>(&device, 1, &device.zeroed(0)?, &mut out)?;
        assert_eq!(out.to_vec()?, [7]);
    }
    Ok(())
}

judge_kernels!(chosen, across_crates, folded);
