//! Ops on a `fn`, called from kernels: as instructions, as their bodies, and through passes.

use crate::assert_says;
use spirula::ir::{Module, Pass, Registry, Rewrite};
use spirula::prelude::*;
use spirula::{Error, spirv};
use spirula_tests::judges;

const PLAIN: Target = Target::VULKAN_1_1;
const WIDE: Target = PLAIN.with(Capability::Int64);
const NOTHING: Pass = Pass::new("nothing", |_| Ok(()));

/// `OpBitCount`, with a body that loops.
#[op(name = "own.Ones", opcode = 205, traits(Pure))]
fn ones(mut bits: u32) -> u32 {
    let mut count = 0;
    while bits != 0 {
        (bits, count) = (bits & (bits - 1), count + 1);
    }
    count
}

#[op(name = "own.Cross", extended_set = "GLSL.std.450", opcode = 68, traits(Pure), availability(capabilities(Shader)))]
fn cross(a: Vec3, b: Vec3) -> Vec3 {
    a.cross(b)
}

#[op(
    name = "own.Assume",
    opcode = 5630,
    availability(extensions(SPV_KHR_expect_assume), capabilities(ExpectAssumeKHR))
)]
unsafe fn assume(_holds: bool) {}

#[dialect]
mod acme {
    use super::*;

    #[op(name = "acme.DivRem", traits(Pure), assembly_format = "operands attr-dict `:` type(results)")]
    pub fn div_rem(a: u32, b: u32) -> (u32, u32) {
        (a / b, a % b)
    }

    #[op(name = "acme.High", traits(Pure))]
    pub fn high(a: u32, b: u32) -> u32 {
        ((a as u64 * b as u64) >> 32) as u32 + [3, 1, 4, 1][ones(a) as usize % 4]
    }

    #[op(name = "acme.Turn", traits(Pure))]
    pub fn turn(v: Vec2, is_left: bool) -> Vec2 {
        if is_left { v.perp() * 0.1 + v } else { -v.perp() }
    }

    #[op(name = "acme.Here", traits(Pure))]
    pub fn here() -> u32 {
        global_id().x
    }
}

#[device]
fn mixed(a: u32, b: u32) -> u32 {
    let (quotient, remainder) = acme::div_rem(a, b);
    // SAFETY: a remainder is below its divisor.
    unsafe { assume(remainder < b) };
    let turned = acme::turn(Vec2::new(a as f32, 2.0), remainder == 1);
    let normal = cross(Vec3::X, Vec3::new(0.0, (a % 64) as f32, 0.0));
    let all = [quotient, remainder, acme::high(a, !b), turned.y.to_bits(), normal.z as u32].map(ones);
    all.iter().fold(quotient, |sum, part| sum.rotate_left(5) ^ part)
}

#[kernel(workgroup_size = 4)]
fn mix(data: &mut [u32], divisor: u32) {
    let i = global_id().x as usize;
    data[i] = mixed(data[i], divisor);
}

#[kernel(workgroup_size = 4)]
fn count(data: &mut [u32]) {
    let i = acme::here() as usize;
    data[i] = ones(data[i]);
}

#[kernel]
fn count_first(data: &mut [u32]) {
    data[0] = ones(data[0]);
}

fn registry() -> Registry {
    Registry::spirv().with_dialect(acme::DIALECT)
}

fn lower_div_rem(module: &mut Module) -> Result<(), Error> {
    module.rewrite_all(|ir, op| {
        let Some(op) = ir.op_as::<acme::div_rem>(op) else { return Rewrite::Keep };
        let ty = ir.int_type(32);
        let operands = [op.a(ir), op.b(ir)];
        Rewrite::ReplaceAll(
            [spirv::UDiv::DESCRIPTOR, spirv::UMod::DESCRIPTOR].map(|op| ir.compute(op, ty, &operands)).into(),
        )
    })
}

fn results_and_panics_are_rusts(device: &Device) -> Result<(), Error> {
    let inputs = [0, 1, 8, 22, 1000, 0x8000_0001, u32::MAX - 1, u32::MAX];
    let passes = [NOTHING, Pass::new("lower", lower_div_rem)].map(|pass| device.with_pass(pass));
    for device in passes.iter().chain([device]) {
        let mut data = device.upload(&inputs)?;
        mix::launch(device, inputs.len(), &mut data, 7)?;
        assert_eq!(data.to_vec()?, inputs.map(|a| mixed(a, 7)));
        mix::launch(device, inputs.len(), &mut data, 0)?;
        assert_says(data.to_vec(), "attempt to divide by zero");
    }
    let mut data = device.upload(&inputs)?;
    count::launch(device, inputs.len(), &mut data)?;
    assert_eq!(data.to_vec()?, inputs.map(u32::count_ones));
    Ok(())
}

