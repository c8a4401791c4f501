//! Strict floats. By default a Vulkan driver may fuse and reorder operations, and assume that NaN never occurs.

use crate::targets::common::{Purpose, Request};
use crate::targets::shader::ROUNDING;
use spirula_ops::{self as spirv, EntryPoint, ExecutionMode};
use spirula_runtime::__private::Workaround;
use spirula_runtime::Target;
use spirula_runtime::ir::{Builder, Module, Op, OpKind, Scalar, Value};
use std::collections::BTreeSet;

pub fn make_strict(module: &mut Module, &Request { signature, target, purpose, .. }: &Request) {
    if signature.fast_math {
        return;
    }
    add_modes(module, &missing_modes(module, target));
    let can_ask = target.allows(ExecutionMode::SignedZeroInfNanPreserve(32).availability());
    let folds_zeros = target.needs(Workaround::HideZeros) || purpose == Purpose::Launch && !can_ask;
    if target.needs(Workaround::HideZerosInDivisions) || folds_zeros {
        hide_zeros(module, if folds_zeros { &ROUNDING } else { &[spirv::FDiv::KIND] });
    }
}

/// The modes that the floats in `module` need to be strict, and that it lacks.
pub fn missing_modes(module: &Module, target: &Target) -> Vec<ExecutionMode> {
    let scalars = module.all_ops().filter_map(|op| module.lane_scalar(module.type_of(module.result(op)?)));
    let widths: BTreeSet<u32> = scalars.filter(|it| matches!(it, Scalar::Float(_))).map(Scalar::width).collect();
    let stated = module.ops_in(module.body()).filter_map(|op| module.op_as::<spirv::SetExecutionMode>(op));
    let stated: Vec<ExecutionMode> = stated.map(|op| op.mode(module)).collect();
    widths.into_iter().flat_map(|width| strict_modes(width, target)).filter(|mode| !stated.contains(mode)).collect()
}

pub fn add_modes(module: &mut Module, modes: &[ExecutionMode]) {
    let entry = module.ops::<EntryPoint>().next().and_then(|entry| module.defined_by(entry.function(module)));
    entry.into_iter().for_each(|function| modes.iter().for_each(|&mode| module.add_execution_mode(function, mode)));
}

/// The modes that make floats of `width` bits behave as the host's, as far as the target has them.
fn strict_modes(width: u32, target: &Target) -> impl Iterator<Item = ExecutionMode> {
    let arithmetic = target.arithmetic();
    let modes = [
        Some(ExecutionMode::SignedZeroInfNanPreserve(width)),
        arithmetic.rounds_to_even.has(width).then_some(ExecutionMode::RoundingModeRTE(width)),
        arithmetic.keeps_denormals.has(width).then_some(ExecutionMode::DenormPreserve(width)),
    ];
    modes.into_iter().flatten().filter(|mode| target.allows(mode.availability()))
}

/// Combines each operand that a driver might find to be zero with a zero that it doesn't know, made from the other.
/// That also keeps it from seeing that two operands are the same.
fn hide_zeros(module: &mut Module, kinds: &[OpKind]) {
    for op in module.all_ops().filter(|&op| kinds.contains(&module.kind(op))).collect::<Vec<Op>>() {
        let [left, right] = module.operand_values(op).collect::<Vec<_>>()[..] else { continue };
        let Some(Scalar::Float(width @ (32 | 64))) = module.scalar(module.type_of(left)) else { continue };
        for (index, [value, other]) in [[left, right], [right, left]].into_iter().enumerate() {
            // A block's argument becomes a constant when the driver unrolls a loop. A division is slow as it is.
            let may_be_zero = match module.constant_bits(value) {
                Some(bits) => bits << (65 - width) == 0,
                None => module.defining_op(value).is_none() || module.kind(op) == spirv::FDiv::KIND,
            };
            if left == right && index == 1 || left != right && may_be_zero && !module.is_constant(other) {
                let hidden = hidden(&mut module.before(op), value, other, width);
                module.set_operand(op, index, hidden);
            }
        }
    }
}

/// One of two successive integers is even. An `f64` is taken as two words, since the target may lack `Int64`.
fn hidden(ir: &mut Builder, value: Value, other: Value, width: u32) -> Value {
    let float = ir.type_of(value);
    let word = ir.int_type(32);
    let one = ir.constant(1u32);
    let ty = if width == 32 { word } else { ir.vector_type(word, 2) };
    let one = if width == 32 { one } else { spirv::CompositeConstruct::build(ir, ty, &[one, one]).result(ir) };
    let [bits, unknown] = [value, other].map(|it| spirv::Bitcast::build(ir, ty, it).result(ir));
    let next = spirv::IAdd::build(ir, ty, unknown, one).result(ir);
    let even = spirv::BitwiseAnd::build(ir, ty, unknown, next).result(ir);
    let zero = spirv::BitwiseAnd::build(ir, ty, even, one).result(ir);
    let same = spirv::BitwiseXor::build(ir, ty, bits, zero).result(ir);
    spirv::Bitcast::build(ir, float, same).result(ir)
}
