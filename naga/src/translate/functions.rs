//! The built-in functions: those of GLSL.std.450, and the instructions that other languages have as functions.

use naga::MathFunction::{self as Math, Max, Min};
use naga::ScalarKind::{self, Sint, Uint};
use naga::{BinaryOperator, DerivativeAxis, DerivativeControl, Expression, PredeclaredType};
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Op, OpKind};

use super::body::Body;
use super::types::Numeric;
use super::{Expr, Outcome};

/// The function that an op is, and the sign that it takes integers to have.
fn function(kind: OpKind) -> Option<(Math, ScalarKind)> {
    let function = match kind {
        gl::SAbs::KIND => return Some((Math::Abs, Sint)),
        gl::SSign::KIND => return Some((Math::Sign, Sint)),
        gl::SMin::KIND => return Some((Min, Sint)),
        gl::SMax::KIND => return Some((Max, Sint)),
        gl::FindSMsb::KIND => return Some((Math::FirstLeadingBit, Sint)),
        gl::UMin::KIND | gl::FMin::KIND => Min,
        gl::UMax::KIND | gl::FMax::KIND => Max,
        gl::FindUMsb::KIND => Math::FirstLeadingBit,
        gl::FindILsb::KIND => Math::FirstTrailingBit,
        spirv::BitCount::KIND => Math::CountOneBits,
        spirv::BitReverse::KIND => Math::ReverseBits,
        spirv::Dot::KIND => Math::Dot,
        spirv::QuantizeToF16::KIND => Math::QuantizeToF16,
        gl::Round::KIND | gl::RoundEven::KIND => Math::Round,
        gl::Trunc::KIND => Math::Trunc,
        gl::Floor::KIND => Math::Floor,
        gl::Ceil::KIND => Math::Ceil,
        gl::Fract::KIND => Math::Fract,
        gl::FAbs::KIND => Math::Abs,
        gl::FSign::KIND => Math::Sign,
        gl::Radians::KIND => Math::Radians,
        gl::Degrees::KIND => Math::Degrees,
        gl::Sin::KIND => Math::Sin,
        gl::Cos::KIND => Math::Cos,
        gl::Tan::KIND => Math::Tan,
        gl::Asin::KIND => Math::Asin,
        gl::Acos::KIND => Math::Acos,
        gl::Atan::KIND => Math::Atan,
        gl::Atan2::KIND => Math::Atan2,
        gl::Sinh::KIND => Math::Sinh,
        gl::Cosh::KIND => Math::Cosh,
        gl::Tanh::KIND => Math::Tanh,
        gl::Asinh::KIND => Math::Asinh,
        gl::Acosh::KIND => Math::Acosh,
        gl::Atanh::KIND => Math::Atanh,
        gl::Pow::KIND => Math::Pow,
        gl::Exp::KIND => Math::Exp,
        gl::Exp2::KIND => Math::Exp2,
        gl::Log::KIND => Math::Log,
        gl::Log2::KIND => Math::Log2,
        gl::Sqrt::KIND => Math::Sqrt,
        gl::InverseSqrt::KIND => Math::InverseSqrt,
        gl::Fma::KIND => Math::Fma,
        gl::FMix::KIND => Math::Mix,
        gl::Step::KIND => Math::Step,
        gl::Length::KIND => Math::Length,
        gl::Distance::KIND => Math::Distance,
        gl::Cross::KIND => Math::Cross,
        gl::Determinant::KIND => Math::Determinant,
        gl::MatrixInverse::KIND => Math::Inverse,
        gl::PackSnorm4x8::KIND => Math::Pack4x8snorm,
        gl::PackUnorm4x8::KIND => Math::Pack4x8unorm,
        gl::PackSnorm2x16::KIND => Math::Pack2x16snorm,
        gl::PackUnorm2x16::KIND => Math::Pack2x16unorm,
        gl::PackHalf2x16::KIND => Math::Pack2x16float,
        gl::UnpackSnorm4x8::KIND => Math::Unpack4x8snorm,
        gl::UnpackUnorm4x8::KIND => Math::Unpack4x8unorm,
        gl::UnpackSnorm2x16::KIND => Math::Unpack2x16snorm,
        gl::UnpackUnorm2x16::KIND => Math::Unpack2x16unorm,
        gl::UnpackHalf2x16::KIND => Math::Unpack2x16float,
        _ => return None,
    };
    Some((function, Uint))
}

fn derivative(kind: OpKind) -> Option<(DerivativeAxis, DerivativeControl)> {
    use DerivativeAxis::{Width, X, Y};
    use DerivativeControl::{Coarse, Fine, None as Either};
    Some(match kind {
        spirv::DPdx::KIND => (X, Either),
        spirv::DPdy::KIND => (Y, Either),
        spirv::Fwidth::KIND => (Width, Either),
        spirv::DPdxFine::KIND => (X, Fine),
        spirv::DPdyFine::KIND => (Y, Fine),
        spirv::FwidthFine::KIND => (Width, Fine),
        spirv::DPdxCoarse::KIND => (X, Coarse),
        spirv::DPdyCoarse::KIND => (Y, Coarse),
        spirv::FwidthCoarse::KIND => (Width, Coarse),
        _ => return None,
    })
}

