//! Instructions that naga lacks, or has only for other shapes of operands.

use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Builder, Op, Scalar, Value};

use super::{apply, reinterpret};

pub(super) fn rewrite(ir: &mut Builder, op: Op) -> Option<Value> {
    match ir.kind(op) {
        gl::FaceForward::KIND | gl::Reflect::KIND | gl::Refract::KIND | gl::Normalize::KIND => on_vectors(ir, op),
        spirv::Bitcast::KIND => between_widths(ir, op),
        _ => None,
    }
}

/// Does the geometry of scalars along the x axis of a plane.
fn on_vectors(ir: &mut Builder, op: Op) -> Option<Value> {
    let ty = ir.result(op).map(|result| ir.type_of(result)).filter(|&ty| ir.lanes(ty) == 1)?;
    let vector = ir.vector_type(ty, 2);
    let zero = ir.constant_from_bits(ty, 0);
    let mut operands: Vec<Value> = ir.operand_values(op).collect();
    let directions = if ir.kind(op) == gl::Refract::KIND { 2 } else { operands.len() };
    for operand in &mut operands[..directions] {
        *operand = spirv::CompositeConstruct::build(ir, vector, &[*operand, zero]).result(ir);
    }
    let result = ir.compute(ir.descriptor(op), vector, &operands);
    Some(spirv::CompositeExtract::build(ir, ty, result, &[0]).result(ir))
}

/// Joins two words into 64 bits, or splits those, by shifts.
fn between_widths(ir: &mut Builder, op: Op) -> Option<Value> {
    let value = ir.operand_values(op).next()?;
    let to = ir.type_of(ir.result(op)?);
    let [from_width, to_width] = [ir.type_of(value), to].map(|ty| ir.scalar(ty).map(Scalar::width));
    let joins = match (from_width, to_width) {
        (None, Some(64)) if ir.lanes(ir.type_of(value)) == 2 => true,
        (Some(64), None) if ir.lanes(to) == 2 => false,
        _ => return None,
    };
    let word = ir.int_type(32);
    let wide = ir.int_type(64);
    let half = ir.constant(32u32);
    let pair = ir.vector_type(word, 2);
    let bits = if joins {
        let words = reinterpret(ir, value, pair);
        let [low, high] = [0, 1].map(|lane| {
            let lane = spirv::CompositeExtract::build(ir, word, words, &[lane]).result(ir);
            spirv::UConvert::build(ir, wide, lane).result(ir)
        });
        let high = spirv::ShiftLeftLogical::build(ir, wide, high, half).result(ir);
        apply::<spirv::BitwiseOr>(ir, &[low, high])
    } else {
        let whole = reinterpret(ir, value, wide);
        let high = spirv::ShiftRightLogical::build(ir, wide, whole, half).result(ir);
        let words = [whole, high].map(|part| spirv::UConvert::build(ir, word, part).result(ir));
        spirv::CompositeConstruct::build(ir, pair, &words).result(ir)
    };
    Some(reinterpret(ir, bits, to))
}
