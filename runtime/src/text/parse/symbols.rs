//! Reads the global values that have a syntax of their own, and MLIR's ways to reach one from a function.

use super::attributes::Dictionary;
use super::{Label, Outcome, Parser};
use crate::builtin::types::Pointer;
use crate::builtin::*;
use crate::ir::*;

impl<'t> Parser<'t> {
    /// Appends a global to the module, with the location that follows.
    fn declare(&mut self, descriptor: &'static OpDescriptor, ty: Type, operands: &[Operand]) -> Outcome<Value> {
        let place = Place { location: self.location()?, ..Place::end_of(self.module.body()) };
        let op = self.module.insert(place, descriptor, &[ty], operands);
        Ok(self.module.nth_result(op, 0))
    }

    /// Gives a global that has just been declared its label and what its dictionary said.
    fn define_global(&mut self, label: &Label<'t>, value: Value, dictionary: Dictionary) -> Outcome {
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
        let start = self.peek();
        let ty = self.ty()?;
        let pointer =
            self.module.type_as::<Pointer>(ty).ok_or_else(|| self.error_at(start, "expected a pointer type"))?;
        let operands = [pointer.storage_class.word().into(), initializer.map_or(Operand::End, Operand::Value)];
        let variable = self.declare(GlobalVariable::DESCRIPTOR, ty, &operands)?;
        self.define_global(&label, variable, dictionary)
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

    fn declare_like(&mut self, descriptor: &'static OpDescriptor, model: Op) -> Outcome<Value> {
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
        let start = self.peek();
        let (_, default) = self.literal_op()?;
        let descriptor = match self.module.kind(default) {
            Constant::KIND => SpecConstant::DESCRIPTOR,
            ConstantTrue::KIND => SpecConstantTrue::DESCRIPTOR,
            ConstantFalse::KIND => SpecConstantFalse::DESCRIPTOR,
            _ => return Err(self.error_at(start, "the default must be a number, `true` or `false`")),
        };
        let mut dictionary = self.op_dict(descriptor)?;
        dictionary.annotations.decorations.splice(..0, id);
        let value = self.declare_like(descriptor, default)?;
        self.define_global(&label, value, dictionary)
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
        if !self.peek().starts_with('@') {
            return Err(self.expected("the symbol of a global"));
        }
        let global = self.value()?;
        self.expect(":")?;
        let ty = self.type_of(global)?;
        // Ops may take their result types from it before its definition comes.
        if self.module.definition(global) == Definition::None {
            self.module.set_type(global, ty);
        }
        Ok(global)
    }

    /// `[1 : i32] : T`.
    pub(super) fn replicated_constant(&mut self) -> Outcome<Value> {
        self.expect("[")?;
        let member = self.constant()?;
        self.expect_all(&["]", ":"])?;
        let ty = self.ty()?;
        self.declare(ConstantCompositeReplicateEXT::DESCRIPTOR, ty, &[member.into()])
    }

    /// `wraps "spirv.CompositeExtract"(%a) <{indices = [0 : i32]}> : (T) -> R`, which becomes an op of the module.
    pub(super) fn wrapped_operation(&mut self) -> Outcome<Value> {
        self.expect("wraps")?;
        let start = self.peek();
        let name = self.string()?;
        let descriptor = self.catalog.op(&name).map_err(|message| self.error(message))?;
        self.expect("(")?;
        let values = self.list(")", Self::value)?;
        let mut operands: Vec<_> = values.iter().copied().map(Operand::Value).collect();
        if self.eat("<") {
            let key = descriptor.arguments.last().map_or("indices", |last| last.name);
            self.expect_all(&["{", key, "=", "["])?;
            operands.extend(self.list("]", Self::typed_word)?.into_iter().map(Operand::Word));
            self.expect_all(&["}", ">"])?;
        }
        if descriptor.results.len() != 1 || !Cursor::new(&self.module, &operands).fits(descriptor.arguments) {
            return Err(self.error_at(start, format!("`{name}` can't be a constant with these operands")));
        }
        self.expect_all(&[":", "("])?;
        self.types_of(&values)?;
        self.expect_all(&[")", "->"])?;
        let ty = self.ty()?;
        self.declare(descriptor, ty, &operands)
    }
}
