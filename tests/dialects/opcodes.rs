//! What is verified is what a driver gets: an op that has one of SPIR-V's opcodes follows that instruction's rules.

use crate::{assert_says, function};
use spirula::Error;
use spirula::ir::constraints::AnyType;
use spirula::ir::{Availability, Module, Registry};
use spirula::prelude::*;
use spirula::spirv::{self, Scope};

const TARGET: Target = Target::VULKAN_1_1;

#[dialect]
mod own {
    use super::*;

    #[op(name = "own.FloatSum", opcode = 129, traits(Pure))]
    pub fn float_sum(a: u32, b: u32) -> u32 {
        a + b
    }

    #[op(name = "own.ValueLane", opcode = 81, traits(Pure))]
    pub fn value_lane(of: UVec2, at: u32) -> u32 {
        of[at as usize]
    }

    #[op(name = "own.Lane", opcode = 81, traits(Pure))]
    pub fn lane(of: UVec2, #[attribute] at: u32) -> u32 {
        of[at as usize]
    }

    #[op(name = "own.Label", opcode = 248)]
    pub fn label(word: u32) -> u32 {
        word
    }

    #[op(name = "own.Missing", extended_set = "GLSL.std.450", opcode = 999)]
    pub fn missing(word: u32) -> u32 {
        word
    }

    #[op(name = "own.Promise", opcode = 5630)]
    pub fn promise(_holds: bool) {}

    #[op(name = "own.Shift", verify = is_small)]
    pub fn shift(word: u32, by: u32) -> u32 {
        word << by
    }

    /// It says nothing of the capability that the instruction needs.
    #[op(name = "own.Clock", opcode = 5056)]
    pub fn clock(_scope: Scope) -> UVec2 {
        UVec2::ZERO
    }

    #[op(name = "own.Reversed", opcode = 204, needs = needs_int64)]
    pub fn reversed(word: u32) -> u32 {
        word.swap_bytes()
    }

    #[op(name = "own.Negated", opcode = 127, arguments(value: AnyType), results(result: AnyType))]
    pub struct Negated;
}

fn is_small(module: &Module, op: own::shift) -> Result<(), String> {
    module.constant_bits(op.by(module)).filter(|&by| by < 4).map(drop).ok_or("`by` must be below 4".into())
}

fn needs_int64(_: &Module, _: own::reversed) -> Vec<Availability> {
    vec![Availability::any_of(&[Capability::Int64])]
}

#[kernel]
fn call<const WHICH: u32>(#[each] x: &mut u32) {
    match WHICH {
        0 => *x = own::float_sum(*x, 1),
        1 => *x = own::value_lane(UVec2::new(*x, 5), 1),
        2 => *x = own::label(*x),
        3 => *x = own::missing(*x),
        4 => own::promise(*x < 4),
        5 => *x = own::shift(*x, 4),
        6 => *x = own::shift(own::lane(UVec2::new(5, *x), 1), 3),
        7 => *x = own::clock(Scope::Subgroup).x,
        _ => *x = own::reversed(*x),
    }
}

fn is_refused<const WHICH: u32>(device: &Device, expected: &str) -> Result<(), Error> {
    assert_says(call::module::<WHICH>(&TARGET), expected);
    assert_says(call::spirv::<WHICH>(&TARGET), expected);
    assert_says(call::launch::<WHICH>(device, &mut device.upload(&[1])?), expected);
    Ok(())
}

on_backends! {
    [cpu, vulkan];

    fn a_module_its_words_and_a_launch_get_one_verdict(device) {
        is_refused::<0>(device, "`spirv.FAdd`")?;
        is_refused::<1>(device, "`spirv.CompositeExtract`, whose `indices` must be a literal")?;
        is_refused::<2>(device, "`spirv.Label`, which no other op can be")?;
        is_refused::<3>(device, "no instruction with its number")?;
        is_refused::<4>(device, "declare `promise` as an `unsafe fn`")?;
        is_refused::<5>(device, "`by` must be below 4")?;
        let mut x = device.upload(&[3])?;
        call::launch::<6>(device, &mut x)?;
        assert_eq!(x.to_vec()?, [24]);
    }
}

#[test]
fn the_needs_of_the_instruction_and_of_a_hook_choose_the_body() -> Result<(), Error> {
    let rich = TARGET.with(Capability::ShaderClockKHR).with(Capability::Int64);
    for (target, expected) in [(TARGET, 0), (rich, 1)] {
        let clock = Registry::spirv().decode(&call::spirv::<7>(&target)?)?;
        clock.verify_for(&target)?;
        assert_eq!(clock.ops::<spirv::ReadClockKHR>().count(), expected);
        assert_eq!(call::module::<8>(&target)?.ops::<own::reversed>().count(), expected);
    }
    Ok(())
}

#[test]
fn text_keeps_the_users_op_and_a_binary_gives_spirvs() -> Result<(), Error> {
    let registry = Registry::spirv().with_dialect(own::DIALECT);
    let text = function("%x: f32", "", "%y = \"own.Negated\"(%x) : (f32) -> f32\nspirv.Return");
    let module = registry.parse(&text)?;
    module.verify()?;
    assert_eq!(module.ops::<own::Negated>().count(), 1);
    assert_eq!(registry.decode(&module.to_words()?)?.ops::<spirv::FNegate>().count(), 1);
    assert_says(registry.parse(&text.replace("f32", "i32"))?.verify(), "`spirv.FNegate`");
    Ok(())
}
