//! NaN, infinity and strict arithmetic, in languages whose compilers may assume that there is no such thing.
//!
//! A driver fuses `a * b + c`, and takes `x - x` and `x * 0` for zero. It can't if the bits of each operand have first
//! been combined with a zero that it doesn't know to be one.

use naga::BinaryOperator::{self as Binary, Equal, Greater, GreaterEqual, Less, LessEqual};
use naga::{Expression, Literal, RelationalFunction, Scalar, ScalarKind, UnaryOperator};
use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::ir::Op;

use super::body::Body;
use super::calls::Input;
use super::{Expr, Outcome, refuse};
use crate::Language;

/// The ordered comparisons, but that `None` asks whether one is less or greater.
type Comparison = Option<Binary>;

impl Body<'_, '_> {
    pub(super) fn float_test(&mut self, op: Op) -> Outcome<Option<Expr>> {
        // An unordered comparison is the opposite of an ordered one.
        let (comparison, is_opposite): (Comparison, bool) = match self.ir.kind(op) {
            spirv::IsNan::KIND => return self.taken(op).map(|[value]| Some(self.is_nan(value))),
            spirv::IsInf::KIND => {
                let [value] = self.taken(op)?;
                return Ok(Some(self.against_infinity(value, Equal, RelationalFunction::IsInf)));
            }
            spirv::FOrdEqual::KIND => (Some(Equal), false),
            spirv::FOrdNotEqual::KIND => (None, false),
            spirv::FOrdLessThan::KIND => (Some(Less), false),
            spirv::FOrdLessThanEqual::KIND => (Some(LessEqual), false),
            spirv::FOrdGreaterThan::KIND => (Some(Greater), false),
            spirv::FOrdGreaterThanEqual::KIND => (Some(GreaterEqual), false),
            spirv::FUnordEqual::KIND => (None, true),
            spirv::FUnordNotEqual::KIND => (Some(Equal), true),
            spirv::FUnordLessThan::KIND => (Some(GreaterEqual), true),
            spirv::FUnordLessThanEqual::KIND => (Some(Greater), true),
            spirv::FUnordGreaterThan::KIND => (Some(LessEqual), true),
            spirv::FUnordGreaterThanEqual::KIND => (Some(Less), true),
            _ => return Ok(None),
        };
        let [left, right] = self.taken(op)?;
        let is_with_itself = self.operand(op, 0) == self.operand(op, 1);
        let (holds, is_opposite) = match comparison {
            Some(Equal | LessEqual | GreaterEqual) if is_with_itself => (self.is_nan(left), !is_opposite),
            Some(operator) => (self.binary(operator, left, right), is_opposite),
            None => {
                let [less, greater] = [Less, Greater].map(|operator| self.binary(operator, left, right));
                (self.binary(Binary::InclusiveOr, less, greater), is_opposite)
            }
        };
        Ok(Some(if is_opposite { self.unary(UnaryOperator::LogicalNot, holds) } else { holds }))
    }

    /// Whether naga can write a cast of such a float to its bits.
    pub(super) fn has_bits(&self, float: Scalar) -> bool {
        float == Scalar::F32 || float == Scalar::F64 && matches!(self.shared.language, Language::Wgsl | Language::Msl)
    }

    pub(super) fn is_nan(&mut self, value: Expr) -> Expr {
        self.against_infinity(value, Greater, RelationalFunction::IsNan)
    }

    /// Compares the bits of `value`, without its sign, to those of infinity. `fun` is for a float without bits.
    fn against_infinity(&mut self, value: Expr, operator: Binary, fun: RelationalFunction) -> Expr {
        let is_wide = self.numeric(value).scalar == Scalar::F64;
        if is_wide && !self.has_bits(Scalar::F64) {
            return self.emit(Expression::Relational { fun, argument: value });
        }
        let value = if is_wide { value } else { self.convert(value, Scalar::F32) };
        let infinity = if is_wide { f64::INFINITY.to_bits() } else { f32::INFINITY.to_bits().into() };
        let bits = self.cast(value, ScalarKind::Uint);
        let magnitude = self.with_bits(Binary::And, bits, infinity | (infinity - 1));
        self.with_bits(operator, magnitude, infinity)
    }

    /// No language chooses how a conversion rounds.
    pub(super) fn check_rounding(&self, op: Op) -> Outcome {
        let is_chosen = |it| matches!(it, Decoration::FPRoundingMode(_) | Decoration::SaturatedConversion);
        if self.ir.decorations(self.ir.nth_result(op, 0)).any(is_chosen) {
            return refuse("it can't choose how a conversion rounds");
        }
        Ok(())
    }

    /// The operands of `op`, hidden if it is marked `NoContraction`.
    pub(super) fn strict_operands<const N: usize>(&mut self, op: Op) -> Outcome<[Expr; N]> {
        let mut values: [Expr; N] = self.taken(op)?;
        let is_marked = self.ir.decorations(self.ir.nth_result(op, 0)).any(|it| it == Decoration::NoContraction);
        let is_strict = is_marked || self.shared.usage.is_strict;
        // With one zero, a driver would still see that the operands of `x - x` are the same.
        let differ = matches!(self.ir.kind(op), spirv::FSub::KIND | spirv::FDiv::KIND);
        for (index, value) in values.iter_mut().enumerate() {
            if is_strict && self.is_tempting(*value) {
                let zero = self.unknown_zeros()?[usize::from(differ && index > 0)];
                *value = self.hidden(*value, zero);
            }
        }
        Ok(values)
    }

    /// Of constants only zero tempts a driver, since infinity and NaN are no constants here.
    fn is_tempting(&self, value: Expr) -> bool {
        match self.function.expressions[value] {
            Expression::Literal(Literal::F32(it)) => it == 0.0,
            Expression::Literal(Literal::F64(it)) => it == 0.0,
            _ => self.numeric(value).scalar.kind == ScalarKind::Float,
        }
    }

    /// A fourth power leaves 0 or 1 when it is divided by 16. That holds for any word, so a built-in may have any value.
    fn unknown_zeros(&mut self) -> Outcome<[Expr; 2]> {
        if let Some(known) = self.zeros {
            return Ok(known);
        }
        let unknown = self.input(Input::Unknown)?;
        let zeros = self.at_start(|this| {
            let square = this.binary(Binary::Multiply, unknown, unknown);
            let fourth = this.binary(Binary::Multiply, square, square);
            [8, 4].map(|bit| this.with_bits(Binary::And, fourth, bit))
        });
        Ok(*self.zeros.insert(zeros))
    }

    fn hidden(&mut self, value: Expr, zero: Expr) -> Expr {
        let like = self.numeric(value);
        if !self.has_bits(like.scalar) {
            let always = self.with_bits(Equal, zero, 0);
            let other = self.splat(like, 0);
            return self.select(always, value, other);
        }
        let bits = self.cast(value, ScalarKind::Uint);
        let zero = self.convert(zero, self.numeric(bits).scalar);
        let zero = self.spread(zero, like);
        let same = self.binary(Binary::ExclusiveOr, bits, zero);
        self.cast(same, ScalarKind::Float)
    }
}
