//! Shows the judges a kernel's modules: as exported and as launched, for the barest target and the richest.

use crate::judges;
use rspirv::{dr::Operand, spirv::Op};
use spirula::__private::kernel::Kernel;
use spirula::{Capability, Target};

const BAREST: Target = Target::VULKAN_1_0.with(Capability::Int64).with(Capability::Float64);
const RICHEST: Target =
    Target::VULKAN_1_4.with(Capability::Int64).with(Capability::Float64).with(Capability::SignedZeroInfNanPreserve);

/// Declares the tests that show these kernels to the judges.
#[macro_export]
macro_rules! judge_kernels {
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
    let exported = (!prints).then(|| kernel.export(target).unwrap());
    exported.into_iter().chain([launched.module]).map(|module| module.to_words().unwrap()).collect()
}

/// Has `rspirv` load each module, and `naga` validate those that are within its features.
pub fn read_by_others(kernel: &Kernel) {
    for words in modules(kernel, &RICHEST) {
        judges::rspirv(&words);
    }
    for words in modules(kernel, &BAREST) {
        if is_within_naga(&judges::rspirv(&words)) {
            judges::naga(&words);
        }
    }
}

/// Has `spirv-val` check each module.
pub fn validate(kernel: &Kernel) {
    for (target, environment) in [(BAREST, "vulkan1.0"), (RICHEST, "vulkan1.4")] {
        modules(kernel, &target).iter().for_each(|words| judges::spirv_val(words, environment));
    }
}

/// The same for the Kernel flavour.
pub fn validate_for_opencl(kernel: &Kernel) {
    let target = Target::OPENCL_1_2.with(Capability::Float64);
    modules(kernel, &target).iter().for_each(|words| judges::spirv_val(words, "opencl1.2"));
}

/// naga has no constant that is infinite or NaN.
fn is_within_naga(module: &rspirv::dr::Module) -> bool {
    let globals = &module.types_global_values;
    let is_float = |ty| globals.iter().any(|it| it.result_id == ty && it.class.opcode == Op::TypeFloat);
    module.all_inst_iter().all(|it| match (it.class.opcode, it.operands.first()) {
        (Op::Constant, Some(&Operand::LiteralBit32(bits))) if is_float(it.result_type) => {
            f32::from_bits(bits).is_finite()
        }
        (Op::Constant, Some(&Operand::LiteralBit64(bits))) if is_float(it.result_type) => {
            f64::from_bits(bits).is_finite()
        }
        _ => true,
    })
}
