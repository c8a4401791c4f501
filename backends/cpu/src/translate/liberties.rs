//! The strict mode, which takes each liberty that Vulkan leaves a driver and that the module has not ruled out.
//!
//! The rules are those of "Precision and Operation of SPIR-V Instructions" in the Vulkan specification. An op is worked
//! out on `f64`, and then spoiled by further instructions. Which way a result is wrong depends on its bits.

use spirula_ops::*;
use spirula_runtime::ir::{EvalFn, Group, Module, Number, Op, OpDescriptor, OpHandle, OpKind, Scalar, Value};

use super::arithmetic::{F16, float, formula};
use super::{Outcome, Translator};
use crate::bytecode::Typed;

const F64: Scalar = Scalar::Float(64);

/// What a float is where anything is allowed. It is finite, so that it can't pass for a NaN that was kept.
const GARBAGE: f64 = -12345.678;

/// What the module's modes ask for.
pub(super) struct Modes(Vec<ExecutionMode>);

impl Modes {
    pub(super) fn of(module: &Module) -> Self {
        Self(module.ops::<SetExecutionMode>().map(|op| op.mode(module)).collect())
    }

    /// The invocations that must all be together for those that parted to meet again. With none, they always do.
    pub(super) fn regrouping(&self) -> Option<Group> {
        let group = if self.0.contains(&ExecutionMode::SubgroupUniformControlFlowKHR) {
            Group::Subgroup
        } else {
            Group::Workgroup
        };
        (!self.0.contains(&ExecutionMode::MaximallyReconvergesKHR)).then_some(group)
    }
}

/// How far from the exact result an op may be.
#[derive(Clone, Copy)]
enum Precision {
    Exact,
    /// Either neighbour, unless the module says which.
    Rounded,
    /// So many units in the last place of an `f32`, even for an `f64`, or else this absolute error.
    Within {
        units: f64,
        absolute: f64,
    },
}

/// Where Vulkan gives a formula for an op, the figure is the least error that the formula allows.
fn precision(kind: OpKind) -> Precision {
    let units = |units| Precision::Within { units, absolute: 0.0 };
    match kind {
        FAdd::KIND | FSub::KIND | FMul::KIND | FConvert::KIND | ConvertSToF::KIND | ConvertUToF::KIND => {
            Precision::Rounded
        }
        FDiv::KIND => units(2.5),
        gl::InverseSqrt::KIND => units(2.0),
        // It is the reciprocal of the inverse root.
        gl::Sqrt::KIND => units(4.5),
        // These get two more units for each that their operand is from zero.
        gl::Exp::KIND | gl::Exp2::KIND => units(3.0),
        gl::Pow::KIND | gl::Sinh::KIND | gl::Cosh::KIND => units(6.0),
        gl::Log::KIND | gl::Log2::KIND => Precision::Within { units: 3.0, absolute: 2f64.powi(-21) },
        gl::Sin::KIND | gl::Cos::KIND | gl::Tan::KIND => Precision::Within { units: 0.0, absolute: 2f64.powi(-11) },
        gl::Atan::KIND | gl::Atan2::KIND | gl::Asin::KIND | gl::Acos::KIND => units(4096.0),
        _ => Precision::Exact,
    }
}

fn is_comparison(op: &OpDescriptor) -> bool {
    op.name.starts_with("spirv.FOrd") || op.name.starts_with("spirv.FUnord")
}

/// Whether `SignedZeroInfNanPreserve` holds for `op`.
fn can_keep_specials(op: &OpDescriptor) -> bool {
    let is_listed =
        matches!(op.kind, FConvert::KIND | FNegate::KIND | FAdd::KIND | FSub::KIND | FMul::KIND | FDiv::KIND);
    is_listed || is_comparison(op) || matches!(op.kind, IsNan::KIND | IsInf::KIND)
}

/// Whether `DenormPreserve` does.
fn can_keep_denormals(op: &OpDescriptor) -> bool {
    use gl::{FAbs, FClamp, FMax, FMin, FMix, FSign, NClamp, NMax, NMin};
    matches!(op.kind, FAbs::KIND | FSign::KIND | FMin::KIND | FMax::KIND | FClamp::KIND | FMix::KIND)
        || matches!(op.kind, NMin::KIND | NMax::KIND | NClamp::KIND)
        || op.kind != FDiv::KIND && can_keep_specials(op)
}

fn is_float(ty: Scalar) -> bool {
    matches!(ty, Scalar::Float(_))
}

