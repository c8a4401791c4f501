//! Operators and conversions. SPIR-V's instructions say whether integers are signed, and naga's types do.

use naga::BinaryOperator::{self as Binary, Add, And, Less, Multiply, ShiftRight, Subtract};
use naga::ScalarKind::{self, Sint, Uint};
use naga::{Expression, MathFunction, RelationalFunction, UnaryOperator};
use spirula_ops as spirv;
use spirula_runtime::ir::{Op, OpKind};

use super::body::Body;
use super::{Expr, Outcome};

/// The operator of a binary op, and the sign that it takes integers to have, if it cares.
fn operator(kind: OpKind) -> Option<(Binary, Option<ScalarKind>)> {
    Some(match kind {
        spirv::IAdd::KIND | spirv::FAdd::KIND => (Add, None),
        spirv::ISub::KIND | spirv::FSub::KIND => (Subtract, None),
        spirv::IMul::KIND | spirv::FMul::KIND => (Multiply, None),
        spirv::VectorTimesScalar::KIND | spirv::MatrixTimesScalar::KIND => (Multiply, None),
        spirv::VectorTimesMatrix::KIND | spirv::MatrixTimesVector::KIND => (Multiply, None),
        spirv::MatrixTimesMatrix::KIND => (Multiply, None),
        spirv::FDiv::KIND => (Binary::Divide, None),
        spirv::FRem::KIND => (Binary::Modulo, None),
        spirv::UDiv::KIND => (Binary::Divide, Some(Uint)),
        spirv::SDiv::KIND => (Binary::Divide, Some(Sint)),
        spirv::UMod::KIND => (Binary::Modulo, Some(Uint)),
        spirv::BitwiseAnd::KIND | spirv::LogicalAnd::KIND => (And, None),
        spirv::BitwiseOr::KIND | spirv::LogicalOr::KIND => (Binary::InclusiveOr, None),
        spirv::BitwiseXor::KIND => (Binary::ExclusiveOr, None),
        spirv::ShiftLeftLogical::KIND => (Binary::ShiftLeft, Some(Uint)),
        spirv::ShiftRightLogical::KIND => (ShiftRight, Some(Uint)),
        spirv::ShiftRightArithmetic::KIND => (ShiftRight, Some(Sint)),
        spirv::IEqual::KIND | spirv::LogicalEqual::KIND => (Binary::Equal, None),
        spirv::INotEqual::KIND | spirv::LogicalNotEqual::KIND => (Binary::NotEqual, None),
        spirv::ULessThan::KIND => (Less, Some(Uint)),
        spirv::SLessThan::KIND => (Less, Some(Sint)),
        spirv::ULessThanEqual::KIND => (Binary::LessEqual, Some(Uint)),
        spirv::SLessThanEqual::KIND => (Binary::LessEqual, Some(Sint)),
        spirv::UGreaterThan::KIND => (Binary::Greater, Some(Uint)),
        spirv::SGreaterThan::KIND => (Binary::Greater, Some(Sint)),
        spirv::UGreaterThanEqual::KIND => (Binary::GreaterEqual, Some(Uint)),
        spirv::SGreaterThanEqual::KIND => (Binary::GreaterEqual, Some(Sint)),
        _ => return None,
    })
}

impl Body<'_, '_> {
    pub(super) fn arithmetic(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let kind = self.ir.kind(op);
        if let Some((operator, sign)) = operator(kind) {
            let [left, right] = self.strict_operands(op)?;
            return Ok(Some(self.operate(operator, sign, left, right)));
        }
        Ok(Some(match kind {
            spirv::FNegate::KIND => self.negated(op, UnaryOperator::Negate)?,
            spirv::LogicalNot::KIND => self.negated(op, UnaryOperator::LogicalNot)?,
            spirv::Not::KIND => self.negated(op, UnaryOperator::BitwiseNot)?,
            spirv::SNegate::KIND => {
                // The least integer has no negation in Metal, but a difference wraps.
                let [value] = self.signed(op, Uint)?;
                let zero = self.splat(self.numeric(value), 0);
                self.binary(Subtract, zero, value)
            }
            spirv::SRem::KIND | spirv::SMod::KIND => self.remainder(op)?,
            spirv::FMod::KIND => {
                let [dividend, divisor] = self.taken(op)?;
                let quotient = self.operate(Binary::Divide, None, dividend, divisor);
                let whole = self.math(MathFunction::Floor, &[quotient]);
                let product = self.binary(Multiply, divisor, whole);
                self.binary(Subtract, dividend, product)
            }
            spirv::IAddCarry::KIND | spirv::ISubBorrow::KIND => self.with_carry(op)?,
            spirv::UMulExtended::KIND | spirv::SMulExtended::KIND => self.wide_product(op)?,
            spirv::Any::KIND | spirv::All::KIND => {
                let fun = if kind == spirv::Any::KIND { RelationalFunction::Any } else { RelationalFunction::All };
                let [argument] = self.taken(op)?;
                self.emit(Expression::Relational { fun, argument })
            }
            spirv::UConvert::KIND | spirv::ConvertUToF::KIND | spirv::ConvertFToU::KIND => self.conversion(op, Uint)?,
            spirv::SConvert::KIND | spirv::ConvertSToF::KIND | spirv::ConvertFToS::KIND => self.conversion(op, Sint)?,
            spirv::FConvert::KIND => {
                self.check_rounding(op)?;
                let [value] = self.strict_operands(op)?;
                self.convert(value, self.shared.numeric(self.result_type(op))?.scalar)
            }
            spirv::Bitcast::KIND => {
                let [value] = self.taken(op)?;
                self.reinterpret(value, self.shared.numeric(self.result_type(op))?)
            }
            _ => return Ok(None),
        }))
    }

