//! What stands in the kernel IR for an op that the passes couldn't keep right by its declaration.
//!
//! That is one which takes a pointer or a handle, since only a target can make those, and one whose scope is the
//! workgroup, since only its operand says so. `application` is the index of one that lowering gives beside the module.

use super::buffers::BufferType;
use super::family::OfLaunch;
use crate::handle::HandleType;
use crate::stage::StageVariable;
use spirula_macros::{dialect, op, op_family};
use spirula_ops::types::Struct;
use spirula_runtime::ir::constraints::{AnyType, NonVoid};
use spirula_runtime::ir::{Builder, Group, OpDescriptor, Operand, Scalar, Type, Value, Variadic};

pub use declared::*;

/// An op, with all that is known of its arguments during lowering.
#[derive(Clone)]
pub(crate) struct Application {
    pub op: &'static OpDescriptor,
    pub parts: Vec<Part>,
}

/// One slot of an op, in the order of its declaration.
#[derive(Clone)]
pub(crate) enum Part {
    /// The next operand.
    Value,
    Word(u32),
    Text(String),
    /// Closes an optional or variadic argument.
    End,
    /// A pointer to such a scalar, at the next two operands: a buffer and a position.
    Pointer(Scalar),
    Handle(HandleUse),
    /// A pointer to the variable with this index.
    Variable(usize, StageVariable),
}

/// An image or a sampler, by its index among the kernel's handles.
#[derive(Clone, Copy)]
pub(crate) struct HandleUse {
    pub ty: HandleType,
    pub index: usize,
    pub is_writable: bool,
    /// What an image is joined with.
    pub sampler: Option<usize>,
}

impl Application {
    /// The operands of the op, where `value` gives one for each part that is no literal.
    pub fn operands<E>(
        &self,
        ir: &mut Builder,
        mut value: impl FnMut(&mut Builder, &Part) -> Result<Value, E>,
    ) -> Result<Vec<Operand>, E> {
        let operand = |part: &Part| match part {
            Part::Word(word) => Ok(Operand::Word(*word)),
            Part::Text(text) => Ok(Operand::String(ir.intern_string(text))),
            Part::End => Ok(Operand::End),
            _ => value(ir, part).map(Operand::Value),
        };
        self.parts.iter().map(operand).collect()
    }
}

/// Builds `op`, and gives any results as one value of the type `result`. Several are the members of that struct.
pub(crate) fn build(ir: &mut Builder, op: &'static OpDescriptor, result: Type, operands: &[Operand]) -> Option<Value> {
    let Some(Struct { members }) = ir.type_as(result).filter(|_| op.results.len() > 1) else {
        let built = ir.build(op, &[result][..op.results.len()], operands);
        return ir.result(built);
    };
    let built = ir.build(op, &members, operands);
    let results: Vec<_> = ir.results(built).collect();
    Some(spirula_ops::CompositeConstruct::build(ir, result, &results).result(ir))
}

/// A driver knows a user's op by its opcode, whatever effects it declares.
pub(crate) fn is_convergent(op: &OpDescriptor) -> bool {
    op.effects().is_convergent() || op.standard_op().is_some_and(|it| it.effects().is_convergent())
}

/// The op that stands for `op`, where all of `group` must reach that together.
pub(crate) fn stand_in(op: &OpDescriptor, group: Option<Group>) -> &'static OpDescriptor {
    match group {
        Some(Group::Workgroup) => ApplyInWorkgroup::DESCRIPTOR,
        Some(Group::Subgroup) => ApplyInSubgroup::DESCRIPTOR,
        None if is_convergent(op) => ApplyConvergent::DESCRIPTOR,
        None => Apply::DESCRIPTOR,
    }
}

#[op_family(
    family = OfLaunch, traits(ReadsMemory, WritesMemory, OrdersMemory),
    arguments(application: u32, operands: Variadic<AnyType>), results(result: NonVoid),
)]
struct Applying;

#[dialect]
mod declared {
    use super::*;

    /// Runs an op, which may do anything to memory. For one with no result it gives `false`.
    #[op(family = Applying)]
    pub struct Apply;

    /// The same for an op that depends on who else reaches it.
    #[op(family = Applying, traits(Convergent))]
    pub struct ApplyConvergent;

    /// The same for an op of a whole subgroup.
    #[op(family = Applying, traits(NeedsWholeSubgroup))]
    pub struct ApplyInSubgroup;

    /// The same for an op of a whole workgroup.
    #[op(family = Applying, traits(NeedsWholeWorkgroup))]
    pub struct ApplyInWorkgroup;

    /// Says that the next such op has a pointer into `buffer`.
    #[op(family = OfLaunch, traits(ReadsMemory, WritesMemory), arguments(buffer: BufferType))]
    pub struct Expose;
}