impl Translator<'_> {
    /// What a lenient driver makes of `op`, or nothing if it has no choice.
    pub(super) fn leniently(&mut self, op: &OpDescriptor, inputs: &[Typed], ty: Scalar) -> Outcome<Option<Typed>> {
        let Some(Modes(modes)) = &self.strict else { return Ok(None) };
        let types = || inputs.iter().map(|input| input.ty).chain([ty]);
        let Some(eval) = op.eval.or_else(|| formula(op.kind)).filter(|_| types().all(|ty| ty != F16)) else {
            return Ok(None);
        };
        if !types().any(is_float) || matches!(op.kind, Select::KIND | Bitcast::KIND) {
            // An `eval` gives poison where the result is undefined.
            let is_partial = op.effects().is_pure() && !op.effects().is_speculatable() || op.name.contains("Shift");
            return Ok(is_partial.then(|| self.evaluate(eval, inputs, ty)));
        }
        let has = |mode: fn(u32) -> ExecutionMode| {
            types()
                .filter(|&ty| is_float(ty))
                .all(|ty| modes.contains(&mode(if self.is_in_half { 16 } else { ty.width() })))
        };
        let keeps_specials = can_keep_specials(op) && has(ExecutionMode::SignedZeroInfNanPreserve);
        let keeps_denormals = can_keep_denormals(op) && has(ExecutionMode::DenormPreserve);
        let rounds_to_even = has(ExecutionMode::RoundingModeRTE);
        if op.kind == gl::Fma::KIND {
            let product = self.same::<FMul>(&inputs[..2])?;
            return self.same::<FAdd>(&[product, inputs[2]]).map(Some);
        }
        let inputs: Vec<Typed> = inputs.iter().map(|&input| self.flushed(input, !keeps_denormals)).collect();
        let mut result = self.evaluate(eval, &inputs, ty);
        match precision(op.kind) {
            Precision::Rounded if !rounds_to_even => result = self.misrounded(op.kind, &inputs, result),
            Precision::Within { units, absolute } => {
                result = self.off(op.kind, eval, &inputs, result, [units, absolute])
            }
            _ => {}
        }
        result = self.flushed(result, !keeps_denormals);
        Ok(Some(if keeps_specials {
            result
        } else {
            self.evaluate(without_specials, &[&[result], &inputs[..]].concat(), ty)
        }))
    }

    /// The sum `op` fused with the product that it adds, unless either forbids that.
    pub(super) fn fused(&mut self, op: Op) -> Outcome<Option<Vec<Typed>>> {
        let module = self.module;
        let may_fuse = |value: Value| module.decorations(value).all(|it| it != Decoration::NoContraction);
        let sum = FAdd::wrap(op);
        let terms = [sum.operand1(module), sum.operand2(module)];
        let product =
            |at: usize| Some((module.defined_by::<FMul>(terms[at]).filter(|_| may_fuse(terms[at]))?, terms[1 - at]));
        let ty = module.scalar(module.type_of(terms[0])).filter(|&ty| ty != F16 && may_fuse(sum.result(module)));
        let (Some(ty), Some((product, addend)), Some(eval)) = (ty, product(0).or(product(1)), gl::Fma::DESCRIPTOR.eval)
        else {
            return Ok(None);
        };
        let inputs = self.all_scalars(&[product.operand1(module), product.operand2(module), addend])?;
        Ok(Some(vec![self.evaluate(eval, &inputs, ty)]))
    }

    fn flushed(&mut self, value: Typed, may_flush: bool) -> Typed {
        let flush: EvalFn = |x, ty| {
            let least = if ty == F64 { f64::MIN_POSITIVE } else { f32::MIN_POSITIVE.into() };
            Some(if x[0].float()?.abs() < least { x[0].bits & ty.sign_bit() } else { x[0].bits })
        };
        if may_flush && is_float(value.ty) { self.evaluate(flush, &[value], value.ty) } else { value }
    }

    /// The neighbour of the exact result that is not the `nearest`. Each function finds the sign of the difference.
    fn misrounded(&mut self, kind: OpKind, inputs: &[Typed], nearest: Typed) -> Typed {
        let other: EvalFn = match kind {
            FAdd::KIND => |x, _| past(x[0], sum_beyond(x[0].float()?, x[1].float()?, x[2].float()?)),
            FSub::KIND => |x, _| past(x[0], sum_beyond(x[0].float()?, x[1].float()?, -x[2].float()?)),
            FMul::KIND => |x, _| past(x[0], x[1].float()?.mul_add(x[2].float()?, -x[0].float()?)),
            FConvert::KIND => |x, _| past(x[0], x[1].float()? - x[0].float()?),
            ConvertSToF::KIND => |x, _| past(x[0], (i128::from(x[1].signed()) - x[0].float()? as i128) as f64),
            _ => |x, _| past(x[0], (i128::from(x[1].bits) - x[0].float()? as i128) as f64),
        };
        self.evaluate(other, &[&[nearest], inputs].concat(), nearest.ty)
    }

    /// The float that is furthest from the exact result, and within the `bounds` of a [`Precision::Within`].
    fn off(&mut self, kind: OpKind, eval: EvalFn, inputs: &[Typed], nearest: Typed, bounds: [f64; 2]) -> Typed {
        let wide: Vec<Typed> =
            inputs.iter().map(|&input| self.evaluate(|x, _| Some(x[0].float()?.to_bits()), &[input], F64)).collect();
        let exact = self.evaluate(eval, &wide, F64);
        let [mut units, mut absolute] = bounds.map(|bound| self.constant(bound));
        let first = wide[0];
        match kind {
            gl::Exp::KIND | gl::Exp2::KIND => {
                units = self.evaluate(
                    |x, _| Some((x[0].float()? + 2.0 * x[1].float()?.abs()).to_bits()),
                    &[units, first],
                    F64,
                );
            }
            gl::Log::KIND | gl::Log2::KIND => {
                let near_one: EvalFn = |x, _| Some(if (0.5..=2.0).contains(&x[1].float()?) { x[0].bits } else { 0 });
                absolute = self.evaluate(near_one, &[absolute, first], F64);
            }
            _ => {}
        }
        let result = self.evaluate(furthest, &[nearest, exact, units, absolute], nearest.ty);
        // Beyond these ranges nothing is promised.
        let ranged: EvalFn = match kind {
            gl::Sin::KIND | gl::Cos::KIND | gl::Tan::KIND => {
                |x, ty| unless(x[1].float()?.abs() > std::f32::consts::PI.into(), x[0], ty)
            }
            FDiv::KIND => |x, ty| {
                let divisor = x[2].float()?.abs();
                unless(divisor.is_normal() && !(2f64.powi(-126)..=2f64.powi(126)).contains(&divisor), x[0], ty)
            },
            _ => return result,
        };
        self.evaluate(ranged, &[&[result], &wide[..]].concat(), result.ty)
    }
}

