//! What an op on integers and Booleans comes to, where its constant operands decide that.
//!
//! Floats are left alone, since their results depend on modes that an op doesn't show.

use crate::dialect;
use spirula_ops as spirv;
use spirula_runtime::ir::{Module, Number, OpDescriptor, Scalar, Type, Value};

/// A value of type `ty` that equals the result of `op`.
pub fn fold(module: &mut Module, op: &OpDescriptor, ty: Type, operands: &[Value]) -> Option<Value> {
    if let (spirv::Select::KIND, &[condition, then, otherwise]) = (op.kind, operands) {
        let holds = module.constant_bits(condition).map(|bit| bit != 0).or((then == otherwise).then_some(true))?;
        return Some(if holds { then } else { otherwise });
    }
    let numbers: Vec<Option<Number>> = operands.iter().map(|&operand| module.constant_number(operand)).collect();
    let result = module.scalar(ty).filter(|_| numbers.iter().any(Option::is_some))?;
    if let Some(numbers) = numbers.iter().copied().collect::<Option<Vec<_>>>() {
        return evaluate(op, &numbers, result).map(|number| module.constant_from_bits(ty, number.bits));
    }
    let same = match (operands, &numbers[..]) {
        (&[value, constant], &[_, Some(number)]) => identity(op, value, constant, number, true),
        (&[constant, value], &[Some(number), _]) => identity(op, value, constant, number, false),
        _ => None,
    };
    same.filter(|&same| module.type_of(same) == ty)
}

pub fn evaluate(op: &OpDescriptor, operands: &[Number], result: Scalar) -> Option<Number> {
    let is_exact = operands.iter().map(|number| number.ty).chain([result]).all(|ty| !matches!(ty, Scalar::Float(_)));
    op.eval.filter(|_| is_exact)?(operands, result).map(|bits| Number::new(result, bits))
}

fn identity(op: &OpDescriptor, value: Value, constant: Value, number: Number, is_right: bool) -> Option<Value> {
    let is_all_ones = number.bits == number.ty.truncate(u64::MAX);
    match (op.kind, number.bits) {
        (spirv::IAdd::KIND | spirv::BitwiseXor::KIND | spirv::BitwiseOr::KIND | spirv::LogicalOr::KIND, 0)
        | (spirv::IMul::KIND | spirv::LogicalAnd::KIND, 1) => Some(value),
        (spirv::ISub::KIND | spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND, 0)
        | (spirv::UDiv::KIND | spirv::SDiv::KIND, 1)
            if is_right =>
        {
            Some(value)
        }
        (spirv::ShiftRightArithmetic::KIND, 0) if is_right => Some(value),
        (spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND | spirv::ShiftRightArithmetic::KIND, 0) => {
            Some(constant)
        }
        (dialect::Carry::KIND | dialect::MulHigh::KIND, 0) => Some(constant),
        (dialect::Borrow::KIND, 0) if is_right => Some(constant),
        (spirv::BitwiseAnd::KIND, _) if is_all_ones => Some(value),
        (spirv::IMul::KIND | spirv::BitwiseAnd::KIND | spirv::LogicalAnd::KIND, 0) | (spirv::LogicalOr::KIND, 1) => {
            Some(constant)
        }
        _ => None,
    }
}
