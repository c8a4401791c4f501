//! Rust's primitives, and those of their operators and casts that can't fail, as ops that SPIR-V defines for every operand.

use super::{Code, Operand};
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::{Operator, UnaryOperator};
use spirula_ops as spirv;

/// An integer narrower than its register is extended by its sign, or by zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scalar {
    pub ty: ScalarType,
    pub operand: Operand,
}

impl Scalar {
    /// `value`, wrapped to `ty`. For a float it is the bits.
    pub fn constant(ty: ScalarType, value: i128) -> Self {
        let register = Register::of(ty);
        Self { ty, operand: Operand::Constant(register, register.scalar().truncate(ty.wrap(value) as u64)) }
    }

    /// A position or a length in a slice, which is one word.
    pub fn index(operand: Operand) -> Self {
        Self { ty: ScalarType::U32, operand }
    }
}

impl Code {
    pub fn unary(&mut self, operator: UnaryOperator, Scalar { ty, operand }: Scalar) -> Scalar {
        let operand = match operator {
            UnaryOperator::Neg if ty.is_float() => self.same::<spirv::FNegate>(&[operand]),
            // naga takes `OpSNegate` only on types that are declared signed.
            UnaryOperator::Neg => self.same::<spirv::ISub>(&[Scalar::constant(ty, 0).operand, operand]),
            UnaryOperator::Not if ty == ScalarType::Bool => self.not(operand),
            UnaryOperator::Not => self.same::<spirv::Not>(&[operand]),
        };
        self.wrapped(ty, operand)
    }

    pub fn shift(&mut self, is_left: bool, Scalar { ty, operand }: Scalar, by: Scalar) -> Operand {
        let by = self.cast(by, ScalarType::U32).operand;
        let operands = [operand, self.same::<spirv::BitwiseAnd>(&[by, Operand::word(ty.bits() - 1)])];
        if is_left {
            let shifted = self.same::<spirv::ShiftLeftLogical>(&operands);
            self.wrapped(ty, shifted).operand
        } else if ty.is_signed() {
            self.same::<spirv::ShiftRightArithmetic>(&operands)
        } else {
            self.same::<spirv::ShiftRightLogical>(&operands)
        }
    }

    /// Integers use only `==` and `<`, so that `i >= len` says what a later `i < len` is.
    pub fn compare(&mut self, operator: Operator, left: Scalar, right: Scalar) -> Operand {
        let ty = left.ty;
        let l = left.operand;
        let r = right.operand;
        match operator {
            Operator::Gt => self.compare(Operator::Lt, right, left),
            Operator::Ge => self.compare(Operator::Le, right, left),
            Operator::Eq if ty.is_float() => self.test::<spirv::FOrdEqual>(l, r),
            Operator::Ne if ty.is_float() => self.test::<spirv::FUnordNotEqual>(l, r),
            Operator::Lt if ty.is_float() => self.test::<spirv::FOrdLessThan>(l, r),
            Operator::Le if ty.is_float() => self.test::<spirv::FOrdLessThanEqual>(l, r),
            Operator::Ne if ty == ScalarType::Bool => self.test::<spirv::LogicalNotEqual>(l, r),
            Operator::Eq if ty != ScalarType::Bool => self.test::<spirv::IEqual>(l, r),
            Operator::Lt if ty == ScalarType::Bool => self.select(l, Operand::FALSE, r),
            Operator::Lt if ty.is_signed() => self.test::<spirv::SLessThan>(l, r),
            Operator::Lt => self.test::<spirv::ULessThan>(l, r),
            _ => {
                let opposite = match operator {
                    Operator::Le => self.compare(Operator::Lt, right, left),
                    Operator::Ne => self.compare(Operator::Eq, left, right),
                    _ => self.compare(Operator::Ne, left, right),
                };
                self.not(opposite)
            }
        }
    }

    /// Brings the result of an op on a whole register back into the range of a narrower type.
    pub fn wrapped(&mut self, ty: ScalarType, operand: Operand) -> Scalar {
        let operand = match ty.bits() {
            bits @ (8 | 16) if ty.is_signed() => {
                let spare = Operand::word(32 - bits);
                let raised = self.same::<spirv::ShiftLeftLogical>(&[operand, spare]);
                self.same::<spirv::ShiftRightArithmetic>(&[raised, spare])
            }
            bits @ (8 | 16) => self.same::<spirv::BitwiseAnd>(&[operand, Operand::word((1 << bits) - 1)]),
            _ => operand,
        };
        Scalar { ty, operand }
    }

    pub fn cast(&mut self, Scalar { ty: from, operand }: Scalar, to: ScalarType) -> Scalar {
        let register = Register::of(to);
        let operand = match (from.is_float(), to.is_float()) {
            _ if from == to => operand,
            _ if from == ScalarType::Bool => {
                let [no, yes] = [0, 1].map(|bit| self.cast(Scalar::constant(ScalarType::U32, bit), to).operand);
                self.select(operand, yes, no)
            }
            (true, true) => self.convert::<spirv::FConvert>(operand, register),
            (true, false) => self.saturate(Scalar { ty: from, operand }, to),
            (false, true) if from.is_signed() => self.convert::<spirv::ConvertSToF>(operand, register),
            (false, true) => self.convert::<spirv::ConvertUToF>(operand, register),
            (false, false) => {
                let convert =
                    if from.is_signed() { Self::convert::<spirv::SConvert> } else { Self::convert::<spirv::UConvert> };
                let resized = convert(self, operand, register);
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
        let in_range = self.select(from_beyond, Operand::FALSE, from_lowest);
        let safe = self.select(in_range, value.operand, float(0).operand);
        let convert =
            if to.is_signed() { Self::convert::<spirv::ConvertFToS> } else { Self::convert::<spirv::ConvertFToU> };
        let mut result = convert(self, safe, Register::of(to));
        if to.is_signed() {
            let is_below = self.compare(Operator::Lt, value, float(lowest));
            result = self.select(is_below, Scalar::constant(to, lowest).operand, result);
        }
        self.select(from_beyond, Scalar::constant(to, beyond - 1).operand, result)
    }
}
