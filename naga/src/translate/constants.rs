//! Constants and specialisation constants.

use half::f16;
use naga::{Expression, Handle, Literal, Scalar, ScalarKind, Span};
use spirula_ops::{self as spirv, Decoration, types};
use spirula_runtime::ir::{Op, Value};

use super::body::Body;
use super::types::Numeric;
use super::{Expr, Outcome, Translator, refuse};
use crate::Language;

pub(super) fn literal(scalar: Scalar, bits: u64) -> Literal {
    match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 2) => Literal::F16(f16::from_bits(bits as u16)),
        (ScalarKind::Float, 4) => Literal::F32(f32::from_bits(bits as u32)),
        (ScalarKind::Float, _) => Literal::F64(f64::from_bits(bits)),
        (ScalarKind::Sint, 2) => Literal::I16(bits as i16),
        (ScalarKind::Sint, 4) => Literal::I32(bits as i32),
        (ScalarKind::Sint, _) => Literal::I64(bits as i64),
        (ScalarKind::Uint, 2) => Literal::U16(bits as u16),
        (ScalarKind::Uint, 4) => Literal::U32(bits as u32),
        (ScalarKind::Uint, _) => Literal::U64(bits),
        _ => Literal::Bool(bits != 0),
    }
}

/// The value of a literal that is infinite or NaN, which no language can write.
fn non_finite(literal: Literal) -> Option<f32> {
    match literal {
        Literal::F16(it) if !it.is_finite() => Some(it.to_f32()),
        Literal::F32(it) if !it.is_finite() => Some(it),
        Literal::F64(it) if !it.is_finite() => Some(it as f32),
        _ => None,
    }
}

/// What a value from outside functions is.
enum Constant {
    Zero,
    Scalar(Literal),
    Override(Handle<naga::Override>),
    Composite(Op),
    /// An op on specialisation constants.
    Computed(Op),
}

impl Translator<'_> {
    fn classify(&mut self, value: Value) -> Outcome<Constant> {
        let ir = self.ir;
        let op = ir.defining_op(value).expect("a global value is an op's result");
        if let Some(handle) = self.overriding(value)? {
            return Ok(Constant::Override(handle));
        }
        let is_fixed =
            !ir.is_spec_operation(op) || self.language != Language::Wgsl || self.usage.frozen.contains(&value);
        Ok(match (ir.kind(op), self.defaults.number(value).filter(|_| is_fixed)) {
            (_, Some(number)) => Constant::Scalar(literal(self.numeric(ir.type_of(value))?.scalar, number.bits)),
            (spirv::ConstantNull::KIND | spirv::Undef::KIND, _) => Constant::Zero,
            (spirv::ConstantComposite::KIND | spirv::SpecConstantComposite::KIND, _) => Constant::Composite(op),
            _ if ir.is_spec_operation(op) => Constant::Computed(op),
            _ => return refuse(format!("it has nothing like `{}`", ir.descriptor(op).name)),
        })
    }

    /// The `override` that stands for `value`, if it is a specialisation constant that WGSL can leave open.
    pub(super) fn overriding(&mut self, value: Value) -> Outcome<Option<Handle<naga::Override>>> {
        let ir = self.ir;
        let id = ir.decorations(value).find_map(|it| if let Decoration::SpecId(id) = it { Some(id) } else { None });
        let is_open = self.language == Language::Wgsl && !self.usage.frozen.contains(&value);
        let Some((id, default)) = id.filter(|_| is_open).zip(self.defaults.number(value)) else { return Ok(None) };
        if let Some(&known) = self.overrides.get(&value) {
            return Ok(Some(known));
        }
        let default = literal(self.numeric(ir.type_of(value))?.scalar, default.bits);
        let Some(id) = u16::try_from(id).ok().filter(|_| non_finite(default).is_none()) else {
            return refuse("a specialisation constant needs an id below 65,536 and a finite default");
        };
        let init = Some(self.out.global_expressions.append(Expression::Literal(default), Span::UNDEFINED));
        let declared = naga::Override { name: self.name(value), id: Some(id), ty: self.ty(ir.type_of(value))?, init };
        let handle = self.out.overrides.append(declared, Span::UNDEFINED);
        self.overrides.insert(value, handle);
        Ok(Some(handle))
    }

    /// `value` as an expression outside functions, if it is finite and all its parts are fixed.
    pub(super) fn constant_expression(&mut self, value: Value) -> Outcome<Option<Expr>> {
        let ty = self.ir.type_of(value);
        let expression = match self.classify(value)? {
            Constant::Zero => Expression::ZeroValue(self.ty(ty)?),
            Constant::Scalar(literal) if non_finite(literal).is_none() => Expression::Literal(literal),
            Constant::Composite(op) => match self.composite(value, op)? {
                Some(constant) => Expression::Constant(constant),
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(self.out.global_expressions.append(expression, Span::UNDEFINED)))
    }

    fn composite(&mut self, value: Value, op: Op) -> Outcome<Option<Handle<naga::Constant>>> {
        if let Some(&known) = self.constants.get(&value) {
            return Ok(known);
        }
        let ir = self.ir;
        let ty = self.ty(ir.type_of(value))?;
        let members: Outcome<Option<Vec<Expr>>> =
            ir.operand_values(op).map(|it| self.constant_expression(it)).collect();
        let constant = members?.map(|components| {
            let init = self.out.global_expressions.append(Expression::Compose { ty, components }, Span::UNDEFINED);
            // One with no name is written out at each use.
            let name = (!ir.type_is::<types::Vector>(ir.type_of(value))).then(|| "table".into());
            self.out.constants.append(naga::Constant { name, ty, init }, Span::UNDEFINED)
        });
        self.constants.insert(value, constant);
        Ok(constant)
    }
}

impl Body<'_, '_> {
    /// A value from outside functions. What must be computed is computed where the function starts.
    pub(super) fn constant(&mut self, value: Value) -> Outcome<Expr> {
        let ty = self.shared.ty(self.ir.type_of(value))?;
        let expression = match self.shared.classify(value)? {
            Constant::Zero => Expression::ZeroValue(ty),
            Constant::Scalar(literal) => match non_finite(literal) {
                Some(nearest) => return Ok(self.at_start(|this| this.non_finite(literal, nearest))),
                None => Expression::Literal(literal),
            },
            Constant::Override(handle) => Expression::Override(handle),
            Constant::Composite(op) => match self.shared.composite(value, op)? {
                Some(constant) => Expression::Constant(constant),
                None => return self.at_start(|this| this.operands(op).map(|members| this.compose(ty, members))),
            },
            Constant::Computed(op) => {
                self.shared.descend()?;
                self.at_start(|this| this.op(op))?;
                self.shared.depth -= 1;
                return self.value(value);
            }
        };
        Ok(self.append(expression))
    }

    fn non_finite(&mut self, literal: Literal, nearest: f32) -> Expr {
        if let (Literal::F64(wide), true) = (literal, self.has_bits(Scalar::F64)) {
            let bits = self.splat(Numeric::of(Scalar::U64), wide.to_bits());
            return self.cast(bits, ScalarKind::Float);
        }
        let bits = self.word(nearest.to_bits());
        let single = self.cast(bits, ScalarKind::Float);
        self.convert(single, literal.scalar())
    }
}
