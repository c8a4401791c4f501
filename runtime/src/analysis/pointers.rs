//! Logical pointers, which have no bits: which ops may take or make one, and which make it a variable pointer.

use super::inspect::{Variable, each_value, is_parameter};
use super::opcode::{self, *};
use crate::builtin::{AddressingModel, StorageClass};
use crate::ir::{Module, Op, Type, Value};

pub(crate) fn is_logical(module: &Module) -> bool {
    matches!(module.header.addressing_model, AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
}

/// The storage class of `ty`, if it is a logical pointer.
pub(crate) fn logical_class(module: &Module, ty: Type) -> Option<StorageClass> {
    module.storage_class(ty).filter(|&class| class != StorageClass::PhysicalStorageBuffer && is_logical(module))
}

/// What an op does with a logical pointer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handling {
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
        UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN => Handling::Forbidden,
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
pub(crate) fn each_pointer(module: &Module, op: Op, mut visit: impl FnMut(&str, StorageClass, Handling)) {
    let kind = opcode::of(module, op);
    let class = |value| logical_class(module, module.type_of(value));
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
