//! Ops on scalars: as a loop, through their own `eval`, or by a formula where they have neither.

use half::f16;
use spirula_ops::*;
use spirula_runtime::ir::{EvalFn, Number, Op, OpDescriptor, OpHandle, OpKind, Scalar};

use super::{Outcome, Translator, Unsupported};
use crate::bytecode::{Instruction, Operands, Typed};
use crate::loops;

pub(super) const F16: Scalar = Scalar::Float(16);
pub(super) const F32: Scalar = Scalar::Float(32);

/// The float of type `ty` that is nearest to `value`.
pub(super) fn float(ty: Scalar, value: f64) -> Number {
    match ty {
        F16 => Number::new(ty, nearest_half(value).to_bits().into()),
        F32 => (value as f32).into(),
        _ => value.into(),
    }
}

/// `half` reads only the high word, so that word's last bit is made to stand for the low one.
fn nearest_half(value: f64) -> f16 {
    let high = value.to_bits() >> 32 | u64::from(value.to_bits() as u32 != 0);
    f16::from_f64(f64::from_bits(high << 32))
}

impl Translator<'_> {
    /// Emits one op on scalars.
    pub(super) fn apply(&mut self, op: &OpDescriptor, inputs: &[Typed], ty: Scalar) -> Outcome<Typed> {
        if let Some(result) = self.leniently(op, inputs, ty)? {
            return Ok(result);
        }
        let types: Vec<_> = inputs.iter().map(|input| input.ty).collect();
        if let Some(run) = loops::find(op.kind, &types, ty) {
            let result = self.register(ty);
            let inputs = [0, 1, 2].map(|i| inputs[i % inputs.len()].register);
            self.instructions.push(Instruction::Map { run, operands: Operands { result: result.register, inputs } });
            return Ok(result);
        }
        if ty == F16 || types.contains(&F16) {
            return self.in_f32(op, inputs, ty);
        }
        let eval = op.eval.or_else(|| formula(op.kind)).ok_or_else(|| Unsupported::op(op))?;
        Ok(self.evaluate(eval, inputs, ty))
    }

    /// The addition that runs `product` as part of itself, which saves a trip through memory.
    pub(super) fn sum_of(&self, product: Op) -> Option<Op> {
        let module = self.module;
        let &[sum] = self.uses.of(module.op_as::<FMul>(product)?.result(module)) else { return None };
        let terms = module.op_as::<FAdd>(sum).map(|sum| [sum.operand1(module), sum.operand2(module)])?;
        let is_near = module.block_of(sum) == module.block_of(product) && terms[0] != terms[1];
        // Of two products, it takes the later.
        let is_product = |&op: &Op| module.kind(op) == FMul::KIND;
        let last = terms.iter().rev().filter_map(|&term| module.defining_op(term)).find(is_product);
        (is_near && last == Some(product) && module.scalar(module.type_of(terms[0])) == Some(F32)).then_some(sum)
    }

    /// The result of the addition `sum`, if it has taken over a product.
    pub(super) fn product_sum(&mut self, sum: Op) -> Outcome<Option<Typed>> {
        let module = self.module;
        let terms: Vec<_> = module.operand_values(sum).collect();
        let product = |at: usize| Some((at, module.defining_op(terms[at]).filter(|&op| self.sum_of(op).is_some())?));
        let Some((at, product)) = product(0).or_else(|| product(1)) else { return Ok(None) };
        let inputs = self.all_scalars(&module.operand_values(product).chain([terms[1 - at]]).collect::<Vec<_>>())?;
        let result = self.register(F32);
        let inputs = [0, 1, 2].map(|i| inputs[i].register);
        let operands = Operands { result: result.register, inputs };
        self.instructions.push(Instruction::Map { run: loops::product_sum, operands });
        Ok(Some(result))
    }

    /// An op on `f16`. An `f32` has over twice the precision, so rounding twice is harmless.
    fn in_f32(&mut self, op: &OpDescriptor, inputs: &[Typed], ty: Scalar) -> Outcome<Typed> {
        let widen: EvalFn = |x, to| Some(float(to, f16::from_bits(x[0].bits as u16).to_f64()).bits);
        let wide = |&input: &Typed| if input.ty == F16 { self.evaluate(widen, &[input], F32) } else { input };
        let inputs: Vec<_> = inputs.iter().map(wide).collect();
        let result = match (op.kind, ty) {
            (FConvert::KIND, F16 | F32) => inputs[0],
            _ => {
                self.is_in_half = true;
                let result = self.apply(op, &inputs, if ty == F16 { F32 } else { ty });
                self.is_in_half = false;
                result?
            }
        };
        Ok(if ty == F16 { self.evaluate(|x, to| Some(float(to, x[0].float()?).bits), &[result], F16) } else { result })
    }

    pub(super) fn evaluate(&mut self, eval: EvalFn, inputs: &[Typed], ty: Scalar) -> Typed {
        let result = self.register(ty);
        self.instructions.push(Instruction::Evaluate { eval, inputs: inputs.to_vec(), result });
        result
    }

    /// An op whose result has the type of its last input.
    pub(super) fn same<O: OpHandle>(&mut self, inputs: &[Typed]) -> Outcome<Typed> {
        self.apply(O::DESCRIPTOR, inputs, inputs[inputs.len() - 1].ty)
    }

    pub(super) fn compare<O: OpHandle>(&mut self, left: Typed, right: Typed) -> Outcome<Typed> {
        self.apply(O::DESCRIPTOR, &[left, right], Scalar::Bool)
    }

    /// An op on an integer and a word.
    pub(super) fn with_constant<O: OpHandle>(&mut self, left: Typed, right: u32) -> Outcome<Typed> {
        let right = self.constant(right);
        self.apply(O::DESCRIPTOR, &[left, right], left.ty)
    }

    /// Cuts the bits of `value`, or extends them with zeros, to those of a `ty`.
    pub(super) fn resize(&mut self, value: Typed, ty: Scalar) -> Outcome<Typed> {
        let [from, to] = [value.ty, ty].map(|ty| Scalar::Int(ty.width()));
        let bits = Typed { ty: from, ..value };
        Ok(Typed { ty, ..if from == to { bits } else { self.apply(UConvert::DESCRIPTOR, &[bits], to)? } })
    }
}

