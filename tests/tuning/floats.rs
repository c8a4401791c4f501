//! Fused products, native halves and packed dot products.

use crate::{agree, count};
use spirula::Error;
use spirula::prelude::*;
use spirula::spirv::{Bitcast, FAdd, FMul, FmaKHR, SDot, Select, gl};
use spirula_tests::judges;

#[kernel(contract)]
fn contracted(#[each] x: &mut [f32; 6]) {
    let [a, b, c, ..] = *x;
    *x = [a * b + c, c - a * b, a * b - c, a.mul_add(b, c), (Vec2::splat(a) * b + c).y, c.exp() + c.sin()];
}

#[kernel(contract)]
fn contracted_functions(#[each] x: &mut [f32; 4]) {
    *x = [x[0].exp(), x[0].sin(), x[0].sqrt(), 3.0 / x[0]];
}

#[kernel]
fn strict_functions(#[each] x: &mut [f32; 4]) {
    *x = [x[0].exp(), x[0].sin(), x[0].sqrt(), 3.0 / x[0]];
}

#[kernel]
fn fused(#[each] x: &mut [f32; 3]) {
    x[0] = x[0].mul_add(x[1], x[2]);
}

#[kernel(contract)]
fn fused_among_contractions(#[each] x: &mut [f32; 3]) {
    x[0] = x[0].mul_add(x[1], x[2]);
}

#[kernel(fast_math)]
fn fast_halves(#[each] x: &mut [f16; 8]) {
    *x = x.map(|it| it * it + f16::ONE);
}

#[kernel]
fn halves(#[each] x: &mut [f16; 4]) {
    let [a, b, c, d] = *x;
    *x = [a * b - c, b * c - d, f16::from_f32(a.to_f32() * 0.3), a / d];
}

#[kernel(fast_math)]
fn direction(#[each] x: &mut Vec2) {
    *x /= x.length();
}

#[kernel]
fn dots(#[each] x: &mut [u32; 2]) {
    *x = [dot4_i8(x[0], x[1]) as u32, dot4_u8(x[0], x[1])];
}

#[kernel]
fn brains(#[each] x: &mut [u32; 8]) {
    let [a, b] = [x[0] as u16, (x[0] >> 16) as u16].map(bf16::from_bits);
    let number = |it: bf16| if it.is_nan() { 1 } else { it.to_bits() as u32 };
    let narrowed = bf16::from_f32(f32::from_bits(x[0]));
    let order = u32::from(a < b) + 2 * u32::from(a == b) + 4 * u32::from(a.is_normal());
    *x = [number(a + b), number(a * b), number(-a.max(b)), number(narrowed), order, number(a - &b), 0, 0];
}

const HALVES: Target = Target::VULKAN_1_3.with(Capability::Float16);

#[test]
fn contraction_leaves_its_products_unmarked_and_the_librarys_alone() -> Result<(), Error> {
    let unmarked = |module: &spirula::ir::Module| {
        module.ops::<FMul>().filter(|it| module.decorations(it.result(module)).next().is_none()).count()
    };
    assert!(unmarked(&contracted::module(&Target::VULKAN_1_3)?) >= 3);
    assert_eq!(unmarked(&contracted_functions::module(&Target::VULKAN_1_3)?), 0);
    Ok(())
}

#[test]
fn mul_add_is_one_instruction_where_that_is_exact() -> Result<(), Error> {
    let module = fused::module(&Target::VULKAN_1_3.with(Capability::FMAKHR))?;
    assert_eq!([count::<FmaKHR>(&module), count::<Bitcast>(&module)], [1, 0]);
    assert_eq!(count::<spirula::spirv::cl::fma>(&fused::module(&Target::OPENCL_1_2)?), 1);
    assert_eq!(count::<gl::Fma>(&fused::module(&Target::VULKAN_1_3)?), 0);
    Ok(())
}

#[test]
fn halves_are_computed_in_pairs() -> Result<(), Error> {
    let module = fast_halves::module(&HALVES)?;
    assert_eq!([count::<FMul>(&module), count::<FAdd>(&module), count::<Select>(&module)], [4, 4, 0], "{module}");
    assert_eq!(count::<Select>(&fast_halves::module(&Target::VULKAN_1_0)?), 0);
    Ok(())
}

