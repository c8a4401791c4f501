//! Subgroup operations, on each scalar of a value.

use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Operand, Slot};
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
        Ok(arguments[0].map_scalars(|Scalar { ty, operand }| match self.code.refine(operand) {
            constant @ Operand::Constant(..) => constant,
            own => self.among_lanes(op, [&[Slot::Value(own)], &which[..]].concat(), ty),
        }))
    }

    pub(super) fn reduce(&mut self, combine: Combine, operation: GroupOperation, value: &Value) -> Value {
        let reduce = |scalar| self.reduce_scalar(combine, operation, scalar);
        match value {
            // A vector's first part is the tag of its only variant.
            Value::Composite(form @ Form::Shaped(_), parts) => {
                Value::Composite(form.clone(), [parts[0].clone(), parts[1].map_scalars(reduce)].into())
            }
            _ => value.map_scalars(reduce),
        }
    }

    fn reduce_scalar(&mut self, combine: Combine, operation: GroupOperation, mut value: Scalar) -> Operand {
        let (ty, is_extreme) = (value.ty, matches!(combine, Combine::Min | Combine::Max));
        if ty.is_float() && is_extreme {
            // The instruction is undefined if all are NaN.
            let endless = if combine == Combine::Min { f64::INFINITY } else { f64::NEG_INFINITY };
            let bits = if ty == ScalarType::F32 { (endless as f32).to_bits().into() } else { endless.to_bits() };
            let is_number = self.compare(Operator::Eq, value, value);
            value.operand = self.code.select(is_number, value.operand, Scalar::constant(ty, bits.into()).operand);
        }
        // A narrow integer is compared in the top bits of its register, where the result for no invocations is right.
        let spare = Operand::word(if is_extreme && ty.is_signed() { 32u32.saturating_sub(ty.bits()) } else { 0 });
        if spare != Operand::word(0) {
            value.operand = self.code.same::<spirv::ShiftLeftLogical>(&[value.operand, spare]);
        }
        let slots = vec![Slot::Word(operation.word()), Slot::Value(value.operand), Slot::End];
        let mut result = self.among_lanes(instruction(combine, ty), slots, ty);
        if spare != Operand::word(0) {
            result = self.code.same::<spirv::ShiftRightArithmetic>(&[result, spare]);
        }
        let whole = if Register::of(ty) == Register::I32 { ScalarType::U32 } else { ty };
        self.cast(Scalar { ty: whole, operand: result }, ty).operand
    }

    fn among_lanes(&mut self, op: &'static OpDescriptor, mut slots: Vec<Slot>, ty: ScalarType) -> Operand {
        slots.insert(0, Slot::Value(Operand::word(Scope::Subgroup.word())));
        self.code.instruction(op, slots, Some(Register::of(ty)))
    }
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
