//! The operations of floats that depend on the target and the kernel's mode: fused products, `f16`, and division and
//! square root, which the library corrects where the target's instruction may be a few units off.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::tree::Operator;
use crate::syntax::{Function, HalfSupport, ScalarType, Source};
use crate::targets::Api;
use crate::{FloatMode, dialect};
use spirula_ops as spirv;
use spirula_runtime::Capability;

impl Evaluator {
    pub(super) fn float_quotient(&mut self, dividend: Scalar, divisor: Scalar) -> Flow<Scalar> {
        let ty = dividend.ty;
        if self.settings.floats == FloatMode::Fast
            && let Some([radicand]) = self.code.operands_of::<spirv::gl::Sqrt, 1>(divisor.operand)
        {
            let inverse = self.code.same::<spirv::gl::InverseSqrt>(&[radicand]);
            return Ok(Scalar { ty, operand: self.code.same::<spirv::FMul>(&[dividend.operand, inverse]) });
        }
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
        if self.settings.floats == FloatMode::Fast {
            return Ok(Scalar { ty, operand: self.code.same::<spirv::gl::Sqrt>(&[operand]) }.into());
        }
        // The instruction is undefined below zero.
        let is_negative = self.code.compare(Operator::Lt, radicand, Scalar::constant(ty, 0));
        let nan = if ty == ScalarType::F32 { f32::NAN.to_bits().into() } else { f64::NAN.to_bits().into() };
        let root = self.code.same::<spirv::gl::Sqrt>(&[operand]);
        Ok(Scalar { ty, operand: self.code.select(is_negative, Scalar::constant(ty, nan).operand, root) }.into())
    }

    /// A sum or a difference as one op with the product that it takes, where the kernel says `contract`.
    pub(super) fn contracted(&mut self, operator: Operator, terms: [Operand; 2]) -> Option<Operand> {
        let product = |side: usize| Some((side, self.code.operands_of::<spirv::FMul, 2>(terms[side])?));
        let sides = [1, 0].into_iter().filter(|_| self.settings.floats == FloatMode::Contract);
        let (side, [left, right]) = sides.filter_map(product).next()?;
        let mut operands = [left, right, terms[1 - side]];
        if matches!(operator, Operator::Sub) {
            let negated = &mut operands[if side == 1 { 0 } else { 2 }];
            *negated = self.code.same::<spirv::FNegate>(&[*negated]);
        }
        Some(self.code.same::<dialect::MulAdd>(&operands))
    }

    pub(super) fn has_mul_add(&mut self, ty: ScalarType) -> bool {
        let settings = &self.settings;
        if settings.floats != FloatMode::Strict || Api::of(&settings.target) == Api::OpenCl || self.has_fma_op(ty) {
            return true;
        }
        let is_fused = settings.target.arithmetic().fuses.has(ty.bits());
        self.calls.emulates_mul_add |= !is_fused && !settings.loses_specials();
        is_fused && !settings.loses_specials()
    }

    /// The capability alone stands for `f32`.
    fn has_fma_op(&self, ty: ScalarType) -> bool {
        let target = &self.settings.target;
        target.has(Capability::FMAKHR) && (ty == ScalarType::F32 || target.arithmetic().fuses.has(ty.bits()))
    }

    pub(super) fn mul_add(&mut self, arguments: &[Value]) -> Flow<Value> {
        let terms: Vec<Scalar> = arguments.iter().map(|it| self.scalar(it)).collect::<Flow<_>>()?;
        let operands: Vec<Operand> = terms.iter().map(|it| it.operand).collect();
        let ty = terms[0].ty;
        let operand = match self.settings.floats {
            FloatMode::Strict if self.has_fma_op(ty) => self.code.same::<spirv::FmaKHR>(&operands),
            _ => self.code.same::<spirv::gl::Fma>(&operands),
        };
        Ok(Scalar { ty, operand }.into())
    }

    /// A strict kernel needs the modes that make these instructions round as the host does.
    pub(super) fn has_halves(&self, support: HalfSupport, arguments: &[Value]) -> bool {
        let target = &self.settings.target;
        let arithmetic = target.arithmetic();
        let is_fast = self.settings.floats == FloatMode::Fast;
        let is_exact = [
            (Capability::RoundingModeRTE, arithmetic.rounds_to_even),
            (Capability::DenormPreserve, arithmetic.keeps_denormals),
            (Capability::SignedZeroInfNanPreserve, arithmetic.keeps_specials),
        ]
        .into_iter()
        .all(|(mode, widths)| target.has(mode) && widths.half);
        arguments.iter().any(|it| it.contains(&super::spill::is_variable))
            && match support {
                HalfSupport::Packing => is_fast && target.has(Capability::Shader),
                HalfSupport::Arithmetic => target.has(Capability::Float16) && (is_fast || is_exact),
            }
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

/// Whether this is one of the library's functions of floats. They are exact only if each step is rounded by itself.
pub(super) fn counts_on_rounding(source: &Source, arguments: &[Value]) -> bool {
    let is_float = |value: &Value| matches!(value, Value::Scalar(scalar) if scalar.ty.is_float());
    source.is_library && arguments.iter().all(is_float) && !matches!(source.name, "add" | "sub")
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
