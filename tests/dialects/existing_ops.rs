//! `#[op(is = ..)]`: SPIR-V's own ops, called from kernels.

use crate::assert_says;
use core::sync::atomic::{AtomicU32, Ordering};
use spirula::Error;
use spirula::ir::{Module, OpHandle};
use spirula::prelude::*;
use spirula::spirv::{self, GroupOperation, MemorySemantics, PackedVectorFormat, Scope, gl};
use spirula_tests::judges;

const PLAIN: Target = Target::VULKAN_1_1;
const NARROW: Target = PLAIN.with(Capability::Int8).with(Capability::Int16).with(Capability::Float16);

fn count<O: OpHandle>(module: &Module) -> usize {
    module.ops::<O>().count()
}

#[op(is = spirv::UDot)]
fn dot_bytes(a: u32, b: u32, _: PackedVectorFormat) -> u32 {
    a.to_le_bytes().iter().zip(b.to_le_bytes()).map(|(&a, b)| u32::from(a) * u32::from(b)).sum()
}

#[op(is = spirv::IAddCarry)]
fn add_carry(a: u32, b: u32) -> (u32, u32) {
    let (sum, carries) = a.overflowing_add(b);
    (sum, carries as u32)
}

#[op(is = spirv::ISubBorrow)]
fn subtract_borrow(a: u32, b: u32) -> (u32, u32) {
    (a.wrapping_sub(b), u32::from(a < b))
}

#[op(is = spirv::UMulExtended)]
fn wide_product(a: u32, b: u32) -> (u32, u32) {
    (a.wrapping_mul(b), ((a as u64 * b as u64) >> 32) as u32)
}

#[op(is = spirv::SMulExtended)]
fn signed_wide_product(a: i32, b: i32) -> (i32, i32) {
    (a.wrapping_mul(b), ((a as i64 * b as i64) >> 32) as i32)
}

#[kernel]
fn widen(#[each] x: u32, #[each] out: &mut [u32; 6]) {
    let (difference, borrow) = subtract_borrow(x, 0x7f81);
    let (low, high) = wide_product(x, 0xdead_beef);
    let (signed_low, signed_high) = signed_wide_product(x as i32, -123_456_789);
    *out = [difference, borrow, low, high, signed_low as u32, signed_high as u32];
}

#[op(is = spirv::UDiv)]
fn quotient<T: Scalar>(a: T, b: T) -> T {
    a / b
}

#[op(is = spirv::SDiv)]
fn signed_quotient(a: i8, b: i8) -> i8 {
    a / b
}

#[op(is = spirv::FMul)]
fn product(a: f16, b: f16) -> f16 {
    a * b
}

#[op(is = spirv::CompositeExtract)]
fn lane<const AT: usize>(of: UVec4) -> u32 {
    of[AT]
}

#[op(is = gl::UMax)]
fn larger(a: u32, b: u32) -> u32;

#[device]
fn mixed(x: u32) -> [u32; 6] {
    let (sum, carry) = add_carry(x, 0x9000_0000);
    [
        dot_bytes(x, !x, PackedVectorFormat::PackedVectorFormat4x8Bit),
        sum ^ carry,
        quotient(x as u16, 7) as u32 + quotient(x, 9),
        signed_quotient(x as i8, -3) as u32,
        product(f16::from_f32((x % 64) as f32), f16::from_f32(-0.25)).to_bits() as u32,
        lane::<2>(UVec4::new(1, 2, x, 4)),
    ]
}

#[kernel]
fn mix(#[each] x: u32, #[each] out: &mut [u32; 6], #[each] largest: &mut u32) {
    *out = mixed(x);
    *largest = larger(x, 100);
}

#[kernel]
fn divide(#[each] x: &mut u32, by: u32) {
    *x = quotient(*x, by);
}

