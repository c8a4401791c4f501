//! Reads the global values that have a syntax of their own, and MLIR's ways to reach one from a function.

use super::attributes::Dictionary;
use super::constants::Literal;
use super::{Label, Outcome, Parser};
use crate::builtin::types::Pointer;
use crate::builtin::*;
use crate::ir::*;

/// The op that a specialisation constant is, and the constant whose type and bits it has.
pub(super) struct SpecDefault {
    pub descriptor: &'static OpDescriptor,
    pub model: Op,
}

impl<'t> Parser<'t> {
    /// Appends a global to the module, with the location that follows.
    pub(super) fn declare(
        &mut self,
        descriptor: &'static OpDescriptor,
        ty: Type,
        operands: &[Operand],
    ) -> Outcome<Value> {
        let place = Place { location: self.location()?, ..Place::end_of(self.module.body()) };
        let op = self.module.insert(place, descriptor, &[ty], operands);
        Ok(self.module.nth_result(op, 0))
    }

    /// Gives a global that has just been declared its label and what its dictionary said.
    pub(super) fn define_global(&mut self, label: &Label<'t>, value: Value, dictionary: Dictionary) -> Outcome {
        match self.module.defining_op(value).filter(|&op| !self.module.is_interned(op)) {
            Some(op) => self.module.add_attributes(op, dictionary.attributes),
            None if dictionary.attributes.is_empty() => {}
            None => return Err(self.error("only a `distinct` constant can have discardable attributes")),
        }
        self.define(label, value, dictionary.annotations).map(drop)
    }

