//! The library's way to emit any declared op.

use spirula::__private::kernel::emit;
use spirula::prelude::*;
use spirula::spirv;

#[kernel(workgroup_size = 1)]
fn vectors(data: &mut [f32]) {
    let a = Vec3::new(data[0], data[1], data[2]);
    let b = [data[3], data[4], data[5]];
    let sum = emit::<spirv::FAdd, _, Vec3>((a, b));
    let picked = emit::<spirv::VectorShuffle, _, [f32; 2]>((sum, a, 2u32, 4u32));
    (data[0], data[1]) = (picked[0], picked[1]);
    core::sync::atomic::fence(core::sync::atomic::Ordering::SeqCst);
    workgroup_barrier();
}

judge_kernels!(vectors);

#[test]
fn vectors_and_attributes_reach_the_op() {
    let text = vectors::module(&Target::VULKAN_1_1).unwrap().to_string();
    for expected in ["vector<3xf32>", "spirv.VectorShuffle [2 : i32, 4 : i32]", "spirv.MemoryBarrier"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[kernel(workgroup_size = 1)]
fn varying_attribute(data: &mut [u32]) {
    data[0] = emit::<spirv::CompositeExtract, _, u32>((global_id(), data[1]));
}

#[test]
fn an_attribute_must_be_a_constant() {
    let error = varying_attribute::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(error.contains("of `spirv.CompositeExtract` must be a constant"), "{error}");
}

#[kernel(workgroup_size = 1)]
fn unused_effects(data: &mut [u32]) {
    let subgroup = 3u32;
    emit::<spirv::GroupNonUniformElect, _, bool>((subgroup,));
    data[0] = if data[1] > 0 { emit::<spirv::GroupNonUniformElect, _, bool>((subgroup,)) as u32 } else { 7 };
}

#[test]
fn an_op_that_is_not_pure_stays_where_it_is() {
    let module = unused_effects::module(&Target::VULKAN_1_1).unwrap();
    let blocks: Vec<_> = module.ops::<spirv::GroupNonUniformElect>().map(|it| module.block_of(it.op)).collect();
    assert!(blocks.len() == 2 && blocks[0] != blocks[1], "{module}");
}