/// The meaning of an op that is of no use to the compiler's folding, and so declares none.
pub(super) fn formula(kind: OpKind) -> Option<EvalFn> {
    fn floats<const N: usize>(inputs: &[Number], ty: Scalar, f: fn([f64; N]) -> f64) -> Option<u64> {
        let inputs: Option<Vec<_>> = inputs.iter().map(|input| input.float()).collect();
        Some(float(ty, f(inputs?.try_into().ok()?)).bits)
    }
    /// The `count` bits from `offset`, if they lie within a `ty`.
    fn field(ty: Scalar, offset: Number, count: Number) -> Option<u64> {
        let fits = offset.bits.saturating_add(count.bits) <= ty.width().into();
        fits.then(|| (((1u128 << count.bits) - 1) << offset.bits) as u64)
    }
    Some(match kind {
        FMod::KIND => |x, ty| floats(x, ty, |[x, y]| x - y * (x / y).floor()),
        gl::FSign::KIND => |x, ty| floats(x, ty, |[x]| if x == 0.0 { x } else { x.signum() }),
        gl::Fract::KIND => |x, ty| floats(x, ty, |[x]| x - x.floor()),
        gl::Radians::KIND => |x, ty| floats(x, ty, |[x]| x.to_radians()),
        gl::Degrees::KIND => |x, ty| floats(x, ty, |[x]| x.to_degrees()),
        gl::Asinh::KIND => |x, ty| floats(x, ty, |[x]| x.asinh()),
        gl::Acosh::KIND => |x, ty| floats(x, ty, |[x]| x.acosh()),
        gl::Atanh::KIND => |x, ty| floats(x, ty, |[x]| x.atanh()),
        gl::FClamp::KIND | gl::NClamp::KIND => |x, ty| floats(x, ty, |[x, low, high]| x.max(low).min(high)),
        gl::FMix::KIND => |x, ty| floats(x, ty, |[x, y, a]| x * (1.0 - a) + y * a),
        gl::Step::KIND => |x, ty| floats(x, ty, |[edge, x]| if x < edge { 0.0 } else { 1.0 }),
        gl::SmoothStep::KIND => |x, ty| {
            floats(x, ty, |[low, high, x]| {
                let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            })
        },
        gl::Ldexp::KIND => |x, ty| Some(float(ty, x[0].float()? * (x[1].signed() as f64).exp2()).bits),
        QuantizeToF16::KIND => |x, _| {
            let half = nearest_half(x[0].float()?);
            Some(float(F32, if half.is_normal() || !half.is_finite() { half.to_f64() } else { 0.0 }).bits)
        },
        gl::SSign::KIND => |x, _| Some(x[0].signed().signum() as u64),
        gl::FindSMsb::KIND => |x, _| Some((x[0].signed() ^ x[0].signed() >> 63).checked_ilog2().map_or(!0, u64::from)),
        gl::UClamp::KIND => |x, _| Some(x[0].bits.max(x[1].bits).min(x[2].bits)),
        gl::SClamp::KIND => |x, _| Some(x[0].signed().max(x[1].signed()).min(x[2].signed()) as u64),
        BitFieldInsert::KIND => {
            |x, ty| field(ty, x[2], x[3]).map(|field| x[0].bits & !field | x[1].bits << (x[2].bits % 64) & field)
        }
        BitFieldUExtract::KIND => |x, ty| field(ty, x[1], x[2]).map(|field| (x[0].bits & field) >> (x[1].bits % 64)),
        BitFieldSExtract::KIND => |x, ty| {
            let bits = (x[0].bits & field(ty, x[1], x[2])?) >> (x[1].bits % 64);
            Some(Number::new(Scalar::Int(x[2].bits as u32), bits).signed() as u64)
        },
        _ => return None,
    })
}
