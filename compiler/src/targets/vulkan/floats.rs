//! Strict floats. By default a Vulkan driver may fuse and reorder operations, and assume that NaN never occurs.

use crate::edit::words::{to_words, with_constant, word_op};
use crate::targets::common::{Purpose, Request};
use crate::targets::shader::ROUNDING;
use spirula_ops::{self as spirv, Decoration, EntryPoint, ExecutionMode};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Builder, Module, Op, OpKind, Rewrite, Scalar, Value};
use spirula_runtime::{Error, Target};
use std::collections::BTreeSet;

pub fn make_strict(module: &mut Module, &Request { signature, target, purpose, .. }: &Request) -> Result<(), Error> {
    if signature.floats == crate::FloatMode::Fast {
        return Ok(());
    }
    add_modes(module, &missing_modes(module, target));
    let cannot_ask = |width| purpose == Purpose::Launch && !keeps_specials(width, target);
    hide_zeros(module, |kind, width| {
        target.needs(Workaround::HideZeros)
            || cannot_ask(width)
            || kind == spirv::FDiv::KIND && target.needs(Workaround::HideZerosInDivisions)
    });
    find_nan_by_bits(module, |width| !keeps_specials(width, target))
}

fn keeps_specials(width: u32, target: &Target) -> bool {
    target.allows(ExecutionMode::SignedZeroInfNanPreserve(width).availability())
        && target.arithmetic().keeps_specials.has(width)
}

/// Says with one mode what the older mode and the marks on instructions do, and so covers GLSL.std.450 too.
/// A module can't have both, so this comes last.
pub fn control_functions(module: &mut Module, target: &Target) -> bool {
    let is_old = |op: &spirv::SetExecutionMode| matches!(op.mode(module), ExecutionMode::SignedZeroInfNanPreserve(_));
    let old: Vec<spirv::SetExecutionMode> = module.ops().filter(is_old).collect();
    if old.is_empty() || !target.arithmetic().controls_functions {
        return false;
    }
    for op in old {
        let ExecutionMode::SignedZeroInfNanPreserve(width) = op.mode(module) else { continue };
        let mode = ExecutionMode::FPFastMathDefault(module.float_type(width), module.constant(0u32));
        add_modes(module, &[mode]);
        module.erase(op.op);
    }
    let is_marked = |&value: &Value| module.decorations(value).any(|it| it == Decoration::NoContraction);
    for value in module.all_ops().filter_map(|op| module.result(op)).filter(is_marked).collect::<Vec<_>>() {
        module.retain_decorations(value, |it| it != Decoration::NoContraction);
    }
    true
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
        arithmetic.keeps_specials.has(width).then_some(ExecutionMode::SignedZeroInfNanPreserve(width)),
        arithmetic.rounds_to_even.has(width).then_some(ExecutionMode::RoundingModeRTE(width)),
        arithmetic.keeps_denormals.has(width).then_some(ExecutionMode::DenormPreserve(width)),
    ];
    modes.into_iter().flatten().filter(|mode| target.allows(mode.availability()))
}

/// Combines each operand that a driver might find to be zero with a zero that it doesn't know, made from the other.
/// That also keeps it from seeing that two operands are the same.
fn hide_zeros(module: &mut Module, is_needed: impl Fn(OpKind, u32) -> bool) {
    for op in module.all_ops().filter(|&op| ROUNDING.contains(&module.kind(op))).collect::<Vec<Op>>() {
        let [left, right] = module.operand_values(op).collect::<Vec<_>>()[..] else { continue };
        let Some(Scalar::Float(width @ (32 | 64))) = module.scalar(module.type_of(left)) else { continue };
        if !is_needed(module.kind(op), width) {
            continue;
        }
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

/// A driver that need not keep NaN may take `x != x` for false.
fn find_nan_by_bits(module: &mut Module, is_needed: impl Fn(u32) -> bool) -> Result<(), Error> {
    module.rewrite_all(|ir, op| {
        let comparison = match ir.kind(op) {
            spirv::FUnordNotEqual::KIND => spirv::UGreaterThan::DESCRIPTOR,
            spirv::FOrdEqual::KIND => spirv::ULessThanEqual::DESCRIPTOR,
            _ => return Rewrite::Keep,
        };
        let [value, other] = ir.operand_values(op).collect::<Vec<_>>()[..] else { return Rewrite::Keep };
        let Some(Scalar::Float(width @ (32 | 64))) = ir.scalar(ir.type_of(value)) else { return Rewrite::Keep };
        if value != other || !is_needed(width) {
            return Rewrite::Keep;
        }
        let word = ir.int_type(32);
        let (high, infinity) = if width == 32 {
            (spirv::Bitcast::build(ir, word, value).result(ir), f32::INFINITY.to_bits())
        } else {
            // The lowest bit of the high word stands for the whole low word.
            let [low, high] = to_words(ir, value);
            let has_low = with_constant::<spirv::gl::UMin>(ir, low, 1);
            (word_op::<spirv::BitwiseOr>(ir, high, has_low), (f64::INFINITY.to_bits() >> 32) as u32)
        };
        let magnitude = with_constant::<spirv::BitwiseAnd>(ir, high, i32::MAX as u32);
        let infinity = ir.constant(infinity);
        let boolean = ir.bool_type();
        Rewrite::Replace(ir.compute(comparison, boolean, &[magnitude, infinity]))
    })
}
