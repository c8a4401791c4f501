//! Replaces the ops whose constant operands decide their result.

use crate::analysis::fold::fold;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, Decoration, ExecutionMode};
use spirula_runtime::ir::{Builder, Module, Op, Operand, Value};

/// Folds each `Pure` op on scalars by its `eval`, and SPIR-V's by their identities too. Gives whether there was one.
///
/// Floats are folded unless the module rounds towards zero or flushes denormals.
pub fn fold_constants(module: &mut Module) -> bool {
    let mut modes = module.ops::<spirv::SetExecutionMode>().map(|op| op.mode(module));
    let folds_floats =
        !modes.any(|it| matches!(it, ExecutionMode::RoundingModeRTZ(_) | ExecutionMode::DenormFlushToZero(_)));
    drop(modes);
    let mut folds = HashMap::new();
    for op in module.all_ops().collect::<Vec<_>>() {
        substitute(module, op, |value| folds.get(&value).copied().unwrap_or(value));
        if let Some(fold) = module.result(op).zip(folded(&mut module.before(op), op, folds_floats)) {
            folds.extend([fold]);
            module.erase(op);
        }
    }
    // In an unreachable block, a use may come first.
    module.map_uses(|value| folds.get(&value).copied().unwrap_or(value));
    !folds.is_empty()
}

/// Replaces the values that `op` uses. Some rules bind only constants, such as that an index is not negative, and code
/// that never runs may break them once it gets one. It then gets a copy, which is no constant.
pub(super) fn substitute(module: &mut Module, op: Op, new: impl Fn(Value) -> Value) {
    let is_new_constant = |module: &Module, old| new(old) != old && module.is_constant(new(old));
    if !module.operand_values(op).any(|old| is_new_constant(module, old)) {
        return module.map_uses_in(op, new);
    }
    let original = module.operands(op).to_vec();
    let was_valid = module.verify_op(op).is_ok();
    module.map_uses_in(op, &new);
    if was_valid && module.verify_op(op).is_err() {
        for (at, operand) in original.into_iter().enumerate() {
            if let Operand::Value(old) = operand
                && is_new_constant(module, old)
            {
                let ir = &mut module.before(op);
                let copy = ir.compute(spirv::CopyObject::DESCRIPTOR, ir.type_of(old), &[new(old)]);
                let mut operands = module.operands(op).to_vec();
                operands[at] = Operand::Value(copy);
                module.set_operands(op, &operands);
            }
        }
    }
}

fn folded(ir: &mut Builder, op: Op, folds_floats: bool) -> Option<Value> {
    let descriptor = ir.descriptor(op);
    let result = ir.result(op).filter(|_| ir.results(op).len() == 1 && descriptor.effects().is_pure())?;
    // An `eval` sees no attribute, region or decoration.
    let is_plain = ir.operands(op).iter().all(|operand| matches!(operand, Operand::Value(_)))
        && descriptor.regions.is_empty()
        && ir.decorations(result).all(|it| it == Decoration::NoContraction);
    if !is_plain || ir.block() == ir.body() {
        return None;
    }
    let ty = ir.type_of(result);
    let operands: Vec<_> = ir.operand_values(op).collect();
    // A module that only stores narrow numbers can have no constant of them.
    if matches!(ir.component_width(ty), Some(2..32)) && operands.iter().all(|&operand| ir.type_of(operand) != ty) {
        return None;
    }
    fold(ir, descriptor, ty, &operands).or_else(|| {
        let numbers: Vec<_> = operands.iter().map(|&operand| ir.constant_number(operand)).collect::<Option<_>>()?;
        let bits = descriptor.eval.filter(|_| folds_floats)?(&numbers, ir.scalar(ty)?)?;
        Some(ir.constant_from_bits(ty, bits))
    })
}
