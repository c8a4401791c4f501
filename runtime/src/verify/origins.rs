//! Where each pointer comes from, within its function, and the rules on variable pointers that depend on that.
//!
//! Blocks follow their dominators, so one walk in order sees a pointer before those that are made from it.

use super::Verifier;
use crate::analysis::inspect::{Variable, is_array_of_blocks, moved_type, types_in};
use crate::analysis::opcode::{self, *};
use crate::analysis::pointers::logical_class;
use crate::builtin::StorageClass;
use crate::ir::{Block, Capability, Op, Operand, Successor, Value};

#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    /// The variable that it points into, or one of them if there is a choice.
    variable: Option<Value>,
    /// Whether it is, or is made from, a variable pointer.
    is_chosen: bool,
    is_in_matrix: bool,
}

impl Verifier<'_> {
    /// The variable that `pointer` leads into, if that is known.
    pub(super) fn root(&self, pointer: Value) -> Option<Variable> {
        Variable::behind(self.module, self.origin(pointer).variable?)
    }

    fn origin(&self, pointer: Value) -> Origin {
        match Variable::behind(self.module, pointer) {
            Some(_) => Origin { variable: Some(pointer), ..Origin::default() },
            None => self.origins[pointer.index()],
        }
    }

    fn is_logical_pointer(&self, value: Value) -> bool {
        logical_class(self.module, self.module.type_of(value)).is_some()
    }

    pub(super) fn trace_arguments(&mut self, owner: Op, block: Block) {
        let module = self.module;
        if self.has(Capability::VariablePointersStorageBuffer) && module.blocks(owner).first() != Some(&block) {
            for &argument in module.arguments(block) {
                self.origins[argument.index()].is_chosen = self.is_logical_pointer(argument);
            }
        }
    }

    pub(super) fn trace(&mut self, op: Op) {
        let module = self.module;
        let kind = opcode::of(module, op);
        let is_step = matches!(kind, PTR_ACCESS_CHAIN | UNTYPED_PTR_ACCESS_CHAIN);
        let is_derived =
            is_step || is_untyped_chain(kind) || matches!(kind, ACCESS_CHAIN | IN_BOUNDS_ACCESS_CHAIN | COPY_OBJECT);
        let can_vary = self.has(Capability::VariablePointersStorageBuffer);
        if is_derived && let Some((base, result)) = module.operand_values(op).next().zip(module.result(op)) {
            let mut origin = self.origin(base);
            origin.is_chosen |= is_step && self.is_logical_pointer(result);
            origin.is_in_matrix |= can_vary && kind != COPY_OBJECT && self.enters_matrix(op, base, is_step);
            self.origins[result.index()] = origin;
        }
        if can_vary {
            self.choices_of_pointers(op, kind);
            self.chosen_pointer(op, kind);
        }
    }

    fn enters_matrix(&self, chain: Op, base: Value, is_step: bool) -> bool {
        let module = self.module;
        let mut reached = types_in(module.operands(chain)).next().or(module.pointee(module.type_of(base)));
        module.operand_values(chain).skip(1 + usize::from(is_step)).any(|index| {
            let Some(outer) = reached else { return false };
            reached = module.member_type(outer, module.constant_bits(index).unwrap_or(0) as u32);
            opcode::of_type(module, outer) == TYPE_MATRIX
        })
    }

    fn choices_of_pointers(&mut self, op: Op, kind: u16) {
        let module = self.module;
        let made = module.result(op).filter(|&result| self.is_logical_pointer(result));
        if let Some(result) = made.filter(|_| matches!(kind, SELECT | LOAD | FUNCTION_CALL)) {
            self.origins[result.index()].is_chosen = true;
            for option in module.operand_values(op).skip(1).filter(|_| kind == SELECT) {
                self.join(op, result, option);
            }
        }
        if module.operands(op).iter().any(|slot| matches!(*slot, Operand::Passed(it) if self.is_logical_pointer(it))) {
            for Successor { block, arguments } in module.successors(op) {
                for (&chosen, option) in module.arguments(block).iter().zip(arguments) {
                    self.join(op, chosen, option);
                }
            }
        }
    }

    /// `op` lets `chosen` be `option`.
    fn join(&mut self, op: Op, chosen: Value, option: Value) {
        let module = self.module;
        let Some(class) = logical_class(module, module.type_of(chosen)) else { return };
        let Origin { variable, is_in_matrix, .. } = self.origin(option);
        if is_in_matrix {
            self.fault(op, "a variable pointer can't point to a column or a component of a matrix");
        }
        let untyped = Variable::behind(module, option).filter(|whole| opcode::of(module, whole.op) == UNTYPED_VARIABLE);
        if untyped.and_then(|whole| whole.data).is_some_and(|data| is_array_of_blocks(module, data)) {
            self.fault(op, "a variable pointer can't point to an array of blocks");
        }
        let Some(variable) = variable else { return };
        let differs = *self.origins[chosen.index()].variable.get_or_insert(variable) != variable;
        if differs && class == StorageClass::StorageBuffer && !self.has(Capability::VariablePointers) {
            self.fault(op, "choosing between two buffers needs the capability `VariablePointers`");
        }
    }

    fn chosen_pointer(&mut self, op: Op, kind: u16) {
        let module = self.module;
        let Some(pointer) = module.operand_values(op).next().filter(|&it| self.origin(it).is_chosen) else { return };
        if matches!(kind, ARRAY_LENGTH | UNTYPED_ARRAY_LENGTH) {
            self.fault(op, "`pointer` can't be a variable pointer");
        }
        if let Some(moved) = moved_type(module, op).filter(|_| module.pointee(module.type_of(pointer)).is_none()) {
            self.variable_view(op, "`pointer`", moved);
        }
    }
}
