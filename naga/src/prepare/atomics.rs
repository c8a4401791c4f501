//! Atomics that WGSL lacks, as loops. Its compare-and-exchange may fail for no reason, and its minimum and maximum
//! take their sign from the type of the memory.

use naga::{BinaryOperator, Expression};
use spirula_ops::{self as spirv, GlobalVariable, LoopControl, MemorySemantics, Scope, types::Integer};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, OpDescriptor, Type, Value};

use super::{apply, compare, is_atomic};
use crate::blame::at_op;

const RELAXED: MemorySemantics = MemorySemantics::None;

#[derive(Clone, Copy)]
enum Emulated {
    Exchange,
    /// Stores the operand if it is so, compared to what was there.
    KeepIf(&'static OpDescriptor),
}

/// A pointer as a global variable and indices. Only the indices can be passed to a function.
struct Path {
    root: Value,
    indices: Vec<Value>,
    pointer: Type,
}

impl Path {
    fn of(module: &Module, pointer: Value) -> Option<Self> {
        let op = module.defining_op(pointer)?;
        let ty = module.type_of(pointer);
        match module.kind(op) {
            GlobalVariable::KIND => Some(Self { root: pointer, indices: Vec::new(), pointer: ty }),
            spirv::AccessChain::KIND | spirv::InBoundsAccessChain::KIND => {
                let mut operands = module.operand_values(op);
                let mut path = Self::of(module, operands.next()?)?;
                path.indices.extend(operands);
                Some(Self { pointer: ty, ..path })
            }
            _ => None,
        }
    }
}

/// naga loses track of an atomic's value if a loop or a branch computed it, but not of a copy made here.
pub(super) fn copy_values(module: &mut Module) {
    for op in module.all_ops().filter(|&op| is_atomic(module, op)).collect::<Vec<_>>() {
        // Before it stand the pointer, and constants.
        let Some(value) = module.operand_values(op).skip(1).find(|&value| !module.is_global(value)) else { continue };
        let ty = module.type_of(value);
        let location = module.location(op);
        let copy = spirv::CopyObject::build(module.before(op).locate(location), ty, value).result(module);
        module.map_uses_in(op, |used| if used == value { copy } else { used });
    }
}

/// Replaces each such op by a call of a function that loops.
pub(super) fn expand(module: &mut Module) -> Result<(), Error> {
    let mut calls = std::collections::HashMap::new();
    for op in module.all_ops().collect::<Vec<_>>() {
        let Some((emulated, result)) = emulation(module, op).zip(module.result(op)) else { continue };
        let values: Vec<Value> = module.operand_values(op).collect();
        let path = Path::of(module, values[0]);
        let path = path.ok_or_else(|| at_op(module, op, "its pointer must come straight from a global variable"))?;
        let operands = &values[values.len() - if matches!(emulated, Emulated::Exchange) { 2 } else { 1 }..];
        let indices = path.indices.iter().filter(|&&index| !module.is_constant(index));
        let arguments: Vec<Value> = operands.iter().chain(indices).copied().collect();

        let ty = module.type_of(result);
        let location = module.location(op);
        let parameters: Vec<Type> = arguments.iter().map(|&argument| module.type_of(argument)).collect();
        let ir = &mut module.define_function("atomic_loop", &parameters, ty);
        define(ir.locate(location), emulated, &path, operands.len());
        let function = ir.function().result(ir);
        calls.insert(
            result,
            spirv::FunctionCall::build(&mut module.before(op), ty, function, &arguments).result(module),
        );
        module.erase(op);
    }
    module.map_uses(|value| calls.get(&value).copied().unwrap_or(value));
    Ok(())
}

fn emulation(module: &Module, op: Op) -> Option<Emulated> {
    let is_signed = || Some(module.type_as::<Integer>(module.type_of(module.result(op)?))?.signed);
    Some(match module.kind(op) {
        spirv::AtomicCompareExchange::KIND => Emulated::Exchange,
        spirv::AtomicSMin::KIND if !is_signed()? => Emulated::KeepIf(spirv::SLessThan::DESCRIPTOR),
        spirv::AtomicSMax::KIND if !is_signed()? => Emulated::KeepIf(spirv::SGreaterThan::DESCRIPTOR),
        spirv::AtomicUMin::KIND if is_signed()? => Emulated::KeepIf(spirv::ULessThan::DESCRIPTOR),
        spirv::AtomicUMax::KIND if is_signed()? => Emulated::KeepIf(spirv::UGreaterThan::DESCRIPTOR),
        _ => return None,
    })
}

/// Builds the loop. The function's parameters are the op's `operands`, and then the indices that aren't constant.
fn define(ir: &mut Builder, emulated: Emulated, path: &Path, operands: usize) {
    let mut passed = operands..;
    let index = |&index: &Value| if ir.is_constant(index) { index } else { ir.parameter(passed.next().unwrap_or(0)) };
    let indices: Vec<Value> = path.indices.iter().map(index).collect();
    let pointer = match indices[..] {
        [] => path.root,
        _ => spirv::AccessChain::build(ir, path.pointer, path.root, &indices).result(ir),
    };
    let value = ir.parameter(0);
    let ty = ir.type_of(value);
    let boolean = ir.bool_type();
    let [header, body, next, merge] = [(); 4].map(|()| ir.create_block(&[]));
    spirv::Branch::build(ir, header.into());
    ir.switch_to(header);
    spirv::LoopMerge::build(ir, merge, next, LoopControl::None);
    spirv::Branch::build(ir, body.into());

    ir.switch_to(body);
    let (new, expected) = match emulated {
        Emulated::Exchange => (value, ir.parameter(1)),
        Emulated::KeepIf(comparison) => {
            let seen = spirv::AtomicLoad::build(ir, ty, pointer, Scope::Device, RELAXED).result(ir);
            let is_better = ir.compute(comparison, boolean, &[value, seen]);
            (apply::<spirv::Select>(ir, &[is_better, value, seen]), seen)
        }
    };
    let old = spirv::AtomicCompareExchange::build(ir, ty, pointer, Scope::Device, RELAXED, RELAXED, new, expected);
    let old = old.result(ir);
    // `after_reading` makes this comparison ask whether the exchange took place.
    let mut is_done = compare::<spirv::IEqual>(ir, old, expected);
    if let Emulated::Exchange = emulated {
        let differs = compare::<spirv::INotEqual>(ir, old, expected);
        is_done = apply::<spirv::LogicalOr>(ir, &[is_done, differs]);
    }
    spirv::BranchConditional::build(ir, is_done, merge.into(), next.into(), &[]);
    ir.switch_to(next);
    spirv::Branch::build(ir, header.into());
    ir.switch_to(merge);
    spirv::ReturnValue::build(ir, old);
}

/// Finishes the loops. Every compare-and-exchange is in one by now, so any test of its old value for equality is ours.
pub(super) fn after_reading(module: &mut naga::Module) {
    for (_, function) in module.functions.iter_mut() {
        let expressions = &mut function.expressions;
        let tests = expressions.iter().filter_map(|(test, expression)| {
            let Expression::Binary { op: BinaryOperator::Equal, left, .. } = *expression else { return None };
            let Expression::AccessIndex { base, index: 0 } = expressions[left] else { return None };
            matches!(expressions[base], Expression::AtomicResult { comparison: true, .. }).then_some((test, base))
        });
        for (test, base) in tests.collect::<Vec<_>>() {
            expressions[test] = Expression::AccessIndex { base, index: 1 };
        }
    }
}
