//! Where in a buffer a load or a store goes, as a sum of indices times strides and of a constant.
//!
//! Lowering builds a position from `Scaled` terms whose indices are in bounds. So the sum holds without wrapping, and
//! can be divided term by term.

use super::ops::pair;
use crate::dialect::buffers::{self, Buffer, Scaled};
use crate::edit::words::{with_constant, word_op};
use spirula_ops as spirv;
use spirula_runtime::ir::{Builder, Module, Op, Value};

/// No instruction moves more bytes at once.
pub const WIDEST: u32 = 16;

/// All sizes are in bytes.
#[derive(Clone)]
pub struct Position {
    pub terms: Vec<Term>,
    pub offset: u32,
    /// The size of the scalar.
    pub bytes: u32,
    /// A power of two that divides each stride, and the size of an element.
    pub alignment: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    index: Value,
    stride: u32,
}

/// The bytes that one step of a position stands for, in an access of this many `bits`.
pub fn unit(module: &Module, buffer: Buffer, bits: u32) -> u32 {
    (if buffer.mixes_scalars(module) { bits.min(32) } else { bits }).div_ceil(8).max(1)
}

impl Position {
    /// That of an op whose first arguments are a buffer, its bits and a position, unless that has another form.
    pub fn of(module: &Module, op: Op) -> Option<Self> {
        let buffer: Buffer = module.defined_by(buffers::buffer_of(module, op)?)?;
        let bits = module.argument::<u32>(op, 1);
        let unit = unit(module, buffer, bits);
        let bytes_of = |steps: Value| u32::try_from(module.constant_bits(steps)?).ok()?.checked_mul(unit);
        let mut terms = Vec::new();
        let mut offset = 0u32;
        let mut pending = vec![module.operand_values(op).nth(1)?];
        while let Some(value) = pending.pop() {
            if let Some(sum) = module.defined_by::<spirv::IAdd>(value).filter(|_| pending.len() < WIDEST as usize) {
                pending.extend(pair(module, sum.op)?);
            } else if let Some(term) = module.defined_by::<Scaled>(value) {
                terms.push(Term { index: term.index(module), stride: bytes_of(term.stride(module))? });
            } else {
                offset = offset.checked_add(bytes_of(value)?)?;
            }
        }
        terms.sort();
        let sizes = terms.iter().fold(buffer.element_bytes(module) | WIDEST, |all, term| all | term.stride);
        Some(Self { terms, offset, bytes: bits / 8, alignment: 1 << sizes.trailing_zeros() })
    }

    /// How many whole runs of `bytes` come before it. That must be at most its alignment.
    pub fn quotient(&self, ir: &mut Builder, bytes: u32, first: Option<Value>) -> Value {
        let scaled = |ir: &mut Builder, Term { index, stride }| match stride / bytes {
            1 => index,
            factor => with_constant::<spirv::IMul>(ir, index, factor),
        };
        let mut terms = Vec::from_iter(first.into_iter().chain(self.terms.iter().map(|&term| scaled(ir, term))));
        // A driver makes a constant that comes last a part of the instruction.
        if terms.is_empty() || self.offset >= bytes {
            terms.push(ir.constant(self.offset / bytes));
        }
        terms.into_iter().reduce(|sum, term| word_op::<spirv::IAdd>(ir, sum, term)).expect("there is a term")
    }
}
