//! What the pass takes. Text from `spirula opt` may use a signed integer in ways that lowering never does.

use crate::analysis::ops::is_size;
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Op, Scalar, Value};

pub fn check(module: &Module) -> Result<(), Error> {
    let is_misused = |&op: &Op| module.block_of(op) != Some(module.body()) && !can_split(module, op);
    module.all_ops().find(is_misused).map_or(Ok(()), |op| {
        let rule = "a signed integer stands for a `usize` here, and no kernel uses one in this way";
        Err(Error::Invalid(vec![module.fault(op, rule)]))
    })
}

fn can_split(module: &Module, op: Op) -> bool {
    let is_size = |value: Value| is_size(module, value);
    let sizes = || module.used_values(op).chain(module.results(op)).filter(|&it| is_size(it));
    if sizes().next().is_none() {
        return true;
    }
    if sizes().any(|size| module.scalar(module.type_of(size)) != Some(Scalar::Int(64))) {
        return false;
    }
    let operands: Vec<bool> = module.operand_values(op).map(is_size).collect();
    match (&operands[..], module.results(op).any(is_size)) {
        (_, false) if !operands.contains(&true) => true,
        (&[from], to) => match module.kind(op) {
            spirv::UConvert::KIND | spirv::SConvert::KIND | spirv::Bitcast::KIND => from != to,
            spirv::ConvertFToU::KIND
            | spirv::ConvertFToS::KIND
            | spirv::ConvertUToF::KIND
            | spirv::ConvertSToF::KIND => true,
            kind => kind == spirv::Not::KIND && from && to,
        },
        ([true, false], true) => matches!(
            module.kind(op),
            spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND | spirv::ShiftRightArithmetic::KIND
        ),
        ([true, true], true) => matches!(
            module.kind(op),
            spirv::IAdd::KIND
                | spirv::ISub::KIND
                | spirv::IMul::KIND
                | spirv::UDiv::KIND
                | spirv::SDiv::KIND
                | spirv::UMod::KIND
                | spirv::BitwiseAnd::KIND
                | spirv::BitwiseOr::KIND
                | spirv::BitwiseXor::KIND
        ),
        ([true, true], false) => {
            matches!(module.kind(op), spirv::IEqual::KIND | spirv::ULessThan::KIND | spirv::SLessThan::KIND)
        }
        ([false, true, true], true) => module.kind(op) == spirv::Select::KIND,
        _ => false,
    }
}
