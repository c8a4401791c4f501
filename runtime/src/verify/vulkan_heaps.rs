//! Descriptor heaps: their variables, what is read from them, and the decorations that lay them out.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{Variable, built_in, parameter, result_type};
use crate::analysis::opcode::{self, *};
use crate::builtin::{BuiltIn, Decoration, StorageClass};
use crate::ir::{Module, Op, Scalar, Subject, Value};

/// The heap that `variable` is.
pub(super) fn heap(module: &Module, variable: Variable) -> Option<BuiltIn> {
    built_in(module, variable.value).filter(|found| matches!(found, BuiltIn::SamplerHeapEXT | BuiltIn::ResourceHeapEXT))
}

impl Verifier<'_> {
    pub(super) fn heap_variable(&mut self, variable: Variable) {
        let is_heap = heap(self.module, variable).is_some();
        if is_heap && variable.class != StorageClass::UniformConstant {
            self.fault(variable.op, "in Vulkan, a heap of descriptors must be in `UniformConstant` memory");
        } else if !is_heap && variable.data.is_none() {
            self.fault(variable.op, "in Vulkan, only a heap of descriptors can go without a data type");
        }
    }

    pub(super) fn buffer_pointer(&mut self, op: Op) {
        let root = self.module.operand_values(op).next().and_then(|buffer| self.root(buffer));
        if root.is_some_and(|root| heap(self.module, root) != Some(BuiltIn::ResourceHeapEXT)) {
            self.fault(op, "`buffer` must point into the `ResourceHeapEXT`");
        }
    }

    pub(super) fn load_from_heap(&mut self, load: Op, pointer: Value) {
        let module = self.module;
        let wanted = match result_type(module, load).map(|ty| opcode::of_type(module, ty)) {
            Some(TYPE_SAMPLER) => BuiltIn::SamplerHeapEXT,
            Some(TYPE_IMAGE | TYPE_ACCELERATION_STRUCTURE) => BuiltIn::ResourceHeapEXT,
            _ => return,
        };
        let unbound = self.root(pointer).filter(|root| parameter!(module, root.value, Binding).is_none());
        if unbound.and_then(|root| heap(module, root)).is_some_and(|found| found != wanted) {
            self.fault(load, format!("in Vulkan, this handle must come from a binding or from the `{wanted:?}`"));
        }
    }

    /// Checks an offset or a stride that is given by the value `bytes`.
    pub(super) fn unusable_in_heap(
        &self,
        subject: Subject,
        decoration: &Decoration,
        bytes: Value,
    ) -> Option<&'static str> {
        let module = self.module;
        let (Subject::Type(ty) | Subject::Member(ty, _)) = subject else { return None };
        Some(match decoration {
            _ if module.scalar(module.type_of(bytes)) != Some(Scalar::Int(32)) => "must take an integer of 32 bits",
            Decoration::ArrayStrideIdEXT(_) if module.constant_bits(bytes) == Some(0) => "can't be 0",
            _ if !self.contents.has(ty, Part::Descriptor) => "is only for a type that holds a descriptor",
            _ => return None,
        })
    }
}