#[test]
fn other_instructions_are_used_where_they_apply() -> Result<(), Error> {
    let module = direction::module(&Target::VULKAN_1_0)?;
    assert_eq!([count::<gl::InverseSqrt>(&module), count::<gl::Sqrt>(&module)], [1, 0]);
    let target = Target::VULKAN_1_3.with(Capability::DotProduct).with(Capability::DotProductInput4x8BitPacked);
    assert_eq!(count::<SDot>(&dots::module(&target)?), 1);
    Ok(())
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_instructions() -> Result<(), Error> {
    judges::spirv_val(&fast_halves::spirv(&HALVES)?, "vulkan1.3");
    judges::spirv_val(&fused::spirv(&Target::VULKAN_1_3.with(Capability::FMAKHR))?, "vulkan1.3");
    Ok(())
}

fn words() -> impl Iterator<Item = u32> + Clone {
    (0..4000u32).map(|it| it.wrapping_mul(0x9e37_79b9))
}

on_backends! {
    all;

    fn contraction_keeps_infinities_and_exact_functions(device) {
        let mut x = device.upload(&[[3.0, 5.0, 0.0, 0.0, 0.0, 0.0], [f32::INFINITY, 2.0, 0.0, 0.0, 0.0, 0.0]])?;
        contracted::launch(device, &mut x)?;
        let endless = f32::INFINITY;
        assert_eq!(x.to_vec()?, [[15.0, -15.0, 15.0, 15.0, 15.0, 1.0], [endless, -endless, endless, endless, endless, 1.0]]);
        let inputs = Vec::from_iter((1..500).map(|it| [it as f32 / 7.0; 4]));
        let [mut strict, mut contracted] = [device.upload(&inputs)?, device.upload(&inputs)?];
        strict_functions::launch(device, &mut strict)?;
        contracted_functions::launch(device, &mut contracted)?;
        assert_eq!(strict.to_vec()?, contracted.to_vec()?);
    }

    fn mul_add_rounds_once(device) {
        let terms = words().map(|it| f32::from_bits(it >> 9 | 0x3f80_0000)).map(|it| [it, it, -(it * it)]);
        agree(device, terms.clone(), |x| fused::launch(device, x), fused)?;
        agree(device, terms, |x| fused_among_contractions::launch(device, x), fused)?;
    }

    fn halves_round_as_the_hosts_do(device) {
        // Denormals are among these, and no result is NaN.
        let finite = |word: u32| [0, 5, 11, 16].map(|shift| f16::from_bits((word >> shift) as u16 & 0xbfff | 1));
        agree(device, words().map(finite), |x| halves::launch(device, x), halves)?;
        let whole = (0..5).map(|it| core::array::from_fn(|i| f16::from(8 * it + i as u8)));
        agree(device, whole, |x| fast_halves::launch(device, x), fast_halves)?;
    }

    fn packed_bytes_and_brain_floats_give_the_hosts_results(device) {
        let edges = [[0x8080_8080; 2], [u32::MAX; 2]];
        agree(device, words().map(|it| [it, it.rotate_left(7)]).chain(edges), |x| dots::launch(device, x), dots)?;
        // A device may flush denormals, so these are far from them.
        let edges = [0x7f80_7f80, 0xff80_7f80, 0x7fc0_3f80, 0x8000_0000, 0x3f81_8000, 0x7f7f_ffff];
        let inputs = words().map(|it| it & 0xbfff_bfff | 0x3000_3000).chain(edges);
        agree(device, inputs.map(|it| [it; 8]), |x| brains::launch(device, x), brains)?;
    }
}

#[test]
fn a_double_is_rounded_to_a_brain_float_as_on_the_host() -> Result<(), Error> {
    #[kernel]
    fn narrow(#[each] x: &mut u64) {
        *x = bf16::from_f64(f64::from_bits(*x)).to_bits().into();
    }

    let device = &Device::cpu();
    let near_ties = (0..600)
        .flat_map(|it| [-1, 0, 1].map(|by| (it as f64 * 2f64.powi(-134)).to_bits().saturating_add_signed(by << 32)));
    let any = words().map(|it| u64::from(it & 0xc7ff_ffff) << 32 | 5);
    agree(device, near_ties.chain(any), |x| narrow::launch(device, x), narrow)
}

judge_kernels!(contracted, fast_halves, dots, brains);
