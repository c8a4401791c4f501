//! What generated code asks rustc about a declaration, so that a mistake is one error at its place.

#![allow(missing_docs)]

use super::eval::{Eval, More};
use crate::ir::{Argument, Kind, Number, Op, OpHandle, Scalar};
use std::marker::PhantomData;

/// Holds for one type only. A hook's parameter is bound by it, so that a wrong one gives the message of the hook.
pub trait Is<T> {
    fn of(value: T) -> Self;
}

impl<T> Is<T> for T {
    fn of(value: T) -> T {
        value
    }
}

/// Lets a hook take either the op's own handle or, to serve a whole family, a plain [`Op`].
pub trait FromOp {
    fn from_op(op: Op) -> Self;
}

impl FromOp for Op {
    fn from_op(op: Op) -> Self {
        op
    }
}

impl<H: OpHandle> FromOp for H {
    fn from_op(op: Op) -> Self {
        H::wrap(op)
    }
}

#[diagnostic::on_unimplemented(
    message = "this hook must take `{First}` and then the op's handle or an `Op`, and return `{Answer}`",
    label = "it has another signature"
)]
pub trait OpHook<First, Parameters, Answer> {
    fn run(self, first: First, op: Op) -> Answer;
}

#[diagnostic::do_not_recommend]
impl<First, A: Is<First>, B: FromOp, R, F: FnOnce(A, B) -> R> OpHook<First, (A, B), R> for F {
    fn run(self, first: First, op: Op) -> R {
        self(A::of(first), B::from_op(op))
    }
}

/// The hook comes last, so that rustc knows `First` before it looks at the hook.
pub fn op_hook<First, P, R>(first: First, op: Op, hook: impl OpHook<First, P, R>) -> R {
    hook.run(first, op)
}

#[diagnostic::on_unimplemented(
    message = "this hook must take `{First}` and then `{Fields}`, and return `{Answer}`",
    label = "it has another signature"
)]
pub trait TypeHook<First, Fields, Parameters, Answer> {
    fn run(self, first: First, fields: Fields) -> Answer;
}

#[diagnostic::do_not_recommend]
impl<First, Fields, A: Is<First>, B: Is<Fields>, R, F: FnOnce(A, B) -> R> TypeHook<First, Fields, (A, B), R> for F {
    fn run(self, first: First, fields: Fields) -> R {
        self(A::of(first), B::of(fields))
    }
}

pub fn type_hook<First, Fields, P, R>(first: First, fields: Fields, hook: impl TypeHook<First, Fields, P, R>) -> R {
    hook.run(first, fields)
}

/// `Pair::<A, B>::IS_ONE_TYPE` is the inherent constant if the two are one type, and otherwise that of [`Unlike`].
pub struct Pair<A, B>(PhantomData<(A, B)>);

impl<T> Pair<T, T> {
    pub const IS_ONE_TYPE: bool = true;
}

pub trait Unlike {
    const IS_ONE_TYPE: bool = false;
}

impl<A, B> Unlike for Pair<A, B> {}

/// Whether a `Commutative` op can have these two arguments. An attribute is no operand, so it stays where it is.
pub const fn may_swap<A: Argument, B: Argument>(is_one_type: bool) -> bool {
    is_one_type || operand_count(&[A::KIND]) == 0 || operand_count(&[B::KIND]) == 0
}

/// Stands for the number of operands of an op that doesn't always have the same.
const VARIES: usize = usize::MAX;

/// How many values an op with these arguments takes.
pub const fn operand_count(mut kinds: &[Kind]) -> usize {
    let mut count = 0usize;
    while let [kind, rest @ ..] = kinds {
        count = count.saturating_add(match kind {
            Kind::Value(_) | Kind::EnumId(_) => 1,
            Kind::Tuple(inner) => operand_count(inner),
            Kind::Optional(inner) | Kind::Variadic(inner) | Kind::Array(inner, _) => {
                operand_count(std::slice::from_ref(inner)).saturating_mul(VARIES)
            }
            _ => 0,
        });
        kinds = rest;
    }
    count
}

#[diagnostic::on_unimplemented(
    message = "this `eval` must have one parameter for each operand, and the op has {COUNT}",
    label = "it reads another number of operands",
    note = "a `Scalar` parameter is the type of the result, and stands for no operand"
)]
pub trait Counts<const COUNT: usize> {}

macro_rules! counts {
    ($($count:literal: $ty:ty,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Counts<$count> for $ty {}
    )*};
}

counts!(0: (), 1: More<()>, 2: More<More<()>>, 3: More<More<More<()>>>, 4: More<More<More<More<()>>>>,);

#[diagnostic::do_not_recommend]
impl<T> Counts<VARIES> for T {}

pub fn evaluate<const COUNT: usize, Parameters, F: Eval<Parameters>>(
    eval: F,
    operands: &[Number],
    result: Scalar,
) -> Option<u64>
where
    F::Operands: Counts<COUNT>,
{
    eval.eval(operands, result)
}
