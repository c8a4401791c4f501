//! `spirula::fast` and `fast_math` are the hardware's instructions, and nothing else is.

use rspirv::spirv::{GlslStd450Op as Gl, Op};
use spirula::prelude::*;
use spirula::{fast, op};

/// The instructions of GLSL.std.450 in a module, in order.
fn instructions(words: &[u32]) -> Vec<Gl> {
    let module = spirula_tests::judges::rspirv(words);
    let extended = module.all_inst_iter().filter(|it| it.class.opcode == Op::ExtInst);
    extended.map(|it| Gl::from_u32(it.operands[1].unwrap_literal_ext_inst_integer()).unwrap()).collect()
}

#[device]
fn each_fast(x: f32) -> [f32; 9] {
    let [sin, cos, tan] = [fast::sin(x), fast::cos(x), fast::tan(x)];
    [sin, cos, tan, fast::exp(x), fast::exp2(x), fast::ln(x), fast::log2(x), fast::powf(x, 1.5), fast::inverse_sqrt(x)]
}

#[kernel]
fn by_name(#[each] x: f32, #[each] out: &mut [f32; 9]) {
    *out = each_fast(x);
}

#[test]
fn each_function_is_one_instruction() {
    let expected = [Gl::Sin, Gl::Cos, Gl::Tan, Gl::Exp, Gl::Exp2, Gl::Log, Gl::Log2, Gl::Pow, Gl::InverseSqrt];
    assert_eq!(instructions(&by_name::spirv(&Target::VULKAN_1_0).unwrap()), expected);
}

on_backends! {
    [cpu, vulkan];

    fn is_close_to_the_host(device) {
        let inputs = [0.1, 0.5, 1.0, 2.5, 3.0];
        let mut out = device.zeroed(inputs.len())?;
        by_name::launch(device, &device.upload(&inputs)?, &mut out)?;
        for (x, seen) in inputs.into_iter().zip(out.to_vec()?) {
            let is_close = seen.iter().zip(each_fast(x)).all(|(seen, expected)| (seen - expected).abs() < 3e-3);
            assert!(is_close, "{x} gives {seen:?}");
        }
    }
}

#[device]
fn wave(x: f32) -> f32 {
    x.sin().mul_add(x.exp(), x.log2())
}

#[kernel]
fn strict(#[each] x: &mut f32) {
    *x = wave(*x);
}

#[kernel(fast_math)]
fn loose(#[each] x: &mut f32) {
    *x = wave(*x);
}

#[op(name = "own.Wave", traits(Pure))]
fn own_wave(x: f32) -> f32 {
    wave(x)
}

#[kernel(fast_math)]
fn through_an_op(#[each] x: &mut f32) {
    *x = own_wave(*x).cos();
}

#[test]
fn only_fast_math_turns_methods_into_instructions() {
    let inexact = |kernel: spirula::__private::kernel::Kernel| {
        let mut all = instructions(&kernel.compile(&Target::VULKAN_1_0).unwrap().module.to_words().unwrap());
        all.retain(|it| ![Gl::FAbs, Gl::SMin, Gl::SMax, Gl::UMin].contains(it));
        all
    };
    assert_eq!(inexact(strict::__kernel()), []);
    assert_eq!(inexact(loose::__kernel()), [Gl::Sin, Gl::Exp, Gl::Log2, Gl::Fma]);
    assert_eq!(inexact(through_an_op::__kernel()), [Gl::Cos]);
}

judge_kernels!(by_name, loose, through_an_op);