#[test]
fn the_op_is_used_where_the_target_has_it_for_these_types() -> Result<(), Error> {
    let counts = |module: &Module| [count::<spirv::UDot>(module), count::<spirv::IAddCarry>(module)];
    let text = |target: &Target| mix::module(target).map(|module| module.to_string());
    assert_eq!(counts(&mix::module(&PLAIN)?), [0, 1]);
    // The packed format needs a capability of its own.
    assert_eq!(counts(&mix::module(&PLAIN.with(Capability::DotProduct))?), [0, 1]);
    assert_eq!(
        counts(&mix::module(
            &Target::VULKAN_1_3.with(Capability::DotProductInput4x8BitPacked).with(Capability::DotProduct)
        )?),
        [1, 1]
    );
    for narrow in [": i8", ": i16", ": f16"] {
        assert!(text(&NARROW)?.contains(narrow) && !text(&PLAIN)?.contains(narrow), "{narrow}");
    }
    Ok(())
}

#[op(is = spirv::UDiv)]
fn bare_quotient(a: u32, b: u32) -> u32;

#[op(is = spirv::SDiv)]
fn bare_quotients(a: IVec2, b: IVec2) -> IVec2;

#[op(is = spirv::IAdd)]
fn plus<const N: u32>(a: u32) -> u32;

#[kernel(workgroup_size = 1)]
fn mark(data: &mut [i32], at: u32, by: u32, of: IVec2) {
    if (at as usize) < data.len() {
        data[bare_quotient(at, by) as usize] = bare_quotients(of, IVec2::new(1, -1)).y + plus::<5>(at) as i32;
    }
}

on_backends! {
    all;

    fn an_undefined_division_panics(device) {
        let mut data = device.zeroed(4)?;
        mark::launch(device, 1, &mut data.slice_mut(2..), 1, 0, IVec2::ONE)?;
        assert_says(device.wait(), "attempt to divide by zero");
        mark::launch(device, 1, &mut data.slice_mut(2..), 1, 1, IVec2::MIN)?;
        assert_says(device.wait(), "attempt to divide with overflow");
        let mut data = device.zeroed(2)?;
        mark::launch(device, 1, &mut data, 1, 1, IVec2::new(i32::MIN, 9))?;
        assert_eq!(data.to_vec()?, [0, -3]);
    }
}

#[op(is = spirv::BitCount)]
fn ones(bits: u16) -> u32 {
    bits.count_ones()
}

#[kernel]
fn count_ones(#[each] x: &mut u32) {
    *x = ones(*x as u16);
}

#[test]
fn the_body_runs_where_only_the_api_forbids_the_op() -> Result<(), Error> {
    assert!(!count_ones::module(&NARROW)?.to_string().contains("i16"));
    assert!(count_ones::module(&Target::OPENCL_2_0)?.to_string().contains("i16"));
    Ok(())
}

#[op(is = spirv::AtomicIAdd)]
fn add_to(cell: &AtomicU32, _scope: Scope, _semantics: MemorySemantics, amount: u32) -> u32 {
    cell.fetch_add(amount, Ordering::Relaxed)
}

#[op(is = spirv::Load)]
fn load(from: &f32) -> f32;

#[op(is = spirv::Store)]
fn store(to: &mut f32, value: f32);

#[op(is = spirv::ControlBarrier)]
fn barrier(execution: Scope, memory: Scope, semantics: MemorySemantics);

#[kernel(workgroup_size = 4)]
fn reverse(data: &mut [f32], even: &[AtomicU32], odd: &[AtomicU32], #[workgroup] tile: &mut [f32; 4]) {
    let i = local_id().x as usize;
    store(&mut tile[i], load(&data[i]));
    barrier(Scope::Workgroup, Scope::Workgroup, MemorySemantics::AcquireRelease | MemorySemantics::WorkgroupMemory);
    data[i] = tile[3 - i];
    add_to(if i.is_multiple_of(2) { &even[0] } else { &odd[1] }, Scope::Device, MemorySemantics::None, i as u32 + 1);
}

