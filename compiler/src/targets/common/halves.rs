//! Keeps `f16`s in their own type between instructions, and computes two at once where they are stored together.
//!
//! A variable holds an `f16` as the low bits of a word. So each instruction stands between two conversions, most of
//! which cancel.

use crate::analysis::ops::pair;
use crate::edit::words::same;
use hashbrown::HashMap;
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, OpHandle, Rewrite, Scalar, Type, Value};

/// How many ops deep two computations are compared.
const MOST_LEVELS: usize = 64;

pub fn simplify(module: &mut Module) -> Result<(), Error> {
    if !module
        .ops::<spirv::Bitcast>()
        .any(|it| is_halves(module, it.result(module)) || is_halves(module, it.operand(module)))
    {
        return Ok(());
    }
    module.rewrite(|ir, op: spirv::CompositeExtract| {
        let cast = ir.defined_by::<spirv::Bitcast>(op.composite(ir)).filter(|it| is_halves(ir, it.result(ir)))?;
        let word = unmasked(ir, cast.operand(ir));
        let half = ir.type_of(op.result(ir));
        let (word, lane) = with_right::<spirv::ShiftRightLogical>(ir, word, 16).map_or((word, 0), |it| (it, 1));
        if op.indices(ir) != [0] || ir.scalar(ir.type_of(word)) != Some(Scalar::Int(32)) {
            return None;
        }
        if let Some(own) = half_in(ir, word).filter(|_| lane == 0) {
            return Some(own);
        }
        let ty = ir.type_of(cast.result(ir));
        let both = spirv::Bitcast::build(ir, ty, word).result(ir);
        Some(spirv::CompositeExtract::build(ir, half, both, &[lane]).result(ir))
    })?;
    module.rewrite_all(|ir, op| {
        let halves = pair(ir, op).filter(|_| ir.kind(op) == spirv::BitwiseOr::KIND).and_then(|[low, high]| {
            let low = with_right::<spirv::BitwiseAnd>(ir, low, 0xffff)?;
            Some([half_in(ir, low)?, half_in(ir, with_right::<spirv::ShiftLeftLogical>(ir, high, 16)?)?])
        });
        let Some(halves) = halves else { return Rewrite::Keep };
        let half = ir.type_of(halves[0]);
        let mut packer = Packer { ty: ir.vector_type(half, 2), known: HashMap::new() };
        let both = packer.pack(ir, halves, MOST_LEVELS);
        let word = ir.int_type(32);
        Rewrite::Replace(spirv::Bitcast::build(ir, word, both).result(ir))
    })
}

fn is_halves(module: &Module, value: Value) -> bool {
    let ty = module.type_of(value);
    module.lanes(ty) == 2 && module.lane_scalar(ty) == Some(Scalar::Float(16))
}

/// The left operand of the `O` that gives `value`, if its right one is this constant.
fn with_right<O: OpHandle>(module: &Module, value: Value, bits: u64) -> Option<Value> {
    let op = module.defining_op(value).filter(|&op| module.kind(op) == O::DESCRIPTOR.kind)?;
    pair(module, op).filter(|&[_, right]| module.constant_bits(right) == Some(bits)).map(|[left, _]| left)
}

/// A word with the same low half.
fn unmasked(module: &Module, mut word: Value) -> Value {
    while let Some(inner) = with_right::<spirv::BitwiseAnd>(module, word, 0xffff) {
        word = inner;
    }
    word
}

/// The `f16` that the low half of `word` was made of.
fn half_in(module: &Module, word: Value) -> Option<Value> {
    let both = module.defined_by::<spirv::Bitcast>(unmasked(module, word))?.operand(module);
    let made = module.defined_by::<spirv::CompositeConstruct>(both).filter(|_| is_halves(module, both))?;
    module.operand_values(made.op).next()
}

struct Packer {
    ty: Type,
    known: HashMap<[Value; 2], Value>,
}

impl Packer {
    /// A vector of both `halves`, computed as one as far back as their ops are alike.
    fn pack(&mut self, ir: &mut Builder, halves: [Value; 2], levels: usize) -> Value {
        if let Some(&known) = self.known.get(&halves) {
            return known;
        }
        let [low, high] = halves.map(|half| ir.defining_op(half));
        let alike = low.zip(high).filter(|&(low, high)| low != high && ir.kind(low) == ir.kind(high) && levels > 0);
        let operands = alike.and_then(|(low, high)| pair(ir, low).zip(pair(ir, high)));
        let compute = match alike.map(|(low, _)| ir.kind(low)) {
            Some(spirv::FAdd::KIND) => Some(same::<spirv::FAdd> as fn(&mut Builder, &[Value]) -> Value),
            Some(spirv::FSub::KIND) => Some(same::<spirv::FSub> as _),
            Some(spirv::FMul::KIND) => Some(same::<spirv::FMul> as _),
            _ => None,
        };
        let packed = match compute.zip(operands) {
            Some((compute, (low, high))) => {
                let operands = [0, 1].map(|side| self.pack(ir, [low[side], high[side]], levels - 1));
                compute(ir, &operands)
            }
            // A driver sees through this where both are the halves of one word.
            None => spirv::CompositeConstruct::build(ir, self.ty, &halves).result(ir),
        };
        *self.known.entry(halves).or_insert(packed)
    }
}
