//! A pass that replaces the dialect's ops and type by SPIR-V's.

use crate::fixed::*;
use spirula::Error;
use spirula::ir::{Builder, Module, Pass, Pattern, Rewrite, Successor, Value};
use spirula::spirv::{self, LoopControl, SelectionControl};

/// Leaves only SPIR-V and `fixed.Settle`, which has a body. A number becomes its bits.
pub const LOWER: Pass = Pass::new("lower-fixed", lower);

fn lower(module: &mut Module) -> Result<(), Error> {
    module.rewrite_greedily(&[Pattern::new(product), Pattern::new(repeat), Pattern::new(branch_on_sign)])?;

    // Numbers are now only passed along and converted, so they can change their type.
    let word = module.int_type(32);
    let blocks = module.all_ops().flat_map(|op| module.blocks(op));
    let arguments = blocks.flat_map(|&block| module.arguments(block)).copied();
    for value in arguments.chain(module.all_ops().flat_map(|op| module.results(op))).collect::<Vec<_>>() {
        if module.type_is::<Q>(module.type_of(value)) {
            module.set_type(value, word);
        }
    }
    module.rewrite(|ir, op: FromBits| Some(op.bits(ir)))?;
    module.rewrite(|ir, op: ToBits| Some(op.number(ir)))
}

fn bits(ir: &mut Builder, number: Value) -> Value {
    let word = ir.int_type(32);
    ToBits::build(ir, word, number).result(ir)
}

fn product(ir: &mut Builder, op: Product) -> Option<Value> {
    let number = ir.type_of(op.result(ir));
    let word = ir.int_type(32);
    let wide = ir.int_type(64);
    let fraction = ir.type_as::<Q>(number)?.fraction;
    let [a, b] = [op.a(ir), op.b(ir)].map(|factor| {
        let factor = bits(ir, factor);
        spirv::SConvert::build(ir, wide, factor).result(ir)
    });
    let mut exact = spirv::IMul::build(ir, wide, a, b).result(ir);
    if op.rounding(ir) == Rounding::Nearest {
        let half = ir.constant(1u64 << fraction >> 1);
        exact = spirv::IAdd::build(ir, wide, exact, half).result(ir);
    }
    let fraction = ir.constant(fraction);
    let rounded = spirv::ShiftRightArithmetic::build(ir, wide, exact, fraction).result(ir);
    let rounded = spirv::SConvert::build(ir, word, rounded).result(ir);
    Some(FromBits::build(ir, number, rounded).result(ir))
}

fn repeat(ir: &mut Builder, op: Repeat) -> Rewrite {
    let count = op.count(ir);
    let first = op.first(ir);
    let region = op.body(ir);
    let carried = ir.type_of(first);
    let word = ir.int_type(32);
    let boolean = ir.bool_type();
    // Each new block comes just after the builder's, so the last is made first.
    let [merge, next, body, header] = [&[][..], &[], &[], &[word, carried]].map(|types| ir.split_block(types));
    let done = ir.arguments(header)[0];
    let value = ir.arguments(header)[1];
    let [zero, one] = [0u32, 1].map(|number| ir.constant(number));
    spirv::Branch::build(ir, Successor::new(header, [zero, first]));

    ir.switch_to(header);
    let goes_on = spirv::ULessThan::build(ir, boolean, done, count).result(ir);
    spirv::LoopMerge::build(ir, merge, next, LoopControl::None);
    spirv::BranchConditional::build(ir, goes_on, body.into(), merge.into(), &[]);

    ir.switch_to(body);
    let yielded = ir.inline_block(region, &[value]);
    spirv::Branch::build(ir, next.into());

    ir.switch_to(next);
    let done = spirv::IAdd::build(ir, word, done, one).result(ir);
    spirv::Branch::build(ir, Successor::new(header, [done, yielded[0]]));
    Rewrite::Replace(value)
}

fn branch_on_sign(ir: &mut Builder, op: BranchOnSign) -> Rewrite {
    let number = op.number(ir);
    let negative = op.negative(ir);
    let otherwise = op.otherwise(ir);
    let merge = op.merge(ir);
    let bits = bits(ir, number);
    let boolean = ir.bool_type();
    let zero = ir.constant(0u32);
    let is_negative = spirv::SLessThan::build(ir, boolean, bits, zero).result(ir);
    spirv::SelectionMerge::build(ir, merge, SelectionControl::None);
    spirv::BranchConditional::build(ir, is_negative, negative, otherwise, &[]);
    Rewrite::Erase
}