on_backends! {
    all;

    fn instructions_and_bodies_give_the_hosts_results(device) {
        let inputs = [0, 1, 99, 0x7f80, 0x1234_56f0, 0x8000_0080, u32::MAX];
        let mut out = device.zeroed(inputs.len())?;
        let mut largest = device.zeroed(inputs.len())?;
        mix::launch(device, &device.upload(&inputs)?, &mut out, &mut largest)?;
        assert_eq!(out.to_vec()?, inputs.map(mixed));
        assert_eq!(largest.to_vec()?, inputs.map(|x| x.max(100)));
        divide::launch(device, &mut largest, 0)?;
        assert_says(largest.to_vec(), "attempt to divide by zero");
    }

    fn instructions_that_give_two_words_give_the_hosts(device) {
        let inputs = [0, 1, 0x7f80, 0x7f81, 0x1234_56f0, 0x8000_0000, u32::MAX];
        let mut expected = [[0; 6]; 7];
        inputs.iter().zip(&mut expected).for_each(|(&x, out)| widen(x, out));
        let mut out = device.zeroed(inputs.len())?;
        widen::launch(device, &device.upload(&inputs)?, &mut out)?;
        assert_eq!(out.to_vec()?, expected);
    }

    fn references_lead_into_views_and_workgroup_memory(device) {
        let mut data = device.upload(&[9.0, 1.0, 2.0, 3.0, 4.0])?;
        let [mut even, mut odd] = [device.zeroed(2)?, device.zeroed(2)?];
        reverse::launch(device, 4, &mut data.slice_mut(1..), &mut even, &mut odd)?;
        assert_eq!(data.to_vec()?, [9.0, 4.0, 3.0, 2.0, 1.0]);
        assert_eq!([even.to_vec()?, odd.to_vec()?], [[4, 0], [0, 6]]);
        // One invocation panics before the barrier, and the others must not wait for it.
        reverse::launch(device, 4, &mut data.slice_mut(2..), &mut even, &mut odd)?;
        assert_says(device.wait(), "index out of bounds");
    }
}

#[op(is = spirv::ImageGather)]
fn gather(image: (&Texture2d, Sampler), at: Vec2, component: u32) -> Vec4;

#[op(is = spirv::ImageWrite)]
unsafe fn write(image: &mut StorageTexture2d<IVec4>, at: UVec2, texel: IVec4);

#[kernel(workgroup_size = 2)]
fn collect(images: [Texture2d; 2], sampler: Sampler, to: &mut StorageTexture2d<IVec4>) {
    let i = global_id().x;
    let reds = gather((&images[i as usize], sampler), Vec2::splat(0.5), 0);
    // SAFETY: the test's image is two texels wide.
    unsafe { write(to, UVec2::new(i, 0), -reds.as_ivec4()) }
}

