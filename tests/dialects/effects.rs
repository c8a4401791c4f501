//! The passes treat a user's op by the effects that it declares, and know it by nothing else.

use crate::assert_says;
use spirula::Error;
use spirula::ir::{Group, Module, OpHandle, Pass};
use spirula::prelude::*;
use spirula::{Accumulator, spirv};

const TARGET: Target = Target::VULKAN_1_1;

/// Declares each op with the same body, which no pass sees.
macro_rules! ops {
    ($($name:ident $label:literal ($($marker:ident),*);)*) => {$(
        #[op(name = $label, traits($($marker),*))]
        fn $name(x: u32) -> u32 {
            x ^ 1
        }
    )*};
}

ops! {
    partial "own.Partial" (Pure);
    total "own.Total" (Pure, Speculatable);
    reading "own.Reading" (ReadsMemory);
    writing "own.Writing" (WritesMemory);
    varying "own.Varying" (Pure, Divergent);
    agreed "own.Agreed" (NoMemoryEffect, UniformInWorkgroup);
    meeting "own.Meeting" (NoMemoryEffect, NeedsWholeWorkgroup);
}

#[op(name = "own.Undeclared")]
fn undeclared(x: u32) -> u32 {
    x ^ 1
}

fn count<O: OpHandle>(module: &Module) -> usize {
    module.ops::<O>().count()
}

/// Whether each `O` stands in a later block than the first conditional branch.
fn is_under_a_branch<O: OpHandle>(module: &Module) -> bool {
    let mut ops = module.all_ops().map(|op| module.kind(op));
    ops.find(|&kind| kind == O::DESCRIPTOR.kind || kind == spirv::BranchConditional::KIND) != Some(O::DESCRIPTOR.kind)
}

#[kernel]
fn guarded(x: u32, cells: &mut [u32]) {
    let first = if x > 3 { total(x) } else { 0 };
    let second = if x > 5 { partial(x) } else { 0 };
    cells[0] = first + second;
}

#[test]
fn only_a_speculatable_op_leaves_its_branch() -> Result<(), Error> {
    let module = guarded::module(&TARGET)?;
    assert_eq!([count::<total>(&module), count::<partial>(&module)], [1, 1]);
    assert!(!is_under_a_branch::<total>(&module) && is_under_a_branch::<partial>(&module), "{module}");
    Ok(())
}

#[kernel]
fn repeated(x: u32, cells: &mut [u32]) {
    _ = [partial(x + 1), reading(x + 1), writing(x + 1), undeclared(x + 1)];
    cells[0] = partial(x) + partial(x) + reading(x) + reading(x) + writing(x) + writing(x);
}

#[test]
fn effects_decide_what_is_merged_and_what_is_dropped() -> Result<(), Error> {
    let module = &repeated::module(&TARGET)?;
    let counts =
        [count::<partial>(module), count::<reading>(module), count::<writing>(module), count::<undeclared>(module)];
    assert_eq!(counts, [1, 2, 3, 1]);
    Ok(())
}

#[kernel]
fn checked_around(i: u32, j: u32, cells: &mut [u32]) {
    let before = cells[i as usize];
    let between = writing(i);
    cells[j as usize] = before + between;
}

#[test]
fn a_check_does_not_move_above_a_write() -> Result<(), Error> {
    let module = checked_around::module(&TARGET)?;
    let later = module.all_ops().map(|op| module.kind(op)).skip_while(|&kind| kind != writing::KIND);
    assert_eq!(later.filter(|&kind| kind == spirv::BranchConditional::KIND).count(), 1, "{module}");
    Ok(())
}

#[kernel]
fn waits_if<const WHICH: u32>(x: u32) {
    let decisive = match WHICH {
        0 => partial(x),
        1 => agreed(local_id().x),
        2 => varying(x),
        _ => local_id().x,
    };
    if decisive > 3 {
        meeting(x);
    }
}

#[test]
fn declared_uniformity_decides_who_reaches_an_op_of_the_whole_workgroup() -> Result<(), Error> {
    waits_if::module::<0>(&TARGET)?;
    waits_if::module::<1>(&TARGET)?;
    assert_says(waits_if::module::<2>(&TARGET), "every invocation of the workgroup");
    assert_says(waits_if::module::<3>(&TARGET), "every invocation of the workgroup");
    Ok(())
}

#[kernel(workgroup_size = 32)]
fn stores_if_elected(cells: &mut [f32]) {
    if subgroup_elect() {
        Accumulator::<f32, 16, 16>::splat(1.0).store(cells, 16);
    }
}

#[test]
fn an_election_is_no_vote() -> Result<(), Error> {
    let is_uniform = |op: &spirula::ir::OpDescriptor| op.effects().is_uniform_in(Group::Subgroup);
    assert!(is_uniform(spirv::GroupNonUniformAll::DESCRIPTOR) && !is_uniform(spirv::GroupNonUniformElect::DESCRIPTOR));
    let device = Device::cpu();
    assert_says(
        stores_if_elected::launch(&device, 32, &mut device.upload(&[0.0; 256])?),
        "every invocation of the subgroup",
    );
    Ok(())
}

#[op(name = "own.Ones", opcode = 205, traits(Pure))]
fn ones(bits: u32) -> u32 {
    bits.count_ones()
}

#[kernel(workgroup_size = 64)]
fn waits_after_a_panic(mask: u32, keys: &[u32], cells: &mut [u32]) {
    let key = keys[local_id().x as usize];
    for _ in 0..ones(mask) {
        workgroup_barrier();
    }
    cells[local_id().x as usize] = key;
}

#[test]
fn an_op_that_decides_a_barrier_runs_after_a_panic() -> Result<(), Error> {
    // With a pass, the executor takes the op for its instruction, and not for its body.
    let device = Device::cpu().with_pass(Pass::new("nothing", |_| Ok(())));
    let mut cells = device.upload(&[0; 64])?;
    let launched = waits_after_a_panic::launch(&device, 64, 7, &device.upload(&[1; 63])?, &mut cells);
    assert_says(launched.and_then(|()| device.wait()), "index out of bounds");
    assert_eq!(cells.to_vec()?, [0; 64]);
    Ok(())
}
