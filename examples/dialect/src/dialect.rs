//! The declarations: a type, an enum, and ops with a body, a region and successors.

use spirula::ir::constraints::{IntOfWidth, NonVoid};
use spirula::ir::{Block, Module, Successor};
use spirula::prelude::*;

/// Fixed-point numbers.
#[dialect]
pub mod fixed {
    use super::*;

    /// A signed number of 32 bits.
    #[ir_type(name = "fixed.q", assembly_format = "`<` $fraction `>`", verify = has_a_sign)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Q {
        /// How many of the bits come after the point.
        pub fraction: u32,
    }

    /// What becomes of the bits that a product has no room for.
    #[ir_enum]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Rounding {
        /// They are dropped.
        Down,
        /// The nearest number is taken, or the larger of two.
        Nearest,
    }

    /// A balance after `years` of compound interest, at the rate for its sign. Each has 16 bits after the point.
    #[op(name = "fixed.Settle", traits(Pure), assembly_format = "operands attr-dict `:` type($result)")]
    pub fn settle(balance: i32, credit_rate: i32, debit_rate: i32, years: u32) -> i32 {
        let rate = if balance < 0 { debit_rate } else { credit_rate };
        (0..years).fold(balance, |sum, _| ((sum as i64 * rate as i64 + 0x8000) >> 16) as i32)
    }

    /// The number that has these bits.
    #[op(
        name = "fixed.FromBits",
        traits(Pure),
        arguments(bits: IntOfWidth<32>),
        results(result: Q),
        assembly_format = "$bits attr-dict `:` type($result)",
    )]
    pub struct FromBits;

    /// The bits of a number.
    #[op(
        name = "fixed.ToBits",
        traits(Pure),
        arguments(number: Q),
        results(result: IntOfWidth<32>),
        assembly_format = "$number attr-dict `:` type($result)",
    )]
    pub struct ToBits;

    /// Multiplies, wrapping.
    #[op(
        name = "fixed.Product",
        traits(Pure, AllTypesMatch(a, b, result)),
        arguments(a: Q, b: Q, rounding: Rounding),
        results(result: Q),
        assembly_format = "$rounding operands attr-dict `:` type($a)",
    )]
    pub struct Product;

    /// Applies `body` to `first`, then to what that yields, and so on, `count` times.
    #[op(
        name = "fixed.Repeat",
        traits(AllTypesMatch(first, result)),
        arguments(count: IntOfWidth<32>, first: NonVoid),
        results(result: NonVoid),
        regions(body: SingleBlock),
        assembly_format = "$count `times` `from` $first attr-dict `:` type($result) $body",
        verify = carries_one_value,
    )]
    pub struct Repeat;

    /// Ends the body of a `fixed.Repeat`.
    #[op(
        name = "fixed.Yield",
        traits(Terminator),
        arguments(value: NonVoid),
        assembly_format = "$value attr-dict `:` type($value)",
        verify = ends_a_repeat,
    )]
    pub struct Yield;

    /// Goes to one of two blocks, whose paths meet at `merge`.
    #[op(
        name = "fixed.BranchOnSign",
        traits(Terminator),
        arguments(number: Q, negative: Successor, otherwise: Successor, merge: Block),
        assembly_format = "$number `,` $negative `,` $otherwise `until` $merge attr-dict",
    )]
    pub struct BranchOnSign;
}

fn has_a_sign(_: &Module, ty: fixed::Q) -> Result<(), String> {
    if ty.fraction < 32 { Ok(()) } else { Err("at most 31 bits can come after the point".into()) }
}

fn carries_one_value(module: &Module, op: fixed::Repeat) -> Result<(), String> {
    let body = module.blocks_in(op.body(module))[0];
    let ty = module.type_of(op.result(module));
    let yielded = module.terminator(body).and_then(|last| module.op_as::<fixed::Yield>(last));
    match (module.arguments(body), yielded.map(|last| last.value(module))) {
        (&[taken], Some(yielded)) if module.type_of(taken) == ty && module.type_of(yielded) == ty => Ok(()),
        _ => Err("`body` must take and yield one value of the type of `result`".into()),
    }
}

fn ends_a_repeat(module: &Module, op: fixed::Yield) -> Result<(), String> {
    let owner = module.ancestors(op.op).next().and_then(|owner| module.op_as::<fixed::Repeat>(owner));
    owner.map(drop).ok_or_else(|| "it must end the body of a `fixed.Repeat`".into())
}
