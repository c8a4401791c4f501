//! SPIR-V's instructions say whether integers are signed, but naga looks only at their types. This makes the two agree.

use std::ops::Range;

use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Builder, Op, OpKind, Operand, Scalar, Value};

use super::{apply, compare, integers, reinterpret, shaped, splat};

/// Whether an op takes integers as signed, and which of its values those are. Its result is of the same kind.
fn sign_of(kind: OpKind) -> Option<(bool, Range<usize>)> {
    Some(match kind {
        spirv::SNegate::KIND | spirv::SDiv::KIND | spirv::SRem::KIND => (true, 0..2),
        spirv::SConvert::KIND | spirv::ConvertSToF::KIND | spirv::ConvertFToS::KIND => (true, 0..1),
        spirv::ShiftRightArithmetic::KIND | spirv::BitFieldSExtract::KIND => (true, 0..1),
        gl::SAbs::KIND | gl::SSign::KIND | gl::FindSMsb::KIND => (true, 0..1),
        gl::SMin::KIND | gl::SMax::KIND | gl::SClamp::KIND => (true, 0..3),
        spirv::GroupNonUniformSMin::KIND | spirv::GroupNonUniformSMax::KIND => (true, 1..2),

        spirv::UConvert::KIND | spirv::ConvertUToF::KIND | spirv::ConvertFToU::KIND => (false, 0..1),
        spirv::ShiftRightLogical::KIND | spirv::BitFieldUExtract::KIND | gl::FindUMsb::KIND => (false, 0..1),
        gl::UMin::KIND | gl::UMax::KIND | gl::UClamp::KIND => (false, 0..3),
        spirv::GroupNonUniformUMin::KIND | spirv::GroupNonUniformUMax::KIND => (false, 1..2),
        // These don't care, but naga gives the result the type of the operand.
        spirv::ShiftLeftLogical::KIND | spirv::Not::KIND | spirv::BitCount::KIND | gl::FindILsb::KIND => (false, 0..1),
        _ => return None,
    })
}

pub(super) fn rewrite(ir: &mut Builder, op: Op) -> Option<Value> {
    let (signed, positions) = sign_of(ir.kind(op))?;
    let retyped = |ir: &mut Builder, ty| match ir.lane_scalar(ty) {
        Some(Scalar::Int(_)) => integers(ir, ty, signed),
        _ => ty,
    };
    let shifts = [spirv::ShiftLeftLogical::KIND, spirv::ShiftRightLogical::KIND, spirv::ShiftRightArithmetic::KIND];
    let mut operands = ir.operands(op).to_vec();
    let values = operands.iter_mut().filter_map(|it| if let Operand::Value(value) = it { Some(value) } else { None });
    for (position, value) in values.enumerate() {
        if positions.contains(&position) {
            let ty = retyped(ir, ir.type_of(*value));
            *value = reinterpret(ir, *value, ty);
        } else if shifts.contains(&ir.kind(op)) {
            *value = as_word(ir, *value);
        }
    }
    let ty = ir.type_of(ir.result(op)?);
    let computed = retyped(ir, ty);
    let new = ir.build(ir.descriptor(op), &[computed], &operands);
    Some(reinterpret(ir, ir.result(new)?, ty))
}

/// A shift's distance has 32 bits in WGSL, whatever is shifted.
fn as_word(ir: &mut Builder, distance: Value) -> Value {
    let like = ir.type_of(distance);
    let word = ir.int_type(32);
    if ir.lane_scalar(like) == Some(Scalar::Int(32)) {
        return distance;
    }
    let ty = shaped(ir, word, like);
    spirv::UConvert::build(ir, ty, distance).result(ir)
}

/// The remainder with the sign of the divisor, which naga would compute in floats.
pub(super) fn modulo(ir: &mut Builder, op: spirv::SMod) -> Value {
    let ty = ir.type_of(op.result(ir));
    let [dividend, divisor] = [0, 1].map(|at| ir.operand_values(op.op).nth(at).expect("the module is verified"));
    let [dividend, divisor, zero] = [dividend, divisor, splat(ir, ty, 0)].map(|value| reinterpret(ir, value, ty));
    let remainder = apply::<spirv::SRem>(ir, &[dividend, divisor]);
    let signs = apply::<spirv::BitwiseXor>(ir, &[remainder, divisor]);
    let tests = [compare::<spirv::SLessThan>(ir, signs, zero), compare::<spirv::INotEqual>(ir, remainder, zero)];
    let is_wrong = apply::<spirv::LogicalAnd>(ir, &tests);
    let righted = apply::<spirv::IAdd>(ir, &[remainder, divisor]);
    apply::<spirv::Select>(ir, &[is_wrong, righted, remainder])
}
