//! Values and types that are used before their definitions.

use super::module::TypeData;
use super::*;
use crate::builtin::types::{Pointer, Token};
use crate::builtin::{ForwardPointer, StorageClass};
use crate::declare::kind::trimmed;

impl Module {
    /// A pointer type that other types can hold before [`define_pointer`](Self::define_pointer) gives it a pointee.
    /// This is the only way to a type that mentions itself.
    pub fn declare_pointer(&mut self, storage_class: StorageClass) -> Type {
        let pointer = self.reserve_type();
        self.set_pointer(pointer, storage_class, pointer);
        ForwardPointer::build(&mut self.at_end(self.body()), pointer);
        pointer
    }

    /// Completes a type from [`declare_pointer`](Self::declare_pointer).
    ///
    /// # Panics
    /// If `pointer` is no such type, or is complete.
    pub fn define_pointer(&mut self, pointer: Type, pointee: Type) {
        let declared = self.type_as::<Pointer>(pointer).filter(|declared| declared.pointee == pointer);
        self.set_pointer(
            pointer,
            declared.expect("the pointer is declared and not yet defined").storage_class,
            pointee,
        );
    }

    pub(crate) fn set_pointer(&mut self, reserved: Type, storage_class: StorageClass, pointee: Type) {
        self.define_reserved_type(reserved, Pointer::DESCRIPTOR, &[storage_class.word().into(), pointee.into()]);
    }

    /// A distinct type with no definition yet. Each cycle of types must pass a pointer that has a [`ForwardPointer`].
    pub(crate) fn reserve_type(&mut self) -> Type {
        self.distinct(Token)
    }

    pub(crate) fn define_reserved_type(&mut self, ty: Type, descriptor: &'static TypeDescriptor, operands: &[Operand]) {
        self.types[ty.index()] = TypeData { descriptor, operands: trimmed(operands).into() };
    }

    /// A value with no definition yet.
    pub(crate) fn reserve_value(&mut self) -> Value {
        let unknown = self.void_type();
        self.new_value(unknown, Definition::None)
    }

    /// Puts `reserved` in the place of `fresh`, which has just been made and has no users.
    /// It fails for a value whose handle is fixed: an interned constant, or one of several results.
    pub(crate) fn define_reserved(&mut self, reserved: Value, fresh: Value) -> Option<Value> {
        match self.definition(fresh) {
            Definition::Result(op) if !self.is_interned(op) && self.results(op).len() == 1 => {
                self.ops[op.index()].first_result = Some(reserved);
            }
            Definition::Argument(block) => *self.blocks[block.index()].arguments.last_mut()? = reserved,
            _ => return None,
        }
        self.values.swap(reserved.index(), fresh.index());
        Some(reserved)
    }
}
