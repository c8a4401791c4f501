//! The verifier on very deep and very long modules. Quadratic time or recursion would hang these or overflow the stack.

use spirula::Target;
use spirula::ir::{Block, Builder, Module, Subject, Value};
use spirula::spirv::types::{Array, Struct};
use spirula::spirv::*;
use spirula_tests::judges;

fn library_function(build: impl FnOnce(&mut Builder<'_>, Value)) -> Module {
    let mut module = Module::new();
    let void = module.void_type();
    let bool = module.bool_type();
    let ir = &mut module.define_function("f", &[bool], void);
    let condition = ir.parameter(0);
    build(ir, condition);
    Return::build(ir);
    module
}

fn nested_selections(depth: usize) -> Module {
    library_function(|ir, condition| {
        let mut merges: Vec<Block> = Vec::new();
        for _ in 0..depth {
            let inside = ir.create_block(&[]);
            let merge = ir.create_block(&[]);
            SelectionMerge::build(ir, merge, SelectionControl::None);
            BranchConditional::build(ir, condition, inside.into(), merge.into(), &[]);
            ir.switch_to(inside);
            merges.push(merge);
        }
        for merge in merges.into_iter().rev() {
            Branch::build(ir, merge.into());
            ir.switch_to(merge);
        }
    })
}

#[test]
fn constructs_nest_up_to_the_limit() {
    nested_selections(1023).verify().unwrap();
    for depth in [1024, 20_000] {
        let message = nested_selections(depth).verify().unwrap_err().to_string();
        assert_eq!(message, "`spirv.SelectionMerge`: constructs can nest only 1023 deep (in `f`)");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_refuses_nesting_beyond_the_limit() {
    let words = nested_selections(1024).to_words().unwrap();
    assert!(judges::run("spirv-val", &["-"], &judges::bytes(&words)).unwrap_err().contains("nesting depth"));
}

#[test]
fn a_loop_can_have_very_many_breaks() {
    let module = library_function(|ir, condition| {
        let [header, body, step, end] = [(); 4].map(|()| ir.create_block(&[]));
        Branch::build(ir, header.into());
        ir.switch_to(header);
        LoopMerge::build(ir, end, step, LoopControl::None);
        Branch::build(ir, body.into());
        ir.switch_to(body);
        for _ in 0..50_000 {
            let next = ir.create_block(&[]);
            BranchConditional::build(ir, condition, end.into(), next.into(), &[]);
            ir.switch_to(next);
        }
        Branch::build(ir, step.into());
        ir.switch_to(step);
        Branch::build(ir, header.into());
        ir.switch_to(end);
        let function = ir.function().op;
        let mut order = ir.blocks(function).to_vec();
        order.sort_by_key(|block| [step, end].contains(block));
        ir.set_blocks(function, order);
    });
    module.verify().unwrap();
}

#[test]
fn a_long_chain_of_calls_leads_to_a_deep_buffer() {
    let mut module = Module::new();
    let void = module.void_type();
    let one = module.constant(1u32);
    let deep = (0..20_000).fold(module.int_type(32), |element, _| {
        let array = module.distinct(Array { element, length: one });
        module.decorate(array, Decoration::ArrayStride(4));
        let wrapper = module.distinct(Struct { members: vec![array] });
        module.decorate(Subject::Member(wrapper, 0), Decoration::Offset(0));
        wrapper
    });
    module.decorate(deep, Decoration::Block);
    let buffer = module.add_global(StorageClass::StorageBuffer, deep);

    let ir = &mut module.define_function("leaf", &[], void);
    Load::build(ir, deep, buffer, None);
    Return::build(ir);
    let leaf = ir.function();
    let main = (0..20_000).fold(leaf, |callee, _| {
        let ir = &mut module.define_function("caller", &[], void);
        let callee = callee.result(ir);
        FunctionCall::build(ir, void, callee, &[]);
        Return::build(ir);
        ir.function()
    });
    module.add_entry_point(ExecutionModel::GLCompute, main, "main");
    module.add_execution_mode(main, ExecutionMode::LocalSize(1, 1, 1));
    let message = module.verify_for(&Target::VULKAN_1_2).unwrap_err().to_string();
    assert_eq!(message, "`spirv.GlobalVariable`: in Vulkan, a resource must have a `DescriptorSet` and a `Binding`");
}