impl Body<'_, '_> {
    pub(super) fn function(&mut self, op: Op) -> Outcome<Option<Expr>> {
        let kind = self.ir.kind(op);
        if let Some((function, sign)) = function(kind) {
            let arguments: Vec<Expr> = self.operands(op)?.into_iter().map(|it| self.with_sign(it, sign)).collect();
            return Ok(Some(self.math(function, &arguments)));
        }
        if let Some((axis, ctrl)) = derivative(kind) {
            let [expr] = self.taken(op)?;
            return Ok(Some(self.emit(Expression::Derivative { axis, ctrl, expr })));
        }
        Ok(Some(match kind {
            gl::NMin::KIND => self.taken(op).map(|pair| self.ignoring_nan(Min, pair))?,
            gl::NMax::KIND => self.taken(op).map(|pair| self.ignoring_nan(Max, pair))?,
            gl::NClamp::KIND => {
                let [value, least, most] = self.taken(op)?;
                let raised = self.ignoring_nan(Max, [value, least]);
                self.ignoring_nan(Min, [raised, most])
            }
            // WGSL's `clamp` refuses constant bounds that are in the wrong order.
            gl::FClamp::KIND | gl::UClamp::KIND | gl::SClamp::KIND => {
                let sign = if kind == gl::SClamp::KIND { Sint } else { Uint };
                let [value, least, most] = self.taken(op)?.map(|it| self.with_sign(it, sign));
                let raised = self.math(Max, &[value, least]);
                self.math(Min, &[raised, most])
            }
            gl::SmoothStep::KIND => {
                let [start, end, value] = self.taken(op)?;
                let start = if self.is_constant(end) { self.at_run_time(start) } else { start };
                self.math(Math::SmoothStep, &[start, end, value])
            }
            gl::Ldexp::KIND => {
                let [value, exponent] = self.taken(op)?;
                let exponent = self.cast(exponent, Sint);
                let exponent = self.at_run_time(exponent);
                self.math(Math::Ldexp, &[value, exponent])
            }
            gl::Normalize::KIND => self.geometry(op, Math::Normalize, 1)?,
            gl::FaceForward::KIND => self.geometry(op, Math::FaceForward, 3)?,
            gl::Reflect::KIND => self.geometry(op, Math::Reflect, 2)?,
            gl::Refract::KIND => self.geometry(op, Math::Refract, 2)?,
            gl::Modf::KIND | gl::ModfStruct::KIND => self.split(op, Math::Modf)?,
            gl::Frexp::KIND | gl::FrexpStruct::KIND => self.split(op, Math::Frexp)?,
            gl::PackDouble2x32::KIND | gl::UnpackDouble2x32::KIND => {
                let [value] = self.taken(op)?;
                self.reinterpret(value, self.shared.numeric(self.result_type(op))?)
            }
            spirv::BitFieldInsert::KIND => self.bit_field(op, Math::InsertBits, Uint)?,
            spirv::BitFieldUExtract::KIND => self.bit_field(op, Math::ExtractBits, Uint)?,
            spirv::BitFieldSExtract::KIND => self.bit_field(op, Math::ExtractBits, Sint)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn ignoring_nan(&mut self, function: Math, [a, b]: [Expr; 2]) -> Expr {
        let mut chosen = self.math(function, &[a, b]);
        for [tested, other] in [[a, b], [b, a]] {
            if !matches!(self.function.expressions[tested], Expression::Literal(_)) {
                let is_nan = self.is_nan(tested);
                chosen = self.select(is_nan, other, chosen);
            }
        }
        chosen
    }

    /// The geometry of scalars is done along the x axis of a plane. The first operands are so many `directions`.
    fn geometry(&mut self, op: Op, function: Math, directions: usize) -> Outcome<Expr> {
        let mut arguments = self.operands(op)?;
        let like = self.numeric(arguments[0]);
        if like.size.is_some() {
            return Ok(self.math(function, &arguments));
        }
        let zero = self.splat(like, 0);
        arguments[..directions].iter_mut().for_each(|it| *it = self.vector(vec![*it, zero]));
        let result = self.math(function, &arguments);
        Ok(self.index(result, 0))
    }

    /// A function with two results, of which the second goes into a struct or through a pointer.
    fn split(&mut self, op: Op, function: Math) -> Outcome<Expr> {
        let value = self.value(self.operand(op, 0))?;
        let parts = if function == Math::Modf {
            let whole = self.math(Math::Trunc, &[value]);
            [self.binary(BinaryOperator::Subtract, value, whole), whole]
        } else {
            let Numeric { scalar, size } = self.numeric(value);
            self.shared.out.generate_predeclared_type(PredeclaredType::FrexpResult { size, scalar });
            let both = self.math(function, &[value]);
            [0, 1].map(|index| self.index(both, index))
        };
        let Some(pointer) = self.ir.operand_values(op).nth(1) else { return self.pair(op, parts) };
        let second = self.fit(parts[1], self.shared.member_behind(pointer)?);
        self.store_through(pointer, second)?;
        Ok(parts[0])
    }

    fn bit_field(&mut self, op: Op, function: Math, sign: ScalarKind) -> Outcome<Expr> {
        let mut arguments = self.operands(op)?;
        let (values, [offset, count]) = arguments.split_last_chunk_mut().expect("the module is verified");
        values.iter_mut().for_each(|it| *it = self.cast(*it, sign));
        *count = self.as_word(*count);
        *offset = self.as_word(*offset);
        if self.is_constant(*count) {
            let room = self.known(*count).and_then(|count| 33u64.checked_sub(count));
            *offset = self.unchecked(*offset, room.unwrap_or(0) as u32);
        }
        Ok(self.math(function, &arguments))
    }
}
