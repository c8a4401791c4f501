//! Vectors, small arrays and narrow scalars are moved whole.

use crate::{agree, count};
use spirula::Error;
use spirula::ir::Module;
use spirula::prelude::*;
use spirula::spirv::{AtomicAnd, Load, StorageClass, Store};
use spirula_tests::{errors::message_of, judges};

const NARROW: Target =
    Target::VULKAN_1_3.with(Capability::StorageBuffer8BitAccess).with(Capability::StorageBuffer16BitAccess);

/// The loads and the stores in memory of one class.
fn accesses(module: &Module, class: StorageClass) -> [usize; 2] {
    let is_in = |op| module.storage_class(module.type_of(module.operand_values(op).next().unwrap())) == Some(class);
    [module.ops::<Load>().filter(|it| is_in(it.op)).count(), module.ops::<Store>().filter(|it| is_in(it.op)).count()]
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Block {
    scale: f16,
    values: [i8; 32],
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Record {
    id: u32,
    flags: [u8; 2],
    short: i16,
    weight: f32,
    kind: u32,
}

#[kernel]
fn scale(#[each] x: &mut Vec4) {
    *x *= 2.0;
    *x += Vec4::X;
}

#[kernel]
fn scale_matrix(#[each] x: &mut Mat4) {
    *x = x.transpose();
}

#[kernel]
fn bytes(#[each] x: &mut [u8; 16]) {
    *x = x.map(|it| it * 3);
}

#[kernel]
fn block(#[each] x: &mut Block) {
    *x = Block { scale: -x.scale, values: x.values.map(|it| it / 2) };
}

#[kernel]
fn record(#[each] x: &mut Record) {
    let old = *x;
    *x = Record { id: old.kind, flags: [old.flags[1], 7], short: -old.short, weight: old.weight + 1.0, kind: old.id };
    if old.id % 2 == 0 {
        x.flags[old.kind as usize % 2] = 200;
    }
}

/// Each load must see the stores before it, and none after it.
#[kernel]
fn interleaved(#[each] x: &mut [UVec4; 2]) {
    let at = x[1].w as usize % 2;
    let first = x[0].x;
    x[0].y = first + 1;
    x[0].z = x[0].y + x[0].z;
    x[at].w += 5;
    x[0].x = x[0].w;
    x[0].x += x[1][at];
    x[1] = x[1].wzyx() + x[0];
    x[0] = x[1] * x[at];
}

#[kernel]
fn stops_half_way(limits: &[u32], #[each] x: &mut UVec4) {
    x.x = 1;
    x.y = 2;
    x.z = limits[x.z as usize];
    x.w = 4;
}

#[kernel(workgroup_size = 64)]
fn reverse(all: &mut [Vec4], #[workgroup(uninit)] tile: &mut [Vec4; 64]) {
    let i = global_id().x as usize;
    tile[local_id().x as usize] = all[i];
    workgroup_barrier();
    all[i] = tile[63 - local_id().x as usize];
}

#[test]
fn each_vector_takes_one_load_and_one_store() -> Result<(), Error> {
    let in_buffers = |module: Module| accesses(&module, StorageClass::StorageBuffer);
    assert_eq!(in_buffers(scale_matrix::module(&NARROW)?), [4, 4]);
    assert_eq!(in_buffers(bytes::module(&Target::VULKAN_1_1)?), [1, 1]);
    assert_eq!(in_buffers(scale::module(&NARROW)?), [2, 2]);
    let module = reverse::module(&NARROW)?;
    assert_eq!(accesses(&module, StorageClass::Workgroup), [1, 1]);
    assert_eq!(in_buffers(module), [1, 1]);
    Ok(())
}

#[test]
fn narrow_fields_take_atomics_only_without_narrow_storage() -> Result<(), Error> {
    assert_eq!([block::module(&NARROW)?, record::module(&NARROW)?].map(|it| count::<AtomicAnd>(&it)), [0, 0]);
    assert_eq!(count::<AtomicAnd>(&record::module(&Target::VULKAN_1_1)?), 1);
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_narrow_views() -> Result<(), Error> {
    [block::spirv(&NARROW)?, record::spirv(&NARROW)?].iter().for_each(|words| judges::spirv_val(words, "vulkan1.3"));
    Ok(())
}

on_backends! {
    all with also_checked_and_words_only;

    fn whole_accesses_give_the_hosts_results(device) {
        let vectors = || (0..100).map(|it| UVec4::new(it, it * 3, it / 3, it * it / 7));
        agree(device, vectors().map(|it| it.as_vec4()), |x| scale::launch(device, x), scale)?;
        agree(device, vectors().map(|it| [it, it.yzwx()]), |x| interleaved::launch(device, x), interleaved)?;
        agree(device, (0..40).map(|it| core::array::from_fn(|i| it + i as u8)), |x| bytes::launch(device, x), bytes)?;
        let blocks = (0..50).map(|it| Block { scale: f16::from(it), values: core::array::from_fn(|i| it - 3 * i as i8) });
        agree(device, blocks, |x| block::launch(device, x), block)?;
        let records = (0..50).map(|id| Record { id, flags: [1, id as u8], short: 9, weight: 0.5, kind: id / 2 });
        agree(device, records, |x| record::launch(device, x), record)?;
    }

    fn a_view_that_starts_anywhere_is_reached_whole(device) {
        let values = Vec::from_iter((0..67).map(|it| Vec4::new(it as f32, 1.0, 2.0, -it as f32)));
        let mut all = device.upload(&values)?;
        reverse::launch(device, 64, &mut all.slice_mut(3..))?;
        assert!(all.slice(3..).to_vec()?.iter().eq(values[3..].iter().rev()));
        reverse::launch(device, 64, &mut all.slice_mut(4..))?;
        assert!(message_of(all.to_vec()).contains("the len is 63 but the index is 63"));
    }

    fn the_stores_before_a_panic_are_made(device) {
        let mut all = device.upload(&[UVec4::splat(9)])?;
        stops_half_way::launch(device, &device.upload(&[0])?, &mut all)?;
        assert!(message_of(device.wait()).contains("the len is 1 but the index is 9"));
        assert_eq!(all.to_vec()?, [UVec4::new(1, 2, 9, 9)]);
    }
}

judge_kernels!(scale, bytes, interleaved, reverse);
