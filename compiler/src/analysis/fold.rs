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
    if let (spirv::LogicalOr::KIND | spirv::LogicalAnd::KIND, &[left, right]) = (op.kind, operands)
        && left == right
    {
        return Some(left);
    }
    operands.iter().find_map(|&operand| module.constant_number(operand))?;
    let result = module.scalar(ty).filter(|scalar| !matches!(scalar, Scalar::Float(_)))?;
    let numbers: Vec<Option<Number>> = operands.iter().map(|&operand| module.constant_number(operand)).collect();
    if let Some(numbers) = numbers.iter().copied().collect::<Option<Vec<_>>>() {
        return evaluate(op, &numbers, result).map(|number| module.constant_from_bits(ty, number.bits));
    }
    let same = match (operands, &numbers[..]) {
        (&[value, constant], &[_, Some(number)]) => identity(op, number, Side::Right).map(|it| it.of(value, constant)),
        (&[constant, value], &[Some(number), _]) => identity(op, number, Side::Left).map(|it| it.of(value, constant)),
        _ => None,
    };
    same.filter(|&same| module.type_of(same) == ty)
}

pub fn evaluate(op: &OpDescriptor, operands: &[Number], result: Scalar) -> Option<Number> {
    let is_exact = operands.iter().map(|number| number.ty).chain([result]).all(|ty| !matches!(ty, Scalar::Float(_)));
    op.eval.filter(|_| is_exact)?(operands, result).map(|bits| Number::new(result, bits))
}

/// Which operand of a binary op is constant.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// What a constant operand does to a binary op.
#[derive(Clone, Copy)]
pub enum Identity {
    /// The result is the other operand.
    Neutral,
    /// The result is the constant.
    Absorbing,
}

impl Identity {
    pub fn of<T>(self, other: T, constant: T) -> T {
        if let Self::Neutral = self { other } else { constant }
    }
}

/// The one table of algebraic identities, which lowering and the passes share.
pub fn identity(op: &OpDescriptor, constant: Number, side: Side) -> Option<Identity> {
    use Identity::{Absorbing, Neutral};
    let is_all_ones = constant.bits == constant.ty.truncate(u64::MAX);
    Some(match (op.kind, constant.bits, side) {
        (spirv::BitwiseAnd::KIND | spirv::LogicalAnd::KIND, ..) if is_all_ones => Neutral,
        (spirv::BitwiseOr::KIND | spirv::LogicalOr::KIND, ..) if is_all_ones => Absorbing,
        (spirv::BitwiseAnd::KIND | spirv::LogicalAnd::KIND | spirv::IMul::KIND, 0, _) => Absorbing,
        (spirv::BitwiseOr::KIND | spirv::LogicalOr::KIND | spirv::IAdd::KIND, 0, _) => Neutral,
        (spirv::BitwiseXor::KIND | spirv::LogicalNotEqual::KIND, 0, _) | (spirv::IMul::KIND, 1, _) => Neutral,
        (spirv::ISub::KIND, 0, Side::Right) | (spirv::UDiv::KIND | spirv::SDiv::KIND, 1, Side::Right) => Neutral,
        (spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND | spirv::ShiftRightArithmetic::KIND, 0, _) => {
            if side == Side::Right {
                Neutral
            } else {
                Absorbing
            }
        }
        (dialect::Carry::KIND | dialect::MulHigh::KIND, 0, _) | (dialect::Borrow::KIND, 0, Side::Right) => Absorbing,
        _ => return None,
    })
}
