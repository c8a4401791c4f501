//! The strictness that is marked on instructions, or built of others, and so suits every API with shaders.

use crate::edit::words::{same, with_constant};
use spirula_ops::{self as spirv, Decoration};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Builder, Module, Op, OpKind, Scalar, Value};
use spirula_runtime::{Error, Target};

/// The ops that round. Without the mark on a conversion, Mesa takes `x as f32 as f64` for `x`.
pub const ROUNDING: [OpKind; 6] = [
    spirv::FAdd::KIND,
    spirv::FSub::KIND,
    spirv::FMul::KIND,
    spirv::FDiv::KIND,
    spirv::FConvert::KIND,
    spirv::gl::Fma::KIND,
];

pub fn make_strict(module: &mut Module, target: &Target) -> Result<(), Error> {
    if target.needs(Workaround::ConvertWordsByHalves) {
        module.rewrite(by_halves)?;
    }
    for op in module.all_ops().filter(|&op| ROUNDING.contains(&module.kind(op))).collect::<Vec<Op>>() {
        module.result(op).into_iter().for_each(|result| module.decorate(result, Decoration::NoContraction));
    }
    Ok(())
}

/// Each half is exact as a float, so only their sum is rounded.
fn by_halves(ir: &mut Builder, op: spirv::ConvertUToF) -> Option<Value> {
    let float = ir.type_of(op.result(ir));
    let word = ir.operand_values(op.op).next()?;
    if ir.scalar(float) != Some(Scalar::Float(32))
        || ir.scalar(ir.type_of(word)) != Some(Scalar::Int(32))
        || is_small(ir, word)
    {
        return None;
    }
    let halves =
        [with_constant::<spirv::ShiftRightLogical>(ir, word, 16), with_constant::<spirv::BitwiseAnd>(ir, word, 0xffff)];
    let [high, low] = halves.map(|half| spirv::ConvertSToF::build(ir, float, half).result(ir));
    let scale = ir.constant(65536f32);
    let high = same::<spirv::FMul>(ir, &[high, scale]);
    Some(same::<spirv::FAdd>(ir, &[high, low]))
}

/// Whether the op that gives `word` shows that its top bit is clear. Only that bit is converted wrongly.
fn is_small(module: &Module, word: Value) -> bool {
    let Some(op) = module.defining_op(word) else { return false };
    let right = module.operand_values(op).nth(1).and_then(|it| module.constant_bits(it));
    match (module.kind(op), right) {
        (spirv::BitwiseAnd::KIND | spirv::UMod::KIND | spirv::gl::UMin::KIND, Some(bound)) => bound < 1 << 31,
        (spirv::ShiftRightLogical::KIND, Some(distance)) => distance > 0,
        _ => false,
    }
}
