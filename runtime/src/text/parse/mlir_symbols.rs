//! Reads MLIR's generic form of globals, of constants, and of the ways to reach a global from a function.

use super::{Outcome, Parser};
use crate::builtin::*;
use crate::ir::*;

/// The properties of a variable that are decorations.
const DECORATIONS: [&str; 5] = ["descriptor_set", "binding", "built_in", "linkage_attributes", "location"];

impl Parser<'_> {
    pub(super) fn mlir_global_variable(&mut self) -> Outcome {
        let op = &mut self.mlir_op()?;
        let label = self.symbol_property(op)?;
        let initializer = self.property(op, "initializer", Self::value)?;
        let pointer = self.required(op, "type", Self::variable_type)?;
        let mut leading = Annotations::default();
        for key in DECORATIONS {
            self.property_with_key(op, key, |from| from.annotation(&mut leading))?;
        }
        let mut dictionary = self.op_dict(GlobalVariable::DESCRIPTOR)?;
        dictionary.annotations.decorations.splice(..0, leading.decorations);
        self.finish_with_types::<0>(op)?;
        self.declare_variable(&label, pointer, initializer, dictionary)
    }

    pub(super) fn mlir_spec_constant(&mut self) -> Outcome {
        let op = &mut self.mlir_op()?;
        let label = self.symbol_property(op)?;
        let default = self.required(op, "default_value", Self::spec_default)?;
        let dictionary = self.op_dict(SpecConstant::DESCRIPTOR)?;
        self.finish_with_types::<0>(op)?;
        let value = self.declare_like(default.descriptor, default.model)?;
        self.define_global(&label, value, dictionary)
    }

    pub(super) fn mlir_spec_composite(&mut self, descriptor: &'static OpDescriptor) -> Outcome {
        let op = &mut self.mlir_op()?;
        let label = self.symbol_property(op)?;
        let ty = self.required(op, "type", Self::ty)?;
        let member = |from: &mut Self| from.value().map(Operand::Value);
        let members = match descriptor.kind {
            SpecConstantComposite::KIND => self.required(op, "constituents", |from| from.array_of(member))?,
            _ => vec![self.required(op, "constituent", member)?],
        };
        let dictionary = self.op_dict(descriptor)?;
        self.finish_with_types::<0>(op)?;
        let value = self.declare(descriptor, ty, &members)?;
        self.define_global(&label, value, dictionary)
    }

    /// Reads an op whose one property `read` makes a value of, given the type of the result.
    fn mlir_value(&mut self, key: &str, read: fn(&mut Self, Type) -> Outcome<Value>) -> Outcome<Value> {
        let op = &mut self.mlir_op_after_name()?;
        self.no_dict()?;
        let types = self.mlir_types(op)?;
        let [ty] = self.result_array(op, types)?;
        let value = self.required(op, key, |from| read(from, ty))?;
        self.refuse_leftovers(op, 0).map(|()| value)
    }

    pub(super) fn mlir_constant(&mut self) -> Outcome<Value> {
        self.mlir_value("value", Self::constant_of_type)
    }

    pub(super) fn mlir_reference(&mut self) -> Outcome<Value> {
        let key = if self.last().contains("addressof") { "variable" } else { "spec_const" };
        self.mlir_value(key, |from, ty| {
            let global = from.global_symbol()?;
            from.expect_type(global, ty);
            from.assume_type(global, ty);
            Ok(global)
        })
    }

    pub(super) fn mlir_replicated_constant(&mut self) -> Outcome<Value> {
        let value = self.mlir_value("value", |from, ty| {
            let member = from.member_literal().and_then(|literal| from.replicated_member(&literal, ty))?;
            from.declare(ConstantCompositeReplicateEXT::DESCRIPTOR, ty, &[member.into()])
        })?;
        self.locate_global(value)
    }

    fn locate_global(&mut self, value: Value) -> Outcome<Value> {
        let location = self.location()?;
        self.module.defining_op(value).into_iter().for_each(|op| self.module.set_location(op, location));
        Ok(value)
    }

    /// A region with one op and a `spirv.mlir.yield` of its result.
    pub(super) fn mlir_spec_operation(&mut self) -> Outcome<Value> {
        self.expect_all(&["(", ")", "(", "{"])?;
        let label = self.new_label('%')?;
        self.expect("=")?;
        let value = self.wrapped_op()?;
        self.expect_all(&["\"spirv.mlir.yield\"", "(", label.token, ")", ":", "("])?;
        self.type_of(value)?;
        self.expect_all(&[")", "->", "(", ")"])?;
        self.stated_location()?;
        self.expect_all(&["}", ")"])?;
        self.no_dict()?;
        self.expect_all(&[":", "(", ")", "->"])?;
        self.type_of(value)?;
        self.locate_global(value)
    }

    /// Reads an op on constants in MLIR's generic form, which becomes an op of the module.
    pub(super) fn wrapped_op(&mut self) -> Outcome<Value> {
        let name = self.string()?;
        let descriptor = self.op_named(&name)?;
        if descriptor.spec_operation_needs().is_none() {
            return Err(self.error(format!("`{name}` can't be a constant")));
        }
        let op = &mut self.mlir_op_after_name()?;
        let dictionary = self.op_dict(descriptor)?;
        let types = self.mlir_types(op)?;
        let [ty] = self.result_array(op, types)?;
        let operands = self.mlir_arguments(descriptor, op, Some(ty))?;
        let value = self.declare(descriptor, ty, &operands)?;
        self.annotate(value.into(), dictionary.annotations);
        if let Some(op) = self.module.defining_op(value) {
            self.module.add_attributes(op, dictionary.attributes);
        }
        Ok(value)
    }
}
