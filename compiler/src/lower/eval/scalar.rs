//! Rust's operators and casts on primitives, as ops that SPIR-V defines for every operand that can reach them.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Code, Operand};
use crate::message::Message;
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::{Operator, UnaryOperator};
use spirula_ops as spirv;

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

    pub(super) fn unary(&mut self, operator: UnaryOperator, Scalar { ty, operand }: Scalar) -> Scalar {
        let operand = match operator {
            UnaryOperator::Neg if ty.is_float() => self.code.same::<spirv::FNegate>(&[operand]),
            // naga takes `OpSNegate` only on types that are declared signed.
            UnaryOperator::Neg => self.code.same::<spirv::ISub>(&[Scalar::constant(ty, 0).operand, operand]),
            UnaryOperator::Not if ty == ScalarType::Bool => self.code.not(operand),
            UnaryOperator::Not => self.code.same::<spirv::Not>(&[operand]),
        };
        self.wrapped(ty, operand)
    }

    pub(super) fn binary(&mut self, operator: Operator, left: Scalar, right: Scalar) -> Flow<Value> {
        if operator.is_comparison() {
            return Ok(Value::boolean(self.compare(operator, left, right)));
        }
        let ty = left.ty;
        let operands = [left.operand, right.operand];
        let operand = match (operator, Register::of(ty)) {
            (Operator::Rem, Register::F32 | Register::F64) => {
                let remainder =
                    if ty == ScalarType::F32 { self.support.f32_remainder } else { self.support.f64_remainder };
                return self.call_function(remainder(), vec![left.into(), right.into()]);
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
            (Operator::Shl | Operator::Shr, _) => self.shift(operator == Operator::Shl, left, right),
            _ => {
                let operand = match operator {
                    Operator::Add => self.code.same::<spirv::IAdd>(&operands),
                    Operator::Sub => self.code.same::<spirv::ISub>(&operands),
                    _ => self.code.same::<spirv::IMul>(&operands),
                };
                self.wrapped(ty, operand).operand
            }
        };
        Ok(Scalar { ty, operand }.into())
    }

    fn divide(&mut self, wants_remainder: bool, dividend: Scalar, divisor: Scalar) -> Flow<Operand> {
        let [by_zero, overflow] = if wants_remainder {
            [
                "attempt to calculate the remainder with a divisor of zero",
                "attempt to calculate the remainder with overflow",
            ]
        } else {
            ["attempt to divide by zero", "attempt to divide with overflow"]
        };
        let ty = dividend.ty;
        let operands = [dividend.operand, divisor.operand];
        let is_not_zero = self.compare(Operator::Ne, divisor, Scalar::constant(ty, 0));
        self.check(is_not_zero, Message::fixed(by_zero), &[])?;
        if !ty.is_signed() {
            let divide = if wants_remainder { Code::same::<spirv::UMod> } else { Code::same::<spirv::UDiv> };
            return Ok(divide(&mut self.code, &operands));
        }
        let is_not_lowest = self.compare(Operator::Ne, dividend, Scalar::constant(ty, 1 << (ty.bits() - 1)));
        let is_not_minus_one = self.compare(Operator::Ne, divisor, Scalar::constant(ty, -1));
        let fits = self.code.test::<spirv::LogicalOr>(is_not_lowest, is_not_minus_one);
        self.check(fits, Message::fixed(overflow), &[])?;
        let quotient = self.code.same::<spirv::SDiv>(&operands);
        if !wants_remainder {
            return Ok(quotient);
        }
        // Vulkan leaves `OpSRem` undefined for negative operands.
        let whole = self.code.same::<spirv::IMul>(&[quotient, divisor.operand]);
        Ok(self.code.same::<spirv::ISub>(&[dividend.operand, whole]))
    }

    fn shift(&mut self, is_left: bool, Scalar { ty, operand }: Scalar, by: Scalar) -> Operand {
        let by = self.cast(by, ScalarType::U32).operand;
        let operands = [operand, self.code.same::<spirv::BitwiseAnd>(&[by, Operand::word(ty.bits() - 1)])];
        if is_left {
            let shifted = self.code.same::<spirv::ShiftLeftLogical>(&operands);
            self.wrapped(ty, shifted).operand
        } else if ty.is_signed() {
            self.code.same::<spirv::ShiftRightArithmetic>(&operands)
        } else {
            self.code.same::<spirv::ShiftRightLogical>(&operands)
        }
    }

    /// Integers use only `==` and `<`, so that `i >= len` says what a later `i < len` is.
    pub(super) fn compare(&mut self, operator: Operator, left: Scalar, right: Scalar) -> Operand {
        let ty = left.ty;
        let l = left.operand;
        let r = right.operand;
        match operator {
            Operator::Gt => self.compare(Operator::Lt, right, left),
            Operator::Ge => self.compare(Operator::Le, right, left),
            Operator::Eq if ty.is_float() => self.code.test::<spirv::FOrdEqual>(l, r),
            Operator::Ne if ty.is_float() => self.code.test::<spirv::FUnordNotEqual>(l, r),
            Operator::Lt if ty.is_float() => self.code.test::<spirv::FOrdLessThan>(l, r),
            Operator::Le if ty.is_float() => self.code.test::<spirv::FOrdLessThanEqual>(l, r),
            Operator::Ne if ty == ScalarType::Bool => self.code.test::<spirv::LogicalNotEqual>(l, r),
            Operator::Eq if ty != ScalarType::Bool => self.code.test::<spirv::IEqual>(l, r),
            Operator::Lt if ty == ScalarType::Bool => self.code.select(l, Operand::FALSE, r),
            Operator::Lt if ty.is_signed() => self.code.test::<spirv::SLessThan>(l, r),
            Operator::Lt => self.code.test::<spirv::ULessThan>(l, r),
            _ => {
                let opposite = match operator {
                    Operator::Le => self.compare(Operator::Lt, right, left),
                    Operator::Ne => self.compare(Operator::Eq, left, right),
                    _ => self.compare(Operator::Ne, left, right),
                };
                self.code.not(opposite)
            }
        }
    }

    /// Brings the result of an op on a whole register back into the range of a narrower type.
    fn wrapped(&mut self, ty: ScalarType, operand: Operand) -> Scalar {
        let operand = match ty.bits() {
            bits @ (8 | 16) if ty.is_signed() => {
                let spare = Operand::word(32 - bits);
                let raised = self.code.same::<spirv::ShiftLeftLogical>(&[operand, spare]);
                self.code.same::<spirv::ShiftRightArithmetic>(&[raised, spare])
            }
            bits @ (8 | 16) => self.code.same::<spirv::BitwiseAnd>(&[operand, Operand::word((1 << bits) - 1)]),
            _ => operand,
        };
        Scalar { ty, operand }
    }

    pub(super) fn cast(&mut self, Scalar { ty: from, operand }: Scalar, to: ScalarType) -> Scalar {
        let register = Register::of(to);
        let operand = match (from.is_float(), to.is_float()) {
            _ if from == to => operand,
            _ if from == ScalarType::Bool => {
                let [no, yes] = [0, 1].map(|bit| self.cast(Scalar::constant(ScalarType::U32, bit), to).operand);
                self.code.select(operand, yes, no)
            }
            (true, true) => self.code.convert::<spirv::FConvert>(operand, register),
            (true, false) => self.saturate(Scalar { ty: from, operand }, to),
            (false, true) if from.is_signed() => self.code.convert::<spirv::ConvertSToF>(operand, register),
            (false, true) => self.code.convert::<spirv::ConvertUToF>(operand, register),
            (false, false) => {
                let convert =
                    if from.is_signed() { Code::convert::<spirv::SConvert> } else { Code::convert::<spirv::UConvert> };
                let resized = convert(&mut self.code, operand, register);
                let fits = from.bits() < to.bits() && (to.is_signed() || !from.is_signed());
                if fits { resized } else { self.wrapped(to, resized).operand }
            }
        };
        Scalar { ty: to, operand }
    }

    /// A float as an integer. The conversion itself is undefined out of range, so it sees zero there and for NaN.
    fn saturate(&mut self, value: Scalar, to: ScalarType) -> Operand {
        let float = |number: i128| match value.ty {
            ScalarType::F32 => Scalar::constant(value.ty, (number as f32).to_bits().into()),
            _ => Scalar::constant(value.ty, (number as f64).to_bits().into()),
        };
        // Both ends are zero or a power of two, and so are exact as floats.
        let lowest = if to.is_signed() { -1 << (to.bits() - 1) } else { 0 };
        let beyond = lowest + (1 << to.bits());
        let [from_lowest, from_beyond] = [lowest, beyond].map(|end| self.compare(Operator::Ge, value, float(end)));
        let in_range = self.code.select(from_beyond, Operand::FALSE, from_lowest);
        let safe = self.code.select(in_range, value.operand, float(0).operand);
        let convert =
            if to.is_signed() { Code::convert::<spirv::ConvertFToS> } else { Code::convert::<spirv::ConvertFToU> };
        let mut result = convert(&mut self.code, safe, Register::of(to));
        if to.is_signed() {
            let is_below = self.compare(Operator::Lt, value, float(lowest));
            result = self.code.select(is_below, Scalar::constant(to, lowest).operand, result);
        }
        self.code.select(from_beyond, Scalar::constant(to, beyond - 1).operand, result)
    }
}
