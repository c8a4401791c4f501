//! Interned constants: equal ones are one value, which every function can use.

use super::*;
use crate::builtin::types::{Float, Integer, Vector};
use crate::builtin::*;

impl Module {
    /// A scalar constant. Integers are signless, so `1u32` and `1i32` are the same value.
    pub fn constant(&mut self, number: impl Into<Number>) -> Value {
        let Number { ty, bits } = number.into();
        let ty = self.scalar_type(ty);
        self.constant_from_bits(ty, bits)
    }

    /// The constant of a scalar type that has the low bits of `bits`. For a vector type, each component has them.
    ///
    /// # Panics
    /// If `ty` is neither.
    pub fn constant_from_bits(&mut self, ty: Type, bits: u64) -> Value {
        if let Some(vector) = self.type_as::<Vector>(ty) {
            let lane = self.constant_from_bits(vector.element, bits);
            return self.constant_composite(ty, &vec![lane; vector.count as usize]);
        }
        if self.scalar(ty) == Some(Scalar::Bool) {
            return self.intern_value(
                if bits & 1 == 1 { ConstantTrue::DESCRIPTOR } else { ConstantFalse::DESCRIPTOR },
                ty,
                &[],
            );
        }
        let words = self.literal_words(ty, bits).expect("a constant from bits is a scalar or a vector");
        self.intern_value(Constant::DESCRIPTOR, ty, &words)
    }

    /// The vector, array or struct of these constants.
    pub fn constant_composite(&mut self, ty: Type, members: &[Value]) -> Value {
        let members: Vec<_> = members.iter().copied().map(Operand::Value).collect();
        self.intern_value(ConstantComposite::DESCRIPTOR, ty, &members)
    }

    /// The constant of any type whose bits are all zero.
    pub fn constant_null(&mut self, ty: Type) -> Value {
        self.intern_value(ConstantNull::DESCRIPTOR, ty, &[])
    }

    /// The bits of a scalar constant, with zeros above its width.
    pub fn constant_bits(&self, value: Value) -> Option<u64> {
        let op = self.defining_op(value)?;
        let ty = self.type_of(value);
        match self.kind(op) {
            ConstantTrue::KIND => Some(1),
            ConstantFalse::KIND => Some(0),
            ConstantNull::KIND => self.scalar(ty).map(|_| 0),
            Constant::KIND => self.literal_bits(ty, self.operands(op)),
            _ => None,
        }
    }

    /// The inverse of [`literal_words`](Self::literal_words).
    pub fn literal_bits(&self, ty: Type, words: &[Operand]) -> Option<u64> {
        let bits = match *words {
            [Operand::Word(low)] => u64::from(low),
            [Operand::Word(low), Operand::Word(high)] => u64::from(low) | u64::from(high) << 32,
            _ => return None,
        };
        Some(Scalar::Int(self.number_width(ty)?).truncate(bits))
    }

    /// A scalar constant with its type, as `eval` takes it.
    pub fn constant_number(&self, value: Value) -> Option<Number> {
        Some(Number { bits: self.constant_bits(value)?, ty: self.scalar(self.type_of(value))? })
    }

    /// Whether `value` is a constant of any type that specialisation can't change.
    pub fn is_constant(&self, value: Value) -> bool {
        self.defining_op(value).map(|op| self.kind(op)).is_some_and(|kind| {
            is_constant_kind(kind)
                || matches!(
                    kind,
                    ConstantCompositeReplicateEXT::KIND
                        | ConstantSampler::KIND
                        | ConstantPipeStorage::KIND
                        | ConstantSizeOfEXT::KIND
                        | ConstantDataKHR::KIND
                        | ConstantStringAMDX::KIND
                        | ConstantFunctionPointerINTEL::KIND
                )
        })
    }

    /// The words of a literal of an integer or float type. A narrow signed integer fills its word with its sign.
    pub fn literal_words(&self, ty: Type, bits: u64) -> Option<Vec<Operand>> {
        let number = Number::new(Scalar::Int(self.number_width(ty)?), bits);
        let is_signed = self.type_as::<Integer>(ty).is_some_and(|integer| integer.signed);
        let bits = if is_signed { number.signed() as u64 } else { number.bits };
        let words = [bits as u32, (bits >> 32) as u32].map(Operand::Word);
        Some(words[..if number.ty.width() > 32 { 2 } else { 1 }].to_vec())
    }

    pub(crate) fn number_width(&self, ty: Type) -> Option<u32> {
        self.type_as::<Integer>(ty)
            .map(|integer| integer.width)
            .or_else(|| self.type_as::<Float>(ty).map(|float| float.width))
    }

    pub(crate) fn intern_value(&mut self, descriptor: &'static OpDescriptor, ty: Type, operands: &[Operand]) -> Value {
        let key_at = |index: usize| {
            let data = &self.ops[index];
            let ty = data.first_result.map(|result| self.values[result.index()].ty);
            (data.descriptor.kind, ty, &self.operands[data.slots()])
        };
        let key = (descriptor.kind, Some(ty), crate::declare::kind::trimmed(operands));
        let index = self.interned_ops.intern(key, self.ops.len(), key_at);
        if index == self.ops.len() {
            self.new_op(descriptor, &[ty], operands);
            self.is_interned.set(Op::at(index), true);
        }
        self.nth_result(Op::at(index), 0)
    }

    /// Makes an interned constant an op of the body, which is written even if nothing uses it.
    pub(crate) fn give_identity(&mut self, op: Op, place: Place) {
        let ty = self.result(op).map(|result| self.type_of(result));
        let key = (self.kind(op), ty, &self.operands[self.ops[op.index()].slots()]);
        self.interned_ops.remove(key, op.index());
        self.is_interned.set(op, false);
        self.link(op, place);
    }

    pub(crate) fn is_interned(&self, op: Op) -> bool {
        self.is_interned.get(op)
    }
}

/// Whether constants of this kind can be interned.
pub(crate) fn is_constant_kind(kind: OpKind) -> bool {
    matches!(
        kind,
        Constant::KIND | ConstantTrue::KIND | ConstantFalse::KIND | ConstantComposite::KIND | ConstantNull::KIND
    )
}
