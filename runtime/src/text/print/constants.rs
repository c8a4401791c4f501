//! Writes constants, in place where they are short enough.

use super::Printer;
use crate::builtin::types::{Array, CooperativeMatrix, Float, Integer, Tensor, Vector};
use crate::builtin::*;
use crate::ir::*;
use crate::text::float::FloatFormat;

impl Printer<'_> {
    /// Whether `value` is the module's one constant with its bits, and has no names or decorations.
    pub(super) fn is_plain(&self, value: Value) -> bool {
        let module = self.module;
        let op = module.defining_op(value).filter(|&op| module.is_interned(op));
        op.is_some_and(|op| *module.annotations(value.into()) == Annotations::default() && self.has_literal_form(op))
    }

    /// Whether what follows `spirv.Constant` can say all that `op` does.
    pub(super) fn has_literal_form(&self, op: Op) -> bool {
        match self.module.kind(op) {
            ConstantComposite::KIND | ConstantNull::KIND => true,
            Constant::KIND | ConstantTrue::KIND | ConstantFalse::KIND => self.scalar_bits(op).is_some(),
            _ => false,
        }
    }

    /// Whether `value` needs no symbol: a plain scalar, a null, or a vector of plain scalars. For MLIR, any constant.
    pub(super) fn is_literal(&self, value: Value) -> bool {
        let Some(op) = self.module.defining_op(value) else { return false };
        match self.mlir {
            Some(_) => self.has_literal_form(op),
            None => self.is_plain(value) && (self.module.kind(op) != ConstantComposite::KIND || self.is_dense(op)),
        }
    }

    fn is_dense(&self, composite: Op) -> bool {
        let module = self.module;
        let ty = self.module.type_of(self.module.nth_result(composite, 0));
        let count = module.type_as::<Vector>(ty).map(|vector| vector.count as usize);
        let count = count.or(module.type_is::<CooperativeMatrix>(ty).then_some(1));
        let is_scalar = |member: Value| {
            let is_number = module.defining_op(member).is_some_and(|op| self.scalar_bits(op).is_some());
            let fits = if self.mlir.is_some() {
                module.constant_bits(member).is_some()
            } else {
                is_number && self.is_plain(member)
            };
            fits && module.member_type(ty, 0) == Some(module.type_of(member))
        };
        count == Some(module.operands(composite).len()) && module.operand_values(composite).all(is_scalar)
    }

    /// The number in `value`, if it is just what `Module::constant` gives for that `u32`.
    pub(super) fn plain_word(&self, value: Value) -> Option<u32> {
        let module = self.module;
        let is_i32 = module.type_as(module.type_of(value)) == Some(Integer { width: 32, signed: false });
        let is_exact = is_i32 && module.defined_by::<Constant>(value).is_some() && self.is_plain(value);
        let is_shared = !self.labels.contains_key(&module.type_of(value).into());
        module.constant_bits(value).filter(|_| is_exact && is_shared || self.mlir.is_some())?.try_into().ok()
    }

    /// The bits of a scalar constant, or the default of a specialisation constant, if they give back its words.
    pub(super) fn scalar_bits(&self, op: Op) -> Option<u64> {
        let module = self.module;
        let ty = self.module.type_of(self.module.result(op)?);
        let is_bool = module.scalar(ty) == Some(Scalar::Bool);
        match module.kind(op) {
            ConstantTrue::KIND | SpecConstantTrue::KIND => is_bool.then_some(1),
            ConstantFalse::KIND | SpecConstantFalse::KIND => is_bool.then_some(0),
            Constant::KIND | SpecConstant::KIND if matches!(module.number_width(ty), Some(1..=64)) => {
                let bits = module.literal_bits(ty, module.operands(op))?;
                (module.literal_words(ty, bits)? == module.operands(op)).then_some(bits)
            }
            _ => None,
        }
    }

    /// What follows `spirv.Constant`, or the `=` of a scalar specialisation constant.
    pub(super) fn literal(&mut self, value: Value) -> &mut Self {
        let ty = self.module.type_of(value);
        self.outside_function(|out| _ = out.untyped_literal(value));
        let is_evident = self.out.ends_with("true") || self.out.ends_with("false");
        if is_evident && !self.labels.contains_key(&ty.into()) { self } else { self.token(":").ty(ty) }
    }

    fn untyped_literal(&mut self, value: Value) -> &mut Self {
        let module = self.module;
        let ty = self.module.type_of(value);
        let Some(op) = module.defining_op(value) else { return self };
        let members: Vec<_> = module.operand_values(op).collect();
        match module.kind(op) {
            ConstantNull::KIND if self.mlir.is_none() => self.word("null"),
            ConstantNull::KIND if module.type_is::<Vector>(ty) => {
                self.word("dense<").number(module.member_type(ty, 0).unwrap_or(ty), 0).raw(">")
            }
            ConstantComposite::KIND if self.is_dense(op) => match members[..] {
                [first, ..] if members.iter().all(|&member| member == first) => {
                    self.word("dense<").scalar(first).raw(">")
                }
                _ => self.word("dense<[").list(members, Self::scalar).raw("]>"),
            },
            ConstantComposite::KIND if self.mlir.is_none() => self.word("[").list(members, Self::value).token("]"),
            ConstantComposite::KIND if module.type_is::<Tensor>(ty) => {
                self.word("dense<").nested_members(value).raw(">")
            }
            ConstantComposite::KIND if module.type_is::<Array>(ty) => self.nested_members(value),
            _ => self.scalar(value),
        }
    }

    /// MLIR nests the members in place. A list has no type of its own, and nor has any part of a tensor.
    fn nested_members(&mut self, composite: Value) -> &mut Self {
        let module = self.module;
        let is_tensor = module.type_is::<Tensor>(module.type_of(composite));
        if self.enter_for_mlir(module.type_of(composite)) {
            let members = module.defining_op(composite).into_iter().flat_map(|op| module.operand_values(op));
            self.word("[").list(members, |out, member| {
                let is_list = module.defined_by::<ConstantComposite>(member).is_some()
                    && (is_tensor || module.type_is::<Array>(module.type_of(member)));
                match (is_list, is_tensor) {
                    (true, _) => out.nested_members(member),
                    (_, true) => out.scalar(member),
                    _ => out.literal(member),
                }
            });
            self.token("]").leave_for_mlir();
        }
        self
    }

    fn scalar(&mut self, value: Value) -> &mut Self {
        let module = self.module;
        let ty = self.module.type_of(value);
        let bits = module.constant_bits(value).or_else(|| self.scalar_bits(module.defining_op(value)?));
        if bits.is_none() {
            self.refuse(|| format!("this constant of the type `{}`", module.type_descriptor(ty).name));
        }
        self.number(ty, bits.unwrap_or(0))
    }

    fn number(&mut self, ty: Type, bits: u64) -> &mut Self {
        match self.module.scalar(ty) {
            Some(Scalar::Bool) => self.word(bits != 0),
            Some(scalar @ Scalar::Int(1..=64)) => self.word(Number::new(scalar, bits).signed()),
            _ => self.float(self.module.type_as::<Float>(ty).and_then(FloatFormat::of), bits),
        }
    }
}
