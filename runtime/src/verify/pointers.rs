//! Logical pointers, which have no bits: which ops may take or make one, and which make it a variable pointer.

use super::Verifier;
use super::contents::Part;
use super::inspect::{Variable, each_value, element, is_block, is_parameter};
use super::opcode::{self, *};
use crate::builtin::{AddressingModel, Decoration, StorageClass};
use crate::ir::{Capability, Module, Op, Type, Value};
use std::fmt::Display;

pub(super) fn is_logical(module: &Module) -> bool {
    matches!(module.header.addressing_model, AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
}

/// The storage class of `ty`, if it is a logical pointer.
pub(crate) fn logical_class(module: &Module, ty: Type) -> Option<StorageClass> {
    module.storage_class(ty).filter(|&class| class != StorageClass::PhysicalStorageBuffer && is_logical(module))
}

/// What an op does with a logical pointer.
#[derive(Clone, Copy, PartialEq)]
enum Handling {
    Plain,
    /// It chooses, computes or keeps one, which only two storage classes allow, each with a capability.
    Variable,
    Forbidden,
}

/// The ops of extensions and of users are left to their declarations.
fn taking(kind: u16) -> Handling {
    match kind {
        RETURN_VALUE | PTR_ACCESS_CHAIN | UNTYPED_PTR_ACCESS_CHAIN | PTR_EQUAL..=PTR_DIFF | VARIABLE => {
            Handling::Variable
        }
        // The result of a selection stands for its operands.
        SELECT | FUNCTION_CALL | IMAGE_TEXEL_POINTER..=IN_BOUNDS_ACCESS_CHAIN | ARRAY_LENGTH => Handling::Plain,
        COPY_OBJECT | EXT_INST | FIRST_OF_EXTENSIONS.. => Handling::Plain,
        _ if is_atomic(kind) => Handling::Plain,
        _ => Handling::Forbidden,
    }
}

fn making(kind: u16) -> Handling {
    match kind {
        SELECT | FUNCTION_CALL | LOAD | CONSTANT_NULL => Handling::Variable,
        VARIABLE
        | ACCESS_CHAIN
        | IN_BOUNDS_ACCESS_CHAIN
        | IMAGE_TEXEL_POINTER
        | COPY_OBJECT
        | UNDEF
        | FUNCTION_PARAMETER => Handling::Plain,
        // Its base stands for its result.
        PTR_ACCESS_CHAIN | FIRST_OF_EXTENSIONS.. => Handling::Plain,
        _ => Handling::Forbidden,
    }
}

fn passing(module: &Module, argument: Value, class: StorageClass) -> Handling {
    use StorageClass::*;
    let is_whole = Variable::behind(module, argument).is_some() || is_parameter(module, argument);
    match class {
        UniformConstant => Handling::Plain,
        Function | Private | Workgroup | AtomicCounter | TileImageEXT | ShaderRecordBufferKHR if is_whole => {
            Handling::Plain
        }
        _ => Handling::Variable,
    }
}

/// Shows `visit` each logical pointer that `op` takes or makes, with the name of its place.
fn each_pointer(module: &Module, op: Op, mut visit: impl FnMut(&str, StorageClass, Handling)) {
    let (kind, class) = (opcode::of(module, op), |value| logical_class(module, module.type_of(value)));
    if module.is_about_entry_point(op) {
        return;
    }
    if (taking(kind) != Handling::Plain || kind == FUNCTION_CALL)
        && module.operand_values(op).any(|it| class(it).is_some())
    {
        each_value(module, op, |name, value| match class(value) {
            Some(class) if kind == FUNCTION_CALL => visit(name, class, passing(module, value, class)),
            Some(class) => visit(name, class, taking(kind)),
            None => {}
        });
    }
    if let Some(class) = module.result(op).and_then(class) {
        visit("result", class, making(kind));
    }
    if let Some(class) = Variable::of(module, op).and_then(|variable| logical_class(module, variable.data?)) {
        visit("result", class, Handling::Variable);
    }
}

/// Shows `visit` the storage class of each variable pointer of `op`.
pub(crate) fn each_variable_pointer(module: &Module, op: Op, mut visit: impl FnMut(StorageClass)) {
    each_pointer(module, op, |_, class, handling| {
        if handling == Handling::Variable {
            visit(class);
        }
    });
}

fn can_vary(class: StorageClass) -> bool {
    matches!(class, StorageClass::StorageBuffer | StorageClass::Workgroup)
}

impl Verifier<'_> {
    /// The capabilities that variable pointers need are checked with the module's other needs.
    pub(super) fn pointers(&mut self, op: Op) {
        let (module, kind) = (self.module, opcode::of(self.module, op));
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
        let is_stride = |found| matches!(found, Decoration::ArrayStride(_) | Decoration::ArrayStrideIdEXT(_));
        if is_laid_out && !module.decorations(base).any(is_stride) {
            self.fault(op, "the type of `base` must have an `ArrayStride`");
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
        let Some(pointee) = module.pointee(ty).filter(|_| logical_class(module, ty).is_some_and(can_vary)) else {
            return;
        };
        if self.contents.has(pointee, Part::Matrix) || element(module, pointee).is_some_and(|it| is_block(module, it)) {
            self.fault(
                op,
                format!("{place} is a variable pointer, so it can't point to a matrix or an array of blocks"),
            );
        }
    }
}