    /// The first `N` operands.
    pub(super) fn taken<const N: usize>(&mut self, op: Op) -> Outcome<[Expr; N]> {
        let values = self.operands(op)?;
        Ok(std::array::from_fn(|at| values[at]))
    }

    /// The same, with each integer given a `sign`.
    fn signed<const N: usize>(&mut self, op: Op, sign: ScalarKind) -> Outcome<[Expr; N]> {
        Ok(self.taken(op)?.map(|value| self.with_sign(value, sign)))
    }

    pub(super) fn with_sign(&mut self, value: Expr, sign: ScalarKind) -> Expr {
        if self.numeric(value).is_integer() { self.cast(value, sign) } else { value }
    }

    fn operate(&mut self, operator: Binary, sign: Option<ScalarKind>, left: Expr, right: Expr) -> Expr {
        let like = self.numeric(left);
        let sign = sign.unwrap_or(like.scalar.kind);
        let left = self.with_sign(left, sign);
        let right = match operator {
            Binary::ShiftLeft | ShiftRight => {
                let distance = self.as_word(right);
                self.unchecked(distance, like.bits())
            }
            Binary::Divide | Binary::Modulo if like.is_integer() => {
                let divisor = self.cast(right, sign);
                if self.known(divisor).is_some_and(|it| it != 0) { divisor } else { self.at_run_time(divisor) }
            }
            _ => self.with_sign(right, sign),
        };
        self.binary(operator, left, right)
    }

    fn negated(&mut self, op: Op, operator: UnaryOperator) -> Outcome<Expr> {
        let [value] = self.taken(op)?;
        Ok(self.unary(operator, value))
    }

    /// GLSL and HLSL leave `%` undefined on negative numbers.
    fn remainder(&mut self, op: Op) -> Outcome<Expr> {
        let [dividend, divisor] = self.signed(op, Sint)?;
        let quotient = self.operate(Binary::Divide, None, dividend, divisor);
        let product = self.binary(Multiply, quotient, divisor);
        let remainder = self.binary(Subtract, dividend, product);
        if self.ir.kind(op) == spirv::SRem::KIND {
            return Ok(remainder);
        }
        let signs = self.binary(Binary::ExclusiveOr, remainder, divisor);
        let differs = self.with_bits(Less, signs, 0);
        let is_left = self.with_bits(Binary::NotEqual, remainder, 0);
        let is_wrong = self.binary(And, differs, is_left);
        let righted = self.binary(Add, remainder, divisor);
        Ok(self.select(is_wrong, righted, remainder))
    }

    fn conversion(&mut self, op: Op, sign: ScalarKind) -> Outcome<Expr> {
        self.check_rounding(op)?;
        let [value] = self.signed(op, sign)?;
        let to = self.shared.numeric(self.result_type(op))?;
        Ok(self.convert(value, if to.is_integer() { to.with_kind(sign).scalar } else { to.scalar }))
    }

    fn with_carry(&mut self, op: Op) -> Outcome<Expr> {
        let [left, right] = self.signed(op, Uint)?;
        let adds = self.ir.kind(op) == spirv::IAddCarry::KIND;
        let result = self.binary(if adds { Add } else { Subtract }, left, right);
        let carries = if adds { self.binary(Less, result, left) } else { self.binary(Less, left, right) };
        let [zero, one] = [0, 1].map(|bits| self.splat(self.numeric(result), bits));
        let carry = self.select(carries, one, zero);
        self.pair(op, [result, carry])
    }

    /// Multiplies by halves, as on paper.
    fn wide_product(&mut self, op: Op) -> Outcome<Expr> {
        let [left, right] = self.signed(op, Uint)?;
        let bits = u64::from(self.numeric(left).bits());
        let halves = |this: &mut Self, value| {
            [this.with_bits(And, value, (1 << (bits / 2)) - 1), this.with_bits(ShiftRight, value, bits / 2)]
        };
        let multiply_add = |this: &mut Self, a, b, c| {
            let product = this.binary(Multiply, a, b);
            this.binary(Add, product, c)
        };
        let [[left_low, left_high], [right_low, right_high]] = [left, right].map(|value| halves(self, value));
        let lowest = self.binary(Multiply, left_low, right_low);
        let carry = self.with_bits(ShiftRight, lowest, bits / 2);
        let first = multiply_add(self, left_high, right_low, carry);
        let [first_low, first_high] = halves(self, first);
        let second = multiply_add(self, left_low, right_high, first_low);
        let carry = self.with_bits(ShiftRight, second, bits / 2);
        let high = multiply_add(self, left_high, right_high, first_high);
        let mut high = self.binary(Add, high, carry);
        if self.ir.kind(op) == spirv::SMulExtended::KIND {
            // A negative factor was taken for itself plus 2 to the power of `bits`.
            for [factor, other] in [[left, right], [right, left]] {
                let is_negative = self.with_bits(ShiftRight, factor, bits - 1);
                let excess = self.binary(Multiply, is_negative, other);
                high = self.binary(Subtract, high, excess);
            }
        }
        let low = self.binary(Multiply, left, right);
        self.pair(op, [low, high])
    }

    /// The struct of two `members` that is the result of `op`.
    pub(super) fn pair(&mut self, op: Op, members: [Expr; 2]) -> Outcome<Expr> {
        let ty = self.result_type(op);
        let members = (0..).zip(members).map(|(at, it)| Ok(self.fit(it, self.shared.member(ty, at)?)));
        let members = members.collect::<Outcome<_>>()?;
        let ty = self.shared.ty(ty)?;
        Ok(self.compose(ty, members))
    }
}
