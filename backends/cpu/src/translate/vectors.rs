//! Ops that mix the components of their operands or results, as ops on scalars.

use spirula_ops::*;
use spirula_runtime::ir::{EvalFn, OpDescriptor, OpHandle, Scalar};

use super::arithmetic::{F16, F32, float};
use super::{Outcome, Translator, U32, Unsupported};
use crate::bytecode::Typed;

type Scalars = Outcome<Vec<Typed>>;

impl Translator<'_> {
    /// Applies `op` to the scalars of its `operands`, for a result whose scalars have these `types`.
    pub(super) fn vector_op(&mut self, op: &OpDescriptor, operands: &[Vec<Typed>], types: &[Scalar]) -> Scalars {
        let operands: Vec<_> = operands.iter().map(Vec::as_slice).collect();
        Ok(match (op.kind, &operands[..]) {
            (Bitcast::KIND | gl::PackDouble2x32::KIND | gl::UnpackDouble2x32::KIND, [x]) => self.bitcast(x, types)?,
            (gl::PackHalf2x16::KIND, [x]) => {
                let halves = self.componentwise(FConvert::DESCRIPTOR, &[x], &[F16; 2])?;
                self.bitcast(&halves, types)?
            }
            (gl::UnpackHalf2x16::KIND, [x]) => {
                let halves = self.bitcast(x, &[F16; 2])?;
                self.componentwise(FConvert::DESCRIPTOR, &[&halves], &[F32; 2])?
            }
            (Any::KIND, [x]) => vec![self.fold::<LogicalOr>(x)?],
            (All::KIND, [x]) => vec![self.fold::<LogicalAnd>(x)?],
            (VectorExtractDynamic::KIND, [vector, [index]]) => {
                let mut candidates = (0..).zip(*vector).skip(1);
                vec![candidates.try_fold(vector[0], |other, (at, &this)| self.choose_at(*index, at, this, other))?]
            }
            (VectorInsertDynamic::KIND, [vector, [new], [index]]) => {
                (0..).zip(*vector).map(|(at, &old)| self.choose_at(*index, at, *new, old)).collect::<Scalars>()?
            }
            (MatrixTimesScalar::KIND, _) if matches!(types[0], Scalar::Int(_)) => self.each::<IMul>(&operands)?,
            (VectorTimesScalar::KIND | MatrixTimesScalar::KIND, _) => self.each::<FMul>(&operands)?,
            (Dot::KIND, [x, y]) => vec![self.dot(x, y)?],
            (gl::Length::KIND, [x]) => vec![self.length(x)?],
            (gl::Distance::KIND, _) => {
                let difference = self.each::<FSub>(&operands)?;
                vec![self.length(&difference)?]
            }
            (gl::Normalize::KIND, [x]) => {
                let length = self.length(x)?;
                self.each::<FDiv>(&[x, &[length]])?
            }
            (gl::Cross::KIND, [[x0, x1, x2], [y0, y1, y2]]) => {
                let left = self.each::<FMul>(&[&[*x1, *x2, *x0], &[*y2, *y0, *y1]])?;
                let right = self.each::<FMul>(&[&[*x2, *x0, *x1], &[*y1, *y2, *y0]])?;
                self.each::<FSub>(&[&left, &right])?
            }
            (gl::FaceForward::KIND, [normal, incident, reference]) => {
                let cosine = self.dot(reference, incident)?;
                let zero = self.constant(float(types[0], 0.0));
                let faces = self.compare::<FOrdLessThan>(cosine, zero)?;
                let flipped = self.each::<FNegate>(&[normal])?;
                self.each::<Select>(&[&[faces], normal, &flipped])?
            }
            (gl::Reflect::KIND, [incident, normal]) => {
                let cosine = self.dot(normal, incident)?;
                let twice = self.same::<FAdd>(&[cosine, cosine])?;
                let along = self.each::<FMul>(&[&[twice], normal])?;
                self.each::<FSub>(&[incident, &along])?
            }
            (gl::Refract::KIND, [incident, normal, [eta]]) => self.refract(incident, normal, *eta)?,
            (IAddCarry::KIND, _) => self.widening::<IAdd>(&operands, |x, ty| {
                Some(((u128::from(x[0].bits) + u128::from(x[1].bits)) >> ty.width()) as u64)
            })?,
            (ISubBorrow::KIND, _) => self.widening::<ISub>(&operands, |x, _| Some((x[0].bits < x[1].bits).into()))?,
            (UMulExtended::KIND, _) => self.widening::<IMul>(&operands, |x, ty| {
                Some(((u128::from(x[0].bits) * u128::from(x[1].bits)) >> ty.width()) as u64)
            })?,
            (SMulExtended::KIND, _) => self.widening::<IMul>(&operands, |x, ty| {
                Some(((i128::from(x[0].signed()) * i128::from(x[1].signed())) >> ty.width()) as u64)
            })?,
            _ => self.componentwise(op, &operands, types)?,
        })
    }

    /// Applies an op to each component. A scalar beside vectors goes with all of them, as a `Select`'s condition does.
    fn componentwise(&mut self, op: &OpDescriptor, operands: &[&[Typed]], types: &[Scalar]) -> Scalars {
        if operands.iter().any(|operand| operand.len() != 1 && operand.len() != types.len()) {
            return Err(Unsupported::op(op));
        }
        let component = |(i, &ty)| {
            let inputs: Vec<_> = operands.iter().map(|operand| operand[i % operand.len()]).collect();
            self.apply(op, &inputs, ty)
        };
        types.iter().enumerate().map(component).collect()
    }

    /// The same, for a result with the components of the last operand and as many as the longest has.
    pub(super) fn each<O: OpHandle>(&mut self, operands: &[&[Typed]]) -> Scalars {
        let count = operands.iter().map(|operand| operand.len()).max().unwrap_or(0);
        self.componentwise(O::DESCRIPTOR, operands, &vec![operands[operands.len() - 1][0].ty; count])
    }

    pub(super) fn fold<O: OpHandle>(&mut self, values: &[Typed]) -> Outcome<Typed> {
        values[1..].iter().try_fold(values[0], |total, &value| self.same::<O>(&[total, value]))
    }

    fn choose_at(&mut self, index: Typed, at: u32, yes: Typed, no: Typed) -> Outcome<Typed> {
        let index = self.resize(index, U32)?;
        let at = self.constant(at);
        let is_there = self.compare::<IEqual>(index, at)?;
        self.same::<Select>(&[is_there, yes, no])
    }

    /// The first component of a vector has the low bits of the wider scalar that it shares with others.
    pub(super) fn bitcast(&mut self, from: &[Typed], to: &[Scalar]) -> Scalars {
        let narrow = from[0].ty.width().min(to[0].width());
        let wide = from[0].ty.width().max(to[0].width());
        let parts = wide / narrow;
        let bits = Scalar::Int(wide);
        let mut results = Vec::new();
        for (i, &ty) in (0..).zip(to) {
            let mut pieces = Vec::new();
            if ty.width() == narrow {
                let whole = self.resize(from[(i / parts) as usize], bits)?;
                let shift = i % parts * narrow;
                pieces.push(if shift == 0 { whole } else { self.with_constant::<ShiftRightLogical>(whole, shift)? });
            } else {
                for part in 0..parts {
                    let piece = self.resize(from[(i * parts + part) as usize], bits)?;
                    pieces.push(self.with_constant::<ShiftLeftLogical>(piece, part * narrow)?);
                }
            }
            let joined = self.fold::<BitwiseOr>(&pieces)?;
            results.push(self.resize(joined, ty)?);
        }
        Ok(results)
    }

    /// The low halves, which `Low` gives, and then the high ones.
    fn widening<Low: OpHandle>(&mut self, operands: &[&[Typed]], high: EvalFn) -> Scalars {
        let mut halves = self.each::<Low>(operands)?;
        halves.extend(operands[0].iter().zip(operands[1]).map(|(&x, &y)| self.evaluate(high, &[x, y], x.ty)));
        Ok(halves)
    }

    fn dot(&mut self, x: &[Typed], y: &[Typed]) -> Outcome<Typed> {
        let products = self.each::<FMul>(&[x, y])?;
        self.fold::<FAdd>(&products)
    }

    fn length(&mut self, x: &[Typed]) -> Outcome<Typed> {
        if x.len() == 1 {
            return self.same::<gl::FAbs>(x);
        }
        let square = self.dot(x, x)?;
        self.same::<gl::Sqrt>(&[square])
    }

    fn refract(&mut self, incident: &[Typed], normal: &[Typed], eta: Typed) -> Scalars {
        let ty = incident[0].ty;
        let eta = if eta.ty == ty { eta } else { self.apply(FConvert::DESCRIPTOR, &[eta], ty)? };
        let [zero, one] = [0.0, 1.0].map(|x| self.constant(float(ty, x)));
        let cosine = self.dot(normal, incident)?;
        let cosine_squared = self.same::<FMul>(&[cosine, cosine])?;
        let sine_squared = self.same::<FSub>(&[one, cosine_squared])?;
        let bent = self.fold::<FMul>(&[eta, eta, sine_squared])?;
        let k = self.same::<FSub>(&[one, bent])?;
        let terms = [self.same::<FMul>(&[eta, cosine])?, self.same::<gl::Sqrt>(&[k])?];
        let depth = self.same::<FAdd>(&terms)?;
        let along = self.each::<FMul>(&[&[eta], incident])?;
        let across = self.each::<FMul>(&[&[depth], normal])?;
        let is_reflected = self.compare::<FOrdLessThan>(k, zero)?;
        let refracted = self.each::<FSub>(&[&along, &across])?;
        self.each::<Select>(&[&[is_reflected], &[zero], &refracted])
    }
}
