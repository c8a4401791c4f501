//! The instructions that a `fn` for a declared op leaves.

use spirula::prelude::*;
use spirula::spirv::{self, Scope};

#[op(is = spirv::FAdd)]
fn add<A, B>(a: A, b: B) -> A;

#[op(is = spirv::VectorShuffle)]
fn shuffle(a: Vec3, b: Vec3, first: u32, second: u32) -> [f32; 2];

#[op(is = spirv::CompositeExtract)]
fn lane(of: UVec3, index: u32) -> u32;

#[op(is = spirv::GroupNonUniformElect)]
fn elect(scope: Scope) -> bool;

#[kernel(workgroup_size = 1)]
fn vectors(data: &mut [f32]) {
    let a = Vec3::new(data[0], data[1], data[2]);
    let picked = shuffle(add(a, [data[3], data[4], data[5]]), a, 2, 4);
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
    data[0] = lane(global_id(), data[1]);
}

#[test]
fn an_attribute_must_be_a_constant() {
    let error = varying_attribute::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(error.contains("of `spirv.CompositeExtract` must be a constant"), "{error}");
}

#[device]
fn long(mut of: UVec3, index: u32) -> u32 {
    for _ in 0..3 {
        of = UVec3::new(of.x.pow(of.y), of.y.isqrt(), of.z.ilog10()).wrapping_mul(of.yzx()) | UVec3::ONE;
    }
    lane(of, index)
}

#[device]
fn thrice(of: UVec3) -> UVec3 {
    UVec3::new(long(of, 0), long(of.yzx(), 1), long(of.zxy(), 2))
}

#[kernel]
fn often(#[each] of: &mut UVec3) {
    *of = thrice(thrice(thrice(thrice(thrice(thrice(*of))))));
}

#[test]
fn a_function_that_passes_an_attribute_on_is_inlined_however_large_it_is() {
    often::spirv(&Target::VULKAN_1_1).unwrap();
}

#[kernel(workgroup_size = 1)]
fn unused_effects(data: &mut [u32]) {
    elect(Scope::Subgroup);
    data[0] = if data[1] > 0 { elect(Scope::Subgroup) as u32 } else { 7 };
}

#[test]
fn an_op_that_is_not_pure_stays_where_it_is() {
    let module = unused_effects::module(&Target::VULKAN_1_1).unwrap();
    let blocks: Vec<_> = module.ops::<spirv::GroupNonUniformElect>().map(|it| module.block_of(it.op)).collect();
    assert!(blocks.len() == 2 && blocks[0] != blocks[1], "{module}");
}
