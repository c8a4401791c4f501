//! Atomics. Those that other languages lack are loops: their compare-and-exchange may fail for no reason, their minimum
//! and maximum take the sign of the memory, and they have no floats.

use naga::ScalarKind::{self, Float, Sint, Uint};
use naga::{AtomicFunction, BinaryOperator, Block, Expression, MathFunction, PredeclaredType, Scalar, Statement};
use spirula_ops::{self as spirv, MemorySemantics};
use spirula_runtime::ir::Op;

use super::body::Body;
use super::globals::Words;
use super::layout::Form;
use super::places::At;
use super::types::Numeric;
use super::{Expr, Outcome, refuse};

/// An atomic variable.
#[derive(Clone, Copy)]
struct Cell {
    pointer: Expr,
    scalar: Scalar,
}

impl Body<'_, '_> {
    pub(super) fn atomic(&mut self, op: Op) -> Outcome<Option<Expr>> {
        use MemorySemantics as Order;
        let ir = self.ir;
        // An atomic's values are a pointer, a scope and then its semantics.
        let orders = Order::Acquire | Order::Release | Order::AcquireRelease | Order::SequentiallyConsistent;
        if ir.constant_bits(self.operand(op, 2)).is_none_or(|bits| bits & u64::from(orders.word()) != 0) {
            return refuse("its atomics order no other memory; use `Ordering::Relaxed`");
        }
        let pointer = self.operand(op, 0);
        let last = self.operand(op, ir.operand_values(op).count() - 1);
        match ir.kind(op) {
            spirv::AtomicLoad::KIND => return self.load_through(pointer).map(Some),
            spirv::AtomicStore::KIND => {
                let value = self.value(last)?;
                return self.store_through(pointer, value).map(|()| None);
            }
            _ => {}
        }
        let like = self.shared.numeric(self.shared.member_behind(pointer)?)?;
        let place = self.place(pointer)?;
        let cell = match self.cursor(&place)?.at {
            At::Typed(pointer, Form::Atomic(scalar)) => Cell { pointer, scalar },
            At::Words(address) if address.words == Words::Atomic && like.bits() == 32 => {
                Cell { pointer: self.word_pointer(address, 0), scalar: Scalar::U32 }
            }
            _ => return refuse("it has no atomics on this memory"),
        };
        let operand = match ir.kind(op) {
            spirv::AtomicIIncrement::KIND | spirv::AtomicIDecrement::KIND => self.splat(like, 1),
            _ => self.value(last)?,
        };
        let operand = self.cast(operand, cell.scalar.kind);
        let old = self.change(op, cell, operand)?;
        Ok(Some(self.bitcast(old, like)))
    }

    /// Gives what was in the `cell`.
    fn change(&mut self, op: Op, cell: Cell, operand: Expr) -> Outcome<Expr> {
        use MathFunction::{Max, Min};
        let fun = match (self.ir.kind(op), cell.scalar.kind) {
            (spirv::AtomicIAdd::KIND | spirv::AtomicIIncrement::KIND, _) => AtomicFunction::Add,
            (spirv::AtomicISub::KIND | spirv::AtomicIDecrement::KIND, _) => AtomicFunction::Subtract,
            (spirv::AtomicAnd::KIND, _) => AtomicFunction::And,
            (spirv::AtomicOr::KIND, _) => AtomicFunction::InclusiveOr,
            (spirv::AtomicXor::KIND, _) => AtomicFunction::ExclusiveOr,
            (spirv::AtomicExchange::KIND, _) => AtomicFunction::Exchange { compare: None },
            (spirv::AtomicSMin::KIND, Sint) | (spirv::AtomicUMin::KIND, Uint) => AtomicFunction::Min,
            (spirv::AtomicSMax::KIND, Sint) | (spirv::AtomicUMax::KIND, Uint) => AtomicFunction::Max,
            (spirv::AtomicSMin::KIND, _) => return self.update(cell, Sint, operand, |this, it| this.math(Min, &it)),
            (spirv::AtomicSMax::KIND, _) => return self.update(cell, Sint, operand, |this, it| this.math(Max, &it)),
            (spirv::AtomicUMin::KIND, _) => return self.update(cell, Uint, operand, |this, it| this.math(Min, &it)),
            (spirv::AtomicUMax::KIND, _) => return self.update(cell, Uint, operand, |this, it| this.math(Max, &it)),
            (spirv::AtomicFMinEXT::KIND, _) => {
                return self.update(cell, Float, operand, |this, it| this.ignoring_nan(Min, it));
            }
            (spirv::AtomicFMaxEXT::KIND, _) => {
                return self.update(cell, Float, operand, |this, it| this.ignoring_nan(Max, it));
            }
            (spirv::AtomicFAddEXT::KIND, _) => {
                return self.update(cell, Float, operand, |this, [a, b]| this.binary(BinaryOperator::Add, a, b));
            }
            (spirv::AtomicCompareExchange::KIND, _) => {
                let new = self.value(self.operand(op, 4))?;
                let new = self.cast(new, cell.scalar.kind);
                return self.until_done(operand, |this, seen| {
                    let [old, has_exchanged] = this.exchange(cell, operand, new);
                    this.store(seen, old);
                    let differs = this.binary(BinaryOperator::NotEqual, old, operand);
                    this.binary(BinaryOperator::InclusiveOr, has_exchanged, differs)
                });
            }
            _ => return refuse("it has no such atomic"),
        };
        let ty = self.shared.numeric_type(Numeric::of(cell.scalar));
        let result = self.append(Expression::AtomicResult { ty, comparison: false });
        self.push(Statement::Atomic { pointer: cell.pointer, fun, value: operand, result: Some(result) });
        Ok(result)
    }

    /// Stores what `combine` makes of the old value and the `operand`, which it gets as a `kind`.
    fn update(
        &mut self,
        cell: Cell,
        kind: ScalarKind,
        operand: Expr,
        combine: impl Fn(&mut Self, [Expr; 2]) -> Expr,
    ) -> Outcome<Expr> {
        let first = self.load(cell.pointer);
        self.until_done(first, |this, seen| {
            let expected = this.load(seen);
            let both = [expected, operand].map(|it| this.cast(it, kind));
            let new = combine(this, both);
            let new = this.cast(new, cell.scalar.kind);
            let [old, has_exchanged] = this.exchange(cell, expected, new);
            this.store(seen, old);
            has_exchanged
        })
    }

    /// Repeats `attempt` until it gives true. It gets a variable that starts as `first`, whose last value is the result.
    fn until_done(&mut self, first: Expr, attempt: impl FnOnce(&mut Self, Expr) -> Expr) -> Outcome<Expr> {
        let seen = self.variable_like(first);
        self.store(seen, first);
        let body = self.nested(|this| {
            let is_done = attempt(this, seen);
            this.when(is_done, |this| {
                this.push(Statement::Break);
                Ok(())
            })
        })?;
        self.push(Statement::Loop { body, continuing: Block::new(), break_if: None });
        Ok(self.load(seen))
    }

    /// Gives the old value, and whether the new one was stored.
    fn exchange(&mut self, cell: Cell, expected: Expr, new: Expr) -> [Expr; 2] {
        let ty =
            self.shared.out.generate_predeclared_type(PredeclaredType::AtomicCompareExchangeWeakResult(cell.scalar));
        let result = self.append(Expression::AtomicResult { ty, comparison: true });
        let fun = AtomicFunction::Exchange { compare: Some(expected) };
        self.push(Statement::Atomic { pointer: cell.pointer, fun, value: new, result: Some(result) });
        [0, 1].map(|index| self.index(result, index))
    }
}
