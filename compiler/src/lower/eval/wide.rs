//! `u128` and `i128`. No target has them, so each is a struct of two `u64`s, and the library does its arithmetic.

use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::tree::{Operator, UnaryOperator};
use crate::syntax::{Function, ScalarType, Shape, Variant};

const fn shape(name: &'static str) -> Shape {
    let variants = &[Variant { name: "", fields: &["low", "high"], discriminant: None }];
    Shape { name, is_enum: false, variants, hooks: crate::syntax::Hooks::NONE, has_lanes: false }
}

static UNSIGNED: Shape = shape("u128");
static SIGNED: Shape = shape("i128");

/// A value of any primitive type.
#[derive(Clone, Copy)]
pub enum Number {
    Narrow(Scalar),
    Wide(Wide),
}

#[derive(Clone, Copy)]
pub struct Wide {
    is_signed: bool,
    /// The low one first.
    halves: [Scalar; 2],
}

impl Wide {
    pub fn constant(ty: ScalarType, bits: i128) -> Self {
        Self { is_signed: ty.is_signed(), halves: [bits, bits >> 64].map(|it| Scalar::constant(ScalarType::U64, it)) }
    }

    pub fn of(value: &Value) -> Option<Self> {
        let Value::Composite(Form::Shaped(shape), parts) = value else { return None };
        let is_signed = std::ptr::eq(*shape, &SIGNED);
        match parts.last()?.parts() {
            &[Value::Scalar(low), Value::Scalar(high)] if is_signed || std::ptr::eq(*shape, &UNSIGNED) => {
                Some(Self { is_signed, halves: [low, high] })
            }
            _ => None,
        }
    }

    fn unsigned(self) -> Value {
        Self { is_signed: false, ..self }.into()
    }
}

impl Value {
    /// A constant of any primitive type. For a float it is the bits.
    pub fn number(ty: ScalarType, value: i128) -> Self {
        if ty.is_wide() { Wide::constant(ty, value).into() } else { Scalar::constant(ty, value).into() }
    }
}

impl From<Wide> for Value {
    fn from(Wide { is_signed, halves }: Wide) -> Self {
        Self::variant(if is_signed { &SIGNED } else { &UNSIGNED }, 0, halves.map(Self::from))
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Narrow(scalar) => scalar.into(),
            Number::Wide(wide) => wide.into(),
        }
    }
}

impl Number {
    pub fn ty(self) -> ScalarType {
        match self {
            Self::Narrow(scalar) => scalar.ty,
            Self::Wide(Wide { is_signed: true, .. }) => ScalarType::I128,
            Self::Wide(_) => ScalarType::U128,
        }
    }

    /// What a cast to a narrower integer, or a shift by it, looks at.
    fn low(self) -> Scalar {
        match self {
            Self::Narrow(low) | Self::Wide(Wide { halves: [low, _], .. }) => low,
        }
    }
}

impl Evaluator {
    pub(super) fn number_in(&self, value: &Value) -> Flow<Number> {
        Wide::of(value).map_or_else(|| self.scalar(value).map(Number::Narrow), |wide| Ok(Number::Wide(wide)))
    }

    pub(super) fn apply_unary(&mut self, operator: UnaryOperator, operand: Number) -> Flow<Value> {
        match (operator, operand) {
            (_, Number::Narrow(scalar)) => Ok(self.code.unary(operator, scalar).into()),
            (UnaryOperator::Neg, _) => {
                self.apply(Operator::Sub, Number::Wide(Wide::constant(operand.ty(), 0)), operand)
            }
            (UnaryOperator::Not, Number::Wide(wide)) => {
                Ok(Wide { halves: wide.halves.map(|half| self.code.unary(operator, half)), ..wide }.into())
            }
        }
    }

    pub(super) fn apply(&mut self, operator: Operator, left: Number, right: Number) -> Flow<Value> {
        let Number::Wide(left) = left else { return self.binary(operator, left.low(), right.low()).map(Value::from) };
        let right = match right {
            Number::Wide(right) => right,
            Number::Narrow(shift) => self.extended(shift, false)?,
        };
        match operator {
            Operator::BitAnd | Operator::BitOr | Operator::BitXor => {
                let mut half = |at: usize| self.binary(operator, left.halves[at], right.halves[at]);
                Ok(Wide { halves: [half(0)?, half(1)?], ..left }.into())
            }
            _ if operator.is_comparison() => Ok(Value::boolean(self.compare_halves(operator, left, right))),
            _ => {
                let function = (self.settings.support.wide)(operator);
                let result = self.in_library(function, vec![left.unsigned(), right.unsigned()], left.is_signed)?;
                self.with_sign(&result, left.is_signed)
            }
        }
    }

    fn compare_halves(&mut self, operator: Operator, left: Wide, right: Wide) -> Operand {
        let ty = if left.is_signed { ScalarType::I64 } else { ScalarType::U64 };
        let [left_high, right_high] = [left, right].map(|it| Scalar { ty, ..it.halves[1] });
        let is_tied = self.code.compare(Operator::Eq, left_high, right_high);
        let by_low = self.code.compare(operator, left.halves[0], right.halves[0]);
        let by_high = self.code.compare(operator, left_high, right_high);
        self.code.select(is_tied, by_low, by_high)
    }

    pub(super) fn convert(&mut self, number: Number, to: ScalarType) -> Flow<Value> {
        let is_signed = to.is_signed();
        match number {
            Number::Wide(wide) if to.is_wide() => Ok(Wide { is_signed, ..wide }.into()),
            Number::Wide(wide) if to.is_float() => {
                self.in_library((self.settings.support.wide_to_float)(to), vec![wide.unsigned()], wide.is_signed)
            }
            Number::Narrow(float) if to.is_wide() && float.ty.is_float() => {
                let function = (self.settings.support.wide_from_float)(float.ty);
                self.in_library(function, vec![float.into()], is_signed).and_then(|it| self.with_sign(&it, is_signed))
            }
            Number::Narrow(integer) if to.is_wide() => self.extended(integer, is_signed).map(Value::from),
            _ => Ok(self.code.cast(number.low(), to).into()),
        }
    }

    fn extended(&mut self, integer: Scalar, is_signed: bool) -> Flow<Wide> {
        let low = self.code.cast(integer, ScalarType::U64);
        let mut high = Scalar::constant(ScalarType::U64, 0);
        if integer.ty.is_signed() {
            let last_bit = Scalar::constant(ScalarType::U32, 63);
            high.operand = self.binary(Operator::Shr, Scalar { ty: ScalarType::I64, ..low }, last_bit)?.operand;
        }
        Ok(Wide { is_signed, halves: [low, high] })
    }

    fn in_library(&mut self, function: Function, mut arguments: Vec<Value>, is_signed: bool) -> Flow<Value> {
        arguments.push(Value::boolean(Operand::truth(is_signed)));
        self.call_function(function, arguments)
    }

    fn with_sign(&self, bits: &Value, is_signed: bool) -> Flow<Value> {
        Wide::of(bits).map_or_else(|| self.mismatch(), |wide| Ok(Wide { is_signed, ..wide }.into()))
    }
}
