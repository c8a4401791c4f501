//! The frame of MLIR's generic form: `"name"(%operands)[^successors] <{properties}> (regions) {dictionary} : types`.
//!
//! Properties are stepped over at first, and each is read when its op asks for it. One that is left is an error.

use super::attributes::Dictionary;
use super::{Label, Outcome, Parser};
use crate::ir::*;
use crate::text::snake_case;
use std::ops::Range;

pub(super) struct MlirOp<'t> {
    /// Its name, in quotes.
    pub start: &'t str,
    pub values: Vec<Value>,
    pub successors: Vec<Block>,
    /// The positions of the tokens of each `key = value` that has not been read.
    properties: Vec<Range<usize>>,
}

impl<'t> Parser<'t> {
    /// Whether an op with properties and no operands comes next. Our own generic form has no such text.
    pub(super) fn is_at_properties(&self) -> bool {
        (1..=3).map(|ahead| self.peek_at(ahead)).eq(["(", ")", "<"])
    }

    /// Reads up to the regions.
    pub(super) fn mlir_op(&mut self) -> Outcome<MlirOp<'t>> {
        self.take();
        self.mlir_op_after_name()
    }

    pub(super) fn mlir_op_after_name(&mut self) -> Outcome<MlirOp<'t>> {
        let start = self.last();
        self.expect("(")?;
        let values = self.list(")", Self::value)?;
        let successors = if self.eat("[") { self.list("]", Self::block)? } else { Vec::new() };
        let mut properties = Vec::new();
        if self.eat("<") {
            self.module.is_from_mlir = true;
            self.expect("{")?;
            properties = self.list("}", |from| {
                let first = from.next;
                from.attribute_key()?;
                from.expect("=")?;
                from.skip_attribute().map(|()| first..from.next)
            })?;
            self.expect(">")?;
        }
        Ok(MlirOp { start, values, successors, properties })
    }

    pub(super) fn has_property(&self, op: &MlirOp<'t>, key: &str) -> bool {
        op.properties.iter().any(|found| self.tokens[found.start] == key)
    }

    /// Has `read` read a property from its key on, if the op has it.
    pub(super) fn property_with_key<T>(
        &mut self,
        op: &mut MlirOp<'t>,
        key: &str,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let Some(index) = op.properties.iter().position(|found| self.tokens[found.start] == key) else {
            return Ok(None);
        };
        let tokens = op.properties.remove(index);
        let resume = std::mem::replace(&mut self.next, tokens.start);
        let found = read(self)?;
        if self.next != tokens.end {
            return Err(self.expected(format_args!("the end of `{key}`")));
        }
        self.next = resume;
        Ok(Some(found))
    }

    /// Has `read` read the value of a property, if the op has it.
    pub(super) fn property<T>(
        &mut self,
        op: &mut MlirOp<'t>,
        key: &str,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.property_with_key(op, key, |from| from.expect_all(&[key, "="]).and_then(|()| read(from)))
    }

    pub(super) fn required<T>(
        &mut self,
        op: &mut MlirOp<'t>,
        key: &str,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let found = self.property(op, key, read)?;
        found.ok_or_else(|| self.error_at(op.start, format!("{} needs the property `{key}`", op.start)))
    }

    /// Makes discardable attributes of properties that SPIR-V has no place for.
    pub(super) fn keep_properties(&mut self, op: &mut MlirOp<'t>, keys: &[&str], kept: &mut Attributes) -> Outcome {
        keys.iter().try_for_each(|key| self.property_with_key(op, key, |from| from.named_attribute(kept)).map(drop))
    }

    pub(super) fn symbol_property(&mut self, op: &mut MlirOp<'t>) -> Outcome<Label<'t>> {
        self.required(op, "sym_name", |from| Ok(Label { token: from.peek(), text: from.string()?, is_grouped: false }))
    }

    /// Reads `[a, b]`.
    pub(super) fn array_of<T>(&mut self, item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        self.expect("[").and_then(|()| self.list("]", item))
    }

    /// Reads `#spirv.scope<Device>`.
    pub(super) fn mlir_word(&mut self, of: &EnumDescriptor) -> Outcome<u32> {
        let mnemonic = match of.name {
            "CooperativeMatrixLayout" => "#spirv.coop_matrix_layout_khr".to_owned(),
            "CooperativeMatrixOperands" => "#spirv.cooperative_matrix_operands_khr".to_owned(),
            name => format!("#spirv.{}", snake_case(name)),
        };
        self.expect_all(&[&mnemonic, "<"])?;
        let word = self.bare_word(of)?;
        self.expect(">").map(|()| word)
    }

    pub(super) fn mlir_case<E: EnumHandle>(&mut self) -> Outcome<E> {
        E::from_word(self.mlir_word(E::DESCRIPTOR)?).ok_or_else(|| self.error("this case needs parameters"))
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub(super) fn types_after_arrow(&mut self) -> Outcome<Vec<Type>> {
        if self.eat("(") { self.list(")", Self::ty) } else { self.ty().map(|ty| vec![ty]) }
    }

    /// Reads `: (A, B) -> R`, and gives the types of the results.
    pub(super) fn mlir_types(&mut self, op: &MlirOp<'t>) -> Outcome<Vec<Type>> {
        self.expect_all(&[":", "("])?;
        self.types_of(&op.values)?;
        self.expect_all(&[")", "->"])?;
        self.types_after_arrow()
    }

    pub(super) fn result_array<const N: usize>(&self, op: &MlirOp<'t>, types: Vec<Type>) -> Outcome<[Type; N]> {
        types.try_into().map_err(|_| self.error_at(op.start, format!("{} has {N} results", op.start)))
    }

    /// Reads the types of an op that takes nothing, and whose properties have all been read.
    pub(super) fn finish_with_types<const N: usize>(&mut self, op: &MlirOp<'t>) -> Outcome<[Type; N]> {
        let types = self.mlir_types(op)?;
        self.refuse_leftovers(op, 0)?;
        self.result_array(op, types)
    }

    /// `operands` is how many values the op has used.
    pub(super) fn refuse_leftovers(&self, op: &MlirOp<'t>, operands: usize) -> Outcome {
        if let Some(key) = op.properties.first().map(|left| self.tokens[left.start]) {
            return Err(self.error_at(key, format!("this {} can't have the property `{key}`", op.start)));
        }
        match op.values.len() == operands && op.successors.is_empty() {
            true => Ok(()),
            false => Err(self.error_at(op.start, format!("{} has too many operands or successors", op.start))),
        }
    }

    /// Reads the dictionary of what is no op in SPIR-V, such as a constant. It must be empty.
    pub(super) fn no_dict(&mut self) -> Outcome {
        let start = self.peek();
        let Dictionary { annotations, attributes } = self.op_dict(const { &OpDescriptor::BLANK })?;
        match annotations == Annotations::default() && attributes.is_empty() {
            true => Ok(()),
            false => Err(self.error_at(start, "this is no op in SPIR-V, so it can have no attributes")),
        }
    }
}
