//! Every macro, in a crate of edition 2021 that knows Spirula as `gpu`.

#![forbid(unsafe_code)]

use gpu::ir::{constraints::IntLike, Registry};
use gpu::prelude::*;
use spirula_tests::elsewhere::{Falcon, Step};

#[device]
#[derive(Clone, Copy, PartialEq)]
enum Move {
    By(u32),
    Stay,
}

// The trait's crate calls us `spirula`.
#[device]
impl Step for Move {
    const STRIDE: u32 = 100;

    fn step(&self, x: u32) -> u32 {
        match self {
            Self::By(distance) => x + distance,
            Self::Stay => x,
        }
    }
}

capabilities! {
    alias Wide = Int64 | Falcon;
}

#[device]
#[requires(Int64)]
fn wide_double(x: u32) -> u32 {
    (x as u64 * 2) as u32
}

#[op(name = "acme.Triple", traits(Pure))]
fn triple(x: u32) -> u32 {
    x * 3
}

#[kernel(target = Target::VULKAN_1_1)]
fn walk(how: Move, #[each] x: &mut u32) {
    assert!(how != Move::Stay, "it must move from {x}");
    *x = triple(how.leap(target_switch! { Int64 => wide_double(*x), _ => *x * 2 }));
}

#[vertex]
fn corner(#[per_vertex] at: Vec2) -> (Vec4, Vec2) {
    (at.extend(0.0).extend(1.0), at)
}

#[fragment]
fn paint(at: Vec2) -> Vec4 {
    at.xyxy()
}

#[dialect]
mod acme {
    use super::*;

    #[ir_type(name = "acme.token")]
    pub struct Token;

    #[ir_enum]
    pub enum Side {
        Left = 0,
    }

    #[gpu::op_family(prefix = "acme", arguments(value: IntLike, side: Side), results(result: Token))]
    struct Wrapper;

    #[op(family = Wrapper)]
    pub struct Wrap;
}

/// What this edition allows and the next doesn't: `mut`, `ref` and `&` under a reference, and `gen` as a name.
#[device]
fn old_patterns(gen: u32) -> u32 {
    let mut pair = (gen, 5);
    let (mut copy, second) = &mut pair;
    copy += 1;
    *second += copy;
    let (ref first, &last) = &(pair.0, &pair.1);
    first * 100 + last + doubled(&[gen]).sum::<u32>()
}

#[device]
fn doubled(values: &[u32]) -> impl Iterator<Item = u32> + '_ {
    values.iter().map(|value| value * 2)
}

#[kernel]
fn apply_old_patterns(#[each] x: &mut u32) {
    *x = old_patterns(*x);
}

#[test]
fn kernels_run() -> Result<(), gpu::Error> {
    let device = Device::cpu();
    let mut values = device.upload(&[1])?;
    walk::launch(&device, Move::By(10), &mut values)?;
    assert_eq!(values.to_vec()?, [366]);
    apply_old_patterns::launch(&device, &mut values)?;
    assert_eq!(values.to_vec()?, [old_patterns(366)]);
    Ok(())
}

#[test]
fn shaders_compile() -> Result<(), gpu::Error> {
    corner::module(&Target::VULKAN_1_1)?.verify()?;
    paint::module(&Target::VULKAN_1_1)?.verify()
}

#[test]
fn declarations_are_known() -> Result<(), gpu::Error> {
    assert!(capability_set!(Int64).implies(&Wide));
    assert!(Registry::spirv().with_dialect(acme::DIALECT).explain("acme.Wrap")?.contains("side"));
    Ok(())
}
