//! Exported SPIR-V: its stated interface, and what it asks of a target.

use rspirv::dr::{Module, Operand};
use rspirv::spirv::{Capability as Declared, Decoration, Op};
use spirula::prelude::*;
use spirula_tests::judges;

#[kernel(workgroup_size = [8, 4])]
fn mixed(flag: bool, input: &[u8], scale: f64, shift: i16, output: &mut [f32]) {
    let i = (global_id().x + num_workgroups().x * workgroup_id().y) as usize;
    output[i] = if flag { (input[i] as f64 * scale) as f32 } else { shift as f32 };
}

#[kernel]
fn narrow(bytes: &mut [i8], halves: &mut [u16], flags: &mut [bool]) {
    let i = global_id().x as usize;
    if i < bytes.len() {
        (bytes[i], halves[i], flags[i]) = (bytes[i] >> 1, halves[i] * 3 + bytes[i] as u16, !flags[i]);
    }
}

#[kernel]
fn nothing() {}

/// The number in each `decoration`, in order.
fn numbers(module: &Module, decoration: Decoration) -> Vec<u32> {
    let marked = module.annotations.iter().filter(|it| it.operands.contains(&Operand::Decoration(decoration)));
    marked.map(|it| it.operands.last().unwrap().unwrap_literal_bit32()).collect()
}

fn capabilities(words: &[u32]) -> Vec<Declared> {
    judges::rspirv(words).capabilities.iter().map(|it| it.operands[0].unwrap_capability()).collect()
}

#[test]
fn the_interface_follows_the_parameters() {
    let words = mixed::spirv(&Target::VULKAN_1_1.with(Capability::Float64)).unwrap();
    let module = judges::rspirv(&words);
    assert_eq!(module.entry_points[0].operands[2].unwrap_literal_string(), "mixed");
    assert_eq!(module.execution_modes[0].operands[2..], [8, 4, 1].map(Operand::LiteralBit32));
    assert_eq!(numbers(&module, Decoration::Binding), [0, 1]);
    assert_eq!(numbers(&module, Decoration::DescriptorSet), [0, 0]);
    // The block's members, and then the one member of each buffer.
    assert_eq!(numbers(&module, Decoration::Offset), [0, 4, 8, 16, 20, 0, 0]);
    assert!(module.all_inst_iter().all(|it| !matches!(it.class.opcode, Op::String | Op::AtomicCompareExchange)));
}

#[test]
fn a_target_that_lacks_a_type_is_an_error_that_names_it() {
    let message = mixed::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(message.contains("Float64") && message.contains("export.rs:"), "{message}");
}

#[test]
fn narrow_types_ask_for_nothing_but_use_what_is_there() {
    assert_eq!(capabilities(&narrow::spirv(&Target::VULKAN_1_0).unwrap()), [Declared::Shader]);
    assert!(capabilities(&narrow::spirv(&Target::VULKAN_1_4).unwrap()).contains(&Declared::StorageBuffer8BitAccess));
}

#[test]
fn a_kernel_comes_back_from_its_text() {
    let target = Target::VULKAN_1_3.with(Capability::Float64);
    for module in [mixed::module(&target), narrow::module(&target), nothing::module(&target)].map(Result::unwrap) {
        let parsed = spirula::ir::Registry::spirv().parse(&module.to_string()).unwrap();
        parsed.verify().unwrap();
        assert_eq!(parsed.to_words(), module.to_words());
    }
}

judge_kernels!(mixed, narrow, nothing);
