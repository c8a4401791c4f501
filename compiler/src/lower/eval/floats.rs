//! Division of floats, which the library corrects where the target's instruction may be a few units off.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::syntax::ScalarType;
use spirula_ops as spirv;
use spirula_runtime::Capability;

impl Evaluator {
    /// The correction works on the bits, which for an `f64` only a `u64` can reach.
    pub(super) fn needs_rounding(&self, ty: ScalarType) -> bool {
        let has_bits = ty == ScalarType::F32 || self.target.has(Capability::Int64);
        has_bits && !self.is_fast_math && !self.target.arithmetic().divides_exactly.has(ty.bits())
    }

    pub(super) fn float_quotient(&mut self, dividend: Scalar, divisor: Scalar) -> Flow<Value> {
        let ty = dividend.ty;
        let operand = if !self.needs_rounding(ty) || dividend.operand.bits().and(divisor.operand.bits()).is_some() {
            self.code.same::<spirv::FDiv>(&[dividend.operand, divisor.operand])
        } else if let Some(reciprocal) = exact_reciprocal(divisor) {
            self.code.same::<spirv::FMul>(&[dividend.operand, reciprocal.operand])
        } else {
            let quotient = if ty == ScalarType::F32 { self.support.f32_quotient } else { self.support.f64_quotient };
            return self.call_function(quotient(), vec![dividend.into(), divisor.into()]);
        };
        Ok(Scalar { ty, operand }.into())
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
