//! Strict floats in WGSL, which has no way to ask for them.
//!
//! A driver fuses `a * b + c`, and takes `x - x` and `x * 0` for zero. It can't if the bits of each operand have first
//! been combined with a zero that it doesn't know to be one.

use std::collections::HashMap;

use spirula_ops::{self as spirv, BuiltIn, Decoration, EntryPoint, ExecutionModel, GlobalVariable, StorageClass};
use spirula_runtime::ir::{Builder, Module, Op, Operand, Scalar, Value};

use super::{apply, integers, reinterpret, start_of};

/// Hides the operands of each op that is marked `NoContraction`. Only a compute shader has such a zero at hand.
pub(super) fn hide_operands(module: &mut Module) {
    let is_strict = |value| module.decorations(value).any(|it| it == Decoration::NoContraction);
    let strict: Vec<Op> = module.all_ops().filter(|&op| module.result(op).is_some_and(is_strict)).collect();
    if strict.is_empty() || module.ops::<EntryPoint>().any(|entry| entry.model(module) != ExecutionModel::GLCompute) {
        return;
    }
    let (counts, mut zeros) = (workgroup_counts(module), HashMap::new());
    for op in strict {
        let Some(function) = module.block_of(op).and_then(|block| module.owner_of(block)) else { continue };
        let Some(start) = start_of(module, function) else { continue };
        let zeros = *zeros.entry(function).or_insert_with(|| unknown_zeros(&mut module.before(start), counts));
        // With one zero, a driver would still see that the operands of `x - x` are the same.
        let differ = matches!(module.kind(op), spirv::FSub::KIND | spirv::FDiv::KIND);
        for (index, value) in module.operand_values(op).enumerate().collect::<Vec<_>>() {
            let hidden = hide(&mut module.before(op), value, zeros[usize::from(differ && index > 0)]);
            module.set_operand(op, index, hidden.unwrap_or(value));
        }
    }
}

/// The built-in variable, which every entry point now lists.
fn workgroup_counts(module: &mut Module) -> Value {
    let built_in = Decoration::BuiltIn(BuiltIn::NumWorkgroups);
    let is_it = |&variable: &Value| module.decorations(variable).any(|it| it == built_in);
    let known = module.ops::<GlobalVariable>().map(|it| it.result(module)).find(is_it);
    let variable = known.unwrap_or_else(|| {
        let (word, body, class) = (module.int_type(32), module.body(), StorageClass::Input);
        let vector = module.vector_type(word, 3);
        let pointer = module.pointer_type(class, vector);
        let variable = GlobalVariable::build(&mut module.at_start(body), pointer, class, None).result(module);
        module.decorate(variable, built_in);
        module.add_name(variable, "workgroups");
        variable
    });
    for entry in module.ops::<EntryPoint>().collect::<Vec<_>>() {
        if !module.operands(entry.op).contains(&Operand::Value(variable)) {
            module.set_operands(entry.op, &[module.operands(entry.op), &[Operand::Value(variable)]].concat());
        }
    }
    variable
}

/// The top bits of one less than two of the counts, each of which is from 1 to 2³¹.
fn unknown_zeros(ir: &mut Builder, counts: Value) -> [Value; 2] {
    let word = ir.int_type(32);
    let (stored, vector) = (ir.pointee(ir.type_of(counts)), ir.vector_type(word, 3));
    let counts = spirv::Load::build(ir, stored.unwrap_or(vector), counts, None).result(ir);
    let (counts, [one, top]) = (reinterpret(ir, counts, vector), [1u32, 31].map(|it| ir.constant(it)));
    [0, 1].map(|axis| {
        let count = spirv::CompositeExtract::build(ir, word, counts, &[axis]).result(ir);
        let last = apply::<spirv::ISub>(ir, &[count, one]);
        apply::<spirv::ShiftRightLogical>(ir, &[last, top])
    })
}

fn hide(ir: &mut Builder, value: Value, zero: Value) -> Option<Value> {
    let ty = ir.type_of(value);
    let Scalar::Float(width @ (32 | 64)) = ir.lane_scalar(ty)? else { return None };
    // Only a constant zero tempts a driver, since infinity and NaN are no constants by now.
    if ir.constant_bits(value).is_some_and(|bits| bits << (65 - width) != 0) {
        return None;
    }
    let (unsigned, lane) = (integers(ir, ty, false), ir.int_type(width));
    let zero = if width == 32 { zero } else { spirv::UConvert::build(ir, lane, zero).result(ir) };
    let zero = match ir.lanes(ty) as usize {
        1 => zero,
        lanes => spirv::CompositeConstruct::build(ir, unsigned, &vec![zero; lanes]).result(ir),
    };
    let bits = reinterpret(ir, value, unsigned);
    let hidden = apply::<spirv::BitwiseXor>(ir, &[bits, zero]);
    Some(reinterpret(ir, hidden, ty))
}
