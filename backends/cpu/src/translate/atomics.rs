//! Atomic ops, each as a [`Change`] to one scalar.

use spirula_ops::*;
use spirula_runtime::ir::{Module, Number, Op, OpDescriptor, OpKind};

use super::{Outcome, Translator, Unsupported};
use crate::bytecode::{Atomic, Change, Instruction, Typed};

/// The op that an atomic op applies to memory and its value.
fn combiner(kind: OpKind) -> Option<&'static OpDescriptor> {
    Some(match kind {
        AtomicIAdd::KIND | AtomicIIncrement::KIND => IAdd::DESCRIPTOR,
        AtomicISub::KIND | AtomicIDecrement::KIND => ISub::DESCRIPTOR,
        AtomicSMin::KIND => gl::SMin::DESCRIPTOR,
        AtomicUMin::KIND => gl::UMin::DESCRIPTOR,
        AtomicSMax::KIND => gl::SMax::DESCRIPTOR,
        AtomicUMax::KIND => gl::UMax::DESCRIPTOR,
        AtomicAnd::KIND => BitwiseAnd::DESCRIPTOR,
        AtomicOr::KIND => BitwiseOr::DESCRIPTOR,
        AtomicXor::KIND => BitwiseXor::DESCRIPTOR,
        AtomicFAddEXT::KIND => FAdd::DESCRIPTOR,
        AtomicFMinEXT::KIND => gl::NMin::DESCRIPTOR,
        AtomicFMaxEXT::KIND => gl::NMax::DESCRIPTOR,
        _ => return None,
    })
}

pub(super) fn is_atomic(module: &Module, op: Op) -> bool {
    let kind = module.kind(op);
    matches!(kind, AtomicLoad::KIND | AtomicStore::KIND | AtomicExchange::KIND | AtomicCompareExchange::KIND)
        || combiner(kind).is_some()
}

impl Translator<'_> {
    /// The operands are a pointer, a scope and semantics, and then whatever the op needs.
    pub(super) fn atomic(&mut self, op: Op) -> Outcome<Typed> {
        let module = self.module;
        let unfit = || Unsupported::op(self.module.descriptor(op));
        let operands: Vec<_> = module.operand_values(op).collect();
        let pointee = module.pointee(module.type_of(operands[0]));
        let ty = pointee.and_then(|ty| module.scalar(ty)).filter(|ty| ty.width() >= 32).ok_or_else(unfit)?;
        let combine = combiner(module.kind(op)).and_then(|combiner| combiner.eval);
        let change = match module.kind(op) {
            AtomicLoad::KIND => Change::Load,
            AtomicStore::KIND => Change::Store,
            AtomicExchange::KIND => Change::Exchange,
            AtomicCompareExchange::KIND => Change::ExchangeIfEqual(self.scalar(operands[5])?.register),
            _ => Change::Combine(combine.ok_or_else(|| Unsupported::op(module.descriptor(op)))?),
        };
        let value = match operands[3..] {
            [value] | [_, value, _] => self.scalar(value)?,
            _ => self.constant(Number::new(ty, 1)),
        };
        let pointer = self.pointer(operands[0])?;
        let address = self.address(pointer, ty)?;
        let result = self.register(ty);
        let atomic = Atomic { change, address, value: value.register, result };
        self.instructions.push(Instruction::Atomic(Box::new(atomic)));
        self.check_atomic(op, &atomic)?;
        Ok(result)
    }
}