on_backends! {
    [vulkan];

    fn handles_reach_the_op_even_if_chosen_at_run_time(device) {
        let textures = [[1f32, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]].map(|texels| device.upload_texture([2, 2], &texels));
        let [first, second] = textures;
        let mut to = device.zeroed_texture::<IVec4>([2, 1])?;
        collect::launch(device, 2, [Texture2d::new(&first?), Texture2d::new(&second?)], Sampler::NEAREST, &mut to)?;
        assert_eq!(to.to_vec()?, [IVec4::new(-3, -4, -2, -1), IVec4::new(-7, -8, -6, -5)]);
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_instructions() -> Result<(), Error> {
    let rich = NARROW.with(Capability::DotProduct).with(Capability::DotProductInput4x8BitPacked);
    for words in [mix::spirv(&rich)?, reverse::spirv(&PLAIN)?, collect::spirv(&PLAIN)?] {
        judges::spirv_val(&words, "vulkan1.1");
    }
    judges::spirv_val(&reverse::spirv(&Target::OPENCL_2_0)?, "opencl2.0");
    Ok(())
}

#[op(is = spirv::ReadClockKHR)]
fn clock(scope: Scope) -> UVec2;

#[op(is = spirv::GroupNonUniformIAdd)]
fn sum(scope: Scope, operation: GroupOperation, value: u32) -> u32;

#[op(is = spirv::FAdd)]
fn mistyped(a: u32, b: u32) -> u32 {
    a + b
}

#[op(is = spirv::SNegate)]
fn too_many(a: u32, b: u32) -> u32;

#[op(is = spirv::SNegate)]
fn too_few() -> u32;

#[op(is = spirv::SNegate)]
fn no_result(a: u32);

#[op(is = spirv::LogicalNot)]
fn folds_away(a: u32) -> u32;

#[op(is = spirv::Bitcast)]
fn any_char(a: u32) -> char;

#[op(name = "own.Half", traits(Pure))]
fn half(a: u32) -> u32 {
    a / 2
}

#[op(is = half)]
fn alias(a: u32) -> u32;

#[op(name = "own.Barrier", opcode = 224)]
fn own_barrier(who: Scope, memory: Scope, semantics: MemorySemantics);

#[kernel]
fn misuse<const HOW: u32>(#[each] x: &mut u32) {
    let mut own = *x as f32;
    match HOW {
        0 => *x = clock(Scope::Subgroup).x,
        1 => *x = sum(if *x > 0 { Scope::Subgroup } else { Scope::Device }, GroupOperation::Reduce, 1),
        2 => *x = mistyped(*x, 1),
        3 => *x = too_many(*x, 1),
        4 => *x = too_few(),
        5 => no_result(*x),
        6 => store(&mut own, 1.0),
        8 => *x = folds_away(folds_away(*x)),
        9 => *x = any_char(*x) as u32,
        10 => *x = alias(*x),
        11 if *x > 0 => own_barrier(Scope::Workgroup, Scope::Workgroup, MemorySemantics::None),
        7 if *x > 0 => barrier(Scope::Workgroup, Scope::Workgroup, MemorySemantics::None),
        _ => {}
    }
}

#[test]
fn a_mistake_is_an_error_at_the_call() {
    let outcomes = [
        (misuse::module::<0>(&PLAIN), "`ShaderClockKHR`, which the target lacks"),
        (misuse::module::<1>(&PLAIN), "the `execution_scope` of `spirv.GroupNonUniformIAdd` must be a constant"),
        (misuse::module::<2>(&PLAIN), "`spirv.FAdd`"),
        (misuse::module::<3>(&PLAIN), "too many arguments for `spirv.SNegate(operand)`"),
        (misuse::module::<4>(&PLAIN), "the `operand` of `spirv.SNegate` must be given"),
        (misuse::module::<5>(&PLAIN), "the number of results of `spirv.SNegate` is 1"),
        (misuse::module::<6>(&PLAIN), "can point only into a buffer or workgroup memory"),
        (misuse::module::<7>(&PLAIN), "every invocation of the workgroup"),
        (misuse::module::<8>(&PLAIN), "`spirv.LogicalNot`"),
        (misuse::module::<9>(&PLAIN), "may give bits that are no `char`"),
        (misuse::module::<10>(&PLAIN), "`own.Half` is declared on a `fn`"),
        (misuse::module::<11>(&PLAIN), "every invocation of the workgroup"),
    ];
    for (outcome, expected) in outcomes {
        assert_says(outcome.clone(), expected);
        assert_says(outcome, "existing_ops.rs:");
    }
}

#[test]
fn the_rules_hold_where_the_body_runs() -> Result<(), Error> {
    let device = Device::cpu();
    assert_says(misuse::launch::<2>(&device, &mut device.upload(&[1])?), "`spirv.FAdd`");
    Ok(())
}

#[test]
#[should_panic(expected = "`clock` has no body for the host")]
fn a_function_with_no_body_panics_on_the_host() {
    clock(Scope::Device);
}
