//! The instructions of the kernel IR that only the Shader flavour has, and what means the same in this one.

use crate::edit::words::same;
use spirula_ops::{self as spirv, MemorySemantics, cl, gl};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Builder, Kind, Module, Op, OpDescriptor, OpKind, Rewrite, Scalar, Value};
use spirula_runtime::{Error, Target};
use std::collections::HashSet;

macro_rules! equivalents {
    ($($shader:ident $kernel:ident,)*) => {
        /// Each gives what the instruction of GLSL.std.450 does, wherever that is defined.
        fn equivalent(kind: OpKind) -> Option<&'static OpDescriptor> {
            match kind {
                $(gl::$shader::KIND => Some(cl::$kernel::DESCRIPTOR),)*
                _ => None,
            }
        }
    };
}

equivalents! {
    Trunc trunc, Floor floor, Ceil ceil, RoundEven rint, FAbs fabs, SAbs s_abs, Sqrt sqrt, InverseSqrt rsqrt, Fma fma,
    Sin sin, Cos cos, Tan tan, Asin asin, Acos acos, Atan atan, Atan2 atan2,
    Pow pow, Exp exp, Exp2 exp2, Log log, Log2 log2,
    FMin fmin, NMin fmin, UMin u_min, SMin s_min, FMax fmax, NMax fmax, UMax u_max, SMax s_max,
    Length length, Distance distance, SmoothStep smoothstep,
}

pub fn convert(module: &mut Module, target: &Target) -> Result<(), Error> {
    module.rewrite_all(|ir, op| {
        if matches!(ir.kind(op), spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND) {
            return Rewrite::Erase;
        }
        name_global_memory(ir, op);
        let Some(result) = ir.result(op).filter(|&result| !ir.is_global(result)) else { return Rewrite::Keep };
        if ir.decorations(result).next().is_some() {
            ir.retain_decorations(result, |decoration| target.allows(decoration.availability()));
        }
        let kind = ir.kind(op);
        let ty = ir.type_of(result);
        let operands = ir.operand_values(op).collect::<Vec<_>>();
        Rewrite::Replace(match (kind, &operands[..]) {
            _ if let Some(equivalent) = equivalent(kind) => ir.compute(equivalent, ty, &operands),
            // Drivers that are built on LLVM want both operands in one width.
            (
                spirv::ShiftLeftLogical::KIND | spirv::ShiftRightLogical::KIND | spirv::ShiftRightArithmetic::KIND,
                &[_, distance],
            ) if ir.type_of(distance) != ty => {
                let distance = spirv::UConvert::build(ir, ty, distance).result(ir);
                ir.set_operand(op, 1, distance);
                return Rewrite::Changed;
            }
            (spirv::LogicalNot::KIND, &[truth]) if target.needs(Workaround::AvoidLogicalNot) => {
                let all = ir.constant_from_bits(ty, 1);
                same::<spirv::LogicalNotEqual>(ir, &[truth, all])
            }
            (spirv::LogicalOr::KIND, &[left, right]) if target.needs(Workaround::AvoidLogicalOr) => {
                let all = ir.constant_from_bits(ty, 1);
                spirv::Select::build(ir, ty, left, all, right).result(ir)
            }
            (
                spirv::IAddCarry::KIND
                | spirv::ISubBorrow::KIND
                | spirv::UMulExtended::KIND
                | spirv::SMulExtended::KIND,
                &[left, right],
            ) if target.needs(Workaround::SplitWidening) => {
                let halves = halves(ir, kind, left, right);
                spirv::CompositeConstruct::build(ir, ty, &halves).result(ir)
            }
            (gl::FindUMsb::KIND, &[bits]) => {
                let highest = ir.constant_from_bits(ty, 31);
                let zeros = same::<cl::clz>(ir, &[bits]);
                same::<spirv::ISub>(ir, &[highest, zeros])
            }
            (spirv::BitReverse::KIND, &[bits]) if !target.allows(spirv::BitReverse::AVAILABILITY) => reverse(ir, bits),
            (gl::Reflect::KIND, &[incident, normal]) => reflect(ir, incident, normal),
            (gl::Refract::KIND, &[incident, normal, eta]) => refract(ir, incident, normal, eta),
            (gl::FaceForward::KIND, &[normal, incident, reference]) => {
                let cosine = dot(ir, reference, incident);
                let opposite = same::<spirv::FNegate>(ir, &[normal]);
                if_negative(ir, cosine, normal, opposite)
            }
            _ => return Rewrite::Keep,
        })
    })?;
    module.functions().collect::<Vec<_>>().into_iter().for_each(|function| erase_unreached(module, function.op));
    Ok(())
}

/// Merge instructions were all that mentioned some blocks.
fn erase_unreached(module: &mut Module, function: Op) {
    let mut reached = HashSet::new();
    let mut pending = vec![module.blocks(function)[0]];
    while let Some(block) = pending.pop() {
        let branch = module.terminator(block).filter(|_| reached.insert(block));
        pending.extend(branch.into_iter().flat_map(|branch| module.successors(branch)).map(|edge| edge.block));
    }
    let kept = module.blocks(function).iter().copied().filter(|block| reached.contains(block)).collect();
    module.set_blocks(function, kept);
}

