//! Subgroup operations, on each scalar of a value.

use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Code, Operand, Slot};
use crate::register::Register;
use crate::syntax::tree::Operator;
use crate::syntax::{Combine, ScalarType};
use spirula_ops::{self as spirv, GroupOperation, Scope};
use spirula_runtime::ir::OpDescriptor;

impl Evaluator {
    /// The first argument as another invocation has it. The others say which one, as `op` takes them.
    pub(super) fn exchange(&mut self, op: &'static OpDescriptor, arguments: &[Value]) -> Flow<Value> {
        let which = arguments[1..].iter().map(|argument| Ok(Slot::Value(self.scalar(argument)?.operand)));
        let which: Vec<Slot> = which.collect::<Flow<_>>()?;
        Ok(arguments[0].map_scalars(|Scalar { ty, operand }| {
            let mut parts = self.code.parts(self.code.refine(operand)).into_iter();
            self.code.assemble(Register::of(ty), |code, register| match parts.next().unwrap_or(operand) {
                constant @ Operand::Constant(..) => constant,
                own => among_lanes(code, op, [&[Slot::Value(own)], &which[..]].concat(), register),
            })
        }))
    }

    pub(super) fn reduce(&mut self, combine: Combine, operation: GroupOperation, value: &Value) -> Flow<Value> {
        if let &Value::Scalar(size) = value
            && is_size(size.ty)
        {
            return self.reduce_size(combine, operation, size).map(Value::from);
        }
        let reduce = |scalar| self.reduce_scalar(combine, operation, scalar);
        Ok(match value {
            // A vector's first part is the tag of its only variant.
            Value::Composite(form @ Form::Shaped(_), parts) => {
                Value::Composite(form.clone(), [parts[0].clone(), parts[1].map_scalars(reduce)].into())
            }
            _ => value.map_scalars(reduce),
        })
    }

    /// The instructions take words, and must not lose what a sum or a product carries out of one.
    fn reduce_size(&mut self, combine: Combine, operation: GroupOperation, size: Scalar) -> Flow<Scalar> {
        let reduce =
            |this: &mut Self, part: Scalar| Scalar { operand: this.reduce_scalar(combine, operation, part), ..part };
        let words = self.code.parts(size.operand);
        let operand = match combine {
            Combine::Min | Combine::Max => {
                let word = self.stored_size(size).map(|word| reduce(self, word))?;
                self.loaded_size(word.operand, size.ty).operand
            }
            Combine::Mul => {
                let float = self.code.cast(size, ScalarType::F32);
                let estimate = reduce(self, float);
                let word = self.code.cast(size, size.ty.in_memory());
                let word = reduce(self, word);
                self.confirmed_size(word, estimate, size.ty)?.operand
            }
            Combine::Add => {
                // No subgroup has enough lanes for a sum of half words to wrap.
                let lower = self.code.same::<spirv::BitwiseAnd>(&[words[0], Operand::word(0xffff)]);
                let upper = self.code.same::<spirv::ShiftRightLogical>(&[words[0], Operand::word(16)]);
                let digits = [(lower, 0), (upper, 16), (words[1], 32)];
                let digits = digits.into_iter().filter(|&(digit, _)| digit != Operand::word(0));
                digits.fold(Scalar::constant(size.ty, 0).operand, |total, (digit, shift)| {
                    let sum = reduce(self, Scalar::index(digit));
                    let sum = self.code.cast(sum, size.ty).operand;
                    let sum = self.code.same::<spirv::ShiftLeftLogical>(&[sum, Operand::word(shift)]);
                    self.code.same::<spirv::IAdd>(&[total, sum])
                })
            }
            Combine::And | Combine::Or | Combine::Xor => {
                let mut words: Vec<_> = words.into_iter().map(|word| reduce(self, Scalar::index(word))).collect();
                self.code.assemble(Register::Size, |_, _| words.remove(0).operand)
            }
        };
        Ok(Scalar { operand, ..size })
    }

    fn reduce_scalar(&mut self, combine: Combine, operation: GroupOperation, mut value: Scalar) -> Operand {
        let ty = value.ty;
        let is_extreme = matches!(combine, Combine::Min | Combine::Max);
        if ty.is_float() && is_extreme {
            // The instruction is undefined if all are NaN.
            let endless = if combine == Combine::Min { f64::INFINITY } else { f64::NEG_INFINITY };
            let bits = if ty == ScalarType::F32 { (endless as f32).to_bits().into() } else { endless.to_bits() };
            let is_number = self.code.compare(Operator::Eq, value, value);
            value.operand = self.code.select(is_number, value.operand, Scalar::constant(ty, bits.into()).operand);
        }
        // A narrow integer is compared in the top bits of its register, where the result for no invocations is right.
        let spare = Operand::word(if is_extreme && ty.is_signed() { 32u32.saturating_sub(ty.bits()) } else { 0 });
        if spare != Operand::word(0) {
            value.operand = self.code.same::<spirv::ShiftLeftLogical>(&[value.operand, spare]);
        }
        let slots = vec![Slot::Word(operation.word()), Slot::Value(value.operand), Slot::End];
        let mut result = among_lanes(&mut self.code, instruction(combine, ty), slots, Register::of(ty));
        if spare != Operand::word(0) {
            result = self.code.same::<spirv::ShiftRightArithmetic>(&[result, spare]);
        }
        let whole = if Register::of(ty) == Register::I32 { ScalarType::U32 } else { ty };
        self.code.cast(Scalar { ty: whole, operand: result }, ty).operand
    }
}

fn among_lanes(code: &mut Code, op: &'static OpDescriptor, mut slots: Vec<Slot>, result: Register) -> Operand {
    slots.insert(0, Slot::Value(Operand::word(Scope::Subgroup.word())));
    code.instruction(op, slots, Some(result))
}

fn instruction(combine: Combine, ty: ScalarType) -> &'static OpDescriptor {
    match combine {
        Combine::Add if ty.is_float() => spirv::GroupNonUniformFAdd::DESCRIPTOR,
        Combine::Add => spirv::GroupNonUniformIAdd::DESCRIPTOR,
        Combine::Mul if ty.is_float() => spirv::GroupNonUniformFMul::DESCRIPTOR,
        Combine::Mul => spirv::GroupNonUniformIMul::DESCRIPTOR,
        Combine::Min if ty.is_float() => spirv::GroupNonUniformFMin::DESCRIPTOR,
        Combine::Min if ty.is_signed() => spirv::GroupNonUniformSMin::DESCRIPTOR,
        Combine::Min => spirv::GroupNonUniformUMin::DESCRIPTOR,
        Combine::Max if ty.is_float() => spirv::GroupNonUniformFMax::DESCRIPTOR,
        Combine::Max if ty.is_signed() => spirv::GroupNonUniformSMax::DESCRIPTOR,
        Combine::Max => spirv::GroupNonUniformUMax::DESCRIPTOR,
        Combine::And if ty == ScalarType::Bool => spirv::GroupNonUniformLogicalAnd::DESCRIPTOR,
        Combine::And => spirv::GroupNonUniformBitwiseAnd::DESCRIPTOR,
        Combine::Or if ty == ScalarType::Bool => spirv::GroupNonUniformLogicalOr::DESCRIPTOR,
        Combine::Or => spirv::GroupNonUniformBitwiseOr::DESCRIPTOR,
        Combine::Xor if ty == ScalarType::Bool => spirv::GroupNonUniformLogicalXor::DESCRIPTOR,
        Combine::Xor => spirv::GroupNonUniformBitwiseXor::DESCRIPTOR,
    }
}
