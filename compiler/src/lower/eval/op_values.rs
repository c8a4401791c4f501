//! Between the values of a kernel, and the operands and results of an op.

use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::{Operand, Slot};
use crate::register::{Register, Widths};
use crate::syntax::{Outcome, ScalarType, Shape};
use spirula_ops as spirv;
use spirula_runtime::ir::{self, OpHandle};

/// Two `f16`s, which have the bits of a word. So a target needs no 16-bit integers for one.
const HALVES: Register = Register::Vector(ir::Scalar::Float(16), 2);

impl Evaluator {
    pub(super) fn operand(&mut self, value: &Value, widths: Widths) -> Flow<Operand> {
        let lanes = match (lanes_of(value), value) {
            (Some(lanes), _) => lanes,
            (_, Value::Composite(Form::Shaped(_), _)) => return self.word_of(value),
            _ => return self.scalar(value).and_then(|scalar| self.scalar_operand(scalar, widths)),
        };
        let lanes: Vec<Operand> = lanes.iter().map(|lane| self.operand(lane, widths)).collect::<Flow<_>>()?;
        Ok(self.code.vector(&lanes))
    }

    fn scalar_operand(&mut self, scalar: Scalar, widths: Widths) -> Flow<Operand> {
        Ok(match Register::for_op(scalar.ty, widths) {
            half @ Register::Narrow(ir::Scalar::Float(_)) => {
                let halves = self.retype::<spirv::Bitcast>(scalar.operand, HALVES);
                self.code.lane(halves, 0, half)
            }
            narrow @ Register::Narrow(_) => self.retype::<spirv::UConvert>(scalar.operand, narrow),
            _ if self.settings.holds_bits_as_sizes => scalar.operand,
            _ => self.op_operand(scalar)?,
        })
    }

    /// The register of a result. It differs from an operand's only where a size stands for 64 bits.
    pub(super) fn result_register(&self, outcome: Outcome, widths: Widths) -> Register {
        match outcome {
            Outcome::Scalar(ty) if self.settings.held(ty) != ty => Register::Size,
            _ => Register::holding(outcome, widths),
        }
    }

    /// The value of the Rust type `outcome` that `result` holds.
    pub(super) fn unpack(&mut self, outcome: Outcome, result: Operand, widths: Widths) -> Value {
        match outcome {
            Outcome::Scalar(ty) => self.unpack_scalar(ty, result),
            Outcome::Vector { lane, lanes, shape } => {
                let lanes = (0..lanes).map(|index| {
                    let operand = self.code.lane(result, index, Register::for_op(lane, widths));
                    self.unpack_scalar(lane, operand)
                });
                match shape {
                    Some(shape) => Value::variant(shape, 0, lanes),
                    None => Value::Composite(Form::Array, lanes.collect()),
                }
            }
        }
    }

    fn unpack_scalar(&mut self, ty: ScalarType, result: Operand) -> Value {
        let operand = match self.code.register(result) {
            Register::Size => return Scalar { ty: self.settings.held(ty), operand: result }.into(),
            Register::Narrow(ir::Scalar::Float(_)) => {
                let halves = self.code.vector(&[result, result]);
                self.retype::<spirv::Bitcast>(halves, Register::I32)
            }
            Register::Narrow(_) => self.retype::<spirv::UConvert>(result, Register::I32),
            _ => result,
        };
        // A narrow result may have bits to lose, or a sign to extend.
        let whole = if Register::of(ty) == Register::I32 { ScalarType::U32 } else { ty.in_memory() };
        self.code.cast(Scalar { ty: whole, operand }, ty).into()
    }

    fn retype<O: OpHandle>(&mut self, value: Operand, to: Register) -> Operand {
        self.code.instruction(O::DESCRIPTOR, vec![Slot::Value(value)], Some(to))
    }

    /// The bits of a number, or the word of an enum, if that is a constant.
    pub(super) fn literal(&self, value: &Value) -> Flow<Option<u64>> {
        let Value::Composite(Form::Shaped(shape), parts) = value else { return Ok(self.scalar(value)?.operand.bits()) };
        match (shape.is_enum, parts.get(1).map(Value::parts)) {
            (true, _) => {
                let Some(variant) = self.literal(&parts[0])? else { return Ok(None) };
                let word = shape.variants[variant as usize].discriminant.map(|word| word as u64);
                let message = || format!("an op can't take a `{}` from a kernel, as some case has fields", shape.name);
                word.map_or_else(|| self.fail(message()), |word| Ok(Some(word)))
            }
            // An open enum, or a set of bits.
            (false, Some([word])) => self.literal(word),
            _ => self.unexpected(value, "numbers and enums"),
        }
    }

    fn word_of(&mut self, case: &Value) -> Flow<Operand> {
        let Some(word) = self.literal(case)? else {
            self.helpers.lacks_constant = true;
            return self.fail("an enum that is passed to an op must be a constant");
        };
        Ok(Operand::word(word as u32))
    }
}

/// The inverse of [`Evaluator::literal`], for an enum.
pub fn case_of(shape: &'static Shape, word: u64) -> Option<Value> {
    let bits = Value::number(ScalarType::U32, word.into());
    match (shape.is_mask(), shape.is_enum) {
        (true, _) => Some(bits),
        (_, false) => Some(Value::variant(shape, 0, [bits])),
        _ => {
            let variant = shape.variants.iter().position(|variant| variant.discriminant == Some(word.into()))?;
            Some(Value::variant(shape, variant, []))
        }
    }
}

/// Those of a value that an op takes as a vector.
pub(super) fn lanes_of(value: &Value) -> Option<&[Value]> {
    match value {
        Value::Composite(Form::Shaped(shape), parts) if shape.has_lanes => Some(parts[1].parts()),
        Value::Composite(Form::Array, lanes) if (2..=4).contains(&lanes.len()) => Some(lanes),
        _ => None,
    }
}
