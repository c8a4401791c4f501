//! Replaces the ops whose constant operands decide their result.

use crate::analysis::fold::fold;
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
    let mut has_folded = false;
    let outcome = module.rewrite_all(|ir, op| folded(ir, op, folds_floats).inspect(|_| has_folded = true).into());
    outcome.expect("a fold keeps the type");
    has_folded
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
    fold(ir, descriptor, ty, &operands).or_else(|| {
        let numbers: Vec<_> = operands.iter().map(|&operand| ir.constant_number(operand)).collect::<Option<_>>()?;
        let bits = descriptor.eval.filter(|_| folds_floats)?(&numbers, ir.scalar(ty)?)?;
        Some(ir.constant_from_bits(ty, bits))
    })
}