fn unless(is_anything: bool, value: Number, ty: Scalar) -> Option<u64> {
    Some(if is_anything { float(ty, GARBAGE).bits } else { value.bits })
}

/// `a + b - rounded`, exactly enough to have the right sign.
fn sum_beyond(rounded: f64, a: f64, b: f64) -> f64 {
    let sum = a + b;
    let part = sum - a;
    (sum - rounded) + ((a - (sum - part)) + (b - part))
}

/// The float next to `value` on the side of `direction`, if that has a sign.
fn past(value: Number, direction: f64) -> Option<u64> {
    let own = value.float()?;
    Some(match value.ty {
        _ if !own.is_finite() || direction == 0.0 || direction.is_nan() => value.bits,
        F64 => if direction > 0.0 { own.next_up() } else { own.next_down() }.to_bits(),
        _ => if direction > 0.0 { (own as f32).next_up() } else { (own as f32).next_down() }.to_bits().into(),
    })
}

/// Takes the nearest result, the exact one, and the two bounds.
fn furthest(x: &[Number], ty: Scalar) -> Option<u64> {
    let [nearest, exact, units, absolute] = [x[0].float()?, x[1].float()?, x[2].float()?, x[3].float()?];
    if !nearest.is_normal() {
        return Some(x[0].bits);
    }
    // At a power of two, the unit is the smaller of those on its two sides.
    let unit = f64::from_bits((exact.abs().to_bits() - 1) & f64::INFINITY.to_bits()) * f64::from(f32::EPSILON);
    let direction = if x[0].bits.count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
    let limit = exact + direction * (units * unit).max(absolute);
    let rounded = float(ty, limit);
    if (rounded.float()? - limit) * direction > 0.0 { past(rounded, -direction) } else { Some(rounded.bits) }
}

/// Takes a result and its operands. A driver may assume that none is infinite or NaN, and lose the sign of a zero.
fn without_specials(x: &[Number], ty: Scalar) -> Option<u64> {
    let is_special = x.iter().any(|it| it.float().is_some_and(|it| !it.is_finite()));
    Some(match (is_special, x[0].float()) {
        (true, Some(_)) => float(ty, GARBAGE).bits,
        (true, None) => !x[0].bits,
        // An integer has no sign of zero to lose.
        (false, Some(0.0)) if is_float(x[1].ty) => x[0].bits ^ ty.sign_bit(),
        (false, _) => x[0].bits,
    })
}
