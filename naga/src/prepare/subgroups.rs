//! Operations among a subgroup, of which naga has fewer, and on fewer types.

use spirula_ops::{self as spirv, GroupOperation, Scope};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Operand, Scalar, Value};

use super::{compare, shaped, splat};
use crate::blame::at_op;

pub(super) fn check(module: &Module) -> Result<(), Error> {
    let is_lacking = |&op: &Op| match module.kind(op) {
        spirv::GroupNonUniformIAdd::KIND | spirv::GroupNonUniformFAdd::KIND => false,
        spirv::GroupNonUniformIMul::KIND | spirv::GroupNonUniformFMul::KIND => false,
        _ => {
            let descriptor = module.descriptor(op);
            descriptor.name.starts_with("spirv.GroupNonUniform")
                && descriptor.arguments.get(1).is_some_and(|it| it.name == "operation")
                && matches!(
                    module.argument::<GroupOperation>(op, 1),
                    GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan
                )
        }
    };
    module.all_ops().find(is_lacking).map_or(Ok(()), |op| Err(at_op(module, op, "it scans only sums and products")))
}

pub(super) fn rewrite(ir: &mut Builder, op: Op) -> Option<Value> {
    match ir.kind(op) {
        spirv::GroupNonUniformElect::KIND => Some(elect(ir)),
        _ => on_words(ir, op),
    }
}

/// The first active invocation is the one with none before it.
fn elect(ir: &mut Builder) -> Value {
    let word = ir.int_type(32);
    let [zero, one] = [0u32, 1].map(|it| ir.constant(it));
    let before = spirv::GroupNonUniformIAdd::build(ir, word, Scope::Subgroup, GroupOperation::ExclusiveScan, one, None);
    compare::<spirv::IEqual>(ir, before.result(ir), zero)
}

/// Exchanges or combines booleans as ones and zeros.
fn on_words(ir: &mut Builder, op: Op) -> Option<Value> {
    let descriptor = match ir.kind(op) {
        spirv::GroupNonUniformLogicalAnd::KIND => spirv::GroupNonUniformBitwiseAnd::DESCRIPTOR,
        spirv::GroupNonUniformLogicalOr::KIND => spirv::GroupNonUniformBitwiseOr::DESCRIPTOR,
        spirv::GroupNonUniformLogicalXor::KIND => spirv::GroupNonUniformBitwiseXor::DESCRIPTOR,
        spirv::GroupNonUniformBroadcast::KIND
        | spirv::GroupNonUniformBroadcastFirst::KIND
        | spirv::GroupNonUniformShuffle::KIND
        | spirv::GroupNonUniformShuffleXor::KIND
        | spirv::GroupNonUniformShuffleUp::KIND
        | spirv::GroupNonUniformShuffleDown::KIND => ir.descriptor(op),
        _ => return None,
    };
    // The scope comes first.
    let value = ir.operand_values(op).nth(1).filter(|&it| ir.lane_scalar(ir.type_of(it)) == Some(Scalar::Bool))?;
    let like = ir.type_of(value);
    let word = ir.int_type(32);
    let ty = shaped(ir, word, like);
    let [zero, one] = [0, 1].map(|bits| splat(ir, ty, bits));
    let number = spirv::Select::build(ir, ty, value, one, zero).result(ir);
    let swapped = |&operand| if operand == Operand::Value(value) { number.into() } else { operand };
    let operands: Vec<Operand> = ir.operands(op).iter().map(swapped).collect();
    let new = ir.build(descriptor, &[ty], &operands);
    let result = ir.result(new)?;
    Some(compare::<spirv::INotEqual>(ir, result, zero))
}
