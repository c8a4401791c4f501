//! Choices among many cases, where the first whose test holds is taken. A long one is lowered as a row of exits.

use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::ScalarType;
use crate::syntax::tree::{Expr, ExprKind, Label, Operator};

/// A choice with more tests than this doesn't nest.
pub const MOST_NESTED_TESTS: usize = 8;

/// The macro numbers labels from 1.
const END_OF_CHAIN: Label = 0;

struct Link<'a> {
    condition: &'a Expr,
    then: &'a Expr,
}

/// An `if` with its `else if`s.
pub struct ElseIfChain<'a> {
    links: Vec<Link<'a>>,
    otherwise: Option<&'a Expr>,
}

impl<'a> ElseIfChain<'a> {
    /// The chain that `expr` starts, if it is a long one.
    pub fn long(expr: &'a Expr) -> Option<Self> {
        let mut chain = Self { links: Vec::new(), otherwise: Some(expr) };
        while let Some(rest) = chain.otherwise {
            match &*rest.kind {
                ExprKind::If { condition, then, otherwise } => {
                    chain.links.push(Link { condition, then });
                    chain.otherwise = otherwise.as_ref();
                }
                ExprKind::Block { statements, tail } if statements.is_empty() => chain.otherwise = tail.as_ref(),
                _ => break,
            }
        }
        (chain.links.len() > MOST_NESTED_TESTS).then_some(chain)
    }
}

impl Evaluator {
    pub(super) fn else_if_chain(&mut self, chain: &ElseIfChain) -> Flow<Value> {
        self.first_of(
            &chain.links,
            |this, link| this.condition(link.condition),
            |this, link| this.expr(link.then),
            |this| chain.otherwise.map_or_else(|| Ok(Value::unit()), |last| this.expr(last)),
        )
    }

    /// The discriminant of the enum `value` with no choice at all, if it has many and they count up by one.
    pub(super) fn counted_discriminant(&mut self, value: &Value, all: &[i128], ty: ScalarType) -> Flow<Option<Scalar>> {
        if all.len() <= MOST_NESTED_TESTS || !all.is_sorted_by(|&low, &high| low + 1 == high) {
            return Ok(None);
        }
        let index = self.code.cast(self.scalar(&value.parts()[0])?, ty);
        self.binary(Operator::Add, index, Scalar::constant(ty, all[0])).map(Some)
    }

    /// Lowers `take` for the first of `cases` that passes `test`, and `otherwise` for none.
    pub(super) fn first_of<Case>(
        &mut self,
        cases: &[Case],
        test: impl Fn(&mut Self, &Case) -> Flow<Operand>,
        take: impl Fn(&mut Self, &Case) -> Flow<Value>,
        otherwise: impl FnOnce(&mut Self) -> Flow<Value>,
    ) -> Flow<Value> {
        self.labelled(END_OF_CHAIN, |this| {
            for case in cases {
                let is_taken = test(this, case)?;
                let leave = |this: &mut Self| take(this, case).and_then(|value| this.break_to(END_OF_CHAIN, value));
                this.branch(is_taken, leave, |_| Ok(Value::Absent))?;
            }
            otherwise(this)
        })
    }
}
