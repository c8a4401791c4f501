//! The rules on logical and variable pointers.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{has_stride, is_array_of_blocks, is_block, operand_type, types_in};
use crate::analysis::opcode::{self, *};
use crate::analysis::pointers::{Handling, each_pointer, logical_class};
use crate::builtin::StorageClass;
use crate::ir::{Capability, Op, Type};
use std::fmt::Display;

fn can_vary(class: StorageClass) -> bool {
    matches!(class, StorageClass::StorageBuffer | StorageClass::Workgroup)
}

impl Verifier<'_> {
    /// The capabilities that variable pointers need are checked with the module's other needs.
    pub(super) fn pointers(&mut self, op: Op) {
        let module = self.module;
        let kind = opcode::of(self.module, op);
        each_pointer(module, op, |name, class, handling| match handling {
            Handling::Forbidden => self.fault(op, format!("`{name}` can't be a pointer with logical addressing")),
            Handling::Variable if !can_vary(class) && kind == FUNCTION_CALL && name != "result" => {
                let rule = "a pointer in it must be a whole variable or parameter, of memory that a call can pass";
                self.fault(op, format!("`{name}` can't have this `{class:?}` pointer: {rule}"));
            }
            Handling::Variable if !can_vary(class) => self.fixed_pointer_fault(op, format_args!("`{name}`"), class),
            _ => {}
        });
        if kind == PTR_ACCESS_CHAIN && self.has(Capability::Shader) {
            self.pointer_step(op);
        }
        if matches!(kind, PTR_ACCESS_CHAIN | UNTYPED_PTR_ACCESS_CHAIN) {
            self.step_of_block(op);
        }
        let chosen = module.result(op).filter(|_| matches!(kind, SELECT | FUNCTION_CALL | LOAD | PTR_ACCESS_CHAIN));
        if let Some(result) = chosen {
            self.variable_pointee(op, "`result`", module.type_of(result));
        }
    }

    /// In memory with an explicit layout, only a decoration says how far one step of a pointer goes.
    fn pointer_step(&mut self, op: Op) {
        use StorageClass::*;
        let module = self.module;
        let Some(base) = module.operand_values(op).next().map(|base| module.type_of(base)) else { return };
        let is_laid_out = match module.storage_class(base) {
            Some(Workgroup) => self.has(Capability::WorkgroupMemoryExplicitLayoutKHR),
            class => matches!(class, Some(Uniform | StorageBuffer | PhysicalStorageBuffer | PushConstant)),
        };
        if is_laid_out && !has_stride(module, base) {
            self.fault(op, "the type of `base` must have an `ArrayStride`");
        }
    }

    /// A block is no element of an array in memory, even where its descriptor is one.
    fn step_of_block(&mut self, op: Op) {
        let module = self.module;
        let Some(base) = operand_type(module, op, 0).filter(|&ty| logical_class(module, ty).is_some()) else { return };
        let stepped = types_in(module.operands(op)).next().or(module.pointee(base));
        let step = module.operand_values(op).nth(1).and_then(|element| module.constant_bits(element));
        if stepped.is_some_and(|ty| is_block(module, ty)) && step.is_some_and(|step| step != 0) {
            self.fault(op, "`element` must be 0, since `base` points to a block");
        }
    }

    /// An argument of a block other than the entry chooses among pointers.
    pub(super) fn pointer_argument(&mut self, owner: Op, place: impl Display, ty: Type) {
        match logical_class(self.module, ty) {
            Some(class) if !can_vary(class) => self.fixed_pointer_fault(owner, place, class),
            _ => self.variable_pointee(owner, place, ty),
        }
    }

    fn fixed_pointer_fault(&mut self, op: Op, place: impl Display, class: StorageClass) {
        let rule = "so it must point into `StorageBuffer` or `Workgroup` memory";
        self.fault(op, format!("{place} is a variable pointer, {rule}, not `{class:?}`"));
    }

    fn variable_pointee(&mut self, op: Op, place: impl Display, ty: Type) {
        let module = self.module;
        if let Some(pointee) = module.pointee(ty).filter(|_| logical_class(module, ty).is_some_and(can_vary)) {
            self.variable_view(op, place, pointee);
        }
    }

    /// Checks a type that a variable pointer is taken to point to.
    pub(super) fn variable_view(&mut self, op: Op, place: impl Display, pointee: Type) {
        if self.contents.has(pointee, Part::Matrix) || is_array_of_blocks(self.module, pointee) {
            self.fault(
                op,
                format!("{place} is a variable pointer, so it can't point to a matrix or an array of blocks"),
            );
        }
    }
}