on_backends! {
    [cpu, vulkan, opencl];

    fn an_op_runs_as_its_body(device, backend) {
        results_and_panics_are_rusts(device)?;
        if backend == Backend::Cpu {
            results_and_panics_are_rusts(&device.restricted_to(&WIDE)?)?;
        }
    }
}

#[test]
fn an_opcode_is_used_where_the_target_has_it() -> Result<(), Error> {
    let plain = mix::module(&WIDE)?;
    let hinted = mix::module(&WIDE.with(Capability::ExpectAssumeKHR))?;
    assert_eq!([&plain, &hinted].map(|module| module.ops::<assume>().count()), [0, 1]);
    let written = Registry::spirv().decode(&hinted.to_words()?)?;
    written.verify_for(&PLAIN)?;
    assert_eq!([written.ops::<spirv::gl::Cross>().count(), written.ops::<spirv::AssumeTrue>().count()], [1, 1]);
    let counting = Registry::spirv().decode(&count_first::spirv(&PLAIN)?)?;
    assert_eq!([counting.ops::<spirv::BitCount>().count(), counting.ops::<spirv::LoopMerge>().count()], [1, 0]);
    Ok(())
}

const BY_HAND: &str = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%x: i32) -> i32 \"None\" {
    %0, %1 = acme.DivRem %x, %x : i32, i32
    %2 = \"acme.High\"(%0, %1) : (i32, i32) -> i32
    %3 = \"acme.High\"(%2, %1) : (i32, i32) -> i32
    spirv.ReturnValue %3 : i32
  }
}
";

#[test]
fn an_op_with_no_opcode_is_written_as_its_body() -> Result<(), Error> {
    let module = crate::read(&registry(), BY_HAND);
    let written = Registry::spirv().decode(&module.to_words()?)?;
    written.verify()?;
    assert_eq!((written.functions().count(), written.ops::<spirv::FunctionCall>().count()), (3, 3));
    assert!(written.header.requirements.unwrap().capabilities.contains(&Capability::Int64));

    let mistyped = registry().parse(&BY_HAND.replace("i32", "f32"))?;
    assert_says(mistyped.verify(), "`acme.DivRem`: `a` must be `i32`, but is `f32`");
    assert_says(mistyped.to_words(), "`a` must be `i32`");
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_bodies() -> Result<(), Error> {
    judges::spirv_val(&registry().parse(BY_HAND)?.to_words()?, "spv1.0");
    judges::spirv_val(&mix::spirv(&Target::VULKAN_1_0.with(Capability::Int64))?, "vulkan1.0");
    judges::spirv_val(&mix::spirv(&Target::VULKAN_1_4.with(Capability::Int64))?, "vulkan1.4");
    judges::spirv_val(&mix::spirv(&Target::OPENCL_1_2)?, "opencl1.2");
    Ok(())
}

#[test]
fn a_body_is_held_to_the_target_and_to_its_parameters() {
    assert_says(mix::module(&PLAIN), "`Int64`");
    assert_says(count::module(&PLAIN), "the body of `acme.Here` depends on the launch");
}

#[test]
fn a_faulty_pass_is_named_and_the_device_goes_on() -> Result<(), Error> {
    let device = Device::cpu();
    let mut data = device.upload(&[1; 4])?;
    let careless = Pass::new("careless", |module| {
        module.rewrite_all(|ir, op| if ir.kind(op) == acme::high::KIND { Rewrite::Erase } else { Rewrite::Keep })
    });
    let faulty = device.with_pass(NOTHING).with_pass(careless);
    assert_says(mix::launch(&faulty, 4, &mut data, 1), "the pass `careless` left invalid IR");
    let failing = device.with_pass(Pass::new("failing", |_| Err(Error::Argument("no".into()))));
    assert_says(mix::launch(&failing, 4, &mut data, 1), "the pass `failing` failed: no");
    mix::launch(&device, 4, &mut data, 1)?;
    assert_eq!(data.to_vec()?, [mixed(1, 1); 4]);
    Ok(())
}
