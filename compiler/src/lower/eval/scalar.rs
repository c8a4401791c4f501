//! Literals and binary operators on primitives, with the checks and the library calls that some of them need.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Code, Operand};
use crate::message::Message;
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use spirula_ops as spirv;

#[derive(Clone, Copy)]
pub(super) struct Division {
    pub wants_remainder: bool,
    pub is_signed: bool,
}

impl Evaluator {
    pub(super) fn number(&self, digits: &str, ty: ScalarType) -> Flow<Value> {
        let value = match ty {
            ScalarType::F32 => digits.parse().ok().map(|value: f32| value.to_bits().into()),
            ScalarType::F64 => digits.parse().ok().map(|value: f64| value.to_bits().into()),
            _ => digits.parse().ok().or_else(|| digits.parse().ok().map(u128::cast_signed)),
        };
        let Some(value) = value else { return self.fail(format!("`{digits}` is too large for a kernel")) };
        Ok(Value::number(ty, value))
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Scalar, right: Scalar) -> Flow<Scalar> {
        if operator.is_comparison() {
            return Ok(Scalar { ty: ScalarType::Bool, operand: self.code.compare(operator, left, right) });
        }
        let ty = left.ty;
        let operands = [left.operand, right.operand];
        let operand = match (operator, Register::of(ty)) {
            (Operator::Rem, Register::F32 | Register::F64) => {
                let remainder = (self.settings.support.remainder)(ty);
                return self.call_function(remainder, vec![left.into(), right.into()]).and_then(|it| self.scalar(&it));
            }
            (Operator::Add | Operator::Sub, Register::F32 | Register::F64)
                if let Some(sum) = self.contracted(operator, operands) =>
            {
                sum
            }
            (Operator::Add, Register::F32 | Register::F64) => self.code.same::<spirv::FAdd>(&operands),
            (Operator::Sub, Register::F32 | Register::F64) => self.code.same::<spirv::FSub>(&operands),
            (Operator::Mul, Register::F32 | Register::F64) => self.code.same::<spirv::FMul>(&operands),
            (_, Register::F32 | Register::F64) => return self.float_quotient(left, right),
            (Operator::BitAnd, Register::Bool) => self.code.same::<spirv::LogicalAnd>(&operands),
            (Operator::BitOr, Register::Bool) => self.code.same::<spirv::LogicalOr>(&operands),
            (_, Register::Bool) => self.code.same::<spirv::LogicalNotEqual>(&operands),
            (Operator::BitAnd, _) => self.code.same::<spirv::BitwiseAnd>(&operands),
            (Operator::BitOr, _) => self.code.same::<spirv::BitwiseOr>(&operands),
            (Operator::BitXor, _) => self.code.same::<spirv::BitwiseXor>(&operands),
            (Operator::Div | Operator::Rem, _) => self.divide(operator == Operator::Rem, left, right)?,
            (Operator::Shl | Operator::Shr, _) => self.code.shift(operator == Operator::Shl, left, right),
            _ => {
                let operand = match operator {
                    Operator::Add => self.code.same::<spirv::IAdd>(&operands),
                    Operator::Sub => self.code.same::<spirv::ISub>(&operands),
                    _ => self.code.same::<spirv::IMul>(&operands),
                };
                self.code.wrapped(ty, operand).operand
            }
        };
        Ok(Scalar { ty, operand })
    }

    /// Panics where the division is undefined, which the analyses take never to happen.
    pub(super) fn check_division(&mut self, [dividend, divisor]: [Scalar; 2], kind: Division) -> Flow<()> {
        let [by_zero, overflow] = if kind.wants_remainder {
            [
                "attempt to calculate the remainder with a divisor of zero",
                "attempt to calculate the remainder with overflow",
            ]
        } else {
            ["attempt to divide by zero", "attempt to divide with overflow"]
        };
        let ty = dividend.ty;
        let is_not_zero = self.code.compare(Operator::Ne, divisor, Scalar::constant(ty, 0));
        self.check(is_not_zero, Message::fixed(by_zero), &[])?;
        if !kind.is_signed {
            return Ok(());
        }
        let is_not_lowest = self.code.compare(Operator::Ne, dividend, Scalar::constant(ty, 1 << (ty.bits() - 1)));
        let is_not_minus_one = self.code.compare(Operator::Ne, divisor, Scalar::constant(ty, -1));
        let fits = self.code.test::<spirv::LogicalOr>(is_not_lowest, is_not_minus_one);
        self.check(fits, Message::fixed(overflow), &[])
    }

    fn divide(&mut self, wants_remainder: bool, dividend: Scalar, divisor: Scalar) -> Flow<Operand> {
        let is_signed = dividend.ty.is_signed();
        self.check_division([dividend, divisor], Division { wants_remainder, is_signed })?;
        let operands = [dividend.operand, divisor.operand];
        if !is_signed {
            let divide = if wants_remainder { Code::same::<spirv::UMod> } else { Code::same::<spirv::UDiv> };
            return Ok(divide(&mut self.code, &operands));
        }
        let quotient = self.code.same::<spirv::SDiv>(&operands);
        if !wants_remainder {
            return Ok(quotient);
        }
        // Vulkan leaves `OpSRem` undefined for negative operands.
        let whole = self.code.same::<spirv::IMul>(&[quotient, divisor.operand]);
        Ok(self.code.same::<spirv::ISub>(&[dividend.operand, whole]))
    }
}