/// Barriers and atomics call buffers `UniformMemory` in a shader. They take only values, one for each argument.
fn name_global_memory(ir: &mut Builder, op: Op) {
    let shader = MemorySemantics::UniformMemory.word();
    let kernel = MemorySemantics::CrossWorkgroupMemory.word();
    for (index, argument) in ir.descriptor(op).arguments.iter().enumerate() {
        if matches!(argument.kind, Kind::EnumId(of) if of.name == "MemorySemantics")
            && let Some(bits) = ir.operands(op)[index].used_value().and_then(|value| ir.constant_bits(value))
            && bits as u32 & shader != 0
        {
            let semantics = ir.constant(bits as u32 & !shader | kernel);
            ir.set_operand(op, index, semantics);
        }
    }
}

/// The low and the high result of a widening instruction.
fn halves(ir: &mut Builder, kind: OpKind, left: Value, right: Value) -> [Value; 2] {
    let operands = [left, right];
    let is_below = |ir: &mut Builder, a, b| {
        let ty = ir.type_of(a);
        let boolean = ir.bool_type();
        let lanes = ir.lanes(ty);
        let mask = if lanes == 1 { boolean } else { ir.vector_type(boolean, lanes) };
        let holds = spirv::ULessThan::build(ir, mask, a, b).result(ir);
        let [one, zero] = [1, 0].map(|bits| ir.constant_from_bits(ty, bits));
        spirv::Select::build(ir, ty, holds, one, zero).result(ir)
    };
    match kind {
        spirv::IAddCarry::KIND => {
            let sum = same::<spirv::IAdd>(ir, &operands);
            [sum, is_below(ir, sum, left)]
        }
        spirv::ISubBorrow::KIND => [same::<spirv::ISub>(ir, &operands), is_below(ir, left, right)],
        spirv::UMulExtended::KIND => [same::<spirv::IMul>(ir, &operands), same::<cl::u_mul_hi>(ir, &operands)],
        _ => [same::<spirv::IMul>(ir, &operands), same::<cl::s_mul_hi>(ir, &operands)],
    }
}

/// Swaps neighbouring bits, then pairs of them, and so on.
fn reverse(ir: &mut Builder, bits: Value) -> Value {
    let ty = ir.type_of(bits);
    (0..ir.component_width(ty).map_or(0, u32::ilog2)).fold(bits, |bits, step| {
        let [run, mask] = [1 << step, u64::MAX / ((1 << (1 << step)) + 1)].map(|bits| ir.constant_from_bits(ty, bits));
        let low = same::<spirv::BitwiseAnd>(ir, &[bits, mask]);
        let high = same::<spirv::ShiftRightLogical>(ir, &[bits, run]);
        let swapped = [same::<spirv::ShiftLeftLogical>(ir, &[low, run]), same::<spirv::BitwiseAnd>(ir, &[high, mask])];
        same::<spirv::BitwiseOr>(ir, &swapped)
    })
}

fn dot(ir: &mut Builder, a: Value, b: Value) -> Value {
    let ty = ir.type_of(a);
    let lane = ir.component(ir.type_of(a));
    ir.compute(if ty == lane { spirv::FMul::DESCRIPTOR } else { spirv::Dot::DESCRIPTOR }, lane, &[a, b])
}

fn scaled(ir: &mut Builder, value: Value, factor: Value) -> Value {
    let is_scalar = ir.type_of(value) == ir.type_of(factor);
    (if is_scalar { same::<spirv::FMul> } else { same::<spirv::VectorTimesScalar> })(ir, &[value, factor])
}

/// Before SPIR-V 1.4, each lane needs a condition of its own.
fn if_negative(ir: &mut Builder, scalar: Value, then: Value, otherwise: Value) -> Value {
    let ty = ir.type_of(then);
    let lane = ir.type_of(scalar);
    let boolean = ir.bool_type();
    let zero = ir.constant_from_bits(lane, 0);
    let mut condition = spirv::FOrdLessThan::build(ir, boolean, scalar, zero).result(ir);
    if let lanes @ 2.. = ir.lanes(ty) {
        let mask = ir.vector_type(boolean, lanes);
        condition = spirv::CompositeConstruct::build(ir, mask, &vec![condition; lanes as usize]).result(ir);
    }
    spirv::Select::build(ir, ty, condition, then, otherwise).result(ir)
}

fn reflect(ir: &mut Builder, incident: Value, normal: Value) -> Value {
    let cosine = dot(ir, normal, incident);
    let twice = same::<spirv::FAdd>(ir, &[cosine, cosine]);
    let change = scaled(ir, normal, twice);
    same::<spirv::FSub>(ir, &[incident, change])
}

fn refract(ir: &mut Builder, incident: Value, normal: Value, eta: Value) -> Value {
    let is_wide = ir.scalar(ir.type_of(eta)) == Some(Scalar::Float(64));
    let one = if is_wide { ir.constant(1f64) } else { ir.constant(1f32) };
    let cosine = dot(ir, normal, incident);
    let [eta_squared, cosine_squared] = [eta, cosine].map(|value| same::<spirv::FMul>(ir, &[value, value]));
    let sine_squared = same::<spirv::FSub>(ir, &[one, cosine_squared]);
    let bent = same::<spirv::FMul>(ir, &[eta_squared, sine_squared]);
    let rest = same::<spirv::FSub>(ir, &[one, bent]);
    let terms = [same::<spirv::FMul>(ir, &[eta, cosine]), same::<cl::sqrt>(ir, &[rest])];
    let depth = same::<spirv::FAdd>(ir, &terms);
    let parts = [scaled(ir, incident, eta), scaled(ir, normal, depth)];
    let refracted = same::<spirv::FSub>(ir, &parts);
    let ty = ir.type_of(incident);
    let zeros = ir.constant_null(ty);
    if_negative(ir, rest, zeros, refracted)
}
