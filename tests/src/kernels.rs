//! Shows the judges a kernel's modules: as exported and as launched, for the barest target and the richest.

use crate::errors::message_of;
use crate::judges;
use rspirv::dr::{Instruction, Operand};
use rspirv::{binary::Assemble, spirv::Op};
use spirula::__private::kernel::Kernel;
use spirula::{Capability, Target};

const BAREST: Target = Target::VULKAN_1_0.with(Capability::Int64).with(Capability::Float64);
const RICHEST: Target =
    Target::VULKAN_1_4.with(Capability::Int64).with(Capability::Float64).with(Capability::SignedZeroInfNanPreserve);

/// Declares the tests that show these kernels to the judges.
#[macro_export]
macro_rules! judge_kernels {
    (also for opencl: $kernel:ident) => {
        $crate::judge_kernels!($kernel);

        #[test]
        #[ignore = "needs spirv-val"]
        fn spirv_val_accepts_the_opencl_kernel() {
            $crate::kernels::validate_for_opencl(&$kernel::__kernel());
        }
    };
    ($($kernel:ident $(<$($argument:tt),*>)?),*) => {
        #[test]
        fn rspirv_and_naga_read_the_kernels() {
            $($crate::kernels::read_by_others(&$kernel::__kernel $(::<$($argument),*>)? ());)*
        }

        #[test]
        #[ignore = "needs spirv-val"]
        fn spirv_val_accepts_the_kernels() {
            $($crate::kernels::validate(&$kernel::__kernel $(::<$($argument),*>)? ());)*
        }
    };
}

fn modules(kernel: &Kernel, target: &Target) -> Vec<Vec<u32>> {
    let launched = kernel.compile(target).unwrap();
    let prints = launched.interface.panic_buffer.is_some_and(|buffer| buffer.log < buffer.len);
    let exported = if prints {
        assert!(message_of(kernel.export(target)).contains("remove this to export it"));
        None
    } else {
        Some(kernel.export(target).unwrap())
    };
    exported.into_iter().chain([launched.module]).map(|module| module.to_words().unwrap()).collect()
}

/// Has `rspirv` load each module, and `naga` validate those for the barest target. It lacks much of the richest.
pub fn read_by_others(kernel: &Kernel) {
    for words in modules(kernel, &RICHEST) {
        judges::rspirv(&words);
    }
    for words in modules(kernel, &BAREST) {
        judges::naga(&without_what_naga_lacks(&words));
    }
}

/// Has `spirv-val` check each module.
pub fn validate(kernel: &Kernel) {
    #[cfg(feature = "wgpu")]
    crate::compilers::keep(kernel);
    for (target, environment) in [(BAREST, "vulkan1.0"), (RICHEST, "vulkan1.4")] {
        modules(kernel, &target).iter().for_each(|words| judges::spirv_val(words, environment));
    }
}

/// The same for the Kernel flavour.
pub fn validate_for_opencl(kernel: &Kernel) {
    let target = Target::OPENCL_1_2.with(Capability::Float64);
    modules(kernel, &target).iter().for_each(|words| judges::spirv_val(words, "opencl1.2"));
}

/// naga has no constant that is infinite or NaN, and no instruction that gives two words. These get stand-ins of the same
/// types, so that it still judges all else in the module.
fn without_what_naga_lacks(words: &[u32]) -> Vec<u32> {
    let mut module = judges::rspirv(words);
    for instruction in module.all_inst_iter_mut() {
        if matches!(instruction.class.opcode, Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended) {
            instruction.class = Instruction::new(Op::CompositeConstruct, None, None, Vec::new()).class;
        }
    }
    let globals = &mut module.types_global_values;
    let floats: Vec<_> = globals.iter().filter(|it| it.class.opcode == Op::TypeFloat).map(|it| it.result_id).collect();
    for constant in globals.iter_mut().filter(|it| it.class.opcode == Op::Constant && floats.contains(&it.result_type))
    {
        match &mut constant.operands[0] {
            Operand::LiteralBit32(bits) if !f32::from_bits(*bits).is_finite() => *bits = 0,
            Operand::LiteralBit64(bits) if !f64::from_bits(*bits).is_finite() => *bits = 0,
            _ => {}
        }
    }
    module.assemble()
}
