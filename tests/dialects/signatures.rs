//! What a new op on a `fn` can have in its signature: generics, attributes, enums and narrow numbers.

use crate::assert_says;
use core::sync::atomic::{AtomicU32, Ordering};
use spirula::ir::{Pass, Registry};
use spirula::prelude::*;
use spirula::spirv::{self, MemorySemantics, Scope};
use spirula::{Error, OpValue};
use spirula_tests::judges;

const TARGET: Target = Target::VULKAN_1_1.with(Capability::Int8);
const NOTHING: Pass = Pass::new("nothing", |_| Ok(()));

#[ir_enum]
#[device]
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Left = 7,
    Right = 2,
}

#[dialect]
mod acme {
    use super::*;

    #[op(name = "acme.Third", traits(Pure))]
    pub fn third<T: Scalar>(value: T) -> T {
        value / (T::ONE + T::ONE + T::ONE)
    }

    #[op(name = "acme.Mask", traits(Pure))]
    pub fn mask<const BITS: u32>(word: u32) -> u32 {
        word & ((1 << BITS) - 1)
    }

    #[op(name = "acme.Rotate", traits(Pure), assembly_format = "$word $direction $by attr-dict `:` type($result)")]
    pub fn rotate(word: u32, direction: Direction, #[attribute] by: u32) -> u32 {
        if direction == Direction::Left { word.rotate_left(by) } else { word.rotate_right(by) }
    }

    #[op(name = "acme.Clip", traits(Pure))]
    pub fn clip(bytes: [i8; 2], #[attribute] step: i8) -> i8 {
        bytes[0].saturating_add(bytes[1]).saturating_add(step)
    }

    #[op(name = "acme.Bump", opcode = 232)]
    pub fn bump(cell: &AtomicU32, _scope: Scope, _semantics: MemorySemantics) -> u32 {
        cell.fetch_add(1, Ordering::Relaxed)
    }

    #[op(name = "acme.Either", traits(Pure))]
    pub fn either<T: Copy>(condition: bool, a: T, b: T) -> T {
        if condition { a } else { b }
    }

    #[op(name = "acme.Negate", traits(Pure))]
    pub fn negate(value: i32) -> i32;

    #[op(is = spirv::Not)]
    pub fn not(word: u32) -> u32;
}

#[device]
fn first<T: Copy + OpValue>(pair: [T; 2]) -> T {
    acme::either(true, pair[0], pair[1])
}

#[device]
fn mixed(x: u32) -> [u32; 8] {
    [
        acme::third(x),
        acme::third(x as i32) as u32,
        acme::mask::<3>(x),
        acme::mask::<9>(x),
        acme::rotate(x, Direction::Left, 4),
        acme::rotate(x, Direction::Right, 4),
        acme::clip([x as i8, (x >> 8) as i8], -5) as u32,
        first([UVec2::new(1, x), UVec2::ZERO]).y,
    ]
}

#[kernel]
fn mix(#[each] x: u32, #[each] out: &mut [u32; 8], calls: &[AtomicU32]) {
    *out = mixed(x);
    acme::bump(&calls[0], Scope::Device, MemorySemantics::None);
}

#[kernel]
fn flip(#[each] x: &mut i32) {
    *x = acme::negate(acme::not(*x as u32) as i32);
}

on_backends! {
    all;

    fn each_instance_and_attribute_has_its_own_meaning(device) {
        let inputs = [0, 5, 0x7f7f, 0x8081, 0xffff_fff0];
        for device in [device.clone(), device.with_pass(NOTHING)] {
            let mut out = device.zeroed(inputs.len())?;
            let mut calls = device.zeroed(1)?;
            mix::launch(&device, &device.upload(&inputs)?, &mut out, &mut calls)?;
            assert_eq!(out.to_vec()?, inputs.map(mixed));
            assert_eq!(calls.to_vec()?, [5]);
        }
    }
}

#[test]
fn a_pass_reads_attributes_through_the_handle() -> Result<(), Error> {
    let module = &mix::module(&TARGET)?;
    assert_eq!([module.ops::<acme::third>().count(), module.ops::<acme::bump>().count()], [2, 1]);
    assert!(module.ops::<acme::mask>().map(|op| op.bits(module)).eq([3, 9]));
    assert!(
        module
            .ops::<acme::rotate>()
            .map(|op| (op.direction(module), op.by(module)))
            .eq([(Direction::Left, 4), (Direction::Right, 4)])
    );
    assert!(module.ops::<acme::clip>().map(|op| op.step(module)).eq([-5]));
    assert_eq!(mix::module(&Target::VULKAN_1_1)?.ops::<acme::clip>().count(), 0);
    Ok(())
}

fn through_text() -> Result<Vec<u32>, Error> {
    let text = mix::module(&TARGET)?.to_string();
    let module = Registry::spirv().with_dialect(acme::DIALECT).parse(&text)?;
    module.verify_for(&TARGET)?;
    module.to_words()
}

#[test]
fn generic_ops_keep_their_bodies_through_text() -> Result<(), Error> {
    let written = Registry::spirv().decode(&through_text()?)?;
    written.verify_for(&TARGET)?;
    assert_eq!([written.ops::<spirv::UDiv>().count(), written.ops::<spirv::SDiv>().count()], [1, 1]);
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_bodies() -> Result<(), Error> {
    judges::spirv_val(&through_text()?, "vulkan1.1");
    Ok(())
}

#[test]
fn an_op_with_no_body_and_no_opcode_needs_a_pass() -> Result<(), Error> {
    let lower = Pass::new("lower", |module| {
        module.rewrite(|ir, op: acme::negate| {
            let value = op.value(ir);
            let ty = ir.type_of(value);
            Some(spirv::SNegate::build(ir, ty, value).result(ir))
        })
    });
    let device = Device::cpu();
    let mut x = device.upload(&[41])?;
    assert_says(flip::launch(&device, &mut x), "`acme.Negate`");
    flip::launch(&device.with_pass(lower), &mut x)?;
    assert_eq!(x.to_vec()?, [42]);
    Ok(())
}