    /// Reads `keyword(..)`, if it is there.
    fn clause<T>(&mut self, keyword: &str, inside: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<Option<T>> {
        if !self.eat(keyword) {
            return Ok(None);
        }
        self.expect("(")?;
        let found = inside(self)?;
        self.expect(")").map(|()| Some(found))
    }

    /// `spirv.GlobalVariable @x initializer(@y) bind(0, 1) built_in("Name") {..} : T`.
    pub(super) fn global_variable(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        let initializer = self.clause("initializer", Self::value)?;
        let binding = self.clause("bind", |from| {
            let set = from.numbered(Decoration::DescriptorSet(0))?;
            from.expect(",")?;
            Ok([set, from.numbered(Decoration::Binding(0))?])
        })?;
        let built_in = self.clause("built_in", Self::quoted_case::<BuiltIn>)?;
        let built_in = built_in.map(|case| vec![Decoration::BuiltIn(case).word().into(), case.word().into()]);
        let mut dictionary = self.op_dict(GlobalVariable::DESCRIPTOR)?;
        dictionary.annotations.decorations.splice(..0, binding.into_iter().flatten().chain(built_in));
        self.expect(":")?;
        let ty = self.variable_type()?;
        self.declare_variable(&label, ty, initializer, dictionary)
    }

    pub(super) fn variable_type(&mut self) -> Outcome<Type> {
        let start = self.peek();
        // MLIR spells out each struct. We give an alias to one that has offsets, so our own text gets no `Block`.
        let is_mlirs = self.implied.is_wrapped || self.peek_at(2) == "!spirv.struct";
        let ty = self.ty()?;
        if !self.module.type_is::<Pointer>(ty) {
            return Err(self.error_at(start, "expected a pointer type"));
        }
        if is_mlirs {
            // A buffer with no layout is for the verifier to refuse.
            _ = self.implied.note_buffer(&self.module, ty);
        }
        Ok(ty)
    }

    pub(super) fn declare_variable(
        &mut self,
        label: &Label<'t>,
        ty: Type,
        initializer: Option<Value>,
        dictionary: Dictionary,
    ) -> Outcome {
        let class = self.module.storage_class(ty).map(|class| class.word().into());
        let operands: Vec<_> = class.into_iter().chain(initializer.map(Operand::Value)).collect();
        let variable = self.declare(GlobalVariable::DESCRIPTOR, ty, &operands)?;
        self.define_global(label, variable, dictionary)
    }

    /// What follows `@x = spirv.Constant`. A `distinct` one is an op of its own, which stays even if it is unused.
    pub(super) fn global_constant(&mut self, label: &Label<'t>) -> Outcome {
        let is_distinct = self.eat("distinct");
        let (mut value, op) = self.literal_op()?;
        let dictionary = self.op_dict(Constant::DESCRIPTOR)?;
        if is_distinct {
            value = self.declare_like(self.module.descriptor(op), op)?;
        }
        self.define_global(label, value, dictionary)
    }

    fn literal_op(&mut self) -> Outcome<(Value, Op)> {
        let start = self.peek();
        let value = self.constant()?;
        let op = self.module.defining_op(value).filter(|&op| self.module.is_interned(op));
        Ok((value, op.ok_or_else(|| self.error_at(start, "expected a constant"))?))
    }

    pub(super) fn declare_like(&mut self, descriptor: &'static OpDescriptor, model: Op) -> Outcome<Value> {
        let ty = self.module.type_of(self.module.nth_result(model, 0));
        let operands = self.module.operands(model).to_vec();
        self.declare(descriptor, ty, &operands)
    }

    /// `spirv.SpecConstant @x spec_id(3) = 1.5 : f32 {..}`.
    pub(super) fn spec_constant(&mut self) -> Outcome {
        self.take();
        let label = self.new_label('@')?;
        let id = self.clause("spec_id", |from| from.numbered(Decoration::SpecId(0)))?;
        self.expect("=")?;
        let SpecDefault { descriptor, model } = self.spec_default()?;
        let mut dictionary = self.op_dict(descriptor)?;
        dictionary.annotations.decorations.splice(..0, id);
        let value = self.declare_like(descriptor, model)?;
        self.define_global(&label, value, dictionary)
    }

    pub(super) fn spec_default(&mut self) -> Outcome<SpecDefault> {
        let start = self.peek();
        let (_, model) = self.literal_op()?;
        let descriptor = match self.module.kind(model) {
            Constant::KIND => SpecConstant::DESCRIPTOR,
            ConstantTrue::KIND => SpecConstantTrue::DESCRIPTOR,
            ConstantFalse::KIND => SpecConstantFalse::DESCRIPTOR,
            _ => return Err(self.error_at(start, "the default must be a number, `true` or `false`")),
        };
        Ok(SpecDefault { descriptor, model })
    }

    /// `spirv.SpecConstantComposite @x (@a, @b) {..} : T`, and likewise one that replicates its one member.
    pub(super) fn spec_composite(&mut self) -> Outcome {
        let descriptor = match self.take() == SpecConstantComposite::DESCRIPTOR.name {
            true => SpecConstantComposite::DESCRIPTOR,
            false => SpecConstantCompositeReplicateEXT::DESCRIPTOR,
        };
        let label = self.new_label('@')?;
        self.expect("(")?;
        let members = self.list(")", |from| from.value().map(Operand::Value))?;
        if !Cursor::new(&self.module, &members).fits(descriptor.arguments) {
            return Err(self.error("there must be exactly one member to replicate"));
        }
        let dictionary = self.op_dict(descriptor)?;
        self.expect(":")?;
        let ty = self.ty()?;
        let value = self.declare(descriptor, ty, &members)?;
        self.define_global(&label, value, dictionary)
    }

    /// What follows `spirv.mlir.addressof` or `spirv.mlir.referenceof`.
    pub(super) fn reference(&mut self) -> Outcome<Value> {
        let global = self.global_symbol()?;
        self.expect(":")?;
        let ty = self.type_of(global)?;
        self.assume_type(global, ty);
        Ok(global)
    }

    pub(super) fn global_symbol(&mut self) -> Outcome<Value> {
        if self.is_at("@") { self.value() } else { Err(self.expected("the symbol of a global")) }
    }

    /// Ops may take their result types from a global before its definition comes.
    pub(super) fn assume_type(&mut self, global: Value, ty: Type) {
        if self.module.definition(global) == Definition::None {
            self.module.set_type(global, ty);
        }
    }

    /// `[1 : i32] : T`.
    pub(super) fn replicated_constant(&mut self) -> Outcome<Value> {
        self.expect("[")?;
        let literal = self.member_literal()?;
        self.expect_all(&["]", ":"])?;
        let ty = self.ty()?;
        let member = self.replicated_member(&literal, ty)?;
        self.declare(ConstantCompositeReplicateEXT::DESCRIPTOR, ty, &[member.into()])
    }

    /// MLIR lets one constant fill several levels of a type, and an instruction fills one.
    pub(super) fn replicated_member(&mut self, literal: &Literal<'t>, ty: Type) -> Outcome<Value> {
        let member = self.part_type(ty, 0).ok_or_else(|| self.error("this type has no members to fill"))?;
        let inner = match *literal {
            Literal::Typed(value) if self.module.type_of(value) == member => return Ok(value),
            Literal::Typed(_) | Literal::Token(_) if self.part_type(member, 0).is_some() => {
                self.nested(|from| from.replicated_member(literal, member))?
            }
            _ => return self.resolve(literal, member),
        };
        let body = self.module.body();
        Ok(ConstantCompositeReplicateEXT::build(&mut self.module.at_end(body), member, inner).result(&self.module))
    }

    /// `wraps "spirv.CompositeExtract"(%a) <{indices = [0 : i32]}> : (T) -> R`, which becomes an op of the module.
    pub(super) fn wrapped_operation(&mut self) -> Outcome<Value> {
        self.expect("wraps").and_then(|()| self.wrapped_op())
    }
}
