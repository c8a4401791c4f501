//! Division and square root of floats, which the library corrects where the target's instruction may be a few units off.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::syntax::tree::Operator;
use crate::syntax::{Function, ScalarType};
use spirula_ops as spirv;
use spirula_runtime::Capability;

impl Evaluator {
    pub(super) fn float_quotient(&mut self, dividend: Scalar, divisor: Scalar) -> Flow<Scalar> {
        let ty = dividend.ty;
        let operand =
            if !self.settings.needs_rounding(ty) || dividend.operand.bits().and(divisor.operand.bits()).is_some() {
                self.code.same::<spirv::FDiv>(&[dividend.operand, divisor.operand])
            } else if let Some(reciprocal) = exact_reciprocal(divisor) {
                self.code.same::<spirv::FMul>(&[dividend.operand, reciprocal.operand])
            } else {
                let quotient = (self.settings.support.quotient)(ty);
                return self.corrected(quotient, vec![dividend.into(), divisor.into()]).and_then(|it| self.scalar(&it));
            };
        Ok(Scalar { ty, operand })
    }

    pub(super) fn square_root(&mut self, radicand: Scalar) -> Flow<Value> {
        let Scalar { ty, operand } = radicand;
        if self.settings.needs_rounding(ty) {
            return self.corrected((self.settings.support.root)(ty), vec![radicand.into()]);
        }
        // The instruction is undefined below zero.
        let is_negative = self.code.compare(Operator::Lt, radicand, Scalar::constant(ty, 0));
        let nan = if ty == ScalarType::F32 { f32::NAN.to_bits().into() } else { f64::NAN.to_bits().into() };
        let root = self.code.same::<spirv::gl::Sqrt>(&[operand]);
        Ok(Scalar { ty, operand: self.code.select(is_negative, Scalar::constant(ty, nan).operand, root) }.into())
    }

    /// A correction works on the bits. Without `Int64`, those of an `f64` are held as a `usize`, which needs nothing.
    fn corrected(&mut self, correction: Function, operands: Vec<Value>) -> Flow<Value> {
        let holds_bits_as_sizes = usize::BITS == 64 && !self.settings.target.has(Capability::Int64);
        let outer = std::mem::replace(&mut self.settings.holds_bits_as_sizes, holds_bits_as_sizes);
        let result = self.call_function(correction, operands);
        self.settings.holds_bits_as_sizes = outer;
        result
    }
}

/// That of a constant power of two, if both are normal.
fn exact_reciprocal(value: Scalar) -> Option<Scalar> {
    let bits = value.operand.bits()?;
    let (digits, reciprocal) = if value.ty == ScalarType::F32 {
        let value = f32::from_bits(bits as u32);
        (f32::MANTISSA_DIGITS, (value.is_normal() && value.recip().is_normal()).then(|| value.recip().to_bits().into()))
    } else {
        let value = f64::from_bits(bits);
        (f64::MANTISSA_DIGITS, (value.is_normal() && value.recip().is_normal()).then(|| value.recip().to_bits().into()))
    };
    reciprocal.filter(|_| bits.trailing_zeros() >= digits - 1).map(|bits| Scalar::constant(value.ty, bits))
}
